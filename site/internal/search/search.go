package search

import "strings"

// An attempt is one way to read a query's words. Search makes them in turn,
// from the strictest, until one finds something.
type attempt struct {
	words []string
	// forgiving takes even the words that the book has for typos.
	forgiving bool
	// named says that the attempt counts only if its best hit is found by name.
	named bool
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
	all := []attempt{{words: words, named: padded && (c.isFiller(words[0]) || !c.isFiller(words[last]))}}
	if last > 0 && isBrief(words[last]) && isLatin(words[last]) {
		all = append(all, attempt{words: words[:last], named: all[0].named}) // the reader has only begun it
	}
	if padded {
		all = append(all, attempt{words: words, forgiving: true, named: true}, attempt{words: telling, trimmed: true})
	}
	return append(all, attempt{words: telling, forgiving: true, trimmed: padded}, attempt{words: telling, partial: true})
}

// Search returns the best hits for a query, or all of them if limit is not positive.
func (x *Index) Search(text string, limit int) ([]Hit, error) {
	q, err := x.understand(text)
	if err != nil || q.size() == 0 {
		return nil, err
	}
	allowed, err := x.allowed(q)
	if err != nil {
		return nil, err
	}
	anyHasAll := false
	for i, a := range x.attempts(q.words) {
		r, err := x.rank(a, allowed)
		if err != nil {
			return nil, err
		}
		anyHasAll = anyHasAll || i == 0 && len(r.matches) > 0
		if len(r.matches) == 0 || a.named && r.matches[0].tier <= tierText {
			continue
		}
		var docs []int
		for _, m := range first(r.matches, limit) {
			docs = append(docs, m.doc)
		}
		hits, err := x.hits(docs, r.stems)
		for n := range hits {
			hits[n].Partial = a.partial || a.trimmed && !anyHasAll
		}
		return hits, err
	}
	return nil, nil
}

func first[T any](all []T, limit int) []T {
	if limit > 0 && limit < len(all) {
		return all[:limit]
	}
	return all
}

// understand parses a query, unless it is a name that only looks like a filter.
func (x *Index) understand(text string) (query, error) {
	q, err := x.parse(text)
	if length(text) > longestQuery || err == nil && (len(q.filters) == 0 || !strings.Contains(text, ": ")) {
		return q, err
	}
	words, isName := foldedWords(text), false
	x.postings(inKey, strings.Join(words, ""), func(_, strength int) { isName = isName || strength >= byAlias })
	if isName && len(words) > 1 {
		return query{words: words}, nil
	}
	return q, err
}
