package md

import (
	"encoding/base64"
	"io/fs"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

const (
	// cellEnd stands for a pipe that was not escaped, until it is known whether its
	// line is a table's row.
	cellEnd        = "\x1f"
	embeddedScheme = "embedded-image:"
	largestImage   = 32 << 20
)

var (
	lineBreakTag = lazy.Regexp(`(?i)^<br */?>$`)
	imageSource  = lazy.Regexp(`(?i)<img\s(?:[^<>]*\s)?src=["']([^"'<>]+)`)
	escapeOrPipe = lazy.Regexp(`\\[[:punct:]]|&#?\w{1,32};|\|`)
)

// A line is one line of a paragraph's source.
type line struct {
	text document.Text
	join document.Join
}

type inlines struct {
	*reader
	done  []line
	first int
}

// lines reads the text of a paragraph or heading that starts on line first.
// Pipes in a table's rows come back as cellEnd.
func (r *reader) lines(node ast.Node, first int) []line {
	in := inlines{reader: r, done: []line{{}}, first: first}
	in.children(node, document.Style{})
	for at, line := range in.done {
		if at+1 < len(in.done) && node.Kind() != ast.KindHeading && isDelimiterRow(in.done[at+1].text.String()) {
			break
		}
		for i := range line.text {
			line.text[i].Text = strings.ReplaceAll(line.text[i].Text, cellEnd, "|")
		}
	}
	return in.done
}

func (in *inlines) add(span document.Span) {
	last := &in.done[len(in.done)-1]
	last.text = append(last.text, span)
}

func (in *inlines) children(parent ast.Node, style document.Style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		in.inline(node, style)
	}
}

func (in *inlines) inline(node ast.Node, style document.Style) {
	switch node := node.(type) {
	case *ast.Text:
		text := string(node.Value(in.source))
		if style.Code {
			text = strings.ReplaceAll(text, "\n", " ")
		} else {
			text = unescape(text)
		}
		in.add(document.Span{Text: text, Style: style})
		if node.HardLineBreak() {
			in.done = append(in.done, line{join: document.Broken})
		} else if node.SoftLineBreak() {
			in.done = append(in.done, line{join: document.Wrapped})
		}
	case *ast.Emphasis:
		style.Italic, style.Bold = style.Italic || node.Level == 1, style.Bold || node.Level == 2
	case *extast.Strikethrough:
		style.Struck = true
	case *ast.CodeSpan:
		style.Code = true
	case *ast.Link:
		style.Link = destination(node.Destination)
	case *ast.AutoLink:
		if style.Link = string(node.URL(in.source)); node.AutoLinkType == ast.AutoLinkEmail {
			style.Link = "mailto:" + style.Link
		}
		in.add(document.Span{Text: string(node.Label(in.source)), Style: style})
	case *ast.RawHTML:
		raw := string(node.Segments.Value(in.source))
		if lineBreakTag.MatchString(raw) {
			in.add(document.Span{Text: "\n"})
			break
		}
		for _, span := range in.html(strings.ReplaceAll(raw, "\n", " "), in.first, style) {
			in.add(span)
		}
	case *extast.FootnoteLink:
		in.add(document.Span{Footnote: strconv.Itoa(node.Index)})
	case *ast.Image:
		in.image(node, style)
		return
	}
	in.children(node, style)
}

func unescape(text string) string {
	return escapeOrPipe.ReplaceAllStringFunc(text, func(found string) string {
		switch found[0] {
		case '|':
			return cellEnd
		case '\\':
			return found[1:]
		}
		return string(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(found))))
	})
}

func destination(raw []byte) string {
	return strings.ReplaceAll(unescape(string(raw)), cellEnd, "|")
}

// image keeps an image's bytes. One that cannot be had stays as its description.
func (in *inlines) image(node *ast.Image, style document.Style) {
	described := inlines{reader: in.reader, done: []line{{}}, first: in.first}
	described.children(node, document.Style{})
	words := lists.Map(described.done, func(l line) string { return strings.ReplaceAll(l.text.String(), cellEnd, "|") })
	alt, target := strings.Join(words, " "), destination(node.Destination)
	if in.hasImage(target, in.first) {
		in.add(document.Span{Image: target, Alt: alt})
		return
	}
	if alt == "" {
		alt = target
	}
	if strings.Contains(target, "://") {
		style.Link = target
	}
	in.add(document.Span{Text: alt, Style: style})
}

// html keeps HTML for the compiler, which knows what of it is harmless.
func (r *reader) html(raw string, line int, style document.Style) (text document.Text) {
	style.Verbatim = true
	done := 0
	for _, at := range imageSource.FindAllStringSubmatchIndex(raw, -1) {
		if target := raw[at[2]:at[3]]; r.hasImage(target, line) {
			text = append(text, document.Span{Text: raw[done:at[2]], Style: style}, document.Span{Image: target, Style: style})
			done = at[3]
		}
	}
	return append(text, document.Span{Text: raw[done:], Style: style})
}

func (r *reader) hasImage(target string, line int) bool {
	if r.Images[target] == nil {
		r.Images[target] = r.load(target)
	}
	if r.Images[target] == nil {
		r.Notef(line, "the image %q is neither in the manuscript nor in its folder, so only its name is kept", target)
	}
	return r.Images[target] != nil
}

func (r *reader) load(target string) []byte {
	if number, ok := strings.CutPrefix(target, embeddedScheme); ok {
		index, err := strconv.Atoi(number)
		if err != nil || index < 0 || index >= len(r.embedded) {
			return nil
		}
		_, encoded, _ := strings.Cut(r.embedded[index], ",")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil {
			return nil
		}
		return data
	}
	name, err := url.PathUnescape(target)
	if name = path.Clean(name); err != nil || r.beside == nil || !fs.ValidPath(name) {
		return nil
	}
	if info, err := fs.Stat(r.beside, name); err != nil || !info.Mode().IsRegular() || info.Size() > largestImage {
		return nil
	}
	data, err := fs.ReadFile(r.beside, name)
	if err != nil {
		return nil
	}
	return data
}
