package main

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
)

var manuscript = flag.String("manuscript", "testdata/ferry-songs.txt", "a manuscript for the default game, for TestAManuscriptBecomesARulebook")

func TestAManuscriptBecomesARulebook(t *testing.T) {
	dir := t.TempDir()
	run(t, "import", *manuscript, "--system", content.Default, "-o", filepath.Join(dir, "book"))
	run(t, "build", filepath.Join(dir, "book"), "-o", filepath.Join(dir, "out"))
	run(t, "epub", filepath.Join(dir, "book"), "-o", filepath.Join(dir, "rulebook.epub"))
	fromCLI := os.DirFS(filepath.Join(dir, "out"))
	book, err := schema.Read(bytes.NewReader(read(t, fromCLI, "data/rules.json")))
	if err != nil {
		t.Fatal(err)
	}
	entry := slices.Collect(book.All())[0]

	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) {
		w := openStudio(t, engine)
		w.Choose("#game", content.Default)
		name := filepath.Base(*manuscript)
		w.choose("#open-file", name, read(t, os.DirFS(filepath.Dir(*manuscript)), name))
		w.See(".notice p", "Opened "+book.Info.Title)
		w.expectPreview(book.Chapters[0].Title)

		name, rulebook := w.download("Download the rulebook")
		if name != "rulebook.html" || !bytes.Equal(rulebook, read(t, fromCLI, "rulebook.html")) {
			t.Errorf("%s has not the bytes of the command's rulebook.html", name)
		}
		if engine == browsertest.Chromium && !bytes.Equal(read(t, w.downloadZip("Download the data"), "data/rules.json"), read(t, fromCLI, "data/rules.json")) {
			t.Error("rules.json has not the bytes of the command's")
		}
		if engine == browsertest.Chromium {
			if name, book := w.download("Download the EPUB"); name != "rulebook.epub" || !bytes.Equal(book, read(t, os.DirFS(dir), name)) {
				t.Errorf("%s has not the bytes of the command's EPUB", name)
			}
		}
		w.putCursor("")
		w.Press(browsertest.Enter + browsertest.Enter + "Mind the eels.")
		w.reload() // at once, with no time to store it
		w.expectText("Mind the eels.")
		if engine == browsertest.Chromium && slices.ContainsFunc(w.Requests(), func(r string) bool { return r != "" }) {
			t.Errorf("the studio asked for %q", w.Requests())
		}

		saved := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(saved, rulebook, 0o666); err != nil {
			t.Fatal(err)
		}
		reader := engine.Open(t, browsertest.FileURL(saved))
		reader.Go("")
		reader.Fill("#_search input", entry.Name)
		reader.See("#_search a", entry.Name)
	})
}

func TestTheFileHasItsGamesAndLicences(t *testing.T) {
	page := string(read(t, os.DirFS(filepath.Dir(studioFile(t))), "studio.html"))
	wanted := []string{"@codemirror/view", "==== idb ====\n\nISC", "==== github.com/yuin/goldmark ====\n\nMIT", "The Go Authors"}
	for _, name := range append(content.Names(), "none") {
		wanted = append(wanted, `<option value="`+name+`">`)
	}
	if strings.Contains(page, "====\n\n==== ") {
		t.Error("a library has no licence")
	}
	for _, want := range wanted {
		if !strings.Contains(page, want) {
			t.Errorf("the studio lacks %q", want)
		}
	}
}

