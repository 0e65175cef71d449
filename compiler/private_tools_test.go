package compiler_test

// What the other tools themselves leave out.

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func runTool(t *testing.T, files map[string]string, command ...string) (dir, output string) {
	t.Helper()
	if _, err := exec.LookPath(command[0]); err != nil {
		t.Skipf("this test needs %s on the PATH", command[0])
	}
	dir = t.TempDir()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	tool := exec.Command(command[0], command[1:]...)
	tool.Dir = dir
	out, err := tool.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir, string(out)
}

func TestGitIgnoresTheSameNotes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	lines := strings.Split(`a¦a/¦/a¦a/*¦a/**¦**/b¦a/**/c.md¦*.md¦c.*¦?.md¦[!c].md¦{c,d}.md¦\#e.md¦#e.md¦b/c.md¦*/¦**¦/*.md¦c.md  ¦a/b/¦[`, "¦")
	files := map[string]string{}
	for n := range 60 {
		root := "n" + strings.Repeat("x", n) + "/"
		for _, folder := range []string{"", "a/", "a/b/", "b/", "b/a/"} {
			for _, name := range []string{"c.md", "d.md", "#e.md", "{c,d}.md"} {
				files[root+folder+name] = ""
			}
		}
		for range 5 {
			files[root+[]string{"", "", "a/"}[random.IntN(3)]+".gitignore"] += []string{"", "!"}[random.IntN(2)] + lines[random.IntN(len(lines))] + "\n"
		}
	}
	dir, _ := runTool(t, files, "git", "init", "-q")
	out, err := exec.Command("git", "-C", dir, "ls-files", "--others", "--exclude-per-directory=.gitignore", "*.md").Output()
	if err != nil {
		t.Fatal(err)
	}
	kept := strings.Fields(string(out))
	result := compileFiles(t, files, false)
	for _, chapter := range result.Book.Chapters {
		if !slices.Contains(kept, chapter.File) {
			t.Errorf("git ignores %s", chapter.File)
		}
	}
	if len(result.Book.Chapters) != len(kept) || len(result.LeftOut) < 100 {
		t.Errorf("git keeps %d notes, and the book has %d and leaves out %d", len(kept), len(result.Book.Chapters), len(result.LeftOut))
	}
}

func TestHugoPublishesTheSameNotes(t *testing.T) {
	files := map[string]string{"layouts/_default/single.html": "{{ .Content }}", "layouts/_default/list.html": "{{ .Content }}"}
	for name, text := range hugoSite {
		files[name] = text
	}
	dir, _ := runTool(t, files, "hugo", "--quiet")
	for name, text := range hugoSite {
		page := strings.NewReplacer("content/", "public/", "/_index.md", "", "/index.md", "", ".md", "").Replace(name)
		_, err := os.Stat(filepath.Join(dir, page, "index.html"))
		if strings.HasSuffix(name, ".md") && (err != nil) != strings.Contains(text, "out: ") {
			t.Errorf("Hugo disagrees about %s: %v", name, err)
		}
	}
}
