package pages_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

// logged waits for the log's newest line.
func (r reader) logged(total int, words string) {
	r.t.Helper()
	r.Expect(fmt.Sprintf(`.dice-log[aria-live] > :first-child[data-total="%d"] > span`, total), words)
}

func TestATextsRollsAndTables(t *testing.T) {
	_, out := build(t, "fens")
	everywhere(t, out, func(r reader) {
		r.Screen(390, false)
		r.visit("monster/bog-boar.html")
		r.FixDice(4, 20, 17, 3, 1, 2, 3, 4)
		r.Click(".roll", "1d6 + 1")
		r.logged(5, "Bog Boar · Gore · 1d6 + 1 4 + 1")
		r.Click(".roll", "+3 to hit")
		r.logged(23, "Bog Boar · Gore · +3 to hit 20 + 3 Hit · Critical hit")
		r.Click(".dice-log button", "Change")
		r.Click(".dice-form label", "Disadvantage")
		r.Fill(".dice-form [name=armor_class]", "7"+browsertest.Enter)
		r.logged(6, "Bog Boar · Gore · +3 to hit 17 3 + 3 Miss")
		r.Expect(".dice-log s", "17")
		r.Click(".dice-tray button", "Close")
		r.Expect(".dice-log > p")
		r.Click(".roll", "4d8 + 4") // a field's value
		r.Expect(".dice-log > p > b", "14", "6", "23", "5")
		// The page gives back the tray's room at once. A frame later, it would move a button from under the next press.
		moved := browsertest.Eval[float64](r.Tab, `(async () => {
			const frames = async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); };
			await frames();
			`+browsertest.Find(".dice-tray button", "Close")+`.click();
			const height = document.body.offsetHeight;
			await frames();
			return document.body.offsetHeight - height;
		})()`)
		if moved != 0 {
			r.t.Errorf("the page's height changed by %v pixels after the tray had closed", moved)
		}

		r.visit("chapter/fens.html")
		r.FixDice(5, 2, 3)
		r.Click(".table-roll", "Roll d6")
		r.Expect(".rolled", "3–5", "Mist")
		r.logged(5, "Roll d6 5 Mist")
		r.Click("th .roll", "d6")
		r.Expect(".rolled", "1–2", "Rain")
		r.Click(".table-roll", "Roll d4")
		r.Expect(".rolled", "1–2", "Rain", "3", "Eel") // each table keeps its mark
	})
}

func TestTheGamesOwnRolls(t *testing.T) {
	browsertest.Slow(t)
	play := func(game, page string, scene func(r reader)) {
		_, out := build(t, game)
		t.Run(game, func(t *testing.T) {
			eachForm(t, out, func(r reader) {
				r.visit(page)
				scene(r)
			})
		})
	}
	play("heartlands", "chapter/core-rules.html", func(r reader) {
		r.FixDice(4, 16, 9)
		r.Fill(".placed [name=modifier]", "3")
		r.Fill(".placed [name=threshold]", "2")
		r.Click(".placed label", "Advantage")
		r.Click(".placed button", "Roll")
		r.logged(21, "Check or save 4 16 + 5")
		r.Click(".placed label", "Disadvantage") // one of each cancels out
		r.Fill(".placed [name=difficulty]", "14"+browsertest.Enter)
		r.logged(14, "Check or save 9 + 5 Success")
	})
	play("veil-and-lead", "book/calculators.html", func(r reader) {
		r.FixDice(2, 4, 5, 6, 8)
		r.Click("[data-form=roll-channeling] button", "Roll")
		r.logged(15, "Channeling 2 4 5 6 8 + 1 Success · Margin 6")
		r.Fill("[data-form=roll-pool] [name=pool]", "0"+browsertest.Enter)
		r.Expect("[data-form=roll-pool] .problem", "No answer: there are no dice to roll.")
		r.Audit("body", "forms and the log")
	})
	play("archive", "book/calculators.html", func(r reader) {
		r.FixDice(19, 7, 9, 7)
		r.Fill("[data-form=roll-casting] [name=skill]", "4")
		r.Choose("[data-form=roll-casting] [name=magic]", "8")
		r.Click("[data-form=roll-casting] button", "Roll")
		r.logged(30, "Casting 19 + 7 + 4 Success · Benefits 1")
		r.Click("[data-form=roll-casting] label", "Contested") // a tie goes to the defender
		r.Fill("[data-form=roll-casting] [name=defender]", "20"+browsertest.Enter)
		r.logged(20, "Casting 9 + 7 + 4 Failure · Benefits 0")
	})
	play("t13-annexes", "chapter/boons.html", func(r reader) {
		r.Expect("[data-form=calculator-annex].placed output > *", "Value 149", "Boon 22", "Chi 26")
		r.Expect("[data-form=calculator-super_annex].placed [data-result]", "Value 327", "Boon 35", "Chi 34")

		r.visit("book/calculators.html#calculator-value_boon")
		const form = "[data-form=calculator-value_boon] "
		r.Expect(form+"output b", "22")
		r.Choose(form+".example select", "The Super-Talent")
		r.Expect(form+"output b", "35")
		r.Fill(form+"input", "1.5")
		r.Expect(form+"output", "Total: enter a whole number.")
		r.Fill(form+"input", "99999999999999")
		r.Expect(form+"output", "No answer: it takes too many steps.")
	})
}

