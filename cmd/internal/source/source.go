// Package source finds the book that a command names, and its bases, on disk
// or in the bundle. No link leads a reader of a book out of its folder.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/markdown"
)

const (
	// BookFile has a book's settings.
	BookFile = "book.toml"
	// SystemFile describes a game.
	SystemFile = "system.toml"
)

// A Book is the sources of a book, ready for the compiler. It serves one
// goroutine at a time.
type Book struct {
	FS      fs.FS
	Options compiler.Options
	// Dir is the book's folder, absolute and free of links. It is empty for a
	// bundled book.
	Dir string

	// roots has the folders opened so far, by name. The name of a folder on disk
	// is its real, absolute path, so that a book reached by two ways has one.
	roots map[string]*os.Root
	// absolute says that the user named the book by an absolute path.
	absolute bool
}

// Open finds a book by what a user typed: a folder, the name of a bundled book,
// one Markdown file, or nothing, for the current folder if it has a book.toml
// and else the default one. A single file extends the book extends, or the default.
func Open(name, extends string) (*Book, error) {
	if name == "" {
		if name = content.Default; Holds(".", BookFile) {
			name = "."
		}
	}
	b := &Book{roots: map[string]*os.Root{}, absolute: filepath.IsAbs(name)}
	b.Options.Open = b.open

	var err error
	if info, statErr := os.Stat(name); statErr == nil && !info.IsDir() && markdown.IsFile(name) {
		err = b.openFile(name, cmp.Or(extends, content.Default))
	} else if extends != "" && (statErr == nil || isBundled(name)) {
		err = fmt.Errorf("--extends is for a single .md file; a book names its base in its %s", BookFile)
	} else {
		err = b.openBook(name)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func (b *Book) openBook(typed string) (err error) {
	name, err := Find(typed)
	if err != nil {
		return err
	}
	if b.FS, b.Options.Name, err = b.open("", name); err != nil {
		return err
	}
	if filepath.IsAbs(name) {
		b.Dir = name
	}
	if _, err := fs.Stat(b.FS, BookFile); b.Dir == "" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is a game with no chapters: start a book for it with \"rulewright init DIR --extends %[1]s\"", typed)
	}
	return nil
}

func (b *Book) openFile(file, extends string) (err error) {
	if b.Options.Extends, err = Find(extends); err != nil {
		return err
	}
	if file, err = Real(file); err != nil {
		return err
	}
	b.Dir, b.Options.File = filepath.Dir(file), filepath.Base(file)
	// The file has its own name, since it may extend the book that it lies in.
	b.Options.Name = file
	b.FS, _, err = b.open("", b.Dir)
	return err
}

// InMemory returns a book that is not on disk. Its book.toml may name any base
// or system that [Find] returns.
func InMemory(files fs.FS) *Book {
	b := &Book{FS: files, roots: map[string]*os.Root{}}
	b.Options.Open = b.open
	return b
}

// Find returns the name of the book or system that a user means: the real path
// of a folder, or a bundled name. A folder hides a bundled name only if it is a
// book or a system itself.
func Find(typed string) (string, error) {
	if isBundled(typed) && !Holds(typed, BookFile) && !Holds(typed, SystemFile) {
		return typed, nil
	}
	info, err := os.Stat(typed)
	switch base := filepath.Base(typed); {
	case errors.Is(err, fs.ErrNotExist):
		return "", notFound(typed)
	case err != nil:
		return "", err
	case info.IsDir():
		return Real(typed)
	case base == BookFile || base == SystemFile:
		return Real(filepath.Dir(typed))
	}
	return "", fmt.Errorf("%s is not a book's folder; \"rulewright import\" makes one from a manuscript", typed)
}

// Reference returns what the book.toml of the existing folder dir should call
// the book or system that [Find] gave a name: a path that holds if both move.
func Reference(dir, name string) (string, error) {
	if isBundled(name) {
		return name, nil
	}
	dir, err := Real(dir)
	if err != nil {
		return "", err
	}
	if relative, err := filepath.Rel(dir, name); err == nil { // else it is on another drive
		name = relative
	}
	if isBundled(name) {
		return "./" + name, nil
	}
	return filepath.ToSlash(name), nil
}

// open finds what the book from calls ref. There a bundled name always means
// the bundled book, so that a new folder cannot change what a book extends.
func (b *Book) open(from, ref string) (fs.FS, string, error) {
	if isBundled(ref) || isBundled(from) {
		return content.Open(from, ref)
	}
	// A book written on Windows must build anywhere.
	dir := filepath.FromSlash(strings.ReplaceAll(ref, `\`, "/"))
	if filepath.IsAbs(ref) {
		dir = ref
	} else if !filepath.IsAbs(dir) {
		dir = filepath.Join(from, dir)
	}
	if base := filepath.Base(dir); base == BookFile || base == SystemFile {
		dir = filepath.Dir(dir)
	}
	dir, err := Real(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", notFound(ref)
	} else if err != nil {
		return nil, "", err
	}
	if b.roots[dir] == nil {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, "", err
		}
		b.roots[dir] = root
	}
	return lasting{b.roots[dir].FS().(rootFS), dir}, dir, nil
}

// Folders returns the real paths of the folders opened so far: after a compilation, all that the book needs from the disk.
func (b *Book) Folders() []string {
	// The folder above one called docs is opened only to look for MkDocs' settings.
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.roots)), func(dir string) bool {
		hasSettings := Holds(dir, BookFile) || Holds(dir, SystemFile) || Holds(dir, "mkdocs.yml")
		return filepath.Join(dir, "docs") == b.Dir && !hasSettings
	})
}

// Close closes the folders.
func (b *Book) Close() error {
	var err error
	for _, root := range b.roots {
		err = errors.Join(err, root.Close())
	}
	clear(b.roots)
	return err
}

// Real returns the absolute path of an existing file, with no link in it.
func Real(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if errors.Is(err, syscall.ENOTDIR) { // which names no path
		return "", fmt.Errorf("%s cannot be a folder, since it lies within a file: %w", path, err)
	} else if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	here, err := workingDir()
	return filepath.Join(here, resolved), err
}

func workingDir() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

func isBundled(name string) bool {
	return slices.Contains(content.Names(), name)
}

// Holds reports whether a folder has anything of that name, even a broken link.
func Holds(dir, file string) bool {
	_, err := os.Lstat(filepath.Join(dir, file))
	return err == nil
}

// HoldsNotes reports whether a folder has a Markdown file, within a few levels.
func HoldsNotes(dir string) bool {
	return slices.ContainsFunc([]string{"*", "[^.]*/*", "[^.]*/*/*"}, func(pattern string) bool {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are sound
		return slices.ContainsFunc(names, markdown.IsFile)
	})
}

type notFound string

func (name notFound) Error() string {
	return fmt.Sprintf("%q is no file or folder, and none of the bundled books: %s", string(name), strings.Join(content.Names(), ", "))
}

func (notFound) Unwrap() error { return fs.ErrNotExist }
