package epub

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site/internal/dom"
	"github.com/rulewright/rulewright/site/internal/volume"
)

// A text turns the site's HTML into that of one page of an EPUB.
type text struct {
	*publication
	// notes has the page's footnotes, which are numbered from its top and stand at its end.
	notes     strings.Builder
	noteCount int
}

func (t *text) write(out *strings.Builder, passage *volume.Passage) {
	body := passage.Body
	notes := t.liftNotes(body)
	t.convert(body)
	if passage.IsCard() {
		dom.SetAttribute(body.FirstChild, "id", passage.Anchor)
	}
	render(out, body)
	for _, note := range notes {
		t.convert(note.text)
		fmt.Fprintf(&t.notes, "\n"+`<aside class="footnote" epub:type="footnote" role="doc-footnote" id="note-%d">`, note.number)
		back := &html.Node{Type: html.RawNode, Data: fmt.Sprintf(`<a role="doc-backlink" href="#mark-%d">%[1]d.</a> `, note.number)}
		start := note.text
		if first := dom.FirstElement(start); dom.Is(first, "p") {
			start = first
		}
		start.InsertBefore(back, start.FirstChild)
		render(&t.notes, note.text)
		t.notes.WriteString("</aside>")
	}
}

// render writes what a node holds. Package html closes every element and quotes every value, as XML wants.
func render(out *strings.Builder, parent *html.Node) {
	for n := range parent.ChildNodes() {
		_ = html.Render(out, n) // a builder takes everything
	}
}

type note struct {
	number int
	text   *html.Node
}

// liftNotes takes the footnotes out of a body, and makes their marks the sort that a reader shows them over.
func (t *text) liftNotes(body *html.Node) (notes []note) {
	texts, numbers := map[string]*html.Node{}, map[string]int{}
	links := dom.Find(body, "a")
	for _, list := range dom.Find(body, "ol") {
		if dom.HasClass(list, "footnotes") {
			for item := range list.ChildNodes() {
				texts["#"+dom.Attribute(item, "id")] = item
			}
			list.Parent.RemoveChild(list)
		}
	}
	for _, mark := range links {
		id, _ := url.PathUnescape(dom.Attribute(mark, "href")) // it was encoded by package markup
		if dom.HasClass(mark, "back") {
			mark.Parent.RemoveChild(mark)
		}
		if texts[id] == nil {
			continue
		}
		mark.Attr = []html.Attribute{{Key: "epub:type", Val: "noteref"}, {Key: "role", Val: "doc-noteref"}}
		if numbers[id] == 0 {
			t.noteCount++
			numbers[id], notes = t.noteCount, append(notes, note{t.noteCount, texts[id]})
			dom.SetAttribute(mark, "id", "mark-"+strconv.Itoa(t.noteCount))
		}
		mark.FirstChild.Data = strconv.Itoa(numbers[id])
		dom.SetAttribute(mark, "href", "#note-"+mark.FirstChild.Data)
	}
	return notes
}

// convert leads links and pictures to the EPUB's own files, and takes out what only the site's scripts use.
func (t *text) convert(parent *html.Node) {
	for _, n := range slices.Collect(parent.Descendants()) {
		if n.Type != html.ElementNode || dom.Attribute(n, "epub:type") != "" {
			continue
		}
		switch n.Data {
		case "a":
			t.link(n)
			continue
		case "button":
			dom.Unwrap(n)
			continue
		case "img":
			t.picture(n)
		case "details", "aside": // a box is part of the text, and is not folded where nothing may unfold it
			n.Data = "div"
			dom.SetAttribute(n, "class", strings.TrimSpace("box "+dom.Attribute(n, "data-callout")))
			dom.SetAttribute(n, "role", "note")
		case "summary":
			n.Data = "div"
			dom.SetAttribute(n, "class", "summary")
		case "th":
			if dom.Enclosing(n, "thead") != nil {
				dom.SetAttribute(n, "scope", "col")
			}
		}
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return !slices.Contains(keptAttributes, a.Key) })
	}
	mend(parent)
}

var keptAttributes = strings.Fields("alt class colspan dir lang role rowspan scope src start style title type")

func (t *text) link(n *html.Node) {
	written, address, id := dom.Attribute(n, "href"), "", ""
	switch target := t.Target(written); {
	case dom.HasClass(n, "outside"):
		if address = outsideAddress(written); address == "" && dom.Text(n) != written {
			n.AppendChild(&html.Node{Type: html.TextNode, Data: " (" + written + ")"})
		}
	case dom.HasClass(n, "revised"):
		address = t.addressOf(volume.ErrataAnchor)
	case target == nil, dom.HasClass(n.Parent, "name"): // a card's name leads to the card
	case volume.IsRowOf(n, target):
		id = volume.AnchorOf(target)
	default:
		address = t.addressOf(volume.AnchorOf(target))
	}
	switch {
	case id != "":
		n.Data, n.Attr = "b", []html.Attribute{{Key: "id", Val: id}}
	case address != "":
		n.Attr = []html.Attribute{{Key: "class", Val: dom.Attribute(n, "class")}, {Key: "href", Val: address}}
	default:
		dom.Unwrap(n)
	}
}

var (
	wellAddressed = lazy.Regexp(`(?i)^(https?://([a-z\d]([a-z\d-]*[a-z\d])?\.)*[a-z]([a-z\d-]*[a-z\d])?(:\d{1,5})?([/?#]|$)|` +
		`https?://\d+(\.\d+){3}(:\d{1,5})?([/?#]|$)|(mailto|tel):[^#])`)
	needsEscape = lazy.Regexp(`%[[:xdigit:]]{2}|[^\w.~:/?@!$&'()*+,;=-]`)
)

// outsideAddress returns a link's address as strictly as EPUB wants it, or "" if it is beyond mending.
func outsideAddress(address string) string {
	if !wellAddressed.MatchString(address) {
		return ""
	}
	parts := strings.SplitN(address, "#", 2)
	for i, part := range parts {
		parts[i] = needsEscape.ReplaceAllStringFunc(part, func(sign string) string {
			if len(sign) == len("%20") && sign[0] == '%' {
				return sign
			}
			return url.PathEscape(sign)
		})
	}
	return strings.Join(parts, "#")
}

func (t *text) picture(n *html.Node) {
	name, alt := t.pictures[t.PictureOf(n)], dom.Attribute(n, "alt")
	if name == "" {
		n.Data, n.Attr = "i", nil
		n.AppendChild(&html.Node{Type: html.TextNode, Data: "[" + cmp.Or(alt, t.Words.Picture) + "]"})
		return
	}
	if t.shown++; alt != "" {
		t.described++
	}
	dom.SetAttribute(n, "src", name)
	if dom.Is(n.Parent, "p") && dom.OnlyChild(n.Parent) == n && dom.Attribute(n, "class")+dom.Attribute(n.Parent, "class") == "" {
		dom.SetAttribute(n.Parent, "class", "picture")
	}
	for _, side := range []string{"width", "height"} { // one is enough, and both might distort it
		if size, isShare := volume.SizeOf(n, side); size > 0 {
			unit := "px"
			if isShare {
				unit = "%"
			}
			dom.SetAttribute(n, "style", fmt.Sprintf("%s: %d%s", side, size, unit))
			break
		}
	}
}
