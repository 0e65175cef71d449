package preview

import (
	"crypto/rand"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

// wholeBook is the book as one file. It is served beside the site's pages.
const wholeBook = "rulebook.html"

// An Edition is one good build of a book. It never changes.
//
// Most editions are replaced before anyone has seen more than a page of them, so
// each file, and the index, is made when it is first needed.
type Edition struct {
	// ID differs for every edition, even across runs of the program.
	ID     string
	Result *compiler.Result

	site  *site.Site
	index *site.Index
}

func newEdition(result *compiler.Result, pictures *site.Cache) (e *Edition, err error) {
	e = &Edition{ID: rand.Text(), Result: result, index: site.LazyIndex(result.Book, "")}
	options := site.Options{Theme: themes.Default(), Assets: result.Assets, Index: e.index, Previous: result.Previous, Cache: pictures}
	e.site, err = site.New(result.Book, options)
	return e, err
}

// File returns a file by its path from the site's root, or [io/fs.ErrNotExist].
func (e *Edition) File(path string) ([]byte, error) {
	if path != wholeBook {
		path = "site/" + path
	}
	return e.site.File(path)
}

// Similar is [site.Index.Similar].
func (e *Edition) Similar(draft *schema.Entry, limit int) ([]site.Hit, error) {
	return e.index.Similar(draft, limit)
}

// Prepare makes the index now, for a caller who will soon ask for [Edition.Similar].
func (e *Edition) Prepare() {
	_, _ = e.index.Search("", 1) // Similar reports the error
}
