package pages_test

import (
	"os"
	"path"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/site"
)

// No page has this tag, attribute or scheme, unless a writer's text became markup.
var escaped = regexp.MustCompile(`(?i)<blink|<\w+(?: [\w-]+(?:="[^"]*")?)* (?:onblink|(?:href|src)="\s*javascript:)`)

func FuzzRender(f *testing.F) {
	f.Add("# <blink>\n\n## \"<blink> onblink=\" · First · 1\n\nRoom · until <blink>\n\nAliases: <blink>\n\n" +
		"*a* [b](javascript:c \"\\\" onblink=\") ![<blink>](https://example.org/\"onblink=) <https://example.org>[^1] `<blink>`\n\n" +
		"| <blink> | b |\n|:-|-:|\n| ~~c~~<br> | [[blink onblink]] |\n\n[^1]: &lt;blink>\n\n> 1. ```<blink>\n")
	f.Add("# Keepers\n\n## Tam\n\nHealth: 7\n\n### Sub\n\n- [x] [a\nb][c]\n\n[c]: #sub\n")
	f.Fuzz(func(t *testing.T, chapter string) {
		system, err := os.ReadFile("testdata/lantern/system.toml")
		if err != nil {
			t.Fatal(err)
		}
		result, err := compiler.Compile(fstest.MapFS{
			"book.toml": {Data: []byte(`title = "Fuzz"`)}, "system.toml": {Data: system}, "a.md": {Data: []byte(chapter)},
		}, compiler.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if result.Failed() {
			return
		}
		index, err := site.NewIndex(result.Book, "")
		if err != nil {
			t.Fatal(err)
		}
		defer index.Close()
		_, _ = index.Search(chapter, 3) // it may be no query, but must not panic
		for file, data := range render(t, result.Book, site.Options{Index: index}) {
			if path.Ext(file) == ".html" && escaped.Match(data) {
				t.Errorf("%s holds %q", file, escaped.Find(data))
			}
		}
	})
}
