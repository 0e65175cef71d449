package compiler_test

import (
	"flag"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
)

// seeded makes every run of a property the same, unless -rapid.seed says otherwise.
func seeded(t *testing.T, property func(*rapid.T)) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, property)
}

// typedCharm draws a chapter with one charm, typed in any of the ways that people do.
func typedCharm(t *rapid.T) string {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "pick") }
	line := func(first []string, parts ...string) string {
		for _, part := range rapid.Permutation(parts).Draw(t, "order") {
			if part != "" {
				first = append(first, part)
			}
		}
		return strings.Join(first, pick(" · ", "·", "  •  ", " | ", " - ", " — ", "\u00a0·\u00a0", ", ", " / ", "—", "\t", "・"))
	}
	name := pick("Moth Call", "Séance", "火の玉", "Wick's  End", "Half-Light") + pick("", " (secret)", " ⟨Secret⟩", " [SECRET]")
	head := line([]string{name}, pick("First", "first", "FIRST"), pick("1", "1 dram"), pick("", "price 4"))
	stats := line(nil, pick("Swift", "slow", "Answer, when it rains"), pick("", "Room", "30 feet"),
		pick("Kept", "1 hour", "until dawn"), pick("", "once per night"))
	italic := pick("", "*", "_")
	return "# Wick\n\n" + fmt.Sprintf(pick("## %s", "##   %s", "**%s**"), head) + pick("\n", "\n\n") +
		italic + stats + italic + pick("\n", "\n\n") +
		"Prose  keeps | its - own · spacing,  \nand 2d6." + pick("", "\n")
}

func saved(t *rapid.T, text string) string {
	text = strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending"))
	switch rapid.IntRange(0, 3).Draw(t, "encoding") {
	case 1:
		text = "\ufeff" + text
	case 2:
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	case 3:
		text, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	}
	return text
}

func onlyCharm(t *rapid.T, chapter string) *schema.Entry {
	result := compileLantern(t, map[string]string{"a.md": chapter})
	if len(result.Diagnostics) > 0 || len(result.Book.Entries["charm"]) != 1 {
		t.Fatalf("%q gives %v", chapter, result.Diagnostics)
	}
	return result.Book.Entries["charm"][0]
}

func TestParsePrintParse(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		first := onlyCharm(t, saved(t, typedCharm(t)))
		head := fmt.Sprintf("%s · %s · %d", first.Name, first.Fields["circle"], first.Fields["oil"])
		if fee, ok := first.Fields["fee"]; ok {
			head += fmt.Sprint(" · price ", fee)
		}
		if first.Fields["secret"] == true {
			head += " · Secret"
		}
		var stats []string
		for _, field := range []string{"casting", "trigger", "reach", "lasts", "limit"} {
			if phrase, ok := first.Fields[field].(schema.Phrase); ok {
				stats = append(stats, phrase.Text)
			}
		}
		second := onlyCharm(t, "# Wick\n\n## "+head+"\n\n"+strings.Join(stats, " · ")+"\n\n"+first.Text)
		if forgetPrintedLines(first, second); !reflect.DeepEqual(first, second) {
			t.Fatalf("%+v is read again as %+v", first, second)
		}
	})
}

var lanternCache compiler.Cache

// lanternChapter makes a book of one chapter, for which the game is built only once.
func lanternChapter(text string) (fs.FS, compiler.Options) {
	folder, opts := lanternBook(map[string]string{"a.md": text})
	opts.Cache = &lanternCache
	return folder, opts
}

