package source

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/dsl"
)

// Compile compiles the book. The files that its diagnostics name open from the
// working directory.
func (b *Book) Compile() (*compiler.Result, error) {
	result, err := compiler.Compile(b.FS, b.Options)
	if err != nil {
		return nil, b.locateError(err)
	}
	b.locate(result.Diagnostics)
	return result, nil
}

// Format is [compiler.Format], with diagnostics as those of [Book.Compile].
func (b *Book) Format() (map[string][]byte, []dsl.Diagnostic, error) {
	changed, diagnostics, err := compiler.Format(b.FS, b.Options)
	if err != nil {
		return nil, nil, b.locateError(err)
	}
	b.locate(diagnostics)
	return changed, diagnostics, nil
}

// Learn is [compiler.Learn], which tries the bundled games.
func (b *Book) Learn() (*compiler.Learned, error) {
	learned, err := compiler.Learn(b.FS, b.Options, content.Names()...)
	if err != nil {
		return nil, b.locateError(err)
	}
	b.locate(learned.Slips)
	return learned, nil
}

// Path returns the path by which a user opens a file of the book, or one of a
// base, named as the compiler names it.
func (b *Book) Path(file string) string {
	if filepath.IsAbs(file) {
		return b.shorten(file)
	}
	if first, _, nested := strings.Cut(file, "/"); nested && isBundled(first) {
		if _, err := fs.Stat(b.FS, file); err != nil {
			return file
		}
	}
	if b.Dir == "" {
		return filepath.ToSlash(filepath.Join(b.Options.Name, file))
	}
	return b.shorten(filepath.Join(b.Dir, file))
}

func (b *Book) shorten(path string) string {
	if here, err := workingDir(); err == nil {
		if short, err := filepath.Rel(here, path); err == nil && (filepath.IsLocal(short) || !b.absolute) {
			return short
		}
	}
	return filepath.Clean(path)
}

func (b *Book) locate(diagnostics []dsl.Diagnostic) {
	paths := map[string]string{}
	for i := range diagnostics {
		d := &diagnostics[i]
		if _, ok := paths[d.File]; !ok {
			paths[d.File] = b.Path(d.File)
		}
		d.File = paths[d.File]
	}
}

func (b *Book) locateError(err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has its path in the text already
		return &fs.PathError{Op: "cannot read", Path: b.Path(pathErr.Path), Err: pathErr.Err}
	}
	return err
}
