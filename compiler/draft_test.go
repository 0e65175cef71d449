package compiler_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// draftBook compiles a book of some files, whose book.toml has the given line.
func draftBook(t testing.TB, line string, files map[string]string) *compiler.Result {
	t.Helper()
	folder := fstest.MapFS{"book.toml": {Data: []byte("title = \"Ours\"\n" + line)}}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	result, err := compiler.Compile(folder, compiler.Options{Name: "ours", Open: content.Open})
	if err != nil || result.Failed() {
		t.Fatal(err, result.Diagnostics, files)
	}
	return result
}

func checkDraft(t testing.TB, book *compiler.Result, draft compiler.Draft) *compiler.CheckedDraft {
	t.Helper()
	checked, err := book.CheckDraft(draft)
	if err != nil {
		t.Fatal(err)
	}
	return checked
}

// invention returns a sound draft, with some values changed.
func invention(changes ...string) compiler.Draft {
	values := map[string]string{
		"name": "Slow Thaw", "text": "Frost leaves whatever you hold.", "inventor": "Ysolde", "rite": "Intent", "band": "Intent",
		"activation": "Action", "range": "Near", "duration": "Sustained", "riders": "warms; dries",
	}
	for pair := range slices.Chunk(changes, 2) {
		values[pair[0]] = pair[1]
	}
	draft := compiler.Draft{Kind: "technique", Name: values["name"], Text: values["text"], Values: values}
	delete(values, "name")
	delete(values, "text")
	return draft
}

func TestProofFillsWhatTheRulesGive(t *testing.T) {
	book := draftBook(t, `extends = "heartlands"`, nil)
	checked := checkDraft(t, book, invention())
	want := "## Slow Thaw · Intent · 4\n\nAction · Near · Sustained\n\n" +
		"Rite: Intent\n\nInventor: Ysolde\n\nRiders: warms; dries\n\nFrost leaves whatever you hold.\n"
	if checked.Markdown != want || checked.File != "workshop/slow-thaw.md" || len(checked.Diagnostics) > 0 {
		t.Errorf("%s:\n%s%v", checked.File, checked.Markdown, checked.Diagnostics)
	}
	if want := map[string]string{"cost": "4", "upkeep": "2", "library": "Rite"}; !maps.Equal(checked.Expected, want) {
		t.Errorf("expected values are %v, not %v", checked.Expected, want)
	}
	// By itself, this heading would be a Path ability's.
	checked = checkDraft(t, book, compiler.Draft{Kind: "technique", Values: map[string]string{"band": "Mastery"}})
	if checked.Expected["cost"] != "7" {
		t.Errorf("a band alone gives %v", checked.Expected)
	}
}

func TestProofTiesMistakesToFields(t *testing.T) {
	book := draftBook(t, `extends = "heartlands"`, nil)
	for _, c := range []struct {
		changes []string
		want    string
	}{
		{[]string{"riders", "a; b; c"}, "riders error rite-riders"},
		{[]string{"riders", "warms, dries, and glows"}, ""},
		{[]string{"cost", "5"}, "cost warning band-cost"},
		{[]string{"cost", "four"}, "cost error bad-value"},
		{[]string{"upkeep", "3"}, "upkeep warning upkeep"},
		{[]string{"upkeep", "lots"}, "upkeep error bad-value"},
		{[]string{"upkeep", "2", "text", "Upkeep 2."}, ""},
		{[]string{"upkeep", "3", "text", "Upkeep 2."}, "upkeep error bad-value"},
		{[]string{"band", "Mastery"}, "band error rite-band"},
		{[]string{"range", "Naer"}, "range error misspelt-word"},
		{[]string{"range", ""}, "range error rite-entry"},
		{[]string{"range", "", "duration", ""}, "range error rite-entry, duration error rite-entry"},
		{[]string{"range", "Touch"}, "range error unknown-part"},
		{[]string{"activation", "Reaction"}, "trigger warning reaction-trigger"},
		{[]string{"trigger", "you are hit"}, "trigger warning unknown-part"},
		{[]string{"duration", "", "limit", "instant"}, "limit error bad-value"},
		{
			[]string{"activation", "", "rite", ""},
			"activation error missing-field, library error missing-field, source error missing-field, house error missing-field, " +
				"rite error missing-field",
		},
		{[]string{"name", " "}, "name error bad-id"},
		{[]string{"name", "Catch"}, "name error duplicate-entry"},
		{[]string{"name", "Slow · Thaw"}, "name error bad-value"},
		{[]string{"name", "Slow (Exclusive)"}, "name error bad-value"},
		{[]string{"inventor", "Ysolde\n# Another"}, ""},
		{[]string{"text", "One.\r\n\r\nSee [[Nothing At All]]."}, "text error broken-link"},
		{[]string{"text", "One.\n\n# Two\n\nThree."}, "text error bad-value"},
		{[]string{"text", "One.\n\n## Glossary\n\n### Thaw\n\nMelting."}, "text error bad-value"},
		{[]string{"text", "One.\n\n### At a higher tier\n\nMore."}, ""},
		{[]string{"cost", "5", "text", "Waive: band-cost, it is a gift"}, ""},
	} {
		checked := checkDraft(t, book, invention(c.changes...))
		var got []string
		for _, d := range checked.Diagnostics {
			got = append(got, d.Field+" "+string(d.Severity)+" "+d.Code)
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%q gives %q, not %q\n%v", c.changes, got, c.want, checked.Diagnostics)
		}
	}
}

