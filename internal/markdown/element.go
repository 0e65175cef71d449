package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// An Element is an allowed tag with what it encloses. Elements nest as HTML
// demands, whatever the tags did, so writing them cannot break the page around
// them. A <br> is no element, but an empty text with a hard line break.
type Element struct {
	ast.BaseBlock
	Tag
}

var kindElement = ast.NewNodeKind("Element")

// Kind implements [ast.Node].
func (e *Element) Kind() ast.NodeKind { return kindElement }

// Type implements [ast.Node].
func (e *Element) Type() ast.NodeType {
	if e.Block() {
		return ast.TypeBlock
	}
	return ast.TypeInline
}

// Dump implements [ast.Node].
func (e *Element) Dump(source []byte, level int) {
	ast.DumpHelper(e, source, level, map[string]string{"Tag": e.String()}, nil)
}

// maxDepth is how deep elements nest. Deeper tags are dropped, and their text kept.
const maxDepth = 64

var (
	// parents has the elements that can stand only in certain others.
	parents = map[string][]string{
		"li": {"ul", "ol"}, "dt": {"dl"}, "dd": {"dl"}, "summary": {"details"}, "figcaption": {"figure"}, "rt": {"ruby"}, "rp": {"ruby"},
		"caption": {"table"}, "thead": {"table"}, "tbody": {"table"}, "tfoot": {"table"},
		"tr": {"table", "thead", "tbody", "tfoot"},
		"td": {"tr", "table", "thead", "tbody", "tfoot"}, "th": {"tr", "table", "thead", "tbody", "tfoot"},
	}
	// implied has what must be opened within an element, before it can hold text.
	implied = map[string]string{"table": "tr", "thead": "tr", "tbody": "tr", "tfoot": "tr", "tr": "td"}
	// oneLine has the elements that cannot hold a block, so that the tag of one closes them.
	oneLine = set("p h1 h2 h3 h4 h5 h6")
)

// nesting turns goldmark's loose tags into elements, and those that are not allowed into text.
type nesting struct{}

func (nesting) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	if bytes.IndexByte(reader.Source(), '<') >= 0 {
		readTags(document, reader.Source())
		nest(document)
	}
}

func children(parent ast.Node) []ast.Node {
	nodes := make([]ast.Node, 0, parent.ChildCount())
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		nodes = append(nodes, node)
	}
	return nodes
}

// readTags makes each allowed tag an element that holds nothing yet.
func readTags(parent ast.Node, source []byte) {
	for _, node := range children(parent) {
		if comment, ok := node.(*ast.HTMLBlock); ok {
			dropComment(comment, source)
			continue
		}
		raw, ok := node.(*ast.RawHTML)
		if !ok {
			readTags(node, source)
			continue
		}
		written := raw.Segments.Value(source)
		tag, ok := ReadTag(string(written))
		if ok {
			tag, ok = tag.Allowed()
		}
		switch {
		case ok && tag.Name == "br":
			lineBreak := ast.NewText()
			lineBreak.SetHardLineBreak(true)
			parent.InsertBefore(parent, node, lineBreak)
		case ok:
			parent.InsertBefore(parent, node, &Element{Tag: tag})
		case !bytes.HasPrefix(written, []byte("<!--")):
			for _, segment := range raw.Segments.Sliced(0, raw.Segments.Len()) {
				parent.InsertBefore(parent, node, ast.NewRawTextSegment(segment))
			}
		}
		parent.RemoveChild(parent, node)
	}
	if parent.Kind() == ast.KindParagraph || parent.Kind() == ast.KindTextBlock {
		liftBlockTags(parent, source)
	}
}

func isBlockTag(node ast.Node) bool {
	element, ok := node.(*Element)
	return ok && element.Block()
}

// liftBlockTags divides a paragraph at the tags of blocks, which become its neighbours.
func liftBlockTags(paragraph ast.Node, source []byte) {
	nodes, parent := children(paragraph), paragraph.Parent()
	if !slices.ContainsFunc(nodes, isBlockTag) {
		return
	}
	var run ast.Node
	for _, node := range nodes {
		words, isText := node.(*ast.Text)
		switch {
		case isBlockTag(node):
			parent.InsertBefore(parent, paragraph, node)
			run = nil
		case run != nil:
			run.AppendChild(run, node)
		case !isText || len(bytes.TrimSpace(words.Value(source))) > 0:
			run = ast.NewParagraph()
			parent.InsertBefore(parent, paragraph, run)
			run.AppendChild(run, node)
		}
	}
	parent.RemoveChild(parent, paragraph)
}

// nest moves a node's children into the elements that their tags enclose. An
// element ends, at the latest, with the node.
func nest(parent ast.Node) {
	open := stack{parent: parent}
	holdsBlocks := parent.Type() != ast.TypeInline && parent.Kind() != ast.KindHeading
	for _, node := range children(parent) {
		parent.RemoveChild(parent, node)
		element, ok := node.(*Element)
		switch {
		case node.Kind() == extended.KindFootnoteList:
			open.elements = nil
			fallthrough
		case !ok:
			nest(node)
			open.addContent(node)
		case element.Closing:
			if at := open.find(element.Name); at >= 0 {
				open.elements = open.elements[:at]
			}
		case len(open.elements) < maxDepth && (holdsBlocks || !element.Block()):
			open.start(element)
		}
	}
}

// A stack has the elements that are open within a parent, outermost first.
type stack struct {
	parent   ast.Node
	elements []*Element
}

// find returns the place of the innermost element with one of the names, or -1.
func (s *stack) find(names ...string) int {
	for at, element := range slices.Backward(s.elements) {
		if slices.Contains(names, element.Name) {
			return at
		}
	}
	return -1
}

func (s *stack) innermost() string {
	if len(s.elements) == 0 {
		return ""
	}
	return s.elements[len(s.elements)-1].Name
}

func (s *stack) start(element *Element) {
	if line := slices.IndexFunc(s.elements, func(e *Element) bool { return oneLine[e.Name] }); line >= 0 && element.Block() {
		s.elements = s.elements[:line]
	}
	names, bound := parents[element.Name]
	if !bound {
		s.addContent(element)
	} else if at := s.find(names...); at >= 0 {
		s.elements = s.elements[:at+1]
		if names[0] == "tr" && s.innermost() != "tr" {
			s.start(&Element{Tag: Tag{Name: "tr"}})
		}
		s.add(element)
	}
}

// addContent adds what is no part of a table's frame.
func (s *stack) addContent(node ast.Node) {
	for implied[s.innermost()] != "" {
		s.add(&Element{Tag: Tag{Name: implied[s.innermost()]}})
	}
	s.add(node)
}

func (s *stack) add(node ast.Node) {
	holder := s.parent
	if len(s.elements) > 0 {
		holder = s.elements[len(s.elements)-1]
	}
	holder.AppendChild(holder, node)
	if element, ok := node.(*Element); ok && !element.Void() {
		s.elements = append(s.elements, element)
	}
}
