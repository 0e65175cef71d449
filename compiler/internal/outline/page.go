package outline

import (
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A page is a chapter's records beside a game. It says what any one line could be, wherever it stands.
type page struct {
	*record.Page
	game *system.System
	// kinds has those that may stand in this file.
	kinds []*system.Kind
	// taken has the lines that have given an entry its fields, each with the stretch that so leaves the text.
	taken map[*record.Line]dsl.Span
	// noteKind is the kind that the file's "kind" key or its folder names, and stated says that it is the key.
	noteKind *system.Kind
	stated   bool
	// frontMatterOwner is the record, if any, whose fields the front matter gives.
	frontMatterOwner *record.Record

	// Every kind asks about the same line in turn, and a chapter repeats its stat lines.
	lastLine Line
	lastForm struct {
		content dsl.Span
		line    dialect.Part
	}
	firstWords [31]struct {
		line *record.Line
		word string
	}
	weights map[weighed]weight
	// matches has room for one of each kind.
	matches []match
}

func newPage(doc *dialect.Document, path string, game *system.System) *page {
	p := &page{Page: record.Find(doc, path), game: game, taken: map[*record.Line]dsl.Span{}, weights: map[weighed]weight{}}
	p.kinds = lists.Filter(game.Kinds, func(kind *system.Kind) bool { return kind.MayStandIn(path) })
	p.noteKind, p.stated = p.kindOfFile()
	return p
}

// takeSpan takes a stretch out of the text, with every line from the first that starts in it.
func (p *page) takeSpan(first *record.Line, span dsl.Span) {
	p.taken[first] = span
	for line := first.Next; line != nil && line.Span.Start < span.End; line = line.Next {
		p.taken[line] = span
	}
}
