package compiler_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler"
)

func charm(head string) string { return "## " + head + "\nSwift\n\n" }

func TestAListHasNothingThatReadersDoNotGet(t *testing.T) {
	folder, options := lanternBook(map[string]string{
		"a.md": "# A\n\n{{list charm columns:sigil}}\n\n{{list charm circle:third}}\n",
		"b.md": "# Wick\n\n" + charm("Open · First · 1") + "Sigil: a moth %%zzcomment%%\n\n%%\n" + charm("Zzcut · First · 1") + "%%\n",
		"c.md": "---\nsecret: true\n---\n# Wick\n\n" + charm("Zzsecret · Third · 6"),
		"d.md": "---\nprivate: true\n---\n# Wick\n\n" + charm("Zzprivate · Third · 6"),
	})
	for secrets, want := range map[bool][]string{false: {"charm/open"}, true: {"charm/open", "charm/zzsecret"}} {
		options.Secrets = secrets
		result, err := compiler.Compile(folder, options)
		if err != nil || len(result.Diagnostics) > 0 {
			t.Fatal(err, result.Diagnostics)
		}
		list := result.Book.Chapters[0].Sections[0]
		if shown := strings.ReplaceAll(strings.ToLower(list.Text), "zzsecret", ""); !slices.Equal(list.Links, want) ||
			strings.Contains(shown, "zz") || !secrets && strings.Contains(list.Text, "Zz") {
			t.Errorf("with secrets %v, the lists are\n%s", secrets, list.Text)
		}
	}
}

func TestABasesListTakesInHomebrew(t *testing.T) {
	result := compileLantern(t, map[string]string{
		"book.toml": "title = 'Ours'\nextends = 'base'\nexclude = ['base']", "base/book.toml": "title = 'Base'\nsystem = 'lantern'",
		"base/a.md": "# A\n\n{{list charm circle:first columns:name}}\n",
		"base/b.md": "# Wick\n\n" + charm("Old · First · 1") + charm("Raised · First · 1") + charm("Kept · First · 1"),
		"c.md": "# Wick\n\n" + charm("New · First · 1") + charm("Renamed · First · 1") + "Replaces: Old\n\n" +
			charm("Raised · Second · 3") + "Replaces: Raised\n",
		"d.md": "# D\n\n{{list charm book:ours -circle:first columns:name}}\n",
	})
	const head = "| Charm |\n| --- |\n"
	want := map[string]string{
		"A": head + "| [Renamed](rule:charm/old) |\n| [Kept](rule:charm/kept) |\n| [New](rule:charm/new) |",
		"D": head + "| [Raised](rule:charm/raised) |",
	}
	for _, chapter := range result.Book.Chapters {
		if text, has := want[chapter.Title]; has && chapter.Sections[0].Text == text {
			delete(want, chapter.Title)
		}
	}
	if len(want) > 0 || len(result.Diagnostics) > 0 {
		t.Errorf("no chapter has %q: %v", want, result.Diagnostics)
	}
}

func TestAListsFiltersAreNoValuesOfItsEntry(t *testing.T) {
	result := heartlandsBook(t, "extends", "", "# Universal\n"+technique("Recall", "Roll 1d4.\n\n{{list technique dice:3d6}}"))
	for entry := range result.Book.All() {
		if dice, _ := entry.Fields["dice"].([]string); entry.Name == "Recall" && slices.Equal(dice, []string{"1d4"}) {
			return
		}
	}
	t.Errorf("Recall has other dice than 1d4: %v", result.Diagnostics)
}
