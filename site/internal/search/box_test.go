package search_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/site/internal/search/searchtest"
)

const (
	input  = `document.querySelector("#_search input[type=search]")`
	chosen = `document.getElementById(` + input + `.getAttribute("aria-activedescendant"))`
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// ask types a query into the box as a reader would, and waits for the status line.
func ask(tab *browsertest.Tab, query, status string) {
	tab.Run("document.activeElement.blur()")
	tab.Press("/" + browsertest.Backspace + query)
	tab.Wait(`!document.querySelector("#_search [aria-busy]") &&
		document.querySelector(".search-status").textContent.includes(` + browsertest.Quote(status) + `)`)
}

func TestBoxByKeyboard(t *testing.T) {
	dir, _ := built(t, searchtest.Lantern())
	for _, page := range []string{"site/chapter/night.html", "rulebook.html"} {
		t.Run(page, func(t *testing.T) {
			tab := openPage(t, dir, page)
			if i := slices.IndexFunc(tab.Requests(), func(r string) bool { return strings.Contains(r, "assets/search/") }); i >= 0 {
				t.Errorf("%s was fetched before any search", tab.Requests()[i])
			}
			ask(tab, "moths room comes", "1 result")
			tab.Expect("[role=option] .search-stats", "Second · 3 LM · Room · until dawn")
			tab.Expect("[role=option] .search-snippet mark", "moth", "room", "comes")

			ask(tab, "circle:second", "2 results")
			tab.Press(browsertest.ArrowDown + browsertest.ArrowDown + browsertest.ArrowUp + browsertest.ArrowDown)
			tab.Wait(chosen + `.textContent.startsWith("Wickfire")`)
			tab.Expect("[aria-selected=true] .search-name", "Wickfire")

			tab.Press(browsertest.Escape)
			tab.Expect("#_search [role=option]")
			tab.Wait(input + `.value === "circle:second" && ` + input + `.ariaExpanded === "false"`)
			tab.Press(browsertest.Escape)
			tab.Wait(input + `.value === ""`)

			// Enter does not wait to see the hits.
			tab.Press("soot hound" + browsertest.Enter)
			tab.Wait(`location.href.includes("soot-hound") && [...document.querySelectorAll("main :is(h1, h2, h3)")].some(
				(h) => h.checkVisibility() && h.textContent.includes("Soot Hound"))`)
			tab.Expect("#_search [role=option]")
		})
	}
}

func TestBoxLeadsTheReaderOn(t *testing.T) {
	dir, _ := built(t, searchtest.Lantern())
	tab := openPage(t, dir, "site/index.html")
	tab.Screen(390, false)
	click := func(query string) {
		tab.Click(`#_search [data-query='`+query+`']`, "")
		tab.Wait(input + `.value === ` + browsertest.Quote(query))
	}

	tab.Click("#_search input", "")
	tab.Expect("#_search button", "Kind", "Circle", "Oil", "Reach", "Burning Time", "Danger")
	click("kind:")
	tab.Expect("#_search button", "Charms 18", "Beasts 3", "Glossary 4", "Sections 5", "Tables 1")
	click("kind:charm ")
	tab.Expect("#_search button", "Circle", "Oil", "Reach", "Burning Time")
	click("kind:charm oil:")
	tab.Expect("#_search button", "1 15", "3 1", "4 1", "6 1")
	ask(tab, "circle:>first lasts:", "Burning Time:")
	tab.Expect("#_search button", "30 minutes 1", "300 minutes 1", "until dawn 1")
	click(`circle:>first lasts:"30 minutes" `)
	tab.Expect(".search-name", "Moth Caller's Due")
	tab.Wait(`document.documentElement.scrollWidth === 390 && document.querySelector(".search-panel").offsetWidth === 390`)

	ask(tab, "cricle:first", "There is no field “cricle”: did you mean circle?")
	ask(tab, "chimney circle:third", "Nothing matches “chimney circle:third”.")
	click("chimney")
	tab.Wait(chosen + `?.textContent.startsWith("Soot Hound")`)

	ask(tab, "splash qqqzzz", "Nothing has every word. 1 result with the most of them")
	tab.Expect(".search-name", "Douse")

	ask(tab, "onerror", "1 result")
	tab.Expect("[role=option] .search-name", "<b>Bold</b>")
	tab.Expect("[role=option] .search-snippet", "Shows <img src=x onerror=alert(1)> and </script> as markup.")
	tab.Click("#_search [role=option]", "")
	tab.Wait(`location.pathname.endsWith("/charm/bboldb.html")`)
}

func TestBackBringsTheHitsBack(t *testing.T) {
	dir, _ := built(t, searchtest.Generated(150))
	server := httptest.NewServer(http.FileServer(http.Dir(dir))) // only then is the page kept in the back/forward cache
	t.Cleanup(server.Close)
	const list = `document.querySelector("#_search [role=listbox]")`
	for name, at := range map[string][2]string{
		"folder": {browsertest.FileURL(dir), "site/index.html"},
		"single": {browsertest.FileURL(dir), "rulebook.html"},
		"served": {server.URL, "site/index.html"},
	} {
		t.Run(name, func(t *testing.T) {
			tab := browsertest.Open(t, at[0]+"/")
			tab.Go(at[1])
			ask(tab, "kind:charm", "150 results")
			tab.Wait(`(` + list + `.scrollTop += 5000, document.getElementById("_search-120"))`)
			tab.Click("#_search-120", "")
			tab.Wait(`location.href.includes("charm/")`)
			tab.Expect("#_search [role=option]")
			for _, come := range []func(){tab.Back, tab.Reload} {
				come()
				tab.Wait(input + `.value === "kind:charm" && ` + chosen + `?.id === "_search-120" && ` + inView(chosen))
			}
			tab.Click("#_search input", "")
			tab.Press(browsertest.Escape)
			tab.Wait(`!history.state?.search`)
		})
	}
}

// inView is true if nothing covers the middle of an element.
func inView(element string) string {
	return `((e, box = e.getBoundingClientRect()) =>
		e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(` + element + `)`
}

func TestAHitInATableOpensAtItsRow(t *testing.T) {
	dir, _ := built(t, searchtest.Lantern())
	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) {
		tab := engine.Open(t, browsertest.FileURL(dir)+"/")
		for _, page := range []string{"site/index.html", "rulebook.html"} {
			tab.Go(page)
			for _, row := range [][]string{{"Flint", "2"}, {"Jar 3", "7"}} {
				ask(tab, row[0], "1 result")
				tab.Click("#_search [role=option]", "")
				tab.Expect(".search-row > *", row...)
				tab.Wait(inView(`document.querySelector(".search-row")`))
			}
			tab.Back()
			tab.Expect(".search-snippet", "Jar 3 · 7")
		}
	})
}

