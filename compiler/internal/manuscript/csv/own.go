package csv

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
)

// isOwn reports whether a header is that of a .csv file that a build wrote.
func isOwn(header []string) bool { return slices.Contains(header, "meta.book") }

// inert matches the apostrophe that keeps a spreadsheet from working a text out.
var inert = lazy.Regexp(`^'(\s*[-=+@])`)

// ownRow reads a record of such a file. Its texts are Markdown already, and some
// of its columns only repeat what the next build works out again.
func ownRow(header, record []string) (row []document.Text) {
	for i, cell := range record[:min(len(record), len(header))] {
		switch title := header[i]; {
		case title == "url" || title == "meta.book" || strings.HasSuffix(title, ".value"):
		case cell == "meta.aliases":
			row = append(row, document.Plain("Aliases"))
		case cell == title || title == "name" || strings.TrimSpace(cell) == "":
			row = append(row, document.Plain(inert.ReplaceAllString(cell, "$1")))
		default:
			row = append(row, document.Verbatim(inert.ReplaceAllString(cell, "$1")))
		}
	}
	return row
}
