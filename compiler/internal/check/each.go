package check

import (
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
)

// An item is one turn of a rule with an each: what its expressions call it,
// the printed value that an expect is held against, and where that stands.
type item struct {
	it, value any
	at        report.Place
	// field is there if the item is a field of its own.
	field string
}

func itemsOf(rule *system.Rule, entry *outline.Entry) (items []item) {
	if entry.Kind.Field(rule.Each) == nil && rule.Each == system.EachAverage {
		return averages(rule, entry)
	}
	for _, name := range rule.EachOf {
		if value, _ := entry.Get(name); value != nil {
			items = append(items, item{value, value, entry.Where(name), name})
		}
	}
	origin := entry.Origins[rule.Each]
	for _, part := range origin.Parts {
		value, _ := part.Get(rule.At)
		items = append(items, item{it: part, value: value, at: part.Where(rule.At)})
	}
	values, _ := entry.Named[rule.Each].([]any)
	if texts, _ := entry.Fields[rule.Each].([]string); values == nil {
		values = expression.Items(texts)
	}
	for i, value := range values {
		at := entry.Where(rule.At)
		if i < len(origin.Items) && rule.At == rule.Each {
			at = origin.Items[i].Place()
		}
		items = append(items, item{it: value, value: value, at: at})
	}
	return items
}

// averages lists each "7 (2d6)" of an entry's text and parts.
func averages(rule *system.Rule, entry *outline.Entry) (items []item) {
	for _, piece := range entry.Prose() {
		for _, average := range entry.Kind.Language.Averages(piece.Text()) {
			if dice := piece.Within(average.Dice); average.Roll.Text == "" {
				notWorkedOut(rule, dice.Place(), &entry.Problems, report.Quote(dialect.Plain(dice.Text()))+" is not a roll", "write dice as in 2d6 + 3")
				continue
			}
			it := expression.RollDetails(average.Roll)
			it["name"], it["printed"] = average.Roll.Text, average.Printed
			items = append(items, item{it: it, value: average.Printed, at: piece.Within(average.Span).Place()})
		}
	}
	return items
}
