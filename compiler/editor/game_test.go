package editor_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fenFolder() fs.FS {
	folder := fstest.MapFS{}
	for _, file := range must(txtar.ParseFile("testdata/game.txtar")).Files {
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return folder
}

func openFolder(folder fs.FS) *editor.Book {
	return must(editor.Open(folder, compiler.Options{Name: "own", Open: content.Open, Cache: &compiler.Cache{}}))
}

// difference lists the lines that a text has lost, and then those that it has gained.
func difference(before, after string) (lines []string) {
	old, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	for _, line := range old {
		if at := slices.Index(now, line); at >= 0 {
			now = slices.Delete(now, at, at+1)
		} else if line != "" {
			lines = append(lines, "-"+line)
		}
	}
	return append(lines, lists.Map(lists.Filter(now, func(line string) bool { return line != "" }), func(line string) string { return "+" + line })...)
}

type change = editor.GameChange

func TestAChangeToTheGameTouchesOnlyWhatItMust(t *testing.T) {
	for name, c := range map[string]struct {
		change      change
		gains, lose []string
		note        string
	}{
		"a field's name follows, but not into a table's column or another kind": {
			change: change{Action: editor.ChangeField, Kind: "charm", Field: "oil", Title: "Lamp Fat"},
			gains: []string{
				`head = ['circle', 'lamp_fat'] # in this order`, `columns = ["lamp_fat"]`, `compare = [{ field = "lamp_fat", among = ["circle"] }]`,
				`description = "Charms burn 1 or 3 lamp fat."`,
				`name = "lamp_fat"`, `aliases = ["Oil"]`, `at = "lamp_fat"`, `message = "{circle} charms burn {expected} lamp fat, not {lamp_fat}"`,
				`check = "all(charms ?? [], .lamp_fat <= life) and oil != 'oil'"`, `message = "{name} cannot pay {charms[0].lamp_fat}"`,
				"It is less than [[charm/moth-call]], which burns {{Moth Call.lamp_fat}}.",
			},
		},
		"into a line of set form": {
			change: change{Action: editor.ChangeField, Kind: "keeper", Field: "role", Title: "Calling"},
			gains: []string{
				`line = [{ form = "Tier {tier} {calling}", optional = [" {calling}"] }, { form = "Untried {calling}", set = { tier = 0 } }]`,
				`  { name = "calling", vocabulary = "role" },`,
			},
		},
		"a name that the data has itself is only a label": {
			change: change{Action: editor.ChangeField, Kind: "keeper", Field: "role", Title: "Kind:"},
			gains:  []string{`  { name = "role", label = "Kind", vocabulary = "role" },`},
		},
		"a kind's name follows into links and waivers": {
			change: change{Action: editor.RenameKind, Kind: "charm", Title: "Hex"},
			gains: []string{
				`description = "Hexes burn 1 or 3 oil."`,
				`name = "hex"`, `aliases = ["Charm", "Charms"]`, `  { name = "charms", kind = "hex", list = true },`, `kind = "hex"`,
				`message = "{circle} hexes burn {expected} oil, not {oil}"`, `list = [{ kind = "hex", ready = ["circle at most my circle"] }]`,
				"It is less than [[hex/moth-call]], which burns {{Moth Call.oil}}.",
				`waive = [{ entry = "hex/snuff", rule = "oil-cost", reason = "a gift" }] # mine`,
			},
		},
		"a kind keeps its folder": {
			change: change{Action: editor.RenameKind, Kind: "keeper", Title: "Fen Man", Plural: "Fen Men"},
			gains:  []string{`name = "fen-man"`, `plural = "Fen Men"`, `aliases = ["Keeper", "Keepers"]`, `kind = "fen-man"`},
		},
		"a dropped kind takes its own along": {
			change: change{Action: editor.DropKind, Kind: "charm"},
			gains:  []string{`  { name = "charms", list = true },`, `off = true`, "waive = [] # mine"},
			lose:   []string{"# What is cast.", "[[table]]", `name = "sheet"`, `words = ["First", "Second"]`},
			note:   `Taken out with it: the rule "oil-cost" and the page "sheet".`,
		},
		"a dropped field does too": {
			change: change{Action: editor.DropField, Kind: "keeper", Field: "life"},
			gains:  []string{`stat_block = [["oil", "charms"]]`},
			lose:   []string{"  # With its dice.", `  { name = "life_dice", type = "roll", in = "life" },`, `name = "too-dear"`},
			note:   `the rule "too-dear" and the field "life_dice"`,
		},
		"a number that becomes a text": {
			change: change{Action: editor.ChangeField, Kind: "charm", Field: "oil", Holds: &editor.Holding{Type: schema.TypeText}},
			gains:  []string{"# of drops", "off = true", "off = true"},
			lose:   []string{`compare = [{ field = "oil", among = ["circle"] }]`},
			note:   `Turned off, since it no longer fits: the rule "oil-cost" and the rule "too-dear".`,
		},
		"a number that may be a fraction": {
			change: change{Action: editor.ChangeField, Kind: "charm", Field: "oil", Holds: &editor.Holding{Type: schema.TypeDecimal, Unit: "drops"}},
			gains:  []string{`type = "decimal" # of drops`, `units = ["drops"]`},
		},
		"a word that becomes a text leaves no vocabulary": {
			change: change{Action: editor.ChangeField, Kind: "keeper", Field: "role", Holds: &editor.Holding{Type: schema.TypeText}},
			gains:  []string{`  { name = "role" }, # this name is a guess`},
			lose:   []string{`words = ["Guide", "Warden"]`},
		},
		"a new field of words": {
			change: change{
				Action: editor.AddField, Kind: "charm", Title: `"Hue"`,
				Holds: &editor.Holding{Type: schema.TypeWord, Words: []string{" Red ", "", "red", "Blue"}},
			},
			gains: []string{
				"[[kind.field]]", `name = "hue"`, `label = "\"Hue\""`, `vocabulary = "charm-hue"`,
				"[[vocabulary]]", `name = "charm-hue"`, `words = ["Red", "Blue"]`,
			},
		},
		"a new kind whose name the site has itself": {
			change: change{Action: editor.AddKind, Title: "Book", Heading: "The Library"},
			gains:  []string{"[[kind]]", `name = "book-2"`, `title = "Book"`, `section = ["The Library"]`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			done, err := openFolder(fenFolder()).ChangeGame(c.change)
			if err != nil {
				t.Fatal(err)
			}
			var lines []string
			for file, text := range done.Texts {
				lines = append(lines, difference(string(must(fs.ReadFile(fenFolder(), file))), text)...)
			}
			gains := lists.Filter(lines, func(line string) bool { return line[0] == '+' })
			want := lists.Map(c.gains, func(line string) string { return "+" + line })
			slices.Sort(gains)
			slices.Sort(want)
			kept := func(line string) bool { return !slices.Contains(lines, "-"+line) }
			lostComment := c.lose == nil && slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "-#") })
			if !slices.Equal(gains, want) || slices.ContainsFunc(c.lose, kept) || lostComment {
				t.Errorf("the files changed so:\n%s", strings.Join(lines, "\n"))
			}
			if notes := strings.Join(done.Notes, " "); !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("the notes are %q", notes)
			}
		})
	}
}

