package pages_test

// What a reader finds on going Back, on a wrong address, and when the signal or the edition changes.

import (
	"fmt"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

func TestALongListKeepsItsRowsItsPlaceAndItsFilters(t *testing.T) {
	const row = `document.querySelectorAll(".results tbody a")[280]`
	eachForm(t, render(t, largeBook(320), site.Options{}), func(r reader) {
		r.Screen(390, false)
		r.visit("charm.html")
		r.Click(".unfold", "Filters")
		r.Click(".more", "Show more")
		r.Wait(row)
		r.Run(row + `.scrollIntoView({block: "center"}); await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))`)
		name, top := browsertest.Eval[string](r.Tab, row+".textContent"), browsertest.Eval[float64](r.Tab, row+".getBoundingClientRect().top")
		r.Run(row + ".click()")
		r.See(".card .name", name)
		for _, comeBack := range []func(){r.Back, r.Reload} {
			comeBack()
			r.Wait(fmt.Sprintf("Math.abs(%s.getBoundingClientRect().top - %f) < 2", row, top))
			r.See(".filters summary", "Circle")
		}
	})
}

func TestBackClosesTheContentsAndTheSearchResults(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		r.Screen(390, false)
		r.visit("chapter/nights.html")
		closedAt := func(title string) {
			r.t.Helper()
			r.Expect(".sidebar, .search-panel")
			r.Wait(`!history.state?.overlay && document.title.startsWith(` + browsertest.Quote(title) + `)`)
		}
		search := func() {
			r.Tap("#_search input", "")
			r.Fill("#_search input", "vigil")
			r.See("[role=option]", "Long Vigil")
		}
		r.Tap("button.menu", "")
		r.See(".sidebar", "")
		r.Back()
		closedAt("Nights")
		search()
		r.Back()
		closedAt("Nights")

		// One takes the other's step, and closing it by a tap leaves no step behind.
		search()
		r.Tap("button.menu", "")
		r.Expect(".search-panel")
		r.Tap("button.menu", "")
		closedAt("Nights")
		r.Tap("button.menu", "")
		r.Tap(".sidebar a", "Charms")
		closedAt("Charms")
		r.Back()
		closedAt("Nights")

		// Back from a hit returns to the results, and then closes them.
		search()
		r.Tap("[role=option]", "Long Vigil")
		closedAt("Long Vigil")
		r.Back()
		r.See("[role=option]", "Long Vigil")
		r.Back()
		closedAt("Nights")
	})
}

func TestAnUnknownAddressSaysSoAndOffersSearch(t *testing.T) {
	_, out := build(t, "lantern")
	lost := func(r reader) {
		r.visit("spell/long-vigil.html")
		r.Expect("h1", "No such page")
		r.Audit("main", "an unknown address")
		r.Click("main button", "Search for “long vigil”")
		r.Click("[role=option]", "Long Vigil")
		r.Wait(`document.title.startsWith("Long Vigil")`)
	}
	lost(reader{browsertest.Open(t, out.singleURL(t)), t, true})
	everyEngineServed(t, out, func(h *host, r reader) {
		r.install()
		h.Close()
		lost(r)
	})
}

func TestAnOpenPageKeepsTheFilesOfItsOwnEdition(t *testing.T) {
	_, out := build(t, "lantern")
	everyEngineServed(t, out, keepsItsEdition)
}

func keepsItsEdition(h *host, r reader) {
	t := r.t
	r.install()
	r.Screen(390, false)
	r.visit("charm.html")
	r.Click("h1", "") // a page that is in use is not reloaded

	h.publish(edition(t, func(book *schema.Book) {
		for _, charm := range book.Entries["charm"] {
			charm.Name, charm.Text = "New "+charm.Name, "Rewritten."
		}
	}))
	r.Run(`dispatchEvent(new Event("online"))`) // at which the page looks for a new edition
	r.See(".toast", "This book has a new edition")
	other := reader{r.Another(), t, false}
	other.visit("charm.html?show-as=cards")
	other.See(".results .name", "New Moth Call")
	other.See(".offline", "Ready for use offline")

	r.Click(".toolbar button", "Cards")
	r.See(".results .card p", "Every moth")
	r.Fill("#_search input", "vigil")
	r.See("[role=option]", "Long Vigil")
	r.Click(".toast button", "Show it")
	r.See(".results .name", "New Moth Call")
}

func TestCardsThatDoNotArriveSaySoAndCanBeTriedAgain(t *testing.T) {
	_, out := build(t, "lantern")
	h, r := serve(t, out)
	r.DevTools("Network.enable", nil, nil)
	r.DevTools("Network.setBlockedURLs", map[string]any{"urls": []string{"*/assets/cards/*"}}, nil)
	h.hold(t, "sw.js")
	r.visit(satchel + "?my-star=charm/moth-call")
	r.See(".have .notice", "Your cards could not be loaded")
	r.Hover(".picks a", "Long Vigil")
	r.See(".preview .notice", "This card could not be loaded")
	r.visit("charm.html")
	r.Click(".toolbar button", "Print as cards")
	r.See(".toast", "The cards could not be loaded")
	r.Click(".toolbar button", "Cards")
	r.See(".results .notice", "The cards could not be loaded")
	r.DevTools("Network.setBlockedURLs", map[string]any{"urls": []string{}}, nil)
	r.Click(".results button", "Try again")
	r.See(".results .name", "Moth Call")
}

func TestTheOfflineNoticeCoversNoControl(t *testing.T) {
	_, out := build(t, "lantern")
	h, r := serve(t, out)
	r.Screen(390, false)
	h.hold(t, "charm/long-vigil.html")
	r.visit(satchel)
	r.See(".picks .star", "")
	r.See(".offline-note", "Saving for use offline")
	r.fitsAFinger()
	r.Wait(`((note) => [...document.querySelectorAll("a, button, input, select, summary")].map((e) => e.getBoundingClientRect())
		.every((box) => box.bottom <= note.top || box.top >= note.bottom || box.right <= note.left))($(".offline-note").getBoundingClientRect())`)
}
