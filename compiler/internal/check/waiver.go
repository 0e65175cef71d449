package check

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
)

// Waive returns the problems of one entry, table or chapter that its waivers do
// not excuse, and a warning for each waiver that excuses nothing.
func Waive(problems report.List, waivers []*outline.Waiver, subject string) report.List {
	if len(waivers) == 0 {
		return problems
	}
	// Where something cannot be read, rules have not run that might have needed a waiver.
	failed := problems.Failed()
	used := map[string]bool{}
	for _, waiver := range waivers {
		used[waiver.Rule] = false
	}
	left := slices.DeleteFunc(slices.Clone(problems), func(problem *report.Problem) bool {
		if _, waived := used[problem.Code]; !waived {
			return false
		}
		used[problem.Code] = true
		if problem.Severity == dsl.Error {
			problem.Hint += "; this rule is binding, and cannot be waived"
		}
		return problem.Severity == dsl.Warning
	})
	for _, waiver := range waivers {
		if !used[waiver.Rule] && !waiver.Faulty && !waiver.Resting && !failed {
			left.Add(report.UnusedWaiver, waiver.At, "%s does not break the rule %s, so this waiver excuses nothing", subject, waiver.Rule).
				Advise("take the waiver out")
		}
	}
	return left
}
