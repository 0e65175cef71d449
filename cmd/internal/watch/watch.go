// Package watch tells when anything that a compilation read has changed.
//
// It learns what to watch from the reads themselves, so it needs none of the
// compiler's rules about which files count. Each folder is watched before it is
// read, so no change can slip in between.
//
// Only the folders that were listed are watched through the system, since macOS
// opens every file of a watched folder. The few paths outside them, such as the
// book's folder itself, are polled.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet outlasts the gaps between the steps of one save.
	quiet = 10 * time.Millisecond
	// patience bounds the wait for quiet while files keep changing.
	patience = 500 * time.Millisecond
	// pollEvery is too short for a writer to notice.
	pollEvery = 100 * time.Millisecond
)

// A Watcher serves one compilation, and the later ones that only follow edits to its texts. It is safe for concurrent use.
type Watcher struct {
	events *fsnotify.Watcher
	// counts says whether a new file in a listed folder would be read.
	counts func(name string) bool

	mu sync.Mutex
	// wanted has each path that was asked for, whether it was there or not, and
	// listed the folders that were listed.
	wanted, listed map[string]bool
	// plain has the paths that a listing showed to lead through no link. To ask that of each is slow.
	plain map[string]bool
	// linked has the paths that a link leads to, and so have a second name.
	linked map[string]bool
	// polled has what was last seen at each wanted path that is in no listed folder.
	polled map[string]fs.FileInfo
	err    error
}

// New returns a Watcher that calls changed after each change has settled. Besides what was read,
// it notices a new folder in a listed folder, and a new file there whose name counts.
//
// If all that happened is that files which were read have been written again, changed gets their absolute paths. Else it gets nil.
func New(counts func(name string) bool, changed func(rewritten []string)) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	w := &Watcher{events: events, counts: counts, polled: map[string]fs.FileInfo{}}
	w.wanted, w.listed, w.plain, w.linked = map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	go func() {
		for paths := w.wait(); paths != nil; paths = w.wait() {
			if slices.ContainsFunc(paths, func(path string) bool { return !w.isRewritten(path) }) {
				paths = nil
			}
			changed(paths)
		}
	}()
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Err says why a folder could not be watched.
func (w *Watcher) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// want watches a file or folder, by its absolute path, for being made, changed,
// replaced or removed.
func (w *Watcher) want(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.wanted[path] && !w.listed[filepath.Dir(path)] {
		w.polled[path] = look(path)
	}
	w.wanted[path] = true
}

func (w *Watcher) wants(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.wanted[path]
}

func (w *Watcher) wantTarget(path string) {
	w.want(path)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.linked[path] = true
}

func (w *Watcher) isPlain(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.plain[path]
}

func (w *Watcher) notePlain(dir string, entries []fs.DirEntry) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, entry := range entries {
		w.plain[filepath.Join(dir, entry.Name())] = entry.IsDir() || entry.Type().IsRegular()
	}
}

func (w *Watcher) list(dir string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.listed[dir] {
		return
	}
	w.listed[dir] = true
	// A folder that is gone, or may not be read, holds nothing that the book uses.
	err := w.events.Add(dir)
	if err != nil && w.err == nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, fs.ErrPermission) {
		w.err = fmt.Errorf("cannot watch %s for changes: %w", dir, err)
	}
}

// look returns what stands at a path, or nil.
func look(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

// poll reports whether any polled path has changed since it was last looked at.
func (w *Watcher) poll() (changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, was := range w.polled {
		now := look(path)
		if was == nil || now == nil {
			changed = changed || was != now
		} else if !os.SameFile(was, now) || !now.IsDir() && (!now.ModTime().Equal(was.ModTime()) || now.Size() != was.Size()) {
			changed = true
		}
		w.polled[path] = now
	}
	return changed
}

// isRewritten reports whether an ordinary file that was read, by that name alone, is still one.
func (w *Watcher) isRewritten(path string) bool {
	info, err := os.Lstat(path)
	w.mu.Lock()
	defer w.mu.Unlock()
	return err == nil && info.Mode().IsRegular() && w.wanted[path] && w.plain[path] && !w.linked[path]
}

// wait returns the paths of the next change, or nil if the Watcher was closed. An empty path stands for any that is not known.
func (w *Watcher) wait() []string {
	paths := map[string]bool{}
	var settled, overdue <-chan time.Time
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if !w.poll() {
				continue
			}
			paths[""] = true
		case event, open := <-w.events.Events:
			if !open {
				return nil
			}
			if !w.matters(event) {
				continue
			}
			paths[filepath.Clean(event.Name)] = true
		case _, open := <-w.events.Errors: // events were lost, and any may have mattered
			if !open {
				return nil
			}
			paths[""] = true
		case <-settled:
			return slices.Sorted(maps.Keys(paths))
		case <-overdue:
			return slices.Sorted(maps.Keys(paths))
		}
		if settled = time.After(quiet); overdue == nil {
			overdue = time.After(patience)
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	// Indexers and backup programs change attributes all day.
	if event.Op == fsnotify.Chmod {
		return false
	}
	path := filepath.Clean(event.Name)
	w.mu.Lock()
	wanted, inListed := w.wanted[path], w.listed[filepath.Dir(path)]
	w.mu.Unlock()
	if !wanted && (!inListed || strings.HasPrefix(filepath.Base(path), ".")) {
		return false
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		// Windows reports a write to a folder for every change within it.
		return event.Op != fsnotify.Write
	}
	return wanted || w.counts(path)
}
