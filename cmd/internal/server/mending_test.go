package server

import (
	"strings"
	"testing"
)

func TestTheFormChangesAValueInTheTextAndRefusesANameInUse(t *testing.T) {
	const chapter = "# Universal\n\n## Weight · Mastery · 7\n\nAction · Near · Sustained\n\nThe air is heavy. Upkeep 3.\n\n" +
		"## Lull · Intent · 4\n\nAction · Near · instant\n\nQuiet.\n"
	s := serve(t, "./book", map[string]string{"book/book.toml": smallBook, "book/one.md": chapter})
	b := s.open(1280)
	b.Go("workshop?entry=technique/weight")
	b.see("#notes-upkeep", "write 4")
	b.invent("upkeep", "4", "name", "Lull")
	b.see("#notes-name", `already has a technique "Lull"`)
	b.invent("name", "Weight")
	b.see("#card", "Upkeep 4.")
	b.Click("#save", "")
	b.see("#outcome", "Saved Weight")
	if got := s.read("book/one.md"); got != strings.Replace(chapter, "Upkeep 3", "Upkeep 4", 1) {
		t.Errorf("the file holds\n%s", got)
	}
}
