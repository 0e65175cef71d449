package manuscript

import (
	"maps"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

const month = `(?:jan|feb|fév|m[aä]r|a[bpv]r|ma[iy]|ju[nli]|a[ou]|ago|se[pt]|o[ckut]t|nov|d[eéi][cz]|ene|gen)\pL*\.?`

var (
	diceTitle = lazy.Regexp(`(?i)(?:^|[ (])\d*[dwk](?:\d+|%)(?:$|[ )+:-])|^(?:roll|die|dice)\b`)
	// date matches what a spreadsheet makes of 1-2 or 10-14, as various countries show it.
	date = lazy.Regexp(`(?i)^(?:\d+[-/.] ?\d+[-/.] ?\d+|\d+/\d+|\d+[-/. ]+` + month + `(?:[-/ ]+\d+)?|` + month + `[-/ ]+\d+(?:, \d+)?)$`)
)

// noteDoubts tells of what is likely wrong in the rows under one header, which is the first.
func (s *sheetReader) noteDoubts(rows []document.Row) {
	if rows = lists.Filter(rows, isWide); len(rows) < 2 {
		return
	}
	titles := cellTexts(rows[0].Cells)
	for x, title := range titles {
		if !diceTitle.MatchString(title) {
			continue
		}
		for _, row := range rows[1:] {
			if x < len(row.Cells) && date.MatchString(row.Cells[x].String()) {
				s.notef(row, "%q under %q is a date, which a spreadsheet makes of a range such as 1-2: type it again, with ' before it",
					row.Cells[x].String(), report.Clip(title))
			}
		}
	}
	if start := secondTable(titles, rows); start != "" {
		s.notef(rows[0], "another table seems to start at %q, and is read as more columns of the first: move it below, or to its own sheet",
			report.Clip(start))
	}
}

// secondTable returns the first cell of a table that seems to stand beside the first, or "". It
// starts after an empty column, or where the first title comes again, or at a second die.
func secondTable(titles []string, rows []document.Row) string {
	tops := map[int]string{} // the highest text of each column
	for _, row := range slices.Backward(rows) {
		for x, cell := range row.Cells {
			if cell != nil {
				tops[x] = cell.String()
			}
		}
	}
	columns := slices.Sorted(maps.Keys(tops))
	first := tops[columns[0]]
	for _, x := range columns[2:] {
		startsAgain := x < len(titles) && titles[x] != "" && tops[x-1] != tops[x] &&
			(titles[x] == first || diceTitle.MatchString(first) && diceTitle.MatchString(titles[x]) && !diceTitle.MatchString(tops[x-1]))
		if tops[x-1] == "" || startsAgain {
			return tops[x]
		}
	}
	return ""
}
