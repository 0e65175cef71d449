package editor_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/editor"
)

type files = map[string]string

const charms = `# Wick

## Moth Call · Second · 3

Swift · Room · Kept

Every moth comes to you.

## Snuff · First · 1

Swift · Touch · instant

Aliases: Pinch

It ends [[Moth Call]].
`

func options(t testing.TB) compiler.Options {
	game, err := os.ReadFile("../testdata/lantern.toml")
	if err != nil {
		t.Fatal(err)
	}
	base := fstest.MapFS{
		"book.toml": {Data: []byte(`title = "Lantern"`)}, "system.toml": {Data: game},
		"core.md": {Data: []byte("# Night\n\nIt is long.\n\n## Watches\n\nThere are three.\n\n# Tallow\n\n## Kindle · First · 1\n\nSlow\n\nA spark.\n")},
	}
	return compiler.Options{Open: func(_, ref string) (fs.FS, string, error) { return base, ref, nil }}
}

// A scene is a book that extends the test game's, with the cursor where a ‸ stood.
type scene struct {
	*editor.Book
	t     testing.TB
	files files
	file  string
	at    editor.Position
}

func open(t testing.TB, own files) scene {
	t.Helper()
	s := scene{t: t, files: files{"book.toml": "title = 'Ours'\nextends = 'lantern'\n", "charms.md": charms}}
	maps.Copy(s.files, own)
	folder := fstest.MapFS{}
	for name, text := range s.files {
		if before, after, marked := strings.Cut(text, "‸"); marked {
			line := before[strings.LastIndexByte(before, '\n')+1:]
			s.file, s.at = name, editor.Position{Line: strings.Count(before, "\n"), Column: len(utf16.Encode([]rune(line)))}
			s.files[name] = before + after
		}
		folder[name] = &fstest.MapFile{Data: []byte(s.files[name])}
	}
	var err error
	if s.Book, err = editor.Open(folder, options(t)); err != nil {
		t.Fatal(err)
	}
	return s
}

func offset(text string, at editor.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Column])))
}

// apply returns the book after some edits.
func (s scene) apply(edits ...editor.Edit) scene {
	edited := maps.Clone(s.files)
	slices.SortFunc(edits, func(a, b editor.Edit) int {
		return offset(s.files[b.File], b.Range.Start) - offset(s.files[a.File], a.Range.Start)
	})
	for _, edit := range edits {
		was, text := s.files[edit.File], edited[edit.File]
		edited[edit.File] = text[:offset(was, edit.Range.Start)] + edit.Text + text[offset(was, edit.Range.End):]
	}
	return open(s.t, edited)
}

func (s scene) textAt(place editor.Place) string {
	text := s.files[place.File]
	return text[offset(text, place.Range.Start):offset(text, place.Range.End)]
}

var everywhere = editor.Range{End: editor.Position{Line: 1 << 20}}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%#v\nwant\n%#v", got, want)
	}
}

func TestProblemsCountColumnsInUTF16(t *testing.T) {
	s := open(t, files{"a.md": "# Wick\r\n\r\n## 🔥 Blaze · Secnod · 3\r\n\r\nSwift\r\n", "system.toml": "[[rule]]\nnmae = '🔥'\n"})
	var got []string
	for _, problem := range s.Problems() {
		got = append(got, problem.File+" "+s.textAt(problem.Place))
	}
	if !slices.Contains(got, "a.md Secnod") || !slices.Contains(got, "system.toml nmae") {
		t.Errorf("the problems are at %q", got)
	}
}

func TestAProblemAfterACommentIsAtItsPlace(t *testing.T) {
	s := open(t, files{"a.md": "# Night Walk\n\nSee %%🔥%% [[Moth Cal]].\n"})
	expect(t, s.textAt(s.Problems()[0].Place), "[[Moth Cal]]")
}

