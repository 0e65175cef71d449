package preview

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func open(t testing.TB, dir string) *Preview {
	t.Helper()
	p, err := Open(dir, "", false, func(*State) {})
	must(t, err)
	t.Cleanup(func() { _ = p.Close() })
	return p
}

// await returns once the watcher has led to a page that has some words.
func await(t testing.TB, p *Preview, url, words string) {
	t.Helper()
	for {
		state := p.State()
		if page, _ := state.Edition.File(url); bytes.Contains(page, []byte(words)) {
			return
		}
		select {
		case <-state.Outdated:
		case <-time.After(time.Minute):
			t.Fatalf("%s never says %q: %v %v", url, words, state.Err, state.Diagnostics)
		}
	}
}

func compile(t testing.TB, dir string) *compiler.Result {
	t.Helper()
	book, err := source.Open(dir, "")
	must(t, err)
	defer book.Close()
	result, err := book.Compile()
	must(t, err)
	return result
}

// keepEdition writes the book's rules.json beside its folder.
func keepEdition(t testing.TB, dir string) {
	t.Helper()
	must(t, compiler.WriteData(compile(t, dir).Book, compiler.DataOptions{GoPackage: "rules"}, func(path string, data []byte) error {
		if path != "data/rules.json" {
			return nil
		}
		return os.WriteFile(filepath.Join(dir, "..", "first.json"), data, 0o644)
	}))
}

// buildAfresh returns every file of a whole build, by the path at which it is served.
func buildAfresh(t *testing.T, result *compiler.Result) map[string][]byte {
	t.Helper()
	index, err := site.NewIndex(result.Book, "")
	must(t, err)
	defer index.Close()
	var mu sync.Mutex
	files := map[string][]byte{}
	options := site.Options{Theme: themes.Default(), Assets: result.Assets, Index: index, Previous: result.Previous}
	must(t, site.Render(result.Book, options, func(path string, data []byte) error {
		mu.Lock()
		defer mu.Unlock()
		files[strings.TrimPrefix(path, "site/")] = data
		return nil
	}))
	return files
}

const birds = `name = "Birds"
[[vocabulary]]
name = "size"
words = ["Small", "Large"]
[[kind]]
name = "bird"
head = ["size"]
[[kind.field]]
name = "size"
vocabulary = "size"
`

// randomChapter has entries that other chapters may link to, embed, or have too.
func randomChapter(r *rand.Rand) string {
	names := []string{"Wren", "Rook", "Heron", "Swift", "Dipper", "Shrike", "Pipit", "Snipe", "Teal", "Crake", "Twite", "Smew"}
	name := func() string { return names[r.IntN(len(names))] }
	text := []string{"", "", "", "", "---\npublish: false\n---\n", "---\norder: 1\n---\n"}[r.IntN(6)]
	text += fmt.Sprintf("# Part %d\n\n", r.IntN(3))
	for range r.IntN(7) {
		text += []string{
			fmt.Sprintf("## %s · %s", name(), []string{"Small", "Large"}[r.IntN(2)]),
			fmt.Sprintf("## Nest %d", r.IntN(3)), "See [[" + name() + "]].",
			"%% It sings at dusk. %%", "It sings at dusk.", fmt.Sprintf("![[%d]]", r.IntN(4)), "![A map](map.svg)",
			fmt.Sprintf("| Egg | Days |\n|---|---|\n| Blue | %d |", r.IntN(3)),
		}[r.IntN(8)] + "\n\n"
	}
	return text
}

