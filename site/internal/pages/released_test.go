package pages_test

// The files in testdata/released were recorded in a browser from the first release's pages. Never edit them.

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
)

// A releasedSheet is each way in which the release kept a character, and what its page showed.
type releasedSheet struct {
	Storage                   map[string]string
	Address, Link, File       string
	Characters, Levels, Cards []string
	Fields                    map[string]string
}

func recorded[T any](t *testing.T, name string) (values map[string]T) {
	data, err := os.ReadFile("testdata/released/" + name)
	if err == nil {
		err = json.Unmarshal(data, &values)
	}
	if err != nil || len(values) == 0 {
		t.Fatal(name, err)
	}
	return values
}

func (r reader) expectWhole(sheet releasedSheet) {
	r.t.Helper()
	r.Expect(".tracker .level", sheet.Levels...)
	r.Expect(".have .name", sheet.Cards...)
	want, _ := json.Marshal(sheet.Fields) // texts always can be
	r.Wait(fmt.Sprintf("Object.entries(%s).every(([name, value]) => $(`[data-view] [name=${name}]`).value === value)", want))
}

func (r reader) store(storage map[string]string) {
	r.t.Helper()
	items, _ := json.Marshal(storage) // texts always can be
	r.visit("index.html")
	r.Run(fmt.Sprintf("sessionStorage.clear(); Object.assign(localStorage, %s)", items))
}

func TestTheReleasesSheetsOpenWhole(t *testing.T) {
	for game, sheet := range recorded[releasedSheet](t, "sheets.json") {
		t.Run(game, func(t *testing.T) {
			r := openSheet(t, game, "")
			r.importFile(sheet.File)
			r.expectWhole(sheet)
			r.Run("localStorage.clear()")
			for _, link := range []string{sheet.Link, sheet.Address} {
				r.visit("index.html")
				r.visit(link)
				r.See(".notice button", "Keep it as mine")
				r.expectWhole(sheet)
			}
			r.store(sheet.Storage)
			r.visit(sheetPage)
			r.expectCharacters(sheet.Characters...)
			r.expectWhole(sheet)
		})
	}
}

func TestTheReleasesStepsAndFightGoOn(t *testing.T) {
	r := openSheet(t, "heartlands", "")
	r.store(recorded[releasedSheet](t, "sheets.json")["heartlands"].Storage)
	r.visit(sheetPage)
	r.Expect(".ongoing a", "Reinforce")
	r.undo()
	r.level("hp_left", "22 / 22")
	r.See(".have .name", "Rally") // which was starred after the damage, and has no step
	r.visit("book/view-fight.html")
	r.level("hp_left", "34 / 68")
}

func TestTheReleasesLinksToListsShowWhatTheyDid(t *testing.T) {
	_, out := build(t, "heartlands")
	r := reader{out.openSite(t), t, false}
	for link, want := range recorded[[]string](t, "lists.json") {
		r.Go(link)
		r.See(".results tbody th a", "")
		if got := r.Texts(".results tbody th a"); !slices.Equal(got, want) {
			t.Errorf("%s showed %q, and shows %q", link, want, got)
		}
	}
}
