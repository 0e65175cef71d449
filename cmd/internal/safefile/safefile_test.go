package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestCreateWritesAllOrNone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	must(t, Create(dir, map[string][]byte{"part/m.md": []byte("first")}))
	err := Create(dir, map[string][]byte{"a.md": []byte("a"), "part/m.md": []byte("second")})
	if !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	expect(t, filepath.Join(dir, "part/m.md"), "first")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestReplaceKeepsPermissionsAndLinks(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "real.md")
	must(t, os.WriteFile(file, []byte("old"), 0o640))
	must(t, os.Symlink("real.md", filepath.Join(dir, "link.md")))
	must(t, Replace(dir, "link.md", []byte("new")))
	expect(t, file, "new")
	if info, _ := os.Stat(file); runtime.GOOS != "windows" && info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 || entries[0].Type() != fs.ModeSymlink {
		t.Errorf("the folder holds %v", entries)
	}

	must(t, os.Chmod(file, 0o440))
	if Replace(dir, "real.md", nil) == nil {
		t.Error("a read-only file was replaced")
	}
	expect(t, file, "new")
}

func TestNothingIsWrittenOutside(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "book")
	must(t, os.Mkdir(dir, 0o777))
	must(t, os.WriteFile(filepath.Join(outside, "theirs.md"), []byte("theirs"), 0o666))
	must(t, os.Symlink("..", filepath.Join(dir, "up")))
	must(t, os.Symlink("../absent.md", filepath.Join(dir, "dangling.md")))
	for _, name := range []string{"../new.md", "up/new.md", "dangling.md"} {
		if Create(dir, map[string][]byte{name: nil}) == nil {
			t.Errorf("%s was created", name)
		}
	}
	for _, name := range []string{"../theirs.md", "up/theirs.md"} {
		if Replace(dir, name, nil) == nil {
			t.Errorf("%s was replaced", name)
		}
	}
	expect(t, filepath.Join(outside, "theirs.md"), "theirs")
	if entries, _ := os.ReadDir(outside); len(entries) != 2 {
		t.Errorf("the folder outside holds %v", entries)
	}
}

func TestASaveMadeMeanwhileIsKept(t *testing.T) {
	dir := t.TempDir()
	must(t, Create(dir, map[string][]byte{"a.md": []byte("a"), "b.md": []byte("b")}))
	read := NewSnapshot(os.DirFS(dir))
	for _, name := range []string{"a.md", "b.md"} {
		_, err := fs.ReadFile(read, name)
		must(t, err)
	}
	must(t, os.WriteFile(filepath.Join(dir, "b.md"), []byte("saved"), 0o666))
	if again, _ := fs.ReadFile(read, "b.md"); string(again) != "b" {
		t.Errorf("a second reading gives %q", again)
	}
	if err := read.Write(dir, map[string][]byte{"a.md": []byte("A"), "b.md": []byte("B")}); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	if err := Apply(dir, Change{File: "b.md", Before: []byte("b")}); !errors.Is(err, ErrChanged) {
		t.Errorf("deleting gives %v", err)
	}
	expect(t, filepath.Join(dir, "a.md"), "a")
	expect(t, filepath.Join(dir, "b.md"), "saved")
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestTheNextRunClearsAndFinishesAKilledOne(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.run=^$")
	must(t, ended.Run())
	dir := t.TempDir()
	litter, inUse := fmt.Sprintf(".rulewright-%d-AAAA", ended.Process.Pid), fmt.Sprintf(".rulewright-%d-AAAA", os.Getppid())
	for _, name := range []string{litter, inUse, "a.md"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("a"), 0o666))
	}
	files := map[string][]byte{"a.md": []byte("a"), "b.md": []byte("b")}
	must(t, Create(dir, files))
	expect(t, filepath.Join(dir, "b.md"), "b")
	if entries, _ := os.ReadDir(dir); len(entries) != 3 || entries[0].Name() != inUse {
		t.Errorf("the folder holds %v", entries)
	}
	if err := Create(dir, files); !errors.Is(err, fs.ErrExist) {
		t.Errorf("once it is finished, got %v", err)
	}
}
