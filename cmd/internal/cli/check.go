package cli

import (
	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/dsl"
)

type checkCommand struct {
	ownBookArgument
	secretsFlag
	Strict bool   `help:"Exit with status 1 at warnings too."`
	Fix    bool   `help:"First correct each mistake that has one right answer, such as a misspelt word."`
	Format string `enum:"text,json,github" default:"text" placeholder:"FORMAT" help:"text (the default), json, or github for a workflow."`
}

func (*checkCommand) Help() string {
	return `An error is text that cannot be read, or a binding rule broken. A warning is an entry that contradicts the game.

Examples:

	rulewright check my-idea.md
	rulewright check my-book --fix
	rulewright check my-book --strict --format json`
}

func (cmd *checkCommand) Run(c *console) error {
	if cmd.Fix {
		out := c.out
		if cmd.Format != "text" {
			out = c.err // a program reads the other
		}
		if err := fix(cmd.Book, cmd.Extends, cmd.Secrets, out); err != nil {
			return err
		}
	}
	result, err := c.compileCopy(cmd.Book, cmd.Extends, nil, cmd.Secrets)
	if err != nil {
		return err
	}
	c.reportLeftOut(result)
	switch cmd.Format {
	case "json":
		err = c.printJSON(map[string]any{"diagnostics": append([]dsl.Diagnostic{}, result.Diagnostics...)})
	case "github":
		err = diagnostics.GitHub(c.out, result.Diagnostics)
	default:
		err = diagnostics.Text(c.out, result.Diagnostics)
	}
	switch {
	case err != nil:
		return err
	case cmd.Format == "json":
	case len(result.Diagnostics) > 0:
		c.err.Line("%s.", diagnostics.Tally(result.Diagnostics))
	default:
		c.err.Line("No mistakes in %s: %s.", result.Book.Info.Title, show.Entries(result.Book))
	}
	if faulty(result, cmd.Strict) {
		return errFaulty
	}
	return nil
}
