package volume

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/dom"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// parse returns the body of some HTML whose own heading has that level, without what needs a script.
func parse(fragment markup.Fragment, level int) *html.Node {
	source := markup.Setting{Level: level}.Append([]byte("<!doctype html><body>"), fragment)
	root, err := html.Parse(bytes.NewReader(source))
	if err != nil { // it nests too deep for the parser
		var words markup.Fragment
		words.Element("<p>", Tagless(source), "</p>")
		return parse(words, level)
	}
	body := root.LastChild.LastChild
	for _, n := range slices.Collect(body.Descendants()) {
		if needsScript(n) {
			n.Parent.RemoveChild(n)
		}
	}
	adoptCaptions(body)
	return body
}

// needsScript is true of a button, and of a paragraph that only places a calculator.
func needsScript(n *html.Node) bool {
	if link := dom.OnlyChild(n); dom.Is(n, "p") && dom.Is(link, "a") {
		return strings.HasPrefix(dom.Attribute(link, "href"), catalog.FormsURL)
	}
	return dom.HasClass(n, "needs-js")
}

// Tagless returns the words of some HTML.
func Tagless(source []byte) string {
	var words strings.Builder
	for tokens := html.NewTokenizer(bytes.NewReader(source)); tokens.Next() != html.ErrorToken; {
		words.Write(append(tokens.Text(), ' '))
	}
	return words.String()
}

// adoptCaptions makes a line in bold, right above a table, that table's caption, so that the two are never parted.
func adoptCaptions(body *html.Node) {
	for _, table := range dom.Find(body, "table") {
		if dom.Is(dom.FirstElement(table), "caption") {
			continue
		}
		above := table.Parent.PrevSibling // each table is in a box
		for dom.IsBlank(above) {
			above = above.PrevSibling
		}
		isTitle := above != nil && above.PrevSibling == nil && dom.Is(above.Parent, "aside") // of a callout
		if bold := dom.OnlyChild(above); dom.Is(above, "p") && dom.Is(bold, "strong", "b") && !isTitle {
			above.Parent.RemoveChild(above)
			above.RemoveChild(bold)
			bold.Data = "caption"
			table.InsertBefore(bold, table.FirstChild)
		}
	}
}

// placeRows finds the entries that were read from tables. A list may show a row too, so the tables that were written come first.
func (v *Volume) placeRows() {
	for _, p := range v.Passages {
		tables := dom.Find(p.Body, "table")
		if p.Item == nil || tables == nil {
			continue
		}
		own, twins := v.OwnTables(p.Item), map[int]int{}
		for _, table := range tables {
			rows := len(dom.Find(table, "tr")) - 1
			if own[catalog.TablePlace{Rows: rows, Twins: twins[rows]}] {
				v.placeRowsWithin(p, table)
			}
			twins[rows]++
		}
	}
	for _, p := range v.Passages {
		if p.Item != nil {
			v.placeRowsWithin(p, p.Body)
		}
	}
}

func (v *Volume) placeRowsWithin(p *Passage, part *html.Node) {
	for _, link := range dom.Find(part, "a") {
		target := v.Target(dom.Attribute(link, "href"))
		isHomeless := target != nil && target.Entry != nil && target.Place == nil && !v.placed[target]
		if isHomeless && p.Item.Chapter == target.Chapter && namesRow(link, target) {
			dom.SetAttribute(link, "id", AnchorOf(target))
			p.Rows, v.placed[target] = append(p.Rows, target), true
		}
	}
}

// namesRow reports whether a link is the name of a table's row. Another table of the chapter may mention the entry first.
func namesRow(link *html.Node, target *catalog.Item) bool {
	cell := dom.Enclosing(link, "td", "th")
	if cell == nil || dom.Enclosing(link, "thead") != nil {
		return false
	}
	first := dom.Enclosing(cell, "tr").FirstChild
	return cell == first || dom.Text(cell) == target.Name && dom.Find(first, "a") == nil
}

// IsRowOf reports whether a link is the place of its own target.
func IsRowOf(link *html.Node, target *catalog.Item) bool {
	return dom.Attribute(link, "id") == AnchorOf(target)
}
