package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// unchecked follows an expression that gave nothing. That is no mistake if a
// value is left out, but it is one if the value is printed and was of no use.
func (r *runner) unchecked(rule *system.Rule, subject expression.Record, at report.Place, problems *report.List) {
	if r.misfit {
		for _, name := range cmp.Or(rule.Check, rule.Expect).Reads {
			cell, _ := subject.Get(name)
			if text, isText := cell.(string); isText && numeral.Digits(text) > 0 {
				notWorkedOut(rule, at, problems, report.Quote(text)+" is not a number", "write one number")
				return
			}
		}
	}
	entry, isEntry := subject.(*outline.Entry)
	if !r.absent || !isEntry {
		return
	}
	lack := r.scope.Lack()
	// placeOf finds the field that prints a text, if one does.
	placeOf := func(text string) (report.Place, bool) {
		for _, field := range entry.Kind.All {
			if entry.Has(field.Name) && expression.Print(entry.Fields[field.Name]) == text {
				return entry.Where(field.Name), true
			}
		}
		return at, false
	}
	if lack.Table != nil {
		at, _ = placeOf(lack.Row)
		fact := fmt.Sprintf("the table %s has no row for %s", lack.Table.Name, report.Quote(lack.Row))
		notWorkedOut(rule, at, problems, fact, "correct the value, add the row in system.toml")
		return
	}
	if strings.ContainsAny(lack.Amount, "0123456789") {
		if at, printed := placeOf(lack.Amount); printed {
			notWorkedOut(rule, at, problems, report.Quote(lack.Amount)+" is not one amount", "write one number and its unit")
			return
		}
	}
	for _, name := range lack.Fields {
		field := entry.Kind.Field(name)
		if field == nil || field.In == nil && !field.Finds() || !slices.Contains(countable, field.Type) {
			continue
		}
		if unread, found := unreadIn(entry, cmp.Or(field.Field.In, rule.At)); found {
			fact := fmt.Sprintf("%s gives no %s", report.Quote(dialect.Plain(unread.Text())), field.Noun())
			notWorkedOut(rule, unread.Place(), problems, fact, "correct it so that it holds "+field.Expects())
			return
		}
	}
}

var (
	countable  = []schema.Type{schema.TypeNumber, schema.TypeDecimal, schema.TypeRoll}
	withDigits = lazy.Regexp(`\(([^()]*\d[^()]*)\)|^\d+\pL+\d.*`)
)

// unreadIn finds figures in a printed value that no field has read: the "2x8+6" of "99 (2x8+6)".
func unreadIn(entry *outline.Entry, source string) (outline.Piece, bool) {
	printed := entry.Origins[source].Piece
	if printed.Chapter == nil {
		return printed, false
	}
	match := withDigits.FindStringSubmatchIndex(printed.Text())
	if match == nil {
		return printed, false
	}
	figures := printed.Within(dsl.Span{Start: max(match[0], match[2]), End: cmp.Or(max(match[3], 0), match[1])})
	for name, origin := range entry.Origins {
		within := origin.Span.Start >= figures.Span.Start && origin.Span.End <= figures.Span.End
		if name != source && origin.Chapter == figures.Chapter && within {
			return figures, false
		}
	}
	return figures, true
}

// notWorkedOut warns under the rule's own name, so that it can be waived, and once for each place.
func notWorkedOut(rule *system.Rule, at report.Place, problems *report.List, fact, remedy string) {
	line, _ := at.Source.Line(at.Span.Start)
	recent := (*problems)[max(len(*problems)-20, 0):]
	if slices.ContainsFunc(recent, func(p *report.Problem) bool { return p.Line == line && strings.HasPrefix(p.Message, fact) }) {
		return
	}
	waive := howToWaive(rule)
	if rule.Columns != nil {
		waive = "waive the rule for this table in book.toml"
	}
	problems.Add(report.Code{Name: rule.Name, Severity: dsl.Warning}, at, "%s, so the rule %s cannot be worked out", fact, rule.Name).
		Advise("%s, or %s", remedy, waive).Field = rule.At
}
