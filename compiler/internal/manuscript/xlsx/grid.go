package xlsx

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/office"
)

// A grid is the cells of one sheet, by row and column from 0.
type grid struct {
	*reader
	name string
	rows [][]document.Text
}

// at returns the cell of a name such as "B7", or nil if it has no value.
func (g *grid) at(name string) *document.Text {
	x, y, err := excelize.CellNameToCoordinates(name)
	if err != nil || y > len(g.rows) || x > len(g.rows[y-1]) {
		return nil
	}
	return &g.rows[y-1][x-1]
}

// enrich gives cells their own number formats, emphasis and links, and notes what has no value to read.
func (g *grid) enrich(root *office.Element, related map[string]office.Relationship) {
	for y, row := range numberedRows(root) {
		x := 0
		for _, c := range row.All() {
			stated, _, _ := excelize.CellNameToCoordinates(c.Attribute("r")) // the next if missing
			x = max(stated, x+1)
			g.cell(c, x, y)
		}
	}
	links := map[*document.Text]string{} // of several on one cell, the last counts
	for _, link := range root.Child("hyperlinks").All() {
		first, _, _ := strings.Cut(link.Attribute("ref"), ":")
		if cell, to := g.at(first), related[link.Attribute("id")]; cell != nil && to.External {
			links[cell] = to.Target
		}
	}
	for cell, target := range links {
		for i := range *cell {
			(*cell)[i].Link = target
		}
	}
	if office.PartFor("drawing", related)+office.PartFor("comments", related) != "" {
		g.Notef(0, "any pictures, charts and comments on the sheet %q are left out", g.name)
	}
}

// cell takes the column and the row, from 1.
func (g *grid) cell(c *office.Element, x, y int) {
	name, value, text := c.Attribute("r"), savedValue(c), g.textOf(c)
	switch {
	case c.Attribute("t") == "e":
		g.Notef(0, "%s!%s shows the error %s", g.name, name, value)
	case c.Child("f") != nil && text == nil && (c.Child("v") == nil || value == "" && c.Attribute("t") != "str"):
		g.Notef(0, "%s!%s has a formula but no value: open the file in a spreadsheet and save it", g.name, name)
	}
	if y > len(g.rows) || x > document.MaxColumns {
		return
	}
	if shown, ok := g.numbers.show(c); ok {
		g.rows[y-1] = append(g.rows[y-1], make([]document.Text, max(x-len(g.rows[y-1]), 0))...)
		g.rows[y-1][x-1] = document.Plain(shown)
	} else if x <= len(g.rows[y-1]) && text.Child("r") != nil {
		cell := &g.rows[y-1][x-1]
		// The runs say the same as the value, unless a format or an escape changes it.
		if rich := richText(text); rich.String() == cell.String() {
			*cell = rich
		}
	}
	if g.hasComma && cmp.Or(c.Attribute("t"), "n") == "n" && x <= len(g.rows[y-1]) {
		if shown := g.rows[y-1][x-1].String(); withComma(shown) != shown {
			g.rows[y-1][x-1] = document.Plain(withComma(shown))
		}
	}
}

func savedValue(c *office.Element) string {
	if v := c.Child("v"); v != nil {
		return string(v.Text)
	}
	return ""
}

// textOf returns the text that a cell holds or names, or nil.
func (r *reader) textOf(c *office.Element) *office.Element {
	if index, err := strconv.Atoi(savedValue(c)); c.Attribute("t") == "s" && err == nil && index >= 0 && index < len(r.shared) {
		return r.shared[index]
	}
	return c.Child("is")
}

// numberedRows yields a sheet's rows with their numbers, which a file may leave out.
func numberedRows(root *office.Element) iter.Seq2[int, *office.Element] {
	return func(yield func(int, *office.Element) bool) {
		number := 0
		for _, row := range root.Child("sheetData").All() {
			stated, _ := strconv.Atoi(row.Attribute("r")) // the next if missing
			if number = max(stated, number+1); !yield(number, row) {
				return
			}
		}
	}
}

func richText(text *office.Element) (rich document.Text) {
	scripts := map[string]document.Script{"superscript": document.Raised, "subscript": document.Lowered}
	for _, run := range text.All() {
		if set, words := run.Child("rPr"), run.Child("t"); run.Name == "r" && words != nil {
			rich = append(rich, document.Span{Text: string(words.Text), Style: document.Style{
				Bold: set.Child("b").On(), Italic: set.Child("i").On(), Struck: set.Child("strike").On(), Script: scripts[set.Value("vertAlign")],
			}})
		}
	}
	return rich
}

func merges(root *office.Element) (found []document.Merge) {
	for _, merge := range root.Child("mergeCells").All() {
		first, last, _ := strings.Cut(merge.Attribute("ref"), ":")
		left, top, firstErr := excelize.CellNameToCoordinates(first)
		right, bottom, lastErr := excelize.CellNameToCoordinates(last)
		if firstErr == nil && lastErr == nil && left <= right {
			found = append(found, document.Merge{Top: top - 1, Left: left - 1, Bottom: bottom, Right: right})
		}
	}
	return found
}
