package content

import (
	"embed"
	"io/fs"
	"path"
)

// Default is the bundled book that stands in where none is named.
const Default = "heartlands"

//go:embed starters
var starters embed.FS

// Starter returns the first chapters of a new book for the game of that name,
// if any are bundled. For the empty name it returns those of a new game, with
// its system.toml.
func Starter(system string) (fs.FS, bool) {
	if system == "" {
		system = "new-system"
	} else if _, _, err := Open("", system); err != nil {
		return nil, false
	}
	dir := path.Join("starters", system)
	if _, err := fs.Stat(starters, dir); err != nil {
		return nil, false
	}
	folder, err := fs.Sub(starters, dir)
	return folder, err == nil
}
