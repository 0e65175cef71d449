package lsp

import (
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/internal/lists"
)

// bundledScheme addresses the bundled books' files, which are on no disk: rulewright:///BOOK/FILE.
const bundledScheme = "rulewright"

// A file is one of a book's. The book is named as [source.Find] names it.
type file struct{ book, name string }

// locate finds the book that a URI is in: the nearest folder with a book.toml.
// It also gives that folder as the editor spells it, which may be through a link.
func locate(uri string) (in file, spelt string, ok bool) {
	address, err := url.Parse(uri)
	if err == nil && address.Scheme == bundledScheme {
		in.book, in.name, ok = strings.Cut(strings.TrimPrefix(address.Path, "/"), "/")
		return in, in.book, ok
	} else if err != nil || address.Scheme != "file" {
		return file{}, "", false
	}
	path := pathOf(address)
	for dir := path; filepath.IsAbs(dir); dir = filepath.Dir(dir) {
		if source.Holds(dir, source.BookFile) {
			book, err := source.Real(dir)
			name, _ := filepath.Rel(dir, path) // both are absolute
			return file{book, asStored(dir, filepath.ToSlash(name))}, dir, err == nil
		} else if dir == filepath.Dir(dir) {
			break
		}
	}
	// A system.toml with no book beside it may be another book's base.
	book, err := source.Real(filepath.Dir(path))
	return file{book, source.SystemFile}, filepath.Dir(path), err == nil && filepath.Base(path) == source.SystemFile
}

// asStored spells a path within a folder as the disk does. On a Mac or Windows an editor may open a file with its accents
// composed otherwise, or in other capitals, and the book would then have it twice.
func asStored(dir, name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		entries, _ := os.ReadDir(dir) // an unsaved file's folder need not be there
		names := lists.Map(entries, fs.DirEntry.Name)
		if !slices.Contains(names, part) {
			_, err := os.Lstat(filepath.Join(dir, part))
			composed, ignoresCase := norm.NFC.String(part), err == nil
			parts[i] = cmp.Or(lists.Find(names, func(stored string) bool {
				stored = norm.NFC.String(stored)
				return stored == composed || ignoresCase && strings.EqualFold(stored, composed)
			}), part)
		}
		dir = filepath.Join(dir, parts[i])
	}
	return strings.Join(parts, "/")
}

func pathOf(address *url.URL) string {
	switch {
	case runtime.GOOS != "windows":
		return filepath.Clean(address.Path)
	case address.Host != "":
		return filepath.Clean("//" + address.Host + address.Path)
	}
	return filepath.Clean(strings.TrimPrefix(address.Path, "/")) // as in /c:/books
}

// uriOf addresses a file of a folder, or of a bundled book.
func uriOf(book, name string) string {
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(book, name))}
	if share, remote := strings.CutPrefix(address.Path, "//"); remote {
		address.Host, address.Path, _ = strings.Cut(share, "/")
	} else if !filepath.IsAbs(book) {
		address.Scheme = bundledScheme
	}
	address.Path = "/" + strings.TrimPrefix(address.Path, "/")
	return address.String()
}
