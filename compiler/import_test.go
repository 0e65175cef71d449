package compiler_test

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
)

const importSystem = `
name = "lantern"
vocabulary = [
  { name = "circle", words = ["First", "Second", "Third"] },
  { name = "guild", words = ["Chandlers", "Glaziers"] },
  { name = "flame", words = ["Tallow", "Beeswax", "Spirit"] },
  { name = "reach", words = ["Touch", "Room", "Horizon"] },
  { name = "lasts", words = ["instant", "Kept"] },
]

[[kind]]
name = "charm"
head = ["circle", "oil", "secret"]
stat_line = ["reach", "lasts", "limit"]
field = [
  { name = "circle", vocabulary = "circle", required = true },
  { name = "oil", type = "number", required = true },
  { name = "secret", type = "flag" },
  { name = "reach", type = "phrase", vocabulary = "reach", takes = ["distance"] },
  { name = "lasts", type = "phrase", vocabulary = "lasts", takes = ["span", "until …", "while …"] },
  { name = "limit", type = "phrase", takes = ["limit"] },
  { name = "guild", vocabulary = "guild", from = ["heading"] },
  { name = "flame", vocabulary = "flame", from = ["heading"] },
]

[[kind]]
name = "lamp"
field = [{ name = "weight", required = true }, { name = "price" }, { name = "resale", label = "Resale Price" }]

[[kind]]
name = "trade"
section = ["Trades"]
field = [{ name = "tools", required = true }, { name = "lodging" }, { name = "knack" }]

[[kind]]
name = "ailment"
section = ["Known Ailments"]
`

func openLantern(_, ref string) (fs.FS, string, error) {
	return fstest.MapFS{"system.toml": {Data: []byte(importSystem)}}, ref, nil
}

// importText imports a manuscript and compiles the result.
func importText(t testing.TB, name, text string) (*compiler.Imported, *compiler.Result) {
	t.Helper()
	opts := compiler.ImportOptions{Name: name, Title: "Draft", System: "lantern", Open: openLantern}
	imported, err := compiler.Import(strings.NewReader(text), opts)
	if err != nil {
		t.Fatal(err)
	}
	return imported, compileImported(t, imported)
}

func compileImported(t testing.TB, imported *compiler.Imported) *compiler.Result {
	t.Helper()
	folder := fstest.MapFS{"book.toml": {Data: []byte("title = 'Draft'\nsystem = 'lantern'")}}
	for name, data := range imported.Files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	result, err := compiler.Compile(folder, compiler.Options{Open: openLantern})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func importedChapters(imported *compiler.Imported) string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(imported.Files)) {
		if strings.HasSuffix(name, ".md") {
			all.WriteString("-- " + name + " --\n" + string(imported.Files[name]))
		}
	}
	return all.String()
}

const onePixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="

