package compiler_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/dsl"
)

// An editable is a book of one chapter.
type editable struct {
	*compiler.Result
	t      *testing.T
	folder fstest.MapFS
	opts   compiler.Options
}

var editableCaches = map[string]*compiler.Cache{"heartlands": {}, "srd5": {}, "cairn": {}}

func newEditable(t *testing.T, game, file, text string) editable {
	t.Helper()
	e := editable{t: t, opts: compiler.Options{Name: "ours", Open: content.Open, Cache: editableCaches[game]}, folder: fstest.MapFS{
		"book.toml": {Data: []byte("title = \"Ours\"\nsystem = \"" + game + "\"\n")}, file: {Data: []byte(text)},
	}}
	var err error
	if e.Result, err = compiler.Compile(e.folder, e.opts); err != nil || e.Failed() {
		t.Fatal(err, e.Diagnostics)
	}
	return e
}

func (e editable) open(id string, changes ...string) compiler.Draft {
	e.t.Helper()
	draft, err := e.DraftOf(id)
	if err != nil {
		e.t.Fatal(err)
	}
	for pair := range slices.Chunk(changes, 2) {
		switch pair[0] {
		case "name":
			draft.Name = pair[1]
		case "text":
			draft.Text = pair[1]
		default:
			draft.Values[pair[0]] = pair[1]
		}
	}
	return draft
}

// save returns the file as some changes leave it, or else the first error with its field.
func (e editable) save(id string, changes ...string) string {
	e.t.Helper()
	checked, change, err := e.PlanSave(e.folder, e.opts, e.open(id, changes...))
	if err != nil {
		e.t.Fatal(err)
	}
	for _, d := range checked.Diagnostics {
		if d.Severity == dsl.Error {
			e.t.Logf("refused:\n%s", change.After)
			return fmt.Sprintf("%s: %s", d.Field, d.Message)
		}
	}
	if checked.Saved.ID != id {
		e.t.Errorf("%s became %q", id, checked.Saved.ID)
	}
	return string(change.After)
}

type layout struct{ game, file, id, text string }

var (
	headed = layout{"heartlands", "one.md", "technique/slow-thaw", `# Universal

<!-- ours -->
## Slow Thaw | Intent | 4 AP

*Action | Near | instant*

Frost leaves %% really? %% whatever
you hold.

**Riders:**
- warms
- dries

It drips.[^1]

[^1]: Slowly.

## Dry Spell · Intent · 4

Action

See [[Slow Thaw]].
`}
	worded = layout{"heartlands", "one.md", "technique/weight", `# Universal

## Weight · Mastery · 7

Action · Near · Sustained

The air is 3 times as heavy. %% Upkeep 2? %% It deals 2d6 cold damage. Upkeep 3.

## Lull · Intent · 4

Action

Id: technique/calm

Aliases: Hush
`}
	tabled = layout{"srd5", "gear.md", "weapon/eel-fork", `# Weapons

| Name     | Cost | Damage       | Weight  | Properties     |
|----------|------|--------------|---------|----------------|
| Eel fork | 3 gp | 1d6 piercing | 1/2 lb. | Finesse, light |
| Oar      | 1 gp | 1d4 bludgeoning | —    | —              |
`}
	noted = layout{"srd5", "spells/Mud Step.md", "spell/mud-step", `---
tags: [marsh] # mine
level: 1
school: "Transmutation"
casting_time: 1 action
range: 'Self'
components: V
duration: 1 hour
---
Mud bears your weight.
`}
	listed = layout{"heartlands", "techniques/thaw.md", "technique/slow-thaw", `---
title: Slow Thaw
band: Intent
cost: 4
activation: Action
library: Universal
inventor: # later
riders:
  - warms
  - dries
---
# Slow Thaw

Frost.
`}
	single = layout{"srd5", "workshop/eel-fork.md", "weapon/eel-fork", `| Name | Cost | Damage | Weight | Properties |
|-|-|-|-|-|
| Eel fork | 3 gp | 1d6 piercing | 1 lb. | Light |
`}
	quoted = layout{"srd5", "marsh.md", "monster/bog-goat", `# Marsh

> ## Bog Goat
> *Medium beast, unaligned*
>
> - **Armor Class** 11
> - **Hit Points** 11 (2d8 + 2)
> - **Speed** 30 ft.
>
> | STR | DEX | CON | INT | WIS | CHA |
> |---|---|---|---|---|---|
> | 12 (+1) | 10 (+0) | 12 (+1) | 2 (-4) | 10 (+0) | 5 (-3) |
>
> - **Languages** —
> - **Challenge** 1/4 (50 XP)
>
> **Reek.** It is smelt first.
>
> ### Actions
> **Ram.** It charges.
>
> **Bleat.** All hear it.

## Weather

Wet.
`}
	fenced = layout{"srd5", "marsh.md", "monster/mudpup", "# Marsh\n\nBefore.\n\n```statblock\n" + `name: Mudpup
size: Small
type: beast
ac: 12
hp: 7
stats: [8, 14, 10, 2, 10, 4]
cr: 1/2
actions:
  - name: Bite
    desc: It nips.
` + "```\n\n## Weather\n\nWet.\n"}
	lined = layout{"cairn", "marsh.md", "monster/reed-men",
		"# Marsh\n\n## Reed Men\n\n5 HP, 11 STR, 14 DEX, 7 WIL, spears (d8)\n\n- They whisper.\n"}
)

