package document

import "fmt"

// A Sheet is one grid of a spreadsheet.
type Sheet struct {
	// Name is the tab's, or "" if the writer gave it none.
	Name string
	Rows []Row
}

// A Row is one that is not empty. Its cells are tidy or verbatim, and the last has text.
type Row struct {
	Cells []Text
	// Line is its line in a text file, or its number in a sheet.
	Line int
	// Apart says that an empty row is above it.
	Apart bool
}

// The limits on a spreadsheet. Empty cells count if one after them has text.
const (
	MaxColumns = 1000
	maxCells   = 2_000_000
)

// AddRow adds a row to a sheet, unless it is empty.
func (d *Manuscript) AddRow(sheet *Sheet, line int, cells []Text) error {
	width := 0
	for i, cell := range cells {
		if !cell.IsVerbatim() {
			cells[i] = cell.Tidy()
		}
		if cells[i] != nil {
			width = i + 1
		}
	}
	if width == 0 {
		d.gap = true
		return nil
	}
	if d.cells += width; width > MaxColumns {
		return ErrTooManyColumns
	} else if d.cells > maxCells {
		return fmt.Errorf("it has more than the limit of %d cells: split it", maxCells)
	}
	sheet.Rows, d.gap = append(sheet.Rows, Row{cells[:width], line, d.gap}), false
	return nil
}

// ErrTooManyColumns refuses a spreadsheet with a wider row.
var ErrTooManyColumns = fmt.Errorf("it has more than the limit of %d columns: delete those that the book does not need", MaxColumns)
