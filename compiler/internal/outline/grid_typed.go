package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

var (
	typedLabel = lazy.Regexp(`([^\s*_]+)`)
	typedValue = lazy.Regexp(`([+−-]?\d+(?: ?\([^()]*\))?)`)
	taggedGrid = lazy.Regexp(`(?is)^(<table\b.*?</table>)`)
	taggedRow  = lazy.Regexp(`(?is)<tr\b(.*?)</tr>`)
	taggedCell = lazy.Regexp(`(?is)<t[hd]\b[^>]*>\s*(.*?)\s*</t[hd]>`)
)

// withTypedGrids makes a table of each grid that Markdown does not take for one. Such a table has no Content.
func (l *lines) withTypedGrids(blocks []dialect.Block) []dialect.Block {
	kept := blocks[:0]
	for i := 0; i < len(blocks); i++ {
		grid, used := l.typedGrid(blocks[i:])
		if used > 0 && l.isGrid(grid) {
			kept, i = append(kept, grid), i+used-1
		} else {
			kept = append(kept, blocks[i])
		}
	}
	return kept
}

// typedGrid reads a line of labels over a line of numbers, as a copy from a PDF has them, or each
// label over its own number, as one from a web page has. It says how many blocks that takes.
func (l *lines) typedGrid(blocks []dialect.Block) (grid dialect.Block, used int) {
	const fewest, most, longest = 3, 24, 240 // labels; bytes of two lines
	var labels, values []dsl.Span
	for ; used+1 < len(blocks) && len(labels) < most; used += 2 {
		head, row := blocks[used], blocks[used+1]
		if head.Kind != dialect.BlockLine || row.Kind != dialect.BlockLine || row.Span.End-head.Span.Start > longest ||
			!unicode.IsDigit(letters.First(l.Slice(row.Content))) || strings.TrimSpace(typedValue.ReplaceAllString(l.Slice(row.Content), "")) != "" {
			break
		}
		over, under := l.captured(typedLabel, head.Content), l.captured(typedValue, row.Content)
		if len(over) != len(under) {
			break
		}
		labels, values = append(labels, over...), append(values, under...)
	}
	if len(labels) < fewest {
		return grid, 0
	}
	span := dsl.Span{Start: blocks[0].Span.Start, End: blocks[used-1].Span.End}
	return dialect.Block{Kind: dialect.BlockTable, Span: span, Rows: [][]dsl.Span{labels, values}}, used
}

// withTaggedGrids does the same for a grid in HTML that starts a line.
func (l *lines) withTaggedGrids(blocks []dialect.Block) []dialect.Block {
	const longest = 4000
	var grids []dialect.Block
	for at := 0; ; {
		next := strings.Index(l.Source.Text[at:], "\n<table")
		if next < 0 {
			break
		}
		if at += next + 1; l.Text[at] == '<' {
			continue // the tags of true HTML are blanked, so this is code
		}
		for _, table := range l.captured(taggedGrid, dsl.Span{Start: at, End: min(at+longest, len(l.Text))}) {
			grid := dialect.Block{Kind: dialect.BlockTable, Span: dsl.Span{Start: at, End: min(table.End+1, len(l.Text))}}
			grid.Rows = lists.Map(l.captured(taggedRow, table), func(row dsl.Span) []dsl.Span { return l.captured(taggedCell, row) })
			ragged := slices.ContainsFunc(grid.Rows, func(cells []dsl.Span) bool { return len(cells) != len(grid.Rows[0]) })
			if !ragged && l.isGrid(grid) {
				grids = append(grids, grid)
			}
			at = table.End
		}
	}
	if grids == nil {
		return blocks
	}
	var merged []dialect.Block
	for _, grid := range grids {
		for ; len(blocks) > 0 && blocks[0].Span.Start < grid.Span.End; blocks = blocks[1:] {
			if blocks[0].Span.Start < grid.Span.Start {
				merged = append(merged, blocks[0])
			}
		}
		merged = append(merged, grid)
	}
	return append(merged, blocks...)
}

// captured returns what a pattern's one group takes in each of its matches in the source.
func (l *lines) captured(pattern lazy.Pattern, in dsl.Span) (spans []dsl.Span) {
	for _, at := range pattern.FindAllStringSubmatchIndex(l.Source.Text[in.Start:in.End], -1) {
		spans = append(spans, dsl.Span{Start: in.Start + at[2], End: in.Start + at[3]})
	}
	return spans
}
