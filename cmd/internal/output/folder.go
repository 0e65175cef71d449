// Package output puts a build's files into a folder without harming what is
// there.
//
// Files that differ from those in the folder are written to a hidden staging
// folder, and renamed into place only once all of them are whole. The folder
// lists the files that builds wrote, and no other is ever replaced or removed.
package output

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/compiler"
)

const staging = ".rulewright-staging"

// A Folder is an output folder that one build holds.
type Folder struct {
	dir  string
	root *os.Root
	lock *flock.Flock
	// earlier is what earlier builds wrote, and interrupted says that the last
	// of them stopped while it was moving its files into place.
	earlier     list
	interrupted bool
	// unstable is the subfolder of [Folder.Unstable], and lastUnstable its files.
	unstable     string
	lastUnstable list

	mu         sync.Mutex
	subfolders map[string]*subfolder
	written    list
	staged     int

	// beforeChange lets tests stop a commit at each of its steps.
	beforeChange func()
}

// A subfolder is open so that a file in it costs no walk along its path.
type subfolder struct {
	live   *os.Root // nil if no build has made it yet
	staged *os.Root
}

// Open takes the folder dir for one build, and makes it if need be. If another
// build holds it, Open calls waiting and waits its turn.
func Open(dir string, waiting func()) (*Folder, error) {
	if err := safefile.MakeFolder(dir); err != nil {
		return nil, err
	}
	// Without links in it, the path can be joined to others.
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{
		dir:          dir,
		root:         root,
		lock:         flock.New(filepath.Join(dir, compiler.OutputMarker), flock.SetPermissions(0o666)),
		earlier:      list{},
		written:      list{},
		subfolders:   map[string]*subfolder{},
		beforeChange: func() {},
	}
	if err := f.take(waiting); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *Folder) take(waiting func()) error {
	// The lock is opened by its path, so it would follow a link.
	if info, err := f.root.Lstat(compiler.OutputMarker); err == nil && !info.Mode().IsRegular() {
		return f.inTheWay(compiler.OutputMarker)
	}
	free, err := f.lock.TryLock()
	if err == nil && !free {
		waiting()
		err = f.lock.Lock()
	}
	if err != nil {
		return safefile.CannotWriteIn(f.dir, err)
	}
	if _, err := f.earlier.read(f.root, listFile); err != nil {
		return err
	}
	if f.interrupted, err = f.earlier.read(f.root, journalFile); err != nil {
		return err
	}
	if err := f.root.RemoveAll(staging); err != nil {
		return err
	}
	return safefile.CannotWriteIn(f.dir, f.root.MkdirAll(stagedPath("."), 0o777))
}

// Close gives the folder up. Without a Commit, it stays as Open found it.
func (f *Folder) Close() error {
	f.closeSubfolders()
	var err error
	if f.lock.Locked() {
		err = f.root.RemoveAll(staging)
	}
	return errors.Join(err, f.lock.Close(), f.root.Close())
}

// Write makes a file part of the build. Its name is slash-separated and
// relative to the folder. Several goroutines may call Write at once, and it
// does not keep data.
func (f *Folder) Write(name string, data []byte) error {
	if !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.HasPrefix(name, ".") {
		return fmt.Errorf("%q cannot name a file of the output", name)
	}
	sub, err := f.subfolder(path.Dir(name))
	if err != nil {
		return err
	}
	same, err := f.compare(sub.live, name, data)
	if err != nil {
		return err
	}
	if !same {
		if err := create(sub.staged, path.Base(name), data); err != nil {
			return f.cannotWrite(name, err)
		}
	}
	sum := checksum(data)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.written.add(name, sum)
	if !same {
		f.staged++
	}
	return nil
}

// create is [os.Root.WriteFile]. O_NONBLOCK means nothing to an ordinary file, and
// spares the four system calls in which package os would set and clear it.
func create(folder *os.Root, name string, data []byte) error {
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}

// compare reports whether an earlier build left just this data under name. It
// fails if the name is taken by something of the user's.
func (f *Folder) compare(live *os.Root, name string, data []byte) (same bool, err error) {
	if live == nil {
		return false, nil
	}
	info, err := live.Lstat(path.Base(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, f.cannotWrite(name, err)
	case !info.Mode().IsRegular():
		return false, f.inTheWay(name)
	}
	ours := f.earlier.has(name)
	if ours && info.Size() != int64(len(data)) {
		return false, nil
	}
	old, err := live.ReadFile(path.Base(name))
	switch {
	case err != nil:
		return false, f.cannotWrite(name, err)
	case ours:
		return bytes.Equal(old, data), nil
	case bytes.Equal(old, data) || f.earlier.hasInAnyCase(name, checksum(old)):
		// On a disk that ignores letter case, this may be a stale file under
		// its other spelling, which the commit is about to remove.
		return false, nil
	}
	return false, f.inTheWay(name)
}

func (f *Folder) subfolder(name string) (*subfolder, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if sub, ok := f.subfolders[name]; ok {
		return sub, nil
	}
	live, err := f.openLive(name)
	if err != nil {
		return nil, err
	}
	sub := &subfolder{live: live}
	if err = f.root.MkdirAll(stagedPath(name), 0o777); err == nil {
		sub.staged, err = f.root.OpenRoot(stagedPath(name))
	}
	if err != nil {
		sub.close()
		return nil, f.cannotWrite(name, err)
	}
	f.subfolders[name] = sub
	return sub, nil
}

// openLive opens a subfolder of the output, or returns nil if it is not there.
// A link on the way to it is the user's, wherever it leads.
func (f *Folder) openLive(name string) (*os.Root, error) {
	at := "."
	for part := range strings.SplitSeq(name, "/") {
		at = path.Join(at, part)
		info, err := f.root.Lstat(at)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, nil
		case err != nil:
			return nil, f.cannotWrite(at, err)
		case !info.IsDir():
			return nil, f.inTheWay(at)
		}
	}
	return f.root.OpenRoot(name)
}

func (f *Folder) closeSubfolders() {
	for _, sub := range f.subfolders {
		sub.close()
	}
	clear(f.subfolders)
}

func (s *subfolder) close() {
	for _, root := range []*os.Root{s.live, s.staged} {
		if root != nil {
			root.Close()
		}
	}
}

func stagedPath(name string) string {
	return path.Join(staging, "files", name)
}

func (f *Folder) inTheWay(name string) error {
	return fmt.Errorf("%s is in the way, and no build put it there: move it, or build into another folder",
		filepath.Join(f.dir, name))
}

// cannotWrite names the file that the user knows, not its staged copy.
func (f *Folder) cannotWrite(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", filepath.Join(f.dir, name), err)
}
