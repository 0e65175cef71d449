// Package site turns a compiled book into a rulebook to read: a folder of pages
// that works from file://, the same book as one file, and its search index.
package site

import (
	"cmp"
	"errors"
	"io/fs"

	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/card"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
	"github.com/rulewright/rulewright/site/internal/pages"
)

// Options says what a site is made from besides its book.
type Options struct {
	// Theme is required. Pass themes.Default().
	Theme fs.FS
	// Assets is that of the compiler's result.
	Assets schema.Assets
	// Cache, if there, spares the scaling of pictures that an earlier rendering did.
	Cache *Cache
	// Unscaled shows each picture as it is, for a preview that must not wait.
	Unscaled bool
	// Index is the book's search index. Without one, the site has no search box.
	Index *Index
	// Previous, if there, is an earlier edition, for the page "What changed". Take it
	// from the compiler's result, which leaves out what has since been made private.
	Previous *schema.Book
}

// A Cache keeps the scaled copies of pictures from one rendering for the next. It never changes a result. The zero Cache
// holds them in memory, up to a limit. It is safe for concurrent use.
type Cache struct{ pictures art.Cache }

// CacheOf returns a cache that holds no copy itself. written returns the file that this or an earlier [Render] wrote for a path, or nil.
func CacheOf(written func(path string) []byte) *Cache {
	return &Cache{art.Cache{Earlier: func(path string) []byte { return written("site/" + path) }}}
}

// Render makes a book's site, under site/, and the same book as one file,
// rulebook.html. The same input gives the same bytes.
//
// It calls write once for each file, with a slash-separated path, from several
// goroutines at once. write may keep data, but must not change it. Render
// returns the first error that write does.
func Render(book *schema.Book, opts Options, write func(path string, data []byte) error) error {
	s, err := New(book, opts)
	if err != nil {
		return err
	}
	return s.files.All(write)
}

// A Site renders only the files that are asked for, as a preview wants. It is
// safe for concurrent use.
type Site struct{ files pages.Files }

// New returns a book's site with nothing rendered yet. Neither the book nor
// what opts holds may change while the site is in use.
func New(book *schema.Book, opts Options) (*Site, error) {
	if opts.Theme == nil {
		return nil, errors.New("site: Options.Theme is nil; pass themes.Default()")
	}
	in := pages.Input{Book: book, Previous: opts.Previous, Theme: opts.Theme, Assets: opts.Assets}
	in.Art = art.New(opts.Assets, &cmp.Or(opts.Cache, &Cache{}).pictures)
	in.Art.Unscaled = opts.Unscaled
	if opts.Index != nil {
		in.Search = func(next func(string, markdown.Text)) (map[string][]byte, error) {
			return opts.Index.source.start(next).Scripts(book)
		}
	}
	files, err := pages.New(in)
	if err != nil {
		return nil, err
	}
	return &Site{files}, nil
}

// File returns the bytes that [Render] writes for a path such as
// "site/index.html", or [fs.ErrNotExist]. The caller must not change them.
func (s *Site) File(path string) ([]byte, error) { return s.files.One(path) }

// Card returns the HTML of one entry as its page shows it, but with its pictures unscaled, for a page that
// loads the site's assets/site.css. The entry need not be in the book, but its
// kind must, or Card returns "". Of opts, only Assets is read. root leads from
// that page to the site's root, as "/" or "../" might.
func Card(book *schema.Book, entry *schema.Entry, opts Options, root string) string {
	kind := book.Kind(entry.Kind())
	if kind == nil {
		return ""
	}
	var html, escapedRoot markup.Fragment
	items := catalog.New(book, opts.Assets)
	items.Art = art.New(opts.Assets, nil)
	items.Art.Unscaled = true // a draft's card must not wait
	card.NewPrinter(items).Print(&html, entry, kind)
	escapedRoot.Text(root)
	return string(markup.Setting{Root: string(escapedRoot), Level: 2}.Append(nil, html))
}
