package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/cmd/internal/terminal"
	"github.com/rulewright/rulewright/cmd/internal/typeset"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

type pdfCommand struct {
	bookArgument
	editionFlags
	Output  string    `short:"o" placeholder:"FILE" help:"The PDF to write (default: rulebook.pdf, handout.pdf or cards.pdf)."`
	Paper   string    `default:"a4" placeholder:"SIZE" help:"a4, letter, a5, or any size, such as 6x9in or 170x240mm (default: ${default})."`
	Columns *int      `placeholder:"N" help:"Columns on a page, from 1 to 3 (default: what suits the paper)."`
	Print   bool      `xor:"print" help:"Make a printer's interior: bleed, a gutter, pages in fours, and no cover."`
	Only    []string  `xor:"only" sep:"none" placeholder:"CHAPTER" help:"Set one chapter as a handout, by its title or file. May be repeated."`
	Cards   cardsFlag `xor:"print,only" placeholder:"[QUERY]" help:"Set a deck of poker-sized cards: every entry, or what a search finds."`
	Source  string    `placeholder:"DIR" help:"Write the Typst source into this folder, and no PDF unless -o names one."`
}

// A cardsFlag may come with a query or without.
type cardsFlag struct {
	given bool
	query string
}

func (f *cardsFlag) Decode(ctx *kong.DecodeContext) error {
	f.given = true
	if !ctx.Scan.Peek().IsValue() {
		return nil
	}
	return ctx.Scan.PopValueInto("query", &f.query)
}

func (*pdfCommand) Help() string {
	return `Needs Typst (https://typst.app) on the PATH. A theme.typ beside book.toml restyles the book. ` +
		`A run that fails leaves the last PDF as it was.

Examples:

	rulewright pdf my-book -o my-book.pdf --paper letter
	rulewright pdf my-book --print --paper 6x9in
	rulewright pdf my-book --only Combat
	rulewright pdf my-book --cards "fire -wall"
	rulewright pdf my-book --source design`
}

func (cmd *pdfCommand) Validate() error {
	if cmd.Columns != nil && (*cmd.Columns < 1 || *cmd.Columns > 3) {
		return errors.New("--columns must be 1, 2 or 3")
	}
	if cmd.Output != "" && !strings.EqualFold(filepath.Ext(cmd.Output), ".pdf") {
		return fmt.Errorf("--output: the name of a PDF ends in .pdf, and %s does not", cmd.Output)
	}
	return nil
}

func (cmd *pdfCommand) Run(c *console) error {
	start := time.Now()
	wantsPDF := cmd.Source == "" || cmd.Output != ""
	if err := typeset.Check(); wantsPDF && err != nil {
		return err
	}
	files, what, err := cmd.source(c)
	if err != nil {
		return err
	}
	if cmd.Source != "" {
		if err := safefile.Create(cmd.Source, files); err != nil {
			return err
		}
		command := "typst compile " + filepath.Join(cmd.Source, "book.typ")
		if typeset.HasFonts(files) {
			command += " --font-path " + cmd.Source
		}
		c.out.Line("Wrote the source of %s. Set it with: %s", what, command)
	}
	if !wantsPDF {
		return nil
	}
	name := "rulebook"
	if cmd.Cards.given {
		name = "cards"
	} else if cmd.Only != nil {
		name = "handout"
	}
	output := cmp.Or(cmd.Output, cmd.fileName(name, ".pdf"))
	if err := c.typeset(files, output); err != nil {
		return err
	}
	c.out.Line("Set %s in %.1f s: %s", what, time.Since(start).Seconds(), output)
	return nil
}

// source returns what Typst is to set, and what to call that.
func (cmd *pdfCommand) source(c *console) (files map[string][]byte, what string, err error) {
	result, err := cmd.compileSince(c, cmd.bookArgument)
	if err != nil {
		return nil, "", err
	}
	if err := c.reportBeforeWriting(result, false); err != nil {
		return nil, "", err
	}
	opts := site.TypstOptions{
		Template: themes.Typst(), Theme: result.TypstTheme, Assets: result.Assets, Previous: result.Previous, Paper: cmd.Paper,
		Only: cmd.Only, Print: cmd.Print,
	}
	if cmd.Columns != nil {
		opts.Columns = *cmd.Columns
	}
	what = result.Book.Info.Title
	if cmd.Only != nil {
		what = "a handout from " + what
	}
	if cmd.Cards.given {
		if opts.Cards, err = deck(result.Book, cmd.Cards.query); err != nil {
			return nil, "", err
		}
		what = "cards for " + terminal.Count(len(opts.Cards), "entry", "entries") + " of " + what
	}
	job := c.startScaling()
	defer job.finish()
	opts.Progress, opts.Warn = job.progress, job.warn
	files, err = site.Typst(result.Book, opts)
	return files, what, err
}

// deck returns the ids of the entries that have all of a query, in the book's order.
func deck(book *schema.Book, query string) (ids []string, err error) {
	query, found := strings.TrimSpace(query), map[string]bool{}
	if query != "" {
		index, err := site.NewIndex(book, "")
		if err != nil {
			return nil, err
		}
		defer index.Close()
		hits, err := index.Search(query, 0)
		if err != nil {
			return nil, err
		}
		for _, hit := range hits {
			found[hit.ID] = !hit.Partial
		}
	}
	for entry := range book.All() {
		if query == "" || found[entry.ID] {
			ids = append(ids, entry.ID)
		}
	}
	if ids == nil && query == "" {
		return nil, fmt.Errorf("%s has no entries to make cards of", book.Info.Title)
	} else if ids == nil {
		return nil, fmt.Errorf("no entry of %s matches %q (to name a book, put it before --cards)", book.Info.Title, query)
	}
	return ids, nil
}

func (c *console) typeset(files map[string][]byte, output string) error {
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	status := "Setting about " + terminal.Count(typeset.Pages(files), "page", "pages")
	stop := c.err.Progress(func() string { return status })
	pdf, warnings, err := typeset.PDF(ctx, files)
	stop()
	for _, warning := range warnings {
		c.err.Line("%s", warning)
	}
	if refusal, ok := errors.AsType[typeset.Refusal](err); ok {
		for line := range strings.SplitSeq(string(refusal), "\n") {
			c.err.Line("%s", line)
		}
		c.err.Line("Typst could not set the book, so %s was not written.", output)
		return errFaulty
	} else if err != nil {
		return err
	}
	return writeBookFile(output, pdf)
}