func TestEachFixEndsItsProblem(t *testing.T) {
	for name, test := range map[string]struct {
		text   string
		titles []string
	}{
		"a rule":          {"# Wick\n\n## Glow · First · 2\nSwift\nIt glows.\n", []string{`Write "1"`, "Keep it, and waive oil-cost"}},
		"no text":         {"# Wick\n\n## Glow · First · 2\n\nSwift", []string{`Write "1"`, "Keep it, and waive oil-cost"}},
		"a typo":          {"# Wick\n\n## Glow · Frist · 1\n\nSwift\n", []string{`Write "First"`}},
		"a link":          {"See [[Moth Cal|them]].\n", []string{`Write "[[Moth Call|them]]"`}},
		"after a comment": {"See %%🔥%% [[Moth Cal]].\n", []string{`Write "[[Moth Call]]"`}},
		"a binding one":   {"# Wick\n\n## Glow · First · 1\n\nSwift\n\nQuirks: a; b; c\n", nil},
		"a table's row":   {"# Light\n\n| Glow | Marks |\n|---|---|\n| Dim | 0–4 |\n| Warm | 6–9 |\n", []string{"Keep it, and waive no-gap"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, files{"a.md": test.text})
			expect(t, len(s.Problems()), 1)
			var titles []string
			for _, fix := range s.Fixes("a.md", everywhere) {
				titles = append(titles, fix.Title)
				if after := s.apply(fix.Edits...); len(after.Problems()) > 0 {
					t.Errorf("after %s:\n%v\n%v", fix.Title, after.files, after.Result.Diagnostics)
				}
			}
			expect(t, titles, test.titles)
			expect(t, s.Fixes("a.md", editor.Range{}), nil)
		})
	}
}

func TestCompletion(t *testing.T) {
	const head, entry = "# Wick\n\n## Glow · First · 1\n\n", "# Wick\n\n## Glow · First · 1\n\nSwift\n\n"
	// Each case is the text, a label that must be offered, and the line after taking it.
	for _, test := range [][3]string{
		{"See [[mot‸", "Moth Call", "See [[Moth Call]]"},
		{"See [[Mo‸th|them]].", "Moth Call", "See [[Moth Call|them]]."},
		{"🔥 [[‸]]", "Kindle", "🔥 [[Kindle]]"},
		{"See [[wat‸", "Watches", "See [[Watches]]"},
		{"See [[Night#‸", "Watches", "See [[Night#Watches]]"},
		{"# Heroes\n\n## Snuff\n\nCircle: First\n\n[[snu‸", "Snuff", "[[hero/snuff]]"},
		{"{{moth‸", "charm/moth-call", "{{charm/moth-call."},
		{"{{charm/moth-call.o‸", "oil", "{{charm/moth-call.oil}}"},
		{"{{tab‸}}", "table oil-costs", "{{table oil-costs}}"},
		{"{{ha‸", "half(amount)", "{{half(amount)}}"},
		{"# Wick\n\n## Glow ‸", "Second", "## Glow · Second"},
		{"# Wick\n\n## Pale Glow Se‸", "Second", "## Pale Glow · Second"},
		{"# Wick\n\n## Glow ·‸", "Third", "## Glow · Third"},
		{"# Wick\n\n## Glow · Third ‸", "6", "## Glow · Third · 6"},
		{head + "‸", "Swift", "Swift"},
		{head + "Swift ‸", "Room", "Swift · Room"},
		{head + "Swift · Room un‸", "until …", "Swift · Room · until "},
		{entry + "Qu‸", "Quirks", "Quirks: "},
		{entry + "Guild:‸", "Tallow", "Guild: Tallow"},
		{entry + "**Replaces:** ‸", "Kindle", "**Replaces:** Kindle"},
		{entry + "Waive: o‸", "oil-cost", "Waive: oil-cost, "},
		{"# Heroes\n\n## Ada\n\nCircle: Third\nCharms: Snuff; mo‸", "Moth Call", "Charms: Snuff; Moth Call"},
	} {
		s := open(t, files{"a.md": test[0]})
		offered := s.Complete(s.file, s.at)
		i := slices.IndexFunc(offered, func(c editor.Completion) bool { return c.Label == test[1] })
		if i < 0 {
			t.Errorf("%q offers no %s, but %v", test[0], test[1], offered)
			continue
		}
		after := s.apply(editor.Edit{Place: editor.Place{File: s.file, Range: offered[i].Range}, Text: offered[i].Text})
		expect(t, strings.Split(after.files["a.md"], "\n")[s.at.Line], test[2])
	}
}

