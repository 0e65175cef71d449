package main

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
)

// fenBook has no game. Its spells cost by their school, but for Gale Call, and its beasts are alike too.
func fenBook() []string {
	spells, beasts := "# Spells\n", "# Beasts\n"
	for i, name := range strings.Fields("Ash Bog Cloud Dew Ember Fog Gale Hail Ice Jet Kelp Loam Mist Night Oak Peat Quill Reed Sleet Tide Urn Vine Wisp Yew") {
		school, cost := []string{"Water", "Wind", "Stone"}[i%3], []int{2, 5, 3}[i%3]
		if name == "Gale" {
			cost = 9
		}
		spells += fmt.Sprintf("\n## %s Call\n\nSchool: %s\nCost: %d\nReach: %d\n\nIt calls the %s.\n", name, school, cost, i*i%17+1, strings.ToLower(name))
		if i < 9 {
			beasts += fmt.Sprintf("\n## %s Eel\n\nLife: %d\nBite: 1d%d\n\nIt lurks.\n", name, i*i%11+2, 4+i%3*2)
		}
	}
	return []string{"1-spells.md", spells, "2-beasts.md", beasts}
}

const spellCard = `.kind[aria-label="Spells"]`

func TestABookWithNoGameOpensWithItsKinds(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.openBook(fenBook()...)
	w.Expect(".kind h3", "24 Spells", "9 Beasts")
	w.See(spellCard+" .sample p", "It calls the ash.")
	w.See("#kinds > header p", "33 entries, with 1 warning")
	w.Audit("#kinds", "the cards")
	if _, err := fs.Stat(w.downloadZip("Download the sources"), "book/system.toml"); err == nil {
		t.Error("the book was changed unasked")
	}
	w.reload()
	w.Click(".offer button", "Keep these kinds")
	w.See("#notices p", "Kept. The book has 33 entries")

	w.Click(spellCard+" summary", "Broken once")
	w.Click(spellCard+" details button", "Gale Call")
	w.See("#problems b", "7 of 8 Water")
	w.Back()
	w.Click(spellCard+" .rules input", "")
	w.See("#kinds > header p", "33 entries, and no mistakes")
	w.Wait(`document.activeElement.type === "checkbox"`)
	w.Press(" ")
	w.See(spellCard+" summary", "Broken once")

	w.Click(spellCard+" th button", "Cost")
	w.Fill("#field-title", "School"+browsertest.Enter)
	w.See("#field-form .failure", `"School" already means the field School`)
	w.Audit("#field-form", "the form")
	w.Fill("#field-title", "Price"+browsertest.Enter)
	w.See(spellCard+" th button", "Price")
	w.Click(spellCard+" th button", "Reach")
	w.Choose("#field-type", "word")
	w.Fill("#field-words", "1\n2")
	w.Click("#field-form button", "Save")
	w.See(spellCard+" td small", "19 not read")
	w.Click("#notices button", "Undo")
	w.See("#kinds > header p", "33 entries, with 1 warning")

	w.Click(spellCard+" header button", "Rename")
	w.Fill("#kind-title", "Hex"+browsertest.Enter)
	w.Expect(".kind h3", "24 Hexes", "9 Beasts")
	w.Click(`[aria-label="Drop Beasts"]`, "")
	w.Expect(".kind h3", "24 Hexes")
	w.Click("#kinds header button", "Look for more")
	w.Expect(".kind h3", "9 Beasts", "24 Hexes")
	w.Click(".offer button", "Leave them out")
	w.Expect(".kind h3", "24 Hexes")
	w.Click("#settings-list a", "System")
	w.expectText("# The game of this book")
	w.expectText(`{ name = "price", aliases = ["Cost"]`)
}

func TestAChangeToWhatIsProposedKeepsTheRest(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.Screen(390, false)
	w.openBook(fenBook()...)
	w.Click("#notices button", "Close")
	w.Click(`[aria-label="Drop Spells"]`, "")
	w.See("#notices p", "Dropped the kind, and left its text as prose. The book has 9 entries")
	w.Wait(`!$(".offer") && $("#kinds").scrollWidth <= $("#kinds").clientWidth`)
	w.Click("#notices button", "Undo")
	w.See(".offer button", "Keep these kinds")
}

func TestANewGameGetsAKindOfItsOwnWithNoTOML(t *testing.T) {
	w := openStudio(t, browsertest.Chromium)
	w.start("Start a new game", "Fen")
	w.Click(".tabs a", "Kinds")
	w.Click("#kinds button", "Add a kind")
	w.Fill("#kind-title", "Wolf <b>")
	w.Fill("#kind-plural", "Wolves"+browsertest.Enter)
	w.See(".kind .none", "Your chapters have none yet. Each heading under “Wolves” will be one")
	w.Click(`[aria-label="Add a field to Wolves"]`, "")
	w.Fill("#field-title", "Pace")
	w.Choose("#field-type", "number")
	w.Fill("#field-unit", "feet"+browsertest.Enter)
	w.See(".kind .holds", "Whole number, in feet")

	w.Click(`[aria-label="Write one of the Wolves"]`, "")
	w.Wait(form + `.querySelector("#form").value === "kind/wolf-b"`)
	w.Run(`for (const [name, value] of [["name", "Grey"], ["pace", "40"], ["text", "It howls."]]) {
		const input = ` + form + `.querySelector("#field-" + name);
		input.value = value;
		input.dispatchEvent(new Event("input", { bubbles: true }));
	}` + form + `.querySelector("#save").click()`)
	w.Wait(form + `.querySelector("#outcome").textContent.includes("Saved")`)
	w.Click(".tabs a", "Kinds")
	w.Expect(".kind h3", "2 Charms", "1 Term", "1 Wolf <b>")
	w.See(".kind td", "40 feet")
	w.See("#kinds > header p", "4 entries, and no mistakes")

	w.Click("#settings-list a", "System")
	w.expectText("# A phrase is a word of its vocabulary")
	w.putCursor("")
	w.Press("oops")
	w.Click("#as-form", "")
	w.See("#kinds p", "The book's settings or its system have a mistake")
}
