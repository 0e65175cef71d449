package server

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

type tab struct{ *browsertest.Tab }

func (s *table) open(width int) tab {
	s.t.Helper()
	b := tab{browsertest.Open(s.t, s.url)}
	b.Screen(width, false)
	return b
}

// see waits until a visible element holds some words, or has them as its value.
func (b tab) see(selector, words string) {
	b.Wait("((e) => (e.value || e.textContent).includes(" + browsertest.Quote(words) + "))(" + browsertest.Find(selector, "") + ")")
}

func (b tab) invent(answers ...string) {
	for pair := range slices.Chunk(answers, 2) {
		b.Fill("#field-"+pair[0], pair[1])
	}
}

func TestInventingAtTheTable(t *testing.T) {
	s := serve(t, "./book", map[string]string{"book/book.toml": "title = \"Our Table\"\nextends = \"heartlands\"\n"})
	b := s.open(390)
	b.Go("workshop")
	b.see("#status", "Still needs: Name, Band")

	b.invent("name", "Quillwort Snare", "band", "Intent")
	b.see("#field-cost", "4")
	b.see("#status", "Still needs: Rite, Activation")
	b.invent("rite", "Mastery", "inventor", "Ysolde", "activation", "Action", "range", "Near", "duration", "Sustained")
	b.see("#field-upkeep", "2")
	b.invent("band", "Mastery")
	b.see("#field-cost", "7")
	b.see("#field-upkeep", "4")

	b.invent("text", "Water drags a foe <your name>.", "riders", "shoves", "riders-2", "blinds", "riders-3", "chills")
	b.see("#notes-riders", "at most two riders")
	b.see("#card", "Water drags a foe <your name>.")
	b.Wait(`$("#similar a[href^='./technique/']") && document.documentElement.scrollWidth <= innerWidth`)
	b.Click("#save", "")
	b.see("#outcome", "Not saved")

	b.Click(`[aria-label="Remove blinds"]`, "")
	b.see("#status", "It fits the rules")
	b.Click("#save", "")
	b.see("#outcome", "Saved Quillwort Snare")
	saved, err := os.ReadFile(filepath.Join(s.dir, "book/workshop/quillwort-snare.md"))
	if must(t, err); !strings.Contains(string(saved), "Riders: shoves; chills\n") {
		t.Errorf("the file holds\n%s", saved)
	}

	b.Click(".brand", "")
	b.Fill("input[type=search]", "quillwort")
	b.see("[role=option]", "Quillwort Snare")
	b.Click("[role=option]", "")
	b.see("main .card", "shoves, chills")
}

func TestKeepingADraftWithoutSaving(t *testing.T) {
	b, downloads := serve(t, "heartlands", nil).open(1280), t.TempDir()
	b.DevTools("Browser.setDownloadBehavior", map[string]any{"behavior": "allow", "downloadPath": downloads}, nil)
	b.Go("workshop")
	b.Fill("#form", "Technique")
	b.see("label[for=field-library]", "Library")
	b.invent("name", "Quillwort", "library", "Universal", "band", "Intent", "cost", "5", "text", "Ferns.", "activation", "Acton")
	b.see("#notes-activation", `"Acton"`) // the message of an earlier keystroke is replaced, and its button with it
	b.see("#notes-activation", "Use Action")
	b.Click("#notes-activation button", "")
	b.see("#status", "1 warning")
	b.Click("#notes-cost button", "Use 4")
	b.see("#status", "It fits the rules")
	b.see("#no-saving", "not a folder")

	b.Click("#clear", "")
	b.see("#status", "Still needs: Name")
	b.Click("#outcome button", "")
	b.Reload()
	b.see("#card", "Quillwort")

	const want = "## Quillwort · Intent · 4\n\nAction\n\nLibrary: Universal\n\nFerns.\n"
	b.Wait(`(addEventListener("copy", () => (window.copied = String(getSelection()))), $("#save").hidden)`)
	b.Click("#copy", "")
	b.Wait(`window.copied.trim() === ` + browsertest.Quote(strings.TrimSpace(want)))
	b.Click("#download", "")
	for got := []byte(nil); string(got) != want; got, _ = os.ReadFile(filepath.Join(downloads, "quillwort.md")) {
		b.Wait(`new Promise((done) => setTimeout(done, 20, performance.now() < 60000))`)
	}

	b.DevTools("Emulation.setEmulatedMedia", map[string]any{"media": "print"}, nil)
	b.Wait(`document.body.innerText.trim() === $("#card").innerText.trim()`)
}

func TestPageFollowsTheBook(t *testing.T) {
	s := serveSmall(t)
	b := s.open(1280)
	long := oneEntry + strings.Repeat("\nMore words.\n", 200)
	s.save("book/one.md", long)
	b.Go("chapter/one.html")
	b.see("main", "More words")
	b.Wait(`(scrollTo(0, 1500), scrollY === 1500)`)

	s.save("book/one.md", strings.Replace(long, "Near", "Naer", 1)+"\n[[<img src=x>]]\n")
	b.see("dialog[open]", `did you mean "Near"?`)
	b.see("dialog[open]", "<img src=x>")
	b.see("main", "Frost leaves")

	s.save("book/one.md", strings.Replace(long, "Frost", "Rime", 1))
	b.see("main", "Rime leaves")
	b.Wait(`scrollY === 1500 && !$("dialog[open]") && (await navigator.serviceWorker.getRegistrations()).length === 0`)

	// The workshop follows the book without losing the writer's place.
	b.Click(".live-corner a", "")
	b.invent("band", "Intent", "name", "Quillwort")
	b.see("#card", "Quillwort")
	s.save("book/two.md", strings.Replace(oneEntry, "Slow Thaw", "Quillwort", 1))
	b.see("#notes-name", "already")
	b.Wait(`document.activeElement === $("#field-name")`)
}

func TestWorkshopIsAccessible(t *testing.T) {
	s := serveSmall(t)
	b := s.open(390)
	b.Go("workshop")
	b.invent("band", "Intent", "rite", "Awakening", "upkeep", "1", "text", "Frost", "riders", "chills")
	b.see("#card", "chills")
	b.Audit("html", "a draft")
	s.save("book/two.md", "[[Nothing]]\n")
	b.see(".live-corner button", "1 error")
	b.Click(".live-corner button", "")
	b.see("dialog[open]", "Nothing")
	b.Audit("html", "a failed build")
}
