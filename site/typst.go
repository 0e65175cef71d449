package site

import (
	"errors"
	"io/fs"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/typst"
)

// TypstOptions says how a book is to be typeset.
type TypstOptions struct {
	// Template is required. Pass themes.Typst().
	Template fs.FS
	// Theme is the text of the book's theme.typ.
	Theme string
	// Assets has the book's pictures and fonts, and what its theme names, as in [Options].
	Assets schema.Assets
	// Previous, if there, is the earlier edition, whose differences are set as errata.
	Previous *schema.Book
	// Paper is a name such as "a5" or "letter", or a size such as "6x9in" or "170x240mm". Left out, it is "a4".
	Paper string
	// Columns is the number on a page. Left out, it suits the paper.
	Columns int
	// Cards, if there, has the ids of entries to set as a deck, in place of the book.
	Cards []string
	// Only, if there, has the titles or files of the chapters to set as a handout, in place of the book.
	Only []string
	// Print asks for a printer's interior: bleed, a gutter, pages in fours, no cover and no colour on links.
	Print bool
	// Progress, if there, is called as pictures are scaled, from several goroutines at once.
	Progress func(done, total int)
	// Warn, if there, is told of each font that Typst cannot read, and of pictures too coarse to print.
	Warn func(message string)
}

// Typst returns a book as the source of a PDF, by slash-separated path:
// book.typ, which is the file to compile, and all that it reads. Images are
// under pictures/, at their printed size, and one that is empty is set as its
// description. Typst must be told to look for fonts in the same folder.
func Typst(book *schema.Book, opts TypstOptions) (map[string][]byte, error) {
	if opts.Template == nil {
		return nil, errors.New("site: TypstOptions.Template is nil; pass themes.Typst()")
	}
	if opts.Warn == nil {
		opts.Warn = func(string) {}
	}
	return typst.Files(book, typst.Options(opts))
}
