package dialect

import (
	"encoding/csv"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/markdown"
)

// notionRelation is the address that Notion writes after the name of each page that a cell refers to.
var notionRelation = lazy.Regexp(` \([^()\s]*[0-9a-f]{32}[^()\s]*\)`)

// readDatabase lowers the CSV file of a database that Notion exported to a table. None of it is Markdown.
func (d *Document) readDatabase() {
	reader := csv.NewReader(strings.NewReader(d.Source.Text))
	reader.LazyQuotes, reader.FieldsPerRecord = true, -1
	rows, _ := reader.ReadAll() // with those settings it takes any text
	columns := 0
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	if columns*len(rows) > maxCells {
		d.refuse(0, "split the database", "this chapter's tables have more cells than the limit of %d", maxCells)
		return
	}
	var table strings.Builder
	for i, row := range rows {
		for _, cell := range append(row, make([]string, columns-len(row))...) {
			table.WriteString("| " + markdown.Escape(letters.OneLine(notionRelation.ReplaceAllString(withoutPrivate(cell), ""))) + " ")
		}
		if table.WriteString("|\n"); i == 0 {
			table.WriteString(strings.Repeat("|---", columns) + "|\n")
		}
	}
	whole := dsl.Span{End: len(d.buffer)}
	blank(d.buffer, filler)
	d.Text = string(d.buffer)
	if len(rows) > 0 {
		d.lower(whole, table.String())
		d.Blocks = []Block{{Kind: BlockCode, Span: whole, Content: whole}}
	}
}
