package search

import (
	"errors"
	"sync"

	index "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"
)

// A memoryStore holds the segments by themselves. scorch, which keeps them in a
// folder, needs bbolt even when it is given no folder.
type memoryStore struct {
	adding sync.Mutex
	// segments is by the number of each one's first document.
	segments map[int]segment.Segment
}

func newMemoryStore() store { return &memoryStore{segments: map[int]segment.Segment{}} }

func (s *memoryStore) add(first int, docs []index.Document) error {
	made, _, err := new(zap.ZapPlugin).New(docs)
	if err != nil {
		return err
	}
	s.adding.Lock()
	defer s.adding.Unlock()
	s.segments[first] = made
	return nil
}

func (s *memoryStore) seal([]string) error { return nil }

func (s *memoryStore) having(in part, word string, visit func(doc, frequency int)) error {
	for first, held := range s.segments {
		dictionary, err := held.Dictionary(in.String())
		if err != nil {
			return err
		}
		list, err := dictionary.PostingsList([]byte(word), nil, nil)
		if err != nil {
			return err
		}
		postings := list.Iterator(true, true, false, nil)
		posting, err := postings.Next()
		for ; posting != nil && err == nil; posting, err = postings.Next() {
			visit(first+int(posting.Number()), int(posting.Frequency()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *memoryStore) Close() (err error) {
	for _, held := range s.segments {
		err = errors.Join(err, held.Close())
	}
	return err
}
