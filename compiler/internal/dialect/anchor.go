package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() {
	registerInline("^", 160, (*Document).blockID)
	registerLine("^", 140, (*Document).looseID)
}

// An Anchor is a name that a writer gave to a place, for links to lead to.
type Anchor struct {
	// ID starts with ^ if it is a block's. Span is then that block, to its last line's end.
	ID   string
	Span dsl.Span
}

func (d *Document) anchor(id string, span dsl.Span) {
	if id != "" {
		d.Anchors = append(d.Anchors, Anchor{id, span})
	}
}

// A short number after a caret is a power. Obsidian's own ids have six characters.
var blockID = lazy.Regexp(`^(\^(?:[\d-]*[A-Za-z][A-Za-z\d-]*|[\d-]{6,}))\s*$`)

// blockID reads the "^id" that ends a line, and names its list item, its quotation or its paragraph.
func (d *Document) blockID(at cursor) ast.Node {
	match := blockID.FindStringSubmatch(at.rest)
	before := strings.TrimRight(d.Text[:at.start], " \t")
	startsLine := strings.HasSuffix(strings.TrimRight(before, "> "), "\n")
	if match == nil || len(before) == at.start && !strings.HasSuffix(before, "]]") && !startsLine {
		return nil
	}
	block := at.block
	for block.Kind() != ast.KindListItem && block.Parent().Kind() != ast.KindDocument {
		block = block.Parent()
	}
	if block != d.named {
		whole := extent(block)
		d.named, d.namedSpan = block, dsl.Span{Start: whole.Start, End: d.lines(whole).End}
	}
	d.anchor(match[1], d.namedSpan)
	d.hide(at.span(len(match[1])), "")
	return at.skip(len(match[1]))
}

// looseID reads a "^id" that has a line to itself.
func (d *Document) looseID(line dsl.Span) bool {
	id := string(d.buffer[line.Start:line.End])
	if _, whole := d.Source.Line(line.Start); whole.Start < line.Start || !blockID.MatchString(id) || d.inCode(line.Start) {
		return false
	}
	d.looseIDs = append(d.looseIDs, Anchor{id, line})
	d.erase(line, "")
	return true
}

// nameBlocks gives each loose id to the block above it.
func (d *Document) nameBlocks(root ast.Node) {
	var block dsl.Span
	next := root.FirstChild()
	for _, id := range d.looseIDs {
		start := -1
		for ; next != nil && next.Pos() < id.Span.Start; next = next.NextSibling() {
			start = max(start, next.Pos())
		}
		if start >= 0 {
			block = d.lines(d.trim(dsl.Span{Start: start, End: id.Span.Start}, ""))
		}
		d.anchor(id.ID, block)
	}
}
