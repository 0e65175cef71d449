package pages_test

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/browsertest"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

func TestSingleFileHoldsEachPictureOnce(t *testing.T) {
	picture := func(width string) []byte {
		return []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="` + width + `" height="20"><rect width="9" height="9"/></svg>`)
	}
	assets := files{"assets/images/a #1.svg": picture("70"), "assets/images/twin.svg": picture("70"), "assets/images/b.svg": picture("90")}
	book := largeBook(3)
	book.Entries["charm"][0].Text = "![a](<assets/images/a #1.svg>) ![b](assets/images/b.svg)"
	book.Entries["charm"][1].Text = `![a](<assets/images/a #1.svg>) and the words src="../assets/images/b.svg"`
	book.Entries["charm"][2].Text = "![twin](assets/images/twin.svg)"
	options := site.Options{Assets: schema.Assets{}}
	for name, data := range assets {
		options.Assets.Add(name, data)
	}
	out := render(t, book, options)
	for name, data := range assets {
		if times := bytes.Count(out["rulebook.html"], []byte(base64.StdEncoding.EncodeToString(data))); times != 1 {
			t.Errorf("%s is there %d times", name, times)
		}
	}
	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) {
		r := reader{engine.Open(t, out.singleURL(t)), t, true}
		r.visit("chapter/0.html")
		r.Wait(`String([...document.images].map((image) => image.naturalWidth)) === "70,90,70,70"`)

		// A reader without scripts sees them too.
		scriptless := files{"rulebook.html": bytes.ReplaceAll(out["rulebook.html"], []byte("<script>"), []byte(`<script type="off">`))}
		r = reader{engine.Open(t, scriptless.singleURL(t)), t, true}
		r.visit("chapter/0.html")
		r.Wait(`String([...document.images].map((image) => image.offsetWidth)) === "70,90,70,70"`)
	})
}

func TestSingleFileKeepsThePlace(t *testing.T) {
	_, out := build(t, "lantern")
	browsertest.EachEngine(t, func(t *testing.T, engine *browsertest.Engine) {
		r := reader{engine.Open(t, out.singleURL(t)), t, true}
		const settled = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)));"
		for _, url := range []string{"chapter/charms.html", "charm/long-vigil.html"} {
			r.visit(url)
			r.Wait("(async () => { scrollTo(0, 1500); " + settled + " return Math.abs(scrollY - 1500) < 2; })()")
			r.Reload()
			r.Run(settled)
			r.Wait("Math.abs(scrollY - 1500) < 2")
			r.Run(`$(".arrived").scrollIntoView();` + settled) // as WebKit does, when it is busy
			r.Wait("Math.abs(scrollY - 1500) < 2")
		}
		r.Click(".sidebar a", "Nights")
		r.Expect("h1", "Nights")
		r.Reload()
		r.Back()
		r.Wait("Math.abs(scrollY - 1500) < 2")
	})
}

func TestSingleFilePrintsWhatItsAddressNames(t *testing.T) {
	_, out := build(t, "lantern")
	r := reader{browsertest.Open(t, out.singleURL(t)), t, true}
	for url, want := range map[string]struct{ has, lacks string }{
		"chapter/nights.html":  {"Lastcell", "Everymoth"},
		"charm/moth-call.html": {"Everymoth", "Itburns"},
		satchel:                {"Whatyouhave", "Lastcell"},
	} {
		r.visitSettled(url)
		if pages := r.Printed(); len(pages) != 1 || !strings.Contains(pages[0], want.has) || strings.Contains(pages[0], want.lacks) {
			t.Errorf("%s prints as %.200q", url, pages)
		}
	}
}
