package typst

import (
	"fmt"
	"net/url"
	"slices"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site/internal/dom"
	"github.com/rulewright/rulewright/site/internal/volume"
)

// longestAddress is what Typst allows a link.
const longestAddress = 8000

// ending matches the rest of a word that starts in a link, which a page's number must not divide.
var ending = lazy.Regexp(`^['’]?\p{Ll}+`)

func (w *writer) link(n *html.Node) string {
	address := dom.Attribute(n, "href")
	target := w.Target(address)
	switch {
	case dom.HasClass(n, "outside") && len(address) <= longestAddress:
		return "#link(" + quote(address) + ")[" + w.children(n) + "]"
	case dom.HasClass(n, "revised") && !w.isDeck:
		return "#reference(<" + volume.ErrataAnchor + ">)[" + w.children(n) + "]"
	case target == nil:
		return w.children(n)
	case volume.IsRowOf(n, target):
		w.paged[target] = true
		return w.anchor(volume.AnchorOf(target)) + "#row-name[" + w.children(n) + "]"
	}
	words := w.children(n)
	if next := n.NextSibling; next != nil && next.Type == html.TextNode {
		rest := ending.FindString(next.Data)
		words, next.Data = words+rest, next.Data[len(rest):]
	}
	arguments := "<" + volume.AnchorOf(target) + ">"
	if w.paged[target] {
		arguments += ", page: false"
	}
	w.paged[target] = true
	return "#reference(" + arguments + ")[" + words + "]"
}

// A footnote has a label once its text has been set.
type footnote struct {
	text  *html.Node
	label string
}

// liftNotes takes the lists of footnotes out of some HTML, to be set at their marks.
func (w *writer) liftNotes(body *html.Node) {
	w.notes = map[string]*footnote{}
	for _, n := range slices.Collect(body.Descendants()) {
		if dom.HasClass(n, "footnotes") {
			for item := range n.ChildNodes() {
				w.notes["#"+dom.Attribute(item, "id")] = &footnote{text: item}
			}
			n.Parent.RemoveChild(n)
		}
	}
}

// footnote sets the note that a superscript marks, or returns "" if it marks none.
func (w *writer) footnote(mark *html.Node) string {
	if mark.FirstChild == nil || !dom.HasClass(mark.FirstChild, "note") {
		return ""
	}
	id, _ := url.PathUnescape(dom.Attribute(mark.FirstChild, "href")) // it was encoded by package markup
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
