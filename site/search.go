package site

import (
	"sync"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/search"
)

// An Index finds a book's entries, sections and tables. It is safe for
// concurrent use until it is closed.
type Index struct{ source *source }

// A source gives an index, which it may have yet to start.
type source struct {
	once  sync.Once
	begin func(next search.Next) *search.Index
	index *search.Index
	// closes says that the index may have files.
	closes bool
}

// start gives next the book's texts as it reads them, unless the index has been started already.
func (s *source) start(next search.Next) *search.Index {
	s.once.Do(func() { s.index = s.begin(next) })
	return s.index
}

// A Hit is one result of a search. All of it is plain text.
type Hit struct {
	// ID is an entry's or a section's, or "table/" and a table's.
	ID   string `json:"id"`
	Name string `json:"name"`
	// URL is relative to the site's root, and is not percent-encoded.
	URL string `json:"url"`
	// Kind is the name of an entry's kind, "section" or "table".
	Kind string `json:"kind"`
	// StatLine has an entry's chief values, or the headings above a section or a table.
	StatLine string `json:"stat_line,omitempty"`
	// Snippet is the part of the text that matches best.
	Snippet string `json:"snippet,omitempty"`
	// Row is the row of a table that matches best, with " · " between its cells.
	Row string `json:"row,omitempty"`
	// Partial says that no hit has every word of the query, and this is one of
	// those that have the most.
	Partial bool `json:"partial,omitempty"`
}

// NewIndex indexes a book into dir, which must not hold an index yet, or in
// memory if dir is empty. The folder is complete when NewIndex returns, and can
// be moved or opened again once the index is closed. Under WebAssembly, dir
// must be empty.
func NewIndex(book *schema.Book, dir string) (*Index, error) {
	x := LazyIndex(book, dir)
	if err := x.source.start(nil).Wait(); err != nil {
		return nil, err
	}
	return x, nil
}

// LazyIndex is [NewIndex], but the index is made when it is first needed: for a
// search, or for one of the few files of a [Site] that hold it. [Render] does not
// wait for the disk, so one in a folder is complete only when Close returns nil.
// One in memory need not be closed.
func LazyIndex(book *schema.Book, dir string) *Index {
	return &Index{&source{begin: func(next search.Next) *search.Index { return search.Start(book, dir, next) }, closes: dir != ""}}
}

// OpenIndex opens the folder that [NewIndex] wrote. It needs no other file.
func OpenIndex(dir string) (*Index, error) {
	index, err := search.Open(dir)
	if err != nil {
		return nil, err
	}
	return &Index{&source{begin: func(search.Next) *search.Index { return index }, closes: true}}, nil
}

// Search returns the best hits for a query of words and filters, as
// docs/search.md describes it: at most limit, or all if limit is not positive.
// The error for a filter that the book cannot answer is written for the reader.
func (x *Index) Search(query string, limit int) ([]Hit, error) {
	return x.hits(func(index *search.Index) ([]search.Hit, error) { return index.Search(query, limit) })
}

// Similar returns the entries that are most like a draft, the closest first: at
// most limit, or all if limit is not positive. An entry with the draft's own id
// is left out.
func (x *Index) Similar(draft *schema.Entry, limit int) ([]Hit, error) {
	return x.hits(func(index *search.Index) ([]search.Hit, error) { return index.Similar(draft, limit) })
}

// Close releases the index's files.
func (x *Index) Close() error {
	if !x.source.closes {
		return nil
	}
	index := x.source.start(nil)
	if err := index.Wait(); err != nil {
		return err
	}
	return index.Close()
}

func (x *Index) hits(find func(*search.Index) ([]search.Hit, error)) ([]Hit, error) {
	index := x.source.start(nil)
	if err := index.Wait(); err != nil {
		return nil, err
	}
	found, err := find(index)
	if err != nil {
		return nil, err
	}
	hits := make([]Hit, len(found))
	for i, hit := range found {
		hits[i] = Hit(hit)
	}
	return hits, nil
}
