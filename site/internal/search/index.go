// Package search indexes a book with bleve, answers readers' queries from that
// index, and writes the same postings as scripts from which a browser gives the same answers.
//
// The browser's side is in themes/default/script/search, where each module that
// has a twin here names it.
package search

import (
	"strings"

	"golang.org/x/sync/errgroup"
)

// A bridge has what our own search needs in order to use an index that is an ordinary one to bleve.
type bridge struct {
	// IDs has each document's, in the book's order.
	IDs []string `json:"ids"`
	// Spellings has the words that bleve holds for each stem.
	Spellings map[string][]string `json:"spellings"`
	// Listed has each part's listed terms, in order.
	Listed [parts][]listed `json:"listed"`
}

// An Index finds the entries, sections and tables of one book. It is safe for
// concurrent use until it is closed.
type Index struct {
	catalog
	bridge
	store
	storing errgroup.Group
	// pages has the records, pageSize at a time, as JSON.
	pages [][]byte
	// analysed has the terms in order, with their postings as the browser gets them. A folder does not keep them.
	analysed []*term
}

func (c *catalog) count() int             { return len(c.Shapes) }
func (c *catalog) nameLength(doc int) int { return valueOf(c.Shapes[doc]) / 2 }
func (c *catalog) textLength(doc int) int { return lengthOf(valueOf(c.Sizes[doc])) }
func (c *catalog) isRule(doc int) bool    { return valueOf(c.Shapes[doc])%2 == 1 }

func valueOf(digit byte) int { return strings.IndexByte(digits, digit) }
