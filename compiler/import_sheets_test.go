package compiler_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

const drip = "## Drip · First · 1\n\nTouch · instant\n\nIt drips; slowly, too.\n"

func TestImportReadsCSVHoweverItIsSaved(t *testing.T) {
	for name, text := range map[string]string{
		"commas":       "Name,Circle,Oil,Reach,Lasts,Text\nDrip,First,1,Touch,instant,\"It drips; slowly, too.\"\n",
		"semicolons":   "\ufeffName;Circle;Oil;Reach;Lasts;Text\r\n;;;;;\r\nDrip;First;1;Touch;instant;\"It drips; slowly, too.\"\r\n",
		"tabs":         "Name\tCircle\tOil\tLimit\tReach\tLasts\tText\nDrip\tFirst\t1\t\tTouch\tinstant\tIt drips; slowly, too.",
		"a stated one": "sep=~\nName~Circle~Oil~Reach~Lasts~Text\nDrip~First~1~Touch~instant~It drips; slowly, too.",
		"by hand": "charm, CIRCLE, Oil (drams), reach:, Lasts, Limit, Effect\n\n" +
			" Drip , First, 1, Touch, instant, —, \"It drips; slowly, too.\"",
		"a margin": ",,\n,Charms,\n\n,Text,Lasts,Reach,Oil,Circle,Name,\n,\"It drips; slowly, too.\",instant,Touch,1,First,Drip,\n",
	} {
		imported, result := importText(t, "a.csv", text)
		if got := importedChapters(imported); !strings.HasSuffix(got, "\n\n"+drip) || len(imported.Notes)+len(result.Diagnostics) > 0 {
			t.Errorf("%s: got\n%s%v %v", name, got, imported.Notes, result.Diagnostics)
		}
	}
}

func TestImportSheets(t *testing.T) {
	const charms = "Name,Circle,Oil,Text\n"
	checkImports(t, []importCase{
		{name: "fields that only a heading gives", file: "a.csv",
			text: "Name,Guild,Circle,Oil,Secret\nDrip,Chandlers,First,1,TRUE\nDrop,Chandlers,First,1,FALSE\nPane,Glaziers,First,1,",
			want: "## Chandlers\n\n### Drip (Secret) · First · 1\n\n### Drop · First · 1\n\n## Glaziers\n\n### Pane · First · 1\n"},
		{name: "a title, groups and a repeated header", file: "a.csv",
			text: "Our charms\n" + charms + "Tallow\nDrip,First,1\n" + charms + "Beeswax\nDrop,First,1",
			want: "# Our charms\n\n## Tallow\n\n### Drip · First · 1\n\n## Beeswax\n\n### Drop · First · 1\n"},
		{name: "lines in a cell, and other columns", file: "a.csv",
			text: "Name,Circle,Oil,Text,Artist,Aliases\nDrip,First,1,\"A 5\"\" *drop*:\n• falls\n# twice\",Ives 2\",Drib",
			want: "A 5\" \\*drop\\*:\n\n- falls\n\n\\# twice\n\nArtist: Ives 2\"\n\nAliases: Drib\n"},
		{name: "more semicolons within a cell than commas outside", file: "a.csv",
			text: charms + "Drip,First,1,\"One.\nA; b.\nC; d.\nE; f.\"", want: "## Drip · First · 1\n\nOne.\n\nA; b."},
		{name: "a kind's section", file: "a.csv",
			text: "Trade,Tools\nLamplighter,a pole\nSweep,a brush", want: "## Trades\n\n### Lamplighter\n\nTools: a pole\n\n### Sweep\n"},
		{name: "a second table", file: "a.csv",
			text: charms + "Drip,First,1\n,,\nd2,Weather\n1,Rain\n2,Snow", want: "## Drip · First · 1\n\n## d2, Weather\n\n| d2 | Weather |"},
		{name: "die tables, one below another", file: "a.csv",
			text: "d2,Weather\n1,Rain\n,\n2,Snow\n,\nLoot\nd4,Item\n1-4,Wax", want: "| 2 | Snow |\n\n## Loot\n\n| d4 | Item |\n|---|---|"},
		{name: "a range that became a date", file: "a.csv",
			text: "d6,Weather\n02-Jan,Rain\n3-6,Snow", want: "| 02-Jan | Rain |", note: `"02-Jan" under "d6" is a date`},
		{name: "dates under another heading", file: "a.csv", text: "Day,Weather\n02-Jan,Rain\n2024-01-03,Snow", want: "| 02-Jan | Rain |"},
		{name: "tables side by side", file: "a.csv",
			text: "Fuel,Hours,,Lamp,Price\nWax,1,,Horn,2", want: "| Wax | 1 | Horn | 2 |", note: `another table seems to start at "Lamp"`},
		{name: "a table that starts lower, beside another", file: "a.csv",
			text: "Fuel,Hours\nWax,1,,Lamp,Price\nOil,2,,Horn,2", want: "| Oil | 2 |", note: `another table seems to start at "Lamp"`},
		{name: "die tables with no gap", file: "a.csv",
			text: "d2,Weather,d4,Loot\n1,Rain,1-4,Wax\n2,Snow", want: "| 1 | Rain |", note: `another table seems to start at "d4"`},
		{name: "a row with no name", file: "a.csv",
			text: charms + "Drip,First,1\n,,1,in all", want: "1 in all\n\n## Drip", note: "is no entry"},
		{name: "a row of totals", file: "a.csv",
			text: charms + "Drip,First,1\nTotal,,1", want: "Total 1\n\n## Drip", note: "is no entry"},
		{name: "no column of names", file: "a.csv", text: "Circle,Oil\nFirst,1", want: "| First | 1 |", note: "needs a column for Name"},
		{name: "what a build wrote", file: "charm.csv",
			text: "id,name,circle,oil,reach,reach.value,text,url,meta.book,meta.aliases\n" +
				"charm/drip,Drop,First,1,Room,Room,\"'- **one**\n  - two\",charm/drip.html,Lamps,Drib",
			want: "## Drop · First · 1\n\nRoom\n\n- **one**\n  - two\n\nId: charm/drip\n\nAliases: Drib\n"},
		{name: "a misspelt column", file: "a.csv",
			text: "Name,Circle,Oil,Raech\nDrip,First,1,Room", want: "\n\nRoom\n", note: `"Raech" is read as "Reach"`},
		{name: "a missing column", file: "a.csv",
			text: "Name,Circle,Reach\nDrip,First,Room", want: "| Drip | First | Room |", note: "needs a column for Oil"},
		{name: "no kind's columns", file: "a.csv",
			text: "Fuel;Hours\nWax;1,5\nOil;2,5", want: "# Draft\n\n| Fuel | Hours |\n|---|---|\n| Wax | 1,5 |"},
	})
}

