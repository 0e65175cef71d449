package dsl

import (
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
)

// A Line is a head, such as "Kiln · Mastery · 7", or a stat line, such as "Action · Far · instant".
// A head's first part is its name.
type Line struct {
	// Parts has one span more than Separators, whose spans take in the spaces around them. A part may be empty.
	Parts, Separators []Span
	// Dotted says that the separators are dots, which prose seldom has, and not bars or dashes.
	Dotted bool
}

// A line is divided by dots if it has any, else by bars, else by dashes.
type lineSyntax struct {
	Dotted []afterDotSyntax  `parser:"  ( Text | Bar | Dash )* @@+"`
	Barred []afterBarSyntax  `parser:"| ( Text | Dash )* @@+"`
	Dashed []afterDashSyntax `parser:"| Text? @@+ | Text"`
}

type afterDotSyntax struct {
	Pos lexer.Position
	Dot bool `parser:"@Dot ( Text | Bar | Dash )*"`
}

type afterBarSyntax struct {
	Pos lexer.Position
	Bar bool `parser:"@Bar ( Text | Dash )*"`
}

type afterDashSyntax struct {
	Pos  lexer.Position
	Dash bool `parser:"@Dash Text?"`
}

var lineParser = newShapeParser[lineSyntax]()

// ParseLine divides a head or a stat line, which is Markdown. A sign within code, a link or a tag divides nothing.
func ParseLine(text string) Line {
	dots := "·"
	if !strings.Contains(text, dots) {
		dots = "•∙⋅"
	}
	return parseLine(text, func(r rune) byte {
		switch {
		case r == '|':
			return barToken
		case r == '-' || r == '–' || r == '—':
			return dashToken
		case r > utf8.RuneSelf && strings.ContainsRune(dots, r):
			return dotToken
		}
		return textToken
	}, false)
}

// ParseList divides a text at each of some signs, except within brackets: the items of
// a list, or the parts of a line in a game that prints commas where others have dots.
func ParseList(text, signs string) Line {
	return parseLine(text, func(r rune) byte {
		if strings.ContainsRune(signs, r) {
			return barToken
		}
		return textToken
	}, true)
}

func parseLine(text string, sortOf func(rune) byte, brackets bool) Line {
	signs := scanSigns(text, sortOf, brackets)
	if len(signs.shape) == 0 {
		return Line{Parts: []Span{{0, len(text)}}}
	}
	t, at := tokens{make([]byte, 0, 16), make([]Span, 0, 16)}, 0
	for i, sign := range signs.spans {
		if sign.Start > at {
			t.add(textToken, at, sign.Start)
		}
		t.add(signs.shape[i], sign.Start, sign.End)
		at = sign.End
	}
	if at < len(text) {
		t.add(textToken, at, len(text))
	}

	tree, start := lineParser.parse(t.shape), 0
	line := Line{make([]Span, 0, len(signs.spans)+1), make([]Span, 0, len(signs.spans)), tree.Dotted != nil}
	cut := func(at lexer.Position) {
		separator := t.spans[at.Offset]
		line.Parts, line.Separators = append(line.Parts, Span{start, max(start, separator.Start)}), append(line.Separators, separator)
		start = separator.End
	}
	for _, part := range tree.Dotted {
		cut(part.Pos)
	}
	for _, part := range tree.Barred {
		cut(part.Pos)
	}
	for _, part := range tree.Dashed {
		cut(part.Pos)
	}
	line.Parts = append(line.Parts, Span{start, len(text)})
	return line
}

// scanSigns finds the signs that may divide a text, each with the spaces around it.
func scanSigns(text string, sortOf func(rune) byte, brackets bool) (signs tokens) {
	var opened []int // how many signs came before each bracket that is open
	for at := 0; at < len(text); {
		if c := text[at] | 0x20; c >= 'a' && c <= 'z' || text[at] == ' ' {
			at++
			continue
		}
		if size := enclosed(text[at:]); size > 0 {
			at += size
			continue
		}
		start := at
		if text[at] == '\\' && at+1 < len(text) { // converters escape bars and dashes
			at++
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size
		switch letter := sortOf(r); {
		case letter == dashToken:
			at = len(text) - len(strings.TrimLeft(text[at:], "-"))
			if wide := widen(text, Span{start, at}); wide.Start < start && wide.End > at {
				signs.add(letter, wide.Start, wide.End)
			}
		case letter != textToken:
			wide := widen(text, Span{start, at})
			signs.add(letter, wide.Start, wide.End)
		case brackets && isOpener(r):
			opened = append(opened, len(signs.shape))
		case brackets && isCloser(r) && len(opened) > 0:
			before := opened[len(opened)-1]
			signs, opened = tokens{signs.shape[:before], signs.spans[:before]}, opened[:len(opened)-1]
		}
	}
	return signs
}

func isOpener(r rune) bool { return r == '(' || r == '[' || r == '（' }
func isCloser(r rune) bool { return r == ')' || r == ']' || r == '）' }
