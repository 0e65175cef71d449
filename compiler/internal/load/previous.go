package load

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// builtRules is where a build puts its rules.json.
const builtRules = "data/rules.json"

// PreviousPath returns what book.toml gives as the earlier edition, as a clean path to a file.
func (b *Book) PreviousPath() string {
	// A book written on Windows must build anywhere.
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(b.Previous.Value), `\`, "/"))
	if !strings.EqualFold(path.Ext(name), ".json") {
		name = path.Join(name, builtRules)
	}
	return name
}

// ReadPrevious reads the file of [Book.PreviousPath]. One outside the book's folder is reached as a base is.
func (b *Book) ReadPrevious(open func(from, ref string) (fs.FS, string, error)) ([]byte, error) {
	name := b.PreviousPath()
	if fs.ValidPath(name) && !strings.Contains(name, ":/") {
		return b.read(name, maxBookBytes)
	} else if open == nil {
		return nil, errors.New("no other folder can be opened here")
	}
	folder, _, err := open(b.Name, path.Dir(name))
	if err != nil {
		return nil, err
	}
	return (&Book{Folder: folder}).read(path.Base(name), maxBookBytes)
}
