package link

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/lazy"
)

// maxInheritance bounds a chain of stat blocks that each build on the next.
const maxInheritance = 8

// quotationMarks start the lines of a stat block that stands in a quotation or a list.
var quotationMarks = lazy.Regexp(`\n[> ]+`)

// A placedCard is a stat block with the chapter that holds it.
type placedCard struct {
	dialect.Card
	chapter *outline.Chapter
}

// card returns the first published stat block of a name, in the book or else in its bases.
func (r *Renderer) card(name string) (placedCard, bool) {
	r.findCards.Do(func() {
		r.cards = map[string]placedCard{}
		for layer := range r.Index.layers {
			for _, chapter := range layer.Chapters {
				for _, card := range chapter.Cards {
					if _, taken := r.cards[key(card.Name)]; !taken && card.Name != "" && key(card.Name) != key(card.Base) {
						r.cards[key(card.Name)] = placedCard{card, chapter}
					}
				}
			}
		}
	})
	found, exists := r.cards[key(name)]
	return found, exists
}

// inherited writes the fields that a stat block takes from the one that it builds on. If the book has no stat block of that
// name, it writes the name, as a link to whatever else is called so.
func (t *text) inherited(chapter *outline.Chapter, mark dialect.Mark) {
	own := chapter.Cards[sortedIndex(chapter.Cards, mark.Span.Start, func(card dialect.Card) int { return card.Span.Start })-1]
	base, exists := t.card(own.Base)
	if !exists {
		t.writeBlocks("", "\n\n")
		if found := t.Index.resolveName(own.Base, chapter).found; len(found) == 1 {
			t.writeLink(Escape(own.Base), found[0].id)
		} else if own.Name != "" {
			t.write("*" + Escape(own.Base) + "*")
		}
		return
	}
	shown := slices.Clone(own.Fields)
	for depth := 0; exists && depth < maxInheritance && t.repeat(base.Span.End-base.Span.Start, chapter.Place(mark.Span)); depth++ {
		// What is wrong in the other stat block is reported where it is written.
		inner := *t
		inner.out, inner.Index, inner.problems = nil, t.Final.homeOf(base.chapter.Source), &report.List{}
		t.shown.from(base.chapter.Source)
		for _, field := range base.Fields {
			if !slices.ContainsFunc(shown, func(other dialect.CardField) bool { return other.Key == field.Key }) {
				shown = append(shown, field)
				inner.piece(outline.Piece{Chapter: base.chapter, Span: field.Span})
			}
		}
		fields := strings.TrimSpace(quotationMarks.ReplaceAllString(string(inner.out), "\n"))
		if t.Index.noteOf(base.chapter.Source).secret {
			fields = asSecret(fields)
		}
		if fields != "" {
			t.writeBlocks(fields, "\n\n")
		}
		t.links, t.linked = inner.links, inner.linked
		base, exists = t.card(base.Base)
	}
}
