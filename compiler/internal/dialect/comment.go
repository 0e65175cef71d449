package dialect

import (
	"bytes"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() {
	registerHider("<", 100, commentSyntax{lazy.Regexp(`^<!--`), lazy.Regexp(`-->`), "-->"}.hide)
	registerHider("{", 100, commentSyntax{lazy.Regexp(`^\{::comment\b`), lazy.Regexp(`\{:/(?:comment)?\}`), "{:/}"}.hide) // kramdown
	registerHider("{", 100, commentSyntax{lazy.Regexp(`^\{(?:\{-?)?\s*/\*`), lazy.Regexp(`\*/\s*-?\}\}?`), "*/}"}.hide)   // MDX and Hugo
	registerHider("{", 100, commentSyntax{lazy.Regexp(`^\{>>`), lazy.Regexp(`<<\}`), "<<}"}.hide)                         // CriticMarkup
	registerHider("{", 100, (*Document).jinjaComment)
	registerLine("[", 100, (*Document).commentLine)
}

// A commentSyntax is a pair of marks around what no reader sees. A hint shows its closer as written.
type commentSyntax struct {
	opener, closer lazy.Pattern
	written        string
}

func (c commentSyntax) hide(d *Document, start int) int {
	opener := c.opener.Find(d.buffer[start:])
	if opener == nil || !d.isLive(start) {
		return 0
	}
	from := start + 2 // "<!-->" is a whole comment
	if !d.unclosed[c.written] {
		if closer := c.closer.FindIndex(d.buffer[from:]); closer != nil {
			return d.erasePrivate(dsl.Span{Start: start, End: from + closer[1]})
		}
	}
	d.unclosed[c.written] = true
	marks := dsl.Span{Start: start, End: start + len(opener)}
	_, line := d.Source.Line(start)
	// In Markdown, a comment of HTML that starts after other words cannot outlast its paragraph.
	if _, indent := nesting(d.Source.Text[line.Start:start]); opener[0] == '<' && line.Start+indent < start {
		if gap := blankLine.FindIndex(d.buffer[start:]); gap != nil {
			d.report(marks, dsl.Warning, "unclosed", "this comment is never closed, so the rest of its paragraph is left out", `end it with "-->"`)
			return d.erasePrivate(dsl.Span{Start: start, End: start + gap[0]})
		}
	}
	return d.eraseUnclosed(marks, "comment", c.written)
}

var (
	jinjaMark = lazy.Regexp(`\{#|#\}`)
	// idInBraces is a heading's {#id}, which starts as a comment does.
	idInBraces = lazy.Regexp(`^\{#(?:\}|[\pL\pN_](?:[^{}\n]*[^{}\n#])?\})`)
)

// jinjaComment reads {# words #}. Jinja ends one at the first closer, but a writer who nests them means the last.
func (d *Document) jinjaComment(start int) int {
	opens := func(at int) bool {
		return bytes.HasPrefix(d.buffer[at:], []byte("{#")) && !idInBraces.Match(d.buffer[at:]) && (at == 0 || d.buffer[at-1] != '{')
	}
	if start < d.verbatimUntil || !opens(start) || !d.isLive(start) {
		return 0
	}
	end := start + 2
	for depth := 1; depth > 0; {
		mark := jinjaMark.FindIndex(d.buffer[end:])
		switch {
		case mark == nil:
			return d.eraseUnclosed(dsl.Span{Start: start, End: start + 2}, "comment", "#}")
		case opens(end + mark[0]):
			depth++
		case d.buffer[end+mark[0]] == '#':
			depth--
		}
		end += mark[1]
	}
	return d.erasePrivate(dsl.Span{Start: start, End: end})
}

// linkComment is a link's definition that nothing uses, which is the comment of plain Markdown.
var linkComment = lazy.Regexp(`^\[(?://|comment)\]: *(?:#|<>) +[("']`)

// commentLine takes out a line such as "[//]: # (words)".
func (d *Document) commentLine(line dsl.Span) bool {
	if !linkComment.Match(d.buffer[line.Start:line.End]) || d.inCode(line.Start) {
		return false
	}
	d.erasePrivate(line)
	return true
}
