package dsl_test

import (
	"fmt"
	"testing"

	"github.com/rulewright/rulewright/dsl"
)

var ownWords = map[string]map[string][]string{
	"ru": {"d": {"к"}},
	"fi": {"hour": {"tunti", "Tuntia"}, ".": {","}, "once": {"kerran"}, "per day": {"päivässä"}},
}

func TestRollsAreFoundByTheLanguagesLetter(t *testing.T) {
	for _, c := range []struct{ tag, text, want string }{
		{"de", "Es macht 2W6+3 Schaden, oder W20, oder 1d4.", "2W6+3:5-15 W20:1-20 1d4:1-4 "},
		{"de-AT", "10xW6 Gold, 4WF und w%", "10xW6:10-60 4WF:-4-4 w%:1-100 "},
		{"de", "Ein BMW3, die WF und Raum W1", ""},
		{"pl", "Rzuć 2k6, 4k6k3 albo 4d6k3.", "2k6:2-12 4k6k3:3-18 4d6k3:3-18 "},
		{"ru", "Бросьте 2К6+1.", "2К6+1:3-13 "},
		{"en", "2W6 and 2k6", ""},
	} {
		got := ""
		for _, roll := range dsl.NewLanguage(c.tag, ownWords[c.tag]).Rolls(c.text) {
			got += fmt.Sprintf("%s:%d-%d ", roll.Text, roll.Min, roll.Max)
		}
		if got != c.want {
			t.Errorf("%s %q has %q, want %q", c.tag, c.text, got, c.want)
		}
	}
}

func TestPhrasesOfOtherLanguagesHaveEnglishUnits(t *testing.T) {
	span := func(n float64, unit string) dsl.Phrase { return dsl.Phrase{Form: dsl.FormSpan, Amount: n, Unit: unit} }
	far := func(n float64, unit string) dsl.Phrase {
		return dsl.Phrase{Form: dsl.FormDistance, Amount: n, Unit: unit}
	}
	limit := func(n int, per string) dsl.Phrase { return dsl.Phrase{Form: dsl.FormLimit, Count: n, Per: per} }
	for tag, cases := range map[string]map[string]dsl.Phrase{
		"de": {
			"bis zu einer Stunde": span(1, "hour"), "1,5 m": far(1.5, "metre"), "1.200 Meter": far(1200, "metre"), "1.5 km": far(1.5, "kilometre"),
			"zweimal täglich": limit(2, "day"), "3-mal pro Kampf": limit(3, "fight"), "einmal alle 8 Stunden": limit(1, "8 hours"),
			"1/Tag": limit(1, "day"), "10 minutes": span(10, "minute"), "bis der Tag anbricht": {Form: dsl.FormClause, Until: "der Tag anbricht"},
			"einmal pro Ziel pro Szene": {Form: dsl.FormLimit, Count: 1, Per: "scene", Each: "ziel"},
			"Stufe mal pro Tag":         {Form: dsl.FormLimit, CountTerm: "Stufe", Per: "day"},
		},
		"fr": {
			"2 heures": span(2, "hour"), "une fois par jour": limit(1, "day"), "jusqu’à 10 minutes": span(10, "minute"),
			"jusqu'à l'aube": {Form: dsl.FormClause, Until: "l'aube"}, "une heure et demie": {Form: dsl.FormSpan}, "1 h 30": {Form: dsl.FormSpan},
		},
		"es":    {"dos veces al día": limit(2, "day"), "once pies": far(11, "foot"), "por 3 asaltos": span(3, "round")},
		"es-MX": {"1,200 metros": far(1200, "metre")},
		"pt-BR": {"uma vez por cena": limit(1, "scene"), "até 4,5 metros": far(4.5, "metre")},
		"it":    {"un'ora": span(1, "hour"), "tre volte all’anno": limit(3, "year"), "per 2 turni": span(2, "turn")},
		"fi":    {"1,5 tuntia": span(1.5, "hour"), "kerran päivässä": limit(1, "day")},
		"en":    {"2 heures": {Form: dsl.FormAmount, Amount: 2, Unit: "heures"}},
	} {
		for text, want := range cases {
			if got := dsl.NewLanguage(tag, ownWords[tag]).ParsePhrase(text); got != want {
				t.Errorf("%s %q is %+v, want %+v", tag, text, got, want)
			}
		}
	}
}
