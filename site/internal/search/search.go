package search

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/query"
)

// An attempt is one way to read a query's words. Search makes them in turn,
// from the strictest, until one finds something.
type attempt struct {
	words []string
	// forgiving takes even the words that the book has for typos.
	forgiving bool
	// least is the tier that its best hit must have, for the attempt to count.
	least int
	// trimmed says that fillers are left out, and partial that a hit may lack any
	// words if no other has more of them.
	trimmed, partial bool
}

func (c *catalog) attempts(words []string) []attempt {
	telling := c.telling(words)
	padded := len(telling) < len(words)
	last := len(words) - 1
	// A text that has every word of "how do i …" is there by chance. But a filler
	// at the end of anything else may be a word in earnest, or the start of one.
	least := 0
	switch {
	case padded && slices.Contains(c.RuleWords, words[last]):
		least = tierPart
	case padded && (c.isFiller(words[0]) || !c.isFiller(words[last])):
		least = tierNearPart
	}
	all := []attempt{{words: words, least: least}}
	if last > 0 && isBrief(words[last]) && fold.IsLatin(words[last]) {
		all = append(all, attempt{words: words[:last], least: least}) // the reader has only begun it
	}
	if padded {
		all = append(all, attempt{words: words, forgiving: true, least: max(least, tierNearPart)}, attempt{words: telling, trimmed: true})
	}
	return append(all, attempt{words: telling, forgiving: true, trimmed: padded}, attempt{words: telling, partial: true})
}

// Search returns the best hits for a query, or all of them if limit is not positive.
func (x *Index) Search(text string, limit int) ([]Hit, error) {
	q, err := x.understand(text)
	if err != nil || q.Size() == 0 {
		return nil, err
	}
	r, err := x.findAsPrinted(q)
	if err == nil && r.matches == nil {
		r, err = x.find(q)
	}
	if err != nil || r.matches == nil {
		return nil, err
	}
	var docs []int
	for _, m := range first(r.matches, limit) {
		docs = append(docs, m.doc)
	}
	hits, err := x.hits(docs, r.stems)
	for n := range hits {
		hits[n].Partial = r.partial
	}
	return hits, err
}

// find makes the attempts in turn.
func (x *Index) find(q query.Query) (ranking, error) {
	allowed, err := x.allowed(q)
	if err != nil {
		return ranking{}, err
	}
	anyHasAll := false
	for i, a := range x.attempts(q.Words) {
		r, err := x.rank(a, allowed)
		if err != nil {
			return r, err
		}
		anyHasAll = anyHasAll || i == 0 && len(r.matches) > 0
		if len(r.matches) > 0 && r.matches[0].tier >= a.least {
			r.partial = a.partial || a.trimmed && !anyHasAll
			return r, nil
		}
	}
	return ranking{}, nil
}

// findAsPrinted answers a query such as "level 3" by its second reading, if it has one and that finds anything. The reader may
// have meant words all the same, so what has them in its name comes before those hits, and what has them in its text after.
func (x *Index) findAsPrinted(q query.Query) (ranking, error) {
	if q.AsPrinted == nil {
		return ranking{}, nil
	}
	r, err := x.find(*q.AsPrinted)
	if err != nil || r.matches == nil || r.partial {
		return ranking{}, err
	}
	allowed, err := x.allowed(q)
	if err != nil {
		return r, err
	}
	byWords, err := x.rank(attempt{words: q.Words}, allowed)
	byName := lists.Filter(byWords.matches, func(m match) bool { return m.tier >= tierPart })
	byText := lists.Filter(byWords.matches, func(m match) bool { return m.tier == tierText || m.tier == tierRow })
	seen := make([]bool, x.count())
	r.matches = slices.DeleteFunc(slices.Concat(byName, r.matches, byText), func(m match) bool {
		again := seen[m.doc]
		seen[m.doc] = true
		return again
	})
	for _, word := range slices.Concat(x.Wordings(q.Words)...) {
		for _, spelling := range x.spellings(word) {
			stem, _ := x.Words.stem(spelling, x.Language)
			r.stems[stem] = true
		}
	}
	return r, err
}

func first[T any](all []T, limit int) []T {
	if limit > 0 && limit < len(all) {
		return all[:limit]
	}
	return all
}

// understand parses a query, unless it is a name that only looks like a filter.
func (x *Index) understand(text string) (query.Query, error) {
	q, err := x.Parse(text)
	if fold.Length(text) > query.Longest || err == nil && (len(q.Filters) == 0 || !strings.Contains(text, ": ")) {
		return q, err
	}
	words, isName := fold.Words(text), false
	x.postings(inKey, strings.Join(words, ""), func(_, strength int) { isName = isName || strength >= byAlias })
	if isName && len(words) > 1 {
		return query.Query{Words: words}, nil
	}
	return q, err
}
