package compiler_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/schema"
)

const beastSystem = `
[[vocabulary]]
name = "harm"
words = ["Cut", "Burn"]

[[field]]
name = "wound"
type = "roll"
find = "{} {harm}"

[[kind]]
name = "fiend"
section = ["Fiends"]
field = [
  { name = "vigour", type = "number" },
  { name = "gifts", type = "parts", heading_optional = true },
  { name = "deed_rules", type = "prose", in = "deeds" },
  { name = "deeds", type = "parts", fields = ["wound"], field = [
    { name = "aim", type = "number", find = "{} to strike" },
    { name = "harm", vocabulary = "harm", in = "wound" },
  ] },
]
`

func partsOf(entry *schema.Entry) string {
	var said strings.Builder
	for _, field := range []string{"gifts", "deeds"} {
		parts, _ := entry.Fields[field].([]schema.Part)
		for _, part := range parts {
			wound, _ := part.Fields["wound"].(schema.Roll)
			fmt.Fprintf(&said, "%s <%s> %v %s %v\n", field, part.Name, part.Fields["aim"], wound.Text, part.Fields["harm"])
		}
	}
	return said.String()
}

func TestPartsAreReadHoweverTheyAreSet(t *testing.T) {
	const want = "gifts <Keen Nose> <nil>  <nil>\ndeeds <Gore (2/Day)> 3 1d6 + 1 Cut\ndeeds <Spit> <nil> 2d4 Burn\n"
	names := []string{
		"***%s.*** ", "***%s***. ", "**%s.** ", "**%s:** ", "**%s**: ", "_**%s.**_ ", "**_%s._** ", "**_%s_**. ", "__%s.__ ", "*%s.* ",
		"**%s** — ", "**%s** ", "**%s**\n", "- **%s.** ", "%s. ", "***%s.***", "<b><i>%s</i></b>. ",
	}
	var texts []string
	for _, heading := range []string{"### Deeds", "###### DEEDS", "**Deeds**", "Deeds", "#### *Deed:*"} {
		for _, name := range names {
			for _, gap := range []string{"\n\n", "\n"} {
				texts = append(texts, fmt.Sprintf("## Boar %d\n\nVigour: 3\n\n", len(texts))+strings.Join([]string{
					fmt.Sprintf(name, "Keen Nose") + "It smells fear.",
					heading,
					fmt.Sprintf(name, "Gore (2/Day)") + "Tusks, +3 to strike.\nThey do 4 (1d6 + 1) cut.",
					fmt.Sprintf(name, "Spit") + "Bile, 2d4 burn.",
				}, gap))
			}
		}
	}
	result := compileLantern(t, map[string]string{"system.toml": beastSystem, "a.md": "# Fiends\n\n" + strings.Join(texts, "\n\n")})
	if len(result.Diagnostics) > 0 || len(result.Book.Entries["fiend"]) != len(texts) {
		t.Fatal(result.Diagnostics)
	}
	for i, entry := range result.Book.Entries["fiend"] {
		if got := partsOf(entry); got != want || entry.Text != "" {
			t.Errorf("%q gives\n%s%q", texts[i], got, entry.Text)
		}
	}
}

func TestPartsKeepTheirTextAndLeaveTheRest(t *testing.T) {
	result := compileLantern(t, map[string]string{"system.toml": beastSystem, "a.md": `# Fiends

## Bog Boar

**Old Tales.** It was a king once.

Vigour: 3

> ***Charms.*** It knows these:
>
> **At will:** the [[Mire Imp]]'s.
> ___
> ### Deeds
> It does {{Mire Imp.vigour}} each turn.
>
> ***Gore.** Tusks:* +3 to strike.
> *Hit:* 1d6 cut.
>
> **Spit** (Recharge 6). Bile.

A **bog boar** is seldom alone.

## Mire Imp

Vigour: 2

### Deads

#### Pinch

**Hard.** 1d4 cut.

### Lair

Reeds.
`})
	boar, imp := result.Book.Entries["fiend"][0], result.Book.Entries["fiend"][1]
	got := []any{boar.Text, boar.Links, boar.Fields["deed_rules"], imp.Text, len(result.Diagnostics), result.Diagnostics[0].Replacement}
	for _, parts := range []any{boar.Fields["gifts"], boar.Fields["deeds"], imp.Fields["deeds"]} {
		for _, part := range parts.([]schema.Part) {
			got = append(got, part.Name, part.Text)
		}
	}
	want := []any{
		"**Old Tales.** It was a king once.\n\nA **bog boar** is seldom alone.", []string{"fiend/mire-imp"}, "It does 2 each turn.",
		"### Lair\n\nReeds.", 1, "Deeds",
		"Charms", "It knows these:\n\n**At will:** the [Mire Imp](rule:fiend/mire-imp)'s.",
		"Gore", "*Tusks:* +3 to strike.  \n*Hit:* 1d6 cut.", "Spit (Recharge 6)", "Bile.", "Pinch", "**Hard.** 1d4 cut.",
	}
	if fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func TestNoWordIsLostBetweenATextAndItsParts(t *testing.T) {
	scraps := []string{
		"\n", "\n", "\n\n", "\n\n", " ", "zq", "Zq", "zq.", "**", "***", "*", "_", ".", ":", " — ", "(zq)", "(", "> ", "- ", "---", "\n#### ",
		"\n### Deeds\n", "\n**Gifts**\n", "**Zq.** ", "***Zq***", "*Zq:* ", "<b>Zq</b>", "**bog**", "4 (1d6 + 1) cut", "+½ to strike", "é",
	}
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, 1500)
	for i := range texts {
		texts[i] = fmt.Sprintf("## Bog Boar %d\n\nVigour: 3\n\n", i)
		for range 25 {
			texts[i] += scraps[random.IntN(len(scraps))]
		}
		texts[i] = underline.ReplaceAllString(texts[i], "$1\n$2")
	}
	result := compileLantern(t, map[string]string{"system.toml": beastSystem, "a.md": "# Fiends\n\n" + strings.Join(texts, "\n\n")})
	if len(result.Book.Entries["fiend"]) != len(texts) {
		t.Fatalf("%d entries, want %d", len(result.Book.Entries["fiend"]), len(texts))
	}
	count := func(text string) int { return strings.Count(strings.ToLower(text), "zq") }
	for i, entry := range result.Book.Entries["fiend"] {
		kept, _ := entry.Fields["deed_rules"].(string)
		for _, field := range []string{"gifts", "deeds"} {
			parts, _ := entry.Fields[field].([]schema.Part)
			for _, part := range parts {
				kept += " " + part.Name + " " + part.Text
			}
		}
		if count(kept+" "+entry.Text) != count(texts[i]) {
			t.Errorf("%q leaves %q and %q", texts[i], kept, entry.Text)
		}
	}
}

// underline finds dashes that would make the line above them a heading, and so end the entry.
var underline = regexp.MustCompile(`(\n)( *-)`)
