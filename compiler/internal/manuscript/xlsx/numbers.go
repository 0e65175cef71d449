package xlsx

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/office"
	"github.com/rulewright/rulewright/internal/lazy"
)

// longestFormat is in bytes. Excel allows a number format 255 characters, and excelize reads it for each cell.
const longestFormat = 1024

// builtIn has the formats that a file may name by number alone, and that excelize shows otherwise than Excel.
var builtIn = map[string]string{
	"12": "# ?/?", "13": "# ??/??",
	"41": `#,##0;(#,##0);"-"`, "42": `$#,##0;$(#,##0);$"-"`, "43": `#,##0.00;(#,##0.00);"-"`, "44": `$#,##0.00;$(#,##0.00);$"-"`,
}

// numbers shows the cells whose format is the writer's own, or one of [builtIn].
type numbers struct {
	// byStyle has the formats by the number of a cell's style.
	byStyle map[string]format
	// scratch has one cell, in one format, since excelize formats only what is in a cell.
	scratch *excelize.File
	err     error
}

const scratchSheet, scratchCell = "Sheet1", "A1"

func newNumbers(styles *office.Element, is1904 bool) (*numbers, error) {
	formats := map[string]format{}
	for id, code := range builtIn {
		formats[id] = readFormat(code)
	}
	for _, own := range styles.Child("numFmts").All() {
		if len(own.Attribute("formatCode")) > longestFormat {
			return nil, errDamaged
		}
		formats[own.Attribute("numFmtId")] = readFormat(cmp.Or(own.Attribute("formatCode"), "General"))
	}
	n := &numbers{byStyle: map[string]format{}, scratch: excelize.NewFile()}
	for i, style := range styles.Child("cellXfs").All() {
		n.byStyle[strconv.Itoa(i)] = formats[style.Attribute("numFmtId")]
	}
	style, err := n.scratch.NewStyle(&excelize.Style{CustomNumFmt: new(`0" "`)})
	return n, cmp.Or(err, n.scratch.SetCellStyle(scratchSheet, scratchCell, scratchCell, style),
		n.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &is1904}))
}

// show reports false for a cell that is not one of those.
func (n *numbers) show(c *office.Element) (string, bool) {
	f := n.byStyle[c.Attribute("s")]
	value, err := strconv.ParseFloat(savedValue(c), 64)
	if len(f) == 0 || cmp.Or(c.Attribute("t"), "n") != "n" || err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return "", false
	}
	return f.show(value, n.plain), true
}

func (n *numbers) plain(value float64, code string) string {
	n.scratch.Styles.NumFmts.NumFmt[0].FormatCode = code
	setErr := n.scratch.SetCellFloat(scratchSheet, scratchCell, value, -1, 64)
	shown, err := n.scratch.GetCellValue(scratchSheet, scratchCell)
	n.err = cmp.Or(n.err, setErr, err)
	return shown
}

var (
	// oneNumber leaves out dates and times.
	oneNumber = lazy.Regexp(`^(\D*)(\d+(?:,\d{3})*(?:\.\d+)?)(\D*)$`)
	swapMarks = strings.NewReplacer(",", ".", ".", ",")
)

// withComma turns 1,200.5 into 1.200,5. A workbook keeps no marks of its own, and excelize gives it the English ones.
func withComma(shown string) string {
	if parts := oneNumber.FindStringSubmatch(shown); parts != nil {
		return parts[1] + swapMarks.Replace(parts[2]) + parts[3]
	}
	return shown
}
