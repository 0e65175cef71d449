package dialect_test

import (
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

// In these texts, Z stands for words that no player may see, P for words that each must, and ' for a backtick.
func expectPrivate(t *testing.T, options dialect.Options, source, wantCodes string) *dialect.Document {
	t.Helper()
	source = strings.NewReplacer("Z", "zorblat", "P", "quindop", "'", "`").Replace(source)
	doc := options.ParseChapter(dsl.NewSource("a.md", source))
	shown := body(doc)
	if strings.Contains(shown+doc.Text[doc.FrontMatter.Span.End:], "zorblat") || codes(doc) != wantCodes ||
		strings.Count(shown, "quindop") != strings.Count(source, "quindop") {
		t.Errorf("%q shows %q with %q", source, shown, codes(doc))
	}
	return doc
}

func TestHiddenText(t *testing.T) {
	for codes, sources := range map[string][]string{
		"": {
			"d%% P\n\nP\n\n1d%% P %%Z%% P", "d%% P %% Z %% P d%%", "d%% P %%\nZ\n%%\nP", "d%% P %%Z 15%% P", "50%% P 20%% P", "P d%% Z %% P",
			"P 15%% Z %% P %%Z 15%%", "P 1%% Z %% P 2%% Z %% P", "%% Z d%% Z %% P", "%%\nZ d%% Z\n\nd%% Z\n%%\nP", "%%Z d%% P %%Z%% P",
			`P \%% Z %% P`, `\%% P %% Z %% P`, `\%%Z%% P \%%Z%% P`, `\%%P\%%`, "\\%% P\n\n%%Z%%", `\%%%Z%% P`, "| d%% | P |\n|-|-|\n| d%% | P |",
			"P {# Z #} P {#Z#} {#- Z\n\nZ -#} P", "# P {#id}\n\n{# Z {# Z #} {#id} Z #} P", "P {/* Z */} P {{/* Z */}} P", "P {% # Z %} P",
			"{% comment Z %}Z{%- comment -%}Z{% endcomment %}Z{% endcomment %}P", "{% raw %}{% if P %}{# P{% endraw %} P",
			"{% if false %}Z{% elsif true %}P{% if false %}Z{% endif %}{% else %}Z{% endif %}P", "{% unless false %}P{% endunless %}",
			"---\nfor: gm\n---\n{% if page.for == \"gm\" %}P{% else %}Z{% endif %}", "'{% if P %}' P",
			"P\n\nZ\nZ\n{: style=\"display:none\"}\n\nP", "P\n\n{: hidden}\nZ\n\nP", "P\n\n- Z\n- Z\n{: .d-none}\n\nP", "- P\n- {: .hidden} Z\n- P",
			"> P\n>\n> Z\n> {: hidden}\n\nP", "P\n\n| Z |\n|-|\n| Z |\n{: hidden}\nP", "P\n\n'''\nZ\n'''\n{: hidden}\n\nP", "# Z\n{: .d-none}\n\nP",
			"P **Z *Z* Z**{: hidden} P [Z](Z.md){hidden} P ![Z](Z.png){display:none} P", "| P | Z {.hidden} |\n|-|-|\n| P | P |", "P {a hidden P}",
			"P {{display:none Z {{wide Z}} Z}} P", "{{note,visibility:hidden\nZ\n\nZ\n}}\nP", "P {{wide Z}}{opacity:0} P", "P\n{{note\nZ\n}}\n{display:none}\nP",
			"<style>/* c */ .a, #b > i, div[data-c] { color: red; Display: none !important }</style>\n<p class=\"x a\">Z</p><b id=b>Z</b>" +
				"<div data-c>Z</div><p class=c>P</p>\n\nZ\n{: .a}\n\n{{a Z}} P\n\n:::a\nZ\n:::",
			"<style>@media print { .a { display: none } } .b::after { display: none }</style><p class=\"a b\">P</p>",
			"<style>blockquote, del { display: none }</style>\n\n> Z\n\nP ~~Z~~", "'''metadata\na: b\n'''\n\n'''css\n.page .a {display:none}\n'''\n\n{{a Z}} P",
			"<style>.callout[data-callout=\"lore\"] { display: none }</style>\n\n> [!lore]\n> Z\n\n> [!tip]\n> P",
			`<label hidden>Z</label><b style="font-size: 0">Z</b><b style="opacity:0.5;font-size:0.8em">P</b><b title="a>b" hidden>Z</b>`,
		},
		"unclosed": {
			"P\n<!-- Z\n\nZ", "P <!-- Z\nZ\n\nP", "P {# Z\n\nZ", "P {% comment %}Z{% comment %}Z{% endcomment %}Z", "P {% if a %}Z", "P {::comment}Z", "P {{display:none Z",
			"d%% P\n\nP %%Z\n\nZ", "P \\%%\nZ\n\n%%\nZ", "P\n\n:::gm\nZ\n\n## Z", "P {% comment Z",
		},
		"left-out": {
			"P {% capture a %}Z{% endcapture %} P", "{% if site.a %}Z{% else %}Z{% endif %}P", "{% if page.a %}Z{% endif %}P", "{% set a %}Z{% endset %}P",
			"{% for a in b %}Z{% endfor %}P", "{% case a %}{% when 1 %}Z{% endcase %}P", "{% liquid\n  # 5% Z\n%}P", "{% set a = 1 %}P",
		},
	} {
		for _, source := range sources {
			expectPrivate(t, dialect.Options{}, source, codes)
			if !strings.Contains(source, ":::gm") {
				expectPrivate(t, dialect.Options{KeepSecrets: true}, source, codes)
			}
		}
	}
}

func TestSecrets(t *testing.T) {
	for _, source := range []string{
		"P\n\n> [!SECRET]- Z\n> Z\nZ\n\nP", "> [!tip] P\n> > [!gm]\n> > Z\n>\n> P", "- P\n  > [!dm] Z\n- P", "> [!note|secret] Z\n> Z\n\nP",
		"> [!secret] Z\n> Z\n%% a %%\n> Z\n\n> P", "> **[!GM]** Z\n> Z\n\nP", "> P\n> [!secret] Z\n> Z\n\nP", "> [!secret][[Z]]\n> Z\n\nP",
		"!!! gm \"Z\"\n\n    Z\n\n    Z\n\nP", "??? note secret \"Z\"\n    Z\n\nP", "!!! gm\nZ\n\nP", "/// gm | Z\nZ\n\nZ\n///\nP", "'''ad-secret\nZ\n'''\nP",
		":::gm[Z]\n## Z\n:::tip\nZ\n:::\nZ\n:::\nP", "::: {.callout-note .secret}\nZ\n:::\nP", "{{gm\nZ\n\n## Z\n}}\nP", "P {{secret Z}} P",
		"<section class=\"a secret\">\n\n## Z\n\n<section>Z</section>Z</section>\n\nP", "P <span class=secret>Z</span> P", "P <gm>Z</gm> P",
		"<table><tr><td>P<tr class=secret><td>Z</td></tr></table>", "<aside data-callout=\"secret\">Z</aside>P", "{% gm %}Z{% endgm %}P",
		"P\n\nZ\n{: .secret}\n\nP", "P [Z]{.secret} P", "# P\n\n## Z {.secret}\n\nZ\n\n### Z\n\n## P", "## Z\n{: .gm}\nZ\n## P",
		"P\n\n> [!gm]\n> Z[^1]\n\n[^1]: a", "!!! note secret\n    Z\n\nP", "/// admonition | Z\n    type: secret\n\nZ\n///\nP",
		"/// note\n    attrs: {class: gm}\nZ\n///\nP", "/// html | div.secret\nZ\n///\nP", "'''{secret}\nZ\n'''\nP",
		"'''{admonition} Z\n:class: gm\nZ\n'''\nP", ":::{note} Z\n:class: dropdown secret\nZ\n:::\nP",
		"{% hint style=\"secret\" %}\nZ\n{% endhint %}\nP", "{{% notice style=\"gm\" %}}\nZ\n{{% /notice %}}\nP",
	} {
		if doc := expectPrivate(t, dialect.Options{}, source, ""); doc.SecretsLeftOut != 1 {
			t.Errorf("%q counts %d secrets", source, doc.SecretsLeftOut)
		}
		kept := dialect.Options{KeepSecrets: true}.ParseChapter(dsl.NewSource("a.md", strings.ReplaceAll(source, "'", "`")))
		shown := body(kept)
		marked := strings.Index(shown+"<mark><b>", "<mark><b>")
		if box := strings.Index(shown, `data-callout="secret"`); box >= 0 {
			marked = box
		}
		if strings.Count(shown[marked:], "Z") != strings.Count(source, "Z") || kept.SecretsLeftOut != 0 || strings.ContainsAny(shown, "{}") {
			t.Errorf("the game master's copy of %q is %q", source, shown)
		}
	}
}

func TestABookSaysWhichBoxesAreSecret(t *testing.T) {
	const source = "> [!gm] P\n\n> [!secret] P\n\n> [!GM only] Z\n\n:::spoiler\nZ\n:::\n\n<b class=secret>Z</b>"
	expectPrivate(t, dialect.Options{SecretBoxes: []string{"Spoiler", "gm only"}}, source, "")
}

func TestValuesHideWhatTextHides(t *testing.T) {
	doc := parseChapter("---\na: 'Roll d%% or d%% now {# b #}'\n---\n")
	if got := doc.FrontMatter.Get("a").Text; got != "Roll d%% or d%% now" {
		t.Errorf("got %q", got)
	}
}
