package pages

import (
	"bytes"
	"encoding/base64"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// writeWholeBook writes the two pages that hold everything: the site's page
// for printing, and rulebook.html, which needs no other file.
func (s *site) writeWholeBook(search map[string][]byte) error {
	if err := s.writePrintPage(); err != nil {
		return err
	}
	setting := markup.Setting{Whole: true, Images: map[string]string{}}
	for name, data := range s.assets {
		setting.Images[markup.Encode(name)] = dataURL(name, data)
	}
	var head markup.Fragment
	head.Raw(`<link rel="icon" href="`, dataURL(".png", s.theme.brand.Icon(64)), `"><style>`)
	head = append(head, inlineStyle(slices.Concat(s.theme.files["assets/site.css"], s.ownStyle()))...)
	head.Raw("</style>")
	head = appendScript(head, s.theme.files["assets/site.js"])
	f := s.fillFrame(setting, "data-single", head, s.sidebar("", everyChapter))

	extra := len(head)
	for _, data := range slices.Concat(s.listJSON, slices.Collect(maps.Values(search))) {
		extra += len(data) + 100
	}
	w := &worker{page: make([]byte, 0, s.wholeSize()+extra)}
	s.begin(w, f, "")
	s.wholeBook(w, f.Setting, true)
	end, closing, _ := bytes.Cut(f.end, []byte("</body>"))
	page := markup.Fragment(append(w.page, end...))
	for i, items := range s.Kinds {
		// encoding/json writes no "<".
		page.Element(`<script type="application/json" id="_lists/`, items[0].Kind.Name, `">`)
		page.Add(s.listJSON[i])
		page.Raw("</script>\n")
	}
	for _, name := range s.theme.searchScripts {
		page = appendScript(page, s.theme.files[name])
	}
	for _, name := range slices.Sorted(maps.Keys(search)) {
		page = appendScript(page, search[name])
	}
	page.Raw("</body>", string(closing))
	return s.write("rulebook.html", page)
}

func (s *site) writePrintPage() error {
	f := s.newFrame(rootOf(printURL), printURL, -1)
	w := &worker{page: make([]byte, 0, s.wholeSize())}
	s.begin(w, f, "")
	s.wholeBook(w, markup.Setting{Root: f.Root, Whole: true, Level: 1}, false)
	return s.put(printURL, append(w.page, f.end...))
}

// wholeSize guesses the length of the whole book, to spare its buffer from growing.
func (s *site) wholeSize() int {
	size := 1 << 16
	for i, body := range s.bodies {
		size += len(body) + 300
		for _, group := range s.Items[i].Backlinks {
			size += 150 + 80*len(group.From)
		}
	}
	return size
}

// wholeBook sets every page of the site in turn. With scripts on, the single
// file shows one of them at a time.
func (s *site) wholeBook(w *worker, setting markup.Setting, single bool) {
	open := func(class, url string) {
		w.main.Raw(`<div class="page`, class, `"`)
		w.main.ID(url)
		w.main.Raw(">")
	}
	open(" needs-js", printURL)
	w.main.Raw(`<p class="notice">This is the whole book. <button type="button" class="button primary" data-print>Print it</button></p></div>`)
	open("", coverURL)
	s.cover(&w.main)
	w.main.Raw("</div>\n")
	for number := range s.Book.Chapters {
		open("", s.Book.Chapters[number].URL)
		s.chapter(w, setting, number)
		if single {
			pager(&w.main, s.chapterStep(number-1), s.chapterStep(number+1))
		}
		w.main.Raw("</div>\n")
	}
	for _, items := range s.Kinds {
		kind := items[0].Kind
		open(" aside", kind.URL)
		openList(&w.main, kind)
		nameList(&w.main, items)
		w.main.Raw("</div></div>\n")
		// An entry from a table's row stands in no chapter, yet links must find it.
		if slices.ContainsFunc(items, func(item catalog.Item) bool { return item.Place == nil }) {
			w.main.Element(`<div class="page aside"><h1>`, kind.Plural, ", one by one</h1>")
			for i := range items {
				if items[i].Place == nil {
					w.set(setting, s.bodies[items[i].Number], 2)
					s.foldedBacklinks(&w.main, &items[i])
				}
			}
			w.main.Raw("</div>\n")
		}
	}
	for i := range s.Book.Views {
		open(" aside", catalog.ViewURL(&s.Book.Views[i]))
		viewMain(&w.main, &s.Book.Views[i])
		w.main.Raw("</div>\n")
	}
	open("", indexURL)
	s.index(&w.main, indexURL, func(int) string { return indexURL })
	w.main.Raw("</div>\n")
	w.flush(setting)
}

func nameList(out *markup.Fragment, items []catalog.Item) {
	out.Raw(`<ul class="names">`)
	for i := range items {
		out.Raw("<li>")
		out.Link("", items[i].URL, items[i].Name)
	}
	out.Raw("</ul>")
}

// mediaTypes is a table of our own, since the mime package reads the
// machine's, and a build must not differ between machines.
var mediaTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml", ".bmp": "image/bmp",
}

func dataURL(name string, data []byte) string {
	return "data:" + mediaTypes[strings.ToLower(path.Ext(name))] + ";base64," + base64.StdEncoding.EncodeToString(data)
}

var (
	styleURL  = regexp.MustCompile(`url\(\s*["']?([^"')]+?)["']?\s*\)`)
	styleEnd  = regexp.MustCompile(`(?i)<(/style)`)
	scriptEnd = regexp.MustCompile(`(?i)<(/script|!--)`)
)

// ownStyle returns the book's style sheet with the files that it names inlined.
func (s *site) ownStyle() []byte {
	return styleURL.ReplaceAllFunc(s.assets[bookStyle], func(match []byte) []byte {
		name := path.Join(path.Dir(bookStyle), string(styleURL.FindSubmatch(match)[1]))
		if !s.HasFile(name) {
			return match
		}
		return []byte("url(" + dataURL(name, s.assets[name]) + ")")
	})
}

func inlineStyle(css []byte) []byte { return styleEnd.ReplaceAll(css, []byte(`\3c $1`)) }

func appendScript(page markup.Fragment, script []byte) markup.Fragment {
	if bytes.IndexByte(script, '<') >= 0 {
		script = scriptEnd.ReplaceAll(script, []byte(`\x3c$1`))
	}
	page.Raw("<script>")
	page.Add(script)
	page.Raw("</script>\n")
	return page
}
