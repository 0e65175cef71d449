package server

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulewright/rulewright/cmd/internal/preview"
)

const (
	smallBook = "title = \"Our Table\"\nsystem = \"heartlands\"\n"
	oneEntry  = "# Universal\n\n## Slow Thaw · Intent · 4\n\nAction · Near · instant\n\nFrost leaves whatever you hold.\n"
	// patience only bounds a test that is already failing.
	patience = 2 * time.Minute
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A table is a folder of books, and a server for one of them.
type table struct {
	t        testing.TB
	dir, url string
	book     *preview.Preview
}

// serve writes some files into a new folder, and serves the book of that name:
// a path that starts with "./" in the folder, or a bundled one.
func serve(t testing.TB, name string, files map[string]string) *table {
	t.Helper()
	s := &table{t: t, dir: t.TempDir()}
	for file, text := range files {
		s.save(file, text)
	}
	if strings.HasPrefix(name, "./") {
		name = filepath.Join(s.dir, name)
	}
	listener, err := Listen("0")
	must(t, err)
	s.book, err = preview.Open(name, "", false, func(*preview.State) {})
	must(t, err)
	s.url = listener.URL()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), listener, s.book) }()
	t.Cleanup(func() {
		must(t, <-served)
		must(t, s.book.Close())
	})
	return s
}

func serveSmall(t testing.TB) *table {
	return serve(t, "./book", map[string]string{"book/book.toml": smallBook, "book/one.md": oneEntry})
}

// save writes a file as a careful editor does, by renaming a new one.
func (s *table) save(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	must(s.t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(s.t, os.WriteFile(path+"~", []byte(text), 0o666))
	must(s.t, os.Rename(path+"~", path))
}

// ask makes a GET, or a POST if there is a body.
func (s *table) ask(path, body string) (status int, answer string) {
	s.t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response.StatusCode, string(data)
}

func (s *table) expect(path, body string, status int, holds string) {
	s.t.Helper()
	if got, answer := s.ask(path, body); got != status || !strings.Contains(answer, holds) {
		s.t.Fatalf("/%s gives %d, not %d with %q:\n%.2000s", path, got, status, holds, answer)
	}
}

// follow listens as an open page does. It returns a function that waits for
// the first news that passes a test.
func (s *table) follow() func(wanted func(news) bool) news {
	ctx, cancel := context.WithCancel(s.t.Context())
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"_serve/events", nil)
	must(s.t, err)
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	s.t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewReader(response.Body)
	return func(wanted func(news) bool) news {
		s.t.Helper()
		defer time.AfterFunc(patience, cancel).Stop()
		for {
			line, err := lines.ReadString('\n')
			must(s.t, err)
			if data, ok := strings.CutPrefix(line, "data: "); ok {
				var n news
				must(s.t, json.Unmarshal([]byte(data), &n))
				if wanted(n) {
					return n
				}
			}
		}
	}
}

// showing passes news after which a page holds some words.
func (s *table) showing(path, words string) func(news) bool {
	return func(n news) bool {
		_, page := s.ask(path, "")
		return !n.Failed && strings.Contains(page, words)
	}
}

func failed(n news) bool { return n.Failed }

func TestServesTheSiteFromMemory(t *testing.T) {
	s := serveSmall(t)
	s.expect("", "", http.StatusOK, `<meta name="rulewright-live" content="`+s.book.State().Edition.ID)
	s.expect("technique/slow-thaw.html", "", http.StatusOK, "Frost leaves")
	s.expect("rulebook.html", "", http.StatusOK, "Frost leaves")
	s.expect("assets/search/p0.js", "", http.StatusOK, "Slow Thaw")
	s.expect("workshop/", "", http.StatusOK, "Workshop · Our Table")
	s.expect("technique/gone.html", "", http.StatusNotFound, "rulewright-live")
	s.expect("book.toml", "", http.StatusNotFound, "No such page")
	if files, _ := os.ReadDir(filepath.Join(s.dir, "book")); len(files) != 2 {
		t.Errorf("the book's folder now holds %v", files)
	}
}

func TestKeepsTheLastGoodBuild(t *testing.T) {
	s := serveSmall(t)
	await, good := s.follow(), s.book.State().Edition.ID
	s.save("book/one.md", strings.Replace(oneEntry, "Near", "Naer", 1))
	if n := await(failed); n.Edition != good || len(n.Problems) != 1 || n.Problems[0].Source != "Action · Naer · instant" {
		t.Errorf("the page is told %+v", n)
	}
	s.expect("technique/slow-thaw.html", "", http.StatusOK, "Frost leaves")
	s.save("book/one.md", strings.Replace(oneEntry, "Frost", "Rime", 1))
	await(s.showing("technique/slow-thaw.html", "Rime leaves"))
	s.expect("assets/search/p0.js", "", http.StatusOK, "Rime leaves")
}

func TestFollowsNewFoldersAndBases(t *testing.T) {
	s := serve(t, "./book", map[string]string{"book/book.toml": "title = \"Ours\"\nextends = \"../base\"\n"})
	await := s.follow()
	await(failed)
	s.expect("", "", http.StatusServiceUnavailable, "has not built yet")

	s.save("base/one.md", oneEntry)
	s.save("base/book.toml", smallBook)
	await(s.showing("technique/slow-thaw.html", "Frost leaves"))
	s.save("base/one.md", strings.Replace(oneEntry, "Frost", "Rime", 1))
	await(s.showing("technique/slow-thaw.html", "Rime leaves"))

	s.save("book/part/deep/two.md", "# Two\n\nFirst words.\n")
	await(s.showing("chapter/two.html", "First words"))
	must(t, os.Rename(filepath.Join(s.dir, "book/part"), filepath.Join(s.dir, "book/moved")))
	s.save("book/moved/deep/two.md", "# Two\n\nSecond words.\n")
	await(s.showing("chapter/two.html", "Second words"))
	s.save("book/moved/deep/two.md", "# Two\n\nThird words.\n")
	await(s.showing("chapter/two.html", "Third words"))
}

func TestOutlivesItsFolder(t *testing.T) {
	s := serveSmall(t)
	await := s.follow()
	must(t, os.Rename(filepath.Join(s.dir, "book"), filepath.Join(s.dir, "old")))
	await(func(n news) bool { return n.Failed && n.Trouble != "" })
	s.save("book/one.md", strings.Replace(oneEntry, "Frost", "Rime", 1))
	s.save("book/book.toml", smallBook)
	await(s.showing("technique/slow-thaw.html", "Rime leaves"))
}

func TestFollowsASingleFile(t *testing.T) {
	s := serve(t, "./one.md", map[string]string{"one.md": oneEntry})
	await := s.follow()
	s.save("one.md", strings.Replace(oneEntry, "Frost", "Rime", 1))
	await(s.showing("technique/slow-thaw.html", "Rime leaves"))
	s.expect("_serve/workshop/save", invention("Quillwort"), http.StatusForbidden, "not a folder")
}

func TestListen(t *testing.T) {
	first, err := Listen("0")
	must(t, err)
	defer first.Close()
	if !strings.HasPrefix(first.URL(), "http://127.0.0.1:") || first.SharedURLs() != nil {
		t.Errorf("a port alone is served at %s and %v", first.URL(), first.SharedURLs())
	}
	for addr, want := range map[string]string{first.Addr().String(): "already in use", "localhost": "not HOST:PORT", ":70000": "not HOST:PORT"} {
		if _, err := Listen(addr); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", addr, err, want)
		}
	}
}
