package compiler_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// technique sets one, with the stat line "Action · Near · instant" unless its text starts with another.
func technique(head, text string) string {
	if !strings.Contains(strings.SplitN(text, "\n", 2)[0], "·") {
		text = "Action · Near · instant\n\n" + text
	}
	if !strings.Contains(head, "·") {
		head += " · Intent · 4"
	}
	return "\n## " + head + "\n\n" + text + "\n"
}

func told(diagnostics []dsl.Diagnostic) string {
	var said []string
	for _, d := range diagnostics {
		said = append(said, fmt.Sprintf("%s: %s [%s]", d.Entry, d.Message, d.Code))
	}
	return strings.Join(said, "\n")
}

// eachDraws compiles some techniques as one book on the Heartlands, and holds each to a piece of its message, or to silence.
func eachDraws(t *testing.T, code string, tests [][3]string) *compiler.Result {
	chapter := "# Universal\n"
	for _, test := range tests {
		chapter += technique(test[0], test[1])
	}
	result := heartlandsBook(t, "extends", "", chapter)
	for _, test := range tests {
		name, _, _ := strings.Cut(test[0], " ·")
		var own []dsl.Diagnostic
		for _, d := range result.Diagnostics {
			if d.Entry == name {
				own = append(own, d)
			}
		}
		want := test[2]
		drawn := len(own) == 1 && own[0].Code == code && strings.Contains(own[0].Message, want)
		if want == "" && own != nil || want != "" && !drawn {
			t.Errorf("%s, %q, draws %q, want %q", name, test[1], told(own), want)
		}
	}
	if result.Failed() {
		t.Error(told(result.Diagnostics))
	}
	return result
}

func TestAValueFarBeyondItsPeersIsAnOutlier(t *testing.T) {
	eachDraws(t, "outlier", [][3]string{
		{"Modest", "It deals 4d6 cold damage.", ""},
		{"Huge", "It deals 12d6 cold damage.", "peer is Modest, with 4d6 (mean 14), and even The Last Argument, of band Presence"},
		{"As Huge", "It deals 6d6 cold and 6d6 fire damage.", "6d6 + 6d6 (mean 42) is far beyond the other techniques of band Intent"},
		{"Huger", "It deals 12d6 + Threshold cold damage.", "12d6"},
		{"Meant", "Waive: outlier, it costs a finger\n\nIt deals 13d6 cold damage.", ""},
		{"Above · Mastery · 7", "It deals 7d8 cold damage.", ""},
		{"Top · Presence · 11", "It deals 20d6 cold damage.", "The Last Argument"},
		{"Balm · Awakening · 2", "An ally regains 8d6 hit points.", "the strongest peer is Mend"},
		{"Great Balm · Mastery · 7", "An ally regains 7d6 hit points.", ""},
	})
}

func TestAValueThatManyReachIsNoOutlier(t *testing.T) {
	chapter := "# Universal\n"
	for i, dice := range []string{"1d6", "1d6", "1d6", "1d6", "3d6 + Threshold", "3d6", "3d6", "3d6"} {
		chapter += technique(fmt.Sprint("Trial ", i), "It deals "+dice+" cold damage.")
	}
	if result := heartlandsBook(t, "system", "", chapter); len(result.Diagnostics) > 0 {
		t.Error(told(result.Diagnostics))
	}
}

const held = "A wave of %[1]s rolls over one creature, which makes a Dexterity save or is held fast until the %[1]s is broken by a friend."

func TestATextThatIsNearlyAnothersIsACopy(t *testing.T) {
	techniques := heartlandsBook(t, "extends", "", "").Book.Entries["technique"]
	kiln := lists.Find(techniques, func(entry *schema.Entry) bool { return entry.Name == "Kiln" }).Text
	const ward = "You draw a ring around yourself, and until you step out of it nothing made of %s can harm you or your horse."
	const call = "You whistle, and %s hounds come out of the nearest shadow to track whatever you name until the sun is next up."
	eachDraws(t, "near-copy", [][3]string{
		{"Glass Tide", fmt.Sprintf(held, "glass"), ""},
		{"Salt Tide", "Bonus · Far · instant\n\n" + fmt.Sprintf(held, "salt"),
			`nearly the text of Glass Tide, with "salt" for "glass"; it is quicker (Bonus, not Action) and reaches farther (Far, not Near)`},
		{"Oven", "Action · Far · instant\n\nDamage: none\n\n" + kiln, "the text of Kiln, word for word; it is cheaper (4, not 7)"},
		{"Fire Ring", fmt.Sprintf(ward, "fire"), ""},
		{"Iron Ring", fmt.Sprintf(ward, "iron"), ""},
		{"Bone Ring", fmt.Sprintf(ward, "bone"), ""},
		{"Safe Place", fmt.Sprintf(ward, "iron"), "Iron Ring"},
		{"Hounds", fmt.Sprintf(call, "two"), ""},
		{"Greater Hounds · Mastery · 7", fmt.Sprintf(call, "six"), ""},
		{"Brief", "You take half damage from a fall.", ""},
		{"As Brief", "You take half damage from a fall.", ""},
	})
	eachDraws(t, "near-copy", [][3]string{
		{"Glass Tide", "Waive: near-copy, it is the older form\n\n" + fmt.Sprintf(held, "glass"), ""},
		{"Salt Tide", fmt.Sprintf(held, "salt"), ""},
		{"New Kiln · Mastery · 7", "Replaces: Kiln\n\n" + kiln, ""},
	})
}