func TestAnEntryIsChangedWhereItStands(t *testing.T) {
	for _, c := range []struct {
		layout
		changes []string
		// want has each stretch of the file that changes, and then what it becomes; or it has one refusal.
		want []string
	}{
		{headed, nil, nil},
		{headed, []string{"band", "Mastery", "cost", ""}, []string{"Intent | 4 AP", "Mastery | 7 AP"}},
		{headed, []string{"range", "", "limit", "once per day"}, []string{"Near | instant", "instant | once per day"}},
		{headed, []string{"exclusive", "yes", "integration", "3"},
			[]string{"Thaw | Intent | 4 AP", "Thaw (Exclusive) | Intent | 4 AP | integration 3"}},
		{headed, []string{"riders", "warms; glows; hums"}, []string{"riders: an invention has at most two"}},
		{headed, []string{"riders", "hums; glows"}, []string{"warms", "hums", "dries", "glows"}},
		{headed, []string{"riders", ""}, []string{"**Riders:**\n- warms\n- dries\n\n", ""}},
		{headed, []string{"library", "Wanderer"}, []string{"- dries\n", "- dries\n\nLibrary: Wanderer\n"}},
		{headed, []string{"library", ""}, []string{"library: the form cannot change this, since it has its library from a heading"}},
		{headed, []string{"text", "Frost leaves %% really? %% whatever\nyou hold.\n\nIt pours.[^1]"}, []string{"drips", "pours"}},
		{headed, []string{"text", "One.\n\n## Two\n\nThree."}, []string{"text: a book would read some of this text as something else"}},
		{headed, []string{"range", "Naer"}, []string{`range: there is no range "Naer"`}},
		{headed, []string{"name", "Slow thaw"}, []string{"## Slow Thaw", "## Slow thaw"}},
		{headed, []string{"name", "Melt"}, []string{"## Slow Thaw", "## Melt", "- dries\n", "- dries\n\nId: technique/slow-thaw\n",
			"Frost leaves", "Aliases: Slow Thaw\n\nFrost leaves"}},
		{headed, []string{"name", "dry spell"}, []string{`name: Ours already has a technique "Dry Spell"`}},
		{worded, []string{"name", "Lull"}, []string{`name: Ours already has a technique "Lull"`}},
		{worded, []string{"name", "Hush"}, []string{`name: Ours already has a technique "Lull", which is also known by this name`}},
		{worded, []string{"name", "Calm"}, []string{`name: Ours already has a technique "Lull", which is also known by this name`}},
		{worded, []string{"upkeep", "4"}, []string{"Upkeep 3", "Upkeep 4"}},
		{worded, []string{"upkeep", "3"}, nil},
		{worded, []string{"damage", "3d8", "damage_type", "fire", "upkeep", "4"}, []string{"2d6 cold", "3d8 fire", "Upkeep 3", "Upkeep 4"}},
		{worded, []string{"upkeep", "4", "text", "Heavy, by 3. Upkeep 3. Truly."},
			[]string{"The air is 3 times as heavy. %% Upkeep 2? %% It deals 2d6 cold damage. Upkeep 3.", "Heavy, by 3. Upkeep 4. Truly."}},
		{worded, []string{"upkeep", "4", "text", "Heavy."},
			[]string{"The air is 3 times as heavy. %% Upkeep 2? %% It deals 2d6 cold damage. Upkeep 3.", "Heavy.\n\nUpkeep 4."}},
		{worded, []string{"upkeep", "4", "text", "Upkeep 5."}, []string{`upkeep: the upkeep is read from the text, which does not say "4"`}},
		{tabled, []string{"cost", "5 gp", "weight", "", "properties", "Finesse; heavy"},
			[]string{"3 gp", "5 gp", "1/2 lb.", "—", "light", "heavy"}},
		{tabled, []string{"name", "Fork"}, []string{`name: the form cannot change this, since a row has its id from its name`}},
		{noted, []string{"level", "2", "school", "Evocation", "range", "Touch", "ritual", "yes", "text", "Wade."}, []string{
			"level: 1", "level: 2", "Transmutation", "Evocation", "Self", "Touch", "1 hour", "1 hour\nritual: yes",
			"Mud bears your weight", "Wade"}},
		{listed, []string{"riders", "hums: twice", "name", "Melt"}, []string{
			"- warms\n  - dries", `- "hums: twice"`, "Slow Thaw", "Melt", "Frost.", "Id: technique/slow-thaw\n\nFrost."}},
		{listed, []string{"inventor", "Ysolde"}, []string{"inventor:", "inventor: Ysolde"}},
		{quoted, []string{"languages", "Goat"}, []string{"Languages** —", "Languages** Goat"}},
		{listed, []string{"riders", ""}, []string{"riders:\n  - warms\n  - dries\n", ""}},
		{single, []string{"name", "Fork", "text", "Bent."}, []string{
			"Properties |", "Properties | Id | Notes |", "-|\n", "-| --- | --- |\n",
			"Eel fork", "Fork", "Light |", "Light | weapon/eel-fork | Bent. |"}},
		{noted, []string{"name", "Wade"}, []string{"name: the form cannot change this, since it has its name from its file"}},
		{quoted, []string{"size", "Large", "armor_class", "13", "armor", "mud", "speed", ""}, []string{
			"Medium beast", "Large Beast", "Class** 11", "Class** 13 (mud)", "> - **Speed** 30 ft.\n", ""}},
		{quoted, []string{"strength", "14", "strength_modifier", "", "dexterity_modifier", ""}, []string{"> | 12 (+1)", "> | 14 (+2)"}},
		{quoted, []string{"actions", "***Butt.*** It charges.\n\nTwice.\n\n***Bleat.*** All hear it.\n\n***Kick.*** Ow."}, []string{
			"Ram.** It charges.", "Butt.** It charges.\n>\n> Twice.", "hear it.", "hear it.\n>\n> ***Kick.*** Ow."}},
		{quoted, []string{"actions", "", "reactions", "***Shy.*** It backs off."}, []string{
			"Actions\n> **Ram.** It charges.\n>\n> **Bleat.** All hear it.", "Reactions\n>\n> ***Shy.*** It backs off."}},
		{fenced, []string{"armor_class", "13", "dexterity", "16", "actions", "***Nip.*** Hit: once."}, []string{
			"ac: 12", "ac: 13", "8, 14", "8, 16", "Bite", "Nip", "It nips.", `"Hit: once."`}},
		{fenced, []string{"actions", ""}, []string{"actions: the form cannot change this, since its actions are listed under a key"}},
		{lined, []string{"hp", "6", "armor", "1"}, []string{"5 HP", "6 HP, 1 Armor"}},
	} {
		t.Run(c.id+" "+strings.Join(c.changes, " "), func(t *testing.T) {
			got := newEditable(t, c.game, c.file, c.text).save(c.id, c.changes...)
			if len(c.want) == 1 && !strings.HasPrefix(got, c.want[0]) ||
				len(c.want) != 1 && got != strings.NewReplacer(c.want...).Replace(c.text) {
				t.Errorf("want %q, got\n%s", c.want, got)
			}
		})
	}
}

