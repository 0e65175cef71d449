package learn

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
)

// A tally counts texts in any letter case. It keeps their first order, so that nothing depends on a map's.
type tally struct {
	counts map[string]int
	// texts has each as it was first spelt.
	texts []string
	total int
}

func tallyOf(texts []string) *tally {
	t := &tally{}
	for _, text := range texts {
		t.add(text)
	}
	return t
}

func (t *tally) add(text string) {
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	key := spelling.Fold(text)
	if t.counts[key] == 0 {
		t.texts = append(t.texts, text)
	}
	t.counts[key]++
	t.total++
}

func (t *tally) count(text string) int { return t.counts[spelling.Fold(text)] }

// ranked has the commonest first.
func (t *tally) ranked() []string {
	return slices.SortedStableFunc(slices.Values(t.texts), func(a, b string) int { return t.count(b) - t.count(a) })
}

func (t *tally) top() (text string, count int) {
	for _, other := range t.texts {
		if t.count(other) > count {
			text, count = other, t.count(other)
		}
	}
	return text, count
}

// atLeast reports whether a part is that many hundredths of a whole, or more.
func atLeast(percent, part, whole int) bool { return part > 0 && 100*part >= percent*whole }

func countIf[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// mostly reports whether that many hundredths of some items pass a test.
func mostly[T any](percent int, items []T, test func(T) bool) bool {
	return atLeast(percent, countIf(items, test), len(items))
}

// groupBy keeps the order in which the keys are first met. An empty key is no group.
func groupBy[T any](items []T, keyOf func(T) string) (groups [][]T) {
	index := map[string]int{}
	for _, item := range items {
		key := keyOf(item)
		if key == "" {
			continue
		}
		if _, met := index[key]; !met {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], item)
	}
	return groups
}

func nonEmpty(texts []string) []string {
	return lists.Filter(texts, func(text string) bool { return text != "" })
}
