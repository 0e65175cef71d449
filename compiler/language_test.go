package compiler_test

import (
	"slices"
	"strings"
	"testing"
)

const germanGame = `name = "moor"
[[kind]]
name = "zauber"
plural = "Zauber"
field = [
  { name = "dauer", type = "phrase", units = ["Runden"] },
  { name = "gewicht", type = "decimal" },
  { name = "schaden", type = "roll" },
  { name = "laut", type = "flag" },
  { name = "kosten", type = "number", find = "kostet {} Mana" },
  { name = "wuerfel", type = "dice" },
]
`

const germanChapter = "# Die Zauber\n\n## Nebel\n\nDauer: 3 Runden\nGewicht: 1,5\nSchaden: 7 (2W6)\nLaut: ja\n\n" +
	"Er kostet zwei Mana und heilt W8.\n"

func TestABookIsReadInItsLanguage(t *testing.T) {
	for name, settings := range map[string][2]string{
		"by book.toml":    {"book.toml", "title = 'Moor'\nlanguage = 'de'\n"},
		"by another tool": {"mkdocs.yml", "site_name: Moor\ndocs_dir: .\ntheme:\n  language: de\n"},
		"by its own words": {"book.toml", "title = 'Moor'\n[words]\nd = 'W'\n'.' = ','\n" +
			"round = ['Runden']\nyes = 'ja'\ntwo = 'zwei'\nthe = 'die'\n"},
	} {
		result := compileFiles(t, map[string]string{settings[0]: settings[1], "system.toml": germanGame, "a.md": germanChapter}, false)
		data := strings.Join(strings.Fields(jsonOf(t, result.Book)), "")
		for _, want := range []string{`"unit":"round"`, `"gewicht":1.5`, `"text":"2W6"`, `"max":12`, `"laut":true`, `"kosten":2`, `"d8"`} {
			if !strings.Contains(data, want) {
				t.Errorf("%s: the data lacks %s: %v", name, want, result.Diagnostics)
			}
		}
	}
}

func TestAGermanTableOfDiceIsChecked(t *testing.T) {
	result := compileFiles(t, map[string]string{
		"book.toml": "title = 'Moor'\nlanguage = 'de'\n",
		"a.md":      "| W6 | Wetter |\n|-|-|\n| bis 2 | Nebel |\n| 4 bis 5 | Regen |\n| 6 oder mehr | Sturm |\n",
	}, false)
	if len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, "no row for a roll of 3") {
		t.Errorf("got %v, want the gap at 3", result.Diagnostics)
	}
}

func TestWordsThatCannotBeUsedAreReported(t *testing.T) {
	for line, code := range map[string]string{
		"huor = 'tunti'": "unknown-name", "d = 'Würfel'": "bad-setting", "'.' = ';'": "bad-setting", "hour = ''": "bad-setting",
		"hour = '{tunti}'": "bad-setting", "hour = 3": "bad-setting",
	} {
		result := compileFiles(t, map[string]string{"book.toml": "title = 'Suo'\n[words]\n" + line, "a.md": "Alku."}, false)
		if got := codesOf(result); !slices.Equal(got, []string{code}) {
			t.Errorf("%s gives %v, want %s", line, result.Diagnostics, code)
		}
	}
}
