// Package link gives a book's entries, chapters, sections and tables their
// ids, and resolves what refers to them: links, references, quotes and images.
package link

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
)

// An Index is what one book adds to the books that it extends. Adding a book
// never changes its base's index.
type Index struct {
	base     *Index
	System   *system.System
	Chapters []*outline.Chapter
	// Entries has the book's own, in reading order, once each.
	Entries []*outline.Entry

	byID     map[string]*outline.Entry
	byFile   map[string]*outline.Entry   // by id with its case folded, as some disks would
	byName   map[string][]*outline.Entry // by slug
	byAlias  map[string][]*outline.Entry
	sections map[string]*outline.Section // by id
	titled   map[string][]*outline.Section
	paths    map[string]*outline.Chapter
	tables   map[string]*outline.Table
	numbered map[string]int // how often each id has been asked for

	mentions    func() *mentions
	suggestions suggestions
}

// NewIndex names everything in a book's chapters. Base may be nil.
func NewIndex(base *Index, title string, game *system.System, chapters []*outline.Chapter) *Index {
	count := 0
	for _, chapter := range chapters {
		count += len(chapter.Entries)
	}
	x := &Index{
		base: base, System: game, Chapters: chapters,
		byID: make(map[string]*outline.Entry, count), byFile: make(map[string]*outline.Entry, count),
		byName: make(map[string][]*outline.Entry, count), byAlias: map[string][]*outline.Entry{},
		sections: map[string]*outline.Section{}, titled: map[string][]*outline.Section{},
		paths: map[string]*outline.Chapter{}, tables: map[string]*outline.Table{}, numbered: map[string]int{},
	}
	x.mentions = sync.OnceValue(x.newMentions)
	for _, chapter := range chapters {
		x.addChapter(chapter)
		x.addEntries(chapter, title)
		for _, table := range chapter.Tables {
			x.addTable(table)
		}
	}
	return x
}

// layers yields the index and then its bases.
func (x *Index) layers(yield func(*Index) bool) {
	for layer := x; layer != nil && yield(layer); layer = layer.base {
	}
}

// Entry returns the entry that has an id, or nil.
func (x *Index) Entry(id string) *outline.Entry {
	for layer := range x.layers {
		if entry := layer.byID[id]; entry != nil {
			return entry
		}
	}
	return nil
}

// Table returns the chapter's table that has an id, or nil.
func (x *Index) Table(id string) *outline.Table {
	for layer := range x.layers {
		if table := layer.tables[id]; table != nil {
			return table
		}
	}
	return nil
}

// Section returns the chapter or section that has an id, or nil.
func (x *Index) Section(id string) *outline.Section {
	for layer := range x.layers {
		if section := layer.sections[id]; section != nil {
			return section
		}
	}
	return nil
}

// All returns the entries of the book and its bases, in reading order, without
// those that have been replaced.
func (x *Index) All() []*outline.Entry {
	if x.base == nil {
		return x.Entries
	}
	inherited := slices.DeleteFunc(slices.Clone(x.base.All()), func(entry *outline.Entry) bool { return x.byID[entry.ID] != nil })
	return append(inherited, x.Entries...)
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

var leadingNumber = regexp.MustCompile(`^(\d+[-_. ]+)+`)

func (x *Index) addChapter(chapter *outline.Chapter) {
	name := strings.TrimSuffix(path.Base(chapter.Path), path.Ext(chapter.Path))
	bare := leadingNumber.ReplaceAllString(name, "")
	id := x.unique("chapter/"+shortSlug(bare, shortSlug(name, "chapter")), func(id string) bool { return x.Section(id) != nil })
	url := "chapter/" + spelling.FileName(strings.TrimPrefix(id, "chapter/")) + ".html"
	x.paths[chapter.Path] = chapter
	for i, section := range chapter.Sections {
		if section.Holds != nil {
			continue
		}
		section.ID, section.URL = id, url
		if i == 0 && section.Title == "" {
			section.Title = spelling.Title(strings.ToValidUTF8(bare, ""))
			if section.Title == "" {
				section.Title = name
			}
		} else if i > 0 {
			section.ID = x.unique(id+"#"+shortSlug(section.Title, "section"), func(id string) bool { return x.sections[id] != nil })
			section.URL += strings.TrimPrefix(section.ID, id)
		}
		x.sections[section.ID] = section
		keys := []string{key(section.Title)}
		if first, _, parted := strings.Cut(section.Title, "·"); parted {
			keys = append(keys, key(first))
		}
		for _, title := range slices.Compact(keys) {
			x.titled[title] = append(x.titled[title], section)
		}
	}
}

// key is the form in which names are looked up.
func key(name string) string {
	if slug := spelling.Slug(name); slug != "" {
		return slug
	}
	return strings.TrimSpace(name)
}

func (x *Index) addTable(table *outline.Table) {
	table.Title, table.In, table.URL = table.Section.Title, table.Section.ID, table.Section.URL
	if entry := table.Section.Holds; entry != nil {
		table.Title, table.In, table.URL = entry.Name, entry.ID, entry.URL
	}
	table.ID = x.unique(shortSlug(table.Title, "table"), func(id string) bool { return x.Table(id) != nil || x.System.Table(id) != nil })
	x.tables[table.ID] = table
}
