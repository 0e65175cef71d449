package tool

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/internal/markdown"
)

// MdBookTables has the tables of mdBook's own book.toml, which may have Rulewright's keys beside them.
var MdBookTables = []string{"book", "build", "output", "preprocessor", "rust"}

// summaryFile lists all the pages of an mdBook or a GitBook.
const summaryFile = "SUMMARY.md"

// summary publishes only what a SUMMARY.md lists.
func summary(folder Folder) *Tool {
	t, pages := newTool("SUMMARY.md", folder, summaryFile), "."
	isMdBook := false
	if folder.holds("book.toml") {
		var config dialect.Value
		if source := folder.Read(path.Join(folder.Path, "book.toml")); source != nil {
			config, _, _ = decode(source.Text, ".toml") // its mistakes are reported as those of the book's own settings
		}
		if isMdBook = slices.ContainsFunc(MdBookTables, func(name string) bool { return config.Get(name).Pairs != nil }); isMdBook {
			book := config.Get("book")
			t.Title, t.Description, t.Language = book.Get("title").Text, book.Get("description").Text, book.Get("language").Text
			pages = cmp.Or(book.Get("src").Text, "src")
		}
	}
	if folder.holds(".gitbook.yaml") {
		pages = cmp.Or(folder.settings(".gitbook.yaml").Get("root").Text, ".")
	}
	if pages == "." && !folder.holds(summaryFile) {
		return nil
	}
	t.File = path.Join(folder.Path, pages, summaryFile)
	t.Contents = t.File
	listed := map[string]bool{"readme.md": !isMdBook} // GitBook's first page need not be listed
	if source := folder.Read(t.File); source != nil {
		links, isList := linksOf(dialect.ParseChapter(source))
		if !isList && pages == "." {
			return nil
		}
		for _, link := range links {
			listed[link] = true
		}
	}
	pages = clean(pages)
	t.hides = func(file string) string {
		if name, within := under(pages, file); !within {
			return outside(pages, file)
		} else if markdown.IsFile(name) && !listed[name] {
			return "it is not listed"
		}
		return ""
	}
	return t
}

// linksOf returns the paths that a document links to, and whether it is a list of notes rather than a text.
func linksOf(doc *dialect.Document) (paths []string, isList bool) {
	for _, mark := range doc.Marks {
		name, _, _ := strings.Cut(mark.Text, "#")
		if plain, err := url.PathUnescape(name); err == nil {
			name = plain
		}
		if mark.Kind == dialect.MarkAddress && markdown.IsFile(name) {
			paths = append(paths, clean(name))
		}
	}
	lines := 0
	for _, block := range doc.Blocks {
		if block.Kind == dialect.BlockLine {
			lines++
		}
	}
	return paths, len(paths) > 0 && 3*len(paths) >= lines
}
