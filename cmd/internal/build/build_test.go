package build

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

// synthetic writes a book whose entries each have sixty words and a link, a
// hundred to a chapter.
func synthetic(b *testing.B, entries int) string {
	word := func(n int) string {
		var text []byte
		for n += 100; n > 0; n /= 75 {
			text = append(text, "bdfghklmnprstvz"[n%15], "aeiou"[n/15%5])
		}
		return string(text) + "n"
	}
	common := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.01, 1, 8000)
	files := map[string]string{"book.toml": "title = \"Synthetic\"\nsystem = \"heartlands\"\n"}
	for first := 0; first < entries; first += 100 {
		var text strings.Builder
		text.WriteString("# Universal\n")
		for n := first; n < first+100; n++ {
			fmt.Fprintf(&text, "\n## Old %s · Intent · 4\n\nAction · Near · 1 minute\n\n", word(n))
			for range 60 {
				text.WriteString(word(int(common.Uint64())) + " ")
			}
			fmt.Fprintf(&text, "[[Old %s]].\n", word((n*7+1)%entries))
		}
		files[fmt.Sprintf("%d-part%[1]d.md", first)] = text.String()
	}
	dir := b.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

func check(b testing.TB, dir string) *compiler.Result {
	book, err := source.Open(dir, "")
	if err != nil {
		b.Fatal(err)
	}
	defer book.Close()
	result, err := book.Compile()
	if err != nil {
		b.Fatal(err)
	}
	if len(result.Diagnostics) > 0 {
		b.Fatal(result.Diagnostics[0])
	}
	return result
}

func build(b testing.TB, dir, out string) {
	if _, err := Write(check(b, dir).Book, out, Options{GoPackage: "rules", Waiting: func() {}, Wrote: func(string, int) {}}); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkCommands(b *testing.B) {
	for _, entries := range []int{2000, 20000} {
		dir := synthetic(b, entries)
		b.Run(fmt.Sprintf("check %d", entries), func(b *testing.B) {
			for b.Loop() {
				check(b, dir)
			}
		})
		b.Run(fmt.Sprintf("build %d", entries), func(b *testing.B) {
			for b.Loop() {
				build(b, dir, b.TempDir())
			}
		})
		b.Run(fmt.Sprintf("rebuild %d", entries), func(b *testing.B) {
			out := b.TempDir()
			build(b, dir, out)
			for b.Loop() {
				build(b, dir, out)
			}
		})
	}
}

// Every step of a build runs side by side with another, so this is the test for the race detector.
func TestTwoBuildsWriteTheSameBytes(t *testing.T) {
	var outputs [2]map[string]string
	for i := range outputs {
		out := t.TempDir()
		build(t, content.Default, out)
		outputs[i] = map[string]string{}
		_ = fs.WalkDir(os.DirFS(out), ".", func(name string, file fs.DirEntry, err error) error { // a file not read is not counted
			if data, err := os.ReadFile(filepath.Join(out, name)); err == nil && !strings.Contains(name+string(data), IndexDir) {
				outputs[i][name] = string(data)
			}
			return err
		})
	}
	if len(outputs[0]) < 300 || !maps.Equal(outputs[0], outputs[1]) {
		t.Errorf("two builds, of %d and %d files, differ", len(outputs[0]), len(outputs[1]))
	}
}
