package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

func init() {
	registerBox(":", 650, (*Document).colonBox)
	registerLine(":", 110, (*Document).colonLine)
}

var (
	// colonStart is ":::tip[Title]" in Docusaurus, "::: tip Title" in VitePress, "::: {.tip}" in Pandoc and ":::{tip} Title" in MyST.
	colonStart = lazy.Regexp(`^:{3,}[ \t]*(?:(\pL[\pL\pN_-]*)|\{([^{}]*)\})[ \t]*` +
		`(?:\[(.*)\]|([^{}]*?|.*[^}:]))[ \t]*(?:\{([^{}]*)\})?[ \t:]*$`)
	colonEnd   = lazy.Regexp(`^:{3,}$`)
	colonClass = lazy.Regexp(`^ *(\pL[\pL\pN_-]*) *$|(?:^| )\.(\pL[\pL\pN_-]*)`)
	colonTitle = lazy.Regexp(`\btitle="([^"]*)"`)
	// asideSorts are the names of asides. A block of any other name may only lay out its text, sections and all.
	asideSorts   = strings.Fields("attention caution danger details error example hint important info note spoiler success tip warning")
	foldingSorts = []string{"details", "spoiler"}
)

// colonBox reads the first line of a box that stands between lines of colons.
func (d *Document) colonBox(line dsl.Span) *callout {
	match := colonStart.FindStringSubmatchIndex(d.Slice(line))
	if match == nil {
		return nil
	}
	part := func(n int) dsl.Span { return group(match, n, line.Start) }
	box := &callout{sort: d.Slice(part(1)), title: part(3), fence: ":::"}
	if match[6] < 0 {
		box.title = part(4)
	}
	attributes := d.Slice(part(2)) + " " + d.Slice(part(5))
	if class := colonClass.FindStringSubmatch(attributes); class != nil && box.sort == "" {
		box.sort = strings.TrimPrefix(class[1]+class[2], "callout-")
	}
	if box.sort = strings.ToLower(box.sort); box.sort == "" {
		box.sort = "note"
	} else if slices.Contains(asideSorts, box.sort) {
		box.untitled = capitalised(box.sort)
	}
	if title := colonTitle.FindStringSubmatch(attributes); title != nil {
		box.untitled = markdown.Escape(title[1])
	}
	if slices.Contains(foldingSorts, box.sort) {
		box.fold = "-"
	}
	box.classes = strings.ReplaceAll(attributes, "callout-", "")
	d.anchor(idIn("{"+attributes), line)
	d.readBoxOptions(box, line)
	box.continues = box.untilFence
	return box
}

// untilFence ends the box at a line of its marks, unless that line is in code or ends a box within this one.
func (c *callout) untilFence(reader text.Reader, context parser.Context) bool {
	line, segment := reader.PeekLine()
	if segment.Start < c.opener.End {
		reader.AdvanceToEOL()
		return true
	} else if words := bytes.TrimSpace(line); !bytes.HasPrefix(words, []byte(c.fence)) || len(bytes.Trim(words, c.fence)) > 0 {
		return true
	}
	for _, open := range slices.Backward(context.OpenedBlocks()) {
		if open.Node == c {
			break
		}
		if inner, ok := open.Node.(*callout); ok && inner.fence == c.fence || open.Node.Kind() == ast.KindFencedCodeBlock {
			return true
		}
	}
	reader.AdvanceToEOL()
	c.closed = true
	return false
}

// endFencedBox decides whether a box is drawn, now that its content is known.
func (d *Document) endFencedBox(box *callout) {
	if !box.closed && !d.concealmentOf(box.asElement()).conceals() {
		d.report(box.opener, dsl.Warning, "unclosed", "this box is never closed, so it is shown as ordinary text",
			`end it with a line of "`+box.fence+`"`)
	}
	box.frameless = !box.closed || !slices.Contains(asideSorts, box.sort) && holdsSection(box)
}

func holdsSection(box *callout) bool {
	for child := box.FirstChild(); child != nil; child = child.NextSibling() {
		if inner, ok := child.(*callout); ok && inner.frameless && holdsSection(inner) || child.Kind() == ast.KindHeading {
			return true
		}
	}
	return false
}

// keepsHeadings reports whether a block is, or is within, a box that is drawn. A heading there starts no section.
func keepsHeadings(block ast.Node) bool {
	for ; block != nil; block = block.Parent() {
		if box, ok := block.(*callout); ok && !box.frameless {
			return true
		}
	}
	return false
}

// colonLine keeps the lines of a box for goldmark, since other dialects would take them for their own marks.
func (d *Document) colonLine(line dsl.Span) bool {
	switch words := d.buffer[line.Start:line.End]; {
	case words[0] != ':':
		return false
	case colonStart.Match(words) && !d.inCode(line.Start):
		d.openColonBoxes++
	case d.openColonBoxes > 0 && colonEnd.Match(words) && !d.inCode(line.Start):
		d.openColonBoxes--
	default:
		return false
	}
	return true
}
