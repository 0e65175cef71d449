package dialect_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

func parseChapter(text string) *dialect.Document {
	return dialect.ParseChapter(dsl.NewSource("a.md", text))
}

// lowered applies a span's marks as the compiler does, and shows those that it would resolve in ‹›.
func lowered(doc *dialect.Document, span dsl.Span) string {
	var out strings.Builder
	at := span.Start
	for _, mark := range doc.Marks {
		if mark.Span.Start < at || mark.Span.Start >= span.End {
			continue
		}
		out.WriteString(doc.Text[at:mark.Span.Start])
		at = min(mark.Span.End, span.End)
		switch name := map[dialect.MarkKind]string{dialect.MarkLink: "link", dialect.MarkQuote: "quote", dialect.MarkEmbed: "embed"}[mark.Kind]; {
		case mark.Kind == dialect.MarkLiteral:
			out.WriteString(mark.Text)
		case mark.Width > 0:
			fmt.Fprintf(&out, "‹%s %s, %d wide›", name, mark.Text, mark.Width)
		default:
			out.WriteString("‹" + strings.TrimSpace(name+" "+mark.Text) + "›")
		}
	}
	return out.String() + doc.Text[at:span.End]
}

func body(doc *dialect.Document) string {
	text := strings.Trim(lowered(doc, dsl.Span{Start: doc.FrontMatter.Span.End, End: len(doc.Text)}), "\n")
	for strings.Contains(text, "\n\n\n") {
		text = strings.ReplaceAll(text, "\n\n\n", "\n\n")
	}
	return text
}

func codes(doc *dialect.Document) string {
	var codes []string
	for _, d := range doc.Diagnostics {
		codes = append(codes, d.Code)
	}
	return strings.Join(codes, " ")
}