func TestWriting(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.Audit("body", "the first screen")
	w.start("Start a new game", "Moths")
	w.Expect("#tally", "No mistakes")

	w.putCursor("Second · 3")
	w.expectPreview("Every moth in the room")
	w.Press("Second · 5")
	w.See("#problems b", "Second circle charms cost 3, not 5")
	w.See(".cm-lintRange", "5")
	w.Audit("#desk > :not(#preview)", "a book with a mistake")
	w.Click("#problems button", "Write")
	w.Expect("#tally", "No mistakes")

	w.putCursor("Every moth")
	w.Press("Like [[Snu")
	w.See(".cm-completionLabel", "Snuff")
	w.Press(browsertest.TabKey)
	w.expectText("Like [[Snuff]]")
	w.Hover(".cm-line span", "Snuff")
	w.See(".hover p", "One small flame")

	w.Run(`$(".cm-content").dispatchEvent(new ClipboardEvent("paste", {bubbles: true, clipboardData: ` + transfer("a dot.svg", []byte(dot)) + `}))`)
	w.expectText("(images/a-dot.svg)")
	w.Wait(previewed + `.querySelector("main img").naturalWidth === 7`)

	w.start("Add a chapter", "Night *Work*")
	w.expectChapters("Charms", "Glossary", "Night *Work*")
	w.Press("After dark.")
	w.expectPreview("After dark.")
	w.start("Rename", "Dusk")
	w.expectChapters("Charms", "Glossary", "Dusk")
	w.Click(".actions button", "Up")
	w.expectChapters("Charms", "Dusk", "Glossary")
	w.expectText("After dark.")
	w.Click(".actions button", "Delete")
	w.expectChapters("Charms", "Glossary")
	w.Click(".notice button", "Undo")
	w.expectChapters("Charms", "Dusk", "Glossary")

	w.Click("#settings-list a", "Settings")
	w.putCursor("Moths")
	w.Press("Night Moths")
	w.Expect("#book-title", "Night Moths")
	w.Back()
	w.expectText("After dark.")

	w.Screen(390, false)
	w.putCursor("")
	w.Tap("#type-dot", "")
	w.expectText("After dark. · ")
	w.Tap(".tabs a", "Rulebook")
	w.See("#preview iframe", "")
	w.Expect(".cm-editor")
	w.Wait(`document.documentElement.scrollWidth <= 390`)
}

func TestNothingIsLost(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.start("Start a plain book", "Ledger")
	w.putCursor("")
	w.Press("One.")
	w.Expect("#saved", "Saved")

	other := writer{w.Another(), t}
	other.Go(w.URL())
	other.putCursor("One.")
	other.Press("Two.")
	w.expectText("Two.")

	// Two tabs that have not heard of each other's change.
	w.Run(`(window.cue = new BroadcastChannel("cue")).onmessage = () => ` + editorView + `.dispatch({ changes: { from: 0, insert: "Mine. " } })`)
	other.Run(`window.post = BroadcastChannel.prototype.postMessage; BroadcastChannel.prototype.postMessage = () => {}`)
	other.Press(" Theirs.")
	other.Expect("#saved", "Saved")
	other.Run(`post.call(new BroadcastChannel("cue"), 0); await new Promise((heard) => (new BroadcastChannel("rulewright-studio").onmessage = heard))`)
	w.See(".notice p", "Another tab changed")
	w.Click("#more summary", "")
	w.Click("#show-kept", "")
	w.Click("#kept button", "Bring back")
	w.Click(".choosing button", "Replace")
	w.expectText("Two. Theirs.")

	w.Run(`const post = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function () {
			Worker.prototype.postMessage = post;
			this.terminate();
			this.dispatchEvent(new Event("error"));
		}`)
	w.putCursor("")
	w.Press(" [[Nowhere]]")
	w.See("#problems li", "")

	w.Expect("#safety", "You have never downloaded its sources.")
	_, sources := w.download("Download the sources")
	w.See("#safety", "You last downloaded its sources on")

	w.Click("a", "Books")
	w.choose("#open-file", "broken.docx", []byte("no zip"))
	w.See(".failure p", "Cannot import broken.docx")
	w.Click("#books button", "Delete")
	w.See(".notice p", "Deleted Ledger")
	w.reload()
	w.Click("#deleted summary", "")
	w.Click("#deleted button", "Bring back")
	w.See("#books a", "Ledger")
	w.choose("#open-file", "ledger.zip", sources)
	w.expectText("Theirs. [[Nowhere]]")

	w.Run(`IDBObjectStore.prototype.put = () => { throw new DOMException("The disk is full.", "QuotaExceededError"); }`)
	w.putCursor("")
	w.Press("!")
	w.See("#unsafe p", "The disk is full.")
	w.Expect("#saved", "Not saved")
	if names, _ := fs.Glob(w.downloadZip("Download the sources"), "ledger/*"); len(names) != 2 {
		t.Errorf("the sources are %q", names)
	}
}

func TestTheWorkshop(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.start("Start a new game", "Moths")
	w.Screen(390, false)
	w.Tap(".tabs a", "Workshop")
	w.Wait(form + `.querySelector("#entry option[value='charm/snuff']")`)
	w.Run(`const menu = ` + form + `.querySelector("#entry"); menu.value = "charm/snuff"; menu.dispatchEvent(new Event("change"))`)
	w.Wait(form + `.querySelector("#card").textContent.includes("One small flame")`)
	w.Run(form + `.querySelector("#questions textarea").focus()`)
	w.Press("Quite quietly. ")
	w.Run(form + `.querySelector("#save").click()`)
	w.Wait(form + `.querySelector("#outcome a")`)
	w.Run(form + `.querySelector("#outcome a").click()`)
	w.See("#preview iframe", "")
	w.expectPreview("Quite quietly.")
	w.expectText("Quite quietly.")
}

