package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

var documentKey = parser.NewContextKey()

// An inline is a goldmark parser made of a method of the document.
type inline struct {
	triggers string
	parse    func(d *Document, at cursor) ast.Node
}

// A cursor is a place within a block of text.
type cursor struct {
	text.Reader
	block   ast.Node
	context parser.Context
	// start is the offset, and rest what is left of its line.
	start int
	rest  string
}

func (p inline) Trigger() []byte { return []byte(p.triggers) }

func (p inline) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	doc := context.Get(documentKey).(*Document)
	_, line := reader.Position()
	return p.parse(doc, cursor{reader, block, context, line.Start, doc.Text[line.Start:line.Stop]})
}

// span returns the next bytes' span.
func (c cursor) span(length int) dsl.Span { return dsl.Span{Start: c.start, End: c.start + length} }

func (c cursor) blockEnd() int { return c.block.Lines().At(c.block.Lines().Len() - 1).Stop }

// skip passes over the next bytes, on any lines, and returns a node that shows nothing.
func (c cursor) skip(length int) ast.Node {
	line, segment := c.PeekLine()
	for segment.Stop < c.start+length && line != nil {
		c.AdvanceLine()
		line, segment = c.PeekLine()
	}
	c.Advance(max(c.start+length-segment.Start, 0))
	return ast.NewString(nil)
}

// maxMarkBytes bounds the search for the end of a link or a quote.
const maxMarkBytes = 600

// brackets notes [[links]], ![[embeds]], {{quotes}} and [^footnotes] as marks.
func (d *Document) brackets(at cursor) ast.Node {
	line, start := at.rest, at.start
	if strings.HasPrefix(line, "![[") || strings.HasPrefix(line, "![^") {
		return at.skip(1) // no image; the brackets come next
	}
	kind, closer := MarkLink, "]]"
	switch line[:min(2, len(line))] {
	case "[[":
	case "{{":
		kind, closer = MarkQuote, "}}"
	case "[^":
		kind, closer = MarkUse, "]"
	default:
		return nil
	}
	blockEnd := at.blockEnd()
	rest := d.Text[min(start+2, blockEnd):min(blockEnd, start+maxMarkBytes)]
	inner, after, closed := strings.Cut(rest, closer)
	switch {
	case strings.HasPrefix(inner, "[") || strings.HasPrefix(inner, "{"), strings.TrimSpace(inner) == "":
		return nil
	case !closed || strings.ContainsAny(inner, "[]") && kind != MarkQuote:
		if kind != MarkUse && !strings.Contains(rest, "](") {
			d.report(at.span(2), dsl.Warning, "unclosed", "this "+line[:2]+" is never closed, so it is shown as text",
				`end it with "`+closer+`", or put a \ before it`)
		}
		return nil
	case kind == MarkLink && strings.HasPrefix(after, "(") && addressed.MatchString(after):
		return nil // [[1]](address) is a Markdown link
	}
	mark := Mark{Kind: kind, Span: at.span(2 + len(inner) + len(closer))}
	if kind == MarkUse {
		inner = "^" + inner
	}
	if strings.Contains(inner, "\n") {
		inner = linePrefix.ReplaceAllString(inner, " ")
	}
	mark.Text = inner
	if before := d.Text[:start]; kind == MarkLink && strings.HasSuffix(before, "!") && !strings.HasSuffix(before, `\!`) {
		mark.Kind, mark.Span.Start = MarkEmbed, start-1
		mark.Text, mark.Width = cutWidth(inner)
	}
	d.Marks = append(d.Marks, mark)
	return at.skip(mark.Span.End - start)
}

var (
	addressed  = lazy.Regexp(`^\([^\s)]*[./#][^\s)]+\)`)
	linePrefix = lazy.Regexp(`\n[> \t]*`)
)
