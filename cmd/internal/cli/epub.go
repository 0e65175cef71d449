package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

type epubCommand struct {
	bookArgument
	editionFlags
	Output string `short:"o" placeholder:"FILE" help:"The EPUB to write (default: rulebook.epub)."`
}

func (*epubCommand) Help() string {
	return `E-readers and phones open an EPUB offline, with no browser. A run that fails leaves the last one as it was.

Example:

	rulewright epub my-book -o my-book.epub`
}

func (cmd *epubCommand) Validate() error {
	if cmd.Output != "" && !strings.EqualFold(filepath.Ext(cmd.Output), ".epub") {
		return fmt.Errorf("--output: the name of an EPUB ends in .epub, and %s does not", cmd.Output)
	}
	return nil
}

func (cmd *epubCommand) Run(c *console) error {
	result, err := cmd.compileSince(c, cmd.bookArgument)
	if err != nil {
		return err
	}
	if err := c.reportBeforeWriting(result, false); err != nil {
		return err
	}
	job := c.startScaling()
	data, err := site.EPUB(result.Book, site.EPUBOptions{
		Theme: themes.EPUB(), Assets: result.Assets, Previous: result.Previous, Progress: job.progress, Warn: job.warn,
	})
	job.finish()
	if err != nil {
		return err
	}
	output := cmp.Or(cmd.Output, cmd.fileName("rulebook", ".epub"))
	if err := writeBookFile(output, data); err != nil {
		return err
	}
	c.out.Line("Wrote %s for e-readers: %s (%.1f MB)", result.Book.Info.Title, output, max(float64(len(data))/1e6, 0.1))
	return nil
}
