package compiler_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
)

// compileFiles compiles a book with no files but those given. It may extend the folder base.
func compileFiles(t *testing.T, files map[string]string, secrets bool) *compiler.Result {
	t.Helper()
	folder, base := fstest.MapFS{}, fstest.MapFS{}
	for name, text := range files {
		if within, above := strings.CutPrefix(name, "../base/"); above {
			base[within] = &fstest.MapFile{Data: []byte(text)}
		} else {
			folder[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	open := func(_, _ string) (fs.FS, string, error) { return base, "../base", nil }
	result, err := compiler.Compile(folder, compiler.Options{Open: open, Secrets: secrets})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func codesOf(result *compiler.Result) (codes []string) {
	for _, d := range result.Diagnostics {
		codes = append(codes, d.Code)
	}
	return codes
}

// Each note's text says whether it belongs in the book: "in", or else a part of the reason why not, after "out: ".
var selections = map[string]map[string]string{
	"opting in": {
		"a.md": "---\nshare: true\n---\nin", "b.md": "out: no publish: true", "c.md": "---\npublished: true\n---\nout: no publish: true",
		"d.md": "---\npublish: true\nprivate: yes\n---\nout: private: true", "e.md": "---\ndg-publish: \"True\"\n---\nin",
	},
	"opting in by front matter that is never closed": {"a.md": "---\npublish: true\n\nin", "b.md": "out: no publish: true"},
	"marked":  {"book.toml": "publish = 'marked'", "a.md": "out: no publish: true"},
	"all":     {"book.toml": "publish = 'all'", "a.md": "---\npublish: true\n---\nin", "b.md": "in", "c.md": "---\nshare: no\n---\nout: share: false"},
	"private": {"a/PRIVATE/b/c.md": "out: PRIVATE", "_private/a.md": "out: _private", "private.md": "in", "privateers/a.md": "in"},
	"exclude": {
		"book.toml": `exclude = ['gm\Plots', 'ÉTÉ\*.md', '\[old\]*', 'dist']`, "a.md": "in", "GM/plots/a.md": "out: exclude",
		"e\u0301te\u0301/b.md": "out: exclude", "[Old] c.md": "out: exclude", "GM/d.md": "in",
	},
	"a base's chapters": {
		"book.toml": "title = 'B'\nextends = '../base'\nexclude = ['gm']\n[secrets]\nfiles = ['lairs']", "../base/book.toml": "title = 'A'",
		"../base/a.md": "in", "../base/gm/b.md": "out: exclude", "../base/lairs/c.md": "out: [secrets]",
	},
	"git": {
		".gitignore": "\ufeff# notes\r\nscratch/\r\n*.gm.md\r\n/top.md\r\nold/**\r\n!old/kept.md\r\n", "a.md": "in", "a.gm.md": "out: *.gm.md",
		"x/Scratch/b.md": "out: scratch/", "top.md": "out: /top.md", "x/top.md": "in", "old/kept.md": "in", "old/c.md": "out: old/**",
		"y/.gitignore": "!*.gm.md\nd.md", "y/a.gm.md": "in", "y/d.md": "out: y/.gitignore", "d.md": "in",
	},
	"include brings back what it names": {
		"book.toml": "include = ['**', 'rules/**', 'scratch', 'x/private']", ".gitignore": "scratch/*\n*.gm.md", "rules/a.md": "in",
		"rules/a.gm.md": "out: git", "scratch/b.md": "in", "scratch/private/c.md": "out: folder", "x/private/d.md": "in",
		"scratch/e.md": "---\ndraft: true\n---\nout: draft",
	},
	"Jekyll": {
		"_config.yml": "exclude: [gm/, '*.tmp.md', ./notes]\ninclude: [_pages]\ncollections:\n  charms: {output: true}\n  foes:\n" +
			"defaults:\n- scope: {path: ''}\n  values: {published: true}\n- scope: {path: later}\n  values: {published: false}\n" +
			"- scope: {path: later/soon}\n  values: {published: true}\n- scope: {path: '', type: posts}\n  values: {published: no}\n",
		"gm/a.md": "out: gm/", "gmail.md": "in", "x/b.tmp.md": "out: *.tmp.md", "notes-2.md": "out: notes", "_pages/c.md": "in",
		"_charms/d.md": "in", "_charms/_e.md": "out: _e.md", "_foes/f.md": "out: _foes", "x/_g/h.md": "out: _g", "_drafts/i.md": "out: _drafts",
		"later/j.md": "out: defaults", "later/k.md": "---\npublished: true\n---\nin", "later/soon/l.md": "in",
		"_posts/2020-01-01-m.md": "out: defaults", "_posts/2999-01-01-n.md": "---\npublished: true\n---\nout: to come",
		"vendor/bundle/gem/_config.yml": "a: [", "vendor/bundle/gem/o.md": "out: vendor/bundle",
	},
	"Jekyll in a folder of the book": {
		"a.md": "in", "_b.md": "in", "site/_config.yml": "source: src\ncollections_dir: all\ncollections: {c: {output: true}}",
		"site/c.md": "out: outside", "site/src/all/_c/d.md": "in", "site/src/_c/e.md": "out: _c",
	},
	"MkDocs": {
		"mkdocs.yml": "INHERIT: base.yml\ndocs_dir: pages\ndraft_docs: |\n  next*.md\n  !next-door.md\n" +
			"markdown_extensions:\n- emoji:\n    index: !!python/name:material.emoji\nsite_url: !ENV [URL, x]\nplugins:\n- search\n- exclude:\n    glob: [old/*]\n",
		"base.yml": "exclude_docs: |\n  /gm/\n", "a.md": "out: outside", "pages/b.md": "in", "pages/gm/c.md": "out: /gm/", "pages/x/gm/d.md": "in",
		"pages/x/next.md": "out: draft_docs", "pages/next-door.md": "in", "pages/templates/e.md": "out: templates", "pages/old/x/f.md": "out: old/*",
	},
	"mdBook": {
		"book.toml": "publish = 'all'\n[book]\nsrc = 'text'\n[output.html]\nfold = {enable = true}", "a.md": "out: outside", "text/b c.md": "in",
		"text/SUMMARY.md": "[B](b%20c.md)\n\n- [D](./x/d.md#top)\n<!-- - [E](e.md) -->\n- [Later]()\n- [F][f]\n\n[f]: f.md\n\n%% out: list %%",
		"text/x/d.md":     "in", "text/e.md": "out: not listed", "text/f.md": "in", "text/README.md": "out: not listed",
	},
	"GitBook":              {"SUMMARY.md": "* [A](a.md)\n\n%% out: list %%", "README.md": "in", "a.md": "in", "b.md": "out: not listed"},
	"a summary of a story": {"SUMMARY.md": "We met.\n\nWe fought.\n\nWe [fled](a.md).\n\nin", "a.md": "in", "b.md": "in"},
	"Hugo":                 hugoSite,
	"Hugo's pages alone": {
		"gm/_index.md": "---\ncascade:\n  draft: true\ndraft: false\n---\nin", "gm/a.md": "out: draft", "b.md": "in",
		"c/_index.md": "in", "c/d.md": "---\ndate: 3025-01-01\n---\nin",
	},
	"Obsidian": {
		".obsidian/templates.json": `{"folder": "Meta/Forms/"}`, ".obsidian/plugins/templater-obsidian/data.json": `{"templates_folder": "T"}`,
		".obsidian/publish.json": `{"excluded": ["GM"]}`, "Meta/Forms/a.md": "---\npublish: true\n---\nout: templates", "T/b.md": "out: templates",
		"Meta/c.md": "in", "GM/d.md": "out: Publish",
	},
}

var hugoSite = map[string]string{
	"hugo.toml":       "ignoreFiles = ['\\.old\\.md$']\n[[cascade]]\ndraft = true\n[cascade.target]\npath = '/plots/**'\n",
	"archetypes/a.md": "out: outside", "content/b.md": "in", "content/c.old.md": "out: ignoreFiles", "content/plots/x/d.md": "out: draft",
	"content/gm/_index.md": "+++\ndraft = false\n[cascade]\ndraft = true\n+++\nin", "content/gm/e.md": "out: draft",
	"content/gm/f.md": "---\ndraft: false\n---\nin", "content/g.md": "+++\n[build]\nrender = 'never'\n+++\nout: never rendered",
	"content/h.md": "---\npublishDate: 2999-01-01T10:00:00Z\n---\nout: to come", "content/i.md": "+++\nexpiryDate = 2001-01-01\n+++\nout: expired",
	"content/j/index.md": "---\ndraft: true\n---\nout: draft", "content/j/k.md": "out: j/index.md",
	"content/l/_index.md": "---\ncascade:\n- _target: {path: /l/m*}\n  draft: true\n---\nin", "content/l/m.md": "out: draft", "content/l/n.md": "in",
}

func TestEachNoteIsInTheBookOrHasAReason(t *testing.T) {
	for name, files := range selections {
		t.Run(name, func(t *testing.T) {
			result, reasons, published := compileFiles(t, files, false), map[string]string{}, map[string]bool{}
			for _, omission := range result.LeftOut {
				reasons[omission.File] = omission.Why
			}
			for _, chapter := range result.Book.Chapters {
				published[chapter.File] = true
			}
			for file, text := range files {
				_, why, out := strings.Cut(strings.TrimSuffix(text, " %%"), "out: ")
				in := published[strings.TrimPrefix(file, "../base/")]
				if strings.HasSuffix(file, ".md") && (in == out || !strings.Contains(reasons[file], why)) {
					t.Errorf("%s: published is %v, because %q; want %q", file, in, reasons[file], why)
				}
			}
			if len(result.Diagnostics) > 0 {
				t.Error(result.Diagnostics)
			}
		})
	}
}

func TestSettingsThatMayHideNothingStopTheBuild(t *testing.T) {
	for _, files := range []map[string]string{
		{"book.toml": "exclude = ['plots']", "x/plots/a.md": ""},
		{"book.toml": "[secrets]\nfiles = ['plots']", "x/plots/a.md": ""},
		{"book.toml": "[secrets]\nfile = ['x']", "x/a.md": ""},
		{"book.toml": "publish = 'some'", "a.md": ""},
		{"book.toml": "title = 'B'\nextends = '../base'\nexclude = ['../base/gm']", "../base/gm/a.md": ""},
		{"_config.yml": "exclude: [gm", "gm/a.md": ""},
		{"_config.yml": "a: " + strings.Repeat("[", 100_000), "a.md": ""},
		{"x/_config.yml": "exclude: [gm", "x/gm/a.md": ""},
		{"mkdocs.yml": "INHERIT: ../base.yml", "docs/a.md": ""},
		{"mkdocs.yml": "INHERIT: mkdocs.yml", "docs/a.md": ""},
		{".gitignore": "caf\xe9/", "a.md": ""},
		{".obsidian/templates.json": "{", "a.md": ""},
	} {
		if result := compileFiles(t, files, false); !result.Failed() {
			t.Errorf("%.80q builds: %v", files, result.Diagnostics)
		}
	}
}

const (
	lairSystem = "name = 'T'\nvocabulary = [{ name = 'mood', words = ['Grim'] }]\n[[kind]]\nname = 'foe'\nhead = ['mood']\n" +
		"field = [{ name = 'mood', vocabulary = 'mood', required = true }]\n[[preset]]\nname = 'foe'\nkind = 'foe'\n"
	lair      = "---\naliases:\n  - The Den\n---\n# Deep Cave\n\n## Pool\n\nzorblat ^wet\n\n## Ghoul · Grim\n\nzorblat\n"
	lairLinks = "[[Cave|a]] [[gm/Cave#Pool|b]] [[The Den|c]] [[Deep Cave|d]] [[Pool|e]] [[Ghoul|f]] [g](gm/Cave.md) [h](rule:foe/ghoul)" +
		"{{Ghoul.mood}} ![i](gm/zorblat.png) ![[zorblat.png]]![](/GM/zorblat.png) [j](gm/zorblat.png) ![[Cave#^wet]]\n"
)

func TestALinkToWhatIsLeftOutIsItsWords(t *testing.T) {
	for settings, warnings := range map[[2]string]int{
		{"book.toml", "title = 'T'\nexclude = ['GM']"}: 14, {".gitignore", "gm"}: 14, {"book.toml", "title = 'T'\n[secrets]\nfiles = ['gm']"}: 0,
	} {
		files := map[string]string{"system.toml": lairSystem, "gm/Cave.md": lair, "gm/zorblat.png": "", "a.md": lairLinks, settings[0]: settings[1]}
		result := compileFiles(t, files, false)
		if want := slices.Repeat([]string{"unpublished-link"}, warnings); !slices.Equal(codesOf(result), want) {
			t.Errorf("with %q: %v", settings, result.Diagnostics)
		}
		if text, want := result.Book.Chapters[0].Sections[0].Text, "a b c d e f [g](#) [h](#) ![i](#) ![](#) [j](#)"; text != want {
			t.Errorf("with %q, the text is %q", settings, text)
		}
	}
}

func TestALinkIntoASecretBoxIsItsWords(t *testing.T) {
	files := map[string]string{
		"book.toml": "[severity]\nbroken-link = 'error'",
		"mill.md":   "# Mill\n\n> [!gm]\n> ## The Cellar\n> zorblat ^down\n",
		"a.md":      "[[mill#The Cellar|a]] [[The Cellar|b]] [c](mill.md#the-cellar) ![[mill#^down]]\n\n[[mill#The Loft]]",
	}
	if result := compileFiles(t, files, false); len(result.Diagnostics) != 1 || result.Diagnostics[0].Line != 3 || result.SecretsLeftOut != 1 {
		t.Error(result.SecretsLeftOut, result.Diagnostics)
	}
}

func TestBothCopiesHaveTheSameIDs(t *testing.T) {
	files := map[string]string{
		"system.toml": lairSystem, "a/Cave.md": strings.Replace(lair, "---\n", "---\nsecret: true\n", 1), "b/Cave.md": "![[a/Cave#Pool]]\n",
	}
	players, master := compileFiles(t, files, false).Book, compileFiles(t, files, true).Book
	if data, _ := json.Marshal(players); strings.Contains(string(data), "zorblat") || players.Chapters[0].ID != master.Chapters[1].ID {
		t.Errorf("the players have %s", data)
	}
	for _, text := range []string{master.Chapters[0].Sections[0].Text, master.Entries["foe"][0].Text, master.Chapters[1].Sections[0].Text} {
		if !strings.HasPrefix(text, `<aside data-callout="secret">`) {
			t.Errorf("%q is not marked as secret", text)
		}
	}
}

func TestSecretBoxesHoldAcrossABookAndItsBase(t *testing.T) {
	const boxes = "> [!gm]\n> gm\n\n> [!spoiler]\n> spoiler\n\n> [!twist]\n> twist\n"
	files := map[string]string{"../base/book.toml": "title = 'A'\n[secrets]\nboxes = ['spoiler']", "../base/a.md": boxes, "b.md": boxes}
	for settings, want := range map[string]int{"": 1 + 2, "[secrets]\nboxes = ['twist']": 2 + 1, "[secrets]\nboxes = []": 1} {
		files := maps.Clone(files)
		files["book.toml"] = "title = 'B'\nextends = '../base'\n" + settings
		if got := compileFiles(t, files, false).SecretsLeftOut; got != want {
			t.Errorf("with %q, %d boxes are left out, want %d", settings, got, want)
		}
	}
}

func TestADraftIsSavedIntoABookThatOptsIn(t *testing.T) {
	e := newEditable(t, "heartlands", "a.md", "---\npublish: true\n---\n")
	checked, change, err := e.PlanSave(e.folder, e.opts, invention())
	if err != nil || checked.Saved.ID == "" || !strings.HasPrefix(string(change.After), "---\npublish: true\n") {
		t.Fatalf("%v: %s", err, change.After)
	}
	e.folder[change.File] = &fstest.MapFile{Data: change.After}
	saved, _ := compiler.Compile(e.folder, e.opts)
	if removal, err := saved.PlanRemoval(e.folder, e.opts, checked.Saved); err != nil || removal.After != nil {
		t.Errorf("removing it leaves %q: %v", removal.After, err)
	}
}
