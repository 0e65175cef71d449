package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// holdToText reports a text that states another value than the entry prints. One that states the printed value too is let be:
// it tells of two things.
func (e *Entry) holdToText(field *system.Field, body []system.Prose) {
	printed, origin := e.Fields[field.Name], e.Origins[field.Name]
	if origin.Broken {
		return
	}
	var first system.Found
	var at Piece
	for i, piece := range e.Body {
		for _, said := range field.Statements(&body[i]) {
			if !field.Contradicts(said.Value, printed) {
				return
			} else if first.Value == nil {
				first, at = said, piece.Within(said.Span)
			}
		}
	}
	if first.Value == nil {
		return
	}
	said, waive := expression.Print(first.Value), fmt.Sprintf(`, or add "Waive: %s, <reason>"`, report.Contradiction.Name)
	problem := e.Problems.Add(report.Contradiction, at.Place(), "the text gives the %s as %s, but ", field.Noun(), report.Quote(first.Text))
	if printed == nil {
		problem.Message += e.Name + " has none"
		problem.Advise("make its %s %s, or take these words out%s", field.Noun(), report.Quote(said), waive)
		if end, ok := e.statLineEnd(field); ok {
			problem.Offer(end.Place(), " · "+said)
		}
		return
	}
	own := expression.Print(printed)
	problem.Message += "that of " + e.Name + " is " + report.Quote(own)
	if isMeasure(first.Value) == isMeasure(printed) {
		problem.Advise("write %s here, or make its %s %s%s", report.Quote(own), field.Noun(), report.Quote(said), waive).Replacement = own
	} else { // "for Sustained" would be no sentence
		problem.Advise("take these words out, or make its %s %s%s", field.Noun(), report.Quote(said), waive)
	}
	if origin.Chapter != nil && !origin.Inherited && strings.Count(origin.Text(), own) == 1 {
		problem.Offer(origin.Place(), strings.Replace(origin.Text(), own, said, 1))
	}
}

func isMeasure(value any) bool {
	phrase, _ := value.(schema.Phrase)
	return phrase.Amount != nil
}

// statLineEnd returns the place after the last value of a stat line of dots, if a field belongs there.
func (e *Entry) statLineEnd(field *system.Field) (Piece, bool) {
	var last Piece
	for _, other := range e.Kind.InStatLine {
		if origin := e.Origins[other.Name]; origin.Span.End > last.Span.End {
			last = origin.Piece
		}
	}
	if last.Chapter == nil || !slices.Contains(e.Kind.InStatLine, field) {
		return Piece{}, false
	}
	_, line := last.Chapter.Source.Line(last.Span.Start)
	last.Span = dsl.Span{Start: last.Span.End, End: last.Span.End}
	return last, strings.Contains(last.Chapter.Slice(line), "·")
}
