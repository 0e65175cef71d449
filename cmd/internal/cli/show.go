package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

type showCommand struct {
	Name []string `arg:"" help:"The entry's name, an alias, or its id."`
	JSON bool     `name:"json" help:"Print the entry as rules.json has it."`
	bookFlag
}

func (*showCommand) Help() string {
	return `Letter case, accents and punctuation in the name do not matter.

Examples:

	rulewright show --book my-book name of an entry
	rulewright show --book dist --json KIND/SLUG`
}

func (cmd *showCommand) Run(c *console) error {
	book, err := c.read(cmd.Book, cmd.Extends)
	if err != nil {
		return err
	}
	name := strings.Join(cmd.Name, " ")
	entries := entriesNamed(book, name)
	if len(entries) == 0 {
		return noEntry(book, name)
	}
	if cmd.JSON {
		err = c.printJSON(entries[0])
	} else {
		_, err = io.WriteString(c.out, show.Entry(c.out, book, entries[0]))
	}
	if err != nil {
		return err
	}
	for _, other := range entries[1:] {
		c.err.Line("Another entry has this name too: %s", other.ID)
	}
	return nil
}

// entriesNamed returns the entries that match a name in the closest way that any does.
func entriesNamed(book *schema.Book, name string) []*schema.Entry {
	folded := fold(name)
	alike := func(other string) bool { return folded != "" && fold(other) == folded }
	for _, matches := range []func(*schema.Entry) bool{
		func(e *schema.Entry) bool { return e.ID == name || strings.EqualFold(e.Name, name) },
		func(e *schema.Entry) bool { return alike(e.Name) || alike(e.ID) || alike(e.Kind()+e.Name) },
		func(e *schema.Entry) bool {
			return alike(e.Meta.Replaces) || slices.ContainsFunc(e.Meta.Aliases, alike)
		},
	} {
		var found []*schema.Entry
		for entry := range book.All() {
			if matches(entry) {
				found = append(found, entry)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// fold keeps a name's letters and digits, in lower case and without accents.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(name))
}

func noEntry(book *schema.Book, name string) error {
	index, err := site.NewIndex(book, "")
	if err != nil {
		return err
	}
	defer index.Close()
	// A name need not be a query that can be read, and then nothing is suggested.
	hits, _ := index.Search(name, 20)
	var near []string
	for _, hit := range hits {
		if book.Kind(hit.Kind) != nil && len(near) < 3 {
			near = append(near, hit.Name)
		}
	}
	if near == nil {
		return fmt.Errorf("%s has no entry named %q", book.Info.Title, name)
	}
	return fmt.Errorf("%s has no entry named %q; did you mean %s?", book.Info.Title, name, strings.Join(near, " or "))
}
