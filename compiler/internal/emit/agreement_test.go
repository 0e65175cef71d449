package emit_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
)

// The translations are held to arithmetic's answers; this holds the compiler to the same ones.
func TestTheCompilerAgreesOnArithmetic(t *testing.T) {
	const system = `name = "lantern"
vocabulary = [{ name = "circle", words = ["First", "Second", "Third"] }]
table = [
  { name = "oil-costs", columns = ["Circle", "Oil"], rows = [["First", 1], ["Second", 3], ["Third", ""]] },
  { name = "wicks", columns = ["Length", "Hours"], rows = [[1, 0.5], [2, 1.5]] },
]
kind = [{ name = "charm", section = ["Charms"] }]
formula = [
  { name = "oil_for", parameters = ["circle"], expression = "table('oil-costs')[circle].oil" },
  { name = "self", parameters = ["n"], result = %q, expression = %q },
]
`
	for i, sum := range arithmetic {
		result, err := compiler.Compile(fstest.MapFS{
			"book.toml":   {Data: []byte(`title = "Sums"`)},
			"system.toml": {Data: fmt.Appendf(nil, system, lantern().Formulas[i+1].Result, sum.expression)},
			"sums.md":     {Data: fmt.Appendf(nil, "# Sums\n\nIt is {{self(%d)}}\n", sum.n)},
		}, compiler.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := noAnswer
		if !result.Failed() {
			got = strings.TrimPrefix(result.Book.Chapters[0].Sections[0].Text, "It is ")
			got = strings.NewReplacer(`\`, "", "yes", "true", "no", "false").Replace(got)
		} else if first := result.Diagnostics[0]; first.File != "sums.md" {
			got = first.Message
		}
		if got != fmt.Sprint(sum.want) {
			t.Errorf("%s of %d is %s, want %v", sum.expression, sum.n, got, sum.want)
		}
	}
}
