package watch

import (
	"io/fs"
	"mime"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/internal/markdown"
)

// Open is [source.Open], with every read from disk watched.
func (w *Watcher) Open(name, extends string) (*source.Book, error) {
	for _, name := range []string{name, extends} {
		if filepath.IsAbs(name) {
			w.want(name)
			w.want(filepath.Join(name, source.BookFile))
		}
	}
	book, err := source.Open(name, extends)
	if err != nil {
		return nil, err
	}
	if book.Dir != "" {
		book.FS = w.Folder(book.Dir, book.FS)
	}
	open := book.Options.Open
	book.Options.Open = func(from, ref string) (fs.FS, string, error) {
		folder, name, err := open(from, ref)
		switch {
		case err != nil && filepath.IsAbs(ref):
			w.want(filepath.Clean(ref))
		case err != nil && filepath.IsAbs(from):
			w.want(filepath.Join(from, ref))
		case err == nil && filepath.IsAbs(name):
			folder = w.Folder(name, folder)
		}
		return folder, name, err
	}
	return book, nil
}

// MayChangeBook reports whether a new file may change a book: a note, some tool's settings, or an image, which is found by its name alone.
func MayChangeBook(name string) bool {
	extension := filepath.Ext(name)
	return markdown.IsFile(name) || markdown.IsNotionDatabase(name) ||
		slices.Contains([]string{".gitignore", ".yml", ".yaml", ".toml", ".json"}, extension) ||
		strings.HasPrefix(mime.TypeByExtension(extension), "image/")
}

// Within returns absolute paths as the book in a folder names its files. It returns nil if any lies elsewhere.
func Within(dir string, paths []string) (names []string) {
	for _, path := range paths {
		name, err := filepath.Rel(dir, path)
		if err != nil || !filepath.IsLocal(name) {
			return nil
		}
		names = append(names, filepath.ToSlash(name))
	}
	return names
}
