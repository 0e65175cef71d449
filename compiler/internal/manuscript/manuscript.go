// Package manuscript turns a document into the chapters of a book. It restores
// what a word processor or an export lost, and keeps every word in its order.
package manuscript

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// A Book is the result of an import.
type Book struct {
	Title string
	// Files holds the chapters and their images, by slash-separated path.
	Files map[string][]byte
	// Notes are in the manuscript's order.
	Notes []document.Note
	// Ways says how to write an entry of each kind, by its name.
	Ways map[string]string
}

// A block is a document's block, and what has been found out about it.
type block struct {
	document.Block
	// entry is the kind of the entry that a heading starts.
	entry *kind
	// name is that entry's, as the reader will give it.
	name string
	// fields marks an entry's stat line or labelled line.
	fields bool
	// rank orders headings: one holds those after it that have a greater rank.
	rank int
	// group marks a restored heading that gives fields to the entries under it,
	// and is under no other that does.
	group bool
	// opens marks a heading that starts a chapter.
	opens bool
	// spelt marks a list item whose marker is in its text.
	spelt bool
}

func (b *block) isHeading() bool { return b.Shape == document.Heading }

// isLine reports whether the block is a line of a paragraph outside any list.
func (b *block) isLine() bool { return b.Shape == document.Paragraph && b.Depth == 0 && !b.Quoted }

type importer struct {
	*document.Manuscript
	game   *game
	blocks []*block
	// styled says that the manuscript marks its own headings.
	styled bool
	// terms has the words, and the pairs of words, that the prose capitalises in
	// the middle of a sentence.
	terms map[string]bool
}

// Import makes a book of a document, or nil of an empty one. The title is for a
// document that states none, and file is its name.
func Import(from *document.Manuscript, rules *system.System, title, file string) *Book {
	m := &importer{Manuscript: from, game: newGame(rules)}
	if from.Sheets != nil {
		title = m.readSheets(title, file)
	} else if m.tidy(); m.blocks != nil {
		m.restore()
		title = m.title(title)
		m.chooseChapters()
	}
	if m.blocks == nil {
		return nil
	}
	m.spellMarkers()
	chapters := m.chapters(title)
	m.numberHeadings()
	files := m.write(chapters)
	slices.SortStableFunc(m.Notes, func(a, b document.Note) int { return a.Line - b.Line })
	book := &Book{Title: title, Files: files, Notes: m.Notes, Ways: map[string]string{}}
	for _, k := range rules.Kinds {
		if from.Sheets == nil {
			book.Ways[k.Name] = outline.HowToWrite(k)
		}
	}
	return book
}

// restore finds the entries, headings and lists that a document does not mark.
func (m *importer) restore() {
	m.findTerms()
	m.findEntries()
	m.findHeadings()
	m.findDividers()
	m.rankHeadings()
	m.findGroups()
	m.labelParts()
	m.guardSections()
	m.addSections()
	m.splitLabels()
	m.noteLeadIns()
}

// at returns a block, or an empty table outside the manuscript, which is
// neither a line nor a heading.
func (m *importer) at(i int) *block {
	if i < 0 || i >= len(m.blocks) {
		return &block{Block: document.Block{Shape: document.Table}}
	}
	return m.blocks[i]
}

// Brew makes a book of a download from the Homebrewery. That is Markdown which
// the compiler reads as it stands, so it is one chapter, unchanged.
func Brew(text, title string) *Book {
	title = cmp.Or(dialect.ParseChapter(dsl.NewSource("", text)).FrontMatter.Get("title").Text, title)
	return &Book{Title: title, Files: map[string][]byte{"01-" + fileSlug(title) + ".md": []byte(text)}}
}