func TestImport(t *testing.T) {
	checkImports(t, []importCase{
		{name: "a run-together entry", file: "a.txt",
			text: "Moth Call ⟨Secret⟩ · Second · 2 Room · until dawn Moths come to you:\n• one a minute\n• all grey",
			want: "## Moth Call ⟨Secret⟩ · Second · 2\n\nRoom · until dawn\n\nMoths come to you:\n\n- one a minute\n- all grey\n"},
		{name: "a sentence that starts like an entry", file: "a.txt",
			text: "Ranks · First of all, be patient.", want: "\nRanks · First of all, be patient.\n", note: "stays prose"},
		{name: "a doubtful end of a stat line", file: "a.txt",
			text: "Drip · First · 1 Touch · instant wax drips.", want: "Touch · instant\n\nwax drips.",
			note: `Drip: the stat line is taken to be "Touch · instant"`},
		{name: "run-together labels", file: "a.txt",
			text: "Storm Lamp\n\nWeight: 2 lb. Resale Price: 1 mark Price: 3 marks\n\nIt never blows out.",
			want: "# Storm Lamp\n\nWeight: 2 lb.\n\nResale Price: 1 mark\n\nPrice: 3 marks\n\nIt never"},
		{name: "lines that divide a run of entries", file: "a.txt",
			text: "Lamps\n\nMaker: Ives\n\nDip\n\nWeight: 1 Price: 1\n\nSmoky.\n\nMaker: Orr\n\nGlobe\n\nWeight: 2 Price: 2\n\nClear.",
			want: "Smoky.\n\n## Maker: Orr\n\n### Globe\n"},
		{name: "tabs, with groups", file: "a.txt",
			text: "Fuel burns.\n\nFuel\tHours\nAnimal\nTallow\t2\nMineral\nNaphtha | raw\t6\n\nThat is all.",
			want: "| Fuel | Hours |\n|---|---|\n| Animal | |\n| Tallow | 2 |\n| Mineral | |\n| Naphtha \\| raw | 6 |\n"},
		{name: "pipes, with split rows, empty columns and a footer", file: "a.txt",
			text: "| Fuel | Use | |\n|---|---|---|\n| Wax | Slow.\n| |\n| Oil | Fast,\nand hot. | |\n| Fuel | Use |\nDone.",
			want: "| Fuel | Use |\n|---|---|\n| Wax | Slow. |\n| Oil | Fast,<br>and hot. |\n\nDone.", note: "repeats its header"},
		{name: "a list with no bullets, and a quotation", file: "a.txt",
			text: "Do this:\n\nTrim the wick\nFill the lamp\n\n“Mind the glass.”\n— A glazier\n\nDone.",
			want: "- Trim the wick\n- Fill the lamp\n\n> “Mind the glass.”\\\n> — A glazier\n"},
		{name: "wrapped lines", file: "a.txt",
			text: "Lamps\n\nA lamp that is left alone for a night will\nfind some way to go out, and a lamp that\nis watched will smoke.",
			want: "# Lamps\n\nA lamp that is left alone for a night will find some way to go out, and a lamp that is watched will smoke.\n"},
		{name: "marks that are only text", file: "a.txt",
			text: "Roll 2*d6* on [[this]] or {{that}} <b> &amp; [Action] too.\n\n> is more.\n\n1999. A year.",
			want: "Roll 2\\*d6\\* on \\[\\[this\\]\\] or \\{\\{that}} \\<b> \\&amp; [Action] too.\n\n\\> is more.\n\n1999\\. A year."},
		{name: "chapters and mentions of them", file: "a.txt",
			text: "Chapter 1: Oil\n\nChapter 2: Wax\n\nChapter One\n\nOil\n\nSee Chapter II, Appendix C and Chapter 9.\n\n" +
				"Chapter 2: Wax\n\nAs in Chapters 1 and 2.\n\nAppendix C — Prices\n\nNone.",
			want: "-- 02-oil.md --\n# Chapter One: Oil\n\nSee [[chapter/wax|Chapter II]], [[chapter/prices|Appendix C]] and Chapter 9.\n" +
				"-- 03-wax.md --\n# Chapter 2: Wax\n\nAs in Chapters [[chapter/oil|1]] and 2.\n",
			note: "no chapter is titled Chapter 9"},
		{name: "a restored section keeps out what lacks its labels", file: "a.txt",
			text: "Work\n\nSome.\n\nTrades\n\nPick one.\n\nLamplighter\n\nTools: a pole\n\nWages\n\nLow.",
			want: "## Trades\n\nPick one.\n\n### Lamplighter\n\nTools: a pole\n\n## Wages\n"},
		{name: "a run of names under the kind's plural", file: "a.txt",
			text: "Work\n\nSome.\n\nAilments\n\nTwo are common.\n\nSooty\n\nYou cough.\n\nNight Blind\n\nYou trip.\n\nThe Guilds\n\nTwo.",
			want: "## Ailments\n\nTwo are common.\n\n### Known Ailments\n\n#### Sooty\n\nYou cough.\n\n#### Night Blind\n\nYou trip.\n\n## The Guilds\n",
			note: `"Sooty" to "Night Blind" are taken for Ailments`},
		{name: "the same with marked headings", file: "a.md",
			text: "# Oil\n\nA.\n\n# Ailments\n\n## Rare Ailments\n\nFew.\n\n## Sooty\n\nB.\n\n### Cure\n\nC.\n\n## Singed\n\nD.\n\n## What to do\n\nE.",
			want: "Few.\n\n## Known Ailments\n\n### Sooty\n\nB.\n\n#### Cure\n\nC.\n\n### Singed\n\nD.\n\n## What to do\n", note: "are taken for"},
		{name: "a run that a sentence announces", file: "a.txt",
			text: "Work\n\nSome.\n\nSmoke\n\nBad.\n\nThree ailments are known.\n\nSooty\n\nA.\n\nSinged\n\nB.\n\nDazzled\n\nC.",
			want: "Bad.\n\n## Known Ailments\n\nThree ailments are known.\n\n### Sooty\n", note: "are taken for"},
		{name: "a sentence that only mentions the kind", file: "a.txt",
			text: "Work\n\nAilments are few.\n\nWages\n\nA.\n\nHours\n\nB.\n\nHolidays\n\nC.", want: "Ailments are few.\n\n## Wages\n"},
		{name: "parts where a kind has labels", file: "a.txt",
			text: "Work\n\nSome.\n\nTrades\n\nPick one.\n\nSweep\n\na brush, a sack · none No Fear — You climb.\n\nWages\n\nLow.",
			want: "### Sweep\n\nTools: a brush, a sack\n\nLodging: none\n\nKnack: No Fear\n\nYou climb.\n", note: "taken to give Tools, Lodging and Knack"},
		{name: "a head with commas", file: "a.txt",
			text: "Drip, First, 1\n\nTouch · instant It drips.", want: "# Drip, First, 1\n\nTouch · instant\n\nIt drips."},
		{name: "a marked section does too", file: "a.md",
			text: "# Trades\n\n## Lamplighter\n\nTools: a pole\n\n## Idler\n\nNothing.",
			want: "Tools: a pole\n\n*Idler*\n\nNothing.", note: `lacks the "Tools:"`},
		{name: "a download from Google Docs", file: "a.md",
			text: "# **Oil** {#oil}\n\nIt costs \\+2 \\- see [wax](#wax) or [the *web*](https://example.com/a_(b)).[^1]  \n![][image1]\n\n" +
				"| **Fuel** | Hours |\n| :---- | :---- |\n| a \\| b | 2 | more |\n\n# Fuel\n\n### Wax {#wax}\n\n* soft\n  * and **pale**\n\n" +
				"[^1]: Or less.\n\n[image1]: <data:image/png;base64," + onePixel + ">",
			want: "# Oil\n\nIt costs +2 - see [[chapter/fuel#wax|wax]] or [the *web*](https://example.com/a_%28b%29).[^1]\\\n" +
				"![](images/6b7fa434f92a.png)\n\n" +
				"| Fuel | Hours | |\n|---|---|---|\n| a \\| b | 2 | more |\n\n[^1]: Or less.\n" +
				"-- 02-fuel.md --\n# Fuel\n\n## Wax\n\n- soft\n  - and **pale**\n"},
		{name: "entries set in bold and italic", file: "a.md",
			text: "# Oil\n\n## Chandlers\n\n**Tallow**\n\n**Drip · First · 1**  \n*Touch · until you See It* wax drips, *slowly*.\n\n" +
				"## End\n\nSee ![a moth](moth.png).",
			want: "## Tallow\n\n### Drip · First · 1\n\nTouch · until you See It\n\nwax drips, *slowly*.\n", note: `"moth.png" is neither`},
		{name: "wrapped Markdown", file: "a.md",
			text: "# Drip · First · 1\n\nTouch · until the last of the wax has dripped · once per\nscene\n\nIt drips.\nSlowly.",
			want: "dripped · once per scene\n\nIt drips.\nSlowly."},
		{name: "chapters within parts", file: "a.md",
			text: "# Part I\n\n## Chapter 1: Oil\n\nA.\n\n## Chapter 2: Chandlers\n\n### Tallow\n\nB.\n\n# Part II\n\nC.",
			want: "-- 03-chandlers.md --\n# Chapter 2: Chandlers\n\n## Tallow\n"},
		{name: "a list that skips numbers", file: "a.txt",
			text: "Roll:\n\n1. Rain\n3. Snow\n  1) wet\n  2) dry\n6. Hail\n\nThen:\n\n4. Go\n5. Stay",
			want: "1\\. Rain\n\n3\\. Snow\n\n1. wet\n2. dry\n\n6\\. Hail\n\nThen:\n\n4. Go\n5. Stay\n"},
		{name: "a name over labelled lines", file: "a.txt",
			text: "Chapter 1: Trades\n\nLamp lighter\nTools: A Long Pole\nPay: low\n\nSweep\nTools: a brush\n",
			want: "## Lamp lighter\n\nTools: A Long Pole\n\nPay: low\n\n## Sweep\n\nTools: a brush\n"},
		{name: "the same under a marked heading", file: "a.md",
			text: "# Oil\n\nIt burns.\n\n# Trades\n\nSweep\nTools: a brush\n", want: "# Trades\n\n## Sweep\n\nTools: a brush\n"},
		{name: "chapters and sections with bare numbers", file: "a.md",
			text: "# 1. Oil\n\nSee Chapter 2 and section 2.1.\n\n# 2. Wax\n\n## 2.1 Bees\n\nFew.",
			want: "See [[chapter/wax|Chapter 2]] and [[chapter/wax#2-1-bees|section 2.1]]."},
		{name: "private comments", file: "a.md",
			text: "# Oil\n\nIt %%never%% burns `%%`.\n\n%%\n# Plot\n\nIt is water.\n%%\n\n<!-- 5%% -->Well.",
			want: "It burns `%%`.\n\nWell.\n", note: "comments are left out"},
		{name: "a download from the Homebrewery", file: "a.txt",
			text: "```metadata\ntitle: 'Oil: a guide'\n```\n\n# Oil\n{{note\nIt burns.\n}}\n\\page\n",
			want: "-- 01-oil-a-guide.md --\n```metadata\ntitle: 'Oil: a guide'\n```\n\n# Oil\n{{note\nIt burns.\n}}\n\\page\n"},
		{name: "HTML in Markdown", file: "a.md",
			text: "# Oil\n\nIts 1<sup>a</sup> rule.\n\n<details><summary>More</summary>\n" +
				"<img src=\"data:image/png;base64," + onePixel + "\">\n</details>",
			want: "Its 1<sup>a</sup> rule.\n\n<details><summary>More</summary>\n<img src=\"images/6b7fa434f92a.png\">\n</details>\n"},
		{name: "other tools' marks that are only text", file: "a.txt",
			text: "It is 5%% or 6%%, ==so== it goes ^up\n\n!!! note this.",
			want: "It is 5\\%\\% or 6\\%\\%, \\=\\=so\\=\\= it goes \\^up\n\n\\!!! note this."},
	})
}