func TestAnEntryIsRemovedAndNothingElse(t *testing.T) {
	between := func(text, from, to string) string {
		return text[:strings.Index(text, from)] + text[strings.Index(text, to):]
	}
	unlinked := headed
	unlinked.text = strings.Replace(headed.text, "[[Slow Thaw]]", "below.[^1]", 1)
	prefaced := layout{"heartlands", "one.md", headed.id,
		"---\nkind: technique\nlibrary: Universal\n---\nA preface.\n\n## Slow Thaw · Intent · 4\n\nAction\n"}
	for c, want := range map[layout]string{
		prefaced: "---\nlibrary: Universal\n---\nA preface.\n",
		headed:   "the book would not build",
		unlinked: between(unlinked.text, "## Slow", "\n[^1]: "),
		tabled:   between(tabled.text, "| Eel", "| Oar"),
		quoted:   between(quoted.text, "> ## Bog", "## Weather"),
		fenced:   between(fenced.text, "```", "## Weather"),
		lined:    "# Marsh\n",
		noted:    "deleted",
		single:   "deleted",
		{"heartlands", "workshop/imp.md", "creature/imp", "---\ntitle: Imp\n---\n## Bestiary\n### Imp\nTier: Intent\n"}: "deleted",
	} {
		book := newEditable(t, c.game, c.file, c.text)
		change, err := book.PlanRemoval(book.folder, book.opts, book.open(c.id))
		got := string(change.After)
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ":")
		} else if change.After == nil {
			got = "deleted"
		}
		if got != want {
			t.Errorf("without %s: %v\n%s", c.id, err, got)
		}
	}
}

