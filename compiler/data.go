package compiler

import (
	"cmp"

	"github.com/rulewright/rulewright/compiler/internal/emit"
	"github.com/rulewright/rulewright/schema"
)

// DataOptions are the choices of [WriteData].
type DataOptions struct {
	// GoPackage names the package of go/rules.go. Empty means "rules".
	GoPackage string
}

// WriteData gives write each of a book's files for tool authors: under data/,
// rules.json with its schema and TypeScript types, the formulas as an ES module
// and a CSV for each kind; and go/rules.go. Paths are slash-separated, and write
// may keep the bytes. Nothing is written unless rules.json fits its schema.
func WriteData(book *schema.Book, opts DataOptions, write func(path string, data []byte) error) error {
	return emit.Files(book, cmp.Or(opts.GoPackage, "rules"), write)
}
