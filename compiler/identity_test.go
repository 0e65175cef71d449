package compiler_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/rulewright/rulewright/compiler"
)

func folderOfPairs(pairs ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return folder
}

// compilePairs compiles a book whose bases are folders within it.
func compilePairs(t *testing.T, pairs ...string) *compiler.Result {
	t.Helper()
	folder := folderOfPairs(pairs...)
	result, err := compiler.Compile(folder, compiler.Options{Open: func(_, ref string) (fs.FS, string, error) {
		base, err := fs.Sub(folder, ref)
		return base, ref, err
	}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var checksumInName = regexp.MustCompile(`-[0-9a-f]{10}\.`)

func withoutChecksums(text string) string { return checksumInName.ReplaceAllString(text, ".") }

func expectMessages(t *testing.T, result *compiler.Result, parts ...string) {
	t.Helper()
	if len(result.Diagnostics) != len(parts) {
		t.Fatalf("got %v", result.Diagnostics)
	}
	for i, d := range result.Diagnostics {
		if got := fmt.Sprintf("%s:%d %s %s", d.File, d.Line, d.Severity, d.Message); !strings.Contains(got, parts[i]) {
			t.Errorf("got %s, and not %s", got, parts[i])
		}
	}
}

func TestABookHasItsOwnCreditsAndItsBases(t *testing.T) {
	result := compilePairs(t,
		"book.toml", `title = "Fen"
extends = "core"
authors = "Ann"
version = 1.10
url = "https://example.org/fen/index.html"
cover = 'art\front.png'
fonts = { text = ["a.ttf", "b.ttf", "Moor-SemiBold.woff2"] }`,
		"a.md", "# A", "art/front.png", "pixels", "a.ttf", string(goregular.TTF), "b.ttf", string(gobolditalic.TTF), "Moor-SemiBold.woff2", "wOF2",
		"core/book.toml", "title = 'Core'\nrights = 'CC BY'\ncover = 'c.png'\nicon = 'i.png'\nfonts = { text = 'a.woff', headings = 'a.woff' }",
		"core/c.png", "c", "core/i.png", "i", "core/a.woff", "wOFF", "core/b.md", "# B")
	expectMessages(t, result)
	info, _ := json.Marshal(result.Book.Info)
	const want = `"authors":["Ann"],"version":"1.10","url":"https://example.org/fen/","cover":"assets/images/front.png",` +
		`"icon":"assets/images/i.png","fonts":[{"use":"text","file":"assets/fonts/a.ttf","family":"Go","weight":400},` +
		`{"use":"text","file":"assets/fonts/b.ttf","family":"Go","weight":700,"italic":true},` +
		`{"use":"text","file":"assets/fonts/moor-semibold.woff2","weight":600},{"use":"headings","file":"assets/fonts/a.woff","weight":400}],` +
		`"base_credits":[{"title":"Core","rights":"CC BY"}]`
	if got := withoutChecksums(string(info)); !strings.Contains(got, want) || len(result.Assets) != 6 {
		t.Errorf("got %d assets and %s", len(result.Assets), got)
	}
}

func TestMistakesInABooksIdentity(t *testing.T) {
	const huge = "GIF89a\xff\xff\xff\xff\x00\x00\x00;"
	result := compilePairs(t, "book.toml", `url = "example.org"
cover = "private/boss.png"
icon = "huge.gif"
fonts = { text = "a.ttf", headings = "Garamond" }
opening = ["forword.md"]
appendices = ["private/index.md"]`, "foreword.md", "# A", "a.ttf", "text", "huge.gif", huge, "private/boss.png", "b", "private/index.md", "# I")
	expectMessages(t, result, "book.toml:1 error", ":2 error the image", ":3 error the image \"huge.gif\" is not read: its 65535 by 65535",
		`"a.ttf" cannot be used`, `"Garamond" cannot be used`, `:5 error "forword.md" is no chapter`)
	if len(result.Assets) > 1 {
		t.Errorf("published %v", slices.Collect(maps.Keys(result.Assets)))
	}
}

func TestOpeningPagesAndAppendicesStandApart(t *testing.T) {
	result := compilePairs(t, "book.toml", "title = 'Fen'\nextends = 'core'\nopening = ['front/Word', 'credits.md']\nappendices = ['a']",
		"a/1.md", "# 1", "a/2.md", "# 2", "credits.md", "# C", "front/word.md", "# W", "rules.md", "# R",
		"core/book.toml", "appendices = ['a.md']", "core/a.md", "# A", "core/b.md", "# B")
	expectMessages(t, result)
	var got []string
	for _, c := range result.Book.Chapters {
		got = append(got, fmt.Sprint(c.Title, c.Role, c.Folders))
	}
	if want := "Wopening[] Copening[] B[] R[] Aappendix[] 1appendix[A] 2appendix[A]"; strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}

func TestFilesThatAThemeNamesTravelWithIt(t *testing.T) {
	result := compilePairs(t, "a.md", "# A",
		"theme.css", `@import "style/more.css" print;
a { background: url( "art/old%20paper.png" ), url(#a), url(https://example.org/b.png); content: "no.png" } /* url(no.png) */
b { src: url('a.woff2?v=2'); background: url(gone.png), url(private/boss.png), url(a.md) }`,
		"style/more.css", `i { background: image-set("../art/old paper.png" 2x) }`,
		"theme.typ", "#import \"parts/page.typ\": *\n#import \"base.typ\": *\n// image(\"no.png\")\n#image(\"gone.png\")",
		"parts/page.typ", `#let paper = "tint.png"`, "parts/tint.png", "t",
		"art/old paper.png", "p", "no.png", "n", "a.woff2", "wOF2", "private/boss.png", "b")
	expectMessages(t, result, `theme.css:3 warning the theme cannot use "gone.png"`, "private/boss.png", `"a.md"`, "theme.typ:4 warning")
	got := result.TypstTheme
	for _, name := range slices.Sorted(maps.Keys(result.Assets)) {
		data, _ := result.Assets.Read(name)
		got += "\n" + name + ": " + string(data)
	}
	const want = `#import "/print/page.typ": *
#import "base.typ": *
// image("no.png")
#image("gone.png")
assets/fonts/a.woff2: wOF2
assets/images/old-paper.png: p
assets/theme.css: @media print {
i { background: image-set(url("images/old-paper.png") 2x) }
}
a { background: url("images/old-paper.png"), url(#a), url(https://example.org/b.png); content: "no.png" } /* url(no.png) */
b { src: url("fonts/a.woff2"); background: url(gone.png), url("data:,"), url(a.md) }
print/page.typ: #let paper = "/print/tint.png"
print/tint.png: t`
	if got = withoutChecksums(got); got != want {
		t.Errorf("got\n%s", got)
	}
	if loop := compilePairs(t, "a.md", "# A", "theme.css", `@import "a.css";`, "a.css", `@import "a.css"; @import "a.css";`); len(loop.Diagnostics) == 0 {
		t.Error("sheets that import themselves got no message")
	}
}

// countingFS counts how often the picture is opened.
type countingFS struct {
	fstest.MapFS
	opened *int
}

func (c countingFS) Open(name string) (fs.File, error) {
	if name == "a.png" {
		*c.opened++
	}
	return c.MapFS.Open(name)
}

func TestALargePictureIsReadOnlyWhenItIsNeeded(t *testing.T) {
	folder, opened := folderOfPairs("a.md", "![](a.png)", "a.png", strings.Repeat("pixels", 100_000)), 0
	folder["a.png"].ModTime = time.Unix(1, 0)
	options := compiler.Options{Cache: &compiler.Cache{}}
	_, _ = compiler.Compile(countingFS{folder, &opened}, options)
	result, err := compiler.Compile(countingFS{folder, &opened}, options)
	if err != nil || opened != 1 || len(result.Assets) != 1 {
		t.Fatalf("two compilations opened it %d times: %v", opened, err)
	}
	for _, read := range result.Assets {
		if data, err := read(); len(data) != 600_000 {
			t.Errorf("got %d bytes, %v", len(data), err)
		}
		folder["a.png"].Data[0] = 'P'
		if _, err := read(); err == nil {
			t.Error("other bytes were given under the old name")
		}
	}
}

func TestEachWayToStandAPictureAside(t *testing.T) {
	const right, wide = `<img src="assets/images/a.png" alt="a" align="right">`, `<img src="assets/images/a.png" alt="a" width="99" align="right">`
	for written, want := range map[string]string{
		"![a|right](a.png)": right, "![a](a.png#right)": right, "![a](a.png){ align=right }": right, "![a](a.png){: .float-right }": right,
		"![[a.png|right]]": right, `<img src="a.png" alt="a" style="float: right">`: right, `<img src="a.png" alt="a" align="right">`: right,
		"![a|Right|99](a.png)": wide, "![a|99|right](a.png)": wide, "![[a.png|right|99]]": wide, "![[a.png|a|99|right]]": wide,
		"![right](a.png)": "![right](assets/images/a.png)",
	} {
		if got := withoutChecksums(compilePairs(t, "a.md", written, "a.png", "p").Book.Chapters[0].Sections[0].Text); got != want {
			t.Errorf("%s gives %s", written, got)
		}
	}
}
