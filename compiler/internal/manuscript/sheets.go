package manuscript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// The ranks of the headings in a sheet's chapter.
const (
	rankSheet       = iota + 1
	rankSheetTitle  // a lone cell above a header
	rankKindSection // the section that a kind's entries need
	rankRowGroup    // a lone cell among entries, and one more for each heading that gives a field
)

// A sheetReader makes a chapter of a sheet.
type sheetReader struct {
	*importer
	name string
	// called has the sheet's names, which may say what it holds. So may chapter, its
	// heading, and title, the last heading above a header.
	called, chapter, title string
	// inEntry says that the last heading is an entry's, which would take whatever came next.
	inEntry bool
}

// readSheets makes the blocks of a spreadsheet, and returns its title.
func (m *importer) readSheets(title, file string) string {
	for i, sheet := range m.Sheets {
		rows, heading := sheet.Rows, sheet.Name
		if heading == "" && len(rows) > 1 && isSheetTitle(rows[0]) && slices.ContainsFunc(rows, isWide) {
			heading, rows = lone(rows[0]).String(), rows[1:]
			if len(m.Sheets) == 1 {
				title = heading
			}
		}
		s := &sheetReader{importer: m, name: sheet.Name, called: heading}
		if len(m.Sheets) == 1 {
			heading, s.called = cmp.Or(heading, title), heading+" "+file
		}
		if len(sheet.Rows) > 0 {
			s.chapter = cmp.Or(heading, fmt.Sprint("Sheet ", i+1))
			s.heading(document.Plain(s.chapter), rankSheet).opens = true
			s.read(rows)
		}
	}
	return title
}

func (s *sheetReader) notef(row document.Row, format string, args ...any) {
	if s.name == "" && len(s.Sheets) == 1 {
		s.Notef(row.Line, format, args...)
		return
	}
	s.Notef(0, "%s, row %d: %s", cmp.Or(s.name, "a sheet with no name"), row.Line, fmt.Sprintf(format, args...))
}

func (s *sheetReader) heading(text document.Text, rank int) *block {
	b := &block{Block: document.Block{Shape: document.Heading, Text: oneLine(text)}, rank: rank}
	if s.blocks, s.inEntry = append(s.blocks, b), false; rank == rankSheetTitle {
		s.title = b.Text.String()
	}
	return b
}

// leaveEntry ends an entry, if one is open, with a heading for what has no title.
func (s *sheetReader) leaveEntry(title string) {
	if s.inEntry {
		s.heading(document.Plain(title), rankSheetTitle)
	}
}

func filled(row document.Row) []document.Text {
	return slices.DeleteFunc(slices.Clone(row.Cells), func(cell document.Text) bool { return cell == nil })
}

func isWide(row document.Row) bool { return len(filled(row)) > 1 }

// lone returns the text of a row that has only one.
func lone(row document.Row) document.Text { return row.Cells[len(row.Cells)-1] }

func isSheetTitle(row document.Row) bool {
	text := lone(row).String()
	return !isWide(row) && isShort(text) && !endsWith(text, ".!?") && !strings.Contains(text, "\n") && !strings.HasPrefix(text, "#")
}

// remark keeps a row as a paragraph.
func (s *sheetReader) remark(row document.Row) {
	s.leaveEntry("Notes")
	cells := slices.CompactFunc(filled(row), slices.Equal)
	s.tidyParagraph(document.Block{Text: document.Joined(cells, " ")})
}

// read takes each run of rows under one header, and the titles above it.
func (s *sheetReader) read(rows []document.Row) {
	if !slices.ContainsFunc(rows, isWide) {
		s.table(rows)
		return
	}
	for len(rows) > 0 {
		end := 1
		switch row := rows[0]; {
		case !isWide(row) && !s.topsColumns(rows):
			if len(rows) == 1 || !isSheetTitle(row) {
				s.remark(row)
			} else if !strings.EqualFold(lone(row).String(), s.chapter) {
				s.heading(lone(row), rankSheetTitle)
			}
		default:
			h := s.headerOf(row)
			end = s.end(rows, h)
			if s.noteDoubts(rows[:end]); h != nil {
				s.entries(h, rows[0], rows[1:end])
			} else {
				s.table(rows[:end])
			}
		}
		rows = rows[end:]
	}
}

// topsColumns reports whether a row is a header whose first cell, above the
// names of the rows, is empty, and which has only one more.
func (s *sheetReader) topsColumns(rows []document.Row) bool {
	return len(rows) > 1 && len(rows[0].Cells) == 2 && len(rows[1].Cells) == 2 && isWide(rows[1]) && !rows[1].Apart
}

// headerOf returns nil for a row that is not a header, or that heads a table
// from which the compiler takes entries by itself.
func (s *sheetReader) headerOf(row document.Row) *header {
	if s.game.tableOf(cellTexts(row.Cells)) != nil {
		return nil
	}
	return s.findHeader(row, s.called+" "+s.title)
}

// end returns how many rows belong with the first, which is their header.
func (s *sheetReader) end(rows []document.Row, h *header) int {
	const preamble = 10 // rows that may stand above a header with no empty one between
	titles, width, start := cellTexts(rows[0].Cells), len(filled(rows[0])), 1
	for i := 1; i < len(rows); i++ {
		row := rows[i]
		if !isWide(row) {
			continue
		}
		// The lone cells above a row are its titles, if it starts another table.
		apart := slices.ContainsFunc(rows[start:i+1], func(r document.Row) bool { return r.Apart })
		switch cells := cellTexts(row.Cells); {
		case h == nil && apart && start > 1 && (cells[0] != "" && cells[0] == titles[0] || endsNumbers(rows[start-1], row)):
			return start
		case slices.Equal(cells, titles):
		case h != nil && apart && !h.suits(row) && i+1 < len(rows) && !h.suits(rows[i+1]),
			h == nil && apart && (len(filled(row)) > width || start < i && start > 1 && len(filled(row)) != width),
			(apart || h == nil && i <= preamble || h != nil && !h.suits(row)) && s.mayBeHeader(cells):
			return start
		}
		width, start = max(width, len(filled(row))), i+1
	}
	return len(rows)
}

var rollResult = lazy.Regexp(`^\d+(?: ?[-–] ?\d+|\+)?$`)

// endsNumbers reports whether a row breaks a first column of a die's results.
func endsNumbers(above, row document.Row) bool {
	return rollResult.MatchString(above.Cells[0].String()) && row.Cells[0] != nil && !rollResult.MatchString(row.Cells[0].String())
}

func (s *sheetReader) mayBeHeader(titles []string) bool {
	return s.game.tableOf(titles) != nil || slices.ContainsFunc(s.game.kinds, func(k *kind) bool {
		h := k.readHeader(titles)
		return h.matched >= 2 || h.name >= 0 && (h.matched > 0 || h.text >= 0)
	})
}

func (s *sheetReader) table(rows []document.Row) {
	if len(rows) == 1 {
		s.remark(rows[0])
		return
	}
	s.leaveEntry(report.Clip(oneLine(document.Joined(rows[0].Cells, ", ")).String()))
	s.tidyTable(document.Block{Shape: document.Table, Rows: lists.Map(rows, func(row document.Row) []document.Text { return row.Cells })})
}
