package pages_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/browsertest"
)

func (r reader) expectCharacters(names ...string) {
	r.t.Helper()
	r.Wait(`[...$(".characters select").options].map((option) => option.text).join() === ` + browsertest.Quote(strings.Join(names, ",")))
}

func (r reader) menu(item string) {
	r.t.Helper()
	r.Click(".characters summary", "")
	r.Click(".characters details button", item)
}

// exported returns the file that an item of the menu would save.
func (r reader) exported(item string) string {
	r.t.Helper()
	r.Run(`window.saved = undefined; HTMLAnchorElement.prototype.click = () => {};
		URL.createObjectURL = (blob) => void blob.text().then((text) => (window.saved = text))`)
	r.menu(item)
	r.Wait("window.saved")
	return browsertest.Eval[string](r.Tab, "window.saved")
}

func (r reader) importFile(text string) {
	r.t.Helper()
	r.Run(`const chosen = new DataTransfer(); chosen.items.add(new File([` + browsertest.Quote(text) + `], "sheet.json"));
		const picker = $("input[type=file]"); picker.files = chosen.files; picker.dispatchEvent(new Event("change"))`)
}

func TestCharactersAreKeptApartAndComeBack(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		r.visit(satchel + "?my-star=charm/moth-call")
		r.Click(".notice button", "Back to mine")
		r.Expect(inSatchel)
		r.Fill("[name=my-name]", "Wick <b>")
		r.star(".picks", "long-vigil")
		r.menu("Copy")
		r.star(".picks", "moth-call")
		r.menu("New")
		r.expectCharacters("Wick <b>", "Wick <b> 2", "Character")
		r.Expect(inSatchel)
		r.undo()
		r.Expect(inSatchel, "Moth Call", "Long Vigil")

		r.visit("charm/salt-vinegar.html")
		r.star(".card", "salt-vinegar")
		r.See(".toast", `Salt & "Vinegar" is now on the sheet of Wick <b> 2`)
		r.visit(satchel)
		r.menu("Delete")
		r.Expect(inSatchel, "Long Vigil")
		r.Reload()
		r.undo()
		r.Expect(inSatchel, `Salt & "Vinegar"`, "Moth Call", "Long Vigil")
		r.Choose(".characters select", "")
		r.Expect(inSatchel, "Long Vigil")
	})
}

func TestEachTabKeepsItsCharacterAndABookmarkIsNeverStale(t *testing.T) {
	_, out := build(t, "heartlands")
	eachForm(t, out, func(asha reader) {
		asha.visit(sheetPage)
		asha.enter("my-name", "Asha", "hp", "20")
		bookmark := asha.URL()
		bram := reader{asha.Another(), asha.t, asha.single}
		bram.visit(sheetPage)
		bram.menu("New")
		bram.enter("my-name", "Bram", "hp", "30")
		asha.expectCharacters("Asha", "Bram")
		asha.shift("hp_left", "Damage", 3)
		asha.Choose(".characters select", "")
		bram.visit("technique/kiln.html")
		bram.Click(`.star[value="technique/kiln"]`, "")
		bram.visit(sheetPage)
		bram.shift("hp_left", "Damage", 5)
		bram.level("hp_left", "25 / 30")
		bram.See(".have .name", "Kiln")
		asha.Reload()
		asha.level("hp_left", "17 / 20")

		bram.visit("index.html")
		bram.Go(bookmark)
		bram.whose("Asha")
		bram.level("hp_left", "17 / 20")
		// In another browser the same address is a link, though that one has a first character too.
		bram.Run(`localStorage.removeItem("rulewright:browser")`)
		bram.visit("index.html")
		bram.Go(bookmark)
		bram.See("main .notice", "This is the sheet of Asha")
		bram.level("hp_left", "20 / 20")
	})
}

func TestUndoTakesBackTheLastThingAndRedoReturnsIt(t *testing.T) {
	r := openSheet(t, "heartlands", "")
	r.keepSohra()
	r.shift("hp_left", "Damage", 4)
	r.Click(`.have .star[value="technique/windcut"]`, "")
	r.See(lastStep, "Took the star off Windcut")
	r.undo()
	r.See(lastStep, "Undone: Took the star off Windcut")
	r.See(".have .name", "Windcut")
	r.level("hp_left", "18 / 22")
	r.undo()
	r.level("hp_left", "22 / 22")
	r.redo()
	r.See(lastStep, "Redone: Damage 4")
	r.level("hp_left", "18 / 22")

	// One Undo too many takes an imported character away. Other steps and a reload later, Redo still brings her back.
	r.importFile(r.exported("Export"))
	r.whose("Sohra 2")
	r.shift("hp_left", "Damage", 1)
	r.undo()
	r.undo()
	r.expectCharacters("Sohra")
	r.shift("hp_left", "Damage", 10)
	r.Reload()
	r.redo()
	r.whose("Sohra 2")
	r.redo()
	r.level("hp_left", "17 / 22")

	// A roll counts only for an action that still stands.
	r.act("Overreach")
	r.undo()
	r.rollOpenForm(6, 6)
	r.See(lastStep, "The roll for Overreach is not counted")
	r.level("hp_left", "17 / 22")
}

