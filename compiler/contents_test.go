package compiler_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler"
)

// contentsOf lists a book's chapters, each after the folders that hold it.
func contentsOf(result *compiler.Result) string {
	var lines []string
	for _, chapter := range result.Book.Chapters {
		if chapter.FolderPage {
			lines = append(lines, strings.Join(chapter.Folders, "/")+"/")
		} else {
			lines = append(lines, strings.Join(append(chapter.Folders, chapter.Title), "/"))
		}
	}
	return result.Book.Info.Title + ": " + strings.Join(lines, ", ")
}

func TestTheOrderAndTitlesOfABook(t *testing.T) {
	notes := map[string]string{"a.md": "", "z.md": "", "rules/index.md": "", "rules/b.md": "", "rules/c.md": "", "rules/deep/d.md": ""}
	for _, c := range []struct {
		folder string
		files  []string
		want   string
	}{
		{"", nil, "Rulebook: A, Rules/, Rules/B, Rules/C, Rules/Deep/D, Z"},
		{"", []string{"book.toml", "contents = ['Z', 'rules/']"}, "Rulebook: Z, Rules/, Rules/B, Rules/C, Rules/Deep/D, A"},
		{"", []string{"book.toml", `contents = ['rules\c.md', 'z.md']`}, "Rulebook: Rules/, Rules/C, Rules/B, Rules/Deep/D, Z, A"},
		{
			"", []string{"book.toml", "contents = [{ folder = 'rules', title = 'Play' }, 'rules/deep', { path = 'z.md', title = 'End' }, 'rules/c.md']"},
			"Rulebook: Play/, Play/Deep/D, End, Play/C, Play/B, A",
		},
		{"", []string{"book.toml", "contents = ['07-y.md', 'gone.md']", "02-y.md", "", "gone.md", "---\ndraft: true\n---\n"},
			"Rulebook: Y, A, Rules/, Rules/B, Rules/C, Rules/Deep/D, Z"},
		{
			"docs/", []string{"docs/index.md", "# Home", "mkdocs.yml", "site_name: Fen\nnav:\n- Last: z.md\n- Web: https://example.org/a.md\n" +
				"- Playing:\n  - rules/c.md\n  - Gone: gone.md\n  - More:\n    - a.md\n- Again: z.md\n"},
			"Fen: Home, Last, Playing/C, Playing/More/A, Playing/B, Playing/Deep/D, Rules",
		},
		{
			"docs/", []string{"mkdocs.yml", "nav:\n- Playing:\n  - rules/index.md\n  - rules/c.md\n"},
			"Rulebook: Playing/, Playing/C, Playing/B, Playing/Deep/D, A, Z",
		},
		{
			"docs/", []string{"book.toml", "contents = ['docs/a.md']", "mkdocs.yml", "site_name: Fen\nnav:\n- Last: z.md\n- First: a.md\n"},
			"Fen: First, Last, Rules/, Rules/B, Rules/C, Rules/Deep/D",
		},
		{
			"src/", []string{"book.toml", "[book]\ntitle = 'Fen'", "src/SUMMARY.md", "# Summary\n\n[*Fore*word](z.md)\n\n# Part One\n\n" +
				"- [Play](rules/index.md)\n    - [Sea][c]\n- [Later]()\n  - [Bee](rules/b.md)\n\n---\n\n[End](a.md)\n\n[c]: rules/c.md\n"},
			"Fen: Foreword, Part One/Play/, Part One/Play/Sea, Part One/Later/Bee, End",
		},
		{
			"", []string{"index.html", "window.$docsify = {\n name: 'Fen',", "_sidebar.md", "* [Zed](z)\n* Guide\n  * [Play](/rules/)\n  * [Ay](/a.md \"A\")\n"},
			"Fen: Zed, Guide/Play/, Guide/Play/B, Guide/Play/C, Guide/Play/Deep/D, Guide/Ay",
		},
		{
			"docs/", []string{"docusaurus.config.js", "const config = {\n  title: 'Fen',\n", "docs/z.md", "---\nsidebar_position: 1\n---\n",
				"docs/rules/_category_.json", `{"label": "Play", "position": 2}`, "docs/_part.md", ""},
			"Fen: Z, Play/, Play/B, Play/C, Play/Deep/D, A",
		},
		{
			"docs/", []string{"docusaurus.config.ts", "const c: Config = { // a ' mark\n title: 'Fen\\'s', themeConfig: { title: 'No' } }",
				"README.md", "", "docs/02-y.md", "---\nid: why\n---\n", "sidebars.js", "module.exports = { main: ['z', /* 'a', */ 'why',\n" +
					"{ type: 'category', label: 'Play', link: { type: 'doc', id: 'rules/index' }, items: ['rules/c', { More: ['a'] }] }] }"},
			"Fen's: Z, Y, Play/, Play/C, Play/More/A, Play/B, Play/Deep/D",
		},
		{
			"", []string{"1-x.md", "", "03-y/00-index.md", "---\nsidebar_position: 0\n---\n", "03-y/w.md", "",
				"z.md", "---\nsidebar_position: 2\n---\n"},
			"Rulebook: X, Z, Y/, Y/W, A, Rules/, Rules/B, Rules/C, Rules/Deep/D",
		},
		{
			"", []string{"_config.yml", "title: Fen", "a.md", "---\nparent: Z\n---\n", "z.md", "---\nparent: A\n---\n",
				"rules/deep/d.md", "---\nparent: B\ngrand_parent: Rules\nnav_order: 1\n---\n", "rules/b.md", "---\nparent: Rules\n---\n"},
			"Fen: Rules/, Rules/B/, Rules/B/D, Rules/C, Z/, Z/A",
		},
		{"", []string{"a.md", "---\nparent: Z\n---\n"}, "Rulebook: A, Rules/, Rules/B, Rules/C, Rules/Deep/D, Z"},
		{
			"", []string{"README.md", "# Fen\n\n- [Last](z.md)\n- See [this](rules/c.md) and [[d]].\n", "z-more.md", ""},
			"Rulebook: Fen, Last, Z More, Rules/, Rules/C, Rules/Deep/D, Rules/B, A",
		},
		{"", []string{"README.md", "# Fen\n\nSee [this](z.md).\n"}, "Rulebook: Fen, A, Rules/, Rules/B, Rules/C, Rules/Deep/D, Z"},
		{
			"", []string{"rules/index.md", "---\ntitle: Fen\n---\n# Playing\n", "rules/deep/README.md", "---\ntitle: Fen\n---\n# Index\n"},
			"Rulebook: A, Playing/, Playing/B, Playing/C, Playing/Deep/, Playing/Deep/D, Z",
		},
	} {
		files := map[string]string{}
		for name := range notes {
			files[c.folder+name] = ""
		}
		for pair := range slices.Chunk(c.files, 2) {
			files[pair[0]] = pair[1]
		}
		if result := compileFiles(t, files, false); contentsOf(result) != c.want || len(result.Diagnostics) > 0 {
			t.Errorf("with %q:\n got %s\nwant %s\n%v", c.files, contentsOf(result), c.want, result.Diagnostics)
		}
	}
}

