package compiler_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/schema"
)

var marshNames = strings.Fields(`Adder Bittern Coot Dunlin Eel Frog Grebe Heron Ibis Jacana Kite Leech Moorhen Newt Otter Pike Quail Rail
	Snipe Teal Umber Vole Wader Yarrow`)

// each joins what a function writes for the first so many names.
func each(count int, write func(i int, name string) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(write(i, marshNames[i%len(marshNames)]+strings.Repeat("s", i/len(marshNames))))
	}
	return text.String()
}

func notesIn(folder string, count int, write func(i int, name string) string) map[string]string {
	files := map[string]string{}
	for i, name := range marshNames[:count] {
		files[folder+"/"+name+".md"] = write(i, name)
	}
	return files
}

func joined(books ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, book := range books {
		maps.Copy(all, book)
	}
	return all
}

func shelfOf(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

// learnAndCompile gives the book as it is once what was learned has been written.
func learnAndCompile(t testing.TB, files map[string]string) (*compiler.Learned, *compiler.Result) {
	t.Helper()
	opts := compiler.Options{Name: "fen", Open: content.Open}
	learned, err := compiler.Learn(shelfOf(files), opts)
	if err != nil {
		t.Fatal(err)
	}
	if learned.TOML != "" {
		files = joined(files, map[string]string{"system.toml": files["system.toml"] + "\n" + learned.TOML})
	}
	result, err := compiler.Compile(shelfOf(files), opts)
	if err != nil {
		t.Fatal(err)
	}
	return learned, result
}

// shapeOf has a line for each kind, with each field that some entry has, and a line for each message.
func shapeOf(result *compiler.Result) (lines []string) {
	for _, kind := range result.Book.Kinds {
		entries := result.Book.Entries[kind.Name]
		line := fmt.Sprint(len(entries), " ", kind.Name, ":")
		for _, field := range kind.Fields {
			if field.Name != "other" && slices.ContainsFunc(entries, func(entry *schema.Entry) bool { return entry.Fields[field.Name] != nil }) {
				line += " " + field.Name + "=" + string(field.Type) + map[bool]string{true: "s"}[field.List]
			}
		}
		lines = append(lines, line)
	}
	for _, d := range result.Diagnostics {
		lines = append(lines, fmt.Sprintf("%s %s: %s", d.Severity, d.Entry, d.Message))
	}
	return lines
}

func beast(i int, name string) string {
	return fmt.Sprintf("## %s\n\n**Rank %d | Life %d | Bite 1d%d**\n\nIt waits in the reeds.\n\n", name, i%8+1, 5*(i%8+1), 4+2*(i%3))
}

const marshProse = "The water is never still here, and those who cross it do well to go by daylight and in company.\n\n"

var learnCases = map[string]struct {
	files map[string]string
	want  []string
}{
	"labels between bars, with a law and its slip": {
		map[string]string{"beasts.md": "# Beasts\n\n" + strings.Replace(each(24, beast), "Rank 3 | Life 15", "Rank 3 | Life 51", 1)},
		[]string{"24 beast: rank=number life=number bite=roll", "warning Coot: Life is Rank × 5 in 23 of 24 beasts, which gives 15, not 51"},
	},
	"odd values that are a habit stay as written": {
		map[string]string{"beasts.md": "# Beasts\n\n" + strings.ReplaceAll(each(24, beast), "Life 40", "Life Rank×5") + strings.ReplaceAll(each(16, beast), "## ", "## Old ")},
		[]string{"40 beast: rank=number life=number bite=roll"},
	},
	"dotted heads, where a word decides a number": {
		map[string]string{"charms.md": "# Charms\n\n" + strings.Replace(each(24, func(i int, name string) string {
			return fmt.Sprintf("## %s · %s · %d\n\n%s · %d minutes\n\nIt glows.\n\n", name, []string{"Low", "Middle", "High"}[i%3], []int{1, 3, 8}[i%3],
				[]string{"Touch", "Room"}[i/3%2], i+2)
		}), "Eel · Middle · 3", "Eel · Middle · 4", 1)},
		[]string{"24 charm: type=word number=number type_2=word duration=phrase", "warning Eel: 7 of 8 Middle charms have the number 3, not 4"},
	},
	"a typo of a common word, and a label's spellings": {
		map[string]string{"boats.md": "# Boats\n\n" + each(20, func(i int, name string) string {
			hull, crew := []string{"Wicker", "Planked"}[i%2], "Crew Size"
			if i == 6 {
				hull = "Wickre"
			} else if i%5 == 0 {
				crew = "CS"
			}
			return fmt.Sprintf("## %s\n\n- Hull: %s\n- %s: %d\n- Price: %d gp\n\n", name, hull, crew, i*7%11, i*i%17+3)
		})},
		[]string{"20 boat: hull=word crew_size=number price=number", `warning Grebe: there is no hull "Wickre"`},
	},
	"gear, but no random table or table of levels": {
		map[string]string{"gear.md": "# Gear\n\n| Item | Price |\n|---|---|\n" + each(8, func(i int, name string) string { return fmt.Sprintf("| %s net | %d sp |\n", name, i*3+1) }) +
			"\n## Weather\n\n| d8 | Sky | Wind |\n|---|---|---|\n" + each(8, func(i int, name string) string { return fmt.Sprintf("| %d | %s grey | calm |\n", i+1, name) }) +
			"\n## Growing\n\n| Level | Points |\n|---|---|\n" + each(8, func(i int, _ string) string { return fmt.Sprintf("| Level %d | %d xp |\n", i+1, i*100) })},
		[]string{"8 item: price=number"},
	},
	"notes, beside their index, a template and a file that prints them again": {
		joined(notesIn("beasts", 12, func(i int, name string) string { return beast(i*5, name)[1:] }), map[string]string{
			"beasts/index.md":    "# Beasts\n\n" + each(12, func(_ int, name string) string { return "- [[" + name + "]]\n" }),
			"beasts/Template.md": "# Template\n\nRank: ?\nLife: ?\nBite: ?\n",
			"beasts/All.md":      "# All\n\n" + each(12, func(i int, name string) string { return beast(i*5, name) }),
		}),
		[]string{"12 beast: rank=number life=number bite=roll"},
	},
	"two folders that share a label are two kinds": {
		joined(
			notesIn("herbs", 16, func(i int, name string) string {
				return fmt.Sprintf("# %s\n\nRarity: %d\nSeason: %s\n", name, i%5, []string{"Spring", "Autumn"}[i%2])
			}),
			notesIn("stones", 16, func(i int, name string) string {
				return fmt.Sprintf("# %s stone\n\nRarity: %d\nWeight: %d lb\n", name, i%5, i*i%13)
			}),
		),
		[]string{"16 herb: rarity=number season=word", "16 stone: rarity=number weight=number"},
	},
	"a line of set form, and traits": {
		notesIn("foes", 12, func(i int, name string) string {
			return fmt.Sprintf("# %s\n\n*Tier %d %s*\n\n**Guard:** %d\n\n***%s Hide.*** Its skin turns aside any blade that is not made of cold iron.\n",
				name, i%4+1, []string{"Brute", "Sneak", "Leader"}[i%3], i*i%7, name)
		}),
		[]string{"12 foe: tier=number type=word guard=number traits=parts"},
	},
	"labels under a heading of their own": {
		map[string]string{"beasts.md": "# Beasts\n\n" + each(6, func(i int, name string) string {
			return fmt.Sprintf("## %s\n\nIt hides.\n\n### Numbers\n\nLife: %d\nPace: %d\n\n", name, i*i, 9-i)
		})},
		[]string{"6 beast: life=number pace=number"},
	},
	"a fence, with nothing lost": {
		notesIn("beasts", 8, func(i int, name string) string {
			return fmt.Sprintf("```statblock\nname: %s\nlife: %d\npace: %d\nmoves:\n  - name: Bite\n    desc: It bites.\n```\n", name, i*i, 9-i)
		}),
		[]string{"8 beast: life=number pace=number moves=parts"},
	},
	"front matter alone, and references": {
		joined(map[string]string{"beasts.md": "# Beasts\n\n" + each(8, func(i int, name string) string { return beast(i*3, name) })},
			notesIn("lairs", 8, func(i int, name string) string {
				return fmt.Sprintf("---\ntitle: %s Hollow\nlayout: page\ndepth: %d\nkeeper: %s\n---\n\nIt is damp.\n", name, i*i, marshNames[7-i])
			})),
		[]string{"8 beast: rank=number life=number bite=roll", "8 lair: depth=number keeper=reference"},
	},
	"German, in a table of pairs": {
		joined(map[string]string{"book.toml": `language = "de"`}, notesIn("wesen", 10, func(i int, name string) string {
			return fmt.Sprintf("# %s\n\n| Stärke | %d | Laufen | %d,5 |\n|---|---|---|---|\n| Biss | %dW6 | Größe | %s |\n", name, i*i%11, i%4, i%3+1, []string{"klein", "groß"}[i%2])
		})),
		[]string{"10 wesen: starke=number laufen=decimal biss=roll große=word"},
	},
	"prose": {
		map[string]string{"play.md": "# Play\n\n" + each(12, func(i int, _ string) string {
			return "## " + marshNames[i*7%24] + " days\n\n" + marshProse + "Example: a ferryman asks 3 coins, and 2 more by night, of all who would cross.\n\n"
		})},
		nil,
	},
}

func TestLearn(t *testing.T) {
	for name, c := range learnCases {
		t.Run(name, func(t *testing.T) {
			learned, result := learnAndCompile(t, c.files)
			if got := shapeOf(result); !slices.Equal(got, c.want) {
				t.Errorf("got\n%s\nwant\n%s\nfrom\n%s%q", strings.Join(got, "\n"), strings.Join(c.want, "\n"), learned.TOML, learned.Doubts)
			}
			if len(learned.Slips) != len(result.Diagnostics) {
				t.Errorf("it told of %v, but a build gives %v", learned.Slips, result.Diagnostics)
			}
			if again, _ := learnAndCompile(t, c.files); again.TOML != learned.TOML {
				t.Errorf("a second run gave\n%s\nand the first\n%s", again.TOML, learned.TOML)
			}
		})
	}
}

func TestALearnedBookKeepsItsTitleOrderAndSeverities(t *testing.T) {
	files := map[string]string{
		"README.md": "# The Fen\n\nSee [[nowhere]].\n", "a-rules.md": marshProse,
		"charms.md": "# Charms\n\n" + each(12, func(i int, name string) string { return fmt.Sprintf("## %s · %d\n\nTouch · instant\n\n", name, i) }) +
			"## Adder · 2\n\nTouch · instant\n",
	}
	told := func(result *compiler.Result) (lines []string) {
		for _, chapter := range result.Book.Chapters {
			lines = append(lines, chapter.Title)
		}
		return append(lines, result.Book.Info.Title, fmt.Sprint(result.Failed()))
	}
	before, err := compiler.Compile(shelfOf(files), compiler.Options{Name: "fen"})
	if err != nil {
		t.Fatal(err)
	}
	_, after := learnAndCompile(t, files)
	if !slices.Equal(told(before), told(after)) || len(after.Book.Entries["charm"]) != 12 {
		t.Errorf("it was %q, and is %q with %v", told(before), told(after), shapeOf(after))
	}
	if !before.Learnable() || after.Learnable() {
		t.Error("only the book with no game should be said to have something to learn")
	}
}

func TestLearnWritesNothingThatIsHidden(t *testing.T) {
	lair := func(word string) func(int, string) string {
		return func(i int, name string) string {
			return fmt.Sprintf("## %s %s\n\nHoard: %s\nDepth: %d\n\n", word, name, word, i)
		}
	}
	learned, _ := learnAndCompile(t, map[string]string{
		"lairs.md":        "# Lairs\n\n" + each(8, lair("Reeds")) + "%%\n" + each(8, lair("HIDDEN")) + "%%\n",
		"draft.md":        "---\ndraft: true\n---\n" + each(8, lair("HIDDEN")),
		"gm.md":           "---\nsecret: true\n---\n" + each(8, lair("HIDDEN")),
		"private/more.md": each(8, lair("HIDDEN")),
	})
	if told := fmt.Sprint(*learned); !strings.Contains(told, "Reeds") || strings.Contains(strings.ToUpper(told), "HIDDEN") {
		t.Error(told)
	}
}

func TestLearnAddsToAGame(t *testing.T) {
	learned, result := learnAndCompile(t, map[string]string{
		"system.toml": "[[kind]]\nname = \"beast\"\nfield = [{ name = \"rank\", type = \"number\" }, { name = \"life\", type = \"number\" }]\n",
		"beasts.md":   "# Beasts\n\n" + each(8, beast),
		"gear.md":     "# Gear\n\n| Item | Price |\n|---|---|\n" + each(8, func(i int, name string) string { return fmt.Sprintf("| %s net | %d sp |\n", name, i) }),
	})
	want := []string{"8 beast: rank=number life=number bite=roll", "8 item: price=number"}
	if got := shapeOf(result); learned.IsNew || !slices.Equal(got, want) || strings.Contains(learned.TOML, "notes") {
		t.Errorf("got %q from\n%s", got, learned.TOML)
	}
}

func TestLearnNamesAGameThatFits(t *testing.T) {
	files := notesIn("monsters", 10, func(i int, name string) string {
		return fmt.Sprintf("# %s\n\n%d HP, %d STR, %d DEX, %d WIL, bite (d6)\n", name, i+2, i+5, 15-i, i*i%9+3)
	})
	learned, err := compiler.Learn(shelfOf(files), compiler.Options{Open: content.Open}, content.Names()...)
	if err != nil || !slices.Equal(learned.Fits, []compiler.GameFit{{Game: "cairn", Percent: 100}}) {
		t.Errorf("got %+v, %v", learned, err)
	}
}

// Whatever is learned must load, and leave a book that built still building.
func FuzzLearn(f *testing.F) {
	f.Add("## NAME · Low · 3\n\nTouch · 2 minutes\n", "Life: 7", "beasts")
	f.Add("## NAME\n\n**Rank NUMBER | Life 5** (1d6)\n\n### Moves\n\n***Bite.*** It bites whoever comes too near to it.\n", "*Tier 2 Brute*", "a [b]")
	f.Add("| NAME | NUMBER sp | \"a\\ |\n", "| Item | Price | in |\n|---|---|---|", "in")
	f.Add("- **NAME.** NUMBER HP, 3 STR, {a}\n", "## {Feats}", "größe")
	f.Fuzz(func(t *testing.T, entry, opening, folder string) {
		if len(entry)+len(opening) > 600 || !fs.ValidPath(folder+"/a.md") || len(folder) > 40 {
			return
		}
		fill := func(i int, name string) string {
			return strings.NewReplacer("NAME", name, "NUMBER", fmt.Sprint(i%7)).Replace(entry)
		}
		files := joined(notesIn(folder, 8, fill), map[string]string{"all.md": opening + "\n" + each(13, func(i int, name string) string { return fill(i, "Old "+name) })})
		before, err := compiler.Compile(shelfOf(files), compiler.Options{Name: "fen"})
		if err != nil || before.Failed() {
			return
		}
		if learned, after := learnAndCompile(t, files); after.Failed() {
			t.Fatalf("%v\n%s", after.Diagnostics, learned.TOML)
		}
	})
}

func BenchmarkLearn(b *testing.B) {
	for _, count := range []int{500, 5000} {
		files := map[string]string{}
		for i := range count {
			files[fmt.Sprintf("beasts/%d.md", i)] = beast(i, fmt.Sprint(marshNames[i%24], " ", i))[1:] + marshProse
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for folder := shelfOf(files); b.Loop(); {
				if _, err := compiler.Learn(memfs.New(folder), compiler.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
