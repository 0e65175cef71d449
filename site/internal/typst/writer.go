package typst

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/dom"
	"github.com/rulewright/rulewright/site/internal/volume"
)

// maxDepth is how deep elements are set. Deeper ones give only their words,
// since Typst refuses a document whose rules nest more than 64 deep.
const maxDepth = 14

// A writer turns the HTML of one card or text into markup.
type writer struct {
	*document
	passage *volume.Passage
	depth   int
	// paged has the targets whose page has been given, which once is enough.
	paged map[*catalog.Item]bool
	notes map[string]*footnote
	// before and after have what must stand outside the block being written.
	before, after strings.Builder
}

// add appends the body of a passage.
func (d *document) add(p *volume.Passage) {
	w := &writer{document: d, passage: p, paged: map[*catalog.Item]bool{p.Item: true}}
	for _, n := range slices.Collect(p.Body.Descendants()) {
		if dom.HasClass(n, "back") || dom.Is(n, "rp") { // of no use on paper
			n.Parent.RemoveChild(n)
		}
	}
	if !d.isDeck {
		w.liftNotes(p.Body)
		w.gatherBeside(p.Body)
	}
	for node := range p.Body.ChildNodes() {
		block := w.node(node)
		d.out.WriteString(w.before.String() + block + w.after.String())
		w.before.Reset()
		w.after.Reset()
	}
	// What nests too deep has lost its anchors.
	d.out.WriteString(d.anchor(p.Anchor))
	for _, row := range p.Rows {
		d.out.WriteString(d.anchor(volume.AnchorOf(row)))
	}
}

// inlines has the function that sets each element within a line.
var inlines = map[string]string{
	"b": "strong", "strong": "strong", "i": "emph", "em": "emph", "cite": "emph", "dfn": "emph", "var": "emph", "q": "quote",
	"del": "taken-out", "s": "strike", "ins": "put-in", "u": "underline", "mark": "highlight", "sub": "sub", "sup": "super", "rt": "super",
	"small": "small", "code": "mono", "kbd": "mono", "samp": "mono",
}

// blocks has the function that sets each element that starts a line, or "" for a paragraph.
var blocks = map[string]string{
	"p": "", "div": "", "section": "", "article": "", "header": "", "footer": "", "figure": "", "dl": "", "dd": "indented",
	"dt": "strong", "blockquote": "quotation", "figcaption": "caption", "summary": "strong",
}

func (w *writer) children(parent *html.Node) string {
	if w.depth >= maxDepth {
		var source bytes.Buffer
		_ = html.Render(&source, parent) // a buffer takes everything
		return escape(volume.Tagless(source.Bytes()))
	}
	w.depth++
	var out strings.Builder
	for node := range parent.ChildNodes() {
		out.WriteString(w.node(node))
	}
	w.depth--
	return out.String()
}

// content returns what an element holds as a value of Typst's code.
func (w *writer) content(parent *html.Node) string {
	return "[" + strings.Trim(w.children(parent), " \n") + "]"
}

func isBlock(n *html.Node) bool {
	_, ok := blocks[n.Data]
	return ok && n.Type == html.ElementNode
}

func alignment(n *html.Node) string {
	for _, side := range []string{"center", "right"} {
		if dom.HasClass(n, side) {
			return side
		}
	}
	return ""
}

func paragraph(markup string) string { return "\n\n" + markup + "\n\n" }

func (w *writer) node(n *html.Node) string {
	switch {
	case n.Type == html.TextNode && strings.Trim(n.Data, "\n") == "" && (n.PrevSibling == nil || isBlock(n.PrevSibling)):
		return ""
	case n.Type == html.TextNode:
		return escape(n.Data)
	case dom.HasClass(n, "card"):
		return w.card(n)
	case dom.HasClass(n, "beside"):
		return w.beside(n)
	}
	if set := w.cardPart(n); set != "" {
		return set
	}
	switch n.Data {
	case "a":
		return w.link(n)
	case "img":
		return w.picture(n)
	case "br":
		return "#linebreak()"
	case "hr":
		return paragraph("#ornament()")
	case "pre":
		return paragraph("#raw(block: true, " + quote(breakable(strings.TrimRight(dom.Text(n), "\n"))) + ")")
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if n.Data == "h2" && dom.Is(n.Parent, "section") { // of the errata
			return paragraph(headingOf(2, w.children(n), ""))
		}
		return paragraph("#subheading(" + n.Data[1:] + ")" + w.content(n))
	case "ul", "ol":
		return w.list(n)
	case "table":
		return w.table(n)
	case "aside", "details":
		return w.callout(n)
	case "sup":
		if note := w.footnote(n); note != "" {
			return note
		}
	}
	if function, ok := inlines[n.Data]; ok {
		return "#" + function + "[" + w.children(n) + "]"
	}
	function, ok := blocks[n.Data]
	switch {
	case !ok:
		return w.children(n)
	case alignment(n) != "":
		return paragraph("#align(" + alignment(n) + ")" + w.content(n))
	case function != "":
		return paragraph("#" + function + w.content(n))
	}
	return paragraph(strings.Trim(w.children(n), " \n"))
}

// list writes each item by itself, so that a deck can part them.
func (w *writer) list(n *html.Node) string {
	number, err := strconv.Atoi(dom.Attribute(n, "start"))
	if err != nil || number < 0 || number > 1e9 {
		number = 1
	}
	var out strings.Builder
	for child := range n.ChildNodes() {
		switch {
		case !dom.Is(child, "li"):
			out.WriteString(strings.TrimSpace(w.node(child)))
		case n.Data == "ul":
			out.WriteString("#list.item" + w.content(child) + "\n")
		default:
			fmt.Fprintf(&out, "#enum.item(%d)%s\n", number, w.content(child))
			number++
		}
	}
	if style := dom.Attribute(n, "type"); style != "" && dom.Attribute(n, "start") != "0" {
		return paragraph("#[#set enum(numbering: " + quote(style+".") + ")\n" + out.String() + "]")
	}
	return paragraph(out.String())
}

func (w *writer) callout(n *html.Node) string {
	const weight = 2 // the rules of a callout nest deeper than others
	w.depth += weight
	defer func() { w.depth -= weight }()
	title := "none"
	if first := dom.FirstElement(n); dom.Is(first, "summary") {
		title = w.content(first)
		n.RemoveChild(first)
	} else if dom.Is(first, "p") && dom.Is(dom.OnlyChild(first), "b") {
		title = w.content(first.FirstChild)
		n.RemoveChild(first)
	}
	return paragraph("#callout(" + quote(cmp.Or(dom.Attribute(n, "data-callout"), "note")) + ", " + title + ")" + w.content(n))
}
