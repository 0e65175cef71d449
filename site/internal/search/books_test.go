package search_test

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
)

// bundled compiles a bundled book. It returns nil for a system that has none.
func bundled(t testing.TB, name string) *schema.Book {
	t.Helper()
	folder, _, err := content.Open("", name)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fs.Stat(folder, "book.toml"); err != nil {
		return nil
	}
	result, err := compiler.Compile(folder, compiler.Options{Name: name, Open: content.Open})
	if err != nil {
		t.Fatal(err)
	}
	return result.Book
}

func TestBundledBooksInTheBrowser(t *testing.T) {
	browsertest.Slow(t)
	for _, name := range content.Names() {
		if book := bundled(t, name); book != nil {
			t.Run(name, func(t *testing.T) {
				dir, index := built(t, book)
				compare(t, openPage(t, dir, "site/index.html"), index, queriesFor(book, 50))
			})
		}
	}
}

func TestEveryBundledNameComesFirst(t *testing.T) {
	for _, name := range content.Names() {
		book := bundled(t, name)
		if book == nil {
			continue
		}
		index := newIndex(t, book)
		for entry := range book.All() {
			if hits, err := index.Search(entry.Name, 1); err != nil || len(hits) == 0 || !strings.EqualFold(hits[0].Name, entry.Name) {
				t.Errorf("%s: %q gives %q, %v", name, entry.Name, names(hits), err)
			}
		}
	}
}

func TestEveryBundledSynonymIsInItsBook(t *testing.T) {
	for _, name := range content.Names() {
		book := bundled(t, name)
		if book == nil {
			continue
		}
		synonyms := book.Info.Synonyms
		book.Info.Synonyms = nil
		index := newIndex(t, book)
		for typed, all := range synonyms {
			for _, said := range all {
				if hits, err := index.Search(said, 1); err != nil || len(hits) == 0 || hits[0].Partial {
					t.Errorf("%s: %q stands for %q, which gives %q, %v", name, typed, said, names(hits), err)
				}
			}
		}
	}
}

func TestWhatACardPrintsFindsIt(t *testing.T) {
	monster := func(name, line, challenge string) string {
		return "## " + name + "\n\n*" + line + "*\n\n**Armor Class** 12\n\n**Hit Points** 9\n\n**Challenge** " + challenge +
			"\n\n### Actions\n\n***Touch.*** *Hit:* 7 (2d6) cold damage.\n\n"
	}
	text := "# Monsters\n\n" + monster("Wisp", "Tiny undead, neutral", "2") + monster("Husk", "Small undead, neutral", "1/4") +
		monster("Boar", "Large beast, neutral", "2") + "# Grappling\n\nSeize a foe.\n\n" +
		"# Mounts\n\n**Grapple rules for riders.** Hold on.\n"
	folder := fstest.MapFS{"book.toml": {Data: []byte("title = 'Ours'\nsystem = 'srd5'")}, "a.md": {Data: []byte(text)}}
	result, err := compiler.Compile(folder, compiler.Options{Open: content.Open})
	if err != nil {
		t.Fatal(err)
	}
	index := newIndex(t, result.Book)
	want := map[string][]string{
		"cr 2 undead": {"Wisp"}, "CR2": {"Wisp", "Boar"}, "cr:2": {"Wisp", "Boar"}, "undead CR 1/4": {"Husk"}, "50 xp": {"Husk"},
		"damage:cold size:beast": {"Boar"}, "grapple rules": {"Grappling", "Mounts"},
	}
	for query, want := range want {
		if hits, err := index.Search(query, 0); err != nil || !slices.Equal(names(hits), want) {
			t.Errorf("%q gives %q, %v", query, names(hits), err)
		}
	}
	if hits, _ := index.Search("husk", 1); len(hits) == 0 || hits[0].StatLine != "Challenge 1/4 · Small · Undead · Armor Class 12" {
		t.Errorf("got %+v", hits)
	}
	dir, rendered := built(t, result.Book)
	compare(t, openPage(t, dir, "site/index.html"), rendered, slices.Collect(maps.Keys(want)))
}

func TestAUnitComesBeforeASynonym(t *testing.T) {
	index := newIndex(t, bundled(t, "heartlands")) // in which "ap" is also a synonym of a creature's Aura Points
	for typed, meant := range map[string]string{"ap<=3": "cost<=3", "mana>3": "aura_points>3", "ap:11": "cost:11"} {
		got, err := index.Search(typed, 0)
		if want, _ := index.Search(meant, 0); err != nil || len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v, not %q", typed, names(got), err, names(want))
		}
	}
}

func TestARuleComesBeforeItsMentions(t *testing.T) {
	index := newIndex(t, bundled(t, "heartlands"))
	for query, title := range map[string]string{
		"guttering": "guttering", "short rest": "rest", "iron": "iron", "initiative": "initiative",
		"hp": "hit points", "zero health": "0 hit points", "how do i roll": "the roll",
	} {
		hits, err := index.Search(query, 1)
		if err != nil || len(hits) == 0 {
			t.Fatalf("%q: got %v, %v", query, hits, err)
		}
		hit := hits[0]
		if !slices.Contains([]string{"term", "condition", "section"}, hit.Kind) || !strings.Contains(strings.ToLower(hit.Name), title) {
			t.Errorf("%q leads to %s", query, hit.ID)
		}
	}
}