func TestAnyRunOfEditsGivesTheBytesOfAFreshBuild(t *testing.T) {
	const seed, edits = 22, 50
	r := rand.New(rand.NewPCG(seed, 0))
	dir := filepath.Join(t.TempDir(), "book")
	const settings = "title = 'Birds'\n%s\n[severity]\nbroken-link = 'warning'\nbad-image = 'warning'\nduplicate-entry = 'warning'\n"
	chapter := func() string {
		return filepath.Join(dir, []string{"0.md", "1.md", "coast/2.md", "coast/3.md"}[r.IntN(4)])
	}
	save(t, filepath.Join(dir, "book.toml"), fmt.Sprintf(settings, "previous = '../first.json'"))
	save(t, filepath.Join(dir, "system.toml"), birds)
	save(t, filepath.Join(dir, "0.md"), "# Part 0\n\n## Wren · Small\n\nIt sings at dusk.\n")
	keepEdition(t, dir)
	p := open(t, dir)

	everServed, compared := map[string]bool{}, 0
	for step := range edits {
		state := p.Change(func() bool {
			switch r.IntN(14) {
			case 0:
				_ = os.Remove(chapter()) // it may not be there
			case 1:
				_ = os.Rename(chapter(), chapter())
			case 2:
				line := []string{"exclude = ['coast']", "accent = '#246'", ""}[r.IntN(3)]
				save(t, filepath.Join(dir, "book.toml"), fmt.Sprintf(settings, "previous = '../first.json'\n"+line))
			case 3:
				save(t, filepath.Join(dir, "system.toml"), birds+fmt.Sprintf("label = 'Size %d'\n", step))
			case 4:
				save(t, filepath.Join(dir, "map.svg"), fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d"/>`, step))
			case 5:
				keepEdition(t, dir)
			default:
				save(t, chapter(), randomChapter(r))
			}
			return true
		})
		fresh := compile(t, dir)
		if state.Failed != fresh.Failed() {
			t.Fatalf("edit %d: the preview and a build disagree on failing: %v, %v", step, state.Err, fresh.Diagnostics)
		} else if state.Failed {
			continue
		}
		compared++
		want := buildAfresh(t, fresh)
		for url := range want {
			everServed[url] = true
		}
		// What one page leaves behind must not show in the next, so they are asked for in any order.
		urls := slices.Sorted(maps.Keys(everServed))
		r.Shuffle(len(urls), func(i, j int) { urls[i], urls[j] = urls[j], urls[i] })
		for _, url := range urls {
			got, err := state.Edition.File(url)
			if _, built := want[url]; !bytes.Equal(got, want[url]) || built != (err == nil) || !built && !errors.Is(err, fs.ErrNotExist) {
				t.Fatalf("edit %d: %s is not as a build makes it (%v):\n%s\nwant\n%s", step, url, err, got, want[url])
			}
		}
	}
	if compared < edits/2 || !everServed["book/changes.html"] || !everServed["bird/wren.html"] {
		t.Errorf("only %d editions were compared, with %v", compared, everServed)
	}
}

func TestTheEarlierEditionIsFollowed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "book")
	save(t, filepath.Join(dir, "book.toml"), "previous = '../first.json'\n")
	save(t, filepath.Join(dir, "tides.md"), "# Tides\n\nThe tide turns at dusk.\n")
	p := open(t, dir)
	keepEdition(t, dir)
	await(t, p, "book/changes.html", "Nothing has changed")
	save(t, filepath.Join(dir, "tides.md"), "# Tides\n\nThe tide turns at dawn.\n")
	await(t, p, "book/changes.html", "<del>dusk</del> <ins>dawn</ins>")
	keepEdition(t, dir)
	await(t, p, "book/changes.html", "Nothing has changed")
}

var benchBook = flag.String("book", "", "the folder of the book for BenchmarkSave; the Heartlands if empty")

// BenchmarkSave runs from the save of a book's longest chapter until the changed page has been rendered.
func BenchmarkSave(b *testing.B) {
	book, _, _ := content.Open("", content.Default)
	if *benchBook != "" {
		book = os.DirFS(*benchBook)
	}
	dir := b.TempDir()
	must(b, os.CopyFS(dir, book))
	p := open(b, dir)
	if state := p.State(); state.Failed {
		b.Fatal(state.Err, state.Diagnostics)
	}
	var file, text, url string
	compiled := p.State().Edition.Result.Book
	for _, chapter := range compiled.Chapters {
		if data, _ := fs.ReadFile(book, chapter.File); len(data) > len(text) && chapter.Entry == "" {
			file, text, url = filepath.Join(dir, chapter.File), string(data), chapter.URL
			for _, section := range chapter.Sections { // a long chapter ends on another page
				if section.URL != "" {
					url, _, _ = strings.Cut(section.URL, "#")
				}
			}
		}
	}
	saves := 0
	// A new heading is a new name, for which the whole book is linked again.
	for _, edit := range [][2]string{{"text", ""}, {"heading", "###### "}} {
		b.Run(edit[0], func(b *testing.B) {
			for b.Loop() {
				saves++
				word := fmt.Sprint("Rime", saves)
				save(b, file, text+"\n\n"+edit[1]+word+"\n")
				await(b, p, url, word)
			}
		})
	}
}
