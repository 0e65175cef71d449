package dsl

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestWhatARollGives(t *testing.T) {
	for text, want := range map[string]string{
		"5":                       "5 5 5",
		"2d6 + 1d4 - 1":           "2 15 8.5",
		"(1d4+1) × 10":            "20 50 35",
		"10 x 1d6 * 2":            "20 120 70",
		"1d6 × 1,000":             "1000 6000 3500",
		"1d8 * 1d2":               "1 16 6.75",
		"20 - (1d4 - 1d6)":        "17 25 21",
		"1d6/2":                   "0 3 1.75",
		"1d6/2, rounded up":       "1 3 2",
		"floor(1d6/2)":            "0 3 1.5",
		"round(2d4/4)":            "1 2 1.375",
		"ceil(1d10/5*5)":          "1 10 5.5",
		"12 ÷ 1d4":                "3 12 6.25",
		"floor(2d20kh1/10)":       "0 2 0.895",
		"floor(20d20/2)":          "10 200 104.75",
		"d66":                     "11 66 38.5",
		"(d66) × 2":               "22 132 77",
		"d%":                      "1 100 50.5",
		"4dF+2":                   "-2 6 2",
		"2dFkh":                   "-1 1 0.444444",
		"4d6kh3":                  "3 18 12.244599",
		"4d6d1":                   "3 18 12.244599",
		"4d6, keep the highest 3": "3 18 12.244599",
		"2d20kl1":                 "1 20 7.175",
		"2d6!+2":                  "4 1214 10.4",
		"2d6!!":                   "2 1212 8.4",
		"1d10!>=9":                "1 1010 6.875",
		"floor(1d2!/2)":           "0 101 1",
		"1d6!kh1":                 "1 6 3.5",
		"1d6!kl1":                 "1 6 3",
		"2d2!!kh1":                "1 202 4.333333",
		"2d2!dl1":                 "1 402 5",
		"4d6r1":                   "8 24 16",
		"1d6r":                    "2 6 4",
		"1d6r1r2":                 "3 6 4.5",
		"2d6ro<=2":                "2 12 8.333333",
		"5d10>=8":                 "0 5 1.5",
		"5d10≥8f1":                "-5 5 1",
		"6d6=6":                   "0 6 1",
		"5d10>=8!":                "0 505 1.666667",
		"1d6>=8!!":                "0 1 0.138889",
		"2d10kh1>=6":              "0 1 0.75",

		"5d10>8": "", "2d6r<3": "", "2x8": "", "(5)": "", "1/2": "", "1d8/1d10": "", "1d6/10": "", "1d6/0": "", "6 ÷ 4dF": "", "1d6 × 1.5": "",
		"0d6": "", "1d0": "", "5000d6": "", "4d6kh5": "", "4d6dl4": "", "4d6kh3kl1": "", "1d1!": "", "1d6r<=6": "", "1d6>=7": "", "4dF!": "",
		"d66!": "", "floor(3d3r1dl1!=1)": "", "(1d6": "", "1d6 +": "", "floor(900d9000/7)": "", "9d9000 × 900000000 × 900000000": "", "1d6 + 99999999999999999999": "",
		"1d4" + strings.Repeat("+1", 10): "", strings.Repeat("(", 9000) + "1d6": "",
	} {
		got := ""
		if roll, ok := ParseRoll(text); ok {
			got = fmt.Sprint(roll.Min, roll.Max, roll.Mean)
		}
		if got != want {
			t.Errorf("%.40q gives %q, not %q", text, got, want)
		}
	}
}

func TestOnlyARollThatIsNoSumHasSteps(t *testing.T) {
	for text, want := range map[string]string{
		"10 × 1d6 - 2d4 + 3": "10 -1 3 []",
		"(1d4+1) × 10":       "0 0 [dice 1 + 10 *]",
		"1d8 - 1d6/2":        "0 0 0 [dice dice 2 / -]",
	} {
		roll, _ := ParseRoll(text)
		got := ""
		for _, dice := range roll.Dice {
			got += fmt.Sprint(dice.Times, " ")
		}
		if got += fmt.Sprint(roll.Bonus, " ", roll.Steps); got != want {
			t.Errorf("%q has %q, not %q", text, got, want)
		}
	}
}

