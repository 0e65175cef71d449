package pages_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

// moor compiles the German book, with some texts of its files replaced.
func moor(t *testing.T, replacements ...string) (result *compiler.Result, source string) {
	t.Helper()
	folder := fstest.MapFS{}
	for _, name := range []string{"book.toml", "system.toml", "zauber.md"} {
		text, err := os.ReadFile("testdata/moor/" + name)
		if err != nil {
			t.Fatal(err)
		}
		folder[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(replacements...).Replace(string(text)))}
	}
	result, err := compiler.Compile(folder, compiler.Options{})
	if err != nil || len(result.Diagnostics) > 0 {
		t.Fatal(err, result.Diagnostics)
	}
	return result, string(folder["zauber.md"].Data) + " Das Moor Die Runde Der Verein Gemeinfrei Mein Bogen Probe Mut Kraft Wirken Schlafen"
}

func withSearch(t *testing.T, book, previous *schema.Book) files {
	index, err := site.NewIndex(book, "")
	if err != nil {
		t.Fatal(err)
	}
	defer index.Close()
	return render(t, book, site.Options{Previous: previous, Index: index})
}

var aWord = regexp.MustCompile(`\pL{2,}`)

// germanOnly returns a check that HTML shows, or has read out, no word but those of the book and of de.toml.
func germanOnly(t *testing.T, book string) func(name, page string) {
	known := strings.Replace(book, "Aliases", "", 1) + " Enter Esc"
	for _, forms := range language.Of("de", nil).Words() {
		known += " " + regexp.MustCompile(`\{[a-z]+\}`).ReplaceAllString(strings.Join(forms, " "), "")
	}
	words := aWord.FindAllString(strings.ToLower(known), -1)
	return func(name, page string) {
		t.Helper()
		root, err := html.Parse(strings.NewReader(page))
		if err != nil {
			t.Fatal(err)
		}
		for n := range root.Descendants() {
			shown := ""
			if n.Type == html.TextNode && !slices.Contains([]string{"script", "style", "code"}, n.Parent.Data) {
				shown = n.Data
			}
			for _, a := range n.Attr {
				if slices.Contains([]string{"aria-label", "title", "placeholder", "alt", "data-label"}, a.Key) {
					shown += " " + a.Val
				}
			}
			for _, word := range aWord.FindAllString(strings.ToLower(shown), -1) {
				if !slices.Contains(words, word) {
					t.Errorf("%s shows %q, in %q", name, word, shown)
				}
			}
		}
	}
}

func TestAGermanBookShowsNoEnglish(t *testing.T) {
	before, _ := moor(t, "Laut: ja", "Laut: nein", "Aliases: Dunst\n", "", "Regen", "Nacht", "## Ärger", "## Wetter")
	result, source := moor(t)
	check := germanOnly(t, source)
	out := withSearch(t, result.Book, before.Book)
	for name, page := range out {
		if path.Ext(name) == ".html" {
			check(name, string(page))
		}
	}

	epub, err := site.EPUB(result.Book, site.EPUBOptions{Theme: themes.EPUB(), Previous: before.Book})
	if err != nil {
		t.Fatal(err)
	}
	archive, _ := zip.NewReader(bytes.NewReader(epub), int64(len(epub)))
	for _, file := range archive.File {
		if page, _ := fs.ReadFile(archive, file.Name); path.Ext(file.Name) == ".xhtml" {
			check(file.Name, string(page))
		}
	}

	r := reader{browsertest.Open(t, out.siteURL(t)), t, false}
	look := func(name string) { check(name, browsertest.Eval[string](r.Tab, "document.body.innerHTML")) }
	r.visit(result.Book.Chapters[0].URL)
	r.Click(".roll", "2W6+3")
	r.Click(".table-roll", "W6 würfeln")
	r.See(".dice-log .verdict", "")
	look("the dice")
	r.visit("zauber.html")
	r.Click(".sort", "Name")
	r.Expect(".results tbody th", "Ärger", "Nebel")
	r.See(".results td", "1,5")
	r.Press("/")
	r.See(".search-syntax", "")
	look("a list")
	r.Press("regen")
	r.See("[role=option]", "Zauber")
	look("a search")
	r.visit("book/view-bogen.html?kreis=Erster&mut=9")
	r.Click("button", "Als meinen übernehmen")
	r.Click(".star", "")
	r.Click("button", "Wirken")
	r.Click("button", "Wirken")
	r.See(".turn small", "Kraft −3 · 1 von 2 pro Tag genutzt")
	r.See(".jumps *", "1 Warnung")
	look("a sheet")
	r.Click("button", "Schlafen")
	r.See(".turn small", "Kraft −3 · 0 von 2")
}

func TestABooksOwnWordsAreTextAndHavePlurals(t *testing.T) {
	result, _ := moor(t, `rights = "Gemeinfrei."`, "[words]\nContents = '<i>Оглавление'\nd = 'W'\n'.' = ','\nyes = 'ja'\nno = 'nein'\n"+
		"'{n} results' = ['{n} находка', '{n} находки', '{n} находок']", `language = "de"`, `language = "ru"`)
	r := reader{browsertest.Open(t, withSearch(t, result.Book, nil).siteURL(t)), t, false}
	r.visit("index.html")
	r.Expect(".contents h2", "<i>Оглавление")
	r.See("input[type=search]", "")
	r.Press("/nebel")
	r.See(".search-panel", "3 находки")
}
