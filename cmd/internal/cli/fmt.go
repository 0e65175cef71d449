package cli

import (
	"maps"
	"slices"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/terminal"
)

type fmtCommand struct {
	ownBookArgument
	Check bool `help:"Change nothing, and exit with status 1 if a file is untidy."`
}

func (*fmtCommand) Help() string {
	return `Prints the name of each file that it changes. It changes no prose, and nothing that a build reads.

Examples:

	rulewright fmt my-book
	rulewright fmt --check`
}

func (cmd *fmtCommand) Run(c *console) error {
	book, err := source.Open(cmd.Book, cmd.Extends)
	if err != nil {
		return err
	}
	defer book.Close()
	if book.Dir == "" && !cmd.Check {
		return errBundled
	}
	read := safefile.NewSnapshot(book.FS)
	book.FS = read
	changed, found, err := book.Format()
	if err == nil && !cmd.Check {
		err = adviseRerun(read.Write(book.Dir, changed))
	}
	if err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(changed)) {
		c.out.Line("%s", book.Path(file))
	}

	// Warnings are for "check". An error may have kept a line from being tidied.
	found = diagnostics.Errors(found)
	if err := diagnostics.Text(c.err, found); err != nil {
		return err
	}
	switch {
	case len(found) > 0:
		c.err.Line("%s.", diagnostics.Tally(found))
	case cmd.Check && len(changed) > 0:
		c.err.Line("\"rulewright fmt\" would change %s.", terminal.Count(len(changed), "file", "files"))
	default:
		return nil
	}
	return errFaulty
}