func TestCompletionOffersNothingThatCannotStand(t *testing.T) {
	const head = "# Wick\n\n## Glow · First · 1\n\n"
	for text, label := range map[string]string{
		head + "Swift · ‸":                               "Slow",
		head + "‸ · Room":                                "Touch",
		head + "Swift\n\nIt is ‸":                        "Room",
		head + "Swift\n\nSigil: x\nSi‸":                  "Sigil",
		"```\n{{‸\n```\n":                                "table oil-costs",
		"# Heroes\n\n## Ada\n\nCircle: First\nMentor: ‸": "Snuff",
	} {
		s := open(t, files{"a.md": text})
		if slices.ContainsFunc(s.Complete(s.file, s.at), func(c editor.Completion) bool { return c.Label == label }) {
			t.Errorf("%q offers %s", text, label)
		}
	}
}

func TestEachSkeletonIsAnEntryOfItsKind(t *testing.T) {
	s := open(t, files{"a.md": "# Wick\n\n‸"})
	skeletons := s.Complete(s.file, s.at)
	expect(t, len(skeletons), len(s.Result.Book.Kinds))
	for i, kind := range s.Result.Book.Kinds {
		after := s.apply(editor.Edit{Place: editor.Place{File: s.file, Range: skeletons[i].Range}, Text: skeletons[i].Text})
		if len(after.Result.Book.Entries[kind.Name]) != len(s.Result.Book.Entries[kind.Name])+1 || after.Result.Failed() {
			t.Errorf("%s\nis no %s: %v", after.files["a.md"], kind.Name, after.Result.Diagnostics)
		}
		if !strings.Contains(skeletons[i].Snippet, ":Name}") {
			t.Errorf("%s has no gap for its name", skeletons[i].Snippet)
		}
	}
}

func TestASkeletonAsksOnlyForWhatItsHeadingsDoNotGive(t *testing.T) {
	for text, want := range map[string]string{
		"# Wick\n\n## Small\n\n### char‸": "### Name · First · 0\n\nSwift · Touch · instant\n\nWhat it does.\n",
		"# Notes\n\nchar‸":                "## Name · First · 0\n\nSwift · Touch · instant\n\nGuild: Wick\n\nWhat it does.\n",
	} {
		s := open(t, files{"a.md": text})
		expect(t, s.Complete(s.file, s.at)[0].Text, want)
	}
}

func TestHover(t *testing.T) {
	const entry = "# Wick\n\n## Glow · First · 1\n\nSwift\n\n"
	for text, want := range map[string]string{
		"[[Pi‸nch]]":                                   "### Snuff · First · 1 drams\n\nSwift · Touch · instant\n\n**Guild:** Wick\n\nIt ends Moth Call.",
		"[x](charms.md#mo‸th-call)":                    "**Drip:** 2",
		"[[Wat‸ches]]":                                 "There are three.",
		"It is {{charm/moth‸-call.oil}}.":              "3",
		"{{half(‸9)}}":                                 "5",
		"{{table oil‸-costs}}":                         "| Second | 3 | 4 |",
		"# Wick\n\n## Glow · Fi‸rst · 1\n\nSwift":      "Write First, Second or Third.\n\n**First**\n\n- Hours: 2\n- Oil: 1",
		entry + "Gui‸ld: Wick":                         "Write Wick or Tallow.",
		"# Heroes\n\n## Ada\n\nCharms: Snuff; Kin‸dle": "A spark.",
		entry + "Plain wo‸rds.":                        "",
		"[[Noth‸ing]]":                                 "",
	} {
		s := open(t, files{"a.md": text})
		if hover := s.Hover(s.file, s.at); (hover == nil) != (want == "") || hover != nil && !strings.Contains(hover.Markdown, want) {
			t.Errorf("%q gives %#v, want %q", text, hover, want)
		}
	}
}

