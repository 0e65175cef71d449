// Package search indexes a book with bleve, answers readers' queries from that
// index, and exports it as scripts from which a browser gives the same answers.
//
// The browser's side is in themes/default: search-words.js mirrors words.go,
// stem.go and lexicon.go; search-query.js mirrors query.go and filter.go; and
// search-rank.js mirrors rank.go and snippet.go.
package search

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2"
	bsearch "github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/scorer"
	index "github.com/blevesearch/bleve_index_api"
)

// An Index finds the entries, sections and tables of one book. It is safe for
// concurrent use until it is closed.
type Index struct {
	catalog
	store  bleve.Index
	reader index.IndexReader
	// order maps bleve's document numbers, which differ from build to build, to
	// the book's order.
	order []int
	// pages has the records, pageSize at a time, as JSON.
	pages [][]byte
}

func (x *Index) startReading() error {
	segments, err := x.store.Advanced()
	if err != nil {
		return err
	}
	if x.reader, err = segments.Reader(); err != nil {
		return err
	}
	if err := x.readOrder(); err != nil {
		return errors.Join(err, x.reader.Close())
	}
	return nil
}

// readOrder relies on bleve numbering documents without gaps, as none is ever deleted.
func (x *Index) readOrder() error {
	count, err := x.reader.DocCount()
	if err != nil {
		return err
	}
	if count != uint64(x.count()) {
		return fmt.Errorf("it has %d documents, not %d", count, x.count())
	}
	x.order = make([]int, count)
	var internal index.IndexInternalID
	for n := range count {
		internal = index.NewIndexInternalID(internal, n)
		id, err := x.reader.ExternalID(internal)
		if err != nil {
			return err
		}
		if x.order[n], err = strconv.Atoi(id); err != nil {
			return err
		}
	}
	return nil
}

// Close releases the index's files.
func (x *Index) Close() error { return errors.Join(x.reader.Close(), x.store.Close()) }

func (c *catalog) count() int             { return len(c.Shapes) }
func (c *catalog) nameLength(doc int) int { return valueOf(c.Shapes[doc]) / 2 }
func (c *catalog) isRule(doc int) bool    { return valueOf(c.Shapes[doc])%2 == 1 }

func valueOf(digit byte) int { return strings.IndexByte(digits, digit) }

// terms returns those of a field that start with prefix, in order.
func (x *Index) terms(field, prefix string) ([]string, error) {
	dictionary, err := x.reader.FieldDictPrefix(field, []byte(prefix))
	if err != nil {
		return nil, err
	}
	var terms []string
	for {
		entry, err := dictionary.Next()
		if entry == nil || err != nil {
			return terms, errors.Join(err, dictionary.Close())
		}
		terms = append(terms, entry.Term)
	}
}

// postings visits the documents that have a term, in no set order.
func (x *Index) postings(field, term string, visit func(doc, frequency int)) error {
	return x.read(field, term, func(uint64) func(*index.TermFieldDoc) {
		return func(p *index.TermFieldDoc) { visit(x.order[p.ID.Value()], int(p.Freq)) }
	})
}

// scores visits the documents that have a term, each with its BM25 score.
func (x *Index) scores(field, term string, visit func(doc int, score float64)) error {
	average := x.TextLength
	if field == inName {
		average = x.NameLength
	}
	return x.read(field, term, func(having uint64) func(*index.TermFieldDoc) {
		bm25 := scorer.NewTermQueryScorer([]byte(term), field, 1, uint64(x.count()), having, average, bsearch.SearcherOptions{})
		matches := &bsearch.SearchContext{DocumentMatchPool: bsearch.NewDocumentMatchPool(1, 0)}
		return func(p *index.TermFieldDoc) {
			match := bm25.Score(matches, p)
			visit(x.order[p.ID.Value()], match.Score)
			matches.DocumentMatchPool.Put(match)
		}
	})
}

// read tells start how many documents have a term, and gives each posting to
// the function that it returns.
func (x *Index) read(field, term string, start func(having uint64) func(*index.TermFieldDoc)) error {
	postings, err := x.reader.TermFieldReader(context.Background(), []byte(term), field, true, true, false)
	if err != nil {
		return err
	}
	visit := start(postings.Count())
	var room index.TermFieldDoc
	for {
		posting, err := postings.Next(room.Reset())
		if posting == nil || err != nil {
			return errors.Join(err, postings.Close())
		}
		visit(posting)
	}
}
