// Package volume lays a book out to be read from end to end, as the PDF and the
// EPUB both have it: its passages in order, its contents and its index. A
// passage holds the HTML that the site shows, so that a card or a text has one
// layout and one allow-list.
package volume

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/card"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/changes"
	"github.com/rulewright/rulewright/site/internal/markup"
	"github.com/rulewright/rulewright/site/internal/pages"
)

// A Volume is a book, or some chapters of one.
type Volume struct {
	*catalog.Catalog
	Art      *art.Library
	Words    Words
	Passages []*Passage
	Index    []Letter

	assets  schema.Assets
	printer *card.Printer
	changes *changes.Changes
	// targets has what links may lead to, by address, and placed what has been given its anchor.
	targets map[string]*catalog.Item
	placed  map[*catalog.Item]bool
}

// A Passage is a heading with its text, or an entry's card.
type Passage struct {
	Title string
	// Level is 1 for a chapter, and skips none.
	Level int
	// Number is a chapter's "3" or an appendix's "A". Other passages have none.
	Number     string
	IsAppendix bool
	// Item is nil for a folder, and for what we add.
	Item *catalog.Item
	// Anchor names the passage, and no other.
	Anchor string
	// Body holds the text below the heading, or the whole card.
	Body *html.Node
	// Rows has the entries that are rows of its tables. The link that is such an entry's name has its anchor as an id.
	Rows []*catalog.Item
	// Listed says that the contents have a line for it.
	Listed bool
}

// IsCard reports whether the passage is an entry, whose body has its own heading.
func (p *Passage) IsCard() bool { return p.Item != nil && p.Item.Entry != nil }

// ErrataAnchor names the passage that says what changed since an earlier edition.
const ErrataAnchor = "errata"

// AnchorOf names the place that links to an item lead to.
func AnchorOf(item *catalog.Item) string { return "item-" + strconv.Itoa(item.Number) }

func newVolume(book *schema.Book, assets schema.Assets, previous *schema.Book) *Volume {
	c := catalog.New(book, assets)
	own := schema.Assets{} // to which [Volume.PictureOf] adds
	maps.Copy(own, assets)
	v := &Volume{
		Catalog: c, Art: art.New(own, nil), assets: own, Words: wordsOf(c), printer: card.NewPrinter(c),
		changes: changes.New(c, previous), targets: map[string]*catalog.Item{}, placed: map[*catalog.Item]bool{},
	}
	if v.changes != nil {
		v.printer.Mark = v.changes.Mark
	}
	return v
}

// Whole returns all of a book, with errata if there is a previous edition. assets has its images, by their paths in the site.
func Whole(book *schema.Book, assets schema.Assets, previous *schema.Book) *Volume {
	v := newVolume(book, assets, previous)
	outline, index := pages.Paper(v.Catalog)
	v.addAll(outline, func(*catalog.Item) bool { return true })
	for i, p := range outline {
		v.Passages[i].Number, v.Passages[i].IsAppendix = p.Number, p.IsAppendix
	}
	if v.changes != nil {
		var errata markup.Fragment
		v.changes.Print(&errata)
		v.Passages = append(v.Passages, &Passage{Title: v.changes.Title(), Level: 1, Anchor: ErrataAnchor, Body: parse(errata, 1)})
	}
	v.addIndex(index)
	v.chooseContents()
	return v
}

// Deck returns the cards of some entries, whose links lead nowhere.
func Deck(book *schema.Book, assets schema.Assets, previous *schema.Book, ids []string) (*Volume, error) {
	v := newVolume(book, assets, previous)
	for _, id := range ids {
		item := v.Find(id)
		if item == nil || item.Entry == nil {
			return nil, fmt.Errorf("the book has no entry %s", id)
		}
		v.add(item.Name, item, 1)
	}
	return v, nil
}

// Target returns what a link's address leads to, or nil if that is not in the volume.
func (v *Volume) Target(address string) *catalog.Item { return v.targets[address] }

// addAll adds an outline's passages. An entry from a table's row has none: if it is
// wanted, it stands in its row or, if no row links to it, after the chapters.
func (v *Volume) addAll(outline []pages.Passage, isWanted func(entry *catalog.Item) bool) {
	for i := range v.Items {
		if item := &v.Items[i]; item.Entry != nil && isWanted(item) {
			v.targets[markup.Encode(item.URL)] = item
		}
	}
	for _, p := range outline {
		if p.Item != nil {
			v.targets[markup.Encode(p.Item.URL)] = p.Item
		}
	}
	for _, chapter := range v.Book.Chapters {
		if entry := v.Find(chapter.Entry); entry != nil {
			v.targets[markup.Encode(chapter.URL)] = v.targets[markup.Encode(entry.URL)]
		}
	}
	for _, p := range outline {
		v.add(p.Title, p.Item, p.Level)
	}
	v.placeRows()
	for _, items := range v.Kinds {
		hasHeading := false
		for i := range items {
			if item := &items[i]; isWanted(item) && !v.placed[item] {
				if !hasHeading {
					v.add(item.Kind.Plural, nil, 1)
				}
				v.add(item.Name, item, 2)
				hasHeading = true
			}
		}
	}
}

func (v *Volume) add(title string, item *catalog.Item, level int) {
	p := &Passage{Title: title, Level: level, Item: item, Anchor: "passage-" + strconv.Itoa(len(v.Passages))}
	var source markup.Fragment
	if p.IsCard() {
		v.printer.Print(&source, item.Entry, item.Kind)
	} else if item != nil {
		source.Markdown(item.Section.Text, item.URL, v.Catalog)
	}
	if item != nil && !v.placed[item] {
		p.Anchor, v.placed[item] = AnchorOf(item), true
	}
	p.Body = parse(source, level)
	v.Passages = append(v.Passages, p)
}

// A Letter is the lines of the index that start alike.
type Letter struct {
	Initial string
	Lines   []Line
}

// A Line of the index is a name, with a note if it is an alias, or if it is shared.
type Line struct{ Name, Note, Anchor string }

func (v *Volume) addIndex(letters []pages.Letter) {
	for _, letter := range letters {
		uses := map[string]int{}
		for _, name := range letter.Names {
			uses[strings.ToLower(name.Text)]++
		}
		lines := make([]Line, len(letter.Names))
		for i, name := range letter.Names {
			lines[i] = Line{Name: name.Text, Anchor: AnchorOf(name.Item)}
			if name.Text != name.Item.Name {
				lines[i].Note = Fill(v.Words.SeeEntry, name.Item.Name)
			} else if uses[strings.ToLower(name.Text)] > 1 && name.Item.Kind != nil {
				lines[i].Note = name.Item.Kind.Title
			}
		}
		v.Index = append(v.Index, Letter{letter.Initial, lines})
	}
}
