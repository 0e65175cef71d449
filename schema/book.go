// Package schema is the compiled model of a rulebook: its types, its JSON
// form, and the difference between two books. It uses the standard library
// alone, so a tool that only reads rules.json pulls in nothing else.
package schema

import "iter"

// Format is the version of the JSON that this package writes, and the newest
// that it reads.
const Format = 1

// A Book is a compiled rulebook. It describes itself, so whatever shows or
// exports it needs neither the sources nor the system file.
type Book struct {
	Format int  `json:"format"`
	Info   Info `json:"book"`
	// Entries holds each kind's entries in reading order, by kind name. Every
	// kind has a key, even one with no entries.
	Entries      map[string][]*Entry `json:"entries"`
	Tables       []Table             `json:"tables"`
	Chapters     []Chapter           `json:"chapters"`
	Kinds        []Kind              `json:"kinds"`
	Vocabularies []Vocabulary        `json:"vocabularies"`
	Rules        []Rule              `json:"rules"`
	Formulas     []Formula           `json:"formulas"`
	Views        []View              `json:"views"`
	Presets      []Preset            `json:"presets"`
	// Rolls has the game's own rolls, and Calculators the forms that it offers besides its formulas.
	Rolls       []Calculator `json:"rolls,omitempty"`
	Calculators []Calculator `json:"calculators,omitempty"`
}

// Info names a book.
type Info struct {
	Title string `json:"title"`
	// System is the name of the game. It is empty for a book that has none.
	System      string `json:"system"`
	Description string `json:"description,omitempty"`
	// Language is a BCP 47 tag.
	Language string `json:"language"`
	// Accent is the book's colour, as #rrggbb.
	Accent string `json:"accent,omitempty"`
	// Authors, Version and Rights are plain text. URL is where the site is published, and ends in a slash.
	Authors []string `json:"authors,omitempty"`
	Version string   `json:"version,omitempty"`
	Rights  string   `json:"rights,omitempty"`
	URL     string   `json:"url,omitempty"`
	// Cover and Icon are pictures, by their paths in the site.
	Cover string `json:"cover,omitempty"`
	Icon  string `json:"icon,omitempty"`
	Fonts []Font `json:"fonts,omitempty"`
	// BaseCredits has the credits of those books that this one builds on which state any, the root first.
	BaseCredits []Credits `json:"base_credits,omitempty"`
	// Bases has the titles of the books that this one extends, the root first.
	Bases []string `json:"bases,omitempty"`
	// Synonyms has, by what readers may type into search, what the book calls it.
	Synonyms map[string][]string `json:"synonyms,omitempty"`
	// Words has the book's own words for ours, by the English text.
	Words map[string][]string `json:"words,omitempty"`
}

// All yields every entry: kind by kind in the system's order, and within a
// kind in reading order.
func (b *Book) All() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for _, kind := range b.Kinds {
			for _, entry := range b.Entries[kind.Name] {
				if !yield(entry) {
					return
				}
			}
		}
	}
}

// Kind returns the kind of that name, or nil.
func (b *Book) Kind(name string) *Kind {
	for i := range b.Kinds {
		if b.Kinds[i].Name == name {
			return &b.Kinds[i]
		}
	}
	return nil
}

// Vocabulary returns the vocabulary of that name, or nil.
func (b *Book) Vocabulary(name string) *Vocabulary {
	for i := range b.Vocabularies {
		if b.Vocabularies[i].Name == name {
			return &b.Vocabularies[i]
		}
	}
	return nil
}

// A Location is a place in a book's sources.
type Location struct {
	// File is slash-separated, and relative to the folder of the book that holds it.
	File string `json:"file"`
	Line int    `json:"line"`
}

// A Chapter is one Markdown file.
type Chapter struct {
	// ID is "chapter/SLUG".
	ID    string `json:"id"`
	Title string `json:"title"`
	URL   string `json:"url"`
	// Book is the title of the book that the chapter came from.
	Book string `json:"book"`
	File string `json:"file"`
	// Role is [RoleOpening] or [RoleAppendix] for a chapter that is not numbered with the others.
	Role string `json:"role,omitempty"`
	// Folders has the titles of the folders that hold the chapter in the contents,
	// outermost first. FolderPage says that it is the page of the last of them.
	Folders    []string `json:"folders,omitempty"`
	FolderPage bool     `json:"folder_page,omitempty"`
	// SharedURL is there if other files have its file's name. It is the address that this name gives, and the same for them all.
	// OtherURLs then has the short addresses that open this chapter for now, under an offer of the others.
	SharedURL string   `json:"shared_url,omitempty"`
	OtherURLs []string `json:"other_urls,omitempty"`
	// Entry is the id of the entry that is the whole file, if there is one. URL
	// then leads on to that entry's page.
	Entry string `json:"entry,omitempty"`
	// Sections is the chapter from top to bottom. The first is always there
	// and stands for the chapter: it has the chapter's ID, Title and URL, level
	// 1, and the text before any other heading.
	Sections []Section `json:"sections"`
}

// A Section is a heading and the prose under it, up to the next heading of any
// level; or the place where an entry stands.
type Section struct {
	// ID is "chapter/SLUG#ANCHOR". It is empty for an entry's place.
	ID string `json:"id,omitempty"`
	// Entry is the id of the entry that stands here. An entry that replaces
	// another stands in two places. One read from a table row has no place: the
	// table links to it.
	Entry string `json:"entry,omitempty"`
	// Title is plain text.
	Title string `json:"title,omitempty"`
	// Level is the heading's depth, from 1 to 6.
	Level int `json:"level"`
	// URL has no anchor if the section starts a page. A long chapter has several.
	URL string `json:"url,omitempty"`
	// Anchors has the other anchors that lead here, such as a heading's former one.
	Anchors []string `json:"anchors,omitempty"`
	// Text is Markdown, as an [Entry]'s is.
	Text  string   `json:"text,omitempty"`
	Links []string `json:"links,omitempty"`
}

// A Table is a table of a chapter or of the system.
type Table struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
	// Rows holds plain text, one cell for each column.
	Rows [][]string `json:"rows"`
	// In is the id of the section or entry whose text first prints the table,
	// and URL that one's url. A system's table that no text prints has neither.
	In  string `json:"in,omitempty"`
	URL string `json:"url,omitempty"`
	// Fields and Records are there for the tables that the system names: a
	// field for each column, and each row's typed values by field name, as in
	// [Entry.Fields]. The first field is the key that formulas look rows up by.
	Fields  []Field          `json:"fields,omitempty"`
	Records []map[string]any `json:"records,omitempty"`
}
