package lsp

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

type object = map[string]any

// A client is an editor at the other end of a pipe.
type client struct {
	testing.TB
	conn      *jsonrpc2.Conn
	dir       string
	published chan published
	ended     chan error
	version   int
}

type published struct {
	URI         string
	Version     int
	Diagnostics []struct{ Code, Message string }
}

func (p published) codes() (codes []string) {
	for _, d := range p.Diagnostics {
		codes = append(codes, d.Code)
	}
	return codes
}

func start(t testing.TB, files map[string]string) *client {
	c := &client{TB: t, dir: filepath.Join(t.TempDir(), "my bøøk #1"), published: make(chan published, 1000), ended: make(chan error, 1)}
	for name, text := range files {
		c.save(name, text)
	}
	ours, theirs := net.Pipe()
	go func() { c.ended <- Serve(t.Context(), theirs, t.Output(), "test") }()
	hear := func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		var p published
		err := json.Unmarshal(*request.Params, &p)
		c.published <- p
		return nil, err
	}
	c.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}), jsonrpc2.HandlerWithError(hear))
	t.Cleanup(func() { c.conn.Close() })
	c.ask("initialize", object{"rootUri": c.uri("")})
	return c
}

func (c *client) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) save(name, text string) {
	path := filepath.Join(c.dir, name)
	c.must(os.MkdirAll(filepath.Dir(path), 0o777))
	c.must(os.WriteFile(path, []byte(text), 0o666))
}

func (c *client) uri(name string) string { return uriOf(c.dir, name) }

func (c *client) ask(method string, params any) string {
	c.Helper()
	var answer json.RawMessage
	c.must(c.conn.Call(c.Context(), method, params, &answer))
	return string(answer)
}

func (c *client) at(name string, line, character int) object {
	return object{"textDocument": object{"uri": c.uri(name)}, "position": object{"line": line, "character": character}}
}

