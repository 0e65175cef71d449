package editor_test

import "testing"

func TestAContradictionIsMendedOnEitherSideOrWaived(t *testing.T) {
	s := open(t, files{
		"system.toml": "[[kind]]\nname = 'charm'\nfield = [{ name = 'reach', stated = 'fills the {}' }]\n",
		"a.md":        "# Wick\n\n## Glow · First · 1\n\nSwift · Touch\n\nIt fills the room.\n",
	})
	var titles []string
	for _, fix := range s.Fixes("a.md", everywhere) {
		titles = append(titles, fix.Title)
		if after := s.apply(fix.Edits...); len(after.Problems()) > 0 {
			t.Errorf("after %s: %v", fix.Title, after.Result.Diagnostics)
		}
	}
	expect(t, titles, []string{`Write "Touch"`, `Write "room" on line 5`, "Keep it, and waive contradiction"})
}
