package search

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/query"
)

const (
	// pageSize is the number of records in a page. A browser fetches a whole page
	// for each hit that it shows, and a build writes a file for each page.
	pageSize = 16
	// longestText is the most letters of a text that a snippet is taken from.
	// A table is kept whole, so that any of its rows can be shown.
	longestText = 12_000
)

// A record is what a hit shows: its id, name, url, kind, stat line and text. The
// url is empty where it follows from the id.
type record [6]string

func recordOf(d document) record {
	if d.url == d.id+".html" {
		d.url = ""
	}
	if len(d.text) > longestText && d.kind != query.KindTable {
		d.text = fold.Head(d.text, longestText)
	}
	return record{d.id, d.name, d.url, d.kind, d.statLine, d.text}
}

// A Hit is one result of a search.
type Hit struct {
	ID, Name, URL, Kind, StatLine, Snippet, Row string
	Partial                                     bool
}

// hits reads the documents' records. Snippets show the words with those stems.
func (x *Index) hits(docs []int, stems map[string]bool) ([]Hit, error) {
	hits := make([]Hit, 0, len(docs))
	pages := map[int]*[pageSize]record{}
	for _, doc := range docs {
		n := doc / pageSize
		if pages[n] == nil {
			pages[n] = new([pageSize]record)
			if err := json.Unmarshal(x.pages[n], pages[n]); err != nil {
				return nil, fmt.Errorf("the search index is damaged: build the book again (%w)", err)
			}
		}
		r := pages[n][doc%pageSize]
		hit, text := Hit{ID: r[0], Name: r[1], URL: cmp.Or(r[2], r[0]+".html"), Kind: r[3], StatLine: r[4]}, r[5]
		if hit.Kind == query.KindTable {
			hit.Row = x.bestRow(hit.Name, text, stems)
			text = cmp.Or(hit.Row, strings.ReplaceAll(text, betweenRows, "; "))
		}
		hit.Snippet = x.snippet(text, stems)
		hits = append(hits, hit)
	}
	return hits, nil
}