// In these, ' stands for a backtick.
var lowerings = []struct{ name, source, want, codes string }{
	{"a comment", "a %%b%% c\n\n%%\n# d\n\ne\n%%\nf", "a  c\n\nf", ""},
	{"signs in code", "'%%' a\n\n'''\n%% b %%\n'''", "'%%' a\n\n'''\n%% b %%\n'''", ""},
	{"a fence within a comment", "%%\n'''\n%%\n\na %%b%%.", "a .", ""},
	{"a backtick within a comment", "%%'%% a %%b'%%.", " a .", ""},
	{"a comment that never ends", "a %%b\n\nc", "a ", "unclosed"},
	{"a doubled per cent", "roll d%% or\n\nb", "roll d%% or\n\nb", ""},
	{"Jekyll's comments", "a{% comment %}b{% endcomment %}{::comment}c{:/}.", "a.", ""},
	{"a comment after a backslash", `a\\%%b%% c%%d%%`, `a\\ c`, ""},
	{"a comment in columns", "'''col\na %%b%%.\n'''", "'''col\na .\n'''", ""},
	{"a comment as a link's definition", "a\n[//]: # (b)\n[comment]: <> (c)", "a", ""},
	{"hidden elements", `a<DIV hidden>b<div>c</div>d</div><i style="color:red; display: none">e</i><img hidden src=f>.`, "a.", ""},
	{"a hidden element that never ends", "a<p hidden>b\n\nc", "a", "unclosed"},
	{"what only looks hidden", `<a hidden door> <b title="hidden">c</b> '<p hidden>'`,
		`\<a hidden door> <b title="hidden">c</b> '<p hidden>'`, ""},
	{"a tag over lines, at the limit", "<b\nclass=" + strings.Repeat("a", 3990) + ">b</b>", "<b>b</b>", ""},
	{"a tag over lines, past the limit", "<b\nclass=" + strings.Repeat("a", 3991) + ">b", "\\<b\nclass=" + strings.Repeat("a", 3991) + ">b", ""},
	{"escaped marks", `\%\%a\%\% \=\=b\=\= \{: .c} \^d`, `\%\%a\%\% \=\=b\=\= \{: .c} \^d`, ""},

	{"a callout", "> [!Tip] Keep *low*\n> a\nb", "<aside data-callout=\"tip\">\n\n<b>Keep *low*</b>\n\na\nb\n\n</aside>", ""},
	{"a folded callout", "> [!faq]-\n> a", "<details data-callout=\"faq\"><summary>Faq</summary>\n\na\n\n</details>", ""},
	{
		"callouts in a callout and a list", "- > [!a]+ T\n  > > [!b|x]\n  > > c",
		"- <details data-callout=\"a\" open=\"\"><summary>T</summary>\n  \n  <aside data-callout=\"b\">\n\n  <b>B</b>\n  \n  c" +
			"\n\n  </aside>\n  \n\n  </details>\n  ", "",
	},
	{
		"a comment in a callout", "> [!a] T%%x%%\n> %%\n> y\n> %%\n> b",
		"<aside data-callout=\"a\">\n\n<b>T</b>\n\nb\n\n</aside>", "",
	},
	{"a link in a quotation", "> [!a](https://example.org)", "> [!a](‹https://example.org›)", ""},
	{
		"an admonition", "!!! tip inline \"T\"\n\n    a [[b]]\n\n\t'''\n\t%%\n\t'''\nc",
		"<aside data-callout=\"tip\">\n\n<b>T</b>\n\na ‹link b›\n\n'''\n%%\n'''\n\n</aside>\n\nc", "",
	},
	{"an admonition with no title", "!!! note \"\"\n    a", "<aside data-callout=\"note\">\n\na\n\n</aside>", ""},
	{"a folded admonition", "??? hint\n    a", "<details data-callout=\"hint\"><summary>Hint</summary>\n\na\n\n</details>", ""},
	{"an admonition with a colon", "!!! tip: T\n    a", "<aside data-callout=\"tip\">\n\n<b>T</b>\n\na\n\n</aside>", ""},
	{"a callout between tildes", "~~~ad-a\nb%%c%%\n~~~", "<aside data-callout=\"a\">\n\n<b>A</b>\n\nb\n\n</aside>", ""},
	{"a shout", "!!! Run away\n\n??? what", "!!! Run away\n\n??? what", ""},
	{
		"a callout in a fence", "'''ad-lore\ntitle: T\ncolor: 1,2,3\na %%b%%\n'''\nc",
		"<aside data-callout=\"lore\">\n\n<b>T</b>\n\na \n\n</aside>\n\nc", "",
	},

	{"a box between colons", ":::tip[Keep *low*]\na\n:::\nb", "<aside data-callout=\"tip\">\n\n<b>Keep *low*</b>\n\na\n\n</aside>\n\nb", ""},
	{
		"colons within colons", "::: {.lore #a}\n::: details Why\n'''\n:::\n'''\n:::\nb\n:::",
		"<aside data-callout=\"lore\">\n\n<details data-callout=\"details\"><summary>Why</summary>\n\n'''\n:::\n'''\n\n</details>\n\nb\n\n</aside>", "",
	},
	{"colons around a section", ":::columns\n## A\nb\n:::", "## A\nb", ""},
	{"colons that never end", ":::tip\na\n\n## B", "<b>Tip</b>\n\na\n\n## B", "unclosed"},
	{"secret boxes", "a\n\n> [!Secret] b\n> c\nd\n\n!!! gm\n    e\n\n:::dm\n## f\n:::\n'''ad-gm\ng\n'''\nh", "a\n\nh", ""},

	{"highlights", "==a **b**== x==y and z==w, a == b ===c===", "<mark>a **b**</mark> x==y and z==w, a == b ===c===", ""},
	{"comparisons", "HP ==0 or Luck==Fate, ==re==roll", "HP ==0 or Luck==Fate, <mark>re</mark>roll", ""},
	{"East Asian emphasis", "は**「回避」**を、**これ**と*（例）*も", "は<strong>「回避」</strong>を、**これ**と<em>（例）</em>も", ""},
	{"embeds", `![[a.png|240x9]] ![[b#c]] \![[d]]`, `‹embed a.png, 240 wide› ‹embed b#c› \!‹link d›`, ""},
	{"an image's width", `![a|24](b.png) ![c](d.png "e"){: width="60%"}`,
		`<img src="‹b.png›" alt="a" width="24"> <img src="‹d.png›" alt="c" width="60%" title="e">`, ""},
	{"block ids", "a ^b1\n\nx ^2\n\n^c", "a \n\nx ^2", ""},
	{"tasks", "- [ ] a\n- [x] b", "- ☐ a\n- ☑ b", ""},
	{"a plugin's code", "a\n\n'''dataview\nLIST\n'''\n\nb '$= dv.c()' '= 3'", "a\n\nb  '= 3'", "left-out left-out"},
	{"a property", "---\nsize: [big, old]\n---\nIt is '= this.size'.", `It is big, old.`, ""},

	{"attributes", "a\n{: .b }\n\n[c](d){:target=\"_blank\"} {e} {f=1} {#g}", "a\n\n[c](‹d›) {e} {f=1} {#g}", ""},
	{"a class in prose", `a{ .b } c{ d="e" } {.5}`, "a c {.5}", ""},
	{"a list of definitions", "A\n:   b\n\n    c\n\n: d", "A\n-   b\n\n    c\n\n- d", ""},
	{"a page's contents", "a\n\n## Contents\n{: .no_toc }\n\n1. TOC\n{:toc}\n\n[TOC]\n\nb", "a\n\nb", ""},
	{"Liquid in addresses", `[a]({{ site.baseurl }}/b/) [c]({% link d.md %}) [e]({{ "/f" | relative_url }}#g)`,
		"[a](‹/b/›) [c](‹/d.md›) [e](‹/f#g›)", ""},
	{"raw Liquid", "{% raw %}{{ a }} {% b %}{% endraw %}.", `\{\{ a }} {% b %}.`, ""},
	{"Liquid over lines", "{% include a.html\n  b=c %}\n\nd", "d", "left-out"},
	{"Liquid's variables", "{% assign p = a %}{{ p.title }}.{{q.cost}}", ".‹quote q.cost›", "left-out"},
	{"Liquid's code", "{% highlight c %}\n{{a}} {% b %}\n{% endhighlight %}", "~~~~~~           \n{{a}} {% b %}\n~~~~~~            ", ""},
	{"other Liquid", "{% include a.html %}b {{ site.c }}{{site.cost}}", "b ‹quote site.cost›", "left-out left-out"},

	{"a brew's note", "{{note,wide\n##### T\na\n}}\n\\page\n:\nb", "<aside data-callout=\"note\">\n\n##### T\na\n\n</aside>\n\nb", ""},
	{"a brew's other blocks", "{{monster,frame\n## T\n{{toc\n- a\n}}\n}}", "## T", ""},
	{"a brew's spans", "{{color:red a {{wide {{b.c}}}}}} d{{pageNumber,auto}}{{footnote e}} *f* {color:#123}", "a ‹quote b.c› d *f* ", ""},
	{"definitions", "**A** :: b\nC::d\n\\column", "**A**  b    \nC: d  ", ""},
	{"colons in other books", "a :: b, c::d", "a :: b, c::d", ""},
	{"mistyped quotes", "{{kiln}} {{a/b c}} {{tabel x}} {{note taker.cost}}",
		"‹quote kiln› ‹quote a/b c› ‹quote tabel x› ‹quote note taker.cost›", ""},
	{"mistyped quotes in a brew", "{{kiln}} {{a/b c}} {{tabel x}}\n\\page", "‹quote kiln› ‹quote a/b c› x", "bad-quote"},
	{"a brew's download", "'''metadata\ntitle: T\n'''\n\n'''css\n.pen {}\n'''\n\n{{pen a}}", "a", ""},

	{"tags", `<B onclick=x style="a:b">a</B><center>b</center><br/>`, `<b>a</b><div align="center">b</div><br>`, ""},
	{"placeholders", "<your name> <a creature> <time> <b> </x>", `\<your name> \<a creature> \<time> \<b> \</x>`, ""},
	{"addresses", `<a href=b.md title="x|y">a</a><img src="c d.png"><a href=" JavaScript:e">f</a>`,
		`<a href="‹b.md›" title="x&#124;y">a</a><img src="‹c d.png›"><a>f</a>`, ""},
	{"programs", "<script>\na\n\nb</script><style>c</style><input type=d>e", "e", "left-out left-out"},
	{"a frame", `<iframe src="https://example.org/a"></iframe>`, "<https://example.org/a>", ""},
	{"Markdown within tags", "<div>\n    *a*</div>\n- b", "<div>\n\n*a*\n\n</div>\n\n- b", ""},
	{"a tag above a rule", "<div>a</div>\n\n</div>\n---", "<div>a</div>\n\n</div>\n\n---", ""},

	{
		"a stat block",
		"'''statblock\nlayout: X\nimage: [[a.png]]\nname: Imp\nhp: 4 # b\nsaves:\n  - wits: 2\n  - luck: 1\nodd_tricks:\n" +
			"  - name: Nip\n    desc: \"A \\\"c\\\" [[d]] %%e%%\"\n'''\nf",
		"<aside data-callout=\"statblock\">\n\n<b>Imp</b>\n\n‹embed a.png›\n\n**HP** 4\n\n**Saves** Wits 2, Luck 1\n\n**Odd tricks** \n\n" +
			"***Nip.*** A \"c\" ‹link d›\n\n</aside>\n\nf", "",
	},
	{
		"a stat block in a quotation", "> '''statblock\n> a: >\n>   b\n>   c\n> '''",
		"> <aside data-callout=\"statblock\">\n>\n> **A** b c\n>\n> </aside>\n> ", "",
	},
	{"a stat block that is not YAML", "'''statblock\na: b: c %%d%%\n'''", "'''statblock\na: b: c \n'''", "bad-metadata"},
	{"a comment in a stat block", "'''statblock\na: b %%\nc: d\ne: f %%\n'''",
		"<aside data-callout=\"statblock\">\n\n**A** b\n\n</aside>", ""},
}

