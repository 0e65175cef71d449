// Package previous reads a book's earlier edition, and takes out of it what the
// book may since have hidden.
package previous

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"sync/atomic"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A Cache has the edition that was last read.
type Cache struct{ last atomic.Pointer[edition] }

type edition struct {
	data []byte
	book *schema.Book
}

// Read returns the edition that a book's settings name, or nil.
func Read(book *load.Book, open func(from, ref string) (fs.FS, string, error), cache *Cache, problems *report.List) *schema.Book {
	if !book.Previous.Given() {
		return nil
	}
	const keepACopy = "keep a copy of data/rules.json from the earlier edition's build, and give the path to it from this book's folder"
	name := book.PreviousPath()
	data, err := book.ReadPrevious(open)
	var earlier *schema.Book
	if err == nil {
		earlier, err = cache.parse(data)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		problems.Add(report.BadPrevious, book.Previous.At, "there is no file %s, so what changed is not shown", report.Quote(name)).
			Advise(keepACopy)
	case err != nil:
		problems.Add(report.BadPrevious, book.Previous.At, "%s cannot be read, so what changed is not shown: %v", report.Quote(name), err).
			Advise("%s", report.HintFor(err, keepACopy))
	case strings.HasPrefix(name, "dist/"):
		problems.Add(report.BadPrevious, book.Previous.At, "the next build into dist overwrites this edition").Advise(keepACopy)
	}
	return earlier
}

func (c *Cache) parse(data []byte) (*schema.Book, error) {
	if last := c.last.Load(); last != nil && bytes.Equal(last.data, data) {
		return last.book, nil
	}
	text, err := dsl.Decode(data)
	if err != nil {
		return nil, err
	}
	book, err := schema.Read(strings.NewReader(text))
	if err == nil {
		c.last.Store(&edition{data, book})
	}
	return book, err
}