func TestImportSheetsOfStatBlocks(t *testing.T) {
	const text = "Beasts\nMarsh\nName,Size,Type,Alignment,AC,HP,Speed,STR,DEX,CON,INT,WIS,CHA,CR,Actions,Seen\n" +
		"Bog Goat,Medium,beast,unaligned,11,11 (2d8 + 2),40 ft.,12,10,12,2,10,5,1/4,\"Ram. It butts.\nBleat (1/Day). It is loud.\",often\n" +
		"\nName,Level,School,Casting Time,Range,Components,Duration\nMud Ball,Cantrip,Conjuration,1 action,30 feet,V,1 hour"
	imported, err := compiler.Import(strings.NewReader(text), compiler.ImportOptions{Name: "a.csv", System: "srd5", Open: content.Open})
	if err != nil {
		t.Fatal(err)
	}
	const want = "Seen: often\n\n#### Actions\n\n***Ram.*** It butts.\n\n***Bleat (1/Day).*** It is loud.\n\n" +
		"## Spells\n\n### Mud Ball\n\n*Conjuration cantrip*"
	if got := importedChapters(imported); !strings.Contains(got, "\n### Bog Goat\n") || !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

// workbook has a sheet of charms, a sheet of figures and a hidden one.
func workbook(t testing.TB) []byte {
	f := excelize.NewFile()
	format := func(cell string, style excelize.Style) error {
		id, err := f.NewStyle(&style)
		return errors.Join(err, f.SetCellStyle("Fuel", cell, cell, id))
	}
	sheet := func(name string, rows ...[]any) error {
		_, err := f.NewSheet(name)
		for i, row := range rows {
			err = errors.Join(err, f.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
		return err
	}
	err := errors.Join(
		sheet("Charms", []any{"What we cast"}, nil, []any{"Name", "Circle", "Oil", "Text", "Twist"},
			[]any{"Drip", "First", 1, nil, "zorblat"}, []any{"Drop", nil, 2}, []any{"Zorblat", "First", 1}),
		f.MergeCell("Charms", "A1", "E1"), f.MergeCell("Charms", "B4", "B5"),
		f.SetColVisible("Charms", "E", false), f.SetRowVisible("Charms", 6, false),
		f.SetCellRichText("Charms", "D4", []excelize.RichTextRun{
			{Text: "Hot", Font: &excelize.Font{Bold: true}}, {Text: " for 10"}, {Text: "3", Font: &excelize.Font{VertAlign: "superscript"}},
		}),
		sheet("Fuel", []any{"Fuel", "Share", "Price", "Bought", "Twice", "Thrice", "Burns"},
			[]any{"Wax", 0.25, 1234.5, 45293, 0.1 + 0.2, nil, 2}),
		format("G2", excelize.Style{CustomNumFmt: new("?/?")}),
		format("B2", excelize.Style{NumFmt: 9}), format("C2", excelize.Style{NumFmt: 4}), format("D2", excelize.Style{NumFmt: 14}),
		f.SetCellFormula("Fuel", "F2", "B2*3"), f.SetCellHyperLink("Fuel", "A2", "https://example.com/wax", "External"),
		sheet("Plot", []any{"Who", "Why"}, []any{"zorblat", "oil"}), f.SetSheetVisible("Plot", false),
	)
	file, writeErr := f.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// edited returns a workbook with a text replaced in all its parts.
func edited(t testing.TB, file []byte, old, replacement string) string {
	from, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	to, found := zip.NewWriter(&out), false
	for _, part := range from.File {
		r, openErr := part.Open()
		w, createErr := to.Create(part.Name)
		data, readErr := io.ReadAll(r)
		_, err = io.WriteString(w, strings.ReplaceAll(string(data), old, replacement))
		if found = found || strings.Contains(string(data), old); errors.Join(openErr, createErr, readErr, err) != nil {
			t.Fatal("cannot edit", part.Name)
		}
	}
	if to.Close() != nil || !found {
		t.Fatalf("cannot replace %q", old)
	}
	return out.String()
}

func TestImportReadsAWorkbookAsItIsShown(t *testing.T) {
	imported, result := importText(t, "a.xlsx", edited(t, workbook(t), `<c r="E2">`, `<c r="E2"><f>0.1+0.2</f>`))
	const want = "-- 01-charms.md --\n# Charms\n\n## What we cast\n\n### Drip · First · 1\n\n**Hot** for 10³\n\n### Drop · First · 2\n" +
		"-- 02-fuel.md --\n# Fuel\n\n| Fuel | Share | Price | Bought | Twice | Thrice | Burns |\n|---|---|---|---|---|---|---|\n" +
		"| [Wax](https://example.com/wax) | 25% | 1,234.50 | 2024-01-02 | 0.3 |  | 2 |\n"
	if got := importedChapters(imported); got != want || len(result.Diagnostics) > 0 {
		t.Errorf("got\n%s%v", got, result.Diagnostics)
	}
	for _, note := range []string{"hidden columns", "rows of the sheet", `"Plot" is hidden`, "Fuel!F2 has a formula but no value"} {
		if !slices.ContainsFunc(imported.Notes, func(n compiler.ImportNote) bool { return strings.Contains(n.Message, note) }) {
			t.Errorf("no note says %q: %v", note, imported.Notes)
		}
	}
}

func TestImportRefusesBadSheets(t *testing.T) {
	file := workbook(t)
	for _, c := range []struct{ name, text, want string }{
		{"a.csv", "a,b\n1,2\n\"3,4\n5,6", "line 3: a cell that starts with"},
		{"a.csv", "Name,Text\nCaf\xe9,Hot", `line 2: this line is not valid UTF-8: save it again as UTF-8, which Excel calls "CSV UTF-8"`},
		{"a.csv", ",,\n,,\n", "has no text"},
		{"a.csv", strings.Repeat("a,", 1001), "limit of 1000 columns"},
		{"a.xlsx", "Text.", "is no spreadsheet"},
		{"a.xlsx", edited(t, file, "</sheetData>", ""), "is damaged"},
		{"a.xlsx", edited(t, file, `<c r="E2">`, `<c r="XFD2">`), "limit of 1000 columns"},
		{"a.xlsx", edited(t, file, `<mergeCell ref="B4:B5">`, strings.Repeat(`<mergeCell ref="B4:XFD1048576"/>`, 200)+"<mergeCell>"), "16 MB"},
		{"a.xlsx", edited(t, file, "<sheets>", "<sheets>"+strings.Repeat("<sheet/>", 1000)), "limit of 1000 sheets"},
		{"a.xlsx", edited(t, file, `name="Fuel"`, `name="charms"`), "is damaged"},
		{"a.xlsx", edited(t, file, "<sheetData>", strings.Repeat("<a>", 200)+"<sheetData>"), "deeper than the limit of 200"},
	} {
		_, err := compiler.Import(strings.NewReader(c.text), compiler.ImportOptions{Name: c.name})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func FuzzImportCSV(f *testing.F) {
	f.Add("Title\nName,Circle,Oil,Guild,Text\nTallow\nDrip,First,1,Glaziers,\"a\n- [[b\"\n\nTrade;Tools\n#,{{x}}")
	f.Add("Trade,Tools,Id\n# a,b,1\n,c\n\nx,y,z\n1,2,3")
	f.Fuzz(func(t *testing.T, text string) {
		imported, err := compiler.Import(strings.NewReader(text), compiler.ImportOptions{Name: "a.csv", System: "lantern", Open: openLantern})
		if err != nil {
			return
		}
		for _, d := range compileImported(t, imported).Diagnostics {
			if slices.Contains([]string{"broken-link", "bad-quote", "bad-image", "unclosed", "table-shape"}, d.Code) {
				t.Errorf("%v in\n%s", d, importedChapters(imported))
			}
		}
	})
}