func (c *client) open(name, text string) {
	c.version++
	c.must(c.conn.Notify(c.Context(), "textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "version": c.version, "text": text}}))
}

func (c *client) edit(name, text string) {
	c.version++
	c.must(c.conn.Notify(c.Context(), "textDocument/didChange", object{
		"textDocument": object{"uri": c.uri(name), "version": c.version}, "contentChanges": []object{{"text": text}},
	}))
}

// await reads what is published until something suits, and returns all that it read.
func (c *client) await(what string, suits func(published) bool) (heard []published) {
	c.Helper()
	for {
		select {
		case p := <-c.published:
			if heard = append(heard, p); suits(p) {
				return heard
			}
		case <-time.After(30 * time.Second):
			c.Fatalf("never heard %s, only %v", what, heard)
		}
	}
}

func (c *client) awaitCodes(name string, codes ...string) []published {
	c.Helper()
	return c.await(fmt.Sprint(name, codes), func(p published) bool { return p.URI == c.uri(name) && slices.Equal(p.codes(), codes) })
}

const (
	ours = "title = 'Ours'\nextends = 'heartlands'\n"
	tide = "# Universal\n\n## Glass Tide · Intent · 4\n\nAction · Near · Sustained\n\nLike [[Undertow]].\n"
)

func TestDiagnosticsFollowUnsavedTextIntoOtherFiles(t *testing.T) {
	c := start(t, map[string]string{"book.toml": ours, "a.md": tide, "part/b.md": "See [[Glass Tide]].\n"})
	c.open("a.md", strings.Replace(tide, "4", "5", 1))
	heard := c.awaitCodes("a.md", "band-cost")
	if message := heard[len(heard)-1].Diagnostics[0].Message; !strings.Contains(message, "not 5\nhint: write 4") {
		t.Errorf("the message is %q", message)
	}
	c.edit("a.md", strings.Replace(tide, "Tide", "Wave", 1))
	c.awaitCodes("part/b.md", "broken-link")
	c.must(c.conn.Notify(t.Context(), "textDocument/didClose", c.at("a.md", 0, 0)))
	c.awaitCodes("part/b.md")
	if saved, _ := os.ReadFile(filepath.Join(c.dir, "a.md")); string(saved) != tide {
		t.Errorf("the file now holds %q", saved)
	}
}

func TestSettingsAndUnsavedBasesAreChecked(t *testing.T) {
	c := start(t, map[string]string{
		"base/book.toml": ours, "base/a.md": tide, "own/book.toml": "title = 'Own'\nextends = '../base'\n", "own/b.md": "[[Glass Tide]]",
	})
	c.open("own/system.toml", "[[kind]]\nname = 'pet'\nplurl = 'Pets'\n")
	c.awaitCodes("own/system.toml", "unknown-key")
	c.edit("own/system.toml", "")
	c.open("base/a.md", "")
	c.awaitCodes("own/b.md", "broken-link")
	c.open("own/book.toml", "title = ")
	c.awaitCodes("own/book.toml", "toml-syntax")
}

func TestChangesOnDiskAreFollowed(t *testing.T) {
	c := start(t, map[string]string{"book.toml": ours})
	c.open("new/b.md", "See [[Glass Tide]].\n")
	c.awaitCodes("new/b.md", "broken-link")
	c.save("deep/er/a.md", tide)
	c.awaitCodes("new/b.md")
	c.must(os.RemoveAll(filepath.Join(c.dir, "deep")))
	c.awaitCodes("new/b.md", "broken-link")
	c.must(os.Remove(filepath.Join(c.dir, "book.toml")))
	c.awaitCodes("new/b.md")
}

func TestAChapterCountsOnceHoweverItsAccentsAreStored(t *testing.T) {
	const composed, decomposed = "r\u00e8gles/mar\u00e9e.md", "re\u0300gles/mare\u0301e.md"
	for stored, opened := range map[string]string{decomposed: composed, composed: decomposed} {
		c := start(t, map[string]string{"book.toml": ours, stored: tide})
		c.open(opened, strings.Replace(tide, "· 4", "· 5", 1))
		heard := c.await(opened, func(p published) bool { return p.URI == c.uri(opened) })
		c.edit(opened, tide)
		heard = append(heard, c.awaitCodes(opened)...)
		if len(heard) != 2 || !slices.Equal(heard[0].codes(), []string{"band-cost"}) {
			t.Errorf("the editor heard %v", heard)
		}
	}
}

func TestMarkdownOfNoBookIsLeftAlone(t *testing.T) {
	c := start(t, map[string]string{"book/book.toml": ours + "exclude = ['notes']\n", "book/notes/n.md": "", "loose.md": ""})
	for _, name := range []string{"loose.md", "book/notes/n.md"} {
		c.open(name, "See [[Nothing]] and [[")
		for _, method := range []string{"completion", "hover", "definition", "documentSymbol", "formatting", "codeAction", "inlayHint"} {
			if answer := c.ask("textDocument/"+method, c.at(name, 0, 22)); len(answer) > len(`{"isIncomplete":true,"items":[]}`) {
				t.Errorf("%s in %s gives %s", method, name, answer)
			}
		}
	}
	c.open("book/a.md", "")
	if heard := c.awaitCodes("book/a.md"); len(heard) > 1 {
		t.Errorf("heard %v", heard)
	}
}

func TestOnlyTheLastOfManyChangesCounts(t *testing.T) {
	c := start(t, map[string]string{"book.toml": ours})
	c.open("a.md", tide)
	const changes = 200
	for i := range changes {
		c.edit("a.md", tide+strings.Repeat("x", i))
	}
	heard := c.await("the last version", func(p published) bool { return p.Version == c.version })
	if len(heard) == changes+1 || !slices.IsSortedFunc(heard, func(a, b published) int { return a.Version - b.Version }) {
		t.Errorf("heard %v", heard)
	}
}

func TestEachAnswerHasTheProtocolsShape(t *testing.T) {
	c := start(t, map[string]string{"book.toml": ours, "b.md": "🔥 [[Glass Tide]]"})
	c.open("a.md", strings.NewReplacer("· 4", "· 5", "Action ·", "Action |", "Near ·", "Near |").Replace(tide)+"\n[[Kil")
	whole := object{"start": object{"line": 0, "character": 0}, "end": object{"line": 99, "character": 0}}
	inB := `{"uri":"` + c.uri("b.md") + `","range":{"start":{"line":0,"character":5},"end":{"line":0,"character":15}}}`
	for _, test := range []struct {
		method          string
		line, character int
		want            string
	}{
		{"codeAction", 0, 0, `"range":{"start":{"line":2,"character":25},"end":{"line":2,"character":26}},"newText":"4"}]}}},{"title":"Keep it`},
		{"completion", 8, 5, `"newText":"Kiln]]"`},
		{"hover", 6, 9, `{"contents":{"kind":"markdown","value":"### Undertow · `},
		{"definition", 6, 9, `[{"uri":"rulewright:///heartlands/`},
		{"references", 2, 5, `[` + inB + `]`},
		{"documentSymbol", 0, 0, `"children":[{"name":"Glass Tide","detail":"Technique"`},
		{"inlayHint", 0, 0, `"label":"upkeep: 3"`},
		{"prepareRename", 2, 5, `"placeholder":"Glass Tide"`},
		{"rename", 2, 5, `"newText":"Id: technique/glass-tide\n\n"`},
		{"formatting", 0, 0, `"newText":"Action · Near · Sustained"`},
	} {
		params := c.at("a.md", test.line, test.character)
		params["range"], params["newName"] = whole, "Ice Tide"
		if answer := c.ask("textDocument/"+test.method, params); !strings.Contains(answer, test.want) {
			t.Errorf("%s gives\n%s\nwithout\n%s", test.method, answer, test.want)
		}
	}
	var symbols []struct{ Location struct{ URI string } }
	c.must(json.Unmarshal([]byte(c.ask("workspace/symbol", object{"query": "kiln"})), &symbols))
	if text := c.ask("workspace/textDocumentContent", object{"uri": symbols[0].Location.URI}); !strings.Contains(text, "Kiln · Mastery · 7") {
		t.Errorf("%v has the text %.200s", symbols[0], text)
	}
}

func TestTheSessionEndsAsTheProtocolSays(t *testing.T) {
	c := start(t, nil)
	for method, code := range map[string]int64{"no/such": jsonrpc2.CodeMethodNotFound, "textDocument/hover": jsonrpc2.CodeInvalidParams} {
		if err := c.conn.Call(t.Context(), method, []int{1}, nil); !strings.Contains(fmt.Sprint(err), fmt.Sprint(code)) {
			t.Errorf("%s gives %v", method, err)
		}
	}
	c.ask("shutdown", nil)
	c.must(c.conn.Notify(t.Context(), "exit", nil))
	c.must(<-c.ended)

	c = start(t, nil)
	c.must(c.conn.Notify(t.Context(), "exit", nil))
	if err := <-c.ended; err != ErrUnannounced { //nolint:errorlint // it is never wrapped
		t.Errorf("leaving without a word gives %v", err)
	}
}

func serveText(t testing.TB, input string) (string, error) {
	var output strings.Builder
	err := Serve(t.Context(), struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(strings.NewReader(input)), &output}, t.Output(), "test")
	return output.String(), err
}

func framed(body string) string { return fmt.Sprintf("content-length: %d\r\n\r\n%s", len(body), body) }

func TestWhatIsNoMessage(t *testing.T) {
	output, _ := serveText(t, framed("{")+framed("[]")+framed(`{"jsonrpc":"2.0","id":1,"method":"shutdown"}`+"\n"))
	if !strings.Contains(output, "-32002") {
		t.Errorf("after two broken messages, the answer is %q", output)
	}
	for input, want := range map[string]string{"Content-Length: 99999999999\r\n\r\n": "the limit is 64 MB", strings.Repeat("hello\n", 9): "only an editor"} {
		if _, err := serveText(t, input); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v", input, err)
		}
	}
}

var benchBook = flag.String("book", "", "the folder of the book for BenchmarkKeystroke; the Heartlands if empty")

// BenchmarkKeystroke types into a book's longest chapter, and waits each time for its diagnostics.
func BenchmarkKeystroke(b *testing.B) {
	book, _, _ := content.Open("", content.Default)
	if *benchBook != "" {
		book = os.DirFS(*benchBook)
	}
	c := start(b, nil)
	c.must(os.CopyFS(c.dir, book))
	compiled, err := compiler.Compile(book, compiler.Options{Open: content.Open})
	c.must(err)
	var longest, text string
	for _, chapter := range compiled.Book.Chapters {
		if data, _ := fs.ReadFile(book, chapter.File); len(data) > len(text) {
			longest, text = chapter.File, string(data)
		}
	}
	answered := func(p published) bool { return p.Version == c.version }
	c.open(longest, text)
	c.await("the first diagnostics", answered)
	for b.Loop() {
		text += "a"
		c.edit(longest, text)
		c.await("the diagnostics", answered)
	}
}
