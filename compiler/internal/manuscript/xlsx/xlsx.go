// Package xlsx reads a workbook's sheets as they are shown.
//
// excelize gives each cell's value in its number format, a row at a time. What
// is merged, hidden or emphasised comes from the XML, since excelize would first
// fill in every cell up to the farthest that a file names.
package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/office"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

type reader struct {
	document.Manuscript
	archive  *office.Archive
	workbook *excelize.File
	numbers  *numbers
	// hasComma says that the book has a decimal comma.
	hasComma bool
	// shared has the texts that cells name by number.
	shared []*office.Element
}

// maxSheets is there because excelize looks through all the sheets for each one.
const maxSheets = 1000

var errDamaged = errors.New("it is damaged, or is no spreadsheet: open it and save it again as .xlsx")

// Read reads the bytes of an .xlsx file. Its errors are sentences about "it".
func Read(data []byte, decimalMark string) (_ *document.Manuscript, err error) {
	defer func() {
		if recover() != nil { // excelize trusts the numbers by which parts name each other
			err = errDamaged
		}
	}()
	archive, err := office.Open(data, "spreadsheet")
	if err != nil {
		return nil, err
	}
	// excelize reads what parts it likes, so all are held to the limits first.
	parts, err := archive.AllXML()
	if err != nil {
		return nil, err
	}
	related, err := archive.Relationships("")
	if err != nil {
		return nil, err
	}
	main := office.PartFor("officeDocument", related)
	if related, err = archive.Relationships(main); err != nil {
		return nil, err
	}
	tabs := parts(main).Child("sheets").All()
	if err := checkTabs(tabs, related); err != nil {
		return nil, err
	}
	// With no lower limit, it unpacks nothing to the disk. A date with no format
	// of its own is shown as each computer likes, so it gets the one that all can read.
	workbook, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: math.MaxInt32, UnzipXMLSizeLimit: math.MaxInt32, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return nil, errDamaged
	}
	defer workbook.Close()
	numbers, err := newNumbers(parts("xl/styles.xml"), office.IsTrue(parts(main).Child("workbookPr").Attribute("date1904")))
	if err != nil {
		return nil, err
	}
	r := &reader{archive: archive, workbook: workbook, numbers: numbers, shared: parts("xl/sharedStrings.xml").All()}
	r.hasComma = decimalMark == ","
	for _, tab := range tabs {
		switch name, part := tab.Attribute("name"), related[tab.Attribute("id")]; {
		case strings.HasSuffix(strings.ToLower(tab.Attribute("state")), "hidden"):
			r.Notef(0, "the sheet %q is hidden, so it is left out", name)
		case part.Role != "worksheet":
			r.Notef(0, "the sheet %q has no cells, so it is left out", name)
		default:
			if err := r.sheet(name, part.Target, parts(part.Target)); err != nil {
				return nil, err
			}
		}
	}
	return &r.Manuscript, numbers.err
}

// checkTabs refuses two tabs with one name or one part, of which one would be lost and the other read again.
func checkTabs(tabs []*office.Element, related map[string]office.Relationship) error {
	if tabs == nil {
		return errDamaged
	} else if len(tabs) > maxSheets {
		return fmt.Errorf("it has more than the limit of %d sheets: split it", maxSheets)
	}
	names, parts := map[string]bool{}, map[string]bool{}
	for _, tab := range tabs {
		name, part := strings.ToLower(tab.Attribute("name")), strings.ToLower(related[tab.Attribute("id")].Target)
		if names[name] || parts[part] && part != "" {
			return errDamaged
		}
		names[name], parts[part] = true, true
	}
	return nil
}

// unnamed matches the names that spreadsheets give new sheets.
var unnamed = lazy.Regexp(`^(?:Sheet|Tabelle|Tabellenblatt|Feuil|Feuille|Hoja|Foglio|Blad|Planilha|Arkusz|Лист|シート|工作表) ?\d*$`)

func (r *reader) sheet(name, part string, root *office.Element) error {
	height, err := r.measure(root)
	if err != nil {
		return err
	}
	values, err := r.values(name, height)
	if err != nil {
		return err
	}
	g := grid{reader: r, name: name, rows: values}
	related, err := r.archive.Relationships(part)
	if err != nil {
		return err
	}
	g.enrich(root, related)
	rows, columns := hiddenRows(root), hiddenColumns(root)
	g.blank(rows, columns)
	if err := r.Spread(g.rows, merges(root)); err != nil {
		return err
	}
	sheet := document.Sheet{Name: unnamed.ReplaceAllString(name, "")}
	for y, row := range g.rows {
		if rows[y] {
			continue
		}
		if err := r.AddRow(&sheet, y+1, visible(row, columns)); err != nil {
			return err
		}
	}
	if sheet.Rows != nil {
		r.Sheets = append(r.Sheets, sheet)
	}
	return nil
}

// measure returns a sheet's last row with a value. It holds the sheet to the
// limit on text first, since each of its cells can name the same long one.
func (r *reader) measure(root *office.Element) (height int, _ error) {
	if root == nil {
		return 0, errDamaged
	}
	for number, row := range numberedRows(root) {
		for _, c := range row.All() {
			if len(c.All()) > 0 {
				height = number
			}
			if err := r.Repeat(1 + r.textOf(c).Size()); err != nil {
				return 0, err
			}
		}
	}
	return height, r.Repeat(max(min(height, excelize.TotalRows), len(root.Child("sheetData").All())))
}

// values returns what each cell shows, by row and column.
func (r *reader) values(name string, height int) (values [][]document.Text, _ error) {
	rows, err := r.workbook.Rows(name)
	if err != nil {
		return nil, fmt.Errorf("its sheet %q cannot be read: %w", name, err)
	}
	defer rows.Close()
	for len(values) < height && rows.Next() {
		shown, err := rows.Columns()
		if err != nil {
			return nil, errDamaged
		}
		if len(shown) > document.MaxColumns {
			return nil, document.ErrTooManyColumns
		}
		row := lists.Map(shown, document.Plain)
		if err := r.Repeat(len(row)); err != nil {
			return nil, err
		}
		values = append(values, row)
	}
	if rows.Error() != nil {
		return nil, errDamaged
	}
	return values, nil
}
