package learn

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// fitToEntries corrects the fields by how the entries were really read, so that what a build warns of is rare, and likely a slip.
func (k *Kind) fitToEntries() {
	const habit, mostListed = 3, 24
	if k.Known {
		return
	}
	unread := k.unreadValues()
	for _, field := range k.Fields {
		has := countIf(k.Entries, func(entry *outline.Entry) bool { return entry.Fields[field.Name] != nil })
		odd := unread[field.Name]
		switch distinct := tallyOf(odd).texts; {
		case len(odd) < habit && len(distinct) == len(odd) || k.isLaidOut(field) || field.fromHeading || field.in != "":
		case len(distinct) <= mostListed && atLeast(70, has, has+len(odd)):
			k.asWritten, field.required = append(k.asWritten, distinct...), false
		default:
			field.Type, field.words, field.vocabulary, field.units, field.kind, field.signed = schema.TypeText, nil, "", nil, "", false
			has += len(odd)
		}
		field.required = field.required && atLeast(97, has, len(k.Entries))
	}
	// What follows a number in brackets is only more of a text.
	k.Fields = slices.DeleteFunc(k.Fields, func(field *Field) bool { return field.in != "" && k.field(field.in).Type == schema.TypeText })
	k.chooseLayout()
}

// unreadValues has, for each field, what the entries print and it cannot hold.
func (k *Kind) unreadValues() map[string][]string {
	unread := map[string][]string{}
	for _, entry := range k.Entries {
		for _, problem := range lists.Filter(entry.Problems, func(problem *report.Problem) bool {
			return problem.Code == report.BadValue.Name || problem.Code == report.Misspelt.Name
		}) {
			if origin, given := entry.Origins[problem.Field]; given && origin.Chapter != nil {
				unread[problem.Field] = append(unread[problem.Field], origin.Chapter.Part(origin.Span).Text)
			}
		}
	}
	return unread
}
