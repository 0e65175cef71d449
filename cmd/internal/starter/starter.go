// Package starter makes the first files of a new book.
package starter

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/tomledit"
	"github.com/rulewright/rulewright/schema"
)

// A Base is what a new book builds on. The zero Base is no game.
type Base struct {
	// Key is "extends" or "system", and Ref its value in book.toml.
	Key, Ref string
	Book     *schema.Book
}

// Open returns the base that a name from [source.Find] stands for, and what a book with no chapters makes of it.
func Open(name string) (*Base, *compiler.Result, error) {
	base := &Base{Key: "extends", Ref: name}
	files := fstest.MapFS{}
	probe := source.InMemory(files)
	defer probe.Close()
	folder, _, err := probe.Options.Open("", name)
	if err != nil {
		return nil, nil, err
	}
	if _, err := fs.Stat(folder, source.BookFile); err != nil {
		if _, err := fs.Stat(folder, source.SystemFile); err != nil {
			return nil, nil, fmt.Errorf("%s has no %s or %s, so there is nothing to extend", name, source.BookFile, source.SystemFile)
		}
		base.Key = "system"
	}
	files[source.BookFile] = &fstest.MapFile{Data: BookFile("New book", base)}
	result, err := probe.Compile()
	if err != nil {
		return nil, nil, err
	}
	base.Book = result.Book
	return base, result, nil
}

// TitleFor turns "our-table" into "Our Table".
func TitleFor(folder string) string {
	words := strings.FieldsFunc(folder, func(r rune) bool { return strings.ContainsRune(`-_/\`, r) || unicode.IsSpace(r) })
	return cmp.Or(cases.Title(language.Und, cases.NoLower).String(strings.Join(words, " ")), "New Book")
}

// Files returns a new book's files by name. With no base, it is a new game.
func Files(title string, base *Base) (map[string][]byte, error) {
	files := map[string][]byte{"book.toml": BookFile(title, base)}
	game := ""
	if base != nil {
		game = base.Ref
	}
	chapters, ok := content.Starter(game)
	if !ok {
		files["01-"+freeName(base.Book)+".md"] = chapter(base.Book)
		return files, nil
	}
	entries, err := fs.ReadDir(chapters, ".")
	for _, entry := range entries {
		data, readErr := fs.ReadFile(chapters, entry.Name())
		files[entry.Name()], err = data, errors.Join(err, readErr)
	}
	return files, err
}

// freeName returns a name for the first chapter that none of the base's has.
func freeName(base *schema.Book) string {
	taken := map[string]bool{}
	for _, chapter := range base.Chapters {
		taken[strings.TrimPrefix(chapter.ID, "chapter/")] = true
	}
	name := "additions"
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("additions-%d", n)
	}
	return name
}

// BookFile returns a new book's book.toml.
func BookFile(title string, base *Base) []byte {
	text := "title = " + tomledit.Literal(title) + "\n"
	switch {
	case base == nil:
		text += "\n# The game is described in system.toml, beside this file.\n"
	case base.Key == "":
		text += "\n# This book has no game. To check its entries against one, name it:\n# system = " + tomledit.Literal(content.Default) + "\n"
	case base.Key == "extends":
		text += "\n# This book is that one plus the chapters in this folder. To take the game\n" +
			"# without its chapters, change \"extends\" to \"system\".\nextends = " + tomledit.Literal(base.Ref) + "\n"
	default:
		text += "\n# The game that the chapters in this folder are checked against.\nsystem = " + tomledit.Literal(base.Ref) + "\n"
	}
	return []byte(text + `
# Delete the # at the start of a line to use it.
# description = "A line for the front page."
# accent = "#7a3e9d"
# language = "en"
`)
}
