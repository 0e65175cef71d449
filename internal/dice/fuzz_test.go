package dice_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// FuzzNumbersAndRolls reads a text for numbers, for calls, and as a table with | between its cells.
func FuzzNumbersAndRolls(f *testing.F) {
	f.Add("1,200 or 1 200.5, −¾, 1 1/2, 2⁄3 and 20/60 by the 3rd")
	f.Add("5 + 1d10 − 2d6 × 10, 4d6, drop the lowest 2, 2d20kh1, d66, d%, d4–d12, Attack: +3 to hit")
	f.Add("2d6|Omen|2d6|Omen\n2 or less|a|9–10|d\n3, 5|b|11+|e\n4 to 8|c")
	f.Add("Roll|Omen\n01-50|a\n51–00|b\nor|c")
	f.Add("d10|Omen\n0|a\n<9|b\n>8|c")
	calls := dice.Calls([]schema.Calculator{
		{Find: []string{"{} to hit", "Attack: {}"}, Inputs: make([]schema.Input, 1), Dice: make([]schema.Throw, 1)},
	})
	f.Fuzz(func(t *testing.T, text string) {
		checkNumbers(t, text)
		if c := (dice.Passage{Text: text}).FindCall(calls, 0, len(text)); c.Roll != nil && (c.Start >= c.End || c.End > len(text)) {
			t.Errorf("a call stands at %d to %d", c.Start, c.End)
		}
		checkTable(t, text)
	})
}

func checkNumbers(t *testing.T, text string) {
	end := 0
	for n := range numeral.In(language.English()).All(text) {
		if n.Start < end || n.End <= n.Start || n.End > len(text) {
			t.Fatalf("%+v follows a number that ends at %d", n, end)
		}
		if end = n.End; !n.Readable {
			continue
		}
		for _, written := range []string{text[n.Start:n.End], strconv.FormatFloat(n.Value, 'f', -1, 64)} {
			if value, ok := numeral.Parse(written); !ok || value != n.Value || math.IsNaN(value) {
				t.Errorf("%+v is %v as %q", n, value, written)
			}
		}
	}
}

func checkTable(t *testing.T, text string) {
	var rows [][]string
	for line := range strings.SplitSeq(text, "\n") {
		rows = append(rows, strings.Split(line, "|"))
	}
	table := dice.ReadTable(rows, &language.English().Reading, dsl.Rolls)
	if table == nil {
		return
	}
	for _, r := range table.Ranges {
		if r.From > max(r.To, 1) || r.Column >= len(rows[r.Row]) { // a 0 that means 10 leaves an empty one
			t.Errorf("%+v is no range of a cell", r)
		}
	}
	for _, fault := range table.Faults() {
		holders := len(lists.Filter(table.Ranges, func(r dice.Range) bool { return r.From <= fault.From && fault.From <= r.To }))
		if holders == 1 || fault.Overlap != (holders > 1) || fault.From > fault.To || !slices.Contains(table.Ranges, fault.At) {
			t.Errorf("%+v starts at a total that %d cells have", fault, holders)
		}
	}
}
