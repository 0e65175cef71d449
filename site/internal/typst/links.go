package typst

import (
	"fmt"
	"net/url"
	"slices"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site/internal/catalog"
)

// longestAddress is what Typst allows a link.
const longestAddress = 8000

// ending matches the rest of a word that starts in a link, which a page's number must not divide.
var ending = lazy.Regexp(`^['’]?\p{Ll}+`)

func (w *writer) link(n *html.Node) string {
	address := attribute(n, "href")
	target := w.targets[address]
	switch {
	case hasClass(n, "outside") && len(address) <= longestAddress:
		return "#link(" + quote(address) + ")[" + w.children(n) + "]"
	case hasClass(n, "revised") && !w.isDeck:
		return "#reference(" + errataLabel + ")[" + w.children(n) + "]"
	case target == nil:
		return w.children(n)
	case w.isRowOf(target, n):
		w.paged[target] = true
		return w.anchor(target) + "#row-name[" + w.children(n) + "]"
	}
	words := w.children(n)
	if next := n.NextSibling; next != nil && next.Type == html.TextNode {
		rest := ending.FindString(next.Data)
		words, next.Data = words+rest, next.Data[len(rest):]
	}
	arguments := labelOf(target)
	if w.paged[target] {
		arguments += ", page: false"
	}
	w.paged[target] = true
	return "#reference(" + arguments + ")[" + words + "]"
}

// isRowOf reports whether a link is the name in the table row that an entry was read from.
func (w *writer) isRowOf(target *catalog.Item, link *html.Node) bool {
	cell := enclosing(link, "td", "th")
	if target.Entry == nil || target.Place != nil || w.labelled[target] || cell == nil || w.item == nil || w.item.Chapter != target.Chapter {
		return false
	}
	// Another table of the chapter may mention the entry first.
	first := enclosing(cell, "tr").FirstChild
	return enclosing(link, "thead") == nil && (cell == first || textOf(cell) == target.Name && !hasLink(first))
}

func hasLink(parent *html.Node) bool {
	return slices.ContainsFunc(slices.Collect(parent.Descendants()), func(n *html.Node) bool { return isElement(n, "a") })
}

// anchor gives an item its place within a line.
func (d *document) anchor(item *catalog.Item) string {
	if label := d.label(item); label != "" {
		return "#box()" + label
	}
	return ""
}

// A note is a footnote's text. It has a label once it has been set.
type note struct {
	text  *html.Node
	label string
}

// liftNotes takes the lists of footnotes out of some HTML, to be set at their marks.
func (w *writer) liftNotes(body *html.Node) {
	w.notes = map[string]*note{}
	for _, n := range slices.Collect(body.Descendants()) {
		if hasClass(n, "footnotes") {
			for item := range n.ChildNodes() {
				w.notes["#"+attribute(item, "id")] = &note{text: item}
			}
			n.Parent.RemoveChild(n)
		}
	}
}

// footnote sets the note that a superscript marks, or returns "" if it marks none.
func (w *writer) footnote(mark *html.Node) string {
	if mark.FirstChild == nil || !hasClass(mark.FirstChild, "note") {
		return ""
	}
	id, _ := url.PathUnescape(attribute(mark.FirstChild, "href")) // it was encoded by package markup
	n := w.notes[id]
	if n == nil {
		return ""
	} else if n.label != "" {
		return "#same-note(" + n.label + ")"
	}
	w.numbered++
	n.label = fmt.Sprintf("<note-%d>", w.numbered)
	return "#footnote" + w.content(n.text) + n.label
}
