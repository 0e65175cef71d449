package typst

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/site/internal/dom"
)

// card takes a card apart, so that the template can put it together for a page or for a deck.
func (w *writer) card(n *html.Node) string {
	name, head, notes := "[]", []string{}, []string{}
	size := sizeArgument(n)
	for _, part := range slices.Collect(n.ChildNodes()) {
		if !dom.Is(part, "header", "footer") {
			continue
		}
		for child := range part.ChildNodes() {
			switch {
			case child.Type != html.ElementNode:
			case part.Data == "footer":
				notes = append(notes, w.content(child))
			case dom.HasClass(child, "name"):
				heading := headingOf(int(child.Data[1]-'0'), escape(dom.Text(child)), ", outlined: false, bookmarked: true")
				name = "[" + heading + w.label(w.passage.Anchor) + "]"
			case dom.HasClass(child, "head"):
				head = append(head, w.elements(child)...)
			default:
				head = append(head, w.content(child))
			}
		}
		n.RemoveChild(part)
	}
	if mark := dom.FirstElement(n); mark != nil && dom.HasClass(mark, "revised") {
		head = append(head, "[#strong["+w.link(mark)+"]]")
		n.RemoveChild(mark)
	}
	function := "card"
	if w.isDeck {
		function = "deck-card"
	}
	return fmt.Sprintf("\n#%s(name: %s, head: %s, notes: %s, stat-block: %t, size: %s)%s\n",
		function, name, array(head), array(notes), dom.HasClass(n, "block"), size, w.content(n))
}

// elements returns the content of each element in a node.
func (w *writer) elements(parent *html.Node) (contents []string) {
	for n := range parent.ChildNodes() {
		if n.Type == html.ElementNode {
			contents = append(contents, w.content(n))
		}
	}
	return contents
}

func isCarried(list *html.Node) bool { return dom.HasClass(list, "carried") }

// cardPart sets what only a card has, and returns "" for anything else.
func (w *writer) cardPart(n *html.Node) string {
	switch class := dom.Attribute(n, "class"); {
	case class == "stat-line", class == "waiver":
		return paragraph("#" + class + w.content(n))
	case class == "line" && slices.ContainsFunc(dom.Find(n, "ul"), isCarried):
		return paragraph("#carried-label" + w.content(n.FirstChild.FirstChild) + strings.TrimSpace(w.children(n.FirstChild.LastChild)))
	case class == "line": // a plain paragraph, which a deck can part anywhere
		return paragraph("#stat-label" + w.content(n.FirstChild.FirstChild) + " " + strings.TrimSpace(w.children(n.FirstChild.LastChild)))
	case class == "stats", class == "run-in":
		var pairs []string
		for pair := range n.ChildNodes() {
			pairs = append(pairs, array(w.elements(pair)))
		}
		return paragraph("#" + class + "(" + strings.Join(pairs, ", ") + ")")
	case class == "carried":
		return "#carried(" + strings.Join(w.elements(n), ", ") + ")"
	case class == "rank":
		return "#small" + w.content(n)
	case class == "gist":
		return "#linebreak()#small" + w.content(n)
	case strings.HasPrefix(n.Data, "h") && dom.HasClass(n.Parent, "group"):
		return paragraph("#group-heading(" + n.Data[1:] + ")" + w.content(n))
	}
	return ""
}
