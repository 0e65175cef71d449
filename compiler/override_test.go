package compiler_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
)

func TestABooksOwnFieldWinsOverItsBases(t *testing.T) {
	const chapter = "# Universal\n\n## Silt Wave · Intent · 4\n\nAction · Near · instant\n\n" +
		"Damage: plenty\n\nAn ally regains 1d4 hit points.\n"
	for name, system := range map[string]string{
		"in the kind": "[[kind]]\nname = 'technique'\nfield = [{ name = 'damage' }]\n",
		"shared":      "[[field]]\nname = 'damage'\n[[kind]]\nname = 'technique'\nfields = ['damage']\n",
		"by label":    "[[kind]]\nname = 'technique'\nfield = [{ name = 'hurt', label = 'Damage' }]\n",
	} {
		result := heartlandsBook(t, "extends", system, chapter)
		if len(result.Diagnostics) > 0 {
			t.Fatalf("%s: %v", name, result.Diagnostics)
		}
		for _, entry := range result.Book.Entries["technique"] {
			if _, rolled := entry.Fields["damage"].(schema.Roll); rolled || entry.Fields["damage_type"] != nil {
				t.Errorf("%s: %s still has the base's damage", name, entry.Name)
			}
			own := entry.Fields["damage"] == "plenty" || entry.Fields["hurt"] == "plenty"
			if entry.Name == "Silt Wave" && (!own || entry.Fields["healing"] == nil) {
				t.Errorf("%s: want its own damage and the base's healing, got %v", name, entry.Fields)
			}
		}
	}
}

func TestWhatABookContradictsIsLeftOutOfItsBaseRulesAndAll(t *testing.T) {
	const base = `
vocabulary = [{ name = "bulk", words = ["Small", "Vast"] }]
field = [{ name = "bite", type = "roll" }]
formula = [{ name = "twice", parameters = ["n"], expression = "2 * n" }]
rule = [{ name = "teeth", kind = "fiend", check = "twice(bite.max) < 10", message = "too sharp" }]
kind = [{ name = "fiend", section = ["Fiends"], fields = ["bite"], field = [{ name = "bulk", vocabulary = "bulk" }] }]
`
	for name, test := range map[string]struct {
		system  string
		bite    string
		warning bool
	}{
		"its own kind":     {"kind = [{ name = 'fiend', section = ['Fiends'], field = [{ name = 'bite' }] }]", "text", false},
		"an added field":   {"kind = [{ name = 'fiend', extends = true, field = [{ name = 'lair' }] }]", "roll", true},
		"a plain addition": {"kind = [{ name = 'fiend', field = [{ name = 'lair' }, { name = 'bite', label = 'Jaws', aliases = ['Bite'] }] }]", "roll", true},
		"an added word":    {"vocabulary = [{ name = 'bulk', words = ['Huge'] }]", "roll", true},
		"its own formula":  {"formula = [{ name = 'twice', parameters = ['a', 'b'], expression = 'a + b' }]", "roll", false},
		"another kind":     {"kind = [{ name = 'trap', field = [{ name = 'bite', list = true }] }]\npreset = [{ name = 'trap', kind = 'trap' }]", "roll", true},
	} {
		result := compileLantern(t, map[string]string{
			"book.toml": "title = 'Ours'\nsystem = 'base'\n", "base/system.toml": base, "system.toml": test.system,
			"a.md": "# Fiends\n\n## Boar\n\nBite: 1d8\n",
		})
		if (len(result.Diagnostics) == 1 && result.Diagnostics[0].Code == "teeth") != test.warning || len(result.Diagnostics) > 1 {
			t.Fatalf("%s: %v", name, result.Diagnostics)
		}
		if got := result.Book.Kind("fiend").Field("bite").Type; string(got) != test.bite {
			t.Errorf("%s: bite is of the type %s, want %s", name, got, test.bite)
		}
	}
}

func TestFixTakesOutTheKeysThatAStoredSystemNoLongerNeeds(t *testing.T) {
	const stored = `[[kind]]
name = "beast"
gained = true
field = [{ name = "life", gained = true, type = "number", required = true }, { name = "guard", type = "number", gained = true }]

[[kind]]
name = "hero"
extends = true
field = [{ name = "motto" }]

[[kind]]
name = "lamp"
extends = true
section = ["Lamps"]
field = [{ name = "wick" }]
`
	files := map[string]string{"system.toml": stored, "a.md": "## Eel\n\nLife: many more than most\nGuard: 4\n"}
	before := compileLantern(t, files)
	changed, _, err := compiler.Fix(lanternBook(files))
	want := strings.NewReplacer("gained = true\n", "allow_incomplete = true\n", " gained = true,", "", ", gained = true", "",
		"\"hero\"\nextends = true", "\"hero\"").Replace(stored)
	if files["system.toml"] = string(changed["system.toml"]); err != nil || files["system.toml"] != want {
		t.Fatalf("%v:\n%s", err, files["system.toml"])
	}
	after := compileLantern(t, files)
	if len(before.Book.Entries["beast"]) != 1 || len(before.Diagnostics) > 0 || !reflect.DeepEqual(before.Book, after.Book) {
		t.Errorf("the book reads otherwise: %v, and then %v", before.Diagnostics, after.Diagnostics)
	}
}
