package dsl

import "github.com/alecthomas/participle/v2/lexer"

// A Labelled is one piece of a line of labels, such as the "AC: 14" of "HP: 30 · AC: 14".
type Labelled struct {
	// Whole is the piece. Label leaves out its emphasis, and Value is Markdown.
	Whole, Label, Value Span
	Mark                LabelMark
	// RunsOn says that only a space, a comma or a dash parts it from the piece before, so it may be a part of that one's value.
	RunsOn bool
}

// A LabelMark is what shows that some words are a label.
type LabelMark int

// The marks, from the least sure to the surest.
const (
	NoLabel    LabelMark = iota // Darkvision
	FirstWord                   // Speed slow
	NextNumber                  // Hit Dice 4, or 8 HP
	InBold                      // **Speed** slow
	WithColon                   // Speed: slow
)

type labelsSyntax struct {
	Pieces []pieceSyntax `parser:"@@ ( Joint @@ )*"`
}

type pieceSyntax struct {
	Pos, EndPos lexer.Position
	Colon       bool     `parser:"  @Name Colon Text?"`
	Bold        bool     `parser:"| @Bold Text"`
	Unit        bool     `parser:"| @Number Word Word? (?! Word | Number | Text )"`
	Words       []string `parser:"| @Word @Word? @Word? Number Text?"`
	Word        bool     `parser:"| @Word ( Word | Number | Text )+ | ( Word | Number | Text )+"`
}

var labelsParser = newShapeParser[labelsSyntax]()

// ParseLabels reads a line of one or more labels with their values. The line is Markdown.
//
// With no game, known is nil and a label is told by its look. With one, known says whether some plain words
// are a label of it. That finds labels which look like nothing, as in "Armour class as leather".
func ParseLabels(text string, known func(words string) bool) []Labelled {
	s := labelScanner{text: text, known: known}
	if s.scan(); len(s.shape) == 0 {
		return nil
	}
	pieces := labelsParser.parse(s.shape).Pieces
	all := make([]Labelled, len(pieces))
	for i, piece := range pieces {
		spans, l := s.spans[piece.Pos.Offset:piece.EndPos.Offset], &all[i]
		first, last := spans[0], spans[len(spans)-1]
		l.Whole, l.RunsOn = s.pieces[i].Whole, s.pieces[i].RunsOn
		bare := func(start, end int) Span { return trim(text, Span{start, end}, isBlankOrEmphasis) }
		switch {
		case piece.Colon:
			l.Mark, l.Label, l.Value = WithColon, first, afterColon(text, l.Whole, first, spans[1])
		case piece.Bold:
			l.Mark, l.Label, l.Value = InBold, first, last
		case piece.Unit:
			l.Mark, l.Label, l.Value = NextNumber, bare(spans[1].Start, last.End), first
		case piece.Words != nil:
			l.Mark, l.Label = NextNumber, bare(first.Start, spans[len(piece.Words)-1].End)
			l.Value = bare(spans[len(piece.Words)].Start, last.End)
		case piece.Word:
			l.Mark, l.Label, l.Value = FirstWord, bare(first.Start, first.End), bare(spans[1].Start, last.End)
		default:
			l.Value = bare(first.Start, last.End)
		}
	}
	return all
}
