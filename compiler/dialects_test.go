package compiler_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
)

// These pieces of syntax need more than one note, or a game.
func TestSyntaxAcrossNotes(t *testing.T) {
	const (
		id  = " 1a2b3c4d5e6f47a8b9c0d1e2f3a4b5c0"
		eel = "```statblock\nname: Mud Eel\nac: 12\nhp: 11\n```\n"
	)
	type notes = map[string]string
	for name, c := range map[string]struct {
		notes             notes
		has, lacks, codes string
	}{
		"a stat block that builds on another": {
			notes: notes{"Eel.md": eel, "Lair.md": "> ```statblock\n> monster: Mud Eel\n> name: Plated Eel\n> ac: 18\n> ```\n"},
			has:   "> **AC** 18\n> \n> **HP** 11\n>\n> </aside>",
		},
		"one that builds on an unpublished one": {
			notes: notes{"Eel.md": "---\npublish: false\n---\n" + eel, "Lair.md": "```statblock\nextends: Mud Eel\nname: Plated Eel\n```\n"},
			has:   "Plated Eel", lacks: "11",
		},
		"two that build on each other": {
			notes: notes{"a.md": "```statblock\nname: A\nmonster: B\nac: 1\n```\n\n```statblock\nname: B\nmonster: A\nhp: 2\n```\n"},
			has:   "**AC** 1\n\n**HP** 2\n",
		},
		"a link to Notion": {
			notes: notes{"a.md": "[b](https://www.notion.so/B-" + id[1:] + "?pvs=21) [c](https://www.notion.so/c)", "x/B" + id + ".md": "B."},
			has:   "[b](rule:chapter/b-" + id[1:] + ") [c](https://www.notion.so/c)",
		},
		"a page of Notion": {
			notes: notes{"A" + id + ".md": "<img src=\"/icons/die.svg\" /> a\n\n| b | c |\n| --- | --- |\n| d | e\nf\ng |\n| h | i |"},
			has:   "a\n\n| b | c |\n| --- | --- |\n| d | e<br>f<br>g |\n| h | i |", lacks: "icons",
		},
		"a footnote in place": {notes: notes{"a.md": "Pay^[See [[b]].] now.", "b.md": "B."}, has: "Pay[^note-1] now.\n\n[^note-1]: See [b](rule:chapter/b)."},
		"a link to a page of GM Binder": {
			notes: notes{"a.md": "# A\n\n[Next](#p2)\n\n\\pagebreakNum\n\n## B\n"}, has: "[Next](rule:chapter/a#b)", lacks: "pagebreak",
		},
		"a drawing": {
			notes: notes{
				"a.md": "![[Plan.excalidraw]] ![[Gone.excalidraw]]", "Plan.excalidraw.md": "---\nexcalidraw-plugin: parsed\n---\nzorblat",
				"Plan.excalidraw.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`,
			},
			has: "![Plan](assets/images/plan", lacks: "zorblat", codes: "bad-image",
		},
		"a drawing that is not published": {
			notes: notes{
				"a.md": "A ![[Plan]]", "Plan.md": "---\nexcalidraw-plugin: parsed\npublish: false\n---\n",
				"Plan.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`,
			},
			has: "A", lacks: "assets", codes: "unpublished-link",
		},
		"an export from Notion": {
			notes: notes{"Fen" + id + "/Gear" + id + ".csv": "Name\nRope\n", "Fen" + id + "/Gear" + id + "_all.csv": "Name\nzorblat\n", "a.md": "A"},
			has:   "Fen/Gear: | Name |\n|---|\n| Rope |", lacks: "zorblat",
		},
		"one warning for a sort of mark": {notes: notes{"a.md": "$x^2$", "b.mdx": "$y^2$"}, has: "$y^2$", codes: "raw-mark"},
		"a box that holds only fields": {
			notes: notes{
				"system.toml": "name = 'fen'\n[[kind]]\nname = 'beast'\nsection = ['Beasts']\nfield = [{ name = 'hp', type = 'number' }]\n",
				"a.md":        "# Beasts\n\n## Eel\n\n:::statblock\nHP: 8\n:::\n\nIt lurks.\n",
			},
			has: "Eel: It lurks.",
		},
	} {
		folder := fstest.MapFS{}
		for file, text := range c.notes {
			folder[file] = &fstest.MapFile{Data: []byte(text)}
		}
		result, err := compiler.Compile(folder, compiler.Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		var shown string
		var codes []string
		for _, chapter := range result.Book.Chapters {
			for _, section := range chapter.Sections {
				shown += strings.Join(append(chapter.Folders, section.Title), "/") + ": " + section.Text + "\n"
			}
		}
		for entry := range result.Book.All() {
			shown += entry.Name + ": " + entry.Text + "\n"
		}
		for _, d := range result.Diagnostics {
			codes = append(codes, d.Code)
		}
		if !strings.Contains(shown, c.has) || c.lacks != "" && strings.Contains(shown, c.lacks) || strings.Join(codes, " ") != c.codes {
			t.Errorf("%s gives %v and\n%s", name, codes, shown)
		}
	}
}
