package server

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func (b tab) invent(answers ...string) {
	b.t.Helper()
	for pair := range slices.Chunk(answers, 2) {
		b.fill("#field-"+pair[0], pair[1])
	}
}

func TestInventingAtTheTable(t *testing.T) {
	b := openTab(t, 390)
	s := serve(t, "./book", map[string]string{"book/book.toml": "title = \"Our Table\"\nextends = \"heartlands\"\n"})
	b.do(chromedp.Navigate(s.url + "workshop"))
	b.see("#status", "Still needs: Name, Band")

	b.invent("name", "Quillwort Snare", "band", "Intent")
	b.see("#field-cost", "4")
	b.see("#status", "Still needs: Rite, Activation")
	b.invent("rite", "Mastery", "inventor", "Ysolde", "activation", "Action", "range", "Near", "duration", "Sustained")
	b.see("#field-upkeep", "2")
	b.invent("band", "Mastery")
	b.see("#field-cost", "7")
	b.see("#field-upkeep", "4")

	b.invent("text", "Water drags a foe <b>down</b>.", "riders", "shoves", "riders-2", "blinds", "riders-3", "chills")
	b.see("#notes-riders", "at most two riders")
	b.see("#card", "Water drags a foe <b>down</b>.")
	b.wait(`$("#similar a[href^='/technique/']") && document.documentElement.scrollWidth <= innerWidth`)
	b.click("#save")
	b.see("#outcome", "Not saved")

	b.click(`[aria-label="Remove blinds"]`)
	b.see("#status", "It fits the rules")
	b.click("#save")
	b.see("#outcome", "Saved Quillwort Snare")
	saved, err := os.ReadFile(filepath.Join(s.dir, "book/workshop/quillwort-snare.md"))
	if must(t, err); !strings.Contains(string(saved), "Riders: shoves; chills\n") {
		t.Errorf("the file holds\n%s", saved)
	}

	b.click(".brand")
	b.fill("input[type=search]", "quillwort")
	b.see("[role=option]", "Quillwort Snare")
	b.click("[role=option]")
	b.see("main .card", "shoves, chills")
}

func TestKeepingADraftWithoutSaving(t *testing.T) {
	b, s, downloads := openTab(t, 1280), serve(t, "heartlands", nil), t.TempDir()
	_, err := chromedp.Call(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	must(t, err)
	b.do(chromedp.Navigate(s.url + "workshop"))
	b.fill("#form", "Technique")
	b.see("label[for=field-library]", "Library")
	b.invent("name", "Quillwort", "library", "Universal", "band", "Intent", "cost", "5", "activation", "Acton")
	b.see("#notes-activation", "Use Action")
	b.click("#notes-activation button")
	b.see("#status", "1 warning")
	b.click("#notes-cost button")
	b.see("#status", "It fits the rules")
	b.see("#no-saving", "not a folder")

	b.click("#clear")
	b.see("#status", "Still needs: Name")
	b.click("#outcome button")
	b.do(chromedp.Reload())
	b.see("#card", "Quillwort")

	const want = "## Quillwort · Intent · 4\n\nAction\n\nLibrary: Universal\n"
	b.wait(`(addEventListener("copy", () => (window.copied = String(getSelection()))), $("#save").hidden)`)
	b.click("#copy")
	b.wait(`window.copied.trim() === ` + quote(strings.TrimSpace(want)))
	b.click("#download")
	for got := []byte(nil); string(got) != want; got, _ = os.ReadFile(filepath.Join(downloads, "quillwort.md")) {
		b.wait(`new Promise((done) => setTimeout(done, 20, performance.now() < 60000))`)
	}

	_, err = chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	must(t, err)
	b.wait(`document.body.innerText.trim() === $("#card").innerText.trim()`)
}

func TestPageFollowsTheBook(t *testing.T) {
	b, s := openTab(t, 1280), serveSmall(t)
	long := oneEntry + strings.Repeat("\nMore words.\n", 200)
	s.save("book/one.md", long)
	b.do(chromedp.Navigate(s.url + "chapter/one.html"))
	b.see("main", "More words")
	b.wait(`(scrollTo(0, 1500), scrollY === 1500)`)

	s.save("book/one.md", strings.Replace(long, "Near", "Naer", 1)+"\n[[<img src=x>]]\n")
	b.see("dialog[open]", `did you mean "Near"?`)
	b.see("dialog[open]", "<img src=x>")
	b.see("main", "Frost leaves")

	s.save("book/one.md", strings.Replace(long, "Frost", "Rime", 1))
	b.see("main", "Rime leaves")
	b.wait(`scrollY === 1500 && !$("dialog[open]") && (await navigator.serviceWorker.getRegistrations()).length === 0`)

	// The workshop follows the book without losing the writer's place.
	b.click(".live-corner a")
	b.invent("band", "Intent", "name", "Quillwort")
	b.see("#card", "Quillwort")
	s.save("book/two.md", strings.Replace(oneEntry, "Slow Thaw", "Quillwort", 1))
	b.see("#notes-name", "already")
	b.wait(`document.activeElement === $("#field-name")`)
}

func TestWorkshopIsAccessible(t *testing.T) {
	axe, err := os.ReadFile("../../../.ci/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Skip("this test needs axe-core: npm ci --prefix .ci")
	}
	b, s := openTab(t, 390), serveSmall(t)
	check := func() {
		t.Helper()
		for _, scheme := range []string{"light", "dark"} {
			faults, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](string(axe)+`;document.documentElement.dataset.scheme = "`+scheme+`";
				axe.run({ preload: false }).then((r) => r.violations.map((v) => v.id + ": " + v.nodes[0].html))`, chromedp.EvalAwaitPromise))
			if must(t, err); len(faults) > 0 {
				t.Errorf("in %s: %q", scheme, faults)
			}
		}
	}
	b.do(chromedp.Navigate(s.url + "workshop"))
	b.invent("band", "Intent", "rite", "Awakening", "upkeep", "1", "text", "Frost", "riders", "chills")
	b.see("#card", "chills")
	check()
	s.save("book/two.md", "[[Nothing]]\n")
	b.see(".live-corner button", "1 error")
	b.click(".live-corner button")
	b.see("dialog[open]", "Nothing")
	check()
}