func TestTheCountsFollowAChange(t *testing.T) {
	book := openFolder(fenFolder())
	kinds := must(book.Game()).Kinds
	charm, keeper := kinds[0], kinds[1]
	if charm.Count != 2 || keeper.Sample.Name != "Ada" || !lists.Find(keeper.Fields, func(f editor.Field) bool { return f.Name == "role" }).Guessed {
		t.Errorf("the kinds are %+v", kinds)
	}
	if rule := charm.Rules[0]; rule.Description != "Charms burn 1 or 3 oil." || rule.Count != 1 || rule.Slips[0].Diagnostic.Entry != "Moth Call" {
		t.Errorf("the rule is %+v", rule)
	}

	off := must(book.ChangeGame(change{Action: editor.RuleOff, Kind: "charm", Rule: "oil-cost"})).Book
	if rule := must(off.Game()).Kinds[0].Rules[0]; rule.On || len(off.Result.Diagnostics) != len(book.Result.Diagnostics)-1 {
		t.Errorf("the rule is %+v, and the book has %v", rule, off.Result.Diagnostics)
	}
	on := must(off.ChangeGame(change{Action: editor.RuleOn, Kind: "charm", Rule: "oil-cost"}))
	if on.Texts["system.toml"] != string(must(fs.ReadFile(fenFolder(), "system.toml"))) {
		t.Errorf("the file is now\n%s", on.Texts["system.toml"])
	}

	holds := &editor.Holding{Type: schema.TypeNumber, Unit: "drops"}
	done := must(book.ChangeGame(change{Action: editor.ChangeField, Kind: "keeper", Field: "oil", Title: "Flask", Holds: holds}))
	flask := lists.Find(must(done.Book.Game()).Kinds[1].Fields, func(f editor.Field) bool { return f.Name == done.Field })
	if flask.Label != "Flask" || flask.Count != 1 || flask.Unread != 1 || flask.FirstUnread.File != "keepers/Ada.md" ||
		!slices.Equal(flask.Printed, []string{"plenty", "3 drops"}) {
		t.Errorf("the field is %+v", flask)
	}
}