func TestLowering(t *testing.T) {
	for _, c := range lowerings {
		t.Run(c.name, func(t *testing.T) {
			doc := parseChapter(strings.ReplaceAll(c.source, "'", "`"))
			if got, want := body(doc), strings.ReplaceAll(c.want, "'", "`"); got != want || codes(doc) != c.codes {
				t.Errorf("got  %q with %q\nwant %q with %q", got, codes(doc), want, c.codes)
			}
		})
	}
}

func TestOptions(t *testing.T) {
	const text = "a\nb\\\nc<br>\nd %%e%%\nf\n\n<details>\n<summary>g</summary>\n\n## In\n\n</details>\n\n## Out\n"
	for want, options := range map[string]dialect.Options{
		"a\nb\\\nc<br>\nd \nf|In|Out":  {},
		"a  \nb\\\nc<br>\nd   \nf|Out": {Folds: true, LineBreaks: true},
	} {
		doc := options.ParseChapter(dsl.NewSource("a.md", text))
		got, _, _ := strings.Cut(body(doc), "\n\n")
		for _, block := range doc.Blocks {
			if block.Kind == dialect.BlockHeading {
				got += "|" + doc.Slice(block.Content)
			}
		}
		if got != want {
			t.Errorf("with %+v, got %q, want %q", options, got, want)
		}
	}
}

