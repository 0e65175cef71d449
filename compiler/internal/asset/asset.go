// Package asset gathers the files that travel with a book: its pictures, its fonts, and what its themes name.
package asset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/picture"
	"github.com/rulewright/rulewright/schema"
)

// PictureTypes has the endings of the pictures that browsers show.
var PictureTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".bmp"}

// IsPicture goes by a name's ending.
func IsPicture(name string) bool { return slices.Contains(PictureTypes, extension(name)) }

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// A Source is a book's folder.
type Source struct {
	Folder fs.FS
	// Name tells the book from its bases.
	Name string
	// Read returns a file, unless it is too large or the book leaves it out. Listed reports whether the book has it and lets it in.
	Read   func(name string) ([]byte, error)
	Listed func(name string) bool
	// Slug makes a file's name, without its ending, fit for an address.
	Slug func(stem string) string
}

// A Set is the files that have been gathered from one book. It is safe for concurrent use.
type Set struct {
	Files schema.Assets
	// Cache may be nil.
	Cache *Cache

	source   Source
	mutex    sync.Mutex
	gathered map[[2]string]gathered // by folder in the output, and path in the book
}

type gathered struct {
	// name is the file's name in its folder of the output.
	name string
	// data is nil for a large file, which is read again when it is needed.
	data     []byte
	checksum uint32
	err      error
}

// heldBytes is the size up to which a file stays in memory.
const heldBytes = 256 << 10

// New returns an empty set.
func New(source Source) *Set {
	return &Set{Files: schema.Assets{}, source: source, gathered: map[[2]string]gathered{}}
}

// Picture gathers a picture without its metadata, and returns its path in the site.
func (s *Set) Picture(name string) (string, error) { return s.gather("assets/images/", name) }

// gather reads each file once.
func (s *Set) gather(folder, name string) (string, error) {
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		return "", fs.ErrInvalid
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	file, known := s.gathered[[2]string{folder, name}]
	if !known {
		file = s.Cache.recall(s.source, name, func() gathered { return s.read(name) })
		s.gathered[[2]string{folder, name}] = file
	}
	switch {
	case file.err != nil:
		return "", file.err
	case file.data != nil:
		s.Files.Add(folder+file.name, file.data)
	case !known:
		s.Files[folder+file.name] = rereader(s.source.Folder, name, file.checksum)
	}
	return folder + file.name, nil
}

// An UnfitError is why a picture that could be read is not published: it may hold what is private.
type UnfitError struct{ error }

// A TooLargeError is a picture with more pixels than [picture.MaxPixels].
type TooLargeError struct{ error }

func (e TooLargeError) Unwrap() error { return e.error }

const scaleDown = "scale it down in a picture editor"

func (s *Set) read(name string) gathered {
	data, err := s.source.Read(name)
	if err == nil {
		data, err = clean(name, data)
	} else if large, ok := errors.AsType[report.Advised](err); ok && IsPicture(name) {
		err = report.Advised{Fact: large.Fact, Hint: scaleDown}
	} else if ok && slices.Contains(FontTypes, extension(name)) {
		err = report.Advised{Fact: large.Fact, Hint: "use a smaller file of this font, such as a .woff2 or one with fewer scripts"}
	}
	if err != nil {
		return gathered{err: err}
	}
	file := gathered{name: s.nameOf(name, data), checksum: crc32.ChecksumIEEE(data)}
	if len(data) <= heldBytes {
		file.data = append([]byte{}, data...)
	}
	return file
}

// nameOf adds a checksum, which keeps two files of one name apart in any order of reading.
func (s *Set) nameOf(name string, data []byte) string {
	sum := sha256.Sum256(data)
	return s.source.Slug(strings.TrimSuffix(path.Base(name), path.Ext(name))) + "-" + hex.EncodeToString(sum[:5]) + extension(name)
}

func clean(name string, data []byte) ([]byte, error) {
	if !IsPicture(name) {
		return data, nil
	}
	data, header, err := picture.Clean(data)
	if err != nil {
		return nil, UnfitError{err}
	} else if header.TooLarge() {
		return nil, TooLargeError{report.Errorf(scaleDown, "its %d by %d pixels are more than the limit of %d million",
			header.Width, header.Height, picture.MaxPixels/1_000_000)}
	}
	return data, nil
}

// rereader returns the function that reads a large file again, and refuses other bytes than it had.
func rereader(folder fs.FS, name string, checksum uint32) func() ([]byte, error) {
	return func() ([]byte, error) {
		file, err := folder.Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // it was only read
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		data := make([]byte, min(info.Size(), 1<<30))
		if _, err = io.ReadFull(file, data); err == nil {
			data, err = clean(name, data)
		}
		if err != nil || crc32.ChecksumIEEE(data) != checksum {
			return nil, errors.New(name + " changed while the book was being built: build it again")
		}
		return data, nil
	}
}

// A Cache spares a compilation from reading the files that have kept their size and time. The zero Cache is ready.
type Cache struct{ files sync.Map }

type cached struct {
	size    int64
	changed time.Time
	gathered
}

// settling is how coarse a disk's times may be. A file that is newer could change again, and keep its time.
const settling = 2 * time.Second

func (c *Cache) recall(source Source, name string, read func() gathered) gathered {
	if c == nil || !source.Listed(name) {
		return read()
	}
	info, err := fs.Stat(source.Folder, name)
	if err != nil || info.ModTime().IsZero() || time.Since(info.ModTime()) < settling {
		return read()
	}
	key := [2]string{source.Name, name}
	if found, _ := c.files.Load(key); found != nil {
		if old, ok := found.(cached); ok && old.size == info.Size() && old.changed.Equal(info.ModTime()) {
			return old.gathered
		}
	}
	file := read()
	if file.err == nil {
		c.files.Store(key, cached{info.Size(), info.ModTime(), file})
	}
	return file
}