func TestContentsMoveNoAddress(t *testing.T) {
	files := map[string]string{"a/x.md": "# One", "b/x.md": "# Two", "c.md": ""}
	addresses := func() map[string]string {
		byFile := map[string]string{}
		for _, chapter := range compileFiles(t, files, false).Book.Chapters {
			byFile[chapter.File] = chapter.ID + " " + chapter.URL
		}
		return byFile
	}
	before := addresses()
	files["book.toml"] = "contents = [{ file = 'c.md', title = 'X' }, 'b', 'a', 'absent']"
	if after := addresses(); !maps.Equal(before, after) {
		t.Errorf("%v are now %v", before, after)
	}
	if result := compileFiles(t, files, false); result.Failed() || !slices.Equal(codesOf(result), []string{"unused-glob"}) {
		t.Error(result.Diagnostics)
	}
}

func TestALongFileSplitsAtItsHighestHeadings(t *testing.T) {
	text := strings.Repeat("word ", 4000) + "\n\n"
	for _, start := range []string{"", "# All\n"} {
		all := start + "### One\n" + text + "### Two\n#### Dice\n" + text + "### Three\n" + text
		var urls []string
		for _, section := range compileFiles(t, map[string]string{"all.md": all}, false).Book.Chapters[0].Sections {
			urls = append(urls, strings.TrimPrefix(section.URL, "chapter/all"))
		}
		if got := strings.Join(urls, " "); got != ".html /one.html /two.html /two.html#dice /three.html" {
			t.Errorf("after %q, the sections are at %s", start, got)
		}
	}
}

func TestAPathMayStartInALargerVault(t *testing.T) {
	result := compileFiles(t, map[string]string{
		"Folk/Caller.md": "Hi.\n\n## Gear", "Foes/Caller.md": "", "art/map.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`,
		"a.md": "[[Games/Fen/Folk/Caller#Gear|a]] [b](Games/Fen/Folk/Caller.md) ![[Games/Fen/art/map.svg]]\n\n[[Games/Other/Caller]]",
	}, false)
	text := result.Book.Chapters[0].Sections[0].Text
	if !strings.HasPrefix(text, "[a](rule:chapter/caller-2#gear) [b](rule:chapter/caller-2) ![map](assets/") || len(result.Diagnostics) != 1 {
		t.Error(text, result.Diagnostics)
	}
}

func TestALinkMayNameAPageAsItsOwnSiteDoes(t *testing.T) {
	for _, folder := range []string{"", "docs/"} {
		result := compileFiles(t, map[string]string{
			folder + "01-play/02-dice.md": "# Dice\n## Luck", folder + "01-play/03-x.md": "---\nslug: /fights\n---\n", folder + "01-play/index.md": "",
			folder + "01-play/a.md": "[a](/docs/play/dice#luck) [b](./dice) [c](/docs/play/) [d](/fights)",
		}, false)
		text := result.Book.Chapters[len(result.Book.Chapters)-1].Sections[0].Text
		if want := "[a](rule:chapter/dice#luck) [b](rule:chapter/dice) [c](rule:chapter/index) [d](rule:chapter/x)"; text != want {
			t.Error(text, result.Diagnostics)
		}
	}
}

func TestWhatDocusaurusWouldNotPublishIsLeftOut(t *testing.T) {
	result := compileFiles(t, map[string]string{
		"docusaurus.config.js": "export default { title: 'Fen', presets: [['classic', ({ docs: { path: 'rules', exclude: ['GM/**'] } })]] }",
		"rules/a.md":           "", "rules/gm/b.md": "", "rules/c.md": "---\nunlisted: true\n---\n", "NOTES.md": "", "docs/d.md": "", "src/pages/e.md": "",
	}, false)
	if got := contentsOf(result); got != "Fen: A, Src/Pages/E" {
		t.Error(got)
	}
}
