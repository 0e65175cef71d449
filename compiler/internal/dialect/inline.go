package dialect

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
)

var documentKey = parser.NewContextKey()

// An inline is a goldmark parser made of a method of the document.
type inline struct {
	triggers string
	parse    func(d *Document, at cursor) ast.Node
}

// A cursor is a place within a block of text.
type cursor struct {
	text.Reader
	block   ast.Node
	context parser.Context
	// start is the offset, and rest what is left of its line.
	start int
	rest  string
}

func (p inline) Trigger() []byte { return []byte(p.triggers) }

func (p inline) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	doc := context.Get(documentKey).(*Document)
	_, line := reader.Position()
	return p.parse(doc, cursor{reader, block, context, line.Start, doc.Text[line.Start:line.Stop]})
}

// span returns the next bytes' span.
func (c cursor) span(length int) dsl.Span { return dsl.Span{Start: c.start, End: c.start + length} }

func (c cursor) blockEnd() int { return c.block.Lines().At(c.block.Lines().Len() - 1).Stop }

// skip passes over the next bytes, on any lines, and returns a node that shows nothing.
func (c cursor) skip(length int) ast.Node {
	line, segment := c.PeekLine()
	for segment.Stop < c.start+length && line != nil {
		c.AdvanceLine()
		line, segment = c.PeekLine()
	}
	c.Advance(max(c.start+length-segment.Start, 0))
	return ast.NewString(nil)
}
