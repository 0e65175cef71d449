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
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// retitle gives a chapter the title of its front matter, else of the heading that it opens with, else of its file.
func (x *Index) retitle(n *note) {
	first := n.Sections[0]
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
	switch headed := first.Head != (dsl.Span{}); {
	case n.entry != nil:
		first.Title = n.entry.Name
	case n.Title != "":
		if headed && key(n.Title) != key(first.Title) { // the heading stays, under the title
			at := sortedIndex(first.Body, first.Head.Start, func(piece outline.Piece) int { return piece.Span.Start })
			first.Body = slices.Insert(first.Body, at, outline.Piece{Chapter: n.Chapter, Span: first.Head})
		}
		first.Title = n.Title
	case !headed && isIndex(n.Path) && n.folder() != ".":
		first.Title = titleOf(path.Base(n.folder()))
	case !headed && x.book.Gameless:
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

// titleOf makes a title of a file's or a folder's name. One that was typed as a title stays as it is.
func titleOf(name string) string {
	name = sortingNumber.ReplaceAllString(norm.NFC.String(name), "$1")
	if strings.ContainsFunc(name, unicode.IsUpper) || strings.Contains(name, " ") || !strings.ContainsFunc(name, unicode.IsLetter) {
		return name
	}
	return spelling.Title(name)
}
