// Package build turns a compiled book into all of its outputs.
package build

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/rulewright/rulewright/cmd/internal/output"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

// IndexDir is the subfolder of the output that holds the search index.
const IndexDir = "index.bleve"

// Options are the choices of [Write].
type Options struct {
	GoPackage string
	// Site needs no theme and no index.
	Site site.Options
	// Secrets says that the book is the game master's copy.
	Secrets bool
	// Waiting is called if another build holds the folder, and Wrote, from
	// several goroutines, after each file.
	Waiting func()
	Wrote   func(path string, size int)
}

// Write puts every output of a book into the folder dir. If it fails, the
// folder keeps its last good output.
func Write(book *schema.Book, dir string, opts Options) (summary output.Summary, err error) {
	folder, err := output.Open(dir, opts.Waiting)
	if err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	if opts.Secrets { // another build may have ended while this one waited
		if err := cmp.Or(CheckSecretDestination(dir), folder.Write(secretsFile, []byte(secretsWarning))); err != nil {
			return summary, err
		}
	}
	indexDir, err := folder.Unstable(IndexDir)
	if err != nil {
		return summary, err
	}

	write := func(path string, data []byte) error {
		defer opts.Wrote(path, len(data))
		return folder.Write(path, data)
	}
	var outputs errgroup.Group
	outputs.Go(func() error {
		return compiler.WriteData(book, compiler.DataOptions{GoPackage: opts.GoPackage}, write)
	})
	outputs.Go(func() error {
		index := site.LazyIndex(book, indexDir) // so that pages are written while it waits for the disk
		options := opts.Site
		options.Theme, options.Index, options.Cache = themes.Default(), index, site.CacheOf(folder.Recall)
		rendered, err := site.Render(book, options, write), index.Close()
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // its path is a staged one, which the user never sees
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", filepath.Join(dir, IndexDir), err)
		}
		return rendered
	})
	if err := outputs.Wait(); err != nil {
		return summary, err
	}
	return folder.Commit()
}

// CheckDestination refuses an output folder that holds the sources of a book.
// A folder of output is never read as chapters, so they would drop out of it.
func CheckDestination(dir string) error {
	resolved, err := source.Real(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if source.Holds(resolved, source.BookFile) {
		return fmt.Errorf("%s is a book, so it cannot hold the output: try -o %s", dir, filepath.Join(dir, "dist"))
	}
	if source.Holds(resolved, compiler.OutputMarker) || !insideBook(resolved) {
		return nil
	}
	return fs.WalkDir(os.DirFS(resolved), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && markdown.IsFile(name) {
			return fmt.Errorf("%s holds the chapter %s, so it cannot hold the output: choose another folder with -o", dir, name)
		}
		return err
	})
}

func insideBook(dir string) bool {
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		if source.Holds(parent, source.BookFile) {
			return true
		}
	}
	return false
}
