package epub

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/language"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site/internal/dom"
)

var (
	headings = strings.Fields("h1 h2 h3 h4 h5 h6")
	blocks   = append(strings.Fields("blockquote caption dd div dl dt figcaption figure hr li ol p pre table tbody td tfoot th thead tr ul"),
		headings...)
	// oneLine has the elements that may hold no block.
	oneLine = append(
		strings.Fields("a abbr b bdi cite code del dfn em i ins kbd mark p pre q rp rt ruby s samp small span strong sub sup u var"),
		headings...)
	// orders has what an element's children must be, as their names with a space after each. See [childNames].
	orders = map[string]lazy.Pattern{
		"dl":     lazy.Regexp(`^(((dt )+(dd )+)*|(div )+)$`),
		"figure": lazy.Regexp(`^(figcaption (other )*|(other )*(figcaption )?)$`),
		"ruby":   lazy.Regexp(`^((other )+(rt |rp rt rp ))+$`),
	}
)

// mend makes a writer's HTML valid. Browsers forgive a list that starts with words, or a term with no definition, but shops
// turn such a book away. What is out of place keeps its words, and loses its meaning.
func mend(parent *html.Node) {
	for _, n := range slices.Collect(parent.Descendants()) {
		if n.Type != html.ElementNode {
			continue
		}
		if _, err := language.Parse(dom.Attribute(n, "lang")); err != nil || strings.Contains(dom.Attribute(n, "lang"), "_") {
			dom.SetAttribute(n, "lang", "")
		}
		dom.SetAttribute(n, "dir", strings.ToLower(dom.Attribute(n, "dir")))
		switch {
		case dom.Is(n, blocks...) && dom.Enclosing(n, oneLine...) != nil, n.Data == "dfn" && dom.Enclosing(n, "dfn") != nil:
			demote(n, "span")
		case dom.Is(n, headings...) && dom.Enclosing(n, "dt", "th") != nil:
			demote(n, "p")
		case n.Data == "table" && dom.Enclosing(n, "caption") != nil:
			for _, part := range append(dom.Find(n, "caption", "thead", "tbody", "tfoot", "tr", "td", "th"), n) {
				demote(part, "div")
			}
		case n.Data == "table":
			mendTable(n)
		case dom.Is(n, "ul", "ol"):
			mendList(n)
		case dom.Is(n, "td", "th"):
			for _, key := range []string{"colspan", "rowspan"} {
				if count, _ := strconv.Atoi(dom.Attribute(n, key)); count < 2 {
					dom.SetAttribute(n, key, "")
				}
			}
		case orders[n.Data] != nil && !orders[n.Data].MatchString(childNames(n)):
			plain := "div"
			if n.Data == "ruby" {
				plain = "span"
			}
			for child := range n.ChildNodes() {
				if dom.Is(child, parts...) {
					demote(child, plain)
				}
			}
			demote(n, plain)
		}
	}
}

// parts has the elements that [orders] tells apart.
var parts = strings.Fields("dt dd figcaption rt rp")

// childNames calls all but those parts "other". A card puts each term and its value in a div.
func childNames(parent *html.Node) string {
	var names strings.Builder
	for n := range parent.ChildNodes() {
		switch {
		case dom.IsBlank(n):
		case dom.Is(n, parts...), dom.Is(n, "div") && parent.Data == "dl" && dom.Is(dom.FirstElement(n), "dt"):
			names.WriteString(n.Data + " ")
		default:
			names.WriteString("other ")
		}
	}
	return names.String()
}

// demote makes an element a plain one, whose class is its old name.
func demote(n *html.Node, name string) {
	n.Data, n.Attr = name, []html.Attribute{{Key: "class", Val: n.Data}}
}

// mendList gives what stands between items an item of its own, with no bullet.
func mendList(list *html.Node) {
	var extra *html.Node
	for _, n := range slices.Collect(list.ChildNodes()) {
		if dom.Is(n, "li") {
			extra = nil
		} else if extra != nil || !dom.IsBlank(n) {
			if extra == nil {
				extra = &html.Node{Type: html.ElementNode, Data: "li", Attr: []html.Attribute{{Key: "class", Val: "plain"}}}
				list.InsertBefore(extra, n)
			}
			list.RemoveChild(n)
			extra.AppendChild(n)
		}
	}
}

// mendTable leaves a table one caption, which is first, and a head only before its body.
func mendTable(table *html.Node) {
	var caption *html.Node
	hasRows := false
	for _, n := range slices.Collect(table.ChildNodes()) {
		switch {
		case dom.Is(n, "caption"):
			table.RemoveChild(n)
			if caption == nil {
				caption = n
				table.InsertBefore(n, table.FirstChild)
			} else {
				caption.AppendChild(n)
				demote(n, "div")
			}
		case dom.Is(n, "thead", "tbody", "tfoot"):
			if hasRows || n.Data == "tfoot" {
				n.Data = "tbody"
			}
			hasRows = true
		}
	}
}