// openPlay opens a page, and gives it the global play.
func openPlay(t *testing.T, out files) *browsertest.Tab {
	maps.DeleteFunc(out, func(name string, _ []byte) bool { return name != "site/index.html" && path.Dir(name) != "site/assets" })
	tab := out.openSite(t)
	tab.Go("index.html")
	tab.Run(`Rulewright.define = (_, made) => { window.play = made; };
		document.head.append(Object.assign(document.createElement("script"), {src: "assets/play.js"}));`)
	tab.Wait("window.play")
	return tab
}

func TestThePageAgreesWithEveryWorkedExample(t *testing.T) {
	for _, name := range []string{"heartlands", "archive", "spirit-guide", "t13-annexes", "veil-and-lead"} {
		_, out := build(t, name)
		agree := browsertest.Eval[map[string]bool](openPlay(t, out), `Object.fromEntries(Object.values(play.formulas).flatMap((f) =>
			(f.examples ?? []).map((e, i) => [f.name + i, (play.calculate(f.name, e.given) === e.expect) === !e.waived])))`)
		if len(agree) == 0 {
			t.Errorf("%s has no examples", name)
		}
		for example, agrees := range agree {
			if !agrees {
				t.Errorf("%s: the page and the compiler differ on %s", name, example)
			}
		}
	}
}

func TestDiceAreFair(t *testing.T) {
	_, out := build(t, "fens")
	tab := openPlay(t, out)
	tab.Run(seededDice + `
		window.faces = (count, sides) => play.rollDice({dice_groups: [{count, sides}]}).groups[0].faces.map((die) => die.face);`)
	// Fair dice pass each limit of chi-squared 999 times in 1,000.
	for sides, limit := range map[int]float64{4: 16.27, 6: 20.52, 8: 24.32, 10: 27.88, 12: 31.26, 20: 43.82, 100: 148.23} {
		faces := browsertest.Eval[[]int](tab, fmt.Sprintf("Array.from({length: 5}, () => faces(1000, %d)).flat()", sides))
		counts, expected, chi := make([]float64, sides), float64(len(faces))/float64(sides), 0.0
		for _, face := range faces {
			counts[face-1]++
		}
		for _, count := range counts {
			chi += (count - expected) * (count - expected) / expected
		}
		if len(faces) != 5000 || chi > limit {
			t.Errorf("%d throws of a d%d have a chi-squared of %.1f: %v", len(faces), sides, chi, counts)
		}
	}
	// A bias of four in 2³² is too small to count. The four highest numbers must be passed over, and no other.
	tab.Run(`const next = [1, 2, 3, 4, 5].map((n) => 2 ** 32 - n); crypto.getRandomValues = (numbers) => numbers.fill(next.shift());`)
	if faces := browsertest.Eval[[]int](tab, "faces(1, 6)"); !slices.Equal(faces, []int{6}) {
		t.Errorf("the highest fair number gives %v", faces)
	}
}

func TestAnEntryLoadsLittleUntilSomethingIsRolled(t *testing.T) {
	// An entry of the Heartlands loaded this much of scripts and styles, compressed, before there were dice or trackers.
	const before, allowed = 33_000, 15_000
	_, out := build(t, "heartlands")
	tab := out.openSite(t)
	tab.Go("technique/kiln.html")
	tab.See(".roll", "")
	var loaded bytes.Buffer
	const sources = `[...document.querySelectorAll("script, [rel=stylesheet]")].map((e) => e.src ?? e.href)`
	for _, url := range browsertest.Eval[[]string](tab, sources) {
		_, name, _ := strings.Cut(url, "/site/")
		if name == "assets/play.js" || out["site/"+name] == nil {
			t.Errorf("the page loads %q", url)
		}
		w := gzip.NewWriter(&loaded)
		_, _ = w.Write(out["site/"+name])
		_ = w.Close()
	}
	if loaded.Len() == 0 || loaded.Len() > before+allowed {
		t.Errorf("the page loads %d bytes of scripts and styles", loaded.Len())
	}
	tab.Click(".roll", "")
	tab.See("[data-total]", "")
}

func TestNothingOfARulesFileBecomesScript(t *testing.T) {
	const text = "</script><script>window.ran = true</script>'\"`${window.ran = true}*/\u2028"
	book := largeBook(1)
	parameters := []schema.Field{{Name: "a) { window.ran = true; } function b(", Label: text, Type: schema.TypeNumber}}
	book.Formulas = []schema.Formula{
		{Name: text, Title: text, Parameters: parameters, Result: schema.TypeNumber, Expression: "2"},
		{Name: "call", Result: schema.TypeNumber, Expression: `eval("window.ran = true")`},
		{Name: "loop", Result: schema.TypeNumber, Expression: "loop() + loop()"},
	}
	book.Calculators = []schema.Calculator{{Name: "own", Results: []schema.Result{{Name: text, Type: schema.TypeFlag, Expression: text}}}}
	eachForm(t, render(t, book, site.Options{}), func(r reader) {
		r.visit("book/calculators.html")
		const refused = "No answer: NaN is not a number."
		r.Expect("output .problem", refused, text+": enter a whole number.", refused, "No answer: it takes too many steps.")
		r.Wait("!window.ran")
	})
}
