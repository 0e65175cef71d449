package search

import (
	"encoding/json"
	"errors"
	"runtime"
	"strconv"

	index "github.com/blevesearch/bleve_index_api"
	"golang.org/x/sync/errgroup"

	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

// batchSize weighs the memory that a batch takes against the cost of writing
// every common term again for each.
const batchSize = 2048

// A batch has analysed documents, numbered from first.
type batch struct {
	first int
	docs  []index.Document
}

// Start indexes a book into dir, which holds no index yet, or in memory if dir is
// empty. It returns as soon as the book is analysed, which is all that
// [Index.Scripts] needs, while bleve goes on. Call [Index.Wait] before a search. Next may be nil.
func Start(book *schema.Book, dir string, next Next) *Index {
	x := new(Index)
	batches := make(chan batch, runtime.GOMAXPROCS(0))
	r := newReading(book)
	r.next = next
	fields := query.NewParser(book, nil).Fields
	x.storing.Go(func() error { return x.keep(batches, dir, fields) })
	x.analyse(r, dir != "", func(b batch) { batches <- b })
	close(batches)
	return x
}

// Wait returns when the index is complete, and its folder too. One that failed need not be closed.
func (x *Index) Wait() error { return x.storing.Wait() }

// analyse gives bleve the fields of the game only if it is forTools.
func (x *Index) analyse(r reading, forTools bool, give func(batch)) {
	documents := r.documents()
	x.catalog = newCatalog(r)
	shapes, sizes := make([]byte, len(documents)), make([]byte, len(documents))
	a, taken := newAnalyser(&x.catalog), make(map[string]bool, len(documents))
	if forTools {
		a.values = newValueFields(x.Fields)
	}
	var (
		page []record
		docs []index.Document
	)
	for n, document := range documents {
		d, isLast := document(), n == len(documents)-1
		id := d.id
		if id == "" || taken[id] { // only in a rules.json that was made by hand
			id += "~" + strconv.Itoa(n)
		}
		x.IDs, taken[id] = append(x.IDs, id), true
		doc, shape, size := a.analyse(n, id, d)
		shapes[n], sizes[n] = digits[shape], digits[size]
		if page = append(page, recordOf(d)); len(page) == pageSize || isLast {
			encoded, _ := json.Marshal(page) // strings always have a JSON form
			x.pages, page = append(x.pages, encoded), page[:0]
		}
		if docs = append(docs, doc); len(docs) == batchSize || isLast {
			give(batch{n + 1 - len(docs), docs})
			docs = nil
		}
	}
	x.Shapes, x.Sizes, x.Words, x.analysed = string(shapes), string(sizes), a.lexicon(), a.sortedTerms()
	x.Spellings = a.spellingsByStem()
	for _, t := range x.analysed {
		for _, in := range []part{inText, inKey, inFacets} {
			if list := t.lists[in].digits; list != nil && (in != inText || t.common) {
				x.Listed[in] = append(x.Listed[in], listed{t.text, string(list)})
			}
		}
	}
	x.measure()
}

// keep gives bleve the batches. It takes them all, even if it has nowhere to put them.
func (x *Index) keep(batches <-chan batch, dir string, fields []query.Field) (err error) {
	if x.store = newMemoryStore(); dir != "" {
		x.store, err = createOnDisk(dir, fields)
	}
	var adding errgroup.Group
	adding.SetLimit(runtime.GOMAXPROCS(0))
	for b := range batches {
		if err == nil {
			adding.Go(func() error { return x.add(b.first, b.docs) })
		}
	}
	if err != nil {
		return err
	}
	if err = adding.Wait(); err == nil {
		err = x.seal(x.IDs)
	}
	if err == nil && dir != "" {
		err = x.save(dir)
	}
	if err != nil {
		return errors.Join(err, x.Close())
	}
	return nil
}

// measure works out the average lengths.
func (x *Index) measure() {
	var names, texts int
	for doc := range x.count() {
		names += x.nameLength(doc)
		texts += x.textLength(doc)
	}
	count := float64(max(1, x.count()))
	x.NameLength, x.TextLength = float64(names)/count, float64(texts)/count
}
