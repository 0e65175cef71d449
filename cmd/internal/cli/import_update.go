package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/rulewright/rulewright/cmd/internal/imported"
	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/starter"
	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/schema"
)

// An update is a next draft that has been read and merged, but not written.
type update struct {
	*imported.Plan
	before *schema.Book
	draft  *compiler.Imported
}

func (cmd *importCommand) plan(c *console) (*update, error) {
	safefile.Sweep(cmd.Out, ".", "images")
	before, err := c.compile(cmd.Out, "")
	if err != nil {
		return nil, err
	}
	if err := cmd.confirmGame(before.Book.Info.System); err != nil {
		return nil, err
	}
	// The book's own game counts, with whatever its system.toml adds.
	system := ""
	if imported.HasGame(before) {
		if system, err = source.Real(cmd.Out); err != nil {
			return nil, err
		}
	}
	draft, err := cmd.read(c, system, before.Book.Info.Title)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(cmd.Out)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	plan, err := imported.NewPlan(root.FS(), draft.Files,
		imported.Options{Dir: cmd.Out, Prefer: imported.Choice(cmd.Prefer), Rewritten: cmd.Rewritten})
	return &update{plan, before.Book, draft}, err
}

// refuse answers an import into a book without --update, which it advises only for what looks like the next draft.
func (cmd *importCommand) refuse(c *console) error {
	advice := "choose another folder"
	if _, err := cmd.plan(c); err == nil && isFile(cmd.Out, imported.RecordFile) {
		advice = "add --update to take this draft into it"
	}
	return fmt.Errorf("%s is a book already, so nothing was written: %s", cmd.Out, advice)
}

func (cmd *importCommand) update(c *console) error {
	next, err := cmd.plan(c)
	if errors.Is(err, imported.ErrUnrelated) {
		return fmt.Errorf("%s %w, and nothing was written: import it into another folder, "+
			"or add --rewritten if it is to replace the imported chapters", cmd.File, err)
	} else if err != nil {
		return err
	}
	if next.Conflicts != nil {
		return cmd.showConflicts(c, next.Conflicts)
	}
	if err := safefile.Apply(cmd.Out, next.Changes...); err != nil {
		return adviseRerun(err)
	}
	after, err := c.compile(cmd.Out, "")
	if err != nil {
		return err
	}
	for _, line := range next.Lines {
		c.err.Line("%s", line)
	}
	for line := range strings.Lines(schema.Compare(next.before, after.Book).Markdown()) {
		c.out.Line("%s", strings.TrimSuffix(line, "\n"))
	}
	return cmd.conclude(c, next.draft, after)
}

func (cmd *importCommand) showConflicts(c *console, conflicts []imported.Conflict) error {
	for _, conflict := range conflicts {
		switch file := filepath.Join(cmd.Out, conflict.File); {
		case conflict.Line > 0:
			c.err.Line("%s:%d: you and the draft both changed this", file, conflict.Line)
			c.err.Line("   book: %s", excerpt(conflict.Book, conflict.Draft))
			c.err.Line("  draft: %s", excerpt(conflict.Draft, conflict.Book))
		case conflict.Book == "":
			c.err.Line("%s: you deleted this chapter, and the draft changes it", file)
		default:
			c.err.Line("%s: you edited this chapter, and the draft no longer has it", file)
		}
	}
	return fmt.Errorf("the book and the draft conflict in %s, so nothing was written: make the two agree, "+
		"or add --prefer book or --prefer draft", terminal.Count(len(conflicts), "place", "places"))
}

// excerpt returns one line of a text, from a little before where it parts from another.
func excerpt(text, other string) string {
	const before, longest = 5, 20 // words
	words, others, same := strings.Fields(text), strings.Fields(other), 0
	if len(words) == 0 {
		return "(removed)"
	}
	for same < min(len(words), len(others)) && words[same] == others[same] {
		same++
	}
	if same > before+1 {
		words = slices.Replace(words, 0, same-before, "…")
	}
	if len(words) > longest {
		words = append(words[:longest], "…")
	}
	return strings.Join(words, " ")
}

// confirmGame refuses a --system that is not the game of the book to update.
func (cmd *importCommand) confirmGame(game string) error {
	if cmd.System == "" {
		return nil
	}
	system, err := source.Find(cmd.System)
	if err != nil {
		return err
	}
	probe := source.InMemory(fstest.MapFS{source.BookFile: {Data: starter.BookFile("Probe", &starter.Base{Key: "system", Ref: system})}})
	defer probe.Close()
	result, err := probe.Compile()
	if err == nil && result.Book.Info.System != game {
		return fmt.Errorf("%s is not a book of %s, so nothing was written: leave out --system, or change its %s",
			cmd.Out, cmd.System, source.BookFile)
	}
	return err
}