func TestAChangeKeepsTheFilesEncoding(t *testing.T) {
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for name, encode := range map[string]func(string) string{
		"CRLF, BOM":       func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"UTF-16":          func(text string) string { return utf16(strings.ReplaceAll(text, "\n", "\r\n")) },
		"mixed":           strings.NewReplacer("hold.\n", "hold.\r\n", "Thaw]].\n", "Thaw]].\r\n").Replace,
		"no last newline": strings.TrimSpace,
	} {
		want := strings.NewReplacer("Near", "Far", "- dries\n", "- dries\n\nInventor: Ysé\n").Replace(headed.text)
		got := newEditable(t, headed.game, headed.file, encode(headed.text)).save(headed.id, "range", "Far", "inventor", "Ysé")
		if got != encode(want) {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestAChangeNeverUndoesAnother(t *testing.T) {
	book := newEditable(t, headed.game, headed.file, headed.text)
	draft := book.open(headed.id, "range", "Far")
	elsewhere := newEditable(t, headed.game, headed.file, "Foreword.\n\n"+headed.text)
	within := newEditable(t, headed.game, headed.file, strings.Replace(headed.text, "drips", "runs", 1))

	if _, change, err := elsewhere.PlanSave(elsewhere.folder, book.opts, draft); !strings.HasPrefix(string(change.After), "Foreword.") {
		t.Errorf("a change elsewhere in the file is lost: %v", err)
	}
	for name, now := range map[string]editable{"built again": within, "not yet built": {Result: book.Result, folder: elsewhere.folder}} {
		_, _, saving := now.PlanSave(now.folder, book.opts, draft)
		_, removing := now.PlanRemoval(now.folder, book.opts, draft)
		if !errors.Is(saving, compiler.ErrStale) || !errors.Is(removing, compiler.ErrStale) {
			t.Errorf("changed and %s: %v, %v", name, saving, removing)
		}
	}
}

func TestANewDraftCannotTakeARenamedEntrysName(t *testing.T) {
	book := newEditable(t, worded.game, worded.file, worded.text)
	for _, name := range []string{"Lull", "Hush"} {
		checked := checkDraft(t, book.Result, invention("name", name, "inventor", ""))
		if checked.Duplicate != "technique/calm" || len(checked.Diagnostics) != 1 || checked.Diagnostics[0].Field != "name" {
			t.Errorf("%s gives %q and %+v", name, checked.Duplicate, checked.Diagnostics)
		}
	}
}

func TestADraftReplacesOnlyABasesEntry(t *testing.T) {
	book := draftBook(t, `extends = "heartlands"`, map[string]string{"one.md": headed.text})
	if _, err := book.DraftOf("technique/catch"); err == nil || !strings.Contains(err.Error(), "from The Heartlands") {
		t.Errorf("a base's entry opens with %v", err)
	}
	for _, c := range []struct{ name, text, duplicate, hint string }{
		{"Slow Thaw", "", "technique/slow-thaw", "open that entry"},
		{"Melt", "Replaces: Slow Thaw", "technique/slow-thaw", "open that entry"},
		{"Catch", "", "", "Replaces: Catch"},
	} {
		checked := checkDraft(t, book, invention("name", c.name, "text", c.text, "inventor", ""))
		if checked.Duplicate != c.duplicate || len(checked.Diagnostics) != 1 || !strings.Contains(checked.Diagnostics[0].Hint, c.hint) {
			t.Errorf("%v gives %q and %+v", c, checked.Duplicate, checked.Diagnostics)
		}
	}
}

func TestHintsSpeakOfTheForm(t *testing.T) {
	book := draftBook(t, `system = "heartlands"`, nil)
	foundation := map[string]string{"slot": "Body", "tier": "Awakening", "set": "Placed", "house": "Ironvale",
		"archetype": "Spook", "activation": "Passive"}
	for want, draft := range map[string]compiler.Draft{
		`exclusive: tick "Exclusive"`:          invention("rite", "", "library", "House", "house", "Vaulin"),
		`integration: fill in its integration`: invention("rite", "", "library", "Trained", "band", "at-will"),
		`mutation: tick "Mutation"`:            {Kind: "foundation", Name: "Hide", Values: foundation},
		`activation: did you mean "Action"?`:   invention("activation", "1 action"),
		`library: add "Waive`:                  invention("library", "Universal"),
	} {
		diagnostics := checkDraft(t, book, draft).Diagnostics
		if !slices.ContainsFunc(diagnostics, func(d dsl.Diagnostic) bool { return strings.HasPrefix(d.Field+": "+d.Hint, want) }) {
			t.Errorf("no %s in %#v", want, diagnostics)
		}
	}
}

// Whatever is typed, a change is refused or leaves alone all that stands before and after its entry.
func TestAnyChangeStaysWithinItsEntry(t *testing.T) {
	typed := []string{"", "", "7", "yes", "Far", "2d6", "a; b", "é | *x", "'\"", "x: y # z",
		"One.\n\n---\n# Two", "***A.*** b\n\n***C.***", "```", "%%"}
	for c, around := range map[layout][2]string{
		headed: {"## Slow", "[^1]: "}, tabled: {"| Eel", "| Oar"}, quoted: {"> ## Bog", "## Weather"}, fenced: {"```", "## Weather"},
		lined: {"## Reed"}, noted: {"level"}, listed: {"title"},
	} {
		book, random := newEditable(t, c.game, c.file, c.text), rand.New(rand.NewPCG(1, uint64(len(c.text))))
		before, after := c.text[:strings.Index(c.text, around[0])], c.text[strings.LastIndex(c.text, around[1]):]
		names := []string{"name", "text"}
		for _, field := range book.Book.Kind(book.open(c.id).Kind).Fields {
			names = append(names, field.Name)
		}
		for range 12 {
			var changes []string
			for range 1 + random.IntN(3) {
				changes = append(changes, names[random.IntN(len(names))], typed[random.IntN(len(typed))])
			}
			checked, change, err := book.PlanSave(book.folder, book.opts, book.open(c.id, changes...))
			if err != nil {
				t.Fatal(changes, err)
			}
			refused := slices.ContainsFunc(checked.Diagnostics, func(d dsl.Diagnostic) bool { return d.Severity == dsl.Error })
			if got := string(change.After); !refused &&
				(!strings.HasPrefix(got, before) || !strings.HasSuffix(got, after) || checked.Saved.ID != c.id) {
				t.Errorf("%q gives\n%s", changes, got)
			}
		}
	}
}

func TestADraftOfAStatBlockHasItsRivalToo(t *testing.T) {
	book := newEditable(t, quoted.game, quoted.file, quoted.text)
	draft := book.open(quoted.id)
	draft.ID = ""
	checked := checkDraft(t, book.Result, draft)
	if checked.Duplicate != quoted.id || len(checked.Diagnostics) != 1 || checked.Diagnostics[0].Severity != dsl.Error {
		t.Errorf("%q, %v", checked.Duplicate, checked.Diagnostics)
	}
}
