package link

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/markdown"
)

// statedTitles has what a book's settings call its notes and folders.
type statedTitles struct {
	// byPath is by each one's path as [tool.Fold] gives it, with no ending.
	byPath map[string]string
	// indexes counts the folders' pages by the keys of their front matter's titles.
	indexes map[string]int
}

func (x *Index) readTitles(notes map[string]*note) statedTitles {
	titles := statedTitles{map[string]string{}, map[string]int{}}
	state := func(name, title string) {
		if title != "" {
			titles.byPath[tool.Fold(stem(name))] = title
		}
	}
	for folder, tools := range x.book.Files.Tools {
		for _, t := range tools {
			state(folder, t.Label)
		}
	}
	outline := outlineOf(x.book.Files)
	var items []*tool.Item
	tool.Walk(outline, func(item *tool.Item) { items = append(items, item) })
	for _, item := range slices.Backward(items) { // the first link to a page names it
		state(item.Path, item.Title)
	}
	for name, place := range x.book.Files.Places {
		state(name, place.Title)
	}
	for _, n := range notes {
		if isIndex(n.Path) && n.Title != "" && n.leftOut == nil {
			titles.indexes[key(n.Title)]++
		}
	}
	return titles
}

func (t statedTitles) ofFolder(name string) string { return t.byPath[tool.Fold(name)] }

// ofNote returns a note's title, or else that of the folder whose page it is.
func (t statedTitles) ofNote(n *note) string {
	title := t.byPath[tool.Fold(stem(n.Path))]
	if title == "" && (isIndex(n.Path) || bareKey(path.Base(stem(n.Path))) == bareKey(path.Base(n.folder()))) {
		return t.ofFolder(n.folder())
	}
	return title
}

// saysNothing reports whether a title would not tell a folder from the others: "Index", or one that their pages have too.
func (t statedTitles) saysNothing(title string) bool {
	return slices.Contains([]string{"", "index", "readme"}, key(title)) || t.indexes[key(title)] > 1
}

// retitle gives a chapter the title that the book's settings state, else that of its front matter,
// else of the heading that it opens with, else of its file.
func (x *Index) retitle(n *note) {
	first := n.Sections[0]
	ofFolder := isIndex(unnumbered(n.Path)) && n.folder() != "." && tool.Fold(n.folder()) != tool.Fold(x.pagesFolder())
	if ofFolder && x.titles.saysNothing(n.Title) {
		n.Title = ""
	}
	if n.opensWithTitle() {
		opening := n.Sections[1]
		first.Title, first.Head, first.Body = opening.Title, opening.Head, opening.Body
		first.Anchors = append(opening.Anchors, anchorOf(opening.ID))
		for _, anchor := range first.Anchors {
			x.sections[first.ID+"#"+anchor] = first
		}
		for _, table := range n.Tables {
			if table.Section == opening {
				table.Section = first
			}
		}
		n.Sections, opening.ID = slices.Delete(n.Sections, 1, 2), first.ID
	}
	headed := first.Head != (dsl.Span{})
	n.Title = cmp.Or(x.titles.ofNote(n), n.Title)
	n.untitled = n.Title == "" && n.entry == nil && (!headed || ofFolder && x.titles.saysNothing(first.Title))
	if ofFolder && n.untitled {
		n.Title = titleOf(path.Base(n.folder()))
	}
	switch {
	case n.entry != nil:
		first.Title = n.entry.Name
	case n.Title != "":
		if headed && key(n.Title) != key(first.Title) && key(first.Title) != "index" { // the heading stays, under the title
			at := sortedIndex(first.Body, first.Head.Start, func(piece outline.Piece) int { return piece.Span.Start })
			first.Body = slices.Insert(first.Body, at, outline.Piece{Chapter: n.Chapter, Span: first.Head})
		}
		first.Title = n.Title
	case !headed && x.book.AsNotes:
		first.Title = titleOf(path.Base(stem(n.Path)))
	}
}

// opensWithTitle reports whether a chapter with no # heading starts with a
// lesser one that stands for it all, and is not just the first of several.
func (n *note) opensWithTitle() bool {
	if len(n.Sections) < 2 || n.Sections[0].Head != (dsl.Span{}) || n.Sections[0].Body != nil || n.Sections[1].Holds != nil {
		return false
	}
	opening := n.Sections[1]
	if key(opening.Title) == key(cmp.Or(n.Title, n.Sections[0].Title)) {
		return true
	}
	return n.Title == "" && opening.Title != "" &&
		!slices.ContainsFunc(n.Sections[2:], func(section *outline.Section) bool { return section.Level <= opening.Level })
}

// sortingNumber is a number that only puts a name in order, unlike those of "10 Foot Pole" and "2024-05-01".
var sortingNumber = lazy.Regexp(`^(?:\d{1,3}(?:\.\d+)* ?[-_.)]|0\d* )[-_ ]*(\pL)`)

func withoutSortingNumber(name string) string {
	if name == "" || !letters.IsDigit(name[0]) {
		return name
	}
	return sortingNumber.ReplaceAllString(name, "$1")
}

// titleOf makes a title of a file's or a folder's name. One that was typed as a title stays as it is.
func titleOf(name string) string {
	name = withoutSortingNumber(norm.NFC.String(markdown.WithoutNotionID(name)))
	if strings.ContainsFunc(name, unicode.IsUpper) || strings.Contains(name, " ") || !strings.ContainsFunc(name, unicode.IsLetter) {
		return name
	}
	return spelling.Title(name)
}
