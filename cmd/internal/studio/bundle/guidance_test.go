package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/content"
	"github.com/rulewright/rulewright/internal/browsertest"
)

func TestEachLinkOfTheHelpLeadsSomewhere(t *testing.T) {
	pages, err := (&bundle{root: "../../../.."}).Help()
	if err != nil {
		t.Fatal(err)
	}
	html, links := map[string]string{}, 0
	for _, page := range pages {
		html[page.Name] = string(page.HTML)
	}
	for name, text := range html {
		for _, link := range regexp.MustCompile(`<(?:a href|img src)="([^"]*)"`).FindAllStringSubmatch(text, -1) {
			page, heading, anchored := strings.Cut(strings.TrimPrefix(link[1], "#"), "/")
			isThere := html[page] != "" && (!anchored || strings.Contains(html[page], `id="help/`+heading+`"`))
			if links++; !isThere && !strings.HasPrefix(link[0], `<a href="https://`) {
				t.Errorf("%s has %s", name, link[0])
			}
		}
	}
	if links == 0 {
		t.Error("the help has no links")
	}
}

func TestHelpIsATapAway(t *testing.T) {
	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) {
		w := openStudio(t, engine)
		w.Screen(390, false)
		w.openBook("a.md", "# Reeds\n")
		w.Tap("header button", "Help")
		w.See("#help h1", "Writing")
		w.Choose("#help-pages", "studio")
		w.Click("#help a[href$='help=workshop']", "")
		w.See("#help h2", "The workshop")
		w.reload()
		w.See("#help h2", "The workshop")
		if engine == browsertest.Chromium {
			w.Audit("#help", "the help")
			w.Wait(`$("#help-text").scrollWidth <= 390 && $("#desk > header").scrollWidth <= 390`)
		}
		for _, title := range []string{"The studio", "Writing"} {
			w.Back()
			w.See("#help h1", title)
		}
		w.Back()
		w.Expect("#help h1")
		w.See(".cm-line", "# Reeds")
	})
}

func TestAManuscriptsGameIsChosenLater(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.choose("#open-file", "ferry-songs.txt", read(t, os.DirFS("testdata"), "ferry-songs.txt"))
	w.See(".notice button", "Choose the game")
	w.putCursor("")
	w.Press(browsertest.Enter + "Mind the eels.")
	w.Expect("#saved", "Saved")
	w.reload()
	w.Click("#more summary", "")
	w.Click("#choose-game", "")
	w.Choose("#later-game", content.Default)
	w.Click(".choosing button", "Use this game")
	w.Wait(`$("#notices").textContent.includes("2 entries")`)
	w.See("#workshop-tab", "")
	w.expectText("Mind the eels.")
	w.Click(".notice button", "Undo")
	w.Expect("#workshop-tab")
}

func TestAWriterIsRemindedToDownload(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.Run(`navigator.storage.persist = async () => (window.asked = true)`)
	w.start("Start a plain book", "Ledger")
	w.Wait(`window.asked`)
	w.Expect("#saved", "Saved")
	w.Expect("#reminder")
	w.reload()
	w.See("#reminder p", "Your latest work is only in this browser")
	w.download("Download the sources")
	w.Expect("#reminder")

	w.putCursor("")
	w.Press("One.")
	w.Expect("#saved", "Saved")
	w.Expect("#reminder")
	w.Run(`const now = Date.now; Date.now = () => now() + 3600e3`)
	w.Press(" Two.")
	w.Click("#reminder button", "Later")
	w.Expect("#reminder")
}

func TestTheWorkshopOpensWhereItWasLeft(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook("book.toml", ourGame, "a.md", "# Reeds\n")
	w.Click(".tabs a", "Workshop")
	w.Wait(form + `.querySelector("#field-name")`)
	w.Run(`const menu = ` + form + `.querySelector("#form"); menu.value = "kind/foundation"; menu.dispatchEvent(new Event("change"));
		` + form + `.querySelector("#field-name").focus()`)
	w.Press("Root")
	w.reload()
	w.Wait(form + `.querySelector("#form").value === "kind/foundation" && ` + form + `.querySelector("#field-name").value === "Root"`)
}
