package link

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
)

// Each "did you mean" reads every name in the book, so only the first few
// broken links get one. Links are resolved side by side, and which those are
// is settled at the end.
const mostSuggestions = 200

type suggestions struct {
	sync.Mutex
	asked []question
	// settled has the questions that have been gone through, in order.
	settled []question
}

type question struct {
	problem *report.Problem
	index   *Index
	typed   outline.Stated
	kind    string
	// before and after stand around the name in the problem's place.
	before, after string
	// answered says that it was among the first few.
	answered bool
}

func (s *suggestions) ask(problem *report.Problem, index *Index, typed outline.Stated, kind, before, after string) {
	problem.Advise("check the spelling, or add what it names to the book")
	s.Lock()
	defer s.Unlock()
	s.asked = append(s.asked, question{problem, index, typed, kind, before, after, false})
}

// Suggest completes the hints of the broken links found so far. In a revision it reports
// false if a link of another chapter would gain a suggestion, or lose one.
func (x *Index) Suggest() bool { return x.answer(x.suggestions) }

func (x *Index) answer(s *suggestions) bool {
	s.asked, s.settled = nil, append(s.settled, s.asked...)
	slices.SortStableFunc(s.settled, func(a, b question) int { return comparePlaces(a.typed.At, b.typed.At) })
	for i, q := range s.settled {
		isEarly := i < mostSuggestions
		if q.index == nil && q.answered != isEarly {
			return false
		}
		if q.index != nil && isEarly {
			names := q.index.names(q.kind, strings.Contains(q.typed.Text, "/"))
			if closest := spelling.Closest(q.typed.Text, names); closest != "" {
				x.correct(q.problem, q.before, q.typed.Text, closest, q.after, names)
			}
		}
		s.settled[i] = question{typed: q.typed, answered: isEarly}
	}
	return true
}

// suggestWithin advises the candidate that typed was meant to be, or else lists a few.
func (x *Index) suggestWithin(problem *report.Problem, before, typed, after string, candidates []string) {
	hint, closest := spelling.Suggest(typed, candidates)
	if problem.Hint = hint; closest != "" {
		x.correct(problem, before, typed, closest, after, candidates)
	}
}

// correct offers what was meant. Before and after stand around the name in the problem's place.
func (x *Index) correct(problem *report.Problem, before, typed, meant, after string, candidates []string) {
	problem.Correct(typed, meant, candidates).Replacement = before + meant + after
	// Where a book allows a link to a note that is yet to be written, one is not surely a typo.
	problem.Certain = problem.Certain && x.book.Severities.Of(problem) == dsl.Error
}

// names lists what can be named, of one kind or of any.
func (x *Index) names(kind string, ids bool) []string {
	wanted := [2]any{kind, ids}
	names, known := x.candidates.Load(wanted)
	if !known {
		names = x.listNames(kind, ids)
		x.candidates.Store(wanted, names)
	}
	return names.([]string)
}

func (x *Index) listNames(kind string, ids bool) (names []string) {
	for _, entry := range x.All() {
		if kind != "" && entry.Kind.Name != kind {
			continue
		}
		if names = append(append(names, entry.Name), entry.Meta.Aliases...); ids {
			names = append(names, entry.ID)
		}
	}
	for layer := range x.layers {
		for i := 0; kind == "" && i < len(layer.Chapters); i++ {
			if file := stem(layer.Chapters[i].Path); ids {
				names = append(names, file)
			} else {
				names = append(names, path.Base(file))
			}
		}
		for _, id := range slices.Sorted(maps.Keys(layer.sections)) {
			if kind == "" && ids {
				names = append(names, id)
			} else if kind == "" {
				names = append(names, layer.sections[id].Title)
			}
		}
	}
	return names
}
