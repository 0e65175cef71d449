// Package catalog finds a book's entries and sections by id, and knows where
// each stands and what refers to it.
package catalog

import (
	"strings"
	"sync"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/art"
)

// An Item is something that a link can lead to: an entry, a section or a chapter.
type Item struct {
	Name string
	URL  string
	// Entry and Kind are there for an entry, and Section for the others.
	Entry   *schema.Entry
	Kind    *schema.Kind
	Section *schema.Section
	// Number is the item's index in [Catalog.Items].
	Number int
	// Chapter is the index of the chapter that holds the item, or -1.
	Chapter int
	// Place is where an entry first stands, and Under the heading above that.
	// An entry from a table row has neither.
	Place, Under *schema.Section
	// [Catalog.FindBacklinks] fills these. Label is the name by which the item stands among another's backlinks.
	Backlinks []Backlinks
	Label     string
}

// Text returns the item's Markdown.
func (item *Item) Text() string {
	if item.Entry != nil {
		return item.Entry.Text
	}
	return item.Section.Text
}

// A Catalog is a book's items.
type Catalog struct {
	Book *schema.Book
	// Items has the entries in the order of [schema.Book.All], then the sections.
	Items []Item
	// Kinds has a part of Items for each kind that has entries.
	Kinds [][]Item
	// Art, if there, gives each picture in a text its size and its copies for screens.
	Art *art.Library

	byID    map[string]*Item
	files   schema.Assets
	wording *language.Language
	grammar *dsl.Language
	calls   []dice.Call
	tables  func() tableIndex
}

// New catalogues a book. files has its images, by their paths in the site.
func New(book *schema.Book, files schema.Assets) *Catalog {
	count := 0
	for _, entries := range book.Entries {
		count += len(entries)
	}
	for _, chapter := range book.Chapters {
		for i := range chapter.Sections {
			if chapter.Sections[i].Entry == "" {
				count++
			}
		}
	}
	c := &Catalog{Book: book, Items: make([]Item, 0, count), byID: make(map[string]*Item, count), files: files}
	c.wording, c.grammar = language.Of(book.Info.Language, book.Info.Words), dsl.NewLanguage(book.Info.Language, book.Info.Words)
	c.calls = dice.Calls(book.Rolls)
	c.tables = sync.OnceValue(c.indexTables)
	c.addEntries()
	for number := range book.Chapters {
		c.addChapter(number)
	}
	c.placeByFile()
	return c
}

func (c *Catalog) add(id string, item Item) {
	item.Number = len(c.Items)
	c.Items = append(c.Items, item)
	c.byID[id] = &c.Items[item.Number]
}

func (c *Catalog) addEntries() {
	for i := range c.Book.Kinds {
		kind, start := &c.Book.Kinds[i], len(c.Items)
		for _, entry := range c.Book.Entries[kind.Name] {
			c.add(entry.ID, Item{Name: entry.Name, URL: entry.URL, Entry: entry, Kind: kind, Chapter: -1})
		}
		if len(c.Items) > start {
			c.Kinds = append(c.Kinds, c.Items[start:])
		}
	}
}

func (c *Catalog) addChapter(number int) {
	sections := c.Book.Chapters[number].Sections
	var above []*schema.Section
	for i := range sections {
		section := &sections[i]
		for len(above) > 1 && above[len(above)-1].Level >= section.Level {
			above = above[:len(above)-1]
		}
		if section.Entry == "" {
			c.add(section.ID, Item{Name: section.Title, URL: section.URL, Section: section, Chapter: number})
			above = append(above, section)
		} else if item := c.byID[section.Entry]; item != nil && item.Place == nil && len(above) > 0 {
			item.Chapter, item.Place, item.Under = number, section, above[len(above)-1]
		}
	}
}

// placeByFile gives a chapter to each entry that holds no section's place, as one from a table's row does.
func (c *Catalog) placeByFile() {
	type file struct{ book, name string }
	var chapters map[file]int
	for i := range c.Items {
		item := &c.Items[i]
		if item.Chapter >= 0 {
			continue
		} else if chapters == nil {
			chapters = make(map[file]int, len(c.Book.Chapters))
			for number := range c.Book.Chapters {
				chapters[file{c.Book.Chapters[number].Book, c.Book.Chapters[number].File}] = number + 1
			}
		}
		item.Chapter = chapters[file{item.Entry.Meta.Book, item.Entry.Location.File}] - 1
	}
}

// Find returns the item with that id, or nil.
func (c *Catalog) Find(id string) *Item { return c.byID[id] }

// Resolve returns the url of an id, or "", and the class of links to it.
func (c *Catalog) Resolve(id string) (url, class string) {
	item := c.byID[id]
	switch {
	case item == nil && strings.HasPrefix(id, "list:"):
		return c.resolveList(strings.TrimPrefix(id, "list:")), "list"
	case item == nil:
		return c.resolveForm(id), "form needs-js"
	case item.Kind != nil && item.Kind.LinkMentions:
		return item.URL, "ref mention"
	}
	return item.URL, "ref"
}

// resolveList returns the url of a kind's list page, or "" if it has no entries and so no such page.
func (c *Catalog) resolveList(name string) string {
	if kind := c.Book.Kind(name); kind != nil && len(c.Book.Entries[name]) > 0 {
		return kind.URL
	}
	return ""
}

// HasFile reports whether the book has an image at that path of the site.
func (c *Catalog) HasFile(path string) bool {
	_, ok := c.files[path]
	return ok
}

// References returns the ids in a reference field's value.
func References(value any) []string {
	if id, ok := value.(string); ok {
		return []string{id}
	}
	ids, _ := value.([]string)
	return ids
}
