package load

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// Severities has the codes whose severity a book changes.
type Severities map[string]dsl.Severity

// Of returns the severity that a problem has in the book.
func (s Severities) Of(problem *report.Problem) dsl.Severity {
	return cmp.Or(s[problem.Code], problem.Severity)
}

// Apply changes the severities of problems, and returns them.
func (s Severities) Apply(problems report.List) report.List {
	for _, problem := range problems {
		problem.Severity = s.Of(problem)
	}
	return problems
}

// lenient has what is only a warning in a book of notes, which were written for a tool that allows it.
var lenient = []string{report.BrokenLink.Name, report.AmbiguousLink.Name, report.BadImage.Name, report.BadQuote.Name, "table-shape"}

// fatal has the errors after which there is no book that could be published.
var fatal = []string{
	report.Limit.Name, report.Syntax.Name, report.UnknownKey.Name, report.BadSetting.Name,
	report.UnknownName.Name, report.BadExpression.Name, report.BadBase.Name,
}

// Severities reads the book's [severity], whose keys may name rules of its game.
func (b *Book) Severities(game *system.System, problems *report.List) Severities {
	severities := Severities{}
	if b.AsNotes {
		for _, code := range slices.Concat(lenient, report.OfEntries) {
			severities[code] = dsl.Warning
		}
	}
	known, binding := report.Known(), map[string]bool{}
	for _, rule := range game.Rules {
		known, binding[rule.Name] = append(known, rule.Name), binding[rule.Name] || rule.Severity == dsl.Error
	}
	for _, code := range b.severity.Keys() {
		stated := b.severity.Text(code)
		switch severity := dsl.Severity(stated.Value); {
		case !stated.Given():
		case !slices.Contains(known, code):
			problems.Add(report.UnknownKey, b.severity.Key(code), "no message has the code %s", report.Quote(code)).Suggest(code, known)
		case severity != dsl.Warning && severity != dsl.Error:
			problems.Add(report.BadSetting, stated.At, "%s is not a severity", report.Quote(stated.Value)).
				Suggest(stated.Value, []string{string(dsl.Warning), string(dsl.Error)})
		case severity == dsl.Warning && binding[code]:
			problems.Add(report.BadSetting, b.severity.Key(code), "the rule %s is binding, and cannot be lowered", code).
				Advise("take this line out")
		case severity == dsl.Warning && slices.Contains(fatal, code):
			problems.Add(report.BadSetting, b.severity.Key(code), "%s cannot be lowered, since no book can be built after it", code).
				Advise("take this line out")
		default:
			severities[code] = severity
		}
	}
	return severities
}
