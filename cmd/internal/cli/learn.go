package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
)

type learnCommand struct {
	Book   string `arg:"" optional:"" default:"." help:"A folder of chapters. Left out: this folder."`
	DryRun bool   `help:"Only report, and write nothing."`
}

func (*learnCommand) Help() string {
	return `Finds the entries that repeat one shape, their fields, and the rules that nearly all of them keep, ` +
		`and writes that as system.toml. It changes no chapter. If the book has a system.toml, it prints what it would add.

Examples:

	rulewright learn my-book --dry-run
	rulewright learn my-book`
}

func (cmd *learnCommand) Run(c *console) error {
	book, err := source.Open(cmd.Book, "")
	if err != nil {
		return err
	}
	defer book.Close()
	stop := c.err.Progress(func() string { return "Reading the book" })
	learned, err := book.Learn()
	stop()
	if errors.Is(err, compiler.ErrUnreadable) {
		if result, err := book.Compile(); err == nil {
			return c.stopAtErrors(result)
		}
	}
	if err != nil {
		return err
	}
	file := book.Path(source.SystemFile)
	writes := learned.TOML != "" && learned.IsNew && !cmd.DryRun
	if writes && book.Dir == "" {
		return errBundled
	} else if writes {
		if err := safefile.Create(book.Dir, map[string][]byte{source.SystemFile: []byte(learned.TOML)}); err != nil {
			return err
		}
	}
	for _, line := range show.Learned(learned) {
		c.out.Line("%s", line)
	}
	if len(learned.Slips) > 0 {
		c.out.Line("")
		c.out.Line("These may be slips in the book:")
		if err := diagnostics.Text(c.out, learned.Slips); err != nil {
			return err
		}
	}
	if learned.TOML == "" {
		return nil
	}
	c.out.Line("")
	switch {
	case writes:
		c.out.Line("Wrote %s. To see the lists and the data, run: rulewright build %s", file, shellWord(cmd.Book))
	case learned.IsNew:
		c.out.Line("Nothing was written. Without --dry-run, this goes into %s.", file)
	default:
		c.out.Line("%s is left as it is. To take what was found, add this to its end:", file)
		_, err = fmt.Fprint(c.out, learned.TOML)
	}
	return err
}

// shellWord spells a path so that a command which names it can be pasted.
func shellWord(path string) string {
	if strings.ContainsAny(path, " &()';") {
		return `"` + path + `"`
	}
	return path
}
