package record

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

// A Rule is one layout in which people set out an entry. It starts records, or gives labelled values.
type Rule struct {
	// Name stands in a sentence after "by the rule".
	Name string
	// Gives is there for a rule that finds values, and ends the sentence "It comes from…".
	Gives  string
	starts func(p *Page, line *Line) []*Record
	gives  func(p *Page, line *Line) []Reading
}

// The rules that others ask about by name.
var (
	Note          = &Rule{Name: "note"}
	Heading       = &Rule{Name: "heading"}
	QuotedHeading = &Rule{Name: "heading in a quotation"}
	BoldLine      = &Rule{Name: "bold line"}
	Item          = &Rule{Name: "item with a bold name"}
	Fence         = &Rule{Name: "statblock fence"}
	Row           = &Rule{Name: "table row"}
	Commas        = &Rule{Name: "numbers between commas", Gives: "a line of numbers between commas"}
	// PlainLabel is for a line such as "Armour as leather". Only a game can tell it from prose, through [Page.Labels].
	PlainLabel = &Rule{Name: "label with no colon", Gives: "a label with no colon"}
)

// Rules has every layout, in the order in which they are tried. Each has a case in testdata.
var Rules []*Rule

func init() {
	starting := func(rule *Rule, starts func(*Page, *Line) []*Record) *Rule { rule.starts = starts; return rule }
	Commas.gives = numbersBetweenCommas
	Rules = []*Rule{
		Note,
		starting(Heading, heading),
		starting(QuotedHeading, quotedHeading),
		starting(BoldLine, boldLine),
		starting(Item, item),
		starting(Fence, fence),
		starting(Row, rows),
		{Name: "labels over values", Gives: "a table of labels over values", gives: labelsOverValues},
		{Name: "pairs of label and value", Gives: "a table of pairs of label and value", gives: pairs},
		{Name: "label in each cell", Gives: "a labelled cell", gives: labelledCells},
		{Name: "label over a column", Gives: "a table of one column", gives: labelOverColumn},
		{Name: "labels over numbers", Gives: "a line of labels over a line of numbers", gives: typedGrid},
		{Name: "nested bullets", Gives: "the list under its label", gives: nestedBullets},
		{Name: "labelled line", Gives: "a labelled line", gives: labelledLine},
		{Name: "labels between bars", Gives: "a line of labels between bars", gives: labelsBetweenBars},
		Commas,
		{Name: "label and number", Gives: "a label beside a number", gives: labelAndNumber},
		PlainLabel,
	}
}

// A Reading is the labelled values that one rule finds at a line.
type Reading struct {
	Rule *Rule
	// Span is the whole lines that hold them.
	Span   dsl.Span
	Values []Pair
	// Grid says that they stand in the cells of a table, or of something typed like one.
	Grid bool
}

// A Pair is a label with what it is given.
type Pair struct {
	dsl.Labelled
	// Name is the label's plain text. A piece of a line that has no label has none.
	Name string
	// Under is a second cell for the same label, such as the "+2" under a score.
	Under dsl.Span
	// Items is there where a list stands in the value's place.
	Items []dsl.Span
}

// Readings returns the ways in which a line can be read as labelled values, the likeliest first.
// A table of two rows and two columns has two, which only a game's labels can tell apart.
func (p *Page) Readings(line *Line) []Reading {
	if line.read {
		return line.readings
	}
	line.read = true
	for _, rule := range Rules {
		if rule.gives == nil {
			continue
		}
		for _, reading := range rule.gives(p, line) {
			reading.Rule = rule
			line.readings = append(line.readings, reading)
		}
		if n := len(line.readings); n > 0 && !line.readings[n-1].Grid {
			break
		}
	}
	return line.readings
}

// Labels reads a line of labels. Known is nil, or says which words are a game's labels: see [dsl.ParseLabels].
func (p *Page) Labels(content dsl.Span, known func(words string) bool) []Pair {
	pieces := p.Document.Labels(content, known)
	values := make([]Pair, len(pieces))
	for i, piece := range pieces {
		values[i] = Pair{Labelled: piece, Name: strings.ReplaceAll(p.Part(piece.Label).Text, "*", "")} // converters leave marks anywhere
	}
	return values
}

// IsText reports whether a line is one of a paragraph, or could be but for the dashes under it.
func (l *Line) IsText() bool { return l.Kind == dialect.BlockLine || l.Underlined }
