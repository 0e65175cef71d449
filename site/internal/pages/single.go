package pages

import (
	"bytes"
	"maps"
	"path"
	"slices"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// singleFile puts the whole book in a page that holds its own styles, scripts and data.
func (s *site) singleFile() ([]byte, error) {
	search, err := s.search()
	if err != nil {
		return nil, err
	}
	var head markup.Fragment
	head.Raw(`<link rel="icon" href="`, dataURL(".png", s.theme.brand.Icon(64)), `"><style>`)
	head.Add(styleEnd.ReplaceAll(slices.Concat(s.theme.files["assets/site.css"], s.ownStyle()), []byte(`\3c $1`)))
	head.Raw("</style>")
	head.Add(slices.Concat(inlineScript(s.theme.files["assets/site.js"])...))
	f := s.fillFrame(markup.Setting{Whole: true}, "data-single", head, s.sidebar("", everyChapter))

	var opening worker
	s.begin(&opening, f, "")
	end, closing, _ := bytes.Cut(f.end, []byte("</body>"))
	parts := [][]byte{opening.page, s.inlinePictures(s.whole().body, rootOf(printURL)), end, s.beneathTemplates()}
	for i, items := range s.Kinds {
		list, err := s.lists[i].json()
		if err != nil {
			return nil, err
		}
		parts = append(parts, inlineData("lists/"+markup.Stem(items[0].Kind.URL), list)...)
	}
	for i := range s.Book.Views {
		data, err := s.views[i]()
		if err != nil {
			return nil, err
		}
		parts = append(parts, inlineScript(dataScript("views/"+s.Book.Views[i].Name, data))...)
	}
	for _, name := range lateScripts {
		if script := s.theme.files[name]; script != nil {
			parts = append(parts, inlineScript(script)...)
		}
	}
	// The index has no "<". It is one element, since a browser stops reading the page at each, and is not run, which takes long.
	if len(search) > 0 {
		parts = append(parts, []byte(`<script type="text/plain" id="_search-index">`))
		for _, name := range slices.Sorted(maps.Keys(search)) {
			parts = append(parts, search[name])
		}
		parts = append(parts, []byte("</script>\n"))
	}
	return bytes.Join(append(parts, []byte("</body>"), closing), nil), nil
}

var (
	styleURL  = lazy.Regexp(`url\(\s*["']?([^"')]+?)["']?\s*\)`)
	styleEnd  = lazy.Regexp(`(?i)<(/style)`)
	scriptEnd = lazy.Regexp(`(?i)<(/script|!--)`)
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

// inlineData needs no escaping, since encoding/json writes no "<".
func inlineData(name string, json []byte) [][]byte {
	var tag markup.Fragment
	tag.Element(`<script type="application/json" id="_`, name, `">`)
	return [][]byte{tag, json, []byte("</script>\n")}
}

func inlineScript(script []byte) [][]byte {
	if bytes.IndexByte(script, '<') >= 0 {
		script = scriptEnd.ReplaceAll(script, []byte(`\x3c$1`))
	}
	return [][]byte{[]byte("<script>"), script, []byte("</script>\n")}
}
