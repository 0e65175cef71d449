package compiler_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/schema"
)

func bookOn(t *testing.T, game, system string) *schema.Book {
	t.Helper()
	result, err := compiler.Compile(fstest.MapFS{
		"book.toml":   {Data: []byte("title = 'Ours'\nsystem = '" + game + "'\n")},
		"system.toml": {Data: []byte(system)},
		"a.md":        {Data: []byte("# Ours\n\nOur words.\n")},
	}, compiler.Options{Open: content.Open})
	if err != nil || len(result.Diagnostics) > 0 {
		t.Fatalf("%s with %q: %v %v", game, system, err, result.Diagnostics)
	}
	return result.Book
}

func TestASheetGivesWayToAViewThatContradictsIt(t *testing.T) {
	for _, c := range []struct {
		game, system string
		// tracking has the views that still keep count.
		tracking []string
	}{
		{"heartlands", "[[view]]\nname = 'sheet'\nchoice = [{ name = 'aim', vocabulary = 'tier' }]", []string{"sheet", "fight"}},
		{"heartlands", "[[view]]\nname = 'sheet'\nchoice = [{ name = 'ward', vocabulary = 'tier' }]", []string{"fight"}},
		{"heartlands", "[[view]]\nname = 'fight'\nlist = [{ kind = 'technique' }]", []string{"sheet"}},
		{"heartlands", "[[roll]]\nname = 'check'\ndice = [{ sides = 6 }]", []string{"sheet", "fight"}},
		{"archive", "[[view]]\nname = 'grimoire'\nlist = [{ kind = 'spell' }]", []string{"sheet"}},
		{"archive", "[[view]]\nname = 'sheet'\nextends = true\nnumber = [{ name = 'luck' }]", []string{"sheet"}},
		{"srd5", "[[kind]]\nname = 'monster'\nsection = ['Monsters']\nfield = [{ name = 'lair' }]\n[[preset]]\nname = 'monster'\nkind = 'monster'", nil},
	} {
		var tracking []string
		for _, view := range bookOn(t, c.game, c.system).Views {
			if len(view.Trackers) > 0 {
				tracking = append(tracking, view.Name)
			}
		}
		if !slices.Equal(tracking, c.tracking) {
			t.Errorf("%s with %q: %q keep count, want %q", c.game, c.system, tracking, c.tracking)
		}
	}
}

func TestBundledSheetsLeadToTheirRules(t *testing.T) {
	for _, game := range []string{"heartlands", "veil-and-lead", "archive", "spirit-guide"} {
		folder, _, _ := content.Open("", game)
		result, err := compiler.Compile(folder, compiler.Options{Open: content.Open})
		if err != nil {
			t.Fatal(err)
		}
		ids := map[string]bool{}
		for entry := range result.Book.All() {
			ids[entry.ID] = true
		}
		for _, chapter := range result.Book.Chapters {
			for _, section := range chapter.Sections {
				ids[section.ID] = true
			}
		}
		for _, view := range result.Book.Views {
			for _, notice := range slices.Concat(view.States, view.Warnings) {
				if !ids[notice.See] {
					t.Errorf("%s: %s leads to %q, which the book does not have", game, notice.Label, notice.See)
				}
			}
		}
	}
}
