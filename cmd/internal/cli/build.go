package cli

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rulewright/rulewright/cmd/internal/build"
	"github.com/rulewright/rulewright/cmd/internal/output"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

type buildCommand struct {
	bookArgument
	editionFlags
	Output    string `short:"o" default:"dist" placeholder:"DIR" help:"The folder to write (default: ${default})."`
	Strict    bool   `help:"Stop at warnings too."`
	GoPackage string `default:"rules" placeholder:"NAME" help:"The package name of go/rules.go (default: ${default})."`
}

func (*buildCommand) Help() string {
	return `Writes site/, rulebook.html, data/, go/ and index.bleve/ into the output folder. ` +
		`A book with errors writes nothing, and no file of yours in that folder is ever touched.

Examples:

	rulewright build
	rulewright build my-book -o public --strict
	rulewright build --secrets -o gm-copy
	rulewright build --since first-printing/rules.json`
}

func (cmd *buildCommand) Validate() error {
	if !token.IsIdentifier(cmd.GoPackage) || slices.Contains([]string{"_", "main", "init"}, cmd.GoPackage) {
		return fmt.Errorf("--go-package: %q cannot name a Go package that others import", cmd.GoPackage)
	}
	if cmd.Output == "" {
		return errors.New("--output needs the name of a folder")
	}
	return nil
}

func (cmd *buildCommand) Run(c *console) error {
	start := time.Now()
	if err := build.CheckDestination(cmd.Output); err != nil {
		return err
	}
	if cmd.Secrets {
		if err := build.CheckSecretDestination(cmd.Output); err != nil {
			return err
		}
	}
	result, err := cmd.compileSince(c, cmd.bookArgument)
	if err != nil {
		return err
	}
	if err := cmd.spareChapters(result.Book); err != nil {
		return err
	}
	if err := c.reportBeforeWriting(result, cmd.Strict); err != nil {
		return err
	}
	counts, title, learnable := countsOf(result), result.Book.Info.Title, result.Learnable()
	progress := newBuildProgress(result.Assets)
	summary, err := cmd.write(c, result.Book, site.Options{Assets: result.Assets, Previous: result.Previous}, progress)
	if err != nil {
		return err
	}

	counts += fmt.Sprintf(", %d of %d files written", summary.Changed, summary.Files)
	if summary.Removed > 0 {
		counts += fmt.Sprintf(", %d removed", summary.Removed)
	}
	c.err.Line("Built %s in %.1f s: %s.", title, time.Since(start).Seconds(), counts)
	if cmd.Secrets {
		c.err.Line("This copy has the secrets, so do not publish %s.", cmd.Output)
	}
	if cmd.Book == "" && !source.Holds(".", source.BookFile) && source.HoldsNotes(".") {
		c.err.Line(`That is the bundled book. To build the notes in this folder, run "rulewright build ."`)
	}
	if learnable {
		c.err.Line("Some entries repeat one shape. For lists and data of them, run: rulewright learn %s",
			shellWord(cmp.Or(cmd.Book, ".")))
	}
	c.out.Line("%s", advice(cmd.Output, progress.singleFile.Load()))
	return nil
}

// spareChapters refuses an output folder that holds chapters of a book with no book.toml, by which it could be known sooner.
func (cmd *buildCommand) spareChapters(book *schema.Book) error {
	folder, err := source.Real(cmd.Book)
	out, outErr := source.Real(cmd.Output)
	if err != nil || outErr != nil {
		return nil //nolint:nilerr // the book is a bundled one, or the folder is new
	}
	for _, chapter := range book.Chapters {
		within, err := filepath.Rel(out, filepath.Join(folder, chapter.File))
		if err == nil && filepath.IsLocal(within) && strings.HasPrefix(out, folder) && isFile(out, within) {
			return fmt.Errorf("%s holds the chapter %s, so it cannot hold the output: choose another folder with -o", cmd.Output, within)
		}
	}
	return nil
}

// write takes no compiler.Result, which holds twice as much as its book.
func (cmd *buildCommand) write(c *console, book *schema.Book, pages site.Options, progress *buildProgress) (output.Summary, error) {
	stop := c.err.Progress(progress.String)
	defer stop()
	return build.Write(book, cmd.Output, build.Options{
		Site:      pages,
		Secrets:   cmd.Secrets,
		GoPackage: cmd.GoPackage,
		Waiting:   func() { c.err.Line("Waiting for another build into %s to end.", cmd.Output) },
		Wrote:     progress.wrote,
	})
}
