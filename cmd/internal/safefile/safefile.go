// Package safefile writes a writer's own files: whole or not at all, never over
// a change that was made since they were read, and never outside their folder.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
)

// A Change gives a file, by its slash-separated name, new content. With no
// content before, the file is created. With none after, it is deleted.
type Change struct {
	File          string
	Before, After []byte
}

// ErrChanged says that a file is not as its writer last saw it.
var ErrChanged = errors.New("has been changed meanwhile, so it was not written")

// writing lets one call at a time have temporary files.
var writing sync.Mutex

// Apply makes changes in the folder dir, in their order. It changes nothing unless
// each file still holds what its change expects: else the error is [ErrChanged], or
// [fs.ErrExist] for a new file. A file keeps its owner and permissions, and a link
// to it stays a link.
func Apply(dir string, changes ...Change) (err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	writing.Lock()
	defer writing.Unlock()

	// The slow part is done first and beside the files, so that the files themselves change all at once.
	var all []*staged
	defer func() {
		for _, s := range all {
			err = errors.Join(err, s.discard())
		}
	}()
	swept, targets := map[string]bool{}, map[string]bool{}
	for _, change := range changes {
		s := &staged{Change: change, root: root}
		if err := s.followLinks(); err != nil {
			return err
		}
		if folder := path.Dir(s.File); !swept[folder] {
			swept[folder] = true
			sweep(root, folder)
		}
		if targets[s.File] { // a link and its target
			continue
		}
		targets[s.File], all = true, append(all, s)
		if err := s.stage(); err != nil {
			return err
		}
	}
	for _, s := range all {
		if err := s.verify(); err != nil {
			return err
		}
	}
	for _, s := range all {
		if err := s.commit(); err != nil {
			return err
		}
	}
	return nil
}

// Swap is [Apply] for one file.
func Swap(dir, name string, before, after []byte) error {
	if before == nil {
		return Create(dir, map[string][]byte{name: after})
	}
	return Apply(dir, Change{name, before, after})
}

// Replace gives an existing file new content, whatever it holds. That is for an output, never for a writer's text.
func Replace(dir, name string, data []byte) error {
	before, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	return Apply(dir, Change{name, before, append([]byte{}, data...)})
}

// Create writes new files into the folder dir, and makes the folders that they need.
// It writes all of them or none. If only some are there, each with the content
// that it should have, an earlier call was killed, and this one finishes its work.
func Create(dir string, files map[string][]byte) error {
	if err := MakeFolder(dir); err != nil {
		return err
	}
	// Settings come last, since they are what makes a folder a book.
	var changes, settings []Change
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if change := (Change{File: name, After: append([]byte{}, files[name]...)}); path.Ext(name) == ".toml" {
			settings = append(settings, change)
		} else {
			changes = append(changes, change)
		}
	}
	changes = append(changes, settings...)
	missing := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return holds(filepath.Join(dir, c.File), c.After) })
	if len(missing) > 0 {
		changes = missing
	}
	return Apply(dir, changes...)
}

func holds(file string, data []byte) bool {
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	present, err := os.ReadFile(file)
	return err == nil && bytes.Equal(present, data)
}

type existsError string

func (name existsError) Error() string {
	return fmt.Sprintf("%s is there already, so nothing was written", string(name))
}

func (existsError) Unwrap() error { return fs.ErrExist }
