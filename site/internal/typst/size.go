package typst

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/site/internal/dom"
)

// lineSize is about how many letters fill a line of a column.
const lineSize = 60

// sizeOf returns about as many letters as would fill the room that a node takes, or a few more. The template goes by this,
// since to measure a thing is to set it twice. A picture's room is not known.
func sizeOf(parent *html.Node) (size int, known bool) {
	known = true
	for n := range parent.Descendants() {
		switch {
		case n.Type == html.TextNode:
			size += len(n.Data)
		case n.Data == "img" && (dom.HasClass(n.Parent, "beside") || dom.HasClass(n.Parent, "portrait")): // which is never large
			size += 4 * lineSize
		case n.Data == "img":
			size, known = size+10*lineSize, false
		case n.Data == "pre":
			size += lineSize * (2 + strings.Count(dom.Text(n), "\n"))
		case n.Data == "td", n.Data == "th": // whose neighbours may be short
			size += len(dom.Text(n)) / 2
		case n.Data == "tr":
			size += lineSize * 4 / 3
		case n.Data == "dt", n.Data == "dd":
			size += lineSize / 3
		case inlines[n.Data] == "" && !dom.Is(n, "span", "a", "button", "div", "thead", "tbody"):
			size += lineSize
		}
	}
	return size, known
}

// sizeArgument returns a node's size as a value of Typst's code.
func sizeArgument(n *html.Node) string {
	if size, known := sizeOf(n); known {
		return strconv.Itoa(size)
	}
	return "none"
}

// A page of A4 holds about this many of those letters, on 172 by 250 millimetres. Smaller paper has smaller type, and more gaps.
const lettersPerSquareMillimetre = 6300.0 / (172 * 250)

// pages guesses how many the book will have.
func (d *document) pages() int {
	letters := 0
	for _, p := range d.Passages {
		size, _ := sizeOf(p.Body)
		letters += size + 3*lineSize
	}
	pages := float64(letters) / lettersPerSquareMillimetre / (d.sheet.textWidth() * d.sheet.textHeight())
	return int(pages) + d.chapters*2/3 + 1
}
