package pages_test

import (
	"bytes"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

const changesFile = "site/book/changes.html"

// secondEdition builds a book of the lantern game against an earlier one, which goes through its JSON as a kept one does.
func secondEdition(t *testing.T, first, second map[string]string) files {
	t.Helper()
	system, err := os.ReadFile("testdata/lantern/system.toml")
	if err != nil {
		t.Fatal(err)
	}
	edition := func(texts map[string]string, previous *schema.Book) *compiler.Result {
		folder := fstest.MapFS{"system.toml": {Data: system}, "book.toml": {Data: []byte("title = 'Lantern'\n")}}
		for name, text := range texts {
			folder[name] = &fstest.MapFile{Data: []byte(text)}
			if strings.HasPrefix(name, "keeper/") {
				folder["book.toml"].Data = []byte("title = 'Lantern'\nexclude = ['keeper']\n")
			}
		}
		result, err := compiler.Compile(folder, compiler.Options{Previous: previous})
		if err != nil || result.Failed() {
			t.Fatal(err, result.Diagnostics)
		}
		return result
	}
	var previous *schema.Book
	options := compiler.DataOptions{GoPackage: "rules"}
	err = compiler.WriteData(edition(first, nil).Book, options, func(path string, data []byte) (err error) {
		if path == "data/rules.json" {
			previous, err = schema.Read(bytes.NewReader(data))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	result := edition(second, previous)
	return render(t, result.Book, site.Options{Assets: result.Assets, Previous: result.Previous})
}

func revisedCharms(t *testing.T) files {
	const first = `# Charms

Light one at dusk.

## Moth Call · Second · 2

Every moth in the room comes to you.

They leave at dawn.

## Spark · First · 1

A wick catches.

## Snuff · First · 1

A wick goes out.

## Ward · First · 3

| Hour | Oil |
|---|---|
| One | 2 |

## Glow · First · 1

It glows.
`
	second := strings.NewReplacer("at dusk", `at \<b>noon\</b>`, "Second · 2", "Second · 4", "the room", "*the house*",
		"They leave at dawn.", "Bats follow!", "Spark", "Ember", "Snuff", "Flare", "A wick goes out.", "All see it.", "One | 2", "One | 5")
	return secondEdition(t, map[string]string{"charms.md": first}, map[string]string{"charms.md": second.Replace(first)})
}

func TestWhatChanged(t *testing.T) {
	out := revisedCharms(t)
	for _, file := range []string{changesFile, "rulebook.html"} {
		for _, want := range []string{
			"<b>Oil</b> <del>2</del> → <ins>4</ins>", "in <em>the <del>room</del> <ins>house</ins></em> comes",
			"<p><del>They leave at dawn.</del></p>\n<p><ins>Bats follow!</ins></p>", "<b>Name</b> <del>Spark</del> → <ins>Ember</ins>",
			"Flare</a> <small>New · Charm", ">Snuff <small>Removed · Charm", "<td>One</td><td><del>2</del> → <ins>5</ins></td>",
			"<del>dusk</del> <ins>&lt;b&gt;noon&lt;/b&gt;</ins>",
		} {
			if !bytes.Contains(out[file], []byte(want)) {
				t.Errorf("%s lacks %s", file, want)
			}
		}
	}
	mark := regexp.MustCompile(`class="revised"[^>]*changes.html#([^"]*)">(\w+)`)
	for name, want := range map[string]string{"moth-call": "Changed", "ember": "Changed", "flare": "New", "ward": "Changed", "glow": ""} {
		found := mark.FindStringSubmatch(string(out["site/charm/"+name+".html"]))
		if found == nil && want == "" {
			continue
		} else if found == nil || found[2] != want || !bytes.Contains(out[changesFile], []byte(` id="`+found[1]+`"`)) {
			t.Errorf("%s is marked %q, and should lead to a change as %q", name, found, want)
		}
	}
}

func TestWhatIsNowPrivateIsNotAmongTheChanges(t *testing.T) {
	const (
		hidden = "---\npublish: false\n---\n"
		charm  = "## Quincunx · First · 1\n\nIt wakes the zebu.\n"
		table  = "# Loot\n\n| Roll | Find |\n|---|---|\n| 1 | a wick |\n"
		keeper = "# Keepers\n\n## Ann\n\nHealth: 3\n\nCharms: Glow"
	)
	glow := func(text string) string { return "# Charms\n\n## Glow · First · 1\n\n" + text + "\n\n" }
	type book = map[string]string
	for name, editions := range map[string][2]book{
		"an unpublished note":  {{"b.md": charm}, {"b.md": hidden + charm}},
		"one that was changed": {{"quincunx.md": "The zebu sleeps."}, {"quincunx.md": hidden + "Other words."}},
		"moved to a draft":     {{"a.md": glow("Hi.") + charm}, {"a.md": glow("Hi."), "b.md": hidden + charm}},
		"moved and excluded":   {{"a.md": glow("Hi.") + charm}, {"a.md": glow("Hi."), "keeper/b.md": charm}},
		"an entry in comments": {{"a.md": glow("Hi.") + charm}, {"a.md": glow("Hi.") + "<!--\n" + charm + "-->\n"}},
		"a sentence": {
			{"a.md": glow("Hi. The [[Glow|zebu]] is *its*\nmaker.")}, {"a.md": glow("Hi. %%The [[Glow|zebu]] is *its* maker.%%")},
		},
		"a sentence reworded": {{"a.md": glow("Hi. It wakes the zebu.")}, {"a.md": glow("Hi. %%Cattle stir.%%")}},
		"a word replaced":     {{"a.md": glow("He is a zebu.")}, {"a.md": glow("He is a baker. %%Not so.%%")}},
		"a hidden folder":     {{"a.md": glow("Hi. A zebu.") + charm}, {"a.md": glow("Hi."), ".gm/b.md": "A zebu.\n\n" + charm}},
		"a secret box":        {{"a.md": glow("Hi.\n\nA zebu.")}, {"a.md": glow("Hi.\n\n> [!secret]\n> An ox.")}},
		"an entry renamed":    {{"a.md": glow("Hi.") + charm}, {"a.md": glow("Hi.") + "%%\n## Five · First · 1\n%%\n"}},
		"a section":           {{"a.md": "# A\n\n## Zebu\n\nHi."}, {"a.md": "# A\n\n%%\n## Ox\n\nHo.\n%%"}},
		"a word":              {{"a.md": glow("It calls the zebu home.")}, {"a.md": glow("It calls the <!-- zebu --> home.")}},
		"a sentence moved":    {{"a.md": glow("Hi. It wakes the zebu.")}, {"a.md": glow("Hi."), "keeper/b.md": "# B\nIt wakes the zebu."}},
		"a row":               {{"a.md": table + "| 2 | zebu |\n"}, {"a.md": table + "\n%%\n| 2 | zebu |\n%%\n"}},
		"an alias":            {{"a.md": glow("Aliases: Zebu\n\nHi.")}, {"a.md": glow("%% Aliases: Zebu %%\n\nHi.")}},
		"an embed": {
			{"a.md": glow("![[b]]"), "b.md": "It wakes a zebu."}, {"a.md": glow("![[b]]"), "b.md": hidden + "It wakes a zebu."},
		},
		"a link": {
			{"a.md": glow("See [[Quincunx]]."), "b.md": charm}, {"a.md": glow("See no more."), "b.md": hidden + charm},
		},
		"a reference": {
			{"a.md": glow("Hi.") + keeper + ", Quincunx\n", "b.md": charm}, {"a.md": glow("Hi.") + keeper + "\n", "b.md": hidden + charm},
		},
	} {
		// These two changes are no secret, and must still be told.
		first := book{"z.md": "# Z\n\nRest for 6 hours.\n\n## Gone · First · 1\n"}
		second := book{"z.md": "# Z\n\nRest for 8 hours.\n"}
		maps.Copy(first, editions[0])
		maps.Copy(second, editions[1])
		out := secondEdition(t, first, second)
		secret := regexp.MustCompile(`(?i).{0,80}(zebu|quincunx).{0,40}`)
		for path, data := range out {
			if lower := bytes.ToLower(data); bytes.Contains(lower, []byte("zebu")) || bytes.Contains(lower, []byte("quincunx")) {
				t.Errorf("%s: %s has %s", name, path, secret.Find(data))
			}
		}
		if page := string(out[changesFile]); !strings.Contains(page, "<del>6</del>") || !strings.Contains(page, "Gone <small>Removed") {
			t.Errorf("%s: a public change is not told", name)
		}
	}
}

func TestChangesToTheReadersSheetComeFirst(t *testing.T) {
	const yours = ".changes > section:first-of-type.yours h3"
	eachForm(t, revisedCharms(t), func(r reader) {
		r.visit("book/changes.html")
		r.Expect(".changes h2", "Changed entries", "New entries", "Removed entries", "Chapters", "Tables")

		// The sheet was made in the first edition, in which Ember was Spark, and Snuff was there.
		r.visit(satchel + "?my-star=charm/spark&my-star=charm/snuff&my-star=charm/glow")
		r.Click("button", "Keep it as mine")
		r.visit("book/changes.html")
		r.Expect(yours, "Ember Charm", "Snuff Removed · Charm")

		r.visit("charm/moth-call.html")
		r.star(".card", "moth-call")
		r.Click(`.card[data-entry="charm/moth-call"] .revised`, "")
		r.See(".change:is(:target, .arrived)", "Moth Call")
		r.Expect(yours, "Moth Call Charm", "Ember Charm", "Snuff Removed · Charm")
		r.Reload()
		r.Expect(yours, "Moth Call Charm", "Ember Charm", "Snuff Removed · Charm")
		r.Audit(".changes", "what changed")
	})
}
