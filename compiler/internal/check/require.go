package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// require reports all that an entry lacks as one mistake.
func (r *runner) require(entry *outline.Entry) {
	var missing []*system.Field
	for _, field := range entry.Kind.All {
		if !field.Required && field.RequiredWhen == nil {
			continue
		}
		if value, broken := entry.Get(field.Name); value != nil || broken {
			continue
		}
		if needed, _ := r.holds(field.RequiredWhen, entry, nil); !needed && !field.Required {
			continue
		}
		entry.Break(field.Name)
		if near, ok := entry.NearMisses[field.Name]; ok {
			const fact = "there is no %s %s, so the entries under this heading have none"
			problem := entry.Problems.Add(report.Misspelt, near.At, fact, field.Noun(), report.Quote(near.Text))
			weigh(entry, problem.Correct(near.Text, near.Meant, field.Choices()), field)
		} else {
			missing = append(missing, field)
		}
	}
	if missing == nil {
		return
	}
	var nouns, remedies []string
	for _, field := range missing {
		nouns, remedies = append(nouns, field.Noun()), append(remedies, remedy(entry, field))
	}
	problem := entry.Problems.Add(report.MissingField, entry.At, "the %s %s has no %s",
		strings.ToLower(entry.Kind.Title), report.Quote(entry.Name), spelling.Join(nouns, "or"))
	problem.Advise("%s", strings.Join(slices.Compact(remedies), "; ")).Field = missing[0].Name
	weigh(entry, problem, missing...)
}

// weigh keeps an error for fields that are missing if the data cannot do without one, or the entry is marked beyond doubt.
func weigh(entry *outline.Entry, problem *report.Problem, missing ...*system.Field) {
	if entry.Kind.AllowIncomplete {
		problem.Severity = dsl.Warning
	} else if !slices.ContainsFunc(missing, entry.Needs) {
		entry.Weigh(problem)
	}
}

func remedy(entry *outline.Entry, field *system.Field) string {
	kind := entry.Kind
	switch {
	case entry.Rows != nil && field.Takes(schema.PlaceColumn):
		return "fill in the column " + field.Label
	case field.Takes(schema.PlaceHead):
		form := []string{entry.Name}
		for _, part := range kind.InHead {
			if part.Required || part == field {
				form = append(form, strings.TrimSpace(part.Prefix+" <"+part.Noun()+">"))
			}
		}
		return "write the heading as " + report.Quote(strings.Join(form, " · "))
	case field.Takes(schema.PlaceStatLine):
		return fmt.Sprintf(`give it in a line right under the heading, with "·" or "|" between the parts: %s`, field.Expects())
	case field.Takes(schema.PlaceLine):
		return "add a line under the heading of the form " + report.Quote(kind.Forms[0].Wording)
	case field.Takes(schema.PlaceHeading) && field.Takes(schema.PlaceLabel):
		return fmt.Sprintf(`put it under a heading that names its %s, or add a line "%s: …" (%s)`, field.Noun(), field.Label, field.Expects())
	case field.Takes(schema.PlaceHeading):
		return fmt.Sprintf("put it under a heading that names its %s (%s)", field.Noun(), field.Expects())
	case field.Takes(schema.PlaceLabel) && field.Words != nil:
		return fmt.Sprintf(`add a line "%s: …" (%s)`, field.Label, field.Expects())
	case field.Takes(schema.PlaceLabel):
		return fmt.Sprintf(`add a line "%s: …"`, field.Label)
	}
	return "state its " + field.Noun() + " in the text"
}
