package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/internal/markdown"
)

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"**Bold**, *slanted*, ~~gone~~, `code`":                                        "Bold, slanted, gone, code",
		"2 * 3, 2*3, snake_case, ~5":                                                   "2 * 3, 2*3, snake_case, ~5",
		"[Label](rule:a/b) ![Map](m.png) [sic]":                                        "Label Map [sic]",
		"Mark[^1]\n\n[^1]: Note.":                                                      "Mark Note.",
		`\*kept\* &amp; R&D<br>next \<b>`:                                              "*kept* & R&D next <b>",
		"> - quoted item\n\n1. one\n\n---\n### Sub":                                    "quoted item one Sub",
		"| A | B |\n|:--|--:|\n| 1 | 2 |":                                              "A · B 1 · 2",
		"> a [wrapped\n> link](rule:a/b) [no\nlink":                                    "a wrapped link [no link",
		"<details><summary>Odds</summary>One <mark>in</mark> 10<sup>2</sup></details>": "Odds One in 102",
		"<table><tr><td colspan=2>a</td><td>b<br>c</td></tr></table>":                  "a b c",
		"<aside data-callout=\"tip\">\n\n*Duck.*\n\n</aside>\n\nup<div>down</div>":     "Duck. up down",
		"```text\nfenced\n```":                                                         "fenced",
		"a [ ] ]( ![ & < \\":                                                           "a [ ] ]( ![ & < \\",
	} {
		if got := plain(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLeads(t *testing.T) {
	_, leads := sectionProse(markdown.NewText("**Cover.** It hides you.\n\n- Long watch — all night.\n- [Nap](rule:term/nap): an hour.\n\n" +
		"This sentence runs on too long: no lead.\n\nWell-worn words lead nowhere.\n\nThere are three:"))
	if want := []string{"Cover.", "Long watch", "Nap"}; !slices.Equal(leads, want) {
		t.Errorf("got %q, want %q", leads, want)
	}
}

func BenchmarkPlain(b *testing.B) {
	words := strings.Repeat("lantern wick ", 9)
	text := words + "*moth* " + words + "**oil**. " + words + "[Moth Call](rule:charm/moth-call)."
	for b.Loop() {
		plain(text)
	}
}
