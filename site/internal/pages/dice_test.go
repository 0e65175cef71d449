package pages_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
)

// seededDice makes a page throw the same dice each time.
const seededDice = `let state = 20;
	crypto.getRandomValues = (numbers) => { // splitmix32
		let z = state = (state + 0x9e3779b9) | 0;
		z = Math.imul(z ^ (z >>> 16), 0x21f0aaad);
		z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
		return numbers.fill(z ^ (z >>> 15));
	};`

// randomRoll writes a roll of every form that the grammar has. Some cannot be thrown.
func randomRoll(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	if depth > 0 {
		left, right := randomRoll(random, depth-1), randomRoll(random, random.IntN(depth))
		return pick("", "", "floor", "ceil", "round") + "(" + left + pick(" + ", " - ", " × ", " ÷ ") + pick(right, right, "2", "3") + ")"
	}
	count := pick("1", "2", "3", "4")
	if random.IntN(10) == 0 {
		return count + "dF" + pick("", "kh", "dl")
	}
	return count + pick("d3", "d4", "d6", "d10") + pick("", "", "r1", "ro<=2", "r=2") + pick("", "", "kh1", "kl2", "dl1", "dh1") +
		pick("", "", ">=3", "<=2", ">=3f1") + pick("", "", "!", "!!", "!>=3", "!=1")
}

func TestThePageThrowsWhatTheCompilerExpects(t *testing.T) {
	const throws = 1500
	random := rand.New(rand.NewPCG(27, 1))
	var rolls []schema.Roll
	for len(rolls) < 200 {
		if roll, ok := dsl.ParseRoll(randomRoll(random, random.IntN(3))); ok {
			rolls = append(rolls, roll)
		}
	}
	list, _ := json.Marshal(rolls)
	module := api.Build(api.BuildOptions{EntryPoints: []string{"../../../themes/default/script/play/dice.js"}, Bundle: true, GlobalName: "dice"})
	if module.Errors != nil {
		t.Fatal(module.Errors)
	}
	page := []byte(`<script>window.Rulewright = {book: {}};</script><script src="dice.js"></script><script>const {throwPlain} = dice;</script>`)
	tab := files{"site/index.html": page, "site/dice.js": module.OutputFiles[0].Contents}.openSite(t)
	tab.Go("index.html")
	tab.Run(seededDice)
	results := browsertest.Eval[[]struct{ Least, Most, Mean, Variance float64 }](tab, fmt.Sprintf(`%s.map((roll) => {
		const totals = Array.from({length: %d}, () => throwPlain(roll).total);
		const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length, Mean = mean(totals);
		return {Least: Math.min(...totals), Most: Math.max(...totals), Mean, Variance: mean(totals.map((total) => (total - Mean) ** 2))};
	})`, list, throws))
	if len(results) != len(rolls) {
		t.Fatalf("%d of %d rolls were thrown", len(results), len(rolls))
	}
	reached := 0
	for i, got := range results {
		roll := rolls[i]
		// Four standard errors, and room for a total too rare to have come up.
		allowed := 4*math.Sqrt(got.Variance/throws) + 5.0/throws
		if got.Least < float64(roll.Min)-1e-9 || got.Most > float64(roll.Max)+1e-9 || math.Abs(got.Mean-roll.Mean) > allowed {
			t.Errorf("%s gives %d to %d with a mean of %v, but the page threw %+v", roll.Text, roll.Min, roll.Max, roll.Mean, got)
		}
		if math.Floor(got.Least) == float64(roll.Min) && math.Ceil(got.Most) == float64(roll.Max) {
			reached++
		}
	}
	if reached < len(rolls)/4 {
		t.Errorf("only %d rolls reached both their least and their greatest total", reached)
	}
}

func TestTheLogShowsEachDiesPart(t *testing.T) {
	_, out := build(t, "hoards")
	eachForm(t, out, func(r reader) {
		r.visit("chapter/delving.html")
		for _, roll := range []struct {
			button  string
			faces   []int
			total   float64
			working string
		}{
			{"(1d4+1) × 10", []int{3}, 40, "(3 + 1) × 10"},
			{"1d6/2", []int{5}, 2.5, "5 ÷ 2"},
			{"2d6!+2", []int{6, 6, 1, 4}, 19, "6! 6! 1 4 + 2"},
			{"3d10>=8f1", []int{8, 1, 10}, 1, "8✓ 1✗ 10✓"},
			{"4dF+2", []int{1, 2, 3, 3}, 3, "− 0 + + + 2"},
			{"+4", []int{11}, 15, "11 + 4"},
			{"1d6+2", []int{2}, 4, "2 + 2"},
			{"3d6r1kh2", []int{1, 5, 2, 6}, 11, "1↻ 5 2 6"},
		} {
			r.FixDice(roll.faces...)
			r.Click(".roll", roll.button)
			r.Expect(fmt.Sprintf(`.dice-log > :first-child[data-total="%v"] .faces`, roll.total), roll.working)
		}
		r.Expect(`.dice-log s:is([aria-label="1, rerolled"], [aria-label="2, dropped"])`, "1↻", "2")

		// A roll on a table of another page, which leads to a roll on a third that names no dice.
		r.FixDice(5, 2, 2, 1, 2)
		r.Click(".table-roll", "Roll")
		r.logged(5, "Finds 5 A pouch of Finds Roll")
		r.Click(".dice-log .table-roll", "Roll")
		r.logged(2, "Finds 2 Opal · 50")
		r.Click(".table-roll", "Roll 1d2 times")
		r.Expect(".dice-log > :nth-child(-n+2) .verdict", "Opal", "Jet")
	})
}
