package pages_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/site"
)

// vault builds a book of folders, with a long file, a file that is one entry, and a number of short notes.
func vault(t *testing.T, notes int) files {
	t.Helper()
	words := strings.Repeat("word ", 3500) + "\n\n"
	texts := map[string]string{
		"book.toml":      "title = 'Fens'",
		"system.toml":    "[[kind]]\nname = 'charm'\nsection = ['Charms']\n",
		"Rules/index.md": "How to play.\n",
		"Rules/all.md": "# Dice\n" + words + "# Travel\n" + words +
			"## Fords {#wading}\n\nWet.\n\n## Charms\n\n### Glow\n\n# Rest\n" + words,
		"Rules/Charms/Spark.md": "It crackles.\n",
		"Places/Hills/Cairn.md": "## Cairn\n\nStones.\n",
	}
	for i := range notes {
		texts[fmt.Sprintf("Folk/Clan %d/Cousin %d.md", i%3, i)] = "Kin.\n"
	}
	folder := fstest.MapFS{}
	for name, text := range texts {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	result, err := compiler.Compile(folder, compiler.Options{})
	if err != nil || len(result.Diagnostics) > 0 {
		t.Fatal(err, result)
	}
	return render(t, result.Book, site.Options{})
}

func TestManyNotesMakeFewLinksAndAllCanBeReached(t *testing.T) {
	const notes = 300
	out := vault(t, notes)
	if links := bytes.Count(out["site/chapter/cousin-150.html"], []byte("<a ")); links < 10 || links > 70 {
		t.Errorf("a note's page has %d links", links)
	}
	listed := 0
	for clan := range 3 {
		main, _, _ := bytes.Cut(out[fmt.Sprintf("site/book/clan-%d-contents.html", clan)], []byte(`class="pager"`))
		listed += bytes.Count(main, []byte(">Cousin "))
	}
	if listed != notes {
		t.Errorf("the folders' pages list %d notes", listed)
	}
}

func TestTheTitleOfOneLongFileIsNoChapter(t *testing.T) {
	words := strings.Repeat("word ", 3500) + "\n\n"
	folder := fstest.MapFS{"all.md": {Data: []byte("## Dice\n" + words + "## Travel\n" + words + "## Rest\n" + words)}}
	result, err := compiler.Compile(folder, compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	out := render(t, result.Book, site.Options{})
	_, listed, _ := bytes.Cut(out["site/chapter/all.html"], []byte(`class="contents within"`))
	if !bytes.Contains(out["site/chapter/all/dice.html"], []byte(">Chapter 1<")) || !bytes.Contains(listed, []byte(">Travel<")) {
		t.Errorf("the first part is not Chapter 1, or the title's page does not list the parts: %s", listed)
	}
}

func TestTheContentsFold(t *testing.T) {
	eachForm(t, vault(t, 0), func(r reader) {
		r.Screen(1280, false)
		r.visit("chapter/cairn.html")
		r.Expect(".sidebar details[open] > ul > li > a", "Hills", "Cairn")
		r.Click(`.sidebar summary[aria-label="Pages of Rules"]`, "")
		r.Click(`.sidebar summary[aria-label="Pages of Charms"]`, "")
		r.Audit(".sidebar", "the contents")
		r.Click(".sidebar a", "Spark")
		r.Expect("main h1", "Spark")
		r.Back()
		r.Click(".kicker a", "Places")
		r.Expect(".contents.within a", "Hills", "Cairn")
	})
}

func TestFormerAddressesLeadToTheirText(t *testing.T) {
	eachForm(t, vault(t, 0), func(r reader) {
		for _, c := range [][2]string{
			{"chapter/all.html#fords-wading", "Travel"}, {"chapter/all.html#rest", "Rest"}, {"chapter/all.html", "Dice"},
			{"chapter/all.html#wading", "Travel"}, {"chapter/spark.html", "Spark"}, {"chapter/cairn.html#cairn", "Cairn"},
		} {
			r.visit(c[0])
			r.Expect("main h1", c[1])
		}
	})
}
