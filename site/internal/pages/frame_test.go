package pages_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

func TestSkipToTheContents(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		for _, width := range []int{1280, 390} {
			r.Screen(width, false)
			r.visit("index.html")
			r.Run(`document.body.tabIndex = -1; document.body.focus()`)
			r.Press(browsertest.TabKey + browsertest.TabKey)
			r.Expect(".skip:focus", "Skip to the contents")
			r.Press(browsertest.Enter)
			r.Expect(".sidebar :focus", "Cover and contents")
		}
	})
}

func TestBacklinksAreNotDoubled(t *testing.T) {
	out := edition(t, func(book *schema.Book) {
		book.Entries["keeper"][0].Links = []string{"charm/moth-call"}
		book.Entries["lamp"][0].Name = "Nights"
	})
	r := reader{out.openSite(t), t, false}
	r.visit("charm/moth-call.html")
	r.Expect(".backlinks :is(h2, a)", "Known by", "Old Tam", "Mentioned in", "Nights", "Nights (chapter)", "Lamps")
}

// An old browser is one that knows neither function, whatever they are called.
func TestTextIsLegibleWithoutNewColours(t *testing.T) {
	result := compile(t, "lantern")
	result.Assets.Add("assets/theme.css", []byte(":root { --card: light-dark(#fff, #000); --paper: light-dark(#fefefe, #111); }"))
	out := render(t, result.Book, site.Options{Assets: result.Assets})
	const ground = `getComputedStyle($(".card")).backgroundColor`
	r := reader{out.openSite(t), t, false}
	r.visit("charm/moth-call.html")
	r.Wait(ground + ` === "rgb(255, 255, 255)"`)

	for file, data := range out {
		for _, function := range []string{"light-dark(", "color-mix("} {
			data = bytes.ReplaceAll(data, []byte(function), []byte("unknown("))
		}
		out[file] = data
	}
	eachForm(t, out, func(r reader) {
		r.visit("charm/moth-call.html")
		r.Hover("a.ref", "Огненный шар")
		r.See(".preview", "")
		for _, selector := range []string{".bar", ".card", ".preview", ".head > span"} {
			r.Wait(`getComputedStyle($("` + selector + `")).backgroundColor.startsWith("rgb(")`)
		}
		r.Audit("html", "an old browser")
	})
}

func TestNoTextIsTiny(t *testing.T) {
	book, out := build(t, "moths")
	r := reader{out.openSite(t), t, false}
	r.Screen(390, false)
	for _, url := range slices.Concat(pageTypes(book), []string{"book/print.html"}) {
		r.visitSettled(url)
		if tiny := browsertest.Eval[[]string](r.Tab, `[...document.body.querySelectorAll("*")]
			.filter((e) => e.checkVisibility() && [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
			.filter((e) => ((size) => size > 0 && size < 12)(parseFloat(getComputedStyle(e).fontSize))).map((e) => e.outerHTML)`); len(tiny) > 0 {
			t.Errorf("%s has text under 12 px: %.100q", url, tiny)
		}
	}
}
