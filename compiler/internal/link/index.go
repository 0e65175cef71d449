// Package link gives a book's entries, chapters, sections and tables their
// ids, and resolves what refers to them: links, references, quotes and images.
package link

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// A Book is what an index needs to know besides the chapters.
type Book struct {
	*load.Book
	Game       *system.System
	Severities load.Severities
	Files      load.Listing
}

// An Index is what one book adds to the books that it extends. Adding a book
// never changes its base's index.
type Index struct {
	base   *Index
	book   Book
	System *system.System
	// Chapters has the published ones, in the order of their files' names.
	Chapters []*outline.Chapter
	// Entries has the book's own, in that order, once each.
	Entries []*outline.Entry
	Images  *Images

	byID     map[string]*outline.Entry
	byFile   map[string]*outline.Entry   // by id with its case folded, as some disks would
	byName   map[string][]*outline.Entry // by slug
	byAlias  map[string][]*outline.Entry
	sections map[string]*outline.Section // by id, former ones included
	titled   map[string][]*outline.Section
	tables   map[string]*outline.Table
	notes    map[*dsl.Source]*note
	homes    map[*outline.Section]*note
	places   map[string]int // each chapter's among Chapters, by its path
	// These four have the unpublished notes too, so that a link to one never falls to another of its name.
	files, aliases, permalinks, routes paths[*note]

	// hidden has the names in the unpublished notes, only to tell a link to one from a
	// broken one. It shares claimed and numbered, so that publishing a note shifts no id.
	hidden    *Index
	private   privateNames
	claimed   map[string]string     // the ids of chapters and tables, with the path of each one's note
	numbered  map[string]int        // how often each id has been asked for
	namesakes map[string]*namesakes // by the id that their files' names give
	// reserved is there in the index of one revised note. It has what the whole book has claimed.
	reserved map[string]string

	titles      statedTitles
	mentions    func() *mentions
	listables   func() map[string]func() *listable
	suggestions *suggestions
	// candidates keeps what [Index.names] returns.
	candidates *sync.Map
	// showing has the rendered notes that show anything of another.
	showing []*note
	// repeated counts the bytes that the book's texts show again.
	repeated int64
}

// NewIndex names everything in a book's chapters, and leaves out the unpublished ones. Base may be nil.
func NewIndex(base *Index, book Book, chapters []*outline.Chapter) *Index {
	count := 0
	for _, chapter := range chapters {
		count += len(chapter.Entries)
	}
	x := emptyIndex(base, book, count)
	x.hidden = emptyIndex(base, book, 0)
	x.namesakes = namesakesOf(book.Files.Files)
	x.hidden.claimed, x.hidden.numbered, x.hidden.namesakes = x.claimed, x.numbered, x.namesakes
	x.Images, x.mentions = newImages(book), sync.OnceValue(x.newMentions)
	x.private, x.listables = x.newPrivateNames(), sync.OnceValue(x.newListables)
	notes := map[string]*note{}
	for _, chapter := range chapters {
		notes[chapter.Path] = newNote(chapter)
	}
	for _, file := range book.Files.Files {
		if n := notes[file.Path]; n != nil {
			n.leftOut, n.secret = file.LeftOut, file.Secret
		}
	}
	x.titles = x.readTitles(notes)
	for _, file := range book.Files.Files {
		if n := notes[file.Path]; n != nil {
			x.file(n)
		} else if file.Note && file.LeftOut != nil {
			if x.files.add(stem(file.Path), &note{leftOut: file.LeftOut}); !file.LeftOut.KeepsNoID {
				x.claimChapter(file.Path, nil)
			}
		}
	}
	return x
}

// file adds a note, under each name that a link may know it by.
func (x *Index) file(n *note) {
	if n.leftOut != nil {
		x.hidden.addNote(n)
	} else {
		x.addNote(n)
	}
	x.files.add(stem(n.Path), n)
	for _, alias := range append(n.Aliases, n.Sections[0].Title) {
		x.aliases.add(path.Join(n.folder(), alias), n)
	}
	for _, address := range n.Permalinks {
		x.permalinks.add(path.Join(".", strings.TrimSuffix(address, ".html")), n)
	}
	x.addRoutes(n)
}

