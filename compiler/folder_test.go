package compiler_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/dsl"
)

// dataOf returns all the data files of a book as one text.
func dataOf(t *testing.T, result *compiler.Result) string {
	t.Helper()
	files := make(chan []byte, 100)
	err := compiler.WriteData(result.Book, compiler.DataOptions{}, func(_ string, data []byte) error { files <- data; return nil })
	if close(files); err != nil {
		t.Fatal(err)
	}
	var all []byte
	for data := range files {
		all = append(all, data...)
	}
	return string(all)
}

func TestNothingOfAnUnpublishedNoteIsCompiled(t *testing.T) {
	const secret = "# Zorblat\n\n## Wick\n\n### Hush · First · 1\nSwift\n\nSigil: zorblat\n\n" +
		"![[lair.png]] [[Inn]]\n\n| Loot |\n|---|\n| zorblat |\n"
	for _, front := range []string{
		"---\npublish: false\n---\n", "---\nPublished: \"False\" # later\n---\n", "---\ndraft: yes\n---\n", "+++\ndraft = true\n+++\n",
		"---\ntitle: a: [b\npublish: false\n---\n", "\ufeff---\r\npublish: no\r\n---\r\n",
		"---\npublish:\n  - false\n---\n", "---\ntags: gm\npublish: false\n\n", "---\n{draft: true}\n\n---\n",
		"---\ntags: gm\n\npublish: false\n\n", "%% later %%\n---\npublish: false\n---\n", "+++\ndraft = true\n\n",
		"{\n  \"draft\": true\n}\n\n", "Mood: grim\nDraft: True\nSession: 4\n\n", "---\ndg-publish: false\n---\n",
		"---\na:\n  b: !tag\npublish: false\n---\n", "---\nprivate: true\n\n", "---\nshare: false\nsecret: true\n---\n",
	} {
		result := compileLantern(t, map[string]string{
			"gm/Plot.md": front + secret, "gm/lair.png": "pixels", "players/deep/Plot.md": "Known.\n",
			"gm/Inn.md": "# Heroes\n\n## Ida\n\nCircle: First\nCharms: Hush\n\n" +
				"[[Plot|A]] [[Hush|B]] [C](Plot.md#wick) {{Hush.sigil}}\n\n![[Plot]]\n",
		})
		data := strings.ToLower(dataOf(t, result))
		if strings.Contains(data, "zorblat") || strings.Contains(data, "hush") || len(result.Assets) > 0 {
			t.Errorf("with %q, something of the note is published", front)
		}
		if text := result.Book.Entries["hero"][0].Text; text != "A B [C](#)" || len(result.LeftOut) != 1 {
			t.Errorf("with %q, the text is %q, and left out are %v", front, text, result.LeftOut)
		}
		links := slices.DeleteFunc(slices.Clone(result.Diagnostics), func(d dsl.Diagnostic) bool { return d.Code != "unpublished-link" })
		if len(links) != 6 || result.Failed() {
			t.Errorf("with %q: %v", front, result.Diagnostics)
		}
		if id := result.Book.Chapters[1].ID; id != "chapter/plot-2" {
			t.Errorf("the other note of that name has the id %s, which publishing would shift", id)
		}
	}
}

func TestAVaultKeepsItsLineBreaks(t *testing.T) {
	for settings, want := range map[string]string{"{}": "a  \nb", `{"strictLineBreaks": true}`: "a\nb", "{": "a\nb"} {
		book := compileLantern(t, map[string]string{"book.toml": "", ".obsidian/app.json": settings, "a.md": "a\nb\n"}).Book
		if got := book.Chapters[0].Sections[0].Text; got != want {
			t.Errorf("with %s, got %q, want %q", settings, got, want)
		}
	}
}

func TestABoxEndsThoughAnEntryTakesItsLastLines(t *testing.T) {
	result := compileLantern(t, map[string]string{
		"book.toml": "title = 'Test'\n",
		"system.toml": "name = 'Test'\n[[kind]]\nname = 'beast'\n" +
			"field = [{ name = 'grit', type = 'number', required = true }, { name = 'moves', type = 'parts' }]\n",
		"beasts/Vole.md": "---\ngrit: 1\n---\n# Vole\n\n```ad-statblock\nSmall.\n\n## Moves\n\n***Nip.*** Ouch.\n```\n\n## Home\n\nA hole.\n",
	})
	if len(result.Diagnostics) > 0 || len(result.Book.Entries["beast"]) != 1 {
		t.Fatal(result.Diagnostics, result.Book.Entries)
	}
	if text := result.Book.Entries["beast"][0].Text; !strings.HasSuffix(text, "Small.\n\n</aside>\n\n## Home\n\nA hole.") {
		t.Errorf("got %q", text)
	}
}

