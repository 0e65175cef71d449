package site

import (
	"errors"
	"io/fs"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/epub"
)

// EPUBOptions says what an EPUB is made from besides its book.
type EPUBOptions struct {
	// Theme is required. Pass themes.EPUB().
	Theme fs.FS
	// Assets has the book's pictures and fonts, as in [Options].
	Assets schema.Assets
	// Previous, if there, is the earlier edition, whose differences are set as errata.
	Previous *schema.Book
	// Progress, if there, is called as pictures are scaled, from several goroutines at once.
	Progress func(done, total int)
	// Warn, if there, is told of each picture that e-readers cannot show.
	Warn func(message string)
}

// EPUB returns a book as a file of EPUB 3, with no script. The same input gives the same bytes.
func EPUB(book *schema.Book, opts EPUBOptions) ([]byte, error) {
	if opts.Theme == nil {
		return nil, errors.New("site: EPUBOptions.Theme is nil; pass themes.EPUB()")
	}
	if opts.Warn == nil {
		opts.Warn = func(string) {}
	}
	return epub.Write(book, epub.Options(opts))
}
