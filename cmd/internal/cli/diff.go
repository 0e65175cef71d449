package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
)

type diffCommand struct {
	Old string `arg:"" help:"The earlier edition: a book, a built folder or a rules.json."`
	New string `arg:"" help:"The later edition."`
	extendsFlag
	Format string `enum:"markdown,json" default:"markdown" placeholder:"FORMAT" help:"markdown (the default) for errata, or json."`
	All    bool   `help:"Quote OLD in full, even what NEW may hide. This is not fit to publish."`
}

func (*diffCommand) Help() string {
	return `Lists what was added, removed, renamed and changed. An entry that only moved has not changed.

Examples:

	rulewright diff first-printing/rules.json my-book > errata.md
	rulewright diff old-draft new-draft --format json`
}

func (cmd *diffCommand) Run(c *console) error {
	earlier, err := c.readEdition(cmd.Old, cmd.Extends)
	if err != nil {
		return err
	}
	quoted, later, err := cmd.readLater(c, earlier)
	if err != nil {
		return err
	}
	if cmd.All {
		quoted = earlier
	}
	diff := schema.Compare(quoted, later)
	if quoted != earlier && !schema.Compare(earlier, quoted).Empty() {
		c.err.Line("Words that %s no longer has are left out, since it may hide them. --all shows them.", cmd.New)
	}
	if cmd.Format == "json" {
		return c.printJSON(diff)
	}
	for line := range strings.Lines(diff.Markdown()) {
		if _, err := fmt.Fprintln(c.out, terminal.Printable(strings.TrimSuffix(line, "\n"))); err != nil {
			return err
		}
	}
	return nil
}

// readLater returns the later edition, and as much of the earlier one as may be quoted beside it.
func (cmd *diffCommand) readLater(c *console, earlier *schema.Book) (quoted, later *schema.Book, err error) {
	if isBuilt(cmd.New) || filepath.Ext(cmd.New) == ".json" {
		if later, err = c.readEdition(cmd.New, cmd.Extends); err != nil {
			return nil, nil, err
		}
		return compiler.Quotable(earlier, later), later, nil
	}
	extends := ""
	if markdown.IsFile(cmd.New) {
		extends = cmd.Extends
	}
	result, err := c.compileCopy(cmd.New, extends, earlier, false)
	if err != nil {
		return nil, nil, err
	}
	return result.Previous, result.Book, c.stopAtErrors(result)
}
