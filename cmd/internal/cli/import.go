package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/imported"
	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/starter"
	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/markdown"
)

type importCommand struct {
	File   string `arg:"" help:"The manuscript: a .docx, .md, .txt, .xlsx or .csv file."`
	System string `placeholder:"NAME" help:"The game: a bundled name, or the path of a system or a book. Without one, there are no entries."`
	Out    string `short:"o" required:"" placeholder:"DIR" help:"The folder for the book. Nothing of yours in it is overwritten."`
	Update bool   `help:"Take the next draft: merge it with your edits to the book, and print what changed."`

	Prefer    string `enum:",book,draft" default:"" placeholder:"SIDE" help:"With --update: who wins a conflict, book or draft."`
	Rewritten bool   `help:"With --update: take the file although it has little of the book's text."`
}

func (*importCommand) Help() string {
	return `Restores headings, lists, tables and entries, keeps every word, and says what it was unsure of.

Examples:

	rulewright import draft.docx --system ` + content.Default + ` -o my-book
	rulewright import draft-2.docx -o my-book --update
	rulewright import bestiary.xlsx --system ` + content.Default + ` -o my-bestiary`
}

func (cmd *importCommand) Run(c *console) error {
	switch isBook := isFile(cmd.Out, source.BookFile); {
	case markdown.IsFile(cmd.File) && isInside(cmd.Out, cmd.File):
		return fmt.Errorf("%s lies in %s, where it would be read as one more chapter: choose another folder", cmd.File, cmd.Out)
	case isBook && cmd.Update:
		return cmd.update(c)
	case isBook:
		return cmd.refuse(c)
	case cmd.System == "" && cmd.Update:
		return fmt.Errorf("%s has no %s, so there is no book to update: leave out --update to start one", cmd.Out, source.BookFile)
	}
	return cmd.create(c)
}

func (cmd *importCommand) create(c *console) error {
	system, err := cmd.findGame()
	if err != nil {
		return err
	}
	base := filepath.Base(cmd.File)
	book, err := cmd.read(c, system, starter.TitleFor(strings.TrimSuffix(base, filepath.Ext(base))))
	if err != nil {
		return err
	}
	if err := safefile.MakeFolder(cmd.Out); err != nil {
		return err
	}
	game := &starter.Base{}
	if system != "" {
		ref, err := source.Reference(cmd.Out, system)
		if err != nil {
			return err
		}
		if game = (&starter.Base{Key: "system", Ref: ref}); ref == "." {
			game = nil
		}
	}
	if err := imported.Create(cmd.Out, book.Files, map[string][]byte{source.BookFile: starter.BookFile(book.Title, game)}); err != nil {
		return err
	}
	result, err := c.compile(cmd.Out, "")
	if err != nil {
		return err
	}
	return cmd.conclude(c, book, result)
}

// findGame returns "" for a new book that has no game.
func (cmd *importCommand) findGame() (string, error) {
	switch {
	case cmd.System != "":
		return source.Find(cmd.System)
	case isFile(cmd.Out, "system.toml"):
		return source.Real(cmd.Out)
	}
	return "", nil
}

// read imports the manuscript in memory.
func (cmd *importCommand) read(c *console, system, title string) (*compiler.Imported, error) {
	file, err := os.Open(cmd.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	bases := source.InMemory(nil)
	defer bases.Close()
	opts := compiler.ImportOptions{Name: cmd.File, Title: title, System: system, Open: bases.Options.Open}
	if markdown.IsFile(cmd.File) {
		beside, err := os.OpenRoot(filepath.Dir(cmd.File))
		if err != nil {
			return nil, err
		}
		defer beside.Close()
		opts.Images = beside.FS()
	}
	defer c.err.Progress(func() string { return "Reading the manuscript" })()
	return compiler.Import(file, opts)
}

// conclude says what was found and what was guessed. Errors are shown at once,
// since the book will not build with them.
func (cmd *importCommand) conclude(c *console, book *compiler.Imported, result *compiler.Result) error {
	const mostNotes = 100
	for _, note := range book.Notes[:min(len(book.Notes), mostNotes)] {
		place := cmd.File
		if note.Line > 0 {
			place += fmt.Sprintf(":%d", note.Line)
		}
		c.err.Line("%s: note: %s", place, note.Message)
	}
	if more := len(book.Notes) - mostNotes; more > 0 {
		c.err.Line("… and %s.", terminal.Count(more, "more note", "more notes"))
	}
	c.err.Line("Imported %s into %s: %s.", cmd.File, cmd.Out, show.Contents(result.Book))
	for _, sentence := range imported.EmptyKinds(book, result.Book) {
		c.err.Line("  %s", sentence)
	}
	if len(result.Book.Kinds) == 0 && !cmd.Update {
		c.err.Line("It has no game, and so no entries. To have them found and checked, import it with --system.")
	}
	if len(result.Diagnostics) > 0 && !result.Failed() {
		c.err.Line("It has %s: \"rulewright check %s\" lists them.", diagnostics.Tally(result.Diagnostics), cmd.Out)
	}
	return c.stopAtErrors(result)
}

func isInside(dir, file string) bool {
	dir, dirErr := source.Real(dir)
	file, fileErr := source.Real(file)
	relative, err := filepath.Rel(dir, file)
	return errors.Join(dirErr, fileErr, err) == nil && filepath.IsLocal(relative)
}
