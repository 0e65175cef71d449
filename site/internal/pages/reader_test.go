package pages_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/site/internal/browsertest"
)

// A reader uses a book in a browser, as a folder or as the single file.
type reader struct {
	*browsertest.Tab
	t      *testing.T
	single bool
}

// eachForm runs a test on the site and on rulebook.html.
func eachForm(t *testing.T, out files, test func(r reader)) {
	t.Run("folder", func(t *testing.T) { test(reader{out.openSite(t), t, false}) })
	t.Run("single", func(t *testing.T) { test(reader{out.openSingle(t), t, true}) })
}

// visit loads the page that has this url in the site.
func (r reader) visit(url string) {
	r.t.Helper()
	if r.single {
		url = "#/" + strings.NewReplacer(".html#", "/", ".html", "").Replace(url)
	}
	r.Go(url)
}

// find returns an expression for the first visible element that matches a
// selector and starts with some text.
func find(selector, text string) string {
	return `[...document.querySelectorAll(` + browsertest.Quote(selector) + `)]
		.find(e => e.checkVisibility() && e.textContent.trim().startsWith(` + browsertest.Quote(text) + `))`
}

func (r reader) see(selector, text string) {
	r.t.Helper()
	r.Wait(find(selector, text))
}

// point scrolls to an element and returns where it is.
func (r reader) point(selector, text string) (x, y float64) {
	r.t.Helper()
	r.see(selector, text)
	at := browsertest.Eval[[2]float64](r.Tab, `(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+find(selector, text)+`)`)
	return at[0], at[1]
}

func (r reader) click(selector, text string) {
	r.t.Helper()
	r.Do(chromedp.MouseClickXY(r.point(selector, text)))
}

func (r reader) tap(selector, text string) {
	r.t.Helper()
	r.Do(chromedp.TapXY(r.point(selector, text)))
}

func (r reader) choose(selector, value string) {
	r.t.Helper()
	r.see(selector, "")
	browsertest.Eval[bool](r.Tab, `(e => (e.value = `+browsertest.Quote(value)+`, e.dispatchEvent(new Event("change"))))(`+find(selector, "")+`)`)
}

// expect waits until the visible elements that match have exactly these texts.
func (r reader) expect(selector string, want ...string) {
	r.t.Helper()
	var got []string
	if !browsertest.Eventually(func() bool { got = r.Texts(selector); return slices.Equal(got, want) }) {
		r.t.Fatalf("%s shows %q, not %q", selector, got, want)
	}
}

func (r reader) search(query string) {
	r.t.Helper()
	r.see("input[type=search]", "")
	r.Do(chromedp.KeyEvent("/"), chromedp.KeyEvent(query), chromedp.KeyEvent(kb.Enter))
}

func TestSearchLeadsToThePage(t *testing.T) {
	_, out := build(t, "heartlands")
	eachForm(t, out, func(r reader) {
		for query, title := range map[string]string{"wildfire": "wildfire", "guttering": "guttering", "short rest": "rest", "iron": "iron"} {
			r.visit("index.html")
			r.search(query)
			r.Wait(`(document.querySelector(".arrived, :target") ?? document.querySelector("main"))
				.querySelector("h1, h2, h3, h4").textContent.toLowerCase().includes(` + browsertest.Quote(title) + `)`)
		}
	})
}

func TestListsFilterSortAndShare(t *testing.T) {
	_, out := build(t, "lantern")
	const names = ".results tbody th"
	eachForm(t, out, func(r reader) {
		r.visit("charm.html")
		r.expect(names, "Moth Call", "Огненный шар", `Salt & "Vinegar"`, "Long Vigil")
		r.click(".sort", "Oil")
		r.expect(names, `Salt & "Vinegar"`, "Moth Call", "Long Vigil", "Огненный шар")
		r.click(".sort", "Lasts")
		r.expect(names, "Long Vigil", "Moth Call", "Огненный шар", `Salt & "Vinegar"`)
		r.click(".sort", "Reach")
		r.click(".sort", "Reach")
		r.expect(names, "Огненный шар", "Moth Call", "Long Vigil", `Salt & "Vinegar"`)

		r.click(".filters summary", "Reach")
		r.click(".filters label", "Room")
		r.expect(".filters label", "Touch 1", "Room 2", "Horizon 1")
		r.click(".filters summary", "Circle")
		r.expect(".filters label", "First 1", "Second 1", "Third 0")
		r.click(".filters label", "First")
		r.Do(chromedp.Reload())
		r.expect(names, "Long Vigil")
		r.expect(".chip", "Circle: First", "Reach: Room")

		r.click(".plain", "Clear all")
		r.Do(chromedp.KeyEvent("VINEGAR"))
		r.click(".toolbar button", "Cards")
		r.expect(".results .name", `Salt & "Vinegar"`)
		r.Wait("window.broke === undefined")
	})
}

func TestLongListShowsAPartAtATime(t *testing.T) {
	r := reader{render(t, largeBook(1200), site.Options{}).openSite(t), t, false}
	r.visit("charm.html?circle=Second")
	r.expect(".toolbar [role=status]", "400 of 1200")
	r.click(".more", "Show more (200 of 400")
	r.Wait(`document.querySelectorAll(".results tbody tr").length === 400`)

	r.DisableScripts()
	r.visit("charm.html")
	r.click("[rel=next]", "Next 501 to 1000")
	r.click("[rel=next]", "Next 1001 to 1200")
	r.Wait(`document.querySelectorAll("tbody tr").length === 200`)
}

func TestLinksOpenPreviews(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		r.visit("chapter/nights.html")
		x, y := r.point("a.ref", "Moth Call")
		r.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
		r.expect(".preview .name", "Moth Call")
		r.Do(chromedp.MouseEvent(chromedp.MouseMoved, 5, 5), chromedp.KeyEvent(kb.Escape))
		r.expect(".preview")

		r.Wait(`(` + find("a.ref", "Moth Call") + `.focus(), true)`)
		r.Do(chromedp.KeyEvent(kb.Tab))
		r.see(".preview td", "Lastcell")

		r.Screen(390, false)
		r.visit("chapter/nights.html")
		r.tap("a.ref", "Moth Call")
		r.tap(".preview a.ref", "Огненный шар")
		r.Wait(`document.querySelector(".preview img")?.naturalWidth === 900`)
		r.tap(".preview a", "Open")
		r.Wait(`document.title === "Огненный шар · Lantern & <Wick>"`)
		r.expect(".preview")
	})
}

func TestSheet(t *testing.T) {
	_, out := build(t, "heartlands")
	const have = ".have h3:not(.name), .have .name"
	eachForm(t, out, func(r reader) {
		r.visit("book/view-sheet.html")
		for name, word := range map[string]string{"archetype": "Spook", "source": "Air", "tier": "Awakening", "house": "Saltmarch", "placed_by": "Saltmarch"} {
			r.choose(".choices [name="+name+"]", word)
		}
		r.expect(".picks > :nth-child(-n+2) .ready a", "Off By A Hand", "Mirage")
		r.see(".later a", "Sent Ahead")
		r.click(`.picks .star[value="technique/windcut"]`, "")
		r.see(".have .name", "Windcut")
		mine, address := r.Texts(have), browsertest.Run(r.Tab, chromedp.Location())
		if !slices.Contains(mine, "Action") || !slices.Contains(mine, "Mirage") || slices.Contains(mine, "Sent Ahead") {
			r.t.Errorf("the sheet has %q", mine)
		}

		r.visit("character/sohra.html")
		r.click(`[data-entry="character/sohra"] .button`, "Open as My sheet")
		r.see(".have .name", "Between-Step")
		r.see(".have .name", "Off By A Hand")
		r.click(".notice button", "Back to mine")
		r.expect(have, mine...)

		r.Wait("(localStorage.clear(), true)")
		r.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
		r.expect(have, mine...)

		r.visit("technique/wildfire.html")
		r.click(`.star[value="technique/wildfire"]`, "")
		r.visit("book/view-sheet.html")
		r.see(".have .name", "Wildfire")
		r.choose(".choices [name=placed_by]", "")
		r.Wait("!" + find(".have .name", "Mirage") + " && " + find(".have .name", "Windcut"))
	})
}

func TestContentsAndColoursOnAPhone(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		r.Screen(390, false)
		r.visit("index.html")
		r.expect(".sidebar")
		r.tap(".scheme", "")
		r.tap("button.menu", "")
		r.tap(".sidebar a", "Nights")
		r.expect("h1", "Nights")
		r.expect(".sidebar")
		r.Wait(`getComputedStyle(document.documentElement).colorScheme === "dark"`)
		r.Wait(`getComputedStyle(document.documentElement).getPropertyValue("--measure") === "33rem"`)
		r.tap("[rel=next]", "Next Charms")
		r.expect("h1", "Charms")
		r.Wait("scrollY === 0 && window.broke === undefined")
	})
}

func TestWithoutScripts(t *testing.T) {
	book, out := build(t, "heartlands")
	eachForm(t, out, func(r reader) {
		r.DisableScripts()
		r.Screen(390, false)
		r.visit("index.html")
		if r.single {
			shown := r.Texts(".card .name")
			for entry := range book.All() {
				if !slices.Contains(shown, entry.Name) {
					r.t.Errorf("%s is not shown", entry.ID)
				}
			}
		}
		r.click("a.menu", "Contents")
		r.click(".sidebar a", "Index")
		r.click(".index a", "Wildfire")
		r.Wait(`(top => top >= 0 && top < 200)(document.querySelector('[data-entry="technique/wildfire"]').getBoundingClientRect().top)`)
	})
}

func TestFormerURLLeadsToTheEntry(t *testing.T) {
	_, out := build(t, "lantern")
	r := reader{out.openSite(t), t, false}
	r.visit("charm/fire-ball.html")
	r.see("h1", "Огненный шар")
}
