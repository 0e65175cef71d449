package compiler_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/schema"
)

// heartlandsBook compiles a chapter, and a system.toml if there is one, with the Heartlands' system.
func heartlandsBook(t testing.TB, how, system, chapter string) *compiler.Result {
	folder := fstest.MapFS{"book.toml": {Data: []byte("title = 'Ours'\n" + how + " = 'heartlands'\n")}, "a.md": {Data: []byte(chapter)}}
	if system != "" {
		folder["system.toml"] = &fstest.MapFile{Data: []byte(system)}
	}
	result, err := compiler.Compile(folder, compiler.Options{Open: content.Open})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func effects(entry *schema.Entry) string {
	var said []string
	for _, name := range []string{"damage", "damage_type", "damage_note", "half_on_save", "healing", "inflicts", "upkeep"} {
		switch value := entry.Fields[name].(type) {
		case schema.Roll:
			said = append(said, name+" "+value.Text)
		case bool:
			if value {
				said = append(said, "half")
			}
		case nil:
		default:
			said = append(said, fmt.Sprint(value))
		}
	}
	return strings.Join(said, ", ")
}

func TestEffectsAreReadFromATechniquesProse(t *testing.T) {
	tests := [][2]string{
		{"Sleet deals **3d8 + 2** *cold* damage, or half as much on a successful save.", "damage 3d8 + 2, Cold, half"},
		{"Each foe suffers 7 (2d6) acid; Dexterity save for half.", "damage 2d6, Acid, half"},
		{"The bolt deals 1d12 + your Threshold lightning damage.", "damage 1d12, Lightning, + your Threshold"},
		{"It takes 5 thunder damage. On a success, it takes half.", "damage 5, Thunder, half"},
		{"You take 1d4 fire damage, and the target takes 4d6 force damage.", "damage 4d6, Force"},
		{"When you take fire damage, the attacker takes 2d4.", "damage 2d4"},
		{"The strain deals 2d6 psychic damage to you.", ""},
		{"Using it twice costs you 1d8 damage. Take 3 damage if you fail.", ""},
		{"Lower the blow by 2d8 damage. The crossing takes 1d4 hours. Summon 2d6 fire sprites.", ""},
		{"Around you drift 1d4 fire motes and 1d6 cold spirits.", ""},
		{"Hurl 1d4 force darts, each for 1d6 force.", "damage 1d6, Force, for each of 1d4 force darts"},
		{"Damage: none\n\nThe dummy takes 2d6 fire, Dexterity save for half.", ""},
		{"Damage: 3d8 cold\nInflicts: prone\n\nIt takes 2d6 fire and is stunned.", "damage 3d8, Cold, [Prone]"},
		{"It deals 2d6 fire and 1d6 radiant damage.", "damage 2d6 + 1d6"},
		{"It takes 7 (2d6) fire damage, plus another 3 (1d6) fire damage.", "damage 2d6 + 1d6, Fire"},
		{"It takes 1d4 acid, 1d4 cold and 1d4 fire if it fails.", "damage 1d4 + 1d4 + 1d4"},
		{"It deals 2d6 fire, plus 1d6 fire if the target is prone.", "damage 2d6, Fire"},
		{"It deals 2d6 fire damage, and 1d6 fire damage to you.", "damage 2d6, Fire"},
		{"It deals 2d6 fire now, and 1d6 fire at the start of each of its turns.", "damage 2d6, Fire"},
		{"It deals 2d6 + Threshold cold damage to one foe.", "damage 2d6, Cold, + Threshold"},
		{"It deals 2d6 cold damage plus your Aura modifier.", "damage 2d6, Cold, + your Aura modifier"},
		{"It deals 1d6 cold damage per point of Threshold.", "damage 1d6, Cold, per point of Threshold"},
		{"It takes 1d6 acid at the start of each of its turns.", "damage 1d6, Acid, each turn"},
		{"Make three attacks, each dealing 1d8 force damage.", "damage 1d8, Force, for each of three attacks"},
		{"Make three attacks against foes in reach. Each hit deals 1d8 damage.", "damage 1d8, for each of three attacks"},
		{"Your weapon attacks deal +1d6 fire.", "damage 1d6, Fire, added to an attack"},
		{"Damage note: none\nDamage type: none\n\nIt deals 1d6 cold per foe.", "damage 1d6"},
		{"Damage note: twice at night\n\nIt deals 1d6 cold.", "damage 1d6, Cold, twice at night"},
		{"An ally regains 3d4 hit points.", "healing 3d4"},
		{"It heals one creature for 1d8+1, and grants 2d6 temporary hit points.", "healing 1d8+1"},
		{"It must save or be blinded, deafened and\nknocked prone.", "[Blinded Deafened Prone]"},
		{"The flash stuns the target and leaves its mount *frightened*.", "[Stunned Frightened]"},
		{"A creature that is prone cannot be charmed or frightened. You fall unconscious.", ""},
		{"End the blinded or poisoned condition. You are immune to being knocked prone.", ""},
		{"If it fails, it is restrained and gains a level of exhaustion.", "[Restrained Exhausted]"},
		{"Foes within 10 feet of you take 2d6 cold damage; on a save, they take half.", "damage 2d6, Cold, half"},
		{"The user takes 1d6 damage. The shell blocks the next 2d6 damage, and can take 20 damage before it cracks.", ""},
		{"Take 1d4 damage to deal force damage equal to 3d6.", "damage 3d6"},
		{"It takes 5 \\(1d6 \\+ 2\\) acid damage, and moves at half speed until it ends that with a save.", "damage 1d6 + 2, Acid"},
		{"You knit the cut, restoring up to 2d4 lost hit points.", "healing 2d4"},
		{"The scar heals 1d4 days later.", ""},
		{"You blind the target, and creatures around you are knocked prone.", "[Blinded Prone]"},
		{"You learn whether it is charmed. It ends if you are stunned or fall unconscious, and leaves you exhausted.", ""},
		{"It has an upkeep of 2.", "2"},
		{"**Upkeep:** two.", "2"},
		{"A lesser form has an upkeep of 1.\n\nUpkeep: 2", "2"},
		{"Pay 2 AP each turn to sustain it.", "2"},
	}
	chapter := "# Universal\n"
	for i, test := range tests {
		duration := "instant"
		if test[1] == "2" {
			duration = "Sustained"
		}
		chapter += fmt.Sprintf("\n## Trial %d · Intent · 4\n\nAction · Near · %s\n\n%s\n", i, duration, test[0])
	}
	result := heartlandsBook(t, "system", "", chapter)
	if len(result.Diagnostics) > 0 || len(result.Book.Entries["technique"]) != len(tests) {
		t.Fatal(result.Diagnostics)
	}
	for i, entry := range result.Book.Entries["technique"] {
		if got := effects(entry); got != tests[i][1] || len(entry.Meta.Derived) > 0 {
			t.Errorf("%q gives %q, want %q; derived: %v", tests[i][0], got, tests[i][1], entry.Meta.Derived)
		}
	}
}

func TestASaveIsReadAsItIsSaid(t *testing.T) {
	tests := [][2]string{
		{"It makes a Con save.", "Constitution: Con save"},
		{"It makes a Wisdom or Charisma saving throw.", "Wisdom: Wisdom or Charisma saving throw"},
		{"Save: Constitution\n\nIgnore any Wisdom save.", "Constitution: Constitution"},
		{"Save: none\n\nIgnore any Wisdom save.", ": "},
		{"You have advantage on your next Strength save.", ": "},
	}
	chapter := "# Universal\n"
	for i, test := range tests {
		chapter += technique(fmt.Sprint("Trial ", i), test[0])
	}
	entries := heartlandsBook(t, "system", "", chapter).Book.Entries["technique"]
	for i, test := range tests {
		if save, _ := entries[i].Fields["save"].(schema.Phrase); save.Value+": "+save.Text != test[1] {
			t.Errorf("%q gives %+v, want %q", test[0], save, test[1])
		}
	}
}

func TestCharactersAreHeldToTheirScoresSourceAndFoundations(t *testing.T) {
	result := heartlandsBook(t, "extends", "", `# Characters

## Ka’el

Tier: Intent
Source: Air
House: Minor House
WIS: 0
Foundations: Mirage
Techniques: Mend; Gust Knot

# Bestiary

## Marsh Dog

Tier: Intent

# Inventions

## Gust Knot · Intent · 4

Action · Near · instant

Rite: Intent
Inventor: Ka'el
`)
	var said []string
	for _, d := range result.Diagnostics {
		said = append(said, fmt.Sprintf("%d %s %s", d.Line, d.Severity, d.Message))
	}
	want := "8 warning scores run from 1 to 20, but Ka’el has one of 0\n" +
		"9 warning Ka’el has reached Intent, but has no Foundation for Mind\n" +
		"10 warning Mend is a technique of Water, but Ka’el's Source is Air"
	if got := strings.Join(said, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// BenchmarkFinding compiles techniques whose prose every wording has reason to look at.
func BenchmarkFinding(b *testing.B) {
	var chapter strings.Builder
	chapter.WriteString("# Universal\n")
	for i := range 2000 {
		fmt.Fprintf(&chapter, "\n## Trial %d · Intent · 4\n\nAction · Near · Sustained\n\n"+
			"Sleet falls on all that you can see, and the ground freezes under it. "+
			"Each creature there takes %dd6 cold damage and is knocked prone, Dexterity save for half. "+
			"The ice lasts until the sun is on it, and nothing grows there for a year. Upkeep 2.\n", i, 1+i%9)
	}
	for b.Loop() {
		heartlandsBook(b, "system", "", chapter.String())
	}
}