func TestProofRefusesWhatTheGameLacks(t *testing.T) {
	book := draftBook(t, `system = "heartlands"`, nil)
	for _, draft := range []compiler.Draft{{Kind: "spell"}, invention("colour", "red")} {
		if _, err := book.CheckDraft(draft); err == nil {
			t.Errorf("%v was accepted", draft)
		}
	}
}

func TestProofNamesAFreeFile(t *testing.T) {
	book := draftBook(t, `system = "heartlands"`, map[string]string{"workshop/Thaw.md": "# Notes\n", "3-thaw-2.md": "# More\n"})
	for name, want := range map[string]string{
		"Thaw": "workshop/thaw-3.md", "../../Up": "workshop/up.md", "Con": "workshop/con_.md", "…": "workshop/technique.md",
	} {
		if got := checkDraft(t, book, invention("name", name)).File; got != want {
			t.Errorf("%s goes to %s, not %s", name, got, want)
		}
	}
}

// draftOf fills in a form with what an entry prints.
func draftOf(book *schema.Book, entry *schema.Entry, name string) compiler.Draft {
	draft := compiler.Draft{Kind: entry.Kind(), Name: name, Text: "It does | one thing.", Values: map[string]string{}}
	for _, field := range book.Kind(draft.Kind).Fields {
		value := entry.Fields[field.Name]
		isFound := slices.Equal(field.From, []schema.Place{schema.PlaceProse}) && field.Type != schema.TypeParts ||
			slices.Equal(field.From, []schema.Place{schema.PlaceField}) && field.Follows == "" && field.Type != schema.TypeProse
		if value == nil || slices.Contains(entry.Meta.Derived, field.Name) || field.From == nil || isFound {
			continue
		}
		if parts, ok := value.([]schema.Part); ok {
			for _, part := range parts {
				draft.Values[field.Name] += part.Markdown() + "\n\n"
			}
		} else if draft.Values[field.Name] = expression.Print(value); field.List {
			draft.Values[field.Name] = strings.Join(value.([]string), "; ")
		} else if field.Type == schema.TypeProse {
			draft.Values[field.Name] = "Some *prose*."
		}
	}
	return draft
}

// entriesFor has something to copy in the games that are bundled without a book.
var entriesFor = map[string]string{
	"srd5": `# Marsh

## Bog Goat

*Medium beast (goat), unaligned*

**Armor Class** 11 (matted hair)

**Hit Points** 11 (2d8 + 2)

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 12 (+1) | 10 (+0) | 12 (+1) | 2 (-4) | 10 (+0) | 5 (-3) |

**Challenge** 1/4 (50 XP)

***Reek.*** It is smelt first.

### Actions

***Ram.*** *Melee Weapon Attack:* +3 to hit. *Hit:* 4 (1d6 + 1) bludgeoning damage.

It then backs off.

### Legendary Actions

It has one a day.

***Bleat.*** All hear it.

## Horn Cup

*Wondrous item, rare (requires attunement by a goatherd)*

It is never dry.

## Tools

| Name | Cost | Damage | Weight | Properties |
|---|---|---|---|---|
| Eel fork | 3 gp | 1d6 piercing | 1/2 lb. | Finesse, thrown (range 10/30) |
`,
	"cairn": `# Marsh

## Reed Men

5 HP, 1 Armor, 11 STR, 14 DEX, 7 WIL, spears (d8), nets (d4, blast), _detachment_

## Relics

### Whistle, 2 charges, _petty_

Recharge: Leave it in water.

## Spellbooks

| Roll | Spellbook | Effect |
|---|---|---|
| 1 | Dry Shod | Mud bears your weight. |
`,
}

