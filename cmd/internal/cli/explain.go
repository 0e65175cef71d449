package cli

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/lists"
)

type explainCommand struct {
	ownBookArgument
	secretsFlag
	At   string `placeholder:"FILE:LINE" help:"Tell of one place, written as a message gives it."`
	JSON bool   `name:"json" help:"Print JSON, which leaves nothing out."`
}

func (*explainCommand) Help() string {
	return `For a book: how many entries of each kind were found, which lack a field, what is nearly an entry, and which files are left out.
For a place: whether it is an entry and why, and where each value came from.

Examples:

	rulewright explain my-book
	rulewright explain my-book --at my-book/spells.md:12`
}

func (cmd *explainCommand) Run(c *console) error {
	book, err := source.Open(cmd.Book, cmd.Extends)
	if err != nil {
		return err
	}
	defer book.Close()
	book.Options.Secrets = cmd.Secrets
	result, err := book.Compile()
	if err != nil {
		return err
	}
	if len(result.Book.Chapters) == 0 { // a mistake in the settings has kept them from being read
		if err := c.stopAtErrors(result); err != nil {
			return err
		}
	}
	if cmd.At != "" {
		return cmd.explainPlace(c, book, result)
	}
	told := result.Explain()
	for i := range told.NearMisses {
		told.NearMisses[i].File = book.Path(told.NearMisses[i].File)
	}
	for i := range told.LeftOut {
		told.LeftOut[i].File = book.Path(told.LeftOut[i].File)
	}
	return c.printEither(cmd.JSON, told, show.Explanation(result.Book, told))
}

func (cmd *explainCommand) explainPlace(c *console, book *source.Book, result *compiler.Result) error {
	place := regexp.MustCompile(`^(.+?)(?::(\d{1,9}))?(?::\d+)?:?$`).FindStringSubmatch(cmd.At)
	if place == nil {
		return fmt.Errorf("write --at as FILE:LINE")
	}
	line, _ := strconv.Atoi(place[2])
	if place[2] == "" {
		line = 1
	}
	wanted, _ := filepath.Abs(place[1])
	file := lists.Find(result.Files(), func(file string) bool { shown, _ := filepath.Abs(book.Path(file)); return shown == wanted })
	if file == "" { // it may be named from the book's folder
		file = filepath.ToSlash(filepath.Clean(place[1]))
	}
	account, err := result.ExplainAt(file, line)
	if err != nil {
		return err
	}
	account.File = book.Path(account.File)
	for i := range account.Values {
		account.Values[i].File = book.Path(account.Values[i].File)
	}
	for i := range account.NearMisses {
		account.NearMisses[i].File = account.File
	}
	return c.printEither(cmd.JSON, account, show.Account(account))
}

// printEither prints a result as JSON, or as lines for a person.
func (c *console) printEither(asJSON bool, result any, lines []string) error {
	if asJSON {
		return c.printJSON(result)
	}
	for _, line := range lines {
		c.out.Line("%s", line)
	}
	return nil
}
