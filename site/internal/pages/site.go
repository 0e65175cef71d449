// Package pages lays a book out as a site and as one file.
package pages

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/card"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/changes"
	"github.com/rulewright/rulewright/site/internal/listing"
	"github.com/rulewright/rulewright/site/internal/markup"
	"github.com/rulewright/rulewright/site/internal/offline"
	"github.com/rulewright/rulewright/site/internal/sheetdata"
)

// Input is what a site is made from.
type Input struct {
	Book *schema.Book
	// Previous is nil if there is no earlier edition to compare with.
	Previous *schema.Book
	Theme    fs.FS
	Assets   schema.Assets
	Art      *art.Library
	// Search returns the index's scripts by name, and may give next the texts that it parses. It is nil for a site without search.
	Search func(next func(id string, text markdown.Text)) (map[string][]byte, error)
}

// A site works out each thing that its pages share when the first of them needs it.
type site struct {
	*catalog.Catalog
	tree    *tree
	assets  schema.Assets
	theme   *theme
	printer *card.Printer
	changes *changes.Changes

	// rendersAll says that every body will be needed.
	rendersAll atomic.Bool
	// bodies has each entry's card and each section's text, by item number.
	bodies []body
	// lists has the table of each of Kinds.
	lists []list
	// views has the data of each of the book's views.
	views []func() ([]byte, error)
	// frames has, for no node and then each of the tree's, the frame of its entries' pages.
	frames  []lazyFrame
	letters func() []letter
	whole   func() whole
	// icon is the one that pages name.
	icon                func() art.File
	search, installable func() (map[string][]byte, error)
}

type body struct {
	once sync.Once
	html markup.Fragment
}

type lazyFrame struct {
	once  sync.Once
	frame *frame
}

type list struct {
	table func() *listing.Table
	json  func() ([]byte, error)
}

func newSite(in Input) (*site, error) {
	c := catalog.New(in.Book, in.Assets)
	c.Art = in.Art
	var linking sync.WaitGroup
	linking.Go(c.FindBacklinks)
	s := &site{Catalog: c, tree: newTree(c), assets: in.Assets, printer: card.NewPrinter(c), bodies: make([]body, len(c.Items))}
	linking.Wait()
	var err error
	if s.theme, err = loadTheme(in, c); err != nil {
		return nil, fmt.Errorf("reading the theme: %w", err)
	}
	if s.changes = changes.New(c, in.Previous); s.changes != nil {
		s.printer.Mark = s.changes.Mark
	}
	for _, items := range s.Kinds {
		table := sync.OnceValue(func() *listing.Table { return listing.New(c, items) })
		s.lists = append(s.lists, list{table, sync.OnceValues(func() ([]byte, error) { return json.Marshal(table()) })})
	}
	for i := range c.Book.Views {
		s.views = append(s.views, sync.OnceValues(func() ([]byte, error) { return sheetdata.Script(c, &c.Book.Views[i]) }))
	}
	s.frames = make([]lazyFrame, 1+len(s.tree.nodes))
	s.letters, s.whole = sync.OnceValue(s.alphabetise), sync.OnceValue(s.setWhole)
	s.installable = sync.OnceValues(func() (map[string][]byte, error) { return offline.Files(in.Book.Info, s.theme.brand, s.newIcon) })
	s.icon = sync.OnceValue(func() art.File { return s.newIcon(offline.SmallIcon) })
	s.search = sync.OnceValues(func() (map[string][]byte, error) {
		if in.Search == nil {
			return nil, nil
		}
		if !s.rendersAll.Load() {
			return in.Search(nil)
		}
		var w worker
		return in.Search(func(id string, text markdown.Text) {
			if item := s.Find(id); item != nil && item.Text() == string(text.Source) { // ids may repeat in a rules.json made by hand
				s.bodies[item.Number].once.Do(func() { s.render(&w, item, text) })
			}
		})
	})
	return s, nil
}

// entryFrame returns the frame for the entries of the node that has a number, or with -1 for those of none.
func (s *site) entryFrame(number int) *frame {
	f := &s.frames[number+1]
	f.once.Do(func() { f.frame = s.newFrame("../", "", number) })
	return f.frame
}

// body renders an item's text, once for all the pages that show it.
func (s *site) body(w *worker, item *catalog.Item) markup.Fragment {
	b := &s.bodies[item.Number]
	b.once.Do(func() { s.render(w, item, markdown.NewText(item.Text())) })
	return b.html
}

func (s *site) render(w *worker, item *catalog.Item, text markdown.Text) {
	if w.spare = w.spare[:0]; item.Entry != nil {
		s.printer.PrintParsed(&w.spare, item.Entry, item.Kind, text)
	} else {
		w.spare.Parsed(text, item.URL, s.Catalog)
	}
	s.bodies[item.Number].html = bytes.Clone(w.spare)
}

// A worker holds the buffers that one goroutine uses for page after page.
type worker struct {
	// main is the part of a page that is still to be set, and page the part that has been.
	main markup.Fragment
	page []byte
	// spare is where a body is rendered.
	spare markup.Fragment
}
