package draft

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// A game's rules speak to someone who types a chapter. This file makes them speak to someone who sees a form.

// wantedBy returns the flags and the missing values that a broken rule looks at.
func (r *review) wantedBy(d dsl.Diagnostic) (wanted []*system.Field) {
	for _, rule := range r.game.Rules {
		if r.entry == nil || rule.Name != d.Code || rule.At != d.Field || rule.Check == nil || rule.Each != "" || rule.EachOf != nil ||
			!rule.Covers(r.kind) {
			continue
		}
		for _, name := range rule.Check.Reads {
			field := r.kind.Field(name)
			if field == nil || slices.Contains(wanted, field) || !slices.ContainsFunc(field.From, isWrittenIn) {
				continue
			}
			if field.Type == schema.TypeFlag || r.entry.Fields[name] == nil {
				wanted = append(wanted, field)
			}
		}
	}
	return wanted
}

func isWrittenIn(place schema.Place) bool {
	return place != schema.PlaceProse && place != schema.PlaceField
}

// askFor tells a rule's message at each field that would mend it. One that was given but could not be
// read has its own message, which becomes as grave as the rule's.
func (r *review) askFor(wanted []*system.Field, d dsl.Diagnostic) {
	isUnread := func(field *system.Field) bool { return field.Type != schema.TypeFlag && r.values[field.Name] != "" }
	_, waiver, waivable := strings.Cut(d.Hint, `, or add "Waive:`)
	for _, field := range wanted {
		if isUnread(field) {
			if !r.mentions(field.Name) {
				r.unreadable(field)
			}
			for i, own := range r.found {
				if own.Field == field.Name && d.Severity == dsl.Error {
					r.found[i].Severity = dsl.Error
				}
			}
			continue
		}
		told := d
		switch told.Field, told.Hint = field.Name, "fill in its "+field.Noun()+": "+field.Expects(); {
		case field.Type == schema.TypeFlag && r.entry.Fields[field.Name] == true:
			told.Hint = "untick " + report.Quote(field.Label)
		case field.Type == schema.TypeFlag:
			told.Hint = "tick " + report.Quote(field.Label)
		case slices.ContainsFunc(wanted, isUnread):
			told.Message = "this " + strings.ToLower(r.kind.Title) + " needs its " + field.Noun()
		}
		if waivable {
			told.Hint += `, or add "Waive:` + waiver
		}
		r.found = append(r.found, told)
	}
}

var layoutWords = lazy.Regexp(
	`(?i)\b(?:headings?|head it|lines?|labels?|columns?|after its name)\b|·|(?:after|correct|own) "[^"]+:"`)

// withoutLayout drops the remedies of a hint that say where in a chapter to type something.
func withoutLayout(hint string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(hint, ", or "), layoutWords.MatchString), ", or ")
}