func TestASheetTravelsWholeOrNotAtAll(t *testing.T) {
	browsertest.Slow(t)
	_, out := build(t, "heartlands")
	eachForm(t, out, func(r reader) {
		r.keepSohra()
		r.enter("my-notes", "Kit: rope & <hooks>\n# 50% = half")
		r.shift("hp_left", "Damage", 3)
		file := r.exported("Export")
		r.menu("Share")
		r.Wait(`$(".share img").naturalWidth > 0`)
		link := browsertest.Eval[string](r.Tab, `$(".share input").value`)
		r.Click(".share button", "Close")
		r.act("Long rest")

		for _, damaged := range []string{file[:len(file)/2], strings.Replace(file, "hp=22", "hp=23", 1), "null"} {
			r.importFile(damaged)
			r.See(lastStep, "This file is damaged")
			r.act("New scene")
		}
		r.expectCharacters("Sohra")
		r.importFile("\uFEFF" + file)
		r.expectCharacters("Sohra", "Sohra 2")
		r.level("hp_left", "19 / 22")
		r.undo()

		r.visit("index.html")
		r.Go(link[:len(link)-1])
		r.See("main .notice", "This link is damaged or was cut short")
		r.level("hp_left", "22 / 22")
		r.visit("index.html")
		r.Go(link + "&from=mail")
		r.See("main .notice", "This is the sheet of Sohra")
		r.level("hp_left", "19 / 22")
		r.Click(".notice button", "Back to mine")
		r.expectCharacters("Sohra")
		if pages := r.Printed(); len(pages) > 2 {
			r.t.Errorf("the sheet prints on %d pages", len(pages))
		}
	})
}

func TestASheetFileThatAnEditorSavedAgain(t *testing.T) {
	_, out := build(t, "lantern")
	r := reader{out.openSite(t), t, false}
	r.visit(satchel + "?my-name=Wick&my-star=charm/moth-call")
	r.Click(".notice button", "Keep it as mine")
	r.expectCharacters("Wick")
	file := r.exported("Export")
	for _, edit := range [][3]string{
		{`"format": 1`, `"format": null`, "This file is damaged"},
		{`"format": 1`, `"format": 2`, "This file is from a newer rulebook"},
		{"my-seal", "my-meal", "This file is damaged"},
		{`"view": "satchel"`, `"view": "sack"`, "“sack”"},
	} {
		if got := r.importEach(strings.Replace(file, edit[0], edit[1], 1))[0]; !strings.Contains(got.Said, edit[2]) || len(got.Added) > 0 {
			t.Errorf("with %s the page gives %+v", edit[1], got)
		}
	}
	utf16 := `Uint16Array.from("\uFEFF" + ` + browsertest.Quote(file) + `, (letter) => letter.charCodeAt(0))`
	r.Run("await (" + importing + ")(" + utf16 + `).then(({said}) => { window.said = said; })`)
	r.Wait(`said === "Imported Wick 2"`)
}

func TestAnExportedEntryChecksClean(t *testing.T) {
	_, out := build(t, "heartlands")
	r := reader{out.openSite(t), t, false}
	r.keepSohra()
	for _, name := range []string{"Sohra", "[[Ash]] · *the* {{Second}} (Exclusive) #"} {
		r.enter("my-name", name, "my-notes", "Tier: Presence\n# Plans\n- see [[nothing]] %% and <b>")
		book := fstest.MapFS{
			"book.toml": {Data: []byte("title = 'Our table'\nextends = 'heartlands'\n")},
			"party.md":  {Data: []byte(r.exported("Export as an entry"))},
		}
		result, err := compiler.Compile(book, compiler.Options{Name: "table", Open: open})
		if err != nil || len(result.Diagnostics) > 0 {
			t.Fatalf("%v %+v\n%s", err, result.Diagnostics, book["party.md"].Data)
		}
		characters := result.Book.Entries["character"]
		if got := characters[len(characters)-1].Fields; len(characters) != 2 || got["aura_points"] != 11 || got["tier"] != "Awakening" {
			t.Errorf("%d characters, the last with %v", len(characters), got)
		}
	}
}

// The release starred a character's Foundations, and kept them when the choices changed.
func TestAReleasedSheetKeepsAFoundationThatNoLongerFollows(t *testing.T) {
	book, out := build(t, "heartlands")
	r := reader{out.openSite(t), t, false}
	r.visit("index.html")
	r.Run(`localStorage.setItem("rulewright:` + book.Info.Title + `:sheet", "archetype=Warhand&tier=Intent&my-star=foundation%2Fmirage")`)
	r.visit(sheetPage)
	r.See(".have .name", "Mirage")
	r.Click(".have .notice button", "Remove it")
	r.Wait("!" + browsertest.Find(".have .name", "Mirage"))
}

func TestALimitedUseIsCountedUntilItsPeriodEnds(t *testing.T) {
	_, out := build(t, "heartlands")
	r := reader{out.openSite(t), t, false}
	r.visit(sheetPage + "?tier=Mastery&base=30&aura=10&my-star=technique/surge")
	r.act("Use Surge")
	r.Wait(`$(".uses small").textContent.endsWith("used 1 of 1 per scene")`)
	r.act("New turn")
	r.act("Use Surge")
	r.See(lastStep, "Surge is not used: its limit is once per scene")
	r.act("New scene")
	r.Wait(`$(".uses small").textContent.endsWith("used 0 of 1 per scene")`)
}