func TestTypingLeavesThePageWhereItIs(t *testing.T) {
	dir, _ := built(t, searchtest.Lantern())
	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) {
		tab := engine.Open(t, browsertest.FileURL(dir)+"/")
		tab.Go("site/chapter/night.html")
		tab.Wait(`(scrollTo(0, 1000), scrollY === 1000)`)
		ask(tab, "kind:charm", "18 results")
		tab.Press(browsertest.ArrowDown + browsertest.ArrowUp + browsertest.Escape + browsertest.Escape)
		tab.Wait(input + `.value === ""`)
		if at := browsertest.Eval[float64](tab, "scrollY"); at != 1000 {
			t.Errorf("the page moved from 1000 to %v", at)
		}
	})
}

func TestBoxShowsMoreOnTheWayDown(t *testing.T) {
	dir, _ := built(t, searchtest.Generated(150))
	tab := openPage(t, dir, "site/index.html")
	ask(tab, "kind:charm", "150 results")
	tab.Wait(`(document.querySelector("#_search [role=listbox]").scrollTop += 5000,
		document.querySelectorAll("#_search [role=option]").length === 150)`)
}

func TestBoxIsAccessible(t *testing.T) {
	dir, _ := built(t, searchtest.Lantern())
	tab := openPage(t, dir, "site/index.html")
	for _, width := range []int{390, 1280} {
		tab.Screen(width, false)
		for query, status := range map[string]string{"kind:charm a": "results", "circle:": "Circle", "smell oil:1": "Nothing", "": ""} {
			ask(tab, query, status)
			tab.Wait(`document.querySelector("#_search :is([role=option], button)")`)
			tab.Audit("#_search", fmt.Sprintf("%q at %d px", query, width))
		}
	}
}
