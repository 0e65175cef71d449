package numeral_test

import (
	"fmt"
	"testing"

	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/numeral"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]float64{
		"7": 7, "+7": 7, "−7": -7, "–7": -7, "0.5": 0.5, ".5": 0.5, "1,200": 1200, "1,200,300.5": 1200300.5,
		"1 200": 1200, "1\u202f200": 1200,
		"1/4": 0.25, "1⁄4": 0.25, "3/2": 1.5, "¾": 0.75, "⅜": 0.375, "1½": 1.5, "1 ½": 1.5, "1 1/2": 1.5, "2-1/4": 2.25, "-1½": -1.5,
	} {
		if got, ok := numeral.Parse(text); !ok || got != want {
			t.Errorf("%q gives %v, %v; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{
		"", "-", "x", "1,5", "0,125", "12,34,567", "1.2.3", "1.200,5", "1/0", "1/2/3", "1.5/2", "1-2", "1e3", "1000000000000000",
	} {
		if got, ok := numeral.Parse(text); ok {
			t.Errorf("%q gives %v, want no number", text, got)
		}
	}
}

func TestAll(t *testing.T) {
	for text, want := range map[string]string{
		"3-5 days, then −2": "3 5 -2 ",
		"2d10.5 of A4":      "2 ",
		"20/60 or 1/8 mile": "? 0.125 ",
		"2 100-foot ropes":  "2 100 ",
		"done.5 left, 1,5.": "5 ? ",
	} {
		got := ""
		for n := range numeral.In(language.English()).All(text) {
			if n.IsAmount() {
				got += fmt.Sprint(n.Value, " ")
			} else {
				got += "? "
			}
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