func TestFoldersAreTheContents(t *testing.T) {
	result := compileLantern(t, map[string]string{
		"book.toml":               "include = ['**/*.md']\nexclude = ['**/old *', './Lore/GM/']\n",
		"readme.md":               "# Welcome\n",
		"02 Gear/Half-Pike.md":    "Long.\n",
		"02 Gear/10 Foot Pole.md": "Longer.\n",
		"02 Gear/old rope.md":     "Gone.\n",
		"Lore/Lore.md":            "## Tales\n\n### One\n",
		"Lore/GM/twist.md":        "Gone.\n",
		"Lore/fen-folk/eels.md":   "## Habits\n\n## Haunts\n",
		"rules.md":                "---\ntitle: How to Play\nnav_order: 1\n---\n",
		"rules/a.md":              "# Last\n",
		"rules/b.md":              "---\norder: b\n---\n# Third\n",
		"rules/c.md":              "---\nweight: 10\n---\n# Second\n",
		"rules/d.md":              "---\nnav_order: 2.5\n---\n# First\n",
	})
	var got []string
	for _, chapter := range result.Book.Chapters {
		star := map[bool]string{true: " *"}[chapter.FolderPage]
		got = append(got, strings.Join(chapter.Folders, "/")+": "+chapter.Title+star)
	}
	want := []string{
		": Welcome", "How to Play: How to Play *", "How to Play: First", "How to Play: Second", "How to Play: Third", "How to Play: Last",
		"Gear: 10 Foot Pole", "Gear: Half-Pike", "Tales: Tales *", "Tales/Fen Folk: Eels",
	}
	if !slices.Equal(got, want) || len(result.Diagnostics) > 0 {
		t.Errorf("the contents are\n%s\n%v", strings.Join(got, "\n"), result.Diagnostics)
	}
}

func TestALongFileKeepsItsIDsOnManyPages(t *testing.T) {
	for words, want := range map[int]string{
		3000: "chapter/all.html chapter/all.html#two chapter/all.html#dice chapter/all.html#con",
		4000: "chapter/all.html chapter/all/two.html chapter/all/two.html#dice chapter/all/con_.html",
	} {
		text := strings.Repeat("word ", words) + "\n\n"
		result := compileLantern(t, map[string]string{"all.md": "# One\n" + text + "# Two\n## Dice\n" + text + "# Con\n" + text})
		var ids, urls []string
		for _, section := range result.Book.Chapters[0].Sections {
			ids, urls = append(ids, section.ID), append(urls, section.URL)
		}
		if strings.Join(urls, " ") != want || strings.Join(ids, " ") != "chapter/all chapter/all#two chapter/all#dice chapter/all#con" {
			t.Errorf("with %d words to a part: %s at %s", words, ids, urls)
		}
	}
}

func TestALoweredErrorStillGivesValidData(t *testing.T) {
	result := compileLantern(t, map[string]string{
		"book.toml": "title = 'Test'\nsystem = 'lantern'\n[severity]\nmissing-field = 'warning'\nmisspelt-word = 'warning'\n",
		"a.md":      "## Spark · Frist · 1\nSwift\n",
	})
	if result.Failed() || len(result.Diagnostics) != 2 || !strings.Contains(dataOf(t, result), "charm/spark") {
		t.Error(result.Diagnostics)
	}
	raised := map[string]string{"book.toml": "[severity]\nbroken-link = 'error'\n", "a.md": "[[Nothing]]\n"}
	if result = compileLantern(t, raised); !result.Failed() {
		t.Errorf("a raised warning does not fail the book: %v", result.Diagnostics)
	}
}

func TestEmbedsThatMultiplyAreCutShort(t *testing.T) {
	files := map[string]string{"book.toml": "", "n0.md": strings.Repeat("word ", 100), "top.md": "![[n4]]\n"}
	for i := range 4 {
		files[fmt.Sprintf("n%d.md", i+1)] = strings.Repeat(fmt.Sprintf("![[n%d]]\n\n", i), 8)
	}
	result := compileLantern(t, files)
	if d := result.Diagnostics; len(d) != 1 || d[0].File != "top.md" || !strings.Contains(d[0].Message, "1 MB") {
		t.Error(d)
	}
}
