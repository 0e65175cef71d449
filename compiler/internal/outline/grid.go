package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// A gridCell is a value that a grid has for one of a kind's labels.
type gridCell struct {
	label string
	value dsl.Span
}

// gridCells returns the values of a table that has one row, and only a kind's
// labels over it, as a creature's scores have. For any other block it returns nil.
func (l *lines) gridCells(kind *system.Kind, block dialect.Block) []gridCell {
	const mostRows = 24
	if block.Kind != dialect.BlockTable || len(block.Rows) < 2 || len(block.Rows) > mostRows {
		return nil
	}
	rows := slices.DeleteFunc(slices.Clone(block.Rows), func(cells []dsl.Span) bool { return !hasCells(cells) })
	if cells := l.underLabels(kind, rows); cells != nil || !kind.Gained || len(rows) < 2 {
		return cells
	}
	// The labels may run down its side, under a head or not. So do those of a table that explains them.
	for _, rows := range [][][]dsl.Span{rows, rows[1:]} {
		cells := l.underLabels(kind, transposed(rows))
		if cells != nil && !slices.ContainsFunc(cells, func(cell gridCell) bool { return !l.mayHold(kind, kind.Label(cell.label), cell.value) }) {
			return cells
		}
	}
	return nil
}

// underLabels reads a row of labels, a row of values, and perhaps a row of the signed numbers that follow those.
func (l *lines) underLabels(kind *system.Kind, rows [][]dsl.Span) (cells []gridCell) {
	if len(rows) < 2 || len(rows) > 3 || len(rows[0]) < 2 {
		return nil
	}
	for i, head := range rows[0] {
		field := kind.Labelled(l.Part(head).Text)
		if field == nil || isModifier(field, l.Part(rows[1][i]).Text) ||
			slices.ContainsFunc(cells, func(cell gridCell) bool { return cell.label == field.Label }) {
			return nil
		}
		if cells = append(cells, gridCell{field.Label, rows[1][i]}); len(rows) == 3 {
			followers, under := kind.Followers(field), l.Part(rows[2][i])
			under = subPart(l.Document, under, strings.Trim(under.Text, "()"))
			if _, signed := numeral.Sign(under.Text); followers == nil || !followers[0].Signed || signed == 0 && under.Text != "0" {
				return nil
			}
			cells = append(cells, gridCell{followers[0].Label, under.Span})
		}
	}
	return cells
}

func transposed(rows [][]dsl.Span) [][]dsl.Span {
	columns := make([][]dsl.Span, len(rows[0]))
	for _, cells := range rows {
		for i, cell := range cells {
			columns[i] = append(columns[i], cell)
		}
	}
	return columns
}

// isModifier reports whether a cell has a plus that the field's own value would not, and so is some other number.
func isModifier(field *system.Field, cell string) bool {
	return field.Type == schema.TypeNumber && !field.Signed && strings.HasPrefix(cell, "+")
}

func hasCells(cells []dsl.Span) bool {
	return slices.ContainsFunc(cells, func(cell dsl.Span) bool { return cell.End > cell.Start })
}

// withGridsEnded takes the lines right under such a table for lines. Markdown would make them rows.
func (l *lines) withGridsEnded(blocks []dialect.Block) []dialect.Block {
	if !slices.ContainsFunc(blocks, func(block dialect.Block) bool { return len(block.Rows) > 2 }) {
		return blocks
	}
	ended := make([]dialect.Block, 0, len(blocks))
	for _, block := range blocks {
		grid := block
		if len(block.Rows) > 2 && !slices.ContainsFunc(block.Rows[2:], l.isRow) {
			_, third := l.Source.Line(block.Rows[2][0].Start)
			grid.Rows, grid.Span.End, grid.Content.End = block.Rows[:2], third.Start, third.Start
		}
		if len(grid.Rows) == len(block.Rows) || !l.isGrid(grid) {
			ended = append(ended, block)
			continue
		}
		ended = append(ended, grid)
		for _, cells := range block.Rows[2:] {
			_, line := l.Source.Line(cells[0].Start)
			line.End = min(line.End+1, len(l.Text))
			ended = append(ended, dialect.Block{Kind: dialect.BlockLine, Span: line, Content: cells[0]})
		}
	}
	return ended
}

func (l *lines) isRow(cells []dsl.Span) bool {
	_, row := l.Source.Line(cells[0].Start)
	return strings.Contains(l.Slice(row), "|")
}

func (l *lines) isGrid(block dialect.Block) bool {
	return slices.ContainsFunc(l.kinds, func(kind *system.Kind) bool { return l.gridCells(kind, block) != nil })
}

// grid reads a table as fields of the open entry, if it gives only fields that are still to come.
func (r *reader) grid(block dialect.Block) bool {
	if r.entry == nil || r.inParts {
		return false
	}
	cells := r.gridCells(r.entry.kind, block)
	if cells == nil || slices.ContainsFunc(cells, func(cell gridCell) bool { return r.entry.gives(r.entry.kind.Label(cell.label)) }) {
		return false
	}
	for _, cell := range cells {
		r.entry.add(r.Document, cell.label, cell.value)
	}
	r.entry.gained = true
	return true
}