func TestAChangeThatCannotBeMadeIsRefusedInPlainWords(t *testing.T) {
	book, oil := openFolder(fenFolder()), change{Action: editor.ChangeField, Kind: "charm", Field: "oil"}
	with := func(title string, holds *editor.Holding) change { c := oil; c.Title, c.Holds = title, holds; return c }
	fewer := change{Action: editor.ChangeField, Kind: "charm", Field: "circle", Holds: &editor.Holding{Type: schema.TypeWord, Words: []string{"First"}}}
	for reason, c := range map[string]change{
		"already means the field Circle":       with("circle", nil),
		`a line "Id" already`:                  with("ID", nil),
		"needs a name":                         with("…", nil),
		"stands in the heading":                with("", &editor.Holding{Type: schema.TypeProse}),
		"give the words":                       with("Fat", &editor.Holding{Type: schema.TypeWord}),
		"choose the kind":                      with("", &editor.Holding{Type: schema.TypeReference}),
		`has "Keepers" already`:                {Action: editor.RenameKind, Kind: "charm", Title: "keeper"},
		`no kind "hex" any more`:               {Action: editor.DropKind, Kind: "hex"},
		"the game would then have a mistake: ": fewer,
	} {
		if _, err := book.ChangeGame(c); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%+v: the error is %v, and should say %q", c, err, reason)
		}
	}
	broken := openFolder(editor.Overlay(fenFolder(), files{"system.toml": "[[kind]]\nname = 'Charm'"}))
	if _, err := broken.ChangeGame(oil); err == nil || !strings.Contains(err.Error(), "mended first") {
		t.Errorf("the error is %v", err)
	}
}

func TestABookWithNoGameKeepsItsTitleAndLenience(t *testing.T) {
	book := openFolder(fstest.MapFS{"a.md": {Data: []byte("# Beasts\n\n## Heron\n\nSee [[Nothing]].\n")}})
	after := must(book.ChangeGame(change{Action: editor.AddKind, Title: "Beast"})).Book
	if after.Result.Book.Info.Title != book.Result.Book.Info.Title || after.Result.Failed() || must(after.Game()).Kinds[0].Count != 1 {
		t.Errorf("%q has %v", after.Result.Book.Info.Title, after.Result.Diagnostics)
	}
}