// Each text marks its rolls with braces.
var markedRolls = []string{
	"takes 7 ({2d6}) fire, 8 ({2d6!}) or 10 ({3d6}) + 7 ({2d6})", "{2d6 +\n3} cut", "{1d4 − 1}, at least 1", "for {5 + 1d10} days",
	"Wits + {1d10}, {d20} + Wits", "roll {4d6, drop the lowest}.", "{3d6x10}gp, {2d6}km, two {d6}s", "{1d4} - 1st rank", "a {D20}",
	"{d%} of them", "骰{2d6}点", "room D7, then {1d8}", "and6 r2d2 3d6f2a 1.5d6 d1 pdf DF", "0d6 1d0 5000d6 + 1d6", "{d6}, 100 feet",
	"is {(1d4+1) × 10} feet, or {10 × 1d6}, or {2 × (1d6 + 2)}", "({(1d4+1) × 10} feet)", "lasts {1d6/2} rounds", "{1d6/2 (rounded up)} days",
	"is {floor(1d6/2) + 1}.", "is {(1d6 × 10) + 5} or {(1d4+1) + (1d6+1)}", "a bite ({1d6}) + 2 claws", "({1d4+1}) × level",
	"{1d8}/{1d10}", "{1d8+1}/{1d10+1}", "{1d4}/round", "loses 1/{1d6}", "{1d6}/10 feet", "{1d8}/19-20", "from {d4}–{d12}", "{1d6}-{3d6}",
	"roll {d6-d6}", "Level 3 – {1d6} wolves", "2 - {1d4} wolves", "has {20 − 1d6} or {20-1d6}", "{20 - 1d6}", "{2d6}* and 3",
	"Take {2d6}! It burns. (Take {2d6}!) Take {2d6}!!", "deals {2d6!} damage, {2d6!+2}, or {1d8!}.", "{2d6!}", "Take {2d6+1}!",
	"{5d10>=8} to aim, {4dF+2} for luck, {4d6r1} twice", "{2d6} ≥ 7", "{1d6} + 2 × Wits", "{1d6 + 2} xp",
	"roll 5d10>8 or 2d6r<3 or 2d6!>4 or 2d6^2", "a 3d6=5 roll", "2d6!p or 4d6min3 or 1d20cs>18", "3d6 × 1.5 or 1.5 × 3d6 or ½ × 1d6 or 1d6 + ½",
	"(level)d6", "Wits × 2 + 1d6, at −2 + 1d6", "1d4+1/2 levels", "on 5-6 +{d4} damage", "1,200d10 gp",
}

func TestARollInProseIsWholeOrNone(t *testing.T) {
	for _, want := range markedRolls {
		text, got, done := strings.NewReplacer("{", "", "}", "").Replace(want), "", 0
		for span := range Rolls(text) {
			got, done = got+text[done:span.Start]+"{"+text[span.Start:span.End]+"}", span.End
		}
		if got += text[done:]; got != want {
			t.Errorf("found %q\n  not %q", got, want)
		}
	}
}

func FuzzRolls(f *testing.F) {
	for _, text := range markedRolls {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		for span, roll := range Rolls(text) {
			again, _ := ParseRoll(text[span.Start:span.End])
			if span.Start < done || !reflect.DeepEqual(again, roll) {
				t.Errorf("%+v, found at %v, is %+v by itself", roll, span, again)
			}
			if done = span.End; roll.Dice == nil || math.IsNaN(roll.Mean) || float64(roll.Min) > roll.Mean || roll.Mean > float64(roll.Max) {
				t.Errorf("%+v cannot be thrown", roll)
			}
		}
		if roll, size := ScanRoll(text); roll.Text != text[:size] {
			t.Errorf("%q starts with %+v", text, roll)
		}
	})
}

func BenchmarkRolls(b *testing.B) {
	text := strings.Repeat("The drowned drift down the dark dyke, and do not wade. ", 8) + "It deals 2d6 + 3 cut."
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for range Rolls(text) {
			continue
		}
	}
}

func BenchmarkANewRoll(b *testing.B) {
	for b.Loop() {
		parseNotation("12d10 + 36")
	}
}
