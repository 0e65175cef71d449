package xlsx

import (
	"slices"
	"strconv"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/office"
)

// A column's width is in characters, and a row's height in points. Less than these is a pixel at most.
const narrowest, lowest = 0.2, 1

// isHidden reports whether a row or a column is hidden, or has no size to speak of.
func isHidden(line *office.Element, size string, least float64) bool {
	stated, err := strconv.ParseFloat(size, 64)
	return office.IsTrue(line.Attribute("hidden")) || err == nil && stated < least
}

// hiddenColumns says of each column whether it is hidden.
func hiddenColumns(root *office.Element) []bool {
	hidden := slices.Repeat([]bool{isHidden(nil, root.Child("sheetFormatPr").Attribute("defaultColWidth"), narrowest)}, document.MaxColumns)
	for _, columns := range root.Child("cols").All() {
		first, _ := strconv.Atoi(columns.Attribute("min")) // none if missing
		last, _ := strconv.Atoi(columns.Attribute("max"))
		hides := isHidden(columns, columns.Attribute("width"), narrowest)
		for x := max(first, 1); x <= min(last, len(hidden)); x++ {
			hidden[x-1] = hides
		}
	}
	return hidden
}

func hiddenRows(root *office.Element) map[int]bool {
	hidden := map[int]bool{}
	for number, row := range numberedRows(root) {
		if isHidden(row, row.Attribute("ht"), lowest) {
			hidden[number-1] = true
		}
	}
	return hidden
}

// blank empties the hidden cells, so that no merge spreads them into view.
func (g *grid) blank(rows map[int]bool, columns []bool) {
	for y, row := range g.rows {
		for x := range row {
			switch {
			case row[x] == nil:
			case rows[y]:
				row[x] = nil
				g.Notef(0, "the rows of the sheet %q that are hidden, or filtered out, are left out", g.name)
			case columns[x]:
				row[x] = nil
				g.Notef(0, "the hidden columns of the sheet %q are left out", g.name)
			}
		}
	}
}

// visible closes up a row over its hidden columns, which would otherwise look like a gap between two tables.
func visible(row []document.Text, hidden []bool) (cells []document.Text) {
	for x, cell := range row {
		if !hidden[x] {
			cells = append(cells, cell)
		}
	}
	return cells
}
