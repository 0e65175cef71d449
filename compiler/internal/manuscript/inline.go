package manuscript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// inline prints a text as Markdown.
func (w *writer) inline(text document.Text) string {
	var pieces []piece
	for rest := text; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].Link == rest[0].Link {
			end++
		}
		run := rest[:end]
		rest = rest[end:]
		label := run.String()
		switch place, resolved := strings.CutPrefix(run[0].Link, inBook); {
		case resolved && bare(label) != "" && len(label)+len(place) < 400 &&
			!strings.ContainsAny(label, "[]{}|\\*_`<&~\n") && len(run.Tidy()) == 1 && run[0].Script == "":
			pieces = append(pieces, piece{"[[" + place + "|" + label + "]]", run[0].Style, true})
		case run[0].Link != "" && !resolved:
			link := "[" + emphasise(w.pieces(run, true)) + "](" + inAddress.Replace(run[0].Link) + ")"
			pieces = append(pieces, piece{link, document.Style{}, true})
		default:
			pieces = append(pieces, w.pieces(run, len(text) > 1)...)
		}
	}
	return emphasise(pieces)
}

var inAddress = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "|", "%7C", "`", "%60")

// A piece is Markdown that still lacks its emphasis.
type piece struct {
	markdown string
	document.Style
	// whole says that no mark may be put inside it.
	whole bool
}

func (w *writer) pieces(text document.Text, crowded bool) []piece {
	pieces := make([]piece, 0, len(text))
	for _, span := range text {
		p := piece{escape(span.Text, crowded), span.Style, !span.IsText() || span.Code || span.Verbatim || span.Script != ""}
		switch {
		case span.Image != "":
			p.markdown = w.image(span)
		case span.Footnote != "":
			p.markdown = w.footnote(span.Footnote)
		case span.Code && !strings.ContainsAny(span.Text, "`\n"):
			p.markdown = "`" + span.Text + "`"
		case span.Verbatim:
			p.markdown = span.Text
		}
		if span.Script != "" {
			p.markdown = "<" + string(span.Script) + ">" + p.markdown + "</" + string(span.Script) + ">"
		}
		if p.markdown != "" {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// emphasise joins pieces, with marks around those that are bold, italic or struck.
func emphasise(pieces []piece) string {
	var out []byte
	for i := 0; i < len(pieces); {
		mark, whole := marks(pieces[i].Style), false
		var run strings.Builder
		for ; i < len(pieces) && marks(pieces[i].Style) == mark; i++ {
			run.WriteString(pieces[i].markdown)
			whole = whole || pieces[i].whole
		}
		inner := run.String()
		// After a link's bracket, a colon or another bracket would change what it is.
		if len(out) > 0 && mark == "" && out[len(out)-1] == ']' && strings.ContainsAny(inner[:1], "(:") {
			inner = `\` + inner
		}
		before, _ := utf8.DecodeLastRune(out)
		after := ' '
		if i < len(pieces) {
			after = letters.First(marks(pieces[i].Style) + pieces[i].markdown)
		}
		out = append(out, wrap(inner, mark, before, after, whole)...)
	}
	return string(out)
}

func marks(style document.Style) string {
	return strings.Repeat("~", when(style.Struck, 2)) + strings.Repeat("*", when(style.Bold, 2)+when(style.Italic, 1))
}

// wrap puts marks around text that stands between two characters. Markdown sees
// no mark between a letter and punctuation, or beside another mark, so it moves
// inwards to the nearest letter, or else the emphasis goes.
func wrap(text, mark string, before, after rune, whole bool) string {
	if mark == "" {
		return text
	}
	tight := func(r rune) bool {
		return r != utf8.RuneError && !unicode.IsSpace(r) && !unicode.IsPunct(r) || r == '*'
	}
	notLetter := func(r rune) bool { return !letters.IsAlphanumeric(r) }
	start, end := len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace)), len(strings.TrimRightFunc(text, unicode.IsSpace))
	tightStart, tightEnd := start == 0 && tight(before), end == len(text) && tight(after)
	if tightStart {
		start = len(text) - len(strings.TrimLeftFunc(text, notLetter))
	}
	if tightEnd {
		end = len(strings.TrimRightFunc(text, notLetter))
	}
	struckInWord := mark[0] == '~' && len(mark) > 2 && (tightStart && start == 0 || tightEnd && end == len(text))
	if start >= end || whole && (tightStart || tightEnd) || start == 0 && (before == '*' || before == '~') || struckInWord {
		return text
	}
	closing := strings.TrimLeft(mark, "~") + strings.TrimRight(mark, "*")
	return text[:start] + mark + text[start:end] + closing + text[end:]
}

// dialectMark matches what other tools' Markdown reads as a comment, a
// highlight, a definition or a block's name.
const dialectMark = `%{2,}|={2,}|:{2,}|\^[\w-]+$`

var (
	// Brackets around plain words, as in "[Action]", are left as they are where
	// nothing beside them could make a link of them.
	special = lazy.Regexp("(?:^| )\\[[\\pL\\d ]+\\](?:$|[ .,;])|[\\\\`*_~\\[\\]{<]|&#?\\w+;|" + dialectMark)
	// In a text of several styles, so is anything that the next style could complete.
	specialInCrowd = lazy.Regexp("[\\\\`*_~\\[\\]{<&]|!$|" + dialectMark)
	specialStart   = lazy.Regexp(`^(?:[#>|]|[-+=:](?:[-+=:| ]|$)|\d{1,9}[.)](?: |$)|!!!|\?\?\?|\}\})`)
)

// escape keeps text from being read as Markdown, as a link or as a quote.
func escape(text string, crowded bool) string {
	pattern := special
	if crowded {
		pattern = specialInCrowd
	}
	return pattern.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case strings.Contains("%=:", found[:1]):
			return strings.Repeat(`\`+found[:1], len(found))
		case len(found) > 1 && found[0] != '&' && found[0] != '^':
			return found
		}
		return `\` + found
	})
}

// escapeStart keeps a line from being read as a heading, a list or a table.
func escapeStart(line string) string {
	if !specialStart.MatchString(line) {
		return line
	}
	digits := len(line) - len(strings.TrimLeft(line, "0123456789"))
	return line[:digits] + `\` + line[digits:]
}

func longestTicks(code string) int {
	longest := 0
	for run := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}
