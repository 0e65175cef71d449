package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

func locationOf(at report.Place) schema.Location {
	line, _ := at.Source.Line(at.Span.Start)
	return schema.Location{File: at.Source.File, Line: line}
}

// tell fills in an account of a line of a chapter.
func (a *Account) tell(chapter *outline.Chapter, game *system.System) {
	line := chapter.Source.LineSpan(a.Line)
	if entry := chapter.EntryAt(line.End); entry != nil {
		a.tellOfEntry(entry)
		return
	}
	misses := lists.Filter(chapter.Misses(game, game.Kinds), func(miss outline.Miss) bool {
		return miss.Span.Start <= line.End && line.Start < max(miss.Span.End, miss.Span.Start+1)
	})
	switch {
	case len(game.Kinds) == 0:
		a.Summary = "This is prose: the book has no game, so nothing in it is an entry."
	case misses == nil:
		a.Summary = "This is prose: it stands under no heading or name that could be an entry's."
	default:
		slices.SortStableFunc(misses, outline.CompareMisses)
		nearest := misses[0]
		a.Location, a.Name, a.Rule = locationOf(nearest.At), nearest.Name, nearest.Rule.Name
		a.NearMisses = lists.Map(lists.Filter(misses, func(miss outline.Miss) bool { return miss.At == nearest.At }), nearMiss)
		a.Summary = fmt.Sprintf("%s is no entry. It is no %s, since %s.", report.Quote(a.Name), strings.ToLower(nearest.Kind.Title), nearest.Why)
	}
}

func (a *Account) tellOfEntry(entry *outline.Entry) {
	a.Location, a.Entry, a.Name, a.Kind, a.Rule = locationOf(entry.At), entry.ID, entry.Name, entry.Kind.Name, entry.Rule.Name
	a.Summary = fmt.Sprintf("%s is an entry of the kind %s, by the rule %q: %s.", report.Quote(entry.Name), a.Kind, a.Rule, entry.Reason)
	if !entry.Certain {
		a.Summary += " That could be prose, so its mistakes are warnings."
	}
	for _, field := range entry.Kind.All {
		value, _ := entry.Get(field.Name)
		if value == nil || value == false {
			continue
		}
		read := ValueRead{Location: locationOf(entry.Where(field.Name)), Field: field.Name, From: entry.ComesFrom(field)}
		if parts, isParts := value.([]schema.Part); isParts {
			value = lists.Map(parts, func(part schema.Part) string { return part.Name })
		}
		read.Value = expression.Print(value)
		a.Values = append(a.Values, read)
	}
}
