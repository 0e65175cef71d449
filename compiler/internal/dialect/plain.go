package dialect

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

var (
	bookLink        = lazy.Regexp(`\[\[(?:[^\[\]|]*\|)?([^\[\]]+)\]\]`)
	embeddedPicture = lazy.Regexp(`(?i)!\[\[[^\[\]|]+\.(?:png|jpe?g|gif|webp|avif|svg|bmp)\b[^\[\]]*\]\]`)
	embedMark       = lazy.Regexp(`(^|\s)!\[\[`)
	breakTag        = lazy.Regexp(`(?i)<br\s*/?>`)
	escaped         = lazy.Regexp(`\\[[:punct:]]|&#?\w+;`)
)

// Plain returns what a reader sees of a line of Markdown: no marks, single
// spaces, no invisible characters, and accents composed.
func Plain(line string) string {
	if !strings.ContainsAny(line, "*_`[\\&<~=^") {
		return tidy(line)
	}
	doc := Document{Text: breakTag.ReplaceAllString(bookLink.ReplaceAllString(withoutEmbedMarks(tidy(line)), "$1"), " ")}
	doc.Source = dsl.NewSource("", doc.Text)
	source := []byte(doc.Text)
	var plain strings.Builder
	var run []byte // neighbouring texts, since an entity may lie across two
	flush := func() {
		plain.WriteString(unescape(string(run)))
		run = run[:0]
	}
	_ = ast.Walk(doc.parse(nameParser(), source), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
		if kept, ok := node.(*ast.String); ok && entering {
			run = append(run, kept.Value...)
		}
		words, ok := node.(*ast.Text)
		switch {
		case !ok:
			flush()
		case entering && words.IsRaw():
			plain.Write(words.Value(source))
		case entering:
			run = append(run, words.Value(source)...)
		}
		return ast.WalkContinue, nil
	})
	return tidy(plain.String())
}

// withoutEmbedMarks leaves of an embed what a line of plain words can show: the name of a note, and nothing of a picture.
func withoutEmbedMarks(line string) string {
	if !strings.Contains(line, "![[") {
		return line
	}
	return embedMark.ReplaceAllString(embeddedPicture.ReplaceAllString(line, ""), "$1[[")
}

func unescape(line string) string {
	if !strings.ContainsAny(line, `\&`) {
		return line
	}
	return escaped.ReplaceAllStringFunc(line, func(code string) string {
		if code[0] == '\\' {
			return code[1:]
		}
		return string(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(code))))
	})
}

// isInvisible is false for the zero-width joiners, which some scripts need.
func isInvisible(r rune) bool {
	switch r {
	case '\u00ad', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff':
		return true
	}
	return unicode.IsControl(r) && !unicode.IsSpace(r)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

// isTidy knows Latin letters, dashes and quotation marks, none of which is blank or combines with another.
func isTidy(s string) bool {
	for i, r := range s {
		isLoneSpace := r == ' ' && i > 0 && i+1 < len(s) && s[i+1] != ' '
		isVisible := ' ' < r && r < 0x7f || 0xa0 < r && r < 0x300 && r != 0xad || '‐' <= r && r <= '…'
		if !isVisible && !isLoneSpace {
			return false
		}
	}
	return true
}

func tidy(s string) string {
	if isTidy(s) {
		return s
	}
	visible := strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(letters.OneLine(visible))
}
