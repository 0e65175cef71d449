// Package typst writes a book as Typst source. It turns the HTML of a volume's
// passages into calls of a template, which alone knows of type and looks.
package typst

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/volume"
)

// Options are those of package site.
type Options struct {
	Template fs.FS
	Theme    string
	Assets   schema.Assets
	Previous *schema.Book
	Paper    string
	Columns  int
	Cards    []string
	Only     []string
	Print    bool
	Progress func(done, total int)
	Warn     func(message string)
}

// preamble reads theme.typ twice, since importing a file brings only its
// definitions, and evaluating it in front of the book applies only its rules.
const preamble = `#import "template.typ": *
#import "theme.typ": *
#show: book
#show: body => eval(read("theme.typ") + "\n#body", mode: "markup", scope: (body: body))

`

// Files returns book.typ and all that it reads.
func Files(book *schema.Book, opts Options) (map[string][]byte, error) {
	d, err := write(book, opts)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"theme.typ": []byte(opts.Theme)}
	source, err := d.addPictures(files, opts)
	if err != nil {
		return nil, err
	}
	files["book.typ"] = []byte(source)
	fonts, err := d.addFonts(files, opts)
	if err != nil {
		return nil, err
	}
	if files["book.json"], err = json.MarshalIndent(d.settings(opts, fonts), "", "  "); err != nil {
		return nil, err
	}
	for name := range opts.Assets {
		if strings.HasPrefix(name, "print/") { // which theme.typ names
			if files[name], err = opts.Assets.Read(name); err != nil {
				return nil, fmt.Errorf("reading a file of the theme: %w", err)
			}
		}
	}
	err = fs.WalkDir(opts.Template, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = fs.ReadFile(opts.Template, path)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading the template: %w", err)
	}
	return files, nil
}

// write makes the book, the handout or the deck that the options ask for.
func write(book *schema.Book, opts Options) (d *document, err error) {
	d = &document{printed: map[string]float64{}, labelled: map[string]bool{}, isDeck: len(opts.Cards) > 0}
	if d.sheet, err = newSheet(opts); err != nil {
		return nil, err
	}
	d.out.WriteString(preamble)
	switch {
	case d.isDeck && (opts.Print || len(opts.Only) > 0):
		return nil, errors.New("a deck of cards is neither a printer's interior nor a handout")
	case d.isDeck:
		if d.Volume, err = volume.Deck(book, opts.Assets, opts.Previous, opts.Cards); err != nil {
			return nil, err
		}
		d.deck()
	case len(opts.Only) > 0:
		if d.Volume, err = volume.Excerpt(book, opts.Assets, opts.Only); err != nil {
			return nil, err
		}
		d.handout()
	default:
		d.Volume = volume.Whole(book, opts.Assets, opts.Previous)
		d.book(!opts.Print)
	}
	if opts.Print {
		d.out.WriteString("\n#blank-pages()\n")
	}
	return d, nil
}
