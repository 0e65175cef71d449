package dialect

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"

	"github.com/rulewright/rulewright/dsl"
)

// A blockOutline has a text's blocks in order, each before those within it. It tells how much an attribute or a style hides.
type blockOutline []outlinedBlock

type outlinedBlock struct {
	dsl.Span
	// name is that of its element in HTML, and level a heading's.
	name                 string
	depth, column, level int
}

var blockNames = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindTextBlock: "p", ast.KindBlockquote: "blockquote", ast.KindList: "ul", ast.KindListItem: "li",
	ast.KindFencedCodeBlock: "pre", ast.KindCodeBlock: "pre", extended.KindTable: "table",
}

func (d *Document) outlineOf(buffer []byte) (blocks blockOutline) {
	var add func(parent ast.Node, depth int)
	add = func(parent ast.Node, depth int) {
		for node := parent.FirstChild(); node != nil && node.Type() == ast.TypeBlock; node = node.NextSibling() {
			if node.Kind() == extended.KindFootnoteList {
				add(node, depth)
				continue
			}
			block := outlinedBlock{Span: dsl.Span{Start: extent(node).Start}, name: blockNames[node.Kind()], depth: depth}
			switch node := node.(type) {
			case *ast.Heading:
				block.name, block.level = "h"+strconv.Itoa(node.Level), node.Level
			case *extended.Table:
				block.Start = max(node.FirstChild().Pos(), 0)
			}
			_, line := d.Source.Line(block.Start)
			block.column = block.Start - line.Start
			if blocks = append(blocks, block); block.name != "table" {
				add(node, depth+1)
			}
		}
	}
	add(d.parseBlocks(buffer), 0)
	slices.SortStableFunc(blocks, func(a, b outlinedBlock) int { return cmp.Compare(a.Start, b.Start) })
	// A block ends where the next one starts that is not within it.
	var open []int
	closeAt := func(depth, at int) {
		for ; len(open) > 0 && blocks[open[len(open)-1]].depth >= depth; open = open[:len(open)-1] {
			block := &blocks[open[len(open)-1]]
			block.End = max(block.Start, len(bytes.TrimRight(buffer[:at], " \t\n")))
		}
	}
	for i, block := range blocks {
		closeAt(block.depth, block.Start-block.column)
		open = append(open, i)
	}
	closeAt(0, len(buffer))
	return blocks
}

// after returns the index of the first block that starts at an offset or later.
func (o blockOutline) after(at int) int {
	return sort.Search(len(o), func(i int) bool { return o[i].Start >= at })
}

// innermostAt returns the index of the last block that starts at an offset or earlier, or -1.
func (o blockOutline) innermostAt(at int) int { return o.after(at+1) - 1 }

// outermostBefore returns the index of the largest block that reaches down to an offset and starts in a column or to the right of it.
func (o blockOutline) outermostBefore(at, column, from int) int {
	found := o.innermostAt(at)
	for i := found - 1; i >= 0 && o[found].depth > 0 && o[i].Start >= from; i-- {
		if o[i].depth >= o[found].depth {
			continue
		}
		if o[i].column < column {
			break
		}
		found = i
	}
	return found
}

func (o blockOutline) start(i int) int {
	if i < 0 {
		return 0
	}
	return o[i].Start
}

// extent returns the span of a block. That of a secret heading is its whole section.
func (o blockOutline) extent(i int, why concealment) dsl.Span {
	if i < 0 || i >= len(o) {
		return dsl.Span{Start: math.MaxInt} // no text
	}
	span := o[i].Span
	for _, next := range o[i+1:] {
		if o[i].level == 0 || why.hidden || next.depth < o[i].depth || next.depth == o[i].depth && next.level > 0 && next.level <= o[i].level {
			break
		}
		span.End = max(span.End, next.End)
	}
	return span
}
