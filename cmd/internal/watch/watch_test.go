package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte("text"), 0o666))
}

// read reads a small book as a compiler would, and returns its folder.
func read(t *testing.T) (dir string, w *Watcher, changed chan []string) {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	dir = filepath.Join(parent, "book")
	for _, name := range []string{"one.md", "part/two.md", "art/map.png", "log.txt"} {
		write(t, filepath.Join(dir, name))
	}
	changed = make(chan []string, 10)
	w, err = New(func(name string) bool { return strings.HasSuffix(name, ".md") }, func(rewritten []string) { changed <- rewritten })
	must(t, err)
	t.Cleanup(func() { w.Close() })

	files := w.Folder(dir, os.DirFS(dir))
	must(t, fs.WalkDir(files, ".", func(string, fs.DirEntry, error) error { return nil }))
	for _, name := range []string{"one.md", "part/two.md", "art/map.png", "art/to/come.png"} {
		_, _ = fs.ReadFile(files, name) // the last is missing
	}
	w.want(filepath.Join(parent, "bases", "base"))
	must(t, w.Err())
	return dir, w, changed
}

func TestNoticesChanges(t *testing.T) {
	for name, change := range map[string]func(t *testing.T, in func(string) string){
		"a save in place": func(t *testing.T, in func(string) string) { write(t, in("part/two.md")) },
		"a save by rename": func(t *testing.T, in func(string) string) {
			write(t, in(".one.tmp"))
			must(t, os.Rename(in(".one.tmp"), in("one.md")))
		},
		"a new chapter":           func(t *testing.T, in func(string) string) { write(t, in("part/three.md")) },
		"a new folder":            func(t *testing.T, in func(string) string) { write(t, in("a/b/four.md")) },
		"a removed chapter":       func(t *testing.T, in func(string) string) { must(t, os.Remove(in("one.md"))) },
		"a folder moved away":     func(t *testing.T, in func(string) string) { must(t, os.Rename(in("part"), in("../part"))) },
		"a changed image":         func(t *testing.T, in func(string) string) { write(t, in("art/map.png")) },
		"a missing image arrives": func(t *testing.T, in func(string) string) { write(t, in("art/to/come.png")) },
		"a missing base arrives":  func(t *testing.T, in func(string) string) { write(t, in("../bases/base/book.toml")) },
		"the book moved away":     func(t *testing.T, in func(string) string) { must(t, os.Rename(in("."), in("../old"))) },
	} {
		t.Run(name, func(t *testing.T) {
			dir, _, changed := read(t)
			change(t, func(name string) string { return filepath.Join(dir, name) })
			select {
			case rewritten := <-changed:
				want := map[string][]string{"a save in place": {"part/two.md"}, "a save by rename": {"one.md"}, "a changed image": {"art/map.png"}}
				if got := Within(dir, rewritten); !slices.Equal(got, want[name]) {
					t.Errorf("%q are said to be all that changed, want %q", got, want[name])
				}
			case <-time.After(30 * time.Second):
				t.Fatal("the change went unnoticed")
			}
		})
	}
}

func TestGoesOnAfterAChange(t *testing.T) {
	dir, _, changed := read(t)
	for _, name := range []string{"one.md", "part/two.md"} {
		write(t, filepath.Join(dir, name))
		for told := []string{}; !slices.Contains(told, name); { // a slow machine may tell of one save twice
			select {
			case rewritten := <-changed:
				told = Within(dir, rewritten)
			case <-time.After(30 * time.Second):
				t.Fatalf("the save of %s went unnoticed", name)
			}
		}
	}
}

func TestIgnoresWhatNoBuildReads(t *testing.T) {
	dir, w, _ := read(t)
	must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o777))
	for _, name := range []string{"log.txt", "one.md~", ".one.md.swp", ".#one.md", ".git", "art/unused.png", "../beside.md"} {
		if w.matters(fsnotify.Event{Name: filepath.Join(dir, name), Op: fsnotify.Create}) {
			t.Errorf("%s starts a build", name)
		}
	}
	if w.matters(fsnotify.Event{Name: filepath.Join(dir, "one.md"), Op: fsnotify.Chmod}) {
		t.Error("a change of attributes starts a build")
	}
}

func TestWatchesNoFolderOutsideTheBook(t *testing.T) {
	dir, w, _ := read(t)
	watched := w.events.WatchList()
	slices.Sort(watched)
	if want := []string{dir, filepath.Join(dir, "art"), filepath.Join(dir, "part")}; !slices.Equal(watched, want) {
		t.Errorf("%v are watched, want %v", watched, want)
	}
	write(t, filepath.Join(dir, "../beside.md"))
	if w.poll() {
		t.Error("a file beside the book starts a build")
	}
}
