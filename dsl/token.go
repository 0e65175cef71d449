package dsl

import (
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rulewright/rulewright/internal/lazy"
)

// A line's syntax depends only on the sorts of its tokens: "Kiln · Mastery · 7" and
// "Mend · Intent · 4" have one tree. So a scanner writes one letter for each token, which
// gives the line's shape, and participle parses each shape once however long the book is.
type tokens struct {
	shape []byte
	spans []Span
}

// The letters of a shape.
const (
	textToken   = 't' // whatever the grammar does not look into
	dotToken    = 'd' // · or, in a line with none, a bullet
	barToken    = 'b' // |
	dashToken   = 'h' // a dash with a space on each side
	jointToken  = 'j' // a dot, a bar or <br> between labels, or the space before a further label
	nameToken   = 'l' // the words before a colon
	colonToken  = 'c'
	boldToken   = 's' // words in bold that more follows
	wordToken   = 'w'
	numberToken = 'n'
)

var shapeLexer = sync.OnceValue(func() lexer.Definition {
	var rules []lexer.SimpleRule
	names := []string{"Text", "Dot", "Bar", "Dash", "Joint", "Name", "Colon", "Bold", "Word", "Number"}
	for i, letter := range []byte{
		textToken, dotToken, barToken, dashToken, jointToken, nameToken, colonToken, boldToken, wordToken, numberToken,
	} {
		rules = append(rules, lexer.SimpleRule{Name: names[i], Pattern: string(letter)})
	}
	return lexer.MustSimple(rules)
})

func (t *tokens) add(letter byte, start, end int) {
	t.shape, t.spans = append(t.shape, letter), append(t.spans, Span{start, end})
}

// A shapeParser gives the tree of a shape, in which an offset is the index of a token.
type shapeParser[Tree any] struct {
	parser func() *participle.Parser[Tree]
	trees  sync.Map
	kept   atomic.Int32
}

func newShapeParser[Tree any]() *shapeParser[Tree] {
	return &shapeParser[Tree]{parser: sync.OnceValue(func() *participle.Parser[Tree] {
		const lookahead = 1 << 16 // a line has fewer tokens than that
		return participle.MustBuild[Tree](participle.Lexer(shapeLexer()), participle.UseLookahead(lookahead))
	})}
}

// parse always gives a tree, since each grammar's last choice takes any tokens.
func (p *shapeParser[Tree]) parse(shape []byte) *Tree {
	const mostTrees, longestShape = 10_000, 64
	if tree, known := p.trees.Load(string(shape)); known {
		return tree.(*Tree)
	}
	tree, err := p.parser().ParseBytes("", shape)
	if err != nil {
		return new(Tree)
	}
	if len(shape) <= longestShape && p.kept.Add(1) <= mostTrees {
		p.trees.Store(string(shape), tree)
	}
	return tree
}

var (
	entity = lazy.Regexp(`^&#?\w+;`)
	// tag is CommonMark's grammar of an HTML tag.
	tag = lazy.Regexp(`^</?[A-Za-z][A-Za-z0-9-]*(?:\s+[A-Za-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>\x60]+|'[^']*'|"[^"]*"))?)*\s*/?>`)
)

// enclosed measures the code, link, quote, tag or entity that starts a text. No sign within one divides a line.
func enclosed(text string) int {
	const longestTag, longestLink = 4000, 600
	switch {
	case text[0] == '`':
		if end := strings.IndexByte(text[1:], '`'); end >= 0 {
			return end + 2
		}
	case text[0] == '&':
		return len(entity.FindString(text))
	case text[0] == '<':
		return len(tag.FindString(text[:min(len(text), longestTag)]))
	case strings.HasPrefix(text, "[["), strings.HasPrefix(text, "{{"):
		closer := "]]"
		if text[0] == '{' {
			closer = "}}"
		}
		if end := strings.Index(text[:min(len(text), longestLink)], closer); end >= 0 {
			return end + 2
		}
	}
	return 0
}

// isBlank reports whether a reader sees nothing of a character. Control characters stand where other tools' marks were.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r > 0x7f && strings.ContainsRune("\u00ad\u200b\u200e\u200f\u2060\ufeff", r)
}

func isBlankOrEmphasis(r rune) bool { return r == '*' || r == '_' || isBlank(r) }

// trim takes the characters that a function picks off both ends of a span.
func trim(text string, span Span, picks func(rune) bool) Span {
	left := strings.TrimLeftFunc(text[span.Start:span.End], picks)
	start := span.End - len(left)
	return Span{start, start + len(strings.TrimRightFunc(left, picks))}
}

// widen takes in the blanks on both sides of a span.
func widen(text string, span Span) Span {
	return Span{len(strings.TrimRightFunc(text[:span.Start], isBlank)), len(text) - len(strings.TrimLeftFunc(text[span.End:], isBlank))}
}
