package editor_test

import (
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler/editor"
)

func TestAParagraphStandsByItselfAndBreaksNothing(t *testing.T) {
	for _, test := range [][2]string{
		{"‸", "NEW"},
		{"‸# Fen\n\nWet.\n", "# Fen\n\nNEW\n\nWet.\n"},
		{"‸\nFen\n===\n## Reeds\n", "\nFen\n===\n\nNEW\n\n## Reeds\n"},
		{"‸---\ntags: a\n\ntitle: Fen\n---\n\n# Fen\n", "---\ntags: a\n\ntitle: Fen\n---\n\n# Fen\n\nNEW\n"},
		{"‸---\ntags: a\n\ntitle: Fen\n---\n\nWet.", "---\ntags: a\n\ntitle: Fen\n---\n\nNEW\n\nWet."},
		{"# Fen\n\nW‸et\nand cold.\n\nDry.", "# Fen\n\nWet\nand cold.\n\nNEW\n\nDry."},
		{"# Fen\n\nWet.\n‸\nDry.", "# Fen\n\nWet.\n\nNEW\n\nDry."},
		{"# Fen\n\n‸", "# Fen\n\nNEW"},
		{"| A‸ |\n|---|\n| 1 |\n", "| A |\n|---|\n| 1 |\n\nNEW\n"},
		{"```\n‸a\n\n# b\n\n```\n\nDry.", "```\na\n\n# b\n\n```\n\nNEW\n\nDry."},
		{"‸## Glow · First · 1\n\nSwift · Room\n\nIt glows.\n", "## Glow · First · 1\n\nSwift · Room\n\nNEW\n\nIt glows.\n"},
		{"> [!secret]‸\n> A map.\n>\n> More.\n", "> [!secret]\n> A map.\n>\n> NEW\n>\n> More.\n"},
		{"::: secret\nA m‸ap.\n:::\n", "::: secret\nA map.\n\nNEW\n\n:::\n"},
		{"!!! secret‸\n\n    A map.\n", "!!! secret\n\n    NEW\n\n    A map.\n"},
		{"%%\nA m‸ap.\n%%\n", "%%\nA map.\n\nNEW\n\n%%\n"},
	} {
		s := open(t, files{"a.md": test[0]})
		edit, err := s.AddParagraph(s.file, s.at, "NEW")
		if got := s.apply(edit).files["a.md"]; err != nil || got != test[1] {
			t.Errorf("%q became %q, not %q: %v", test[0], got, test[1], err)
		}
	}
}

func TestLinksFollowAChaptersTitle(t *testing.T) {
	const links = "[[The Fen]] [[the fen|here]] [[The Fen#Reeds]] [[1-wet#The Fen]] [[1-wet]] [a](1-wet.md#the-fen) `[[The Fen]]` [[Hill]]\n"
	for title, want := range map[string]string{
		"Mire":  "[[Mire]] [[Mire|here]] [[Mire#Reeds]] [[1-wet#Mire]] [[1-wet]] [a](1-wet.md#mire) `[[The Fen]]` [[Hill]]\n",
		"Hill":  "[[1-wet]] [[1-wet|here]] [[Hill#Reeds]] [[1-wet#Hill]] [[1-wet]] [a](1-wet.md#hill) `[[The Fen]]` [[2-dry]]\n",
		"A | B": "[[1-wet]] [[1-wet|here]] [[1-wet#Reeds]] [[chapter/wet]] [[1-wet]] [a](1-wet.md#a-b) `[[The Fen]]` [[Hill]]\n",
	} {
		before := open(t, files{"1-wet.md": "# The Fen\n\n## Reeds\n", "2-dry.md": "# Hill\n", "a.md": links})
		expect(t, len(before.Problems()), 0)
		titleRange := editor.Range{Start: editor.Position{Column: 2}, End: editor.Position{Column: 9}}
		retitled := before.apply(editor.Edit{Place: editor.Place{File: "1-wet.md", Range: titleRange}, Text: title})
		after := retitled.apply(retitled.Relink(before.Book)...)
		if got := after.files["a.md"]; got != want || len(after.Problems()) > 0 || !strings.HasPrefix(after.files["1-wet.md"], "# "+title) {
			t.Errorf("%s gives %q and %v", title, got, after.Problems())
		}
	}
}
