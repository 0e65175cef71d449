// Package privacy holds the test that nothing which a writer hid comes out of any front: the commands, the server or the studio.
package privacy

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
)

// expectCopy looks for the hidden words in every output. The witnesses must have the others, which shows that they can be read.
func expectCopy(t *testing.T, secrets bool, outputs files, witnesses ...string) {
	t.Helper()
	hidden, shown := []string{private, secret}, []string{public}
	if secrets {
		hidden, shown = hidden[:1], append(shown, secret)
	}
	for name, data := range outputs {
		all := bytes.ToLower(append([]byte(name), data...))
		for _, word := range hidden {
			if at := bytes.Index(all, []byte(word)); at >= 0 {
				t.Errorf("%s has %s, after %q", name, word, all[max(at-80, 0):at])
			}
		}
	}
	for _, name := range witnesses {
		for _, word := range shown {
			if !bytes.Contains(bytes.ToLower(outputs[name]), []byte(word)) {
				t.Errorf("%s lacks %s, so it proves nothing", name, word)
			}
		}
	}
}

// withEarlierEdition builds a book as it was before anything was hidden, and names that as its earlier edition.
// It returns the folder of that build, whose pages have the line ends that git gives them on Windows.
func withEarlierEdition(t *testing.T, book files, k keeping) (out string) {
	out = t.TempDir()
	run(t, "build", beforeHiding(book, k).save(t), "-o", out)
	earlier := read(t, os.DirFS(out))
	if book["first.json"] = earlier["data/rules.json"]; !bytes.Contains(book["first.json"], []byte(private)) {
		t.Fatal("the earlier edition has nothing to give away")
	}
	book["book.toml"] = append([]byte("previous = 'first.json'\n"), book["book.toml"]...)
	for name, data := range earlier {
		if strings.HasSuffix(name, ".html") {
			must(t, os.WriteFile(filepath.Join(out, name), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")), 0o666))
		}
	}
	return out
}

func TestNothingHiddenIsInAnyOutput(t *testing.T) {
	for seed, k := range keepings {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			book := secretiveBook(rand.New(rand.NewPCG(1, uint64(seed))), k)
			out := withEarlierEdition(t, book, k)
			dir, addresses, players := book.save(t), read(t, os.DirFS(out)), out
			for _, secrets := range []bool{false, true} {
				flag := map[bool]string{false: "--secrets=false", true: "--secrets"}[secrets]
				if secrets {
					attempt(t, "build", dir, flag, "-o", players)
					expectCopy(t, false, read(t, os.DirFS(players)), "rulebook.html")
					out = t.TempDir()
				}
				outputs := built(t, out, dir, flag)
				expectCopy(t, secrets, outputs, "site/book/print.html", "rulebook.html", "data/rules.json", "hits")
				if !bytes.Contains(outputs["rulebook.html"], []byte("If HP ==0 "+public+"kept, and Luck==Fate.")) {
					t.Error("text between two signs that are no marks is lost")
				}
				expectCopy(t, secrets, served(t, dir, secrets, addresses, outputs), "book/print.html", "rulebook.html")
				expectCopy(t, secrets, downloads(t, book, secrets), "site/book/print.html", "data/rules.json")
				source := t.TempDir()
				run(t, "pdf", dir, flag, "--source", source)
				expectCopy(t, secrets, read(t, os.DirFS(source)), "book.typ")
			}
			expectCopy(t, false, files{
				"diff of builds": run(t, "diff", filepath.Join(dir, "first.json"), players, "--format", "json"),
				"diff":           run(t, "diff", filepath.Join(dir, "first.json"), dir),
				"diff as JSON":   run(t, "diff", filepath.Join(dir, "first.json"), dir, "--format", "json"),
				"search":         run(t, "search", "--book", dir, "--json", public),
			}, "search")
		})
	}
}

func TestNothingHiddenIsInAPDF(t *testing.T) {
	book := secretiveBook(rand.New(rand.NewPCG(1, 2)), keepings[0])
	withEarlierEdition(t, book, keepings[0])
	dir := book.save(t)
	expectCopy(t, false, printed(t, dir), "text", "outline", "metadata", "objects")
	browsertest.Slow(t)
	expectCopy(t, true, printed(t, dir, "--secrets"), "text")
	expectCopy(t, false, printed(t, dir, "--cards"), "text", "metadata")
}