func TestDefinitionAndReferences(t *testing.T) {
	s := open(t, files{"a.md": "[[Kin‸dle]]"})
	name := editor.Range{Start: editor.Position{Line: 10, Column: 3}, End: editor.Position{Line: 10, Column: 9}}
	expect(t, s.Definition(s.file, s.at), []editor.Place{{Base: "lantern", File: "core.md", Range: name}})

	s = open(t, files{"a.md": "# Heroes\n\n## Ada\n\nCircle: Third\nCharms: Snuff; moth c‸all\n\n{{charm/moth-call.oil}} `[[Moth Call]]`\n"})
	var got []string
	for _, place := range s.References(s.file, s.at) {
		got = append(got, place.File+" "+s.textAt(place))
	}
	expect(t, got, []string{"a.md moth call", "a.md charm/moth-call", "charms.md Moth Call"})
}

func TestOutlineAndFind(t *testing.T) {
	s := open(t, files{"a.md": "# Shop\n\n## Lamps\n\n| Lamp | Price |\n|---|---|\n| Moth Lamp | 2 pence |\n\n## Oil\n\nDear.\n"})
	var show func(symbols []editor.Symbol) string
	show = func(symbols []editor.Symbol) (text string) {
		for _, symbol := range symbols {
			text += fmt.Sprintf("%s %d-%d(%s)", symbol.Name, symbol.Whole.Start.Line, symbol.Whole.End.Line, show(symbol.Children))
		}
		return text
	}
	expect(t, show(s.Outline("a.md")), "Shop 0-10(Lamps 2-6(Moth Lamp 6-6())Oil 8-10())")
	expect(t, show(s.Find("MOTH")), "Moth Lamp 6-6()Moth Call 2-6()")
	expect(t, s.Find("kindle")[0].Base, "lantern")
}

func TestHintsShowDerivedValues(t *testing.T) {
	hints := open(t, nil).Hints("charms.md", everywhere)
	if len(hints) != 1 || hints[0].Text != "drip: 2" || hints[0].Position != (editor.Position{Line: 4, Column: 19}) {
		t.Errorf("the hints are %v", hints)
	}
}

func TestRenameKeepsTheIdAndEveryUse(t *testing.T) {
	s := open(t, files{
		"a.md": "# Heroes\n\n## Ada\n\nCircle: Third\nCharms: Snuff; Moth Call\n\n" +
			"🔥 [[moth ca‸ll|them]] {{Moth Call.oil}} {{charm/moth-call.oil}} [x](charms.md#moth-call--second--3) `[[Moth Call]]`\n",
	})
	edits, err := s.Rename(s.file, s.at, "Wing Song")
	if err != nil {
		t.Fatal(err)
	}
	after := s.apply(edits...)
	expect(t, after.files["a.md"], "# Heroes\n\n## Ada\n\nCircle: Third\nCharms: Snuff; Wing Song\n\n"+
		"🔥 [[Wing Song|them]] {{Wing Song.oil}} {{charm/moth-call.oil}} [x](charms.md#wing-song) `[[Moth Call]]`\n")
	want := strings.NewReplacer("Moth Call", "Wing Song", "Every moth", "Id: charm/moth-call\n\nEvery moth").Replace(charms)
	expect(t, after.files["charms.md"], want)
	expect(t, len(after.Problems()), 0)

	again, err := after.Rename("charms.md", editor.Position{Line: 2, Column: 4}, "Dust")
	if err != nil || strings.Count(after.apply(again...).files["charms.md"], "Id: ") != 1 {
		t.Errorf("a second rename gives %v, %v", again, err)
	}
}

