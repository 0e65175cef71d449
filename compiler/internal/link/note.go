package link

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// A note is a chapter as a file: what links know it by, and where it stands among the others.
type note struct {
	*outline.Chapter
	load.Properties
	// index has the note's own names. Ask [Index.homeOf] for the one that has the rest of its book as it now stands.
	index *Index
	// leftOut is nil if it is published. Secret says that only the game master's copy has it.
	leftOut *load.Reason
	secret  bool
	// untitled says that its title is only the name of its file or folder.
	untitled bool
	// label, if there, is what a page of links calls an untitled note. The contents call it that too.
	label string
	// orders says that its links may put other notes in order.
	orders bool
	// tied says that one of its entries is joined to another chapter's, or has the id of one.
	tied bool
	// shown is what its texts took from elsewhere.
	shown shown
	// namesakes is nil unless it is published, and another file has its name.
	namesakes *namesakes
	// entry is the entry that is the whole file, or nil.
	entry   *outline.Entry
	anchors func() map[string][]int
	blocks  func() map[string]dsl.Span
}

func newNote(chapter *outline.Chapter) *note {
	return &note{Chapter: chapter, Properties: load.PropertiesOf(chapter.Document)}
}

func (n *note) folder() string { return path.Dir(n.Path) }

// stem returns a chapter's path without its ending.
func stem(name string) string {
	if markdown.IsFile(name) || markdown.IsNotionDatabase(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// addNote names a chapter and all that it holds. Ids come from what the file's
// name and headings say, and never from front matter, so that a new title shifts none.
func (x *Index) addNote(n *note) {
	n.index, n.anchors, n.blocks = x, sync.OnceValue(n.findAnchors), sync.OnceValue(n.findBlocks)
	x.Chapters, x.places[n.Path], x.notes[n.Source] = append(x.Chapters, n.Chapter), len(x.Chapters), n
	x.addEntries(n.Chapter)
	x.nameSections(n)
	for _, table := range n.Tables {
		x.nameTable(table)
	}
	n.findEntry()
	x.retitle(n)
	n.paginate()
	for _, table := range n.Tables {
		table.Title, table.In, table.URL = placeOf(table.Section)
	}
}

var leadingNumber = lazy.Regexp(`^(\d+[-_. ]+)+`)

// plainID returns the id that a note's file name gives it, unless another note has that.
func plainID(file string) string {
	name := path.Base(stem(file))
	if slug := shortSlug(name[len(leadingNumber.FindString(name)):], ""); slug != "" {
		return "chapter/" + slug
	}
	return "chapter/" + shortSlug(name, "chapter")
}

func (x *Index) nameSections(n *note) {
	name := path.Base(stem(n.Path))
	bare := leadingNumber.ReplaceAllString(markdown.WithoutNotionID(name), "")
	first := n.Sections[0]
	first.ID, first.URL = x.claimChapter(n.Path, n)
	first.Title = cmp.Or(first.Title, spelling.Title(strings.ToValidUTF8(bare, "")), name)
	x.addSection(n, first, first.ID, first.Title)
	free := func(title, ownID string) string {
		return x.unique(first.ID+"#"+shortSlug(title+" "+ownID, "section"), func(id string) bool { return x.sections[id] != nil })
	}
	for i, section := range n.Sections {
		if i > 0 && section.Holds == nil {
			section.ID = free(section.Title, n.ownID(section))
			x.addSection(n, section, section.ID, section.Title)
		}
		for _, heading := range n.formerHeadings(i) {
			title := dialect.Plain(n.Slice(heading.Content))
			id := free(title, heading.ID)
			x.addSection(n, section, id, title)
			section.Anchors = append(section.Anchors, anchorOf(id))
		}
	}
	// A heading's own id and its former anchor come last, so that they take no other heading's.
	for _, section := range n.Sections {
		if former := n.formerAnchor(section.Head); former != "" && section != first && section.Holds == nil {
			if id := first.ID + "#" + former; x.sections[id] == nil {
				x.sections[id], section.Anchors = section, append(section.Anchors, former)
			}
		}
		own := n.ownID(section)
		if own == "" || section.Holds != nil {
			continue
		}
		id := first.ID + "#" + shortSlug(own, "section")
		if x.sections[id] != nil {
			continue
		}
		if x.sections[id] = section; section != first {
			id, section.ID = section.ID, id
		}
		section.Anchors = append(section.Anchors, anchorOf(id))
	}
}

func (x *Index) addSection(n *note, section *outline.Section, id, title string) {
	x.sections[id], x.homes[section] = section, n
	keys := []string{key(title)}
	if before, _, parted := strings.Cut(title, "·"); parted {
		keys = append(keys, key(before))
	}
	for _, key := range slices.Compact(keys) {
		x.titled[key] = append(x.titled[key], section)
	}
}

// formerHeadings returns the headings in the section of that index, if it holds
// what only looks like an entry. With no game they are sections, so they keep their anchors when the book is given one.
func (n *note) formerHeadings(i int) (headings []dialect.Block) {
	section := n.Sections[i]
	if section.Holds == nil || section.Holds.Certain {
		return nil
	}
	untitled := i == 1 && n.Sections[0].Head == (dsl.Span{})
	for _, block := range n.BlocksIn(dsl.Span{Start: section.Head.Start, End: n.SectionEnd(i)}) {
		if block.Kind != dialect.BlockHeading {
			continue
		}
		if !untitled || block.Level > 1 { // else it was the chapter's title
			headings = append(headings, block)
		}
		untitled = false
	}
	return headings
}

func anchorOf(id string) string {
	_, anchor, _ := strings.Cut(id, "#")
	return anchor
}

// ownID returns the {#id} of a section's heading, or "".
func (n *note) ownID(section *outline.Section) string {
	if section.Head == (dsl.Span{}) {
		return ""
	}
	return n.BlockAt(section.Head.Start).ID
}

// findEntry notes whether the file is one entry and nothing else.
func (n *note) findEntry() {
	if len(n.Sections) != 2 || n.Sections[0].Body != nil {
		return
	}
	first, entry := n.Sections[0], n.Sections[1].Holds
	if entry != nil && (first.Head == (dsl.Span{}) || key(first.Title) == key(entry.Name)) {
		n.entry = entry
	}
}
