package dice_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/internal/language"
)

// rowsOf reads rows that ";" parts, and cells that "|" does. A row of one cell gets a second.
func rowsOf(table string) (rows [][]string) {
	for row := range strings.SplitSeq(table, ";") {
		if !strings.Contains(row, "|") {
			row += "|x"
		}
		rows = append(rows, strings.Split(row, "|"))
	}
	return rows
}

func TestTables(t *testing.T) {
	for table, want := range map[string]string{
		"d6;1-2;3–5;6":                      "d6",
		"Roll (2d6);6 or less;7 to 9;10+":   "2d6",
		"d6;1, 3;2 or 4;≥5":                 "d6",
		"d100;01-50;51-99;00":               "d100",
		"d%;01-50;51-00":                    "d%",
		"d100;00-49;50-99":                  "d100",
		"d10;1-9;0":                         "d10",
		"d66;11-36;41-66":                   "d66",
		"d4 × 10;10;20;30;40":               "d4 × 10",
		"Roll;2-6;7;8-12":                   "2d6",
		"|;d4|x;1-2;3-4":                    "d4",
		"|;1;2;3;4":                         "d4",
		"d4|x|d4|x;1|a|3|c;2|b|4|d":         "d4",
		"d4|x||;1|a|3|c;2|b|4|d":            "d4",
		"d4;Low|;1-2;High|;3-4":             "d4",
		"d4;1-2;3-4;Again|;1-3;4":           "d4",
		"d6;1;2;Otherwise":                  "d6",
		"d20 + Wits;10-14;15-24":            "d20",
		"4dF;-4 to -2;–1, 0 or +1;+2 to +4": "4dF",
		"(1d2+1) × 10;20;30":                "(1d2+1) × 10",
		"3d6>=5;0;1;2-3":                    "3d6>=5",
		"d4!;1-3;5+":                        "d4!",
		"1d4/2;0-1;2":                       "1d4/2",

		"4dF;-4 to -1;1 to 4":    "4dF gap 0–0 at 1",
		"1d2 × 1d3;1-2;4;6":      "1d2 × 1d3 gap 3–3 at 1",
		"d4!;1-3;5-7":            "d4! gap 9–2147483647 at 2",
		"d6;1-2;5-6":             "d6 gap 3–4 at 1",
		"d8;2;3-6":               "d8 gap 1–1 at 1 gap 7–8 at 2",
		"d6;1-4;3-6":             "d6 overlap 3–4 at 2",
		"d66;11-33;43-66":        "d66 gap 34–42 at 1",
		"Die;1-9;11-20":          "d20 gap 10–10 at 1",
		"d20 + Wits;10-14;16-24": "d20 gap 15–15 at 1",

		"Level;1-4;5-10;11-20":      "",
		"d6;Knife;Rope":             "",
		"Roll;1;2;3":                "",
		"|;1;2;4":                   "",
		"d2|d2;1|1;1|2;2|1;2|2":     "",
		"d6;1-6":                    "",
		"Damage;1d4;1d6;1d8;1d10;1": "",
	} {
		got := ""
		if read := dice.ReadTable(rowsOf(table), &language.English().Reading, dsl.Rolls); read != nil {
			got = read.Roll.Text
			for _, fault := range read.Faults() {
				sort := map[bool]string{false: "gap", true: "overlap"}[fault.Overlap]
				got += fmt.Sprintf(" %s %d–%d at %d", sort, fault.From, fault.To, fault.At.Row)
			}
		}
		if got != want {
			t.Errorf("%s is read as %q, not %q", table, got, want)
		}
	}
}

func TestAFaultIsAtARange(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 1))
	pieces := strings.Split("d6 d10 d100 d% D 2 0 00 1 9 - – − + x kh , . | ; ; ; Roll ≤ é", " ")
	for range 20_000 {
		text := ""
		for range random.IntN(16) {
			text += pieces[random.IntN(len(pieces))]
		}
		rows := rowsOf(pieces[random.IntN(4)] + ";" + text)
		if table := dice.ReadTable(rows, &language.English().Reading, dsl.Rolls); table != nil {
			for _, fault := range table.Faults() {
				if cell := rows[fault.At.Row][fault.At.Column]; !strings.ContainsAny(cell, "0123456789") {
					t.Fatalf("a fault of %q is at %q", rows, cell)
				}
			}
		}
	}
}
