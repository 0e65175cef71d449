package search_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rulewright/rulewright/site/internal/browsertest"
	"github.com/rulewright/rulewright/site/internal/search/searchtest"
)

const (
	input  = `document.querySelector("#_search input[type=search]")`
	chosen = `document.getElementById(` + input + `.getAttribute("aria-activedescendant"))`
)

func press(tab *browsertest.Tab, keys string) { tab.Do(chromedp.KeyEvent(keys)) }

// ask types a query into the box as a reader would, and waits for the status line.
func ask(tab *browsertest.Tab, query, status string) {
	browsertest.Eval[bool](tab, `(document.activeElement.blur(), true)`)
	press(tab, "/"+kb.Backspace+query)
	tab.Wait(`!document.querySelector("#_search [aria-busy]") &&
		document.querySelector(".search-status").textContent.includes(` + browsertest.Quote(status) + `)`)
}

func expect(t *testing.T, tab *browsertest.Tab, selector string, want ...string) {
	t.Helper()
	if got := tab.Texts(selector); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", selector, got, want)
	}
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
			expect(t, tab, "[role=option] .search-stats", "Second · Oil 3 · Room · until dawn")
			expect(t, tab, "[role=option] .search-snippet mark", "moth", "room", "comes")

			ask(tab, "circle:second", "2 results")
			press(tab, kb.ArrowDown+kb.ArrowDown+kb.ArrowUp+kb.ArrowDown)
			tab.Wait(chosen + `.textContent.startsWith("Wickfire")`)
			expect(t, tab, "[aria-selected=true] .search-name", "Wickfire")

			press(tab, kb.Escape)
			expect(t, tab, "#_search [role=option]")
			tab.Wait(input + `.value === "circle:second" && ` + input + `.ariaExpanded === "false"`)
			press(tab, kb.Escape)
			tab.Wait(input + `.value === ""`)

			// Enter does not wait to see the hits.
			press(tab, "soot hound"+kb.Enter)
			tab.Wait(`location.href.includes("soot-hound") && [...document.querySelectorAll("main :is(h1, h2, h3)")].some(
				(h) => h.checkVisibility() && h.textContent.includes("Soot Hound"))`)
			expect(t, tab, "#_search [role=option]")
		})
	}
}

func TestBoxLeadsTheReaderOn(t *testing.T) {
	dir, _ := built(t, searchtest.Lantern())
	tab := openPage(t, dir, "site/index.html")
	tab.Screen(390, false)
	click := func(query string) {
		tab.Do(chromedp.Click(`#_search [data-query='` + query + `']`))
		tab.Wait(input + `.value === ` + browsertest.Quote(query))
	}

	tab.Do(chromedp.Click("#_search input"))
	click("reach:")
	click(`reach:"far sight" `)
	tab.Wait(chosen + `?.textContent.startsWith("Moth Caller")`)
	tab.Wait(`document.documentElement.scrollWidth === 390 && document.querySelector(".search-panel").offsetWidth === 390`)

	ask(tab, "cricle:first", "There is no field “cricle”: did you mean circle?")
	ask(tab, "chimney circle:third", "Nothing matches “chimney circle:third”.")
	click("chimney")
	tab.Wait(chosen + `?.textContent.startsWith("Soot Hound")`)

	ask(tab, "onerror", "1 result")
	expect(t, tab, "[role=option] .search-name", "<b>Bold</b>")
	expect(t, tab, "[role=option] .search-snippet", "Shows <img src=x onerror=alert(1)> and </script> as markup.")
	tab.Do(chromedp.Click("#_search [role=option]"))
	tab.Wait(`location.pathname.endsWith("/charm/bboldb.html")`)
}

func TestBoxShowsMoreOnTheWayDown(t *testing.T) {
	dir, _ := built(t, searchtest.Generated(150))
	tab := openPage(t, dir, "site/index.html")
	ask(tab, "kind:charm", "150 results")
	tab.Wait(`(document.querySelector("#_search [role=listbox]").scrollTop += 5000,
		document.querySelectorAll("#_search [role=option]").length === 150)`)
}

func TestBoxIsAccessible(t *testing.T) {
	axe, err := os.ReadFile("../../../.ci/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Skip("this test needs axe-core: npm ci --prefix .ci")
	}
	dir, _ := built(t, searchtest.Lantern())
	tab := openPage(t, dir, "site/index.html")
	browsertest.Eval[bool](tab, string(axe)+";true")
	for width, dark := range map[int64]bool{390: true, 1280: false} {
		tab.Screen(width, dark)
		for query, status := range map[string]string{"kind:charm a": "results", "circle:": "needs", "moth smell": "Nothing", "": ""} {
			ask(tab, query, status)
			tab.Wait(`document.querySelector("#_search :is([role=option], button)")`)
			if faults := browsertest.Eval[[]string](tab, `axe.run("#_search", { preload: false }).then((r) =>
				r.violations.map((v) => v.id + ": " + v.nodes[0].html))`); len(faults) > 0 {
				t.Errorf("%q at %d px: %q", query, width, faults)
			}
		}
	}
}
