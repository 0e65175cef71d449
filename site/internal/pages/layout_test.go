package pages_test

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/browsertest"
)

// pageTypes returns a url for each sort of page that a book has.
func pageTypes(book *schema.Book) []string {
	urls := []string{"index.html", "book/index.html", book.Chapters[0].URL}
	for _, kind := range book.Kinds {
		if entries := book.Entries[kind.Name]; len(entries) > 0 && len(urls) == 3 {
			urls = append(urls, kind.URL, entries[0].URL)
		} else if len(entries) > 0 && kind.StatBlock != nil {
			urls = append(urls, entries[0].URL)
		}
	}
	for _, view := range book.Views {
		urls = append(urls, "book/view-"+view.Name+".html")
	}
	return urls
}

func (r reader) visitSettled(url string) {
	r.t.Helper()
	r.visit(url)
	r.Wait(`[...document.querySelectorAll(":is(main, .current) > :is([data-list], [data-view])")].every(e => e.querySelector(".results, .sheet"))`)
}

func TestNoPageScrollsSidewaysOnAPhone(t *testing.T) {
	for _, name := range everyBook() {
		t.Run(name, func(t *testing.T) {
			book, out := build(t, name)
			r := reader{out.openSite(t), t, false}
			r.Screen(390, false)
			// The page for printing holds every chapter and card.
			for _, url := range append(pageTypes(book), "book/print.html") {
				r.visitSettled(url)
				if width := browsertest.Eval[int](r.Tab, "document.documentElement.scrollWidth"); width > 390 {
					t.Errorf("%s is %d px wide", url, width)
				}
			}
			if name == "lantern" {
				r.Wait(`(box => box.scrollWidth > box.clientWidth)(document.querySelector(".scroll"))`)
			}
		})
	}
}

func TestAxeFindsNothingSerious(t *testing.T) {
	axe, err := os.ReadFile("../../../.ci/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Skip("this test needs axe-core: run npm ci --prefix .ci")
	}
	audit := func(r reader, what string) {
		r.t.Helper()
		faults := browsertest.Eval[[]string](r.Tab, string(axe)+`;
			axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
				.filter(v => ["serious", "critical"].includes(v.impact))
				.map(v => v.id + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary))`)
		for _, fault := range faults {
			r.t.Errorf("%s: %s", what, fault)
		}
	}
	for _, name := range everyBook() {
		t.Run(name, func(t *testing.T) {
			book, out := build(t, name)
			r := reader{out.openSite(t), t, false}
			for i, url := range pageTypes(book) {
				r.Screen([]int64{1280, 390}[i%2], len(name)%2 == i/2%2)
				r.visitSettled(url)
				audit(r, url)
			}
		})
	}
	_, out := build(t, "moths")
	eachForm(t, out, func(r reader) {
		for _, dark := range []bool{false, true} {
			r.Screen(390, dark)
			r.visitSettled("charm.html?circle=First&show-as=cards")
			r.tap(".unfold", "Filters")
			r.tap(".filters summary", "Circle")
			audit(r, "an open filter")
			r.visit("keeper/old-tam.html")
			r.tap(".carried a", "Moth Storm")
			r.see(".preview", "")
			audit(r, "a preview")
			r.tap(".preview button", "Close")
			r.tap(".card .button", "Open as")
			r.see(".have .name", "Long Vigil")
			r.tap("button.menu", "")
			audit(r, "a sheet under the contents")
		}
	})
}

// printed returns the text of the page as printed, without its white space.
func (r reader) printed() string {
	r.t.Helper()
	command := exec.Command("pdftotext", "-raw", "-", "-")
	command.Stdin = bytes.NewReader(browsertest.Run(r.Tab, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4))))
	text, err := command.Output()
	if err != nil {
		r.t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(text)), "")
}

func TestPrintLosesNoText(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("this test needs pdftotext (poppler-utils)")
	}
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		count := func(text string, want map[string]int) {
			r.t.Helper()
			for phrase, times := range want {
				if got := strings.Count(text, phrase); got != times {
					r.t.Errorf("%q is printed %d times, not %d", phrase, got, times)
				}
			}
		}
		r.visit("book/print.html")
		count(r.printed(), map[string]int{
			"Contents": 1, "Thunderstorms": 12, "Lastcell": 1, "whoeverisnotthere": 60, "daybreak": 1, "notsleptinyears": 1, "Printit": 0,
		})

		r.visit("charm.html?reach=Room")
		r.Wait("window.print = () => (window.asked = true)")
		r.click(".toolbar button", "Print as cards")
		r.Wait("window.asked")
		count(r.printed(), map[string]int{"Everymoth": 1, "whoeverisnotthere": 60, "daybreak": 1, "Itburns": 0, "Contents": 0})
	})
}
