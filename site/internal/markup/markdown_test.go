package markup

import (
	"strings"
	"testing"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/schema"
)

type smallBook struct{}

func (smallBook) Resolve(id string) (url, class string) {
	if id == "charm/moth" || id == "charm/шар" {
		return id + ".html", "ref"
	}
	return "", ""
}

func (smallBook) HasFile(path string) bool { return path == "assets/images/old map#2.png" }

func (smallBook) Table(id string) (*schema.Table, int) {
	return map[string]*schema.Table{"wings": {Title: "Wings", In: "charm/moth", Rows: make([][]string, 3)}}[id], 1
}

func (smallBook) Say(english string, values ...string) string {
	return language.English().Say(english, values...)
}
func (smallBook) Wording() *language.Language { return language.English() }
func (smallBook) Grammar() *dsl.Language      { return dsl.NewLanguage("en", nil) }

func (smallBook) Calls() []dice.Call {
	return dice.Calls([]schema.Calculator{{
		Name: "strike", Inputs: []schema.Input{{Name: "aim"}}, Dice: []schema.Throw{{Sides: "20"}},
		Find: []string{"{} to strike", "Aim: {}"},
	}})
}

func render(source string, setting Setting) string {
	var f Fragment
	f.Markdown(source, "chapter/one.html#oil", smallBook{})
	return strings.ReplaceAll(string(setting.Append(nil, f)), "\n", "")
}

func TestMarkdown(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"emphasis", "A *b* **c** ~~d~~ `e<`", "<p>A <em>b</em> <strong>c</strong> <del>d</del> <code>e&lt;</code></p>"},
		{"escapes and references", `\*a\* &copy; &amp;lt; \&amp;`, "<p>*a* © &amp;lt; &amp;amp;</p>"},
		{"a link in any script", "[Ball](rule:charm/шар)", `<p><a class="ref" href="../charm/%D1%88%D0%B0%D1%80.html">Ball</a></p>`},
		{"an encoded link", "[Ball](rule:charm/%D1%88%D0%B0%D1%80)",
			`<p><a class="ref" href="../charm/%D1%88%D0%B0%D1%80.html">Ball</a></p>`},
		{"links that lead nowhere", "[a](rule:charm/gone) [b](notes.md) [c](//example.org)", "<p>a b c</p>"},
		{"unsafe links", "[a](javascript:x()) [b](JaVa&#115;cript:x) <vbscript:x> [c](data:text/html,x)", "<p>a b vbscript:x c</p>"},
		{"a link out", `[a](https://example.org/?a="&b)`,
			`<p><a class="outside" rel="noopener noreferrer" href="https://example.org/?a=&quot;&amp;b">a</a></p>`},
		{"an image", `![The "map"](assets/images/old%20map%232.png)`,
			`<p><img src="../assets/images/old%20map%232.png" alt="The &quot;map&quot;"></p>`},
		{"a remote image", "![map](https://example.org/m.png)",
			`<p><a class="outside" rel="noopener noreferrer" href="https://example.org/m.png">map</a></p>`},
		{"a remote image in a link", "[![map](https://example.org/m.png)](rule:charm/moth)",
			`<p><a class="ref" href="../charm/moth.html">map</a></p>`},
		{"tags", "<div onclick=x>\n*a*<BR/>b", "<div><p><em>a</em><br>b</p></div>"},
		{"comments", "a <!-- b --> c\n\n<!-- d\n\ne --> f\n\n<!-- g --> *h*", "<p>a  c</p><p>f</p><p> <em>h</em></p>"},
		{"a comment that never ends", "<!-- a\n\nb", "<p>&lt;!-- ab</p>"},
		{"NUL", "a\x00Lb\x00 `\x00`", "<p>a\uFFFDLb\uFFFD <code>\uFFFD</code></p>"},
		{"headings under the owner's", "#### a\n##### b", "<h3>a</h3><h4>b</h4>"},
		{"lists", "3. a\n   - b", `<ol start="3"><li>a<ul><li>b</li></ul></li></ol>`},
		{"a table", "| | b |\n|-|-:|\n| `x\\|y` | 2 |",
			`<div class="scroll" tabindex="0"><table><thead><tr><td></td><th class="right">b</th></tr></thead>` +
				`<tr><td><code>x|y</code></td><td class="right">2</td></tr></table></div>`},
		{"a footnote", "a[^x]\n\n[^x]: b",
			`<p>a<sup><a class="note" id="oil.from1.0" href="#oil.note1.0">1</a></sup></p><ol class="footnotes">` +
				`<li id="oil.note1.0"><p>b <a class="note back" href="#oil.from1.0" title="Back to the text">↑</a></p></li></ol>`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := render(c.source, Setting{Root: "../", Level: 2}); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestWholeBookKeepsLinksOnThePage(t *testing.T) {
	var f Fragment
	f.Href("chapter/один.html#oil", "")
	f.ID("chapter/один.html#oil")
	f.Href("book/view-sheet.html", "a=1&b=2")
	want := ` href="#/chapter/%D0%BE%D0%B4%D0%B8%D0%BD/oil" id="/chapter/один/oil" href="#/book/view-sheet" data-query="a=1&amp;b=2"`
	if got := string(Setting{Whole: true}.Append(nil, f)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
