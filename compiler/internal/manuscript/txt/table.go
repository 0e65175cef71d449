package txt

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
)

var delimiterRow = lazy.Regexp(`^\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?$`)

// pipeTable reads a table of "| a | b |" rows, if one starts at the line, and
// returns the line after it.
func (r *reader) pipeTable(start int) int {
	header, second := r.line(start), r.line(start+1)
	fenced := strings.HasPrefix(header, "|")
	ruled := delimiterRow.MatchString(second)
	if !strings.Contains(header, "|") || !ruled && (!fenced || !strings.HasPrefix(second, "|")) {
		return start
	}
	rows := [][]document.Text{pipeCells(header)}
	at := start + 1
	for line := second; strings.HasPrefix(line, "|") || !fenced && strings.Contains(line, "|"); line = r.line(at) {
		end := at + 1
		if at > start+1 || !ruled {
			if strings.HasSuffix(header, "|") {
				end = r.rowEnd(at, len(rows[0]))
			}
			rows = append(rows, pipeCells(strings.Join(r.lines[at:end], "\n")))
		}
		at = end
	}
	r.Blocks = append(r.Blocks, document.Block{Shape: document.Table, Rows: rows, Line: start + 1})
	return at
}

// rowEnd returns the line after a row. A row that lacks its closing pipe goes on
// over the next lines, if they close it without giving it too many cells.
func (r *reader) rowEnd(start, columns int) int {
	const longestRow = 40
	pipes := 0
	for at := start; at < start+longestRow && r.line(at) != ""; at++ {
		line := r.line(at)
		if pipes += strings.Count(line, "|") - strings.Count(line, `\|`); pipes > columns+1 {
			break
		}
		if strings.HasSuffix(line, "|") {
			return at + 1
		}
	}
	return start + 1
}

func pipeCells(row string) []document.Text {
	row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, "\x00")
	var cells []document.Text
	for cell := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|") {
		cells = append(cells, document.Plain(strings.ReplaceAll(cell, "\x00", "|")))
	}
	return cells
}

// tabTable reads a table whose cells are parted by tabs, if one starts at the
// line, and returns the line after it.
func (r *reader) tabTable(start int) int {
	columns := r.tabbed(start)
	if columns == 0 {
		return start
	}
	at, grouped := start+1, r.spaced
	for ; r.line(at) != ""; at++ {
		if r.tabbed(at) > 0 {
			continue
		}
		// Where no blank line would have ended the table, a lone cell may as well be
		// the next table's title, unless this one has had groups from its first row.
		grouped = grouped || at == start+1
		if !grouped || !labelsGroup(r.line(at)) || r.tabbed(at+1) != columns {
			break
		}
	}
	if at == start+1 {
		return start
	}
	// An indent that every row shares is not an empty first column, and the empty
	// column that it gives is dropped like any other.
	var rows [][]document.Text
	for _, line := range r.lines[start:at] {
		if !strings.Contains(strings.TrimSpace(line), "\t") {
			line = indent(r.lines[start]) + strings.TrimSpace(line)
		}
		rows = append(rows, document.Plain(strings.TrimRight(line, " \t")).Split("\t"))
	}
	r.Blocks = append(r.Blocks, document.Block{Shape: document.Table, Rows: rows, Line: start + 1})
	return at
}

func indent(line string) string { return line[:len(line)-len(strings.TrimLeft(line, "\t"))] }

// tabbed returns the number of cells in a line, or 0 if it is no row.
func (r *reader) tabbed(at int) int {
	line := r.line(at)
	if _, length := document.TypedMarker(line); !strings.Contains(line[length:], "\t") {
		return 0
	}
	return strings.Count(strings.TrimRight(r.lines[at], " \t"), "\t") + 1
}

func labelsGroup(line string) bool {
	return len(line) <= 60 && !strings.HasSuffix(line, ".")
}
