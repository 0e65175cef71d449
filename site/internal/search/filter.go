package search

import (
	"slices"

	"github.com/rulewright/rulewright/internal/query"
)

// allowed reports for each document whether it passes all the filters, and
// lacks the words that it must.
func (x *Index) allowed(q query.Query) ([]bool, error) {
	allowed := slices.Repeat([]bool{true}, x.count())
	for _, words := range q.Without {
		tallies := make([]tally, x.count())
		for _, word := range words {
			stem, _ := x.Words.stem(word, x.Language)
			if err := x.tallyWord(tallies, []meaning{{stem: stem, how: whole}}, map[string]bool{}); err != nil {
				return nil, err
			}
		}
		for doc, t := range tallies {
			allowed[doc] = allowed[doc] && t.words < len(words)
		}
	}
	for _, f := range q.Filters {
		prefix := f.Field.Name + ":"
		keys := x.terms(inFacets, prefix)
		for i := range keys {
			keys[i] = keys[i][len(prefix):]
		}
		picked, err := f.Pick(keys)
		if err != nil {
			return nil, err
		}
		has := make([]bool, x.count())
		for _, key := range picked {
			x.postings(inFacets, prefix+key, func(doc, _ int) { has[doc] = true })
		}
		for doc := range allowed {
			allowed[doc] = allowed[doc] && has[doc] != f.Not
		}
	}
	return allowed, nil
}

// termOf returns a facet as the index holds it.
func termOf(f query.Facet) string { return f.Field + ":" + f.Key() }