// formatKeeps formats a chapter twice, and returns it as the first time left it.
func formatKeeps(t interface{ Fatal(...any) }, chapter string) string {
	format := func(text string) string {
		changed, _, err := compiler.Format(lanternChapter(text))
		if err != nil {
			t.Fatal(err)
		}
		if data, ok := changed["a.md"]; ok {
			return string(data)
		}
		return text
	}
	once := format(chapter)
	if once == chapter {
		return once
	}
	if twice := format(once); twice != once {
		t.Fatal(fmt.Sprintf("%q becomes %q, and then %q", chapter, once, twice))
	}
	before, err := compiler.Compile(lanternChapter(chapter))
	after, afterErr := compiler.Compile(lanternChapter(once))
	if err != nil || afterErr != nil {
		t.Fatal(err, afterErr)
	}
	for _, chapter := range slices.Concat(before.Book.Chapters, after.Book.Chapters) {
		for i := range chapter.Sections {
			chapter.Sections[i].Anchors = nil // a head without dots was once a section, and keeps that anchor
		}
	}
	forgetPrintedLines(slices.AppendSeq(slices.Collect(before.Book.All()), after.Book.All())...)
	if jsonOf(t, before.Book) != jsonOf(t, after.Book) {
		t.Fatal(fmt.Sprintf("%q compiles differently as %q", chapter, once))
	}
	return once
}

func TestFormatTwice(t *testing.T) {
	seeded(t, func(t *rapid.T) { formatKeeps(t, saved(t, typedCharm(t))) })
}

func TestFormatChangesOnlyHeadsAndStatLines(t *testing.T) {
	const typed = "\ufeff# Wick - a guild\r\n##  Spark|First |1\r\n*Swift - until  dawn*  \nA | b  -  c\r"
	want := "\ufeff# Wick - a guild\r\n## Spark · First · 1\r\n*Swift · until dawn*  \nA | b  -  c\r"
	if got := formatKeeps(t, typed); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// BenchmarkCompile compiles one huge chapter, sound and with every link broken.
func BenchmarkCompile(b *testing.B) {
	for _, target := range []string{"Charm", "Missing"} {
		for _, count := range []int{2_000, 20_000} {
			var chapter strings.Builder
			chapter.WriteString("# Wick\n\n")
			for i := range count {
				fmt.Fprintf(&chapter, "## Charm %d · First · 1\n\nSwift · Room · instant\n\n%s[[%s %d]].\n\n",
					i, strings.Repeat("some *plain* words ", 15), target, i/2)
			}
			b.Run(fmt.Sprint(target, count), func(b *testing.B) {
				for b.Loop() {
					compileLantern(b, map[string]string{"a.md": chapter.String()})
				}
			})
		}
	}
}

func TestFormatGivesOtherSeparatorsDots(t *testing.T) {
	typed := "# Wick\n## Half-Light (secret) (First, 1)\n*Answer, when it rains / Room / 1/2 hour*\n## Salt, Fine,First,1\nSwift, Room\n" +
		"## Wide\u3000(First, 1\u00a0)\nSwift\n"
	want := "# Wick\n## Half-Light (secret) · First · 1\n*Answer, when it rains · Room · 1/2 hour*\n## Salt, Fine · First · 1\nSwift · Room\n" +
		"## Wide · First · 1\nSwift\n"
	if got := formatKeeps(t, typed); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFormatLeavesAHeadThatIsReadAsText(t *testing.T) {
	const asText = "## Spark (Second, 3)\nSwift / Room\n## ? (First, 1)\nSwift / Room\n"
	want := "# Wick\n## Spark · First · 1\nSwift · Room\n" + asText
	if got := formatKeeps(t, "# Wick\n## Spark (First, 1)\nSwift / Room\n"+asText); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFormatShiftsNoSectionsID(t *testing.T) {
	const typed = "# Wick\n## Spark (First, 1)\nSwift / Room\n## Spark (First, 1)\nSwift / Room\n"
	if got := formatKeeps(t, typed); got != typed {
		t.Errorf("got %q", got)
	}
}

// forgetPrintedLines takes out of entries the one thing that depends on how their lines are typed.
func forgetPrintedLines(entries ...*schema.Entry) {
	for _, entry := range entries {
		entry.Meta.Head, entry.Meta.StatLine = "", ""
	}
}
