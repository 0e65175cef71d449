package pages_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

func TestANewNoteTakesNoOthersAddress(t *testing.T) {
	book := fstest.MapFS{}
	add := func(name, text string) func(address string) string {
		book[name] = &fstest.MapFile{Data: []byte(text)}
		result, err := compiler.Compile(book, compiler.Options{})
		if err != nil {
			t.Fatal(err)
		}
		pages, err := site.New(result.Book, site.Options{Theme: themes.Default()})
		if err != nil {
			t.Fatal(err)
		}
		return func(address string) string {
			page, err := pages.File(address)
			if err != nil {
				t.Fatalf("with %s, %s: %v", name, address, err)
			}
			return string(page)
		}
	}
	expect := func(page string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if !strings.Contains(page, part) {
				t.Errorf("the page lacks %s", part)
			}
		}
	}
	const town, offer = "Market stalls.", `town--overview.html">Town › Overview</a>`
	expect(add("Town/Overview.md", "Small.\n\n## Shops\n\n## Square\n\n"+town)("site/chapter/overview.html"), town)

	open := add("Abbey/Overview.md", "---\ndraft: true\n---\nCold cells.")
	if page := open("site/chapter/overview.html"); !strings.Contains(page, town) || strings.Contains(page, "Abbey") {
		t.Errorf("an unpublished note takes the address, or is named:\n%s", page)
	}

	open = add("Abbey/Overview.md", "Cold cells.")
	expect(open("site/chapter/overview.html"), offer, `abbey--overview.html">Abbey › Overview</a>`)
	expect(open("site/chapter/overview-2.html"), town, `id="square"`)
	expect(open("rulebook.html"), `id="/chapter/overview"`, `id="/chapter/overview-2/square"`, `id="/chapter/town--overview/square"`)

	open = add("Barrow/Overview.md", "Old bones.")
	expect(open("site/chapter/overview-2.html"), offer)
	if page := open("site/chapter/town--overview.html"); !strings.Contains(page, town) || strings.Contains(page, "namesakes") {
		t.Errorf("a note's own address does not open just that note:\n%s", page)
	}
}