// An importCase is a manuscript, a part of its chapters, and a part of a note that it must get.
type importCase struct{ name, file, text, want, note string }

func checkImports(t *testing.T, cases []importCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			imported, result := importText(t, c.file, c.text)
			if got := importedChapters(imported); !strings.Contains(got, c.want) {
				t.Errorf("got\n%s\nwant it to hold\n%s", got, c.want)
			}
			noted := slices.ContainsFunc(imported.Notes, func(n compiler.ImportNote) bool { return strings.Contains(n.Message, c.note) })
			if noted != (c.note != "") {
				t.Errorf("the notes are %v, want %q", imported.Notes, c.note)
			}
			if len(result.Diagnostics) > 0 {
				t.Errorf("the book has mistakes: %v", result.Diagnostics)
			}
		})
	}
}

func TestImportRefusals(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.pdf", "Text.", "does not end in .docx"},
		{"a.docx", "Text.", "no Word document"},
		{"a.txt", " \n\n", "has no text"},
		{"a.txt", "One\nCaf\xe9", "line 2"},
		{"a.txt", strings.Repeat("a", 16<<20+1), "limit of 16 MB"},
		{"a.md", strings.Repeat("> ", 500) + "a", "line 1"},
	} {
		_, err := compiler.Import(strings.NewReader(c.text), compiler.ImportOptions{Name: c.name, System: "lantern", Open: openLantern})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

var importWord = regexp.MustCompile(`[\pL\pN]+`)

// FuzzImport holds that any plain text keeps its words, in order, and that no
// text makes the importer write a link, a quote or an image that is broken.
func FuzzImport(f *testing.F) {
	f.Add("Chandlers\n\nTallow\n\nDrip · First · 1 Touch · instant Wax drips.\n• see Chapter 2\n\nChapter 2: Wax\n\nA\tB\n1\t2", false)
	f.Add("Dip\nWeight: 1 Price: 2\n| a | b |\n|---|---|\n| [[c\n| {{d}} |", false)
	f.Add("# A {#a}\n\n**b*c***[d](#a)[^1] `e`\n\n> - f\n\n# Trades\n\n## G\n\n[^1]: h", true)
	f.Fuzz(func(t *testing.T, text string, isMarkdown bool) {
		opts := compiler.ImportOptions{Name: "a.txt", System: "lantern", Open: openLantern}
		if isMarkdown {
			opts.Name = "a.md"
		}
		imported, err := compiler.Import(strings.NewReader(text), opts)
		if err != nil {
			return
		}
		chapters := importedChapters(imported)
		for _, d := range compileImported(t, imported).Diagnostics {
			if d.Entry == "" && slices.Contains([]string{"broken-link", "bad-quote", "bad-image", "unclosed"}, d.Code) {
				t.Errorf("%v in\n%s", d, chapters)
			}
		}
		repeats := slices.ContainsFunc(imported.Notes, func(n compiler.ImportNote) bool {
			return strings.Contains(n.Message, "repeats its header")
		})
		if isMarkdown || repeats || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
			return
		}
		for _, word := range importWord.FindAllString(text, -1) {
			_, rest, found := strings.Cut(chapters, word)
			if !found {
				t.Fatalf("%q is lost from\n%s", word, importedChapters(imported))
			}
			chapters = rest
		}
	})
}
