package main

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/cmd/internal/cli"
	"github.com/rulewright/rulewright/internal/browsertest"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "studio"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	browsertest.Main(m)
}

var prebuilt = flag.String("studio", "", "the full path of a studio.html to test, in place of a new build")

var built = sync.OnceValues(func() (string, error) {
	if *prebuilt != "" {
		return *prebuilt, nil
	}
	file := filepath.Join(scratch, "studio.html")
	return file, write(file)
})

// studioFile builds the studio for the first test that needs it.
func studioFile(t testing.TB) string {
	browsertest.Slow(t)
	t.Helper()
	if _, err := os.Stat("../../../../.ci/node_modules/@codemirror/view"); err != nil {
		t.Skip("this test needs Node.js and the npm packages: make .ci/node_modules")
	}
	file, err := built()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// A writer is a tab that shows the studio.
type writer struct {
	*browsertest.Tab
	t testing.TB
}

func openStudio(t testing.TB, engine *browsertest.Engine) writer {
	t.Helper()
	w := writer{engine.Open(t, browsertest.FileURL(studioFile(t))), t}
	w.Go("")
	w.ready()
	return w
}

func (w writer) ready() { w.t.Helper(); w.Wait(`performance.getEntriesByName("ready").length`) }

func (w writer) reload() { w.t.Helper(); w.Reload(); w.ready() }

// start presses a button of the first screen, or of the chapters, and gives the title that it asks for.
func (w writer) start(button, title string) {
	w.t.Helper()
	w.Click("button", button)
	w.Fill("#answer", title+browsertest.Enter)
}

// transfer returns an expression for a DataTransfer that holds one file.
func transfer(name string, data []byte) string {
	return fmt.Sprintf(`((t) => (t.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %s)), t))(new DataTransfer())`,
		base64.StdEncoding.EncodeToString(data), browsertest.Quote(name))
}

func (w writer) choose(input, name string, data []byte) {
	w.t.Helper()
	w.Run(`$("` + input + `").files = ` + transfer(name, data) + `.files; $("` + input + `").dispatchEvent(new Event("change"))`)
}

// download presses a button, and returns the name and the content of the file that the page offers.
func (w writer) download(button string) (string, []byte) {
	w.t.Helper()
	w.Run(`const create = URL.createObjectURL, blobs = {};
		window.offered = null;
		URL.createObjectURL = (blob) => ((url) => (blobs[url] = blob, url))(create(blob));
		HTMLAnchorElement.prototype.click = function () { window.offered = { name: this.download, blob: blobs[this.href] }; };`)
	if button != "Download the rulebook" {
		w.Click("#more summary", "")
	}
	w.Click("header button", button)
	w.Wait("window.offered")
	return browsertest.Eval[string](w.Tab, "offered.name"), browsertest.Eval[[]byte](w.Tab, `new Promise((resolve) =>
		Object.assign(new FileReader(), { onload() { resolve(this.result.split(",")[1]); } }).readAsDataURL(offered.blob))`)
}

func (w writer) downloadZip(button string) fs.FS {
	w.t.Helper()
	_, data := w.download(button)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		w.t.Fatal(err)
	}
	return archive
}

// editorView reaches CodeMirror from its element, as EditorView.findFromDOM does.
const editorView = `$(".cm-content").cmTile.view`

// putCursor selects the first place that has a text, or with none goes to the end.
func (w writer) putCursor(on string) {
	w.t.Helper()
	w.Wait(editorView + `.state.doc.toString().includes(` + browsertest.Quote(on) + `)`)
	w.Run(`const view = ` + editorView + `, on = ` + browsertest.Quote(on) + `, text = view.state.doc.toString();
		const anchor = on ? text.indexOf(on) : text.length;
		view.dispatch({ selection: { anchor, head: anchor + on.length }, scrollIntoView: true });
		view.focus();`)
}

func (w writer) expectText(part string) {
	w.t.Helper()
	w.Wait(editorView + `.state.doc.toString().includes(` + browsertest.Quote(part) + `)`)
}

// The documents of the two frames.
const previewed, form = `$("#preview iframe").contentDocument`, `$("#workshop iframe").contentDocument`

func (w writer) expectPreview(part string) {
	w.t.Helper()
	w.Wait(previewed + `.querySelector("main").textContent.includes(` + browsertest.Quote(part) + `)`)
}

func (w writer) expectChapters(titles ...string) {
	w.t.Helper()
	w.Expect("#chapter-list a", titles...)
}

// openBook opens a zip of files, given as names and texts in turn.
func (w writer) openBook(texts ...string) {
	w.t.Helper()
	folder := fstest.MapFS{}
	for i := 0; i < len(texts); i += 2 {
		folder[texts[i]] = &fstest.MapFile{Data: []byte(texts[i+1])}
	}
	w.choose("#open-file", "book.zip", zipOf(w.t, folder))
	w.See(".notice p", "Opened")
	w.Wait(`$("#tally").className`)
}

// drop drags files or a folder from the disk onto a place of the page. Only Chromium can.
func (w writer) drop(x, y int, paths ...string) {
	w.t.Helper()
	dragged := map[string]any{"items": []any{}, "files": paths, "dragOperationsMask": 1}
	for _, step := range []string{"dragEnter", "dragOver", "drop"} {
		w.DevTools("Input.dispatchDragEvent", map[string]any{"type": step, "x": x, "y": y, "data": dragged}, nil)
	}
}

// onDisk writes files, given as names and texts in turn, and returns their folder.
func onDisk(t *testing.T, texts ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(texts); i += 2 {
		if err := browsertest.Writer(dir)(texts[i], []byte(texts[i+1])); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func run(t *testing.T, args ...string) {
	t.Helper()
	out, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	if cli.Run(args, out, out) != 0 {
		t.Fatalf("rulewright %s:\n%s", strings.Join(args, " "), read(t, os.DirFS(filepath.Dir(out.Name())), "out"))
	}
}

func read(t testing.TB, folder fs.FS, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func zipOf(t testing.TB, folder fs.FS) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	if err := errors.Join(archive.AddFS(folder), archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}
