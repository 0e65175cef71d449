package tool

import (
	"cmp"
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
	t.Pages, t.OutlineNote = path.Dir(t.File), t.File
	if source := folder.Read(t.File); source != nil {
		t.Outline = outlineOf(dialect.ParseChapter(source), t.Pages)
		if pages == "." && !isListOfNotes(source.Text, t.Outline) {
			return nil
		}
	}
	listed := map[string]bool{Fold(path.Join(t.Pages, "readme.md")): !isMdBook} // GitBook's first page need not be listed
	Walk(t.Outline, func(item *Item) { listed[Fold(item.Path)] = true })
	pages = clean(pages)
	t.hides = func(file string) string {
		if _, within := under(pages, file); !within {
			return outside(pages, file)
		} else if markdown.IsFile(file) && !listed[path.Join(t.folder, file)] {
			return "it is not listed"
		}
		return ""
	}
	return t
}

// isListOfNotes tells an outline from a text that has some links, such as the summary of a story.
func isListOfNotes(text string, outline []*Item) bool {
	links, lines := 0, 0
	Walk(outline, func(item *Item) {
		if markdown.IsFile(item.Path) {
			links++
		}
	})
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !strings.ContainsAny(line[:1], "-*+#[<%") {
			lines++
		}
	}
	return links > lines/2
}
