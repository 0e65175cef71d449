package source

import (
	"errors"
	"io/fs"
	"os"
)

// rootFS is what the FS of an [os.Root] can do.
type rootFS interface {
	fs.StatFS
	fs.ReadDirFS
	fs.ReadFileFS
	fs.ReadLinkFS
}

// A lasting folder opens its files even after the book is closed, since a compiled book reads its large pictures when it needs them.
type lasting struct {
	rootFS
	dir string
}

func (l lasting) Open(name string) (fs.File, error) {
	file, err := l.rootFS.Open(name)
	if errors.Is(err, fs.ErrClosed) {
		return os.OpenInRoot(l.dir, name)
	}
	return file, err
}
