package output

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rulewright/rulewright/compiler"
)

// files holds a build or a folder, by slash-separated name. Those under
// "index/" are written as a library would write them.
type files map[string]string

var (
	first  = files{"book.html": "one", "site/a.html": "a", "site/old/b.html": "b", "site/same.html": "same", "index/store/1": "i1"}
	second = files{"book.html": "two", "site/a.html": "aa", "site/new/c.html": "c", "site/same.html": "same", "index/store/2": "i2"}
)

func stage(f *Folder, build files) error {
	index, err := f.Unstable("index")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(index, "store"), 0o777); err != nil {
		return err
	}
	var writers errgroup.Group
	for name, text := range build {
		writers.Go(func() error {
			if rest, ok := strings.CutPrefix(name, "index/"); ok {
				return os.WriteFile(filepath.Join(index, rest), []byte(text), 0o666)
			}
			return f.Write(name, []byte(text))
		})
	}
	return writers.Wait()
}

func try(dir string, build files) (Summary, error) {
	f, err := Open(dir, func() {})
	if err != nil {
		return Summary{}, err
	}
	defer f.Close()
	if err := stage(f, build); err != nil {
		return Summary{}, err
	}
	return f.Commit()
}

func mustBuild(t *testing.T, dir string, build files) Summary {
	t.Helper()
	summary, err := try(dir, build)
	must(t, err)
	return summary
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir string, own files) {
	t.Helper()
	for name, text := range own {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
}

// contents reads a folder, but for the marker and the lists. An empty folder counts.
func contents(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == compiler.OutputMarker || entry.Name() == listFile {
			return err
		}
		if entry.IsDir() {
			inside, err := os.ReadDir(filepath.Join(dir, name))
			if len(inside) == 0 && name != "." {
				found[name+"/"] = ""
			}
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	}))
	return found
}

