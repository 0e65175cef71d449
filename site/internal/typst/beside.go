package typst

import (
	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/site/internal/dom"
)

const (
	// besideSize is more letters than fit beside any picture.
	besideSize = 2000
	// uprightShape is the most that a card's picture may be wider than tall, and still have the card's text beside it.
	uprightShape = 1.3
)

// gatherBeside puts each picture that stands to one side into a <div class="beside">, with the text that may run beside it.
func (w *writer) gatherBeside(body *html.Node) {
	for _, img := range dom.Find(body, "img") {
		holder, header := dom.Enclosing(img, "p"), w.Art.Header(w.PictureOf(img))
		if holder == nil {
			holder = img
		}
		isUpright := dom.HasClass(holder, "portrait") && float64(header.Width) < uprightShape*float64(header.Height)
		hasSide := dom.HasClass(img, "left") || dom.HasClass(img, "right")
		if !hasSide && !isUpright || dom.Enclosing(img, "td", "th", "caption") != nil || dom.HasClass(holder.Parent, "beside") {
			continue
		}
		text := following(holder)
		if text == nil && dom.Text(holder) == "" {
			continue
		}
		box := &html.Node{Type: html.ElementNode, Data: "div", Attr: []html.Attribute{{Key: "class", Val: "beside"}}}
		holder.Parent.InsertBefore(box, holder)
		if holder != img {
			text = append([]*html.Node{holder}, text...)
		}
		for _, n := range append([]*html.Node{img}, text...) {
			n.Parent.RemoveChild(n)
			box.AppendChild(n)
		}
	}
}

// following returns the paragraphs and the like after a node, up to whatever needs the column's whole width.
func following(start *html.Node) (nodes []*html.Node) {
	total := 0
	for n := start.NextSibling; n != nil && total < besideSize; n = n.NextSibling {
		if dom.IsBlank(n) && nodes == nil {
			continue
		}
		size, known := sizeOf(n)
		isText := n.Type == html.TextNode || inlines[n.Data] != "" || dom.Is(n, "a", "p", "span", "button", "br")
		isShortBlock := dom.Is(n, "ul", "ol", "dl", "blockquote") && size < besideSize && dom.Find(n, "table") == nil
		if !known || !isText && !isShortBlock {
			break
		}
		nodes, total = append(nodes, n), total+size
	}
	return nodes
}

func (w *writer) beside(box *html.Node) string {
	img, side := box.FirstChild, "right"
	if dom.HasClass(img, "left") {
		side = "left"
	}
	arguments := w.pictureArguments(img, w.sheet.column()*besideWidth, w.sheet.textHeight()*besideHeight, false)
	box.RemoveChild(img)
	return paragraph("#beside(" + side + ", " + arguments + ")" + w.content(box))
}
