package pages_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/site"
)

// A reader uses a book in a browser, as a folder or as the single file.
type reader struct {
	*browsertest.Tab
	t      *testing.T
	single bool
}

func TestMain(m *testing.M) { browsertest.Main(m) }

// eachForm runs a test on the site and on rulebook.html, in Chromium.
func eachForm(t *testing.T, out files, test func(r reader)) {
	eachFormIn(t, browsertest.Chromium, out, test)
}

// everywhere runs a test on the site and on rulebook.html, in each engine.
func everywhere(t *testing.T, out files, test func(r reader)) {
	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) { eachFormIn(t, engine, out, test) })
}

func eachFormIn(t *testing.T, engine *browsertest.Engine, out files, test func(r reader)) {
	t.Run("folder", func(t *testing.T) { test(reader{engine.Open(t, out.siteURL(t)), t, false}) })
	t.Run("single", func(t *testing.T) { test(reader{engine.Open(t, out.singleURL(t)), t, true}) })
}

// visit loads the page that has this url in the site.
func (r reader) visit(url string) {
	r.t.Helper()
	if r.single {
		url = "#/" + strings.NewReplacer(".html#", "/", ".html", "").Replace(url)
	}
	r.Go(url)
}

func (r reader) search(query string) {
	r.t.Helper()
	r.See("input[type=search]", "")
	r.Press("/" + query + browsertest.Enter)
}

func TestSearchLeadsToThePage(t *testing.T) {
	_, out := build(t, "lantern")
	everywhere(t, out, func(r reader) {
		for query, title := range map[string]string{"vigil": "Long Vigil", "lastcell": "Search", "rushlight": "Rushlight"} {
			r.visit("index.html")
			r.search(query)
			r.Wait(`($(".arrived, :target") ?? $("main")).querySelector("h1, h2, h3, h4").textContent === ` + browsertest.Quote(title))
		}
	})
}

func TestListsFilterSortAndShare(t *testing.T) {
	_, out := build(t, "lantern")
	const names = ".results tbody th"
	everywhere(t, out, func(r reader) {
		r.visit("charm.html")
		r.Expect(names, "Moth Call", "Огненный шар", `Salt & "Vinegar"`, "Long Vigil")
		r.Click(".sort", "Oil")
		r.Expect(names, `Salt & "Vinegar"`, "Moth Call", "Long Vigil", "Огненный шар")
		r.Click(".sort", "Lasts")
		r.Expect(names, "Long Vigil", "Moth Call", "Огненный шар", `Salt & "Vinegar"`)
		r.Click(".sort", "Reach")
		r.Click(".sort", "Reach")
		r.Expect(names, "Огненный шар", "Moth Call", "Long Vigil", `Salt & "Vinegar"`)

		r.Click(".filters summary", "Reach")
		r.Click(".filters label", "Room")
		r.Expect(".filters label", "Touch (1)", "Room (2)", "Horizon (1)")
		r.Click(".filters summary", "Circle")
		r.Expect(".filters label", "First (1)", "Second (1)", "Third (0)")
		r.Click(".filters label", "First")
		r.Reload()
		r.Expect(names, "Long Vigil")
		r.Expect(".chip", "Circle: First", "Reach: Room")

		r.Click(".filters summary", "Circle") // the reload kept its menu open, over the chips
		r.Click(".plain", "Clear all")
		r.Press("VINEGAR")
		r.Click(".toolbar button", "Cards")
		r.Expect(".results .name", `Salt & "Vinegar"`)
		r.Wait("window.broke === undefined")
	})
}

func TestLongListShowsAPartAtATime(t *testing.T) {
	r := reader{render(t, largeBook(1200), site.Options{}).openSite(t), t, false}
	r.visit("charm.html?circle=Second")
	r.Expect(".toolbar [role=status]", "400 of 1200")
	r.Click(".more", "Show more (200 of 400")
	r.Wait(`document.querySelectorAll(".results tbody tr").length === 400`)

	r.DisableScripts()
	r.visit("charm.html")
	r.Click("[rel=next]", "Next 501 to 1000")
	r.Click("[rel=next]", "Next 1001 to 1200")
	r.Wait(`document.querySelectorAll("tbody tr").length === 200`)
}

func TestContentsAndColoursOnAPhone(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		r.Screen(390, false)
		r.visit("index.html")
		r.Expect(".sidebar")
		r.Tap(".scheme", "")
		r.Tap("button.menu", "")
		r.Tap(".sidebar a", "Nights")
		r.Expect("h1", "Nights")
		r.Expect(".sidebar")
		r.Wait(`getComputedStyle(document.documentElement).colorScheme === "dark"`)
		r.Wait(`getComputedStyle(document.documentElement).getPropertyValue("--measure") === "33rem"`)
		r.Tap("[rel=next]", "Next Charms")
		r.Expect("h1", "Charms")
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
		r.Click("a.menu", "Contents")
		r.Click(".sidebar a", "Index")
		r.Click(".index a", "Wildfire")
		r.Wait(`(top => top >= 0 && top < 200)(document.querySelector('[data-entry="technique/wildfire"]').getBoundingClientRect().top)`)
	})
}

func TestFormerURLLeadsToTheEntry(t *testing.T) {
	_, out := build(t, "lantern")
	r := reader{out.openSite(t), t, false}
	r.visit("charm/fire-ball.html")
	r.See("h1", "Огненный шар")
}
