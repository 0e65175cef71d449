package preview

import (
	"crypto/rand"
	"io/fs"
	"runtime"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

// wholeBook is the book as one file. It is served beside the site's pages.
const wholeBook = "rulebook.html"

// An Edition is one good build of a book. It never changes.
//
// Indexing takes longer than all the rest, and most editions are replaced
// before anyone searches them, so the index is made when it is first needed.
type Edition struct {
	// ID differs for every edition, even across runs of the program.
	ID     string
	Result *compiler.Result

	pages      map[string][]byte
	index      func() (*site.Index, error)
	searchable func() (map[string][]byte, error)
}

// standIn makes the pages load the search scripts, which are the same for every index.
var standIn = sync.OnceValues(func() (*site.Index, error) { return site.NewIndex(&schema.Book{}, "") })

func newEdition(result *compiler.Result) (*Edition, error) {
	index, err := standIn()
	if err != nil {
		return nil, err
	}
	e := &Edition{ID: rand.Text(), Result: result}
	if e.pages, err = render(result, index, false); err != nil {
		return nil, err
	}
	e.index = sync.OnceValues(func() (*site.Index, error) {
		index, err := site.NewIndex(result.Book, "")
		if err == nil {
			// A request may still be using an edition that has been replaced.
			runtime.AddCleanup(e, func(index *site.Index) { index.Close() }, index)
		}
		return index, err
	})
	e.searchable = sync.OnceValues(func() (map[string][]byte, error) {
		defer runtime.KeepAlive(e)
		index, err := e.index()
		if err != nil {
			return nil, err
		}
		return render(result, index, true)
	})
	return e, nil
}

// render returns either the files that hold the index, or all the others.
func render(result *compiler.Result, index *site.Index, indexed bool) (map[string][]byte, error) {
	var mu sync.Mutex
	files := map[string][]byte{}
	options := site.Options{Theme: themes.Default(), Assets: result.Assets, Index: index}
	return files, site.Render(result.Book, options, func(path string, data []byte) error {
		if path = strings.TrimPrefix(path, "site/"); holdsIndex(path) == indexed {
			mu.Lock()
			defer mu.Unlock()
			files[path] = data
		}
		return nil
	})
}

func holdsIndex(path string) bool {
	return path == wholeBook || strings.HasPrefix(path, "assets/search/")
}

// File returns a file by its path from the site's root, or [fs.ErrNotExist].
func (e *Edition) File(path string) (data []byte, err error) {
	files := e.pages
	if holdsIndex(path) {
		if files, err = e.searchable(); err != nil {
			return nil, err
		}
	}
	data, ok := files[path]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

// Similar is [site.Index.Similar].
func (e *Edition) Similar(draft *schema.Entry, limit int) ([]site.Hit, error) {
	defer runtime.KeepAlive(e)
	index, err := e.index()
	if err != nil {
		return nil, err
	}
	return index.Similar(draft, limit)
}

// Prepare makes the index now, for a caller who will soon ask for [Edition.Similar].
func (e *Edition) Prepare() {
	_, _ = e.index() // Similar reports the error
}
