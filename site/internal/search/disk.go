//go:build !wasm

package search

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"

	"github.com/rulewright/rulewright/internal/query"
)

var commonWords = sync.OnceValue(func() analysis.TokenMap {
	words := analysis.NewTokenMap()
	_ = words.LoadBytes(en.EnglishStopWords) // reading bytes cannot fail
	return words
})

// isCommon reports whether bleve's standard analyser leaves a word out, in any language.
func isCommon(word string) bool { return commonWords()[word] }

// A diskStore is a bleve index in a folder.
type diskStore struct {
	folder bleve.Index
	reader index.IndexReader
	// order maps bleve's document numbers, which differ from build to build, to
	// the book's order. A build has no need of it.
	order func() ([]int, error)
}

func createOnDisk(dir string, fields []query.Field) (store, error) {
	mapping := bleve.NewIndexMapping()
	mapping.ScoringModel, mapping.DefaultField = index.BM25Scoring, inText.String()
	for _, f := range fields {
		if isWhole(f) {
			mapping.DefaultMapping.AddFieldMappingsAt(f.Name, bleve.NewKeywordFieldMapping())
		}
	}
	folder, err := bleve.NewUsing(dir, mapping, scorch.Name, scorch.Name, map[string]any{
		// The index is written once and has few segments, so none is worth merging, on the disk or on the way there.
		"scorchMergePlanOptions": map[string]any{"MaxSegmentSize": 2},
		"scorchPersisterOptions": map[string]any{"MemoryPressurePauseThreshold": 0},
	})
	return &diskStore{folder: folder}, err
}

func openOnDisk(dir string) (store, error) {
	folder, err := bleve.OpenUsing(dir, map[string]any{"read_only": true, "bolt_timeout": "5s"})
	return &diskStore{folder: folder}, err
}

func (s *diskStore) add(_ int, docs []index.Document) error {
	segments, err := s.folder.Advanced()
	if err != nil {
		return err
	}
	batch := index.NewBatch()
	for _, doc := range docs {
		batch.Update(doc)
	}
	return segments.Batch(batch)
}

func (s *diskStore) seal(ids []string) error {
	segments, err := s.folder.Advanced()
	if err != nil {
		return err
	}
	if s.reader, err = segments.Reader(); err != nil {
		return err
	}
	held, err := s.reader.DocCount()
	if err == nil && held != uint64(len(ids)) {
		err = fmt.Errorf("it has %d documents, not %d", held, len(ids))
	}
	s.order = sync.OnceValues(func() ([]int, error) { return s.readOrder(ids) })
	return err
}

// readOrder relies on bleve numbering documents without gaps, as none is ever deleted.
func (s *diskStore) readOrder(ids []string) ([]int, error) {
	places, order := make(map[string]int, len(ids)), make([]int, len(ids))
	for place, id := range ids {
		places[id] = place
	}
	var internal index.IndexInternalID
	for n := range order {
		internal = index.NewIndexInternalID(internal, uint64(n))
		id, err := s.reader.ExternalID(internal)
		if err != nil {
			return nil, err
		}
		order[n] = places[id]
	}
	return order, nil
}

func (s *diskStore) having(in part, word string, visit func(doc, frequency int)) error {
	order, err := s.order()
	if err != nil {
		return err
	}
	postings, err := s.reader.TermFieldReader(context.Background(), []byte(word), in.String(), true, true, false)
	if err != nil {
		return err
	}
	var room index.TermFieldDoc
	for {
		posting, err := postings.Next(room.Reset())
		if posting == nil || err != nil {
			return errors.Join(err, postings.Close())
		}
		if n := posting.ID.Value(); n < uint64(len(order)) { // as it is, unless a tool has written to the index
			visit(order[n], int(posting.Freq))
		}
	}
}

func (s *diskStore) Close() (err error) {
	if s.reader != nil {
		err = s.reader.Close()
	}
	return errors.Join(err, s.folder.Close())
}
