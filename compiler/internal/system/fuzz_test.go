package system

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/dsl"
)

const everyType = `
vocabulary = [{ name = "flame", words = ["Tallow", "Bee's Wax", "Éther"] }]

[[kind]]
name = "charm"
field = [
  { name = "oil", type = "number", units = ["drams"] },
  { name = "weight", type = "decimal" },
  { name = "burn", type = "roll" },
  { name = "flame", vocabulary = "flame", list = true },
  { name = "lasts", type = "phrase", takes = ["span", "distance", "limit", "until …"] },
  { name = "secret", type = "flag" },
  { name = "sigil" },
]
`

// FuzzWordings holds that the short cuts by which a wording passes over a text never change what it finds there.
func FuzzWordings(f *testing.F) {
	f.Add("burns|spills [up] [to] {} drams", "It **burns** up to 1,200 drams, and spills three drams.", uint8(0))
	f.Add("weight {}", "A weight of 1½, or weight: -0.5kg", uint8(1))
	f.Add("{} [extra] {flame} damage", "7 (2d6 + 1) [[Flames|tallow]] damage; d4 extra éther damage", uint8(2))
	f.Add("smells … {…}", "> It smells of\n> tallow, [bee’s wax](a) and Éther. Then", uint8(3))
	f.Add("lasts {}", "lasts 10 minutes; lasts until dawn", uint8(4))
	f.Add("{number}/{roll} hidden", "+3/2d6 hidden", uint8(5))
	f.Add("({} sigil", "a (half-moon sigil", uint8(6))
	source, problems := dsl.NewSource("system.toml", everyType), report.List{}
	game := Build([]*settings.Block{settings.Parse(source, &problems)}, NewLanguage("", nil), &problems)
	if len(problems) > 0 {
		f.Fatal(problems.Sorted())
	}
	f.Fuzz(func(t *testing.T, said, text string, number uint8) {
		if !utf8.ValidString(said) || !utf8.ValidString(text) {
			return
		}
		fields := game.Kinds[0].All
		field, b := fields[int(number)%len(fields)], builder{System: game, problems: &report.List{}}
		field.finder.wordings = b.wordings(field, []settings.Text{{Value: said, At: report.Place{Source: source}}})
		for _, w := range field.finder.wordings {
			plain := &wording{steps: w.steps, language: w.language}
			if quick, slow := w.in(&Prose{Text: text}), plain.in(&Prose{Text: text}); !slices.Equal(quick, slow) {
				t.Errorf("%q finds %v, and without its short cuts %v", said, quick, slow)
			}
		}
		found, unread := field.Search(&Prose{Text: text})
		for _, one := range slices.Concat(found, unread) {
			if one.Span.Start >= one.Span.End || one.Span.End > len(text) || !utf8.ValidString(text[one.Span.Start:one.Span.End]) {
				t.Errorf("%+v is no stretch of the text", one)
			}
		}
		field.Read(text)
		field.Part(text)
	})
}
