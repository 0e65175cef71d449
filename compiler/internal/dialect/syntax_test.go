package dialect_test

import (
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

const mdx = "import A from \"./a\";\n\n"

// These go on from lowerings, where ' stands for a backtick too.
func init() {
	lowerings = append(lowerings, []struct{ name, source, want, codes string }{
		{"MDX", mdx + "export const b = {\n  c: 1,\n\n};\n\n<A b={{c: 1}}>d{\" \"}e</A> <b style={{color: \"red\"}}>f</b>", "d e <b>f</b>", "left-out"},
		{"MDX's tabs", mdx + "<Tabs>\n  <Tab label=\"A\">\n    - b\n\n    c\n  </Tab>\n</Tabs>", "**A**\n\n- b\n\nc", ""},
		{"what MDX hides", mdx + "a{false && <p>b</p>}<GMOnly>c</GMOnly><p className=\"secret\">d</p><p style={{display: \"none\"}}>e</p><Map />.",
			"a.", "left-out left-out"},
		{"prose about imports", "import duty is {high} <Name>", `import duty is {high} \<Name>`, ""},
		{"shortcodes", `[a]({{< ref "b.md" >}}) {{% notice %}}c{{% /notice %}}{{< gm >}}d{{< /gm >}}{{< comment >}}e{{< /comment >}}.`,
			"[a](‹b.md›) c.", "left-out"},
		{"a box between slashes", "/// admonition | A\n    type: tip\n\nb\n///\nc", "<aside data-callout=\"tip\">\n\n<b>A</b>\n\nb\n\n</aside>\n\nc", ""},
		{"a box in a fence of MyST", "'''{tip}\n:class: a\nb\n'''\n\n'''{r}\nc\n'''",
			"<aside data-callout=\"tip\">\n\n<b>Tip</b>\n\nb\n\n</aside>\n\n'''{r}\nc\n'''", ""},
		{"docsify's notice", "?> a *b*\nc\n\nd !> e", "<aside data-callout=\"tip\">\n\na *b*\nc\n\n</aside>\n\nd !> e", ""},
		{"a block's name in a callout", "> a\n>^b", "> a\n>", ""},
		{"tags", "#a/b #c\n\n#Combat\n\nd #e\n\n#1", "#Combat\n\nd #e\n\n#1", ""},
		{"inline fields", "Home Town:: [[A]]\n\n**B**:: c [d:: 1] (e:: 2) '=this.home-town' '=this.e'", "Home Town: ‹link A›\n\n**B**: c d: 1 2 A 2", ""},
		{"tick boxes", `<input type="checkbox" checked/> a <input type=checkbox> b`, "☑ a ☐ b", ""},
		{"an embed as a heading", "## ![[A#b]]", "‹embed A#b›", ""},
		{"dice at a table's head", "| dice: 1d% | a |\n|-|-|\n| dice: 1d4 | b |", "| 1d% | a |\n|-|-|\n| dice: 1d4 | b |", ""},
		{"variables", "$[b] $[a](2) $[a * (b + 1)] $[long]\n\n[b]: 3\n[long]: a *longer* value\n\n\\pagebreakNum", "3 2 8 a longer value", ""},
		{"a brew's contents", "- [<span>4</span><span>A</span>](#p1)\n\\page", "- [<span>A</span>](‹#p1›)", ""},
		{"a heading of seven levels", "####### A\nb\n\n#######c", "###### A\nb\n\n#######c", ""},
		{"raised text", "3^rd^ 2^3+2^4 a ^ b ^ c ^^d e^^", "3<sup>rd</sup> 2^3+2^4 a ^ b ^ c <ins>d e</ins>", ""},
		{"a brew's raised text", "^a b^ H^^2^^O\n\\page", "<sup>a b</sup> H<sub>2</sub>O", ""},
		{
			"cells that span", "| a | b ||\n| ^| c | d |\n|:-:|--|-:|\n| [[e|f]] |||",
			"<table><thead>\n<tr><th rowspan=\"2\" align=\"center\">a</th><th colspan=\"2\">b</th></tr>\n<tr><th>c</th><th align=\"right\">d</th></tr>" +
				"</thead><tbody>\n<tr><td colspan=\"3\" align=\"center\">\n\n‹link e|f›\n\n</td></tr></tbody></table>", "",
		},
		{"lines of labels", "It knows\nAt will: a,\nb\n1st level (2 slots): c", "It knows  \nAt will: a,\nb  \n1st level (2 slots): c", ""},
		{"lines of bold labels", "**AC** 1\n**HP** 2", "**AC** 1  \n**HP** 2", ""},
		{"wrapped prose", "**Run** and ask\nAnn: she knows\nthese: a", "**Run** and ask\nAnn: she knows\nthese: a", ""},
		{"marks that are not understood", "$x^2$ $y_1$ :fa-dice: $[a] b[^c]\n\nd** e**", "$x^2$ $y_1$ :fa-dice: $[a] b[^c]\n\nd** e**",
			"raw-mark raw-mark raw-mark raw-mark raw-mark"},
		{"signs that are no marks", `$5 or $6_, 1:2:3, C++ [!] \$\$ a** '$x^2$'`, `$5 or $6_, 1:2:3, C++ [!] \$\$ a** '$x^2$'`, ""},
	}...)
}

func TestANotionDatabaseIsATable(t *testing.T) {
	id := strings.Repeat("a1", 16)
	doc := dialect.ParseChapter(dsl.NewSource("Gear "+id+".csv", "Name,Kit\n\"Rope, *long*\",Pack (Pack%20"+id+".md) %%a%%\nLamp\n"))
	if got, want := body(doc), "| Name | Kit |\n|---|---|\n| Rope, \\*long\\* | Pack |\n| Lamp |  |"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
