package dialect

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// In the Homebrewery's tables "||" widens a cell, "^|" joins one to the cell above, and a head may have several rows.
// Markdown can say none of that, so such a table is lowered to HTML.
func init() { registerPass(500, (*Document).readSpannedTables) }

var (
	barredLines = lazy.Regexp(`(?m)(?:^\|.*\n?){2,}`)
	ruleRow     = lazy.Regexp(`^(?:\| *:?-[-\d%]*:? *)+\|?\s*$`)
	tableCell   = lazy.Regexp(`((?:\\.|[^|\\])*)(\|+|$)`)
)

type spannedCell struct {
	// Span is its words.
	dsl.Span
	column, columns, rows int
}

func (d *Document) readSpannedTables() {
	if !d.brew.is && !bytes.Contains(d.buffer, []byte("^|")) {
		return
	}
	for _, match := range barredLines.FindAllIndex(d.buffer, -1) {
		table := bytes.Clone(bytes.TrimRight(d.buffer[match[0]:match[1]], " \t\n"))
		hideLinkBars(table)
		lines := strings.Split(string(table), "\n")
		rule := slices.IndexFunc(lines, ruleRow.MatchString)
		spans := bytes.Contains(table, []byte("^|")) || d.brew.is && (rule != 1 || bytes.Contains(table, []byte("||")))
		if rule >= 0 && spans && len(table) < maxLineBytes && !d.inCode(match[0]) {
			d.lowerTable(dsl.Span{Start: match[0], End: match[0] + len(table)}, spannedRows(lines, match[0], rule), rule, lines[rule])
		}
	}
}

// spannedRows reads the cells of the lines of a table that starts at an offset, but for those of its rule.
func spannedRows(lines []string, at, rule int) (rows [][]*spannedCell) {
	above := map[int]*spannedCell{}
	for i, line := range lines {
		start := at + len("|")
		if at += len(line) + 1; i == rule {
			clear(above)
			continue
		}
		var row []*spannedCell
		column := 0
		for _, match := range tableCell.FindAllStringSubmatchIndex(strings.TrimRight(line, " \t")[1:], -1) {
			written := line[1+match[2] : 1+match[3]]
			words := strings.TrimSpace(written)
			cell := &spannedCell{column: column, columns: max(match[5]-match[4], 1), rows: 1}
			cell.Start = start + match[2] + strings.Index(written, words)
			cell.End = cell.Start + len(words)
			switch upper := above[column]; {
			case match[0] == match[1]:
			case words == "^" && upper != nil:
				upper.rows++
			default:
				if strings.HasSuffix(written, " ^") {
					cell.End = cell.Start + len(strings.TrimRight(words, " ^"))
				}
				row, above[column] = append(row, cell), cell
			}
			column += cell.columns
		}
		rows = append(rows, row)
	}
	return rows
}

// lowerTable puts tags in place of all that lies between the cells' words. The first heads rows are the table's head.
func (d *Document) lowerTable(table dsl.Span, rows [][]*spannedCell, heads int, rule string) {
	aligns := strings.Split(strings.ReplaceAll(rule, " ", ""), "|")[1:]
	at, tags := table.Start, "\n<table>"
	between := func(end int) {
		d.lower(dsl.Span{Start: at, End: end}, tags)
		blank(d.buffer[at:end], filler)
	}
	for i, row := range rows {
		name := "td"
		switch {
		case i == 0 && heads > 0:
			tags += "<thead>"
		case i == heads && heads > 0:
			tags += "</thead><tbody>"
		case i == heads:
			tags += "<tbody>"
		}
		if tags += "\n<tr>"; i < heads {
			name = "th"
		}
		for _, cell := range row {
			gap := ""
			if bytes.ContainsAny(d.buffer[cell.Start:cell.End], "*_[`\\~{") { // CommonMark reads none on the line of a tag
				gap = "\n\n"
			}
			tags += "<" + name + cell.attributes(aligns) + ">" + gap
			between(cell.Start)
			at, tags = cell.End, gap+"</"+name+">"
		}
		tags += "</tr>"
	}
	tags += map[bool]string{true: "</tbody>", false: "</thead>"}[len(rows) > heads] + "</table>\n"
	between(table.End)
}

func (c *spannedCell) attributes(aligns []string) (attributes string) {
	if c.columns > 1 {
		attributes += ` colspan="` + strconv.Itoa(c.columns) + `"`
	}
	if c.rows > 1 {
		attributes += ` rowspan="` + strconv.Itoa(c.rows) + `"`
	}
	if c.column < len(aligns) && strings.HasSuffix(aligns[c.column], ":") {
		attributes += map[bool]string{true: ` align="center"`, false: ` align="right"`}[aligns[c.column][0] == ':']
	}
	return attributes
}
