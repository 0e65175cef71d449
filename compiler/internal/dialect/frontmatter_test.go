package dialect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
)

// describe shows each scalar as its text and, if that differs, the source at its span.
func describe(doc *dialect.Document, value dialect.Value) string {
	var parts []string
	for _, item := range value.Items {
		parts = append(parts, describe(doc, item))
	}
	for _, pair := range value.Pairs {
		if doc.Slice(pair.Key.Span) != pair.Key.Text {
			return "a misplaced key " + pair.Key.Text
		}
		parts = append(parts, pair.Key.Text+"="+describe(doc, pair.Value))
	}
	switch written := doc.Slice(value.Span); {
	case parts != nil:
		return "(" + strings.Join(parts, "; ") + ")"
	case value.Pairs != nil || value.Items != nil:
		return "()"
	case written != value.Text:
		return value.Text + "@" + written
	}
	return value.Text
}

func TestFrontMatter(t *testing.T) {
	for _, c := range []struct{ name, source, want, codes string }{
		{"YAML", "---\né: ü # b\nb: 'it''s'\nc: [1, \"\\u00e9\"]\nd:\ne: ~\nf: 007\n---\n",
			`(é=ü; b=it's@it''s; c=(1; é@\u00e9); d=; e=; f=007)`, ""},
		{"long scalars", "---\na: |\n  b\n  c\nd: e\n  f\ng: h\n---\n", "(a=b\nc@b\n  c; d=e f@e\n  f; g=h)", ""},
		{"links", "---\na: [[B|c]]\nd:\n  - [[E]]\n---\n", "(a=[[B|c]]; d=([[E]]))", ""},
		{"aliases", "---\na: &x {b: c, d: e}\nf:\n  <<: *x\n  d: g\n---\n", "(a=(b=c; d=e); f=(d=g; b=c))", ""},
		{"a private word", "---\ntitle: A %%b%%\n---\n", "(title=A@A %%b%%)", ""},
		{"none at all", "---\n---\n", "()", ""},
		{"a blank line first, and a comment", "\n---\n## a\ndraft: true\n---\n", "(draft=true)", ""},
		{"not YAML", "---\ntitle: A: b\npublish: \"false\" # c\n---\n", "(title=A: b; publish=false)", "bad-metadata"},
		{"TOML", "+++\na = 'b'\nc = [\"d\", 2]\ndraft = true\n[e]\nf = 1\n+++\n", "(a=b; c=(d; 2); draft=true)", ""},
		{"not TOML", "+++\na = b\ndraft = true\n+++\n", "(a=b; draft=true)", "bad-metadata"},
		{"MkDocs", "Title: A\nAuthors: B\n    C\n\n", "(Title=A; Authors=B C@B\n    C)", ""},
		{"a brew", "```metadata\ntitle: A\npublished: false\n```\n\n", "(title=A)", ""},
		{"a label", "Summary: they all die.\n\n", "", ""},
		{"labels", "Title: Duke\nAge: 40\nHouse: Ash\n\n", "", ""},
		{"an entry between rules", "---\nTier: 1\n## Imp\n---\n", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc := parseChapter(c.source + "The text.")
			if got := describe(doc, doc.FrontMatter); got != c.want || codes(doc) != c.codes {
				t.Errorf("got  %q with %q\nwant %q with %q", got, codes(doc), c.want, c.codes)
			}
			if shown := strings.TrimSpace(body(doc)); (shown == "The text.") != (c.want != "") {
				t.Errorf("the text is %q", shown)
			}
		})
	}
}

func TestValuesReadAsMarkdownWhereTheyStand(t *testing.T) {
	doc := parseChapter("---\na: ==b== [[c]]\nd: >\n  <e> [[f\n  g]] ![h](i.png)\n---\n")
	for key, want := range map[string]string{"A": "<mark>b</mark> ‹link c›", "d": `\<e> ‹link f g› ![h](‹i.png›)`} {
		if got := lowered(doc, doc.FrontMatter.Get(key).Span); got != want {
			t.Errorf("%s gives %q, want %q", key, got, want)
		}
	}
}

func TestFrontMatterPastALimitIsReadLineByLine(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, matter := range []string{bomb, "a: " + strings.Repeat("[\n ", 9000) + "\n", strings.Repeat("a: b\n", 14000)} {
		doc := parseChapter("---\ndraft: true\n" + matter + "---\n")
		if codes(doc) != "bad-metadata" || !strings.Contains(doc.Diagnostics[0].Message, "limit") || doc.FrontMatter.Get("draft").Text != "true" {
			t.Errorf("%.30q gives %v", matter, doc.Diagnostics)
		}
	}
}
