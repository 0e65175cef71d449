package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// A veil is a pair of marks around what no reader sees.
type veil struct {
	opener lazy.Pattern
	closer *lazy.Pattern
	// erase, if there, takes out a stretch that is no comment.
	erase func(d *Document, stretch dsl.Span)
	// unclosed deals with an opener that has no closer, and reports whether it hides the rest of the file.
	unclosed func(d *Document, opener dsl.Span) bool
}

func newVeil(opener, closer string) veil {
	return veil{opener: lazy.Regexp(`^(?:` + opener + `)`), closer: new(lazy.Regexp(closer))}
}

// veils has them by their first byte.
var veils = func() map[byte][]veil {
	private, html, templater := newVeil(`%%`, `%%`), newVeil(`<!--`, `-->`), newVeil(`<%[*_ -]`, `%>`)
	private.unclosed, html.unclosed = (*Document).unclosedPrivate, (*Document).unclosedComment
	templater.erase = func(d *Document, stretch dsl.Span) {
		d.leftOut(stretch, "this Templater command", "leave the folder of templates out, with exclude in book.toml")
		d.erase(stretch, "")
	}
	angled := []veil{html, templater, newVeil(`(?i)<style[\s>]`, `(?i)</style\s*>`)}
	for name := range strings.FieldsSeq("audio canvas iframe noscript object script select svg template textarea video") {
		element := newVeil(`(?i)<`+name+`[\s>]`, `(?i)</`+name+`\s*>`)
		element.erase = func(d *Document, stretch dsl.Span) { d.eraseElement(name, stretch) }
		angled = append(angled, element)
	}
	return map[byte][]veil{
		'%': {private},
		'<': angled,
		'{': {newVeil(`\{%-? *comment *-?%\}`, `\{%-? *endcomment *-?%\}`), newVeil(`\{::comment\}`, `\{:/(?:comment)?\}`)},
	}
}()

// maxRereads bounds how often code is looked for anew. After that nothing
// counts as code, which can only hide more.
const maxRereads = 20

// eraseHidden takes out the comments and programs that stand outside code.
func (d *Document) eraseHidden() {
	d.private = nil
	endless := map[*lazy.Pattern]bool{}
	for at, rereads := 0, 0; ; {
		next := bytes.IndexAny(d.buffer[at:], "%<{")
		if next < 0 {
			return
		}
		start := at + next
		at = start + 1
		if d.isEscaped(start) {
			continue
		}
		stretch, hidden := d.hiddenElement(start)
		if hidden {
			d.erasePrivate(stretch)
		} else if stretch, hidden = d.eraseVeiled(start, endless); !hidden {
			continue
		}
		// A backtick within a comment starts no code.
		if at = stretch.End; within(d.code, at-1) {
			if d.code, rereads = nil, rereads+1; rereads > maxRereads {
				d.code = []dsl.Span{}
			}
		}
	}
}

// eraseVeiled takes out what a veil that starts at an offset covers. Endless has the closers that do not come again.
func (d *Document) eraseVeiled(start int, endless map[*lazy.Pattern]bool) (dsl.Span, bool) {
	candidates := veils[d.buffer[start]]
	i := slices.IndexFunc(candidates, func(v veil) bool { return !endless[v.closer] && v.opener.Match(d.buffer[start:]) })
	if i < 0 || d.inCode(start) {
		return dsl.Span{}, false
	}
	veil := candidates[i]
	stretch := dsl.Span{Start: start, End: len(d.buffer)}
	if closer := veil.closer.FindIndex(d.buffer[start+2:]); closer != nil {
		stretch.End = start + 2 + closer[1]
	} else if veil.unclosed == nil || !veil.unclosed(d, dsl.Span{Start: start, End: start + len(veil.opener.Find(d.buffer[start:]))}) {
		endless[veil.closer] = true
		return dsl.Span{}, false
	}
	if veil.erase != nil {
		veil.erase(d, stretch)
	} else {
		d.erasePrivate(stretch)
	}
	return stretch, true
}

// isEscaped reports whether a backslash that is not itself escaped stands before an offset.
func (d *Document) isEscaped(at int) bool {
	return (at-len(bytes.TrimRight(d.buffer[:at], `\`)))%2 == 1
}

func (d *Document) erasePrivate(stretch dsl.Span) {
	d.private = append(d.private, stretch)
	d.erase(stretch, "")
}

var percentage = lazy.Regexp(`^[\dd]%%(?:\PL|$)`)

// unclosedPrivate hides the rest of the file, as Obsidian does, unless the marks are a doubled "per cent".
func (d *Document) unclosedPrivate(opener dsl.Span) bool {
	if opener.Start > 0 && percentage.Match(d.buffer[opener.Start-1:]) {
		return false
	}
	d.report(opener, dsl.Warning, "unclosed", "this comment is never closed, so the rest of the file is left out",
		`end it with "%%", or write \%\% to show the signs`)
	return true
}

func (d *Document) unclosedComment(opener dsl.Span) bool {
	d.report(opener, dsl.Warning, "unclosed", "this comment is never closed, so it is shown as text", `end it with "-->"`)
	return false
}

var webSource = lazy.Regexp(`(?i)\ssrc\s*=\s*["']?(https?://[^\s"'<>|]+)`)

// eraseElement leaves a link in place of a frame or a player, since no page may make a network request.
func (d *Document) eraseElement(name string, stretch dsl.Span) {
	source := webSource.FindSubmatch(d.buffer[stretch.Start:stretch.End])
	if source != nil && (name == "iframe" || name == "video" || name == "audio") {
		d.erase(stretch, "<"+string(source[1])+">")
		return
	}
	d.leftOut(stretch, "this <"+name+">", "take it out, or put it in backticks to show it")
	d.erase(stretch, "")
}

var codeParser = markdown.NewParser(markdown.Blocks|markdown.Tables, callouts, withinLimits)

// proseLanguages name the fences whose lines Obsidian's plugins show as Markdown, and so without their comments.
var proseLanguages = []string{statBlockLanguage, "col", "col-md"}

// inCode reports whether an offset is in a code span, or in a fence that holds no prose.
func (d *Document) inCode(at int) bool {
	if d.code == nil {
		d.code = d.findCode()
	}
	return within(d.code, at)
}

func (d *Document) findCode() []dsl.Span {
	code := []dsl.Span{}
	if !bytes.ContainsAny(d.buffer, "`~") {
		return code
	}
	scratch := Document{Source: d.Source, Text: string(d.buffer)}
	root := scratch.parse(codeParser, d.buffer)
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
		if words, ok := node.(*ast.Text); ok && entering && node.Parent().Kind() == ast.KindCodeSpan {
			code = append(code, dsl.Span{Start: words.Segment.Start, End: words.Segment.Stop})
		}
		fence, ok := node.(*ast.FencedCodeBlock)
		if ok && entering && fence.Lines().Len() > 0 && !slices.Contains(proseLanguages, d.language(fence)) {
			code = append(code, dsl.Span{Start: fence.Lines().At(0).Start, End: extent(fence).End})
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(code, compareSpans) // goldmark moves footnotes
	return code
}
