package pages_test

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

const rowNames = ".results tbody th"

func TestListRowsHaveStars(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		r.Screen(390, false)
		r.visit("charm.html")
		r.Tap(`.rows .star[value="charm/long-vigil"]`, "")
		r.Fill(".by-name", "vigil")
		r.See(`.rows .star[aria-pressed="true"]`, "")
		r.visit("book/view-satchel.html")
		r.Expect(".have .name", "Long Vigil")
		r.visit("lamp.html")
		r.See(rowNames, "")
		r.Expect(".rows .star")
	})
}

func TestTheNameFilterForgivesATypo(t *testing.T) {
	_, out := build(t, "lantern")
	eachForm(t, out, func(r reader) {
		r.visit("charm.html")
		for _, typed := range []string{"vigli", "lnog vig", "longvgil"} {
			r.Fill(".by-name", "zzzz")
			r.See(".results .notice", "Nothing passes")
			r.Fill(".by-name", typed)
			r.Expect(rowNames+" a", "Long Vigil")
		}
	})
}

func TestATextListsEntriesAndLinksToAFilteredList(t *testing.T) {
	text := "# Glance\n\n{{list technique source:Fire cost>=7 sort:name}}\n\n[Dear ones](technique.html?source=fire&cost=7)\n"
	result, err := compiler.Compile(fstest.MapFS{"glance.md": {Data: []byte(text)}},
		compiler.Options{File: "glance.md", Extends: "heartlands", Open: open})
	if err != nil || len(result.Diagnostics) > 0 {
		t.Fatal(err, result.Diagnostics)
	}
	var listed, linked []string
	for _, entry := range result.Book.Entries["technique"] {
		if cost, _ := entry.Fields["cost"].(int); entry.Fields["source"] == "Fire" && cost >= 7 {
			if listed = append(listed, entry.Name); cost == 7 {
				linked = append(linked, entry.Name)
			}
		}
	}
	if slices.Sort(listed); len(linked) == 0 {
		t.Fatal("no technique is of Fire and costs 7")
	}
	eachForm(t, render(t, result.Book, site.Options{}), func(r reader) {
		r.visit("chapter/glance.html")
		r.Expect("main tbody a.ref", listed...)
		r.Click("a.list", "Dear ones")
		r.Expect(rowNames+" a", linked...)
	})
}

func TestSortingShowsItsField(t *testing.T) {
	book := compile(t, "lantern").Book
	book.Kind("charm").Columns = []string{"oil", "circle"}
	eachForm(t, render(t, book, site.Options{}), func(r reader) {
		r.visit("charm.html")
		r.Expect(".sort", "Name", "Oil", "Circle")
		r.Choose(".toolbar select", "soot")
		r.Click(".sort", "Soot")
		r.Expect(`[aria-sort="descending"]`, "Soot")
		r.See(`td[data-label="Soot"]`, "")
		r.Click(".sort", "Oil")
		r.Expect(".sort", "Name", "Oil", "Circle")
	})
}

func TestEndlessWordsSortLastAndPluralsAreOneOption(t *testing.T) {
	book := compile(t, "lantern").Book
	book.Vocabularies = append(book.Vocabularies,
		schema.Vocabulary{Name: "span", MeasuresBefore: "forever", Words: []schema.Word{{Name: "instant"}, {Name: "forever"}}})
	book.Kind("charm").Field("lasts").Vocabulary = "span"
	book.Kind("charm").Columns = []string{"lasts"}
	for i, lasts := range []schema.Phrase{
		{Text: "forever", Value: "forever"}, {Text: "2 minutes", Amount: new(2.0), Unit: "minute"},
		{Text: "instant", Value: "instant"}, {Text: "2 minute", Amount: new(2.0), Unit: "minute"},
	} {
		book.Entries["charm"][i].Fields["lasts"] = lasts
	}
	r := reader{render(t, book, site.Options{}).openSite(t), t, false}
	r.visit("charm.html?sort-by=lasts")
	r.Expect(".results td", "instant", "2 minute", "2 minutes", "forever")
	r.visit("charm.html?lasts=2+minutes")
	r.Expect(rowNames, "Огненный шар", "Long Vigil")
	r.Click(".filters summary", "Lasts")
	r.Expect(".filters label", "instant (1)", "2 minute (2)", "forever (1)")
	r.Click(".filters label", "2 minute")
	r.Expect(".chip")
}

func TestRemovingAChipKeepsTheFocus(t *testing.T) {
	_, out := build(t, "lantern")
	r := reader{out.openSite(t), t, false}
	focusIsOn := func(text string) { r.Wait("document.activeElement.textContent === " + browsertest.Quote(text)) }
	for width, last := range map[int]string{1280: "Circle", 390: "Filters"} {
		r.Screen(width, false)
		r.visit("charm.html?circle=First&circle=Second&reach=Room")
		r.Click(".chip", "Circle: Second")
		focusIsOn("Reach: Room")
		r.Press(browsertest.Enter)
		focusIsOn("Circle: First")
		r.Press(browsertest.Enter)
		focusIsOn(last)
	}
}

func TestNoCardsCannotBePrinted(t *testing.T) {
	_, out := build(t, "lantern")
	r := reader{out.openSite(t), t, false}
	r.visit("charm.html?name=nothing+at+all")
	r.Expect(".toolbar :disabled", "Print as cards")
	r.Click(".plain", "Clear all")
	r.Expect(".toolbar :disabled")
}

func TestNoLabelOfACardIsTiny(t *testing.T) {
	_, out := build(t, "lantern")
	r := reader{out.openSite(t), t, false}
	for _, url := range []string{"charm/moth-call.html", "keeper/old-tam.html"} {
		r.visit(url)
		r.See(".card dt", "")
		r.Wait(`[...document.querySelectorAll(".card dt")].every((dt) => parseFloat(getComputedStyle(dt).fontSize) >= 12)`)
	}
}

// A line that lies outside the page's area is in the layout but not on the paper, so this looks at the paper.
func TestEveryColumnOfCardsHasCutLines(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("pdftoppm is not installed: it comes with poppler-utils")
	}
	r := reader{render(t, largeBook(9), site.Options{}).openSite(t), t, false}
	r.visit("charm.html")
	r.Wait("window.print = () => (window.asked = true)")
	r.Click(".toolbar button", "Print as cards")
	r.Wait("window.asked")
	file := filepath.Join(t.TempDir(), "cards.pdf")
	if err := os.WriteFile(file, r.PDF(), 0o644); err != nil {
		t.Fatal(err)
	}
	picture, err := exec.Command("pdftoppm", "-png", "-singlefile", "-r", "192", file).Output()
	if err != nil {
		t.Fatal(err)
	}
	page, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		t.Fatal(err)
	}
	lines, onLine := 0, false
	for x := range page.Bounds().Dx() {
		dashes, inked := 0, false
		for y := range page.Bounds().Dy() {
			was := inked
			if inked = color.GrayModel.Convert(page.At(x, y)).(color.Gray).Y < 180; inked && !was {
				dashes++
			}
		}
		was := onLine
		if onLine = dashes > 100; onLine && !was {
			lines++
		}
	}
	if lines != 4 {
		t.Errorf("three columns of cards have %d lines to cut along, not 4", lines)
	}
}
