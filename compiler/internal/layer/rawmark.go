package layer

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
)

// keepFirstRawMarks leaves a book one warning for each sort of mark that is not understood, however many notes have it.
func keepFirstRawMarks(chapters []*outline.Chapter) {
	told := map[string]bool{}
	for _, chapter := range chapters {
		chapter.Problems = slices.DeleteFunc(chapter.Problems, func(problem *report.Problem) bool {
			repeated := told[problem.Message]
			if problem.Code == dialect.RawMarkCode {
				told[problem.Message] = true
			}
			return repeated
		})
	}
}
