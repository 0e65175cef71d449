package search

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

// The weights of what a draft shares with an entry, besides words.
const (
	sameKindWeight  = 1.5
	sameValueWeight = 0.05 // added to 1 for each value of a field
)

// Similar returns the entries most like a draft, but for any with the draft's id.
func (x *Index) Similar(draft *schema.Entry, limit int) ([]Hit, error) {
	scores := make([]float64, x.count())
	stems := map[string]bool{}
	d := document{text: plain(draft.Text)}
	var fields []schema.Field
	for _, name := range slices.Sorted(maps.Keys(draft.Fields)) {
		fields = append(fields, schema.Field{Name: name, Type: schema.TypeWord})
	}
	reading{}.addFields(&d, fields, draft.Fields)
	for _, word := range fold.Words(draft.Name + " " + d.text) {
		stem, _ := x.Words.stem(word, x.Language)
		stems[stem] = true
	}
	for _, stem := range slices.Sorted(maps.Keys(stems)) {
		for _, field := range []part{inName, inText} {
			// Squaring lets one rare word count for more than many common ones.
			if err := x.scores(field, stem, func(doc int, score float64) { scores[doc] += score * score }); err != nil {
				return nil, err
			}
		}
	}
	x.postings(inFacets, termOf(query.OfKind(draft.Kind())), func(doc, _ int) { scores[doc] *= sameKindWeight })
	for _, f := range query.AppendFacets(nil, fields, draft.Fields, reading{}.nameOf) {
		x.postings(inFacets, termOf(f), func(doc, _ int) { scores[doc] *= 1 + sameValueWeight })
	}
	var docs []int
	for doc, score := range scores[:x.Entries] {
		if score > 0 {
			docs = append(docs, doc)
		}
	}
	slices.SortStableFunc(docs, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	if limit > 0 {
		docs = first(docs, limit+1)
	}
	hits, err := x.hits(docs, nil)
	return first(slices.DeleteFunc(hits, func(h Hit) bool { return h.ID == draft.ID }), limit), err
}
