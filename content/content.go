// Package content holds the bundled books and systems.
package content

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed books
var books embed.FS

// Names lists what is bundled, in alphabetical order.
func Names() []string {
	folders, _ := books.ReadDir("books") // embedded, so it is there
	names := make([]string, len(folders))
	for i, folder := range folders {
		names[i] = folder.Name()
	}
	return names
}

// Open returns the folder of a bundled book or system, and its name. The error
// for any other name is an [fs.ErrNotExist]. Open fits the compiler's option of
// the same name, whose first argument it has no use for.
func Open(_, name string) (fs.FS, string, error) {
	if !slices.Contains(Names(), name) {
		return nil, "", notBundled(name)
	}
	folder, err := fs.Sub(books, path.Join("books", name))
	return folder, name, err
}

type notBundled string

func (name notBundled) Error() string {
	return fmt.Sprintf("%q is none of the bundled books: %s", string(name), strings.Join(Names(), ", "))
}

func (notBundled) Unwrap() error { return fs.ErrNotExist }
