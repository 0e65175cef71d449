package xlsx_test

import (
	"archive/zip"
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/xlsx"
)

// pack makes a workbook of one sheet, given what its sheet and its shared texts hold, and the number format of style 1.
func pack(t testing.TB, sheet, shared, format string) []byte {
	const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	const spaces = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + office + `">`
	related := func(role, target, more string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="1" Type="` + office + "/" + role + `" Target="` + target + `" ` + more + `/></Relationships>`
	}
	var file bytes.Buffer
	packer := zip.NewWriter(&file)
	for _, part := range [][2]string{
		{"_rels/.rels", related("officeDocument", "xl/workbook.xml", "")},
		{"xl/workbook.xml", `<workbook` + spaces + `<sheets><sheet name="Fuel" sheetId="1" r:id="1"/></sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", related("worksheet", "worksheets/sheet1.xml", "")},
		{"xl/worksheets/sheet1.xml", `<worksheet` + spaces + sheet + `</worksheet>`},
		{"xl/worksheets/_rels/sheet1.xml.rels", related("hyperlink", "https://example.com", `TargetMode="External"`)},
		{"xl/sharedStrings.xml", `<sst` + spaces + shared + `</sst>`},
		{"xl/styles.xml", `<styleSheet` + spaces + `<numFmts><numFmt numFmtId="164" formatCode='` + format + `'/></numFmts>` +
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`},
	} {
		content, err := packer.CreateHeader(&zip.FileHeader{Name: part[0]})
		if err == nil {
			_, err = content.Write([]byte(part[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// shown returns the rows of a workbook's one sheet, with " / " between them.
func shown(t *testing.T, sheet, format string) string {
	t.Helper()
	read, err := xlsx.Read(pack(t, sheet, "", format), ".")
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, sheet := range read.Sheets {
		for _, row := range sheet.Rows {
			rows = append(rows, document.Joined(row.Cells, "|").String())
		}
	}
	return strings.Join(rows, " / ")
}

func TestNumbersAreReadAsTheyAreShown(t *testing.T) {
	for _, c := range []struct{ format, values, want string }{
		{`[>=100]0" gp";0" sp"`, "5 100 -5", "5 sp / 100 gp / -5 sp"},
		{`[>=100]0" gp";[>=10]0" sp";0" cp"`, "150 15 1", "150 gp / 15 sp / 1 cp"},
		{`[=1]0" turn";0" turns"`, "1 2 0", "1 turn / 2 turns / 0 turns"},
		{`[>5]"many"`, "6 2", "many / 2"},
		{`"d"General`, "6 2.5", "d6 / d2.5"},
		{`General\ \f\t\.`, "30 -5", "30 ft. / -5 ft."},
		{`"1d10+"0`, "3", "1d10+3"},
		{`0"d10; or so"`, "12", "12d10; or so"},
		{`+0;-0;"—"`, "2 -2 0", "+2 / -2 / —"},
		{`+General;-General`, "2 -2 0", "+2 / -2 / +0"},
		{`0;;`, "2 -2 0", "2"},
		{`;;;`, "2", ""},
		{`# ?/?`, "0.125 1.5 2 0 -0.25 0.99", "1/8 / 1 1/2 / 2 / 0 / -1/4 / 1"},
		{`#\ ??/??" lb"`, "0.0625", "1/16 lb"},
		{`?/?`, "0.125 1.5", "1/8 / 3/2"},
		{`# ?/8`, "0.5 1.125", "4/8 / 1 1/8"},
		{`#,##0.00\ [$€-407];[Red]\(#,##0.00\)`, "1234.5 -3", "1,234.50 € / (3.00)"},
		{`_($* #,##0_);_($* \(#,##0\);_($* "-"??_);_(@_)`, "1200 0", "$1,200 / $-"},
		{`0.0%`, "0.255", "25.5%"},
		{`#,##0,"k"`, "12000", "12k"},
		{`00\-00`, "1234", "12-34"},
		{`0"/day"`, "3", "3/day"},
		{`0.00E+00`, "12345", "1.23E+04"},
		{`[$-409]d\-mmm;@`, "45293", "2-Jan"},
		{`@`, "7", "7"},
	} {
		sheet := ""
		for value := range strings.FieldsSeq(c.values) {
			sheet += `<row><c s="1"><v>` + value + `</v></c></row>`
		}
		if got := shown(t, "<sheetData>"+sheet+"</sheetData>", html.EscapeString(c.format)); got != c.want {
			t.Errorf("%s shows %s as %q, want %q", c.format, c.values, got, c.want)
		}
	}
}

func TestWhatIsHiddenStaysHidden(t *testing.T) {
	row := func(settings, values string) string {
		return "<row " + settings + "><c><v>" + strings.ReplaceAll(values, " ", "</v></c><c><v>") + "</v></c></row>"
	}
	rows := func(first, second string) string {
		return "<sheetData>" + row(first, "1 2 3") + row(second, "4  6") + row("", "7 8 9") + "</sheetData>"
	}
	for _, c := range []struct{ name, sheet, want string }{
		{"a column of no width", `<cols><col min="2" max="2" width="0"/></cols>` + rows("", ""), "1|3 / 4|6 / 7|9"},
		{"columns of no width by default", `<sheetFormatPr defaultColWidth="0"/><cols><col min="1" max="1" width="9"/></cols>` + rows("", ""),
			"1 / 4 / 7"},
		{"a row of no height", rows(`ht="15"`, `ht="0"`), "1|2|3 / 7|8|9"},
		{"a merge from a hidden column", `<cols><col min="1" max="1" hidden="1"/></cols>` + rows("", "") +
			`<mergeCells><mergeCell ref="A2:B2"/></mergeCells>`, "2|3 / 6 / 8|9"},
		{"a merge from a hidden row", rows(`hidden="1"`, "") + `<mergeCells><mergeCell ref="B1:B2"/></mergeCells>`, "4|6 / 7|8|9"},
	} {
		if got := shown(t, c.sheet, "0"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	const shared = `<si><t>Wax</t></si><si><r><rPr><b/><vertAlign val="superscript"/></rPr><t>Hot</t></r><r><t> oil</t></r></si>`
	f.Add(`<cols><col min="3" max="4" hidden="1"/></cols><sheetData><row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" t="s"><v>1</v></c>`+
		`<c r="C2"><v>3</v></c></row><row hidden="1"><c t="inlineStr"><is><t>a</t></is></c></row></sheetData>`+
		`<mergeCells><mergeCell ref="A2:B4"/></mergeCells><hyperlinks><hyperlink ref="A2:A3" r:id="1"/></hyperlinks>`, shared, "0")
	for _, format := range []string{`#,##0.00 "gp";[Red](0%)`, "?/?", "[h]:mm d-mmm-yy", "0.0E+00", `[=1]"d"General;# ?/8`} {
		f.Add(`<sheetData><row><c s="1"><v>1234.5</v></c><c s="2"><v>45293</v></c>`+
			`<c t="e"><v>#REF!</v></c><c><f>A1</f></c></row></sheetData>`, "", format)
	}
	f.Fuzz(func(t *testing.T, sheet, shared, format string) {
		read, err := xlsx.Read(pack(t, sheet, shared, format), ".")
		if err != nil {
			return
		}
		for _, sheet := range read.Sheets {
			line := 0
			for _, row := range sheet.Rows {
				if row.Line <= line || len(row.Cells) > document.MaxColumns || row.Cells[len(row.Cells)-1].String() == "" {
					t.Errorf("after row %d comes %+v", line, row)
				}
				line = row.Line
			}
		}
	})
}

func TestNumbersGetTheBooksDecimalMark(t *testing.T) {
	const cells = `<c r="A1"><v>1.125</v></c><c r="B1" s="1"><v>1200</v></c><c r="C1" t="inlineStr"><is><t>1.200</t></is></c>`
	read, err := xlsx.Read(pack(t, `<sheetData><row r="1">`+cells+`</row></sheetData>`, "", "#,##0.0"), ",")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := document.Joined(read.Sheets[0].Rows[0].Cells, "|").String(), "1,125|1.200,0|1.200"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
