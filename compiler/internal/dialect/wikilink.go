package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerInline("[{!", 150, (*Document).brackets) }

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
