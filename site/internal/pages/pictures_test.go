package pages_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/site"
	"github.com/rulewright/rulewright/themes"
)

func noisyPhotograph(width, height int) []byte {
	pixels := image.NewGray(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(pixels.Pix)
	var file bytes.Buffer
	_ = jpeg.Encode(&file, pixels, &jpeg.Options{Quality: 95})
	return file.Bytes()
}

var illustratedResult = sync.OnceValues(func() (*compiler.Result, error) {
	folder := fstest.MapFS{
		"map.jpg": {Data: noisyPhotograph(2000, 500)}, "face.jpg": {Data: noisyPhotograph(200, 300)}, "caps.ttf": {Data: gosmallcaps.TTF},
	}
	for name, text := range map[string]string{
		"book.toml": `title = "Fen"
authors = ["Ann <A>", "Bo", "Cy"]
version = "1.2"
rights = "Under <CC> BY: https://example.org/by."
url = "https://example.org/fen"
cover = "map.jpg"
icon = "face.jpg"
fonts = { headings = "caps.ttf" }
opening = ["word.md"]
appendices = ["names.md"]`,
		"system.toml": `[[kind]]
name = "foe"
head = ["rank", "cost"]
stat_line = ["reach", "lasts"]
field = [{name = "rank"}, {name = "cost", type = "number"}, {name = "reach"}, {name = "lasts"}]`,
		"theme.css": ".bar { background: url(map.jpg) }",
		"word.md":   "# Word\n\nFirst *words*.",
		"names.md":  "# Names\n\nOsk.",
		"rules.md": "# Rules\n\n![Face|left](face.jpg)\n\nBeside it.\n\n## The map\n\n![Map](map.jpg)\n\n## Kiln · Great · 7\n\nFar · instant\n\n" +
			"It \"burns\"[^1] " + strings.Repeat("on and ", 50) + "on.\n\n![Kiln](face.jpg)\n\n[^1]: Hot.",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return compiler.Compile(folder, compiler.Options{})
})

func illustrated(t *testing.T) (*compiler.Result, files) {
	result, err := illustratedResult()
	if err != nil || len(result.Diagnostics) > 0 {
		t.Fatal(err, result.Diagnostics)
	}
	return result, render(t, result.Book, site.Options{Assets: result.Assets, Cache: &illustratedCache})
}

var (
	illustratedCache site.Cache
	checksumInName   = regexp.MustCompile(`-[0-9a-f]{10}([-.])`)
)

func TestPagesCarryABooksIdentityAndItsPictures(t *testing.T) {
	_, out := illustrated(t)
	const foot = `<footer class="rights"><p>Under &lt;CC&gt; BY: <a class="outside" rel="noopener noreferrer" href="https://example.org/by">`
	for path, parts := range map[string][]string{
		"site/index.html": {
			foot, `by Ann &lt;A&gt;, Bo and Cy`, "Version 1.2", `og:url" content="https://example.org/fen/"`, `href="assets/images/face-192w.icon.png"`,
			`og:image" content="https://example.org/fen/assets/images/map-1440w.jpg"`, `<header class="cover"><img src="assets/images/map-720w.jpg"`,
		},
		"site/foe/kiln.html": {
			foot, `og:title" content="Kiln"`, `og:description" content="Great · Cost 7 — Reach Far · Lasts instant — It &quot;burns&quot; on`, `…">`,
			`og:image" content="https://example.org/fen/assets/images/face.jpg"`, "</header>\n" + `<p class="portrait"><img`,
		},
		"site/chapter/rules.html": {
			">Chapter 1<", `srcset="../assets/images/map-720w.jpg 720w, ../assets/images/map-1440w.jpg 1440w"`,
			`width="2000" height="500" loading="lazy" data-zoom="map.jpg"`, `face.jpg" alt="Face" width="200" height="300" class="left"`,
		},
		"site/chapter/word.html":    {`<p class="kicker"></p>`, `name="description" content="First words."`},
		"site/chapter/names.html":   {">Appendix A<"},
		"site/book/credits.html":    {"by Ann", "https://example.org/fen/"},
		"site/assets/theme.css":     {`url("images/map-1440w.jpg")`},
		"site/assets/site.css":      {`url("fonts/caps.ttf")`},
		"site/manifest.webmanifest": {"face-512w.icon.png"},
		"rulebook.html":             {foot, `id="/book/credits"`, `url("data:font/ttf;base64,`, `url("data:image/jpeg;base64,`},
	} {
		for _, part := range parts {
			if !strings.Contains(checksumInName.ReplaceAllString(string(out[path]), "$1"), part) {
				t.Errorf("%s lacks %s", path, part)
			}
		}
	}
}

func TestAPreviewGivesEachPictureAsABuildDoes(t *testing.T) {
	result, out := illustrated(t)
	one, err := site.New(result.Book, site.Options{Theme: themes.Default(), Assets: result.Assets})
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range out {
		if got, err := one.File(path); !bytes.Equal(got, want) {
			t.Errorf("%s differs: %v", path, err)
		}
	}
}

func TestATapOpensAPictureToPanAndZoom(t *testing.T) {
	_, out := illustrated(t)
	eachForm(t, out, func(r reader) {
		const picture = `$(".zoom img").getBoundingClientRect()`
		r.Screen(390, false)
		r.visit("chapter/rules.html")
		r.Wait(`document.fonts.load("1em 'Book headings'").then((found) => found.length)`)
		r.Tap("img[alt=Map]", "")
		r.Wait(picture + ".width === 390")
		r.Wait(`$(".zoom img").naturalWidth === (document.documentElement.hasAttribute("data-single") ? 1440 : 2000)`)
		r.Click(".zoom button", "+")
		r.Press("\ue012") // the left arrow
		r.Wait(picture + ".width === 624 && " + picture + ".left === -37")
		r.Audit(".zoom", "an open picture")
		r.Back()
		r.Wait(`!document.querySelector(".zoom")`)
		r.Tap("img[alt=Map]", "")
		r.Click(".zoom button", "×")
		r.Wait(`!document.querySelector(".zoom") && !history.state?.overlay`)
		r.See("h1", "Rules")
		r.Screen(1280, false)
		r.Wait(`getComputedStyle($("img[alt=Face]")).float === "left"`)
	})
}

func TestTheOfflineCopyTakesSmallPicturesAndAsksBeforeMore(t *testing.T) {
	_, out := illustrated(t)
	allow := func(bytes string) {
		out["site/sw.js"] = regexp.MustCompile(`const FRUGAL_ALLOWANCE = .*`).
			ReplaceAll(out["site/sw.js"], []byte("const FRUGAL_ALLOWANCE = 1, ALLOWANCE = "+bytes+";"))
	}
	fetched := func(h *host, ending string) bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		return slices.ContainsFunc(h.asked, func(file string) bool { return strings.HasSuffix(file, ending) })
	}

	allow(`FILES.reduce((sum, file) => sum + parseInt(file.split("?")[1], 36), 1)`)
	h, r := serve(t, out)
	r.visit("chapter/word.html")
	r.See(".toast", "The text is ready for use offline. Its pictures take 1 MB.")
	if fetched(h, "720w.jpg") {
		t.Error("a picture was fetched unasked")
	}
	r.Click(".toast button", "Save them")
	r.See(".offline", "Ready for use offline")
	h.Close()
	r.visit("chapter/rules.html")
	r.Tap("img[alt=Map]", "")
	r.Wait(`$(".zoom img").src.endsWith($("img[alt=Map]").dataset.zoom) && $(".zoom img").naturalWidth > 0`)

	allow("1e9")
	out["site/sw.js"] = append([]byte(`Object.defineProperty(navigator, "connection", { value: { saveData: true } });`), out["site/sw.js"]...)
	h, r = serve(t, out)
	r.visit("chapter/word.html")
	r.Click(".toast button", "Not now")
	if fetched(h, "kiln.html") {
		t.Error("the text was fetched from a reader who saves data")
	}
	r.Click(".offline button", "Save the book")
	r.See(".offline", "Ready for use offline")
}