// Every kind of every bundled book can be drafted, and saving the draft gives
// the entry that its check showed.
func TestProofIsWhatASaveCompilesTo(t *testing.T) {
	for _, name := range content.Names() {
		line, files := `extends = "`+name+`"`, map[string]string(nil)
		if chapter, ok := entriesFor[name]; ok {
			line, files = `system = "`+name+`"`, map[string]string{"marsh.md": chapter}
		}
		book := draftBook(t, line, files)
		for _, kind := range book.Book.Kinds {
			t.Run(name+"/"+kind.Name, func(t *testing.T) {
				entries := book.Book.Entries[kind.Name]
				if len(entries) == 0 {
					return
				}
				draft := draftOf(book.Book, entries[len(entries)-1], "Quillwort")
				checked := checkDraft(t, book, draft)
				if checked.Entry == nil ||
					slices.ContainsFunc(checked.Diagnostics, func(d dsl.Diagnostic) bool { return d.Severity == dsl.Error }) {
					t.Fatalf("%s%v", checked.Markdown, checked.Diagnostics)
				}
				saved := draftBook(t, line, map[string]string{checked.File: checked.Markdown}).Book.Entries[kind.Name]
				if got := saved[len(saved)-1]; !reflect.DeepEqual(got, checked.Entry) {
					t.Errorf("the check has\n%+v\nbut the book\n%+v", checked.Entry, got)
				}
				again := draftOf(book.Book, checked.Entry, draft.Name)
				if !maps.Equal(again.Values, draft.Values) || !strings.Contains(checked.Entry.Text, "one thing") {
					t.Errorf("%v came back as %v, from\n%s", draft.Values, again.Values, checked.Markdown)
				}
			})
		}
	}
}

func TestDraftOfAStatBlock(t *testing.T) {
	values := map[string]string{
		"size": "Small", "type": "Beast", "armor_class": "12", "armor": "mud", "hit_points": "7", "hit_dice": "2d6", "challenge": "1/2",
		"strength": "8", "dexterity": "14", "constitution": "10", "intelligence": "2", "wisdom": "10", "charisma": "4",
		"actions": "***Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 9 (1d4 + 2) piercing damage.", "reactions": "It flinches",
	}
	checked := checkDraft(t, draftBook(t, `system = "srd5"`, nil), compiler.Draft{Kind: "monster", Name: "Mudpup", Values: values})
	for _, want := range []string{
		"*Small Beast*", "Armor Class: 12 (mud)", "Hit Points: 7 (2d6)", "Challenge: 1/2\n", "### Actions\n\n***Bite",
	} {
		if !strings.Contains(checked.Markdown, want) {
			t.Errorf("%q is not in\n%s", want, checked.Markdown)
		}
	}
	var faulty []string
	for _, d := range checked.Diagnostics {
		faulty = append(faulty, d.Field)
	}
	if !slices.Equal(faulty, []string{"actions", "reactions"}) {
		t.Errorf("the wrong average and the part with no name give %+v", checked.Diagnostics)
	}
}

func TestProofWritesALineOfSetForm(t *testing.T) {
	book := draftBook(t, `system = "srd5"`, nil)
	for level, want := range map[string]string{"0": "*Evocation cantrip (Ritual)*", "3rd": "*3rd-level Evocation (Ritual)*"} {
		values := map[string]string{
			"level": level, "school": "Evocation", "ritual": "yes",
			"casting_time": "1 action", "range": "30 feet", "components": "V", "duration": "1 minute",
		}
		checked := checkDraft(t, book, compiler.Draft{Kind: "spell", Name: "Quillwort", Values: values})
		if !strings.Contains(checked.Markdown, want) || len(checked.Diagnostics) > 0 || checked.Entry.Fields["ritual"] != true {
			t.Errorf("%s%v", checked.Markdown, checked.Diagnostics)
		}
	}
}