func TestABundledGameIsOnlyAddedTo(t *testing.T) {
	book := openFolder(fstest.MapFS{
		"book.toml": {Data: []byte("title = 'Marsh'\nsystem = 'cairn'")}, "a.md": {Data: []byte("## Heron\n\n5 HP, 9 STR, 9 DEX, 9 WIL\n\nHaunt: reeds\n")},
	})
	if _, err := book.ChangeGame(change{Action: editor.DropKind, Kind: "monster"}); err == nil || !strings.Contains(err.Error(), "builds on") {
		t.Errorf("the error is %v", err)
	}
	done := must(book.ChangeGame(change{Action: editor.AddField, Kind: "monster", Title: "Haunt", Holds: &editor.Holding{Type: schema.TypeText}}))
	own := lists.Filter(must(done.Book.Game()).Kinds[0].Fields, func(f editor.Field) bool { return f.Own })
	if len(own) != 1 || own[0].Sample != "reeds" {
		t.Errorf("its own fields are %+v", own)
	}
}

// tryEverything renames and drops each kind and field of a book, and makes each field a text.
func tryEverything(t *testing.T, book *editor.Book) {
	for _, kind := range must(book.Game()).Kinds {
		all := []change{{Action: editor.RenameKind, Title: "Zug"}, {Action: editor.DropKind}}
		for _, field := range kind.Fields {
			all = append(all, change{Action: editor.ChangeField, Field: field.Name, Title: "Zag"}, change{Action: editor.DropField, Field: field.Name})
			if field.Holds.Type != schema.TypeParts {
				all = append(all, change{Action: editor.ChangeField, Field: field.Name, Holds: &editor.Holding{Type: schema.TypeText}})
			}
		}
		for _, c := range all {
			c.Kind = kind.Name
			if done, err := book.ChangeGame(c); err != nil {
				t.Errorf("%s %s %s %s: %v", c.Action, c.Kind, c.Field, c.Title, err)
			} else if was, is := book.Result.Diagnostics, done.Book.Result.Diagnostics; c.Title != "" && len(is) != len(was) {
				t.Errorf("%s %s %s: the book had %d problems, and has %d: %v", c.Action, c.Kind, c.Field, len(was), len(is), is[:min(len(is), 2)])
			}
		}
	}
}

func TestEveryKindAndFieldOfAGameCanBeChanged(t *testing.T) {
	tryEverything(t, openFolder(fenFolder()))
	for _, game := range []string{"", "cairn"} {
		folder, _ := content.Starter(game)
		own := files{"book.toml": "title = 'Own'"}
		if game != "" {
			bundled, _, _ := content.Open("", game)
			own["system.toml"] = string(must(fs.ReadFile(bundled, "system.toml")))
		}
		tryEverything(t, openFolder(editor.Overlay(folder, own)))
	}
}

func TestASheetLosesOnlyWhatReadsADroppedKind(t *testing.T) {
	sheet := `
[[view]]
name = "sheet"
number = [{ name = "flask", value = "table('oil-cost')[circle].oil" }]
tracker = [{ name = "left", max = "flask" }]
action = [{ label = "Wait", upkeep = { left = "-it.oil" } }]
`
	game := strings.Replace(string(must(fs.ReadFile(fenFolder(), "system.toml"))), `name = "sheet"`, "name = 'sheet'\nopens_from = 'keeper'", 1)
	book := openFolder(editor.Overlay(fenFolder(), files{"system.toml": game + sheet}))
	if text := must(book.ChangeGame(change{Action: editor.DropKind, Kind: "keeper"})).Texts["system.toml"]; !strings.HasSuffix(text, sheet) {
		t.Errorf("the file is now\n%s", text)
	}
	renamed := must(book.ChangeGame(change{Action: editor.ChangeField, Kind: "charm", Field: "oil", Title: "Fat"}))
	if text := renamed.Texts["system.toml"]; !strings.HasSuffix(text, strings.Replace(sheet, "it.oil", "it.fat", 1)) {
		t.Errorf("the file is now\n%s", text)
	}
}
