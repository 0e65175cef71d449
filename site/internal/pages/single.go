package pages

import (
	"bytes"
	"maps"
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
	inline := s.newInliner()
	head.Raw(`<link rel="icon" href="`, dataURL(s.icon()), `"><style>`)
	style := s.replaceFiles(slices.Concat(s.theme.files["assets/site.css"], s.theme.own), inline.dataURL)
	head.Add(styleEnd.ReplaceAll(style, []byte(`\3c $1`)))
	head.Raw("</style>")
	head.Add(slices.Concat(inlineScript(s.theme.files["assets/site.js"])...))
	f := s.fillFrame(markup.Setting{Whole: true}, "data-single", head, s.sidebar("", everyChapter))

	var opening worker
	s.begin(&opening, f, subject{})
	end, closing, _ := bytes.Cut(f.end, []byte("</body>"))
	parts := [][]byte{opening.page, inline.pictures(s.whole().body, rootOf(printURL)), end, s.beneathTemplates()}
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
	return bytes.Join(append(parts, []byte("</body>"), closing), nil), inline.err
}

var (
	styleEnd  = lazy.Regexp(`(?i)<(/style)`)
	scriptEnd = lazy.Regexp(`(?i)<(/script|!--)`)
)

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