func TestADroppedFolderTakesADraft(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	dir := t.TempDir()
	draft, book := filepath.Join(dir, "draft.md"), filepath.Join(dir, "book")
	if err := os.WriteFile(draft, []byte("# Reeds\n\nThey line the whole of the bank.\n\nTall.\n\n# Mud\n\nDeep.\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, "import", draft, "-o", book)
	w.drop(50, 50, book)
	w.expectChapters("Reeds", "Mud")

	w.choose("#draft-file", "draft.md", []byte("# Reeds\n\nThey line the whole of the bank.\n\nTaller.\n\n# Silt\n\nFine.\n"))
	w.expectChapters("Reeds", "Silt")
	w.expectText("Taller.")
	w.Click(".notice button", "Undo")
	w.expectChapters("Reeds", "Mud")

	w.Run(`const opener = open; window.open = () => (window.tried = opener())`)
	w.Click("#more summary", "")
	w.Click("button", "Try the rulebook")
	// A file may not look into another tab, so the browser is asked.
	type target struct{ Title, URL string }
	var open struct{ TargetInfos []target }
	if !browsertest.Eventually(func() bool {
		w.DevTools("Target.getTargets", nil, &open)
		return slices.ContainsFunc(open.TargetInfos, func(tab target) bool { return tab.Title == "Draft" && strings.HasPrefix(tab.URL, "blob:") })
	}) {
		t.Errorf("the tabs are %q", open.TargetInfos)
	}
	w.Run(`tried.close()`)
}

func TestARealFolder(t *testing.T) {
	// The browser's private folder stands in for one that a writer picks, and only a served page has one.
	w := serveStudio(t, browsertest.Chromium)
	w.Go("studio.html")
	w.ready()
	w.Run(`const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("notes", { create: true });
		window.showDirectoryPicker = async () => folder;
		window.get = async (name) => (await (await folder.getFileHandle(name)).getFile()).text();
		window.put = async (name, text) => {
			const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
			await stream.write(text);
			await stream.close();
		};
		await put("tides.md", "# Tides\r\n\r\nLow.");`)
	// In a large folder, the writer types before the studio has looked it over.
	w.Run(`const request = navigator.locks.request.bind(navigator.locks), typed = new Promise((resolve) => (window.goOn = resolve));
		navigator.locks.request = (...given) => typed.then(() => request(...given));`)
	w.Click("button", "Open a folder")
	w.putCursor("Low.")
	w.Press("High.")
	w.Run(`goOn()`)
	w.Wait(`await get("tides.md") === "# Tides\r\n\r\nHigh."`)
	w.Expect("#saved", "Saved")

	w.Run(`await put("winds.md", "# Winds"); dispatchEvent(new Event("focus"))`)
	w.expectChapters("Tides", "Winds")

	w.Run(`await put("tides.md", "# Tides\n\nFrom another program.")`)
	w.Press("!")
	w.See(".notice p", "Another program changed tides.md")
	w.expectText("From another program.")
	w.Wait(`await get("tides.md") === "# Tides\n\nFrom another program."`)
}

// BenchmarkTheLargestBundledBook times a load of the page, and a keystroke until its message is shown.
func BenchmarkTheLargestBundledBook(b *testing.B) {
	w := openStudio(b, browsertest.Chromium)
	ready := browsertest.Eval[float64](w.Tab, `performance.getEntriesByName("ready")[0].startTime`)
	folder, _, _ := content.Open("", content.Default)
	w.choose("#open-file", "book.zip", zipOf(b, folder))
	w.Click("#chapter-list a", "Techniques in")
	w.Expect("#tally", "No mistakes")
	var times []float64
	for b.Loop() {
		times = append(times, browsertest.Eval[float64](w.Tab, `new Promise((resolve) => setTimeout(() => {
			const view = `+editorView+`, start = performance.now(), before = $("#tally").textContent;
			new MutationObserver(() => $("#tally").textContent !== before && resolve(performance.now() - start))
				.observe($("#tally"), { childList: true });
			view.dispatch({ changes: { from: view.state.doc.length, insert: "\n[[Nowhere]]\n" } });
		}, 600))`))
	}
	slices.Sort(times)
	b.ReportMetric(ready, "ms-until-ready")
	b.ReportMetric(times[len(times)/2], "ms/keystroke")
	b.ReportMetric(0, "ns/op")
}