func TestRenameSaysWhyItRefuses(t *testing.T) {
	for _, test := range [][3]string{
		{"[[Kin‸dle]]", "Spark", "Replaces: Kindle"},
		{"Plain wo‸rds", "Spark", "only an entry"},
		{"[[Moth‸ Call]]", " ", "needs a name"},
		{"[[Moth‸ Call]]", "Snuff", "could mean"},
		{"[[Moth‸ Call]]", "A · Third", "would not be read"},
		{"| Lamp | Price |\n|---|---|\n| Ho‸rn | 2 pence |\n", "Tin", `a column "Id"`},
	} {
		s := open(t, files{"a.md": test[0]})
		if edits, err := s.Rename(s.file, s.at, test[1]); edits != nil || err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%q to %q gives %v, %v", test[0], test[1], edits, err)
		}
	}
}

func TestFormat(t *testing.T) {
	s := open(t, files{"a.md": "# Wick\r\n\r\n## 🔥 Glow | First | 1\r\n\r\nSwift\r\n"})
	edits, err := s.Format("a.md")
	expect(t, err, nil)
	expect(t, s.apply(edits...).files["a.md"], "# Wick\r\n\r\n## 🔥 Glow · First · 1\r\n\r\nSwift\r\n")
}

func TestOverlay(t *testing.T) {
	saved := fstest.MapFS{"a.md": {Data: []byte("old")}, "part/b.md": {Data: []byte("b")}}
	folder := editor.Overlay(saved, files{"a.md": "new", "part/c.md": "c", "other/d.md": "d"})
	got := files{}
	_ = fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if data, err := fs.ReadFile(folder, name); err == nil {
			got[name] += string(data)
		}
		return err
	})
	expect(t, got, files{"a.md": "new", "part/b.md": "b", "part/c.md": "c", "other/d.md": "d"})
}

// askAll asks every question at one place.
func askAll(s scene, at editor.Position) {
	s.Complete("a.md", at)
	s.Hover("a.md", at)
	s.Definition("a.md", at)
	s.References("a.md", at)
	s.Page("a.md", at)
	s.Fixes("a.md", everywhere)
	s.Hints("a.md", everywhere)
	s.Outline("a.md")
	s.Find("")
	_, _ = s.AddParagraph("a.md", at, "New.")
	_, _ = s.Rename("a.md", at, "Other") // a refusal is an answer
}

const typed = "---\ntitle: 🔥\n---\n# Wick\n\n## Glow · First · 1\n\nSwift · Room\n\n**Quirks:** a; b\n\n<!-- x --> [[Snuff|é]] {{half(3)}}\n\n" +
	"| Lamp | Price |\n|---|---|\n| Horn | [[Night#Watches]] |\n\n# Heroes\n\n**Ada**\nCharms: Glow\n"

func TestHalfTypedTextIsAnswered(t *testing.T) {
	for end := range typed {
		s := open(t, files{"a.md": typed[:end] + "‸"})
		askAll(s, s.at)
		for _, completion := range s.Complete(s.file, s.at) {
			if r := completion.Range; r.Start.Line != s.at.Line || r.Start.Column > s.at.Column || r.End.Column < s.at.Column {
				t.Fatalf("after %q, the range of %v does not hold the cursor", typed[:end], completion)
			}
		}
	}
}

func FuzzQuestions(f *testing.F) {
	f.Add(typed, 11, 14)
	f.Add(charms, 2, -1)
	opts := options(f)
	opts.Cache = &compiler.Cache{}
	f.Fuzz(func(t *testing.T, text string, line, column int) {
		book, err := editor.Open(fstest.MapFS{
			"book.toml": {Data: []byte("title = 'Ours'\nextends = 'lantern'\n")}, "a.md": {Data: []byte(text)},
		}, opts)
		if err != nil {
			t.Fatal(err)
		}
		askAll(scene{Book: book}, editor.Position{Line: line, Column: column})
	})
}