func TestATextIsHeldToItsStatLine(t *testing.T) {
	tests := [][3]string{
		{"", "This costs **five** Aura Points.", `the cost as "five", but that of Trial 0 is "4"`},
		{"", "Choose a creature within Far.", `range as "Far"`},
		{"", "Action · 30 feet · instant\n\nPick one door within 60 feet of you.", `range as "60 feet"`},
		{"", "You can use this only once per long rest.", `"once per long rest", but Trial 3 has none`},
		{"", "Action · Self · instant · once per scene\n\nYou may do this twice per scene.", `"twice per scene"`},
		{"", "Action · Self · Sustained\n\nFor one minute, you shine.", `"one minute"`},
		{"", "Action · Self · 1 hour\n\nIt lasts for a minute.", `"a minute"`},
		{"", "This costs 4 AP. For a second target, this costs 6 AP.", ""},
		{"", "With a second target, this costs 2 Aura Points more.", ""},
		{"", "Choose a creature within Near, and push it to Far.", ""},
		{"", "Action · Far · instant\n\nChoose a creature within Near of the first.", ""},
		{"", "Action · Self · 1 minute\n\nFor 60 seconds, you shine.", ""},
		{"", "Action · Self · until you move\n\nFor one round, you shine.", ""},
		{"", "You are blinded for one round. It burns, at most once per turn.", ""},
		{"", "Action · Self · instant · once per long rest\n\nYou can do this once per rest.", ""},
		{"", "Waive: contradiction, the GM says which\n\nThis costs 5 AP.", ""},
	}
	for i := range tests {
		tests[i][0] = fmt.Sprint("Trial ", i)
	}
	eachDraws(t, "contradiction", tests)
}

func TestEitherSideOfAContradictionCanBeMended(t *testing.T) {
	chapter := "# Universal\n" + technique("One", "Choose a creature within Far.") +
		technique("Two", "You can do this once per scene.") + technique("Three", "Action · Self · 1 hour\n\nFor ten minutes, you shine.")
	diagnostics := heartlandsBook(t, "system", "", chapter).Diagnostics
	if len(diagnostics) != 3 {
		t.Fatal(told(diagnostics))
	}
	mends := 0
	for _, d := range diagnostics {
		inText := dsl.Alternative{Line: d.Line, Column: d.Column, EndColumn: d.EndColumn, Replacement: d.Replacement}
		for _, mend := range []dsl.Alternative{inText, d.Alternative} {
			if mend.Replacement == "" {
				continue
			}
			lines := strings.Split(chapter, "\n")
			line := []rune(lines[mend.Line-1])
			lines[mend.Line-1] = string(line[:mend.Column-1]) + mend.Replacement + string(line[mend.EndColumn-1:])
			if mends++; len(heartlandsBook(t, "system", "", strings.Join(lines, "\n")).Diagnostics) != 2 || d.Certain {
				t.Errorf("%q does not mend %s, or --fix would choose a side", lines[mend.Line-1], d)
			}
		}
	}
	if mends != 5 {
		t.Errorf("%d replacements are offered, want 5", mends)
	}
}

func TestAnInventionInflictsNoMoreThanItsRiders(t *testing.T) {
	eachDraws(t, "undeclared-riders", [][3]string{
		{"One", "Rite: Intent\nRiders: blinds\n\nThe target is blinded and stunned.", "Blinded and Stunned, but One declares only 1 rider"},
		{"Two", "Rite: Intent\n\nThe target is blinded, stunned and knocked prone.", "at most two riders"},
		{"Three", "Rite: Intent\n\nThe target is blinded and stunned.", ""},
		{"Taught", "The target is deafened, stunned and knocked prone.", ""},
	})
}