func TestBlocksKnowTheirListsAndBoxes(t *testing.T) {
	doc := parseChapter("a\n\n:::statblock\nb\n- c\n  - d\n:::\n\n> e\n")
	var got []string
	for _, block := range doc.Blocks {
		got = append(got, fmt.Sprint(doc.Slice(block.Content), " ", block.ListDepth, block.Boxed, block.Nested))
	}
	if want := "a 0 false false; b 0 true false; c 1 true true; d 2 true true; e 0 false true"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlainKnowsDialects(t *testing.T) {
	for line, want := range map[string]string{
		"==A== <sup>b</sup> <c d> `<b>e</b>`": "A b <c d> <b>e</b>", "**「回避」**を": "「回避」を", "The <time> = 3": "The <time> = 3",
	} {
		if got := dialect.Plain(line); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestAnchors(t *testing.T) {
	doc := parseChapter("# A {#b}\n\nc\nd ^e\n\n- f\n- g ^h\n\n| i |\n|-|\n| j |\n^k\n\n<a name=\"l\"></a>\n")
	if heading := doc.Blocks[0]; heading.ID != "b" || doc.Slice(heading.Content) != "A" {
		t.Errorf("the heading is %q, with the id %q", doc.Slice(heading.Content), heading.ID)
	}
	var got []string
	for _, anchor := range doc.Anchors {
		got = append(got, anchor.ID+"="+strings.TrimSpace(lowered(doc, anchor.Span)))
	}
	if want := "^e=c\nd; ^h=- g; ^k=| i |\n|-|\n| j |; l=<a>"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDiagnosticsKeepCommentsPrivate(t *testing.T) {
	doc := parseChapter("%%é\nsecret%% {{a %%more%%")
	if len(doc.Diagnostics) != 1 || doc.Diagnostics[0].Source != "........ {{a %%......" {
		t.Errorf("got %#v", doc.Diagnostics)
	}
}

// However the dialects' marks are mixed, spans hold, and a comment outside code is gone.
func TestMixedDialects(t *testing.T) {
	pieces := strings.Split("a¦ ¦\n¦\n¦\n\n¦    ¦\t¦> ¦- ¦# ¦##### ¦---¦|¦\n|-|-|\n¦"+
		"[!a]¦[!a]- ¦!!! a \"¦\"¦??? a\n    ¦{{note\n¦\n}}\n¦{{wide ¦}}¦"+
		"{{toc\n¦::¦:¦\n\\page\n¦==¦**¦「¦あ¦ ^ab¦{: #a}¦{:toc}¦{#a}¦![a|9](b)¦![[a|9]]¦[[¦]]¦[^a]¦[^a]: ¦<div>¦</div>¦<a href=a>¦<img src=b>¦"+
		":::a¦:::¦[!gm]¦{: hidden}¦{{gm ¦{% if true %}¦{% endif %}¦<b class=gm>¦</b>¦"+
		"<style>¦</style>¦<!--¦-->¦{% link a %}¦{{ page.title }}¦title: ¦&a ¦*a¦+++¦a = [1]", "¦")
	fences := []string{"```", "`", "```statblock\n", "```ad-a\n", "```dataview\n", "`= this.a`", "```metadata\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 4000 {
		var text string
		if random.IntN(4) == 0 {
			text = "---\ntitle: "
		}
		for range 1 + random.IntN(20) {
			switch n := random.IntN(12); {
			case n == 0:
				text += "a%%secret%%a"
			case n == 1 && round%2 == 0:
				text += fences[random.IntN(len(fences))]
			default:
				text += pieces[random.IntN(len(pieces))]
			}
		}
		checkSpans(t, text)
		if shown := body(parseChapter(text)); !strings.Contains(text, "`") && strings.Contains(shown, "secret") {
			t.Fatalf("%q shows %q", text, shown)
		}
	}
}
