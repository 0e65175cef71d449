package pages

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/brand"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
	"github.com/rulewright/rulewright/site/internal/play"
)

// bookStyle is where a book's own style sheet stands among its assets.
const bookStyle = "assets/theme.css"

// searchScript is among the theme's files only in a site with search.
const searchScript = "assets/search.js"

// playScript rolls dice and runs the book's formulas.
const playScript = "assets/play.js"

// sheetScript runs a view's page, and is there only if the book has one.
const sheetScript = "assets/sheet.js"

// lateScripts are those that a page loads after it is shown. The single file ends with them.
var lateScripts = []string{playScript, sheetScript, searchScript}

// A theme is a theme's files, joined and fitted to one book.
type theme struct {
	brand brand.Brand
	// template is the page, which has a slot {{NAME}} for each part that varies.
	template []byte
	worker   []byte
	// own is the book's style sheet.
	own []byte
	// files has the style sheets and scripts, by their paths in the site.
	files map[string][]byte
}

// settings is what the scripts know of a book from the start. The theme
// declares the same type.
type settings struct {
	Title string `json:"title"`
	// Lineage tells a book with a new title from another book in the same
	// place. It is the book's first file, and the first kind of its game.
	Lineage string `json:"lineage"`
	// Renamed has the stem of each entry that a view lists, by its former stems.
	Renamed map[string]string `json:"renamed"`
	Shards  int               `json:"shards"`
	Views   []schema.View     `json:"views"`
	// Kinds has the stem of each kind that has entries, by its name. Its entries' stems start with that.
	Kinds map[string]string `json:"kinds"`
	// Words has the vocabularies of the views' choices.
	Words map[string][]string `json:"words"`
	// Texts has the book's language for what the scripts say, by the English.
	Texts map[string][]string `json:"texts"`
}

func loadTheme(in Input, c *catalog.Catalog) (*theme, error) {
	var errs []error
	join := func(patterns ...string) (joined []byte) {
		for _, pattern := range patterns {
			names, err := fs.Glob(in.Theme, pattern)
			errs = append(errs, err)
			for _, name := range names {
				data, err := fs.ReadFile(in.Theme, name)
				joined, errs = append(joined, data...), append(errs, err)
			}
		}
		return joined
	}
	t := &theme{brand: brand.New(in.Book.Info.Accent), worker: join("sw.js"), files: map[string][]byte{}}
	var err error
	if t.template, err = fs.ReadFile(in.Theme, "page.html"); err != nil {
		return nil, err
	}
	if c.HasFile(bookStyle) {
		if t.own, err = in.Assets.Read(bookStyle); err != nil {
			return nil, err
		}
	}
	known, err := json.Marshal(newSettings(c))
	if err != nil {
		return nil, err
	}
	t.files["assets/site.css"] = slices.Concat([]byte(t.brand.CSS()), fontStyle(in.Book.Info.Fonts, in.Assets),
		join("style/*.css", "search*.css", "print.css"), fallbackStyle(join("fallback.css"), t.own))
	t.files["assets/site.js"] = slices.Concat([]byte("self.Rulewright = {book: "), known, []byte("};\n"), join("generated/site.js"))
	game, err := play.Game(in.Book)
	if err != nil {
		return nil, err
	}
	t.files[playScript] = append(join("generated/play.js"), dataScript("play", fmt.Appendf(nil, "RulewrightPlay.start(%s)", game))...)
	if len(in.Book.Views) > 0 {
		t.files[sheetScript] = join("generated/sheet.js")
	}
	if in.Search != nil {
		t.files[searchScript] = join("generated/search.js")
	}
	return t, errors.Join(errs...)
}

// newColours has the ways to write a colour that some browsers in use cannot read, each with an example.
var newColours = []string{"light-dark(red, red)", "color-mix(in srgb, red, red)"}

// fallbackStyle fills the theme's fallback.css in, if a book's own style sheet needs it.
func fallbackStyle(template, own []byte) []byte {
	var needs []string
	for _, example := range newColours {
		if function, _, _ := strings.Cut(example, "("); bytes.Contains(bytes.ToLower(own), []byte(function+"(")) {
			needs = append(needs, "(color: "+example+")")
		}
	}
	if needs == nil {
		return nil
	}
	return expand(nil, template, func(dst []byte, _ string) []byte { return append(dst, strings.Join(needs, " and ")...) })
}

func newSettings(c *catalog.Catalog) settings {
	s := settings{
		Title: c.Book.Info.Title, Shards: shardCount(c), Views: []schema.View{},
		Renamed: map[string]string{}, Kinds: map[string]string{}, Words: map[string][]string{}, Texts: c.Wording().Words(),
	}
	if own := slices.IndexFunc(c.Book.Chapters, func(chapter schema.Chapter) bool { return chapter.Book == s.Title }); own >= 0 {
		s.Lineage = c.Book.Chapters[own].File
	}
	if len(c.Book.Kinds) > 0 {
		s.Lineage += " " + c.Book.Kinds[0].Name
	}
	for _, items := range c.Kinds {
		s.Kinds[items[0].Kind.Name] = markup.Stem(items[0].Kind.URL)
	}
	for _, view := range c.Book.Views {
		// Stars need no more of a view. Its own page loads the rest.
		s.Views = append(s.Views, schema.View{Name: view.Name, Title: view.Title, Choices: view.Choices, Lists: view.Lists})
		for _, list := range view.Lists {
			for _, entry := range c.Book.Entries[list.Kind] {
				for _, former := range entry.Meta.Redirects {
					s.Renamed[markup.Stem(former)] = markup.Stem(entry.URL)
				}
			}
		}
		for _, choice := range view.Choices {
			words := []string{}
			if vocabulary := c.Book.Vocabulary(choice.Vocabulary); vocabulary != nil {
				for _, word := range vocabulary.Words {
					words = append(words, word.Name)
				}
			}
			s.Words[choice.Vocabulary] = words
		}
	}
	return s
}

// expand appends a part of the template, and lets fill append each slot's content.
func expand(dst, template []byte, fill func(dst []byte, slot string) []byte) []byte {
	for {
		before, rest, found := bytes.Cut(template, []byte("{{"))
		if dst = append(dst, before...); !found {
			return dst
		}
		var slot []byte
		slot, template, _ = bytes.Cut(rest, []byte("}}"))
		dst = fill(dst, string(slot))
	}
}