func TestANameOneTypoFromAnEntrysIsReported(t *testing.T) {
	eachDraws(t, "misspelt-name", [][3]string{
		{"One", "It is as keen as Windcutt.", "from Windcut"},
		{"Two", "Use it after Scatter\nFlmae.", "from Scatter Flame"},
		{"Three", "Backdarft's heat feeds it.", "from Backdraft"},
		{"Four", "It ends Take the Braeth.", "from Take the Breath"},
		{"Five", "Two Windcuts are Reinforced by it. Muttering helps, as Serge found.", ""},
		{"Six", "It was taught at Stormwell.", ""},
		{"Seven", "Nobody has left Stormwell.", ""},
		{"Eight", "Type `Windcutz`.", ""},
		{"Nine", "Waive: misspelt-name, he is a man\n\nAsk old Sunlence.", ""},
	})
}

func TestADraftDrawsWhatItsChapterWould(t *testing.T) {
	const text = "This costs 5 AP, and deals 12d6 cold damage, like Windcutt. "
	book := "# Universal\n" + technique("Glass Tide", fmt.Sprintf(held+" "+held+" "+held, "glass"))
	copied := text + fmt.Sprintf(held+" "+held+" "+held, "glass")
	checked, err := heartlandsBook(t, "extends", "", book).CheckDraft(compiler.Draft{
		Kind: "technique", Name: "Salt Tide", Text: copied,
		Values: map[string]string{"band": "Intent", "activation": "Action", "range": "Near", "duration": "instant", "library": "Universal"},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := heartlandsBook(t, "extends", "", book+technique("Salt Tide", copied)).Diagnostics
	if len(want) != 4 || told(checked.Diagnostics) != told(want) {
		t.Errorf("the draft draws\n%s\nand the chapter\n%s", told(checked.Diagnostics), told(want))
	}
}

// BenchmarkGrowthOfProofs checks books in which every entry has damage and names, and shares most of its words with every other.
func BenchmarkGrowthOfProofs(b *testing.B) {
	for _, count := range []int{2000, 20_000} {
		random := rand.New(rand.NewPCG(1, 2))
		var chapter strings.Builder
		chapter.WriteString("# Universal\n")
		for i := range count {
			text := fmt.Sprintf(held, fmt.Sprint("stuff", random.IntN(count)))
			text += fmt.Sprintf(" It deals %dd6 cold, as Trial %d does.", 2+i%3, i/2)
			chapter.WriteString(technique(fmt.Sprint("Trial ", i), text))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				heartlandsBook(b, "system", "", chapter.String())
			}
		})
	}
}

func TestANounWithACapitalIsNoMisspeltName(t *testing.T) {
	result := compilePairs(t, "book.toml", "title = 'Moor'\nlanguage = 'de'",
		"system.toml", "name = 'moor'\n[[kind]]\nname = 'zauber'\nsection = ['Zauber']",
		"a.md", "# Zauber\n\n## Fliegen\n\nDu schwebst über die Fliesen.\n\n## Nebelwand\n\nEine Nebellwand steigt auf.\n")
	expectMessages(t, result, `"Nebellwand" is one typo from Nebelwand`)
}

func TestCreaturesWithLikeTraitsAndOtherNumbersAreNoCopies(t *testing.T) {
	labels, system := []string{"Might", "Speed", "Wits", "Guard", "Life"}, "name = 'fen'\n[[kind]]\nname = 'beast'\nsection = ['Beasts']\n"
	for _, label := range labels {
		system += "[[kind.field]]\nname = '" + strings.ToLower(label) + "'\ntype = 'number'\n"
	}
	beast := func(name, number string) string {
		return "## " + name + "\n\n" + strings.Join(labels, ": "+number+"\n") + ": " + number + "\n\n" + fmt.Sprintf(held, "mud") + "\n\n"
	}
	book := []string{"book.toml", "title = 'Fen'", "system.toml", system, "a.md"}
	expectMessages(t, compilePairs(t, append(book, "# Beasts\n\n"+beast("Eel", "1")+beast("Wyrm", "9"))...))
	expectMessages(t, compilePairs(t, append(book, "# Beasts\n\n"+beast("Eel", "1")+beast("Wyrm", "1"))...), "has the text of Eel")
}