func emptyIndex(base *Index, book Book, entries int) *Index {
	return &Index{
		base: base, book: book, System: book.Game,
		byID: make(map[string]*outline.Entry, entries), byFile: make(map[string]*outline.Entry, entries),
		byName: make(map[string][]*outline.Entry, entries), byAlias: map[string][]*outline.Entry{},
		sections: map[string]*outline.Section{}, titled: map[string][]*outline.Section{}, tables: map[string]*outline.Table{},
		notes: map[*dsl.Source]*note{}, homes: map[*outline.Section]*note{}, places: map[string]int{},
		files: paths[*note]{}, aliases: paths[*note]{}, permalinks: paths[*note]{}, routes: paths[*note]{},
		claimed: map[string]string{}, numbered: map[string]int{}, suggestions: &suggestions{}, candidates: &sync.Map{},
	}
}

// noteOf returns the note whose text a source is.
func (x *Index) noteOf(source *dsl.Source) *note {
	return inherited(x, func(layer *Index) *note { return layer.notes[source] })
}

// homeOf returns the index of the book that has a note: this one, or a base's.
func (x *Index) homeOf(source *dsl.Source) *Index {
	for x.notes[source] == nil {
		x = x.base
	}
	return x
}

// layers yields the index and then its bases.
func (x *Index) layers(yield func(*Index) bool) {
	for layer := x; layer != nil && yield(layer); layer = layer.base {
	}
}

// inherited returns the first thing that the index, or else a base, has.
func inherited[T comparable](x *Index, get func(layer *Index) T) (none T) {
	for layer := range x.layers {
		if found := get(layer); found != none {
			return found
		}
	}
	return none
}

// Entry returns the entry that has an id, or nil.
func (x *Index) Entry(id string) *outline.Entry {
	return inherited(x, func(layer *Index) *outline.Entry { return layer.byID[id] })
}

// Table returns the chapter's table that has an id, or nil.
func (x *Index) Table(id string) *outline.Table {
	return inherited(x, func(layer *Index) *outline.Table { return layer.tables[id] })
}

// Section returns the chapter or section that has an id, or nil.
func (x *Index) Section(id string) *outline.Section {
	return inherited(x, func(layer *Index) *outline.Section { return layer.sections[id] })
}

// All returns the entries of the book and its bases, in reading order, without
// those that have been replaced.
func (x *Index) All() []*outline.Entry {
	if x.base == nil {
		return x.Entries
	}
	kept := slices.DeleteFunc(slices.Clone(x.base.All()), func(entry *outline.Entry) bool { return x.byID[entry.ID] != nil })
	return append(kept, x.Entries...)
}

// unique numbers an id until it is free.
func (x *Index) unique(id string, taken func(string) bool) string {
	for free := id; ; free = id + "-" + strconv.Itoa(x.numbered[id]+1) {
		if !taken(free) {
			return free
		}
		x.numbered[id]++
	}
}

// maxSlugBytes leaves room for ".html" and a temporary suffix in a file's name.
const maxSlugBytes = 200

func shortSlug(text, otherwise string) string {
	slug := spelling.Slug(text)
	if slug == "" {
		return otherwise
	}
	return strings.TrimRight(strings.ToValidUTF8(slug[:min(len(slug), maxSlugBytes)], ""), "-")
}

// key is the form in which names are looked up.
func key(name string) string {
	if slug := spelling.Slug(name); slug != "" {
		return slug
	}
	return strings.TrimSpace(name)
}

// claim returns a free id for the chapter of a file, or for a table in it.
func (x *Index) claim(id, file string) string {
	id = x.unique(id, func(id string) bool {
		isReserved := x.reserved[id] != "" && x.reserved[id] != file
		return isReserved || inherited(x, func(layer *Index) string { return layer.claimed[id] }) != "" || x.System.Table(id) != nil
	})
	x.claimed[id] = file
	return id
}

func (x *Index) nameTable(table *outline.Table) {
	title, _, _ := placeOf(table.Section)
	table.ID = x.claim(shortSlug(title, "table"), table.Chapter.Path)
	x.tables[table.ID] = table
}

// placeOf describes a section, or the entry that it holds.
func placeOf(section *outline.Section) (title, id, url string) {
	if entry := section.Holds; entry != nil {
		return entry.Name, entry.ID, entry.URL
	}
	return section.Title, section.ID, section.URL
}