func expect(t *testing.T, dir string, parts ...files) {
	t.Helper()
	want := files{}
	for _, part := range parts {
		maps.Copy(want, part)
	}
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Fatalf("the folder holds\n%.500v\nwant\n%.500v", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func TestStaleFilesGoAndTheUsersStay(t *testing.T) {
	dir := t.TempDir()
	mustBuild(t, dir, first)
	expect(t, dir, first)
	own := files{"CNAME": "mine", "site/notes.html": "mine", "index/store/note": "mine"}
	put(t, dir, own)
	if got, want := mustBuild(t, dir, second), (Summary{Files: 4, Changed: 3, Removed: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	expect(t, dir, second, own)
}

func TestAStaleFileGoesThoughItHasChanged(t *testing.T) {
	dir := t.TempDir()
	mustBuild(t, dir, first)
	put(t, dir, files{"site/old/b.html": first["site/old/b.html"] + "\r\n"})
	mustBuild(t, dir, second)
	expect(t, dir, second)
}

func TestAUsersFileIsNeverOverwritten(t *testing.T) {
	for _, name := range []string{"site/new/c.html", "site/new", "site/new/c.html/inside", "index/store/2"} {
		dir := t.TempDir()
		mustBuild(t, dir, first)
		own := files{name: "mine"}
		put(t, dir, own)
		if _, err := try(dir, second); err == nil || !strings.Contains(err.Error(), "is in the way") {
			t.Errorf("with %s: got %v, want a refusal", name, err)
		}
		expect(t, dir, first, own)
	}
}

func TestARebuildRewritesOnlyWhatChanged(t *testing.T) {
	dir := t.TempDir()
	mustBuild(t, dir, first)
	long := time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	touched := func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		return !info.ModTime().Equal(long)
	}
	names := []string{"book.html", "site/same.html", "index/store/1", listFile}
	for _, name := range names {
		must(t, os.Chtimes(filepath.Join(dir, name), long, long))
	}

	again := maps.Clone(first)
	again["index/store/1"] = "the same index, in other bytes"
	mustBuild(t, dir, again)
	for _, name := range names {
		if touched(name) {
			t.Errorf("an unchanged build rewrote %s", name)
		}
	}
	mustBuild(t, dir, second)
	if !touched("book.html") || touched("site/same.html") {
		t.Error("want book.html rewritten, and site/same.html not")
	}
}

func TestARebuildRepairsDamage(t *testing.T) {
	for _, name := range []string{"site/a.html", "index/store/1"} {
		dir := t.TempDir()
		mustBuild(t, dir, first)
		put(t, dir, files{name: "?"})
		mustBuild(t, dir, first)
		expect(t, dir, first)
		must(t, os.Remove(filepath.Join(dir, name)))
		mustBuild(t, dir, first)
		expect(t, dir, first)
	}
}

func TestTheListDoesNotDependOnTheIndexOrTheHistory(t *testing.T) {
	fresh, used := t.TempDir(), t.TempDir()
	mustBuild(t, fresh, second)
	mustBuild(t, used, first)
	other := maps.Clone(second)
	other["index/store/3"] = "i3"
	mustBuild(t, used, other)
	a, _ := os.ReadFile(filepath.Join(fresh, listFile))
	b, _ := os.ReadFile(filepath.Join(used, listFile))
	if len(a) == 0 || string(a) != string(b) {
		t.Errorf("the lists differ:\n%s\n%s", a, b)
	}
}

func TestABuildThatIsGivenUpChangesNothing(t *testing.T) {
	dir := t.TempDir()
	mustBuild(t, dir, first)
	f, err := Open(dir, func() {})
	must(t, err)
	must(t, stage(f, second))
	must(t, f.Close())
	expect(t, dir, first)
}

func TestASecondBuildWaitsItsTurn(t *testing.T) {
	dir := t.TempDir()
	f, err := Open(dir, func() { t.Error("the first build waited") })
	must(t, err)
	must(t, stage(f, first))

	waiting := make(chan struct{})
	var other errgroup.Group
	other.Go(func() error {
		f, err := Open(dir, func() { close(waiting) })
		if err != nil {
			return err
		}
		defer f.Close()
		if err := stage(f, second); err != nil {
			return err
		}
		_, err = f.Commit()
		return err
	})
	<-waiting
	_, err = f.Commit()
	must(t, err)
	expect(t, filepath.Join(dir, "site"), files{"a.html": "a", "old/b.html": "b", "same.html": "same"})
	must(t, f.Close())
	must(t, other.Wait())
	expect(t, dir, second)
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	precious := files{"a.html": "precious"}
	for link, target := range map[string]string{
		"site": ".", "index": ".", "book.html": "a.html", "site/new": ".", "site/a.html": "a.html", "index/store": ".",
		compiler.OutputMarker: "absent", staging: ".", listFile: "a.html", journalFile: "a.html",
	} {
		dir, outside := t.TempDir(), t.TempDir()
		put(t, outside, precious)
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, link)), 0o777))
		must(t, os.Symlink(filepath.Join(outside, target), filepath.Join(dir, link)))
		if _, err := try(dir, second); err == nil && link != staging {
			t.Errorf("a build went through with a link at %s", link)
		}
		if entries, _ := os.ReadDir(outside); len(entries) != 1 {
			t.Errorf("with a link at %s, the build wrote outside: %v", link, entries)
		}
		expect(t, outside, precious)
	}
}

func TestNothingIsRemovedOutside(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "out")
	mustBuild(t, dir, first)
	must(t, os.Rename(filepath.Join(dir, "site/old"), filepath.Join(outside, "moved")))
	must(t, os.Symlink("../../moved", filepath.Join(dir, "site/old")))
	put(t, dir, files{journalFile: fmt.Sprintf("%08x \"../moved/b.html\"\n", checksum([]byte("b")))})
	mustBuild(t, dir, second)
	expect(t, filepath.Join(dir, "site/old"), files{"b.html": "b"})
}

func TestNamesThatLeaveTheFolderAreRefused(t *testing.T) {
	for _, name := range []string{"../x", "/x", "site/../../x", "", ".", listFile} {
		if _, err := try(t.TempDir(), files{name: "x"}); err == nil {
			t.Errorf("%q was written", name)
		}
	}
}

func BenchmarkPages(b *testing.B) {
	page := []byte(strings.Repeat("<p>A small page.</p>\n", 150))
	build := func(b *testing.B, dir string) {
		f, err := Open(dir, func() {})
		must(b, err)
		var writers sync.WaitGroup
		for writer := range 2 {
			writers.Go(func() {
				for n := writer; n < 20000; n += 2 {
					if err := f.Write(fmt.Sprintf("site/kind/entry-%d.html", n), page); err != nil {
						b.Error(err)
						return
					}
				}
			})
		}
		writers.Wait()
		_, err = f.Commit()
		must(b, err)
		must(b, f.Close())
	}
	b.Run("20000 new", func(b *testing.B) {
		for b.Loop() {
			build(b, b.TempDir())
		}
	})
	b.Run("20000 unchanged", func(b *testing.B) {
		dir := b.TempDir()
		build(b, dir)
		for b.Loop() {
			build(b, dir)
		}
	})
}
