package search

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	index "github.com/blevesearch/bleve_index_api"
)

// A store holds a book's postings in bleve's segments. It is filled once, and
// then only read.
type store interface {
	// add takes documents that are numbered from first. Several goroutines call it at once.
	add(first int, docs []index.Document) error
	// seal ends the adding. The store must have the documents with these ids, which are in the book's order.
	seal(ids []string) error
	// having visits the documents that have a word in their name or their text, in no set order.
	having(in part, word string, visit func(doc, frequency int)) error
	Close() error
}

// A listed term is one that an ordinary index has no place for, and its postings as the browser gets them:
// a key, a facet, or the stem of a common word in a text.
type listed [2]string

// terms returns the keys or the facets that start with prefix, in order.
func (x *Index) terms(in part, prefix string) (terms []string) {
	for _, l := range x.listedFrom(in, prefix) {
		if !strings.HasPrefix(l[0], prefix) {
			break
		}
		terms = append(terms, l[0])
	}
	return terms
}

func (x *Index) listedFrom(in part, term string) []listed {
	at, _ := slices.BinarySearchFunc(x.Listed[in], term, func(l listed, term string) int { return strings.Compare(l[0], term) })
	return x.Listed[in][at:]
}

// postings visits the documents that have a listed term.
func (x *Index) postings(in part, term string, visit func(doc, frequency int)) {
	if from := x.listedFrom(in, term); len(from) > 0 && from[0][0] == term {
		readPostings(from[0][1], x.count(), visit)
	}
}

// stemCounts returns how often each document has a stem in its text, or 1 for each that has it in its name.
func (x *Index) stemCounts(in part, stem string) (counts map[int]int, err error) {
	counts = map[int]int{}
	if x.postings(in, stem, func(doc, frequency int) { counts[doc] = frequency }); len(counts) > 0 {
		return counts, nil
	}
	for _, word := range x.Spellings[stem] {
		if in == inName {
			err = errors.Join(err, x.having(inName, word, func(doc, _ int) { counts[doc] = 1 }))
			continue
		}
		err = errors.Join(err, x.having(inText, word, func(doc, frequency int) { counts[doc] += frequency }),
			x.having(inName, word, func(doc, _ int) { counts[doc] -= nameInText }))
	}
	maps.DeleteFunc(counts, func(_, count int) bool { return count <= 0 })
	return counts, err
}

// The constants of BM25, as bleve has them.
const (
	saturation   = 1.2
	lengthEffect = 0.75
)

// scores visits the documents that have a stem, each with its BM25 score.
// bleve's own scorer imports bbolt, which does not build for WebAssembly.
func (x *Index) scores(in part, stem string, visit func(doc int, score float64)) error {
	found, err := x.stemCounts(in, stem)
	if err != nil {
		return err
	}
	having := float64(len(found))
	rarity := math.Log(1 + (float64(x.count())-having+0.5)/(having+0.5))
	for doc, frequency := range found {
		weight := math.Sqrt(float64(frequency))
		relative := float64(x.textLength(doc)) / x.TextLength
		if in == inName {
			relative = float64(x.nameLength(doc)) / x.NameLength
		}
		visit(doc, rarity*weight*saturation/(weight+saturation*(1-lengthEffect+lengthEffect*relative)))
	}
	return nil
}
