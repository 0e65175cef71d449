package search

import (
	"maps"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
)

// A table's text has a line for its head and one for each row.
const (
	betweenRows  = "\n"
	betweenCells = " · "
)

// bestRow returns the first of a table's rows that has the most of the stems,
// best of all in its first cell. Those in the table's name and head do not
// count, so there is no row if the table as a whole was asked for.
func (c *catalog) bestRow(name, text string, stems map[string]bool) string {
	stems = maps.Clone(stems)
	rows := strings.Split(text, betweenRows)
	for _, word := range fold.Words(name + " " + rows[0]) {
		stem, _ := c.Words.stem(word, c.Language)
		delete(stems, stem)
	}
	count := func(words []string) int {
		found := map[string]bool{}
		for _, word := range words {
			if stem, _ := c.Words.stem(word, c.Language); stems[stem] {
				found[stem] = true
			}
		}
		return len(found)
	}
	best, most := "", 0.0
	for _, row := range rows[1:] {
		cell, _, _ := strings.Cut(row, betweenCells)
		inCell := fold.Words(cell)
		if score := float64(count(fold.Words(row))) + float64(count(inCell))/float64(len(inCell)+1); score > most {
			best, most = row, score
		}
	}
	return best
}
