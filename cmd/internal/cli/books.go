package cli

import (
	"errors"
	"io/fs"

	"github.com/pelletier/go-toml/v2"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/content"
)

type booksCommand struct{}

func (*booksCommand) Help() string {
	return `A book's name stands for BOOK in any command. A system is a game with no chapters, for a book of yours to use.

Example:

	rulewright books`
}

func (*booksCommand) Run(c *console) error {
	longest := 0
	for _, name := range content.Names() {
		longest = max(longest, len(name))
	}
	for _, name := range content.Names() {
		what, title, err := describeBundled(name)
		if err != nil {
			return err
		}
		c.out.Line("%s%s  %-6s  %s", name, terminal.Pad(name, longest), what, title)
	}
	return nil
}

func describeBundled(name string) (what, title string, err error) {
	folder, _, err := content.Open("", name)
	if err != nil {
		return "", "", err
	}
	data, err := fs.ReadFile(folder, source.BookFile)
	if errors.Is(err, fs.ErrNotExist) {
		return "system", "a game with no chapters, for a book of yours", nil
	} else if err != nil {
		return "", "", err
	}
	var book struct{ Title string }
	err = toml.Unmarshal(data, &book)
	return "book", book.Title, err
}
