package markup

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"github.com/rulewright/rulewright/internal/markdown"
)

// A cell of sentences must not be squeezed to the width of one word on a
// phone, and a word too long for any column must not push a table off paper.
const (
	longCell = 60
	longWord = 28
)

// phoneWidth is about how many characters of a table fit across a phone.
const phoneWidth = 44

const tableEnd = "</table></div>\n"

// openTable puts a table in a box that scrolls, which must be within reach of
// the keyboard. A table is broad if it cannot be narrowed to a phone's width.
func (w *writer) openTable(table ast.Node) {
	rows, total := w.cellTexts(table, nil), 0
	for _, width := range columnWidths(rows) {
		total += width
	}
	w.out.tableRoll(rows, w.book)
	if total > phoneWidth {
		w.out.Raw(`<div class="scroll broad" tabindex="0"><table>`)
	} else {
		w.out.Raw(`<div class="scroll" tabindex="0"><table>`)
	}
}

// Tables returns the words in the cells of each table of a text, with the header as its first row.
func Tables(source string) (tables [][][]string) {
	w := writer{source: []byte(source)}
	_ = ast.Walk(markdown.Parse(w.source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		element, isHTML := node.(*markdown.Element)
		if entering && (node.Kind() == east.KindTable || isHTML && element.Name == "table") {
			tables = append(tables, w.cellTexts(node, nil))
		}
		return ast.WalkContinue, nil
	})
	return tables
}

// leastWidth is how many characters a cell needs, with its padding.
func leastWidth(words string) int {
	const padding = 2
	if len(words) > longCell {
		return longWord + padding
	}
	return longestWord(words) + padding
}

func longestWord(words string) (length int) {
	for word := range strings.FieldsSeq(words) {
		length = max(length, utf8.RuneCountInString(word))
	}
	return length
}

// cellTexts adds the rows of a table of Markdown or of HTML.
func (w *writer) cellTexts(parent ast.Node, rows [][]string) [][]string {
	for row := parent.FirstChild(); row != nil; row = row.NextSibling() {
		if element, ok := row.(*markdown.Element); ok && element.Name != "tr" {
			if element.Name != "caption" {
				rows = w.cellTexts(row, rows)
			}
			continue
		}
		cells := make([]string, 0, row.ChildCount())
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, strings.TrimSpace(w.plainText(cell)))
		}
		rows = append(rows, cells)
	}
	return rows
}

// columnWidths finds the least width of each column.
func columnWidths(rows [][]string) (widths []int) {
	for _, row := range rows {
		for column, cell := range row {
			if column == len(widths) {
				widths = append(widths, 0)
			}
			widths[column] = max(widths[column], leastWidth(cell))
		}
	}
	return widths
}

func (w *writer) cellTags(cell *east.TableCell) (open, closed string) {
	name := "td"
	if cell.Parent().Kind() == east.KindTableHeader && cell.HasChildren() {
		name = "th"
	}
	return "<" + name + w.cellClass(cell, cell.Alignment.String()) + ">", "</" + name + ">"
}

// cellClass returns a cell's class attribute, if it needs one.
func (w *writer) cellClass(cell ast.Node, alignment string) string {
	var classes []string
	if alignment == "right" || alignment == "center" {
		classes = append(classes, alignment)
	}
	words := w.plainText(cell)
	if len(words) > longCell {
		classes = append(classes, "long")
	}
	if longestWord(words) > longWord {
		classes = append(classes, "unbroken")
	}
	if classes == nil {
		return ""
	}
	return ` class="` + strings.Join(classes, " ") + `"`
}
