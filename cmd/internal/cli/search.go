package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/build"
	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site"
)

type searchCommand struct {
	Query []string `arg:"" help:"Words, filters such as kind:NAME or FIELD:VALUE, and -WORD to leave a word out."`
	bookFlag
	JSON  bool `name:"json" help:"Print the hits as JSON."`
	Limit int  `short:"n" default:"10" placeholder:"N" help:"The most hits to print, or 0 for all (default: ${default})."`
}

func (*searchCommand) Help() string {
	return `Finds entries, sections and tables, as the site's search box does. ` +
		`Put quotes around a filter with < or >, which the shell would otherwise take.

Examples:

	rulewright search making a character
	rulewright search --book dist --json --limit 0 kind:table`
}

// leftOut is a part of a query such as -wall. No flag looks so, unless it is -n with its number.
var leftOut = lazy.Regexp(`^-(?:"|[^\PLn].|n\D)`)

// keepMinusWords puts a space before each such argument of the search command, so that it is not read as flags.
func keepMinusWords(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if args[0] == "search" && leftOut.MatchString(arg) {
			args[i] = " " + arg
		}
	}
	return args
}

func (cmd *searchCommand) Validate() error {
	if cmd.Limit < 0 {
		return errors.New("--limit cannot be less than 0")
	}
	return nil
}

func (cmd *searchCommand) Run(c *console) error {
	index, err := cmd.index(c)
	if err != nil {
		return err
	}
	defer index.Close()
	query := strings.Join(strings.Fields(strings.Join(cmd.Query, " ")), " ")
	hits, err := index.Search(query, cmd.Limit)
	if err != nil {
		return err
	}
	if cmd.JSON {
		return c.printJSON(map[string]any{"hits": append([]site.Hit{}, hits...)})
	}
	if len(hits) == 0 {
		c.err.Line("Nothing matches %q.", query)
	}
	if len(hits) > 0 && hits[0].Partial {
		c.err.Line("Nothing has every word. These have the most of them:")
	}
	var out strings.Builder
	for _, hit := range hits {
		fmt.Fprintf(&out, "%s  %s\n", c.out.Paint(terminal.Bold, hit.Name), c.out.Paint(terminal.Faint, hit.ID))
		if hit.StatLine != "" {
			fmt.Fprintf(&out, "  %s\n", c.out.Paint(terminal.Cyan, hit.StatLine))
		}
		if hit.Snippet != "" {
			fmt.Fprintf(&out, "  %s\n", terminal.Printable(hit.Snippet))
		}
	}
	_, err = fmt.Fprint(c.out, out.String())
	return err
}

func (cmd *searchCommand) index(c *console) (*site.Index, error) {
	if isBuilt(cmd.Book) {
		index, err := site.OpenIndex(filepath.Join(cmd.Book, build.IndexDir))
		if err == nil {
			return index, nil
		}
		c.err.Line("Searching %s instead, which is slower: %v.", rulesFile, err)
	}
	book, err := c.read(cmd.Book, cmd.Extends)
	if err != nil {
		return nil, err
	}
	return site.NewIndex(book, "")
}
