package studio

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAChangedSystemKeepsItsMarkAndItsLineEnds(t *testing.T) {
	p := &page{t: t, pending: filesOf(
		"book.toml", "title = 'Fen'", "a.md", "# Eels\r\n\r\n## Grig\r\n\r\nSee [[eel/grig]].\r\n",
		"system.toml", "\ufeff# Ours.\r\n[[kind]]\r\nname = 'eel' # wet\r\nsection = 'Eels'\r\n")}
	files := p.ask(Request{Question: "change-game", Body: []byte(`{"action": "rename-kind", "kind": "eel", "title": "Fish", "plural": "Fish"}`)}).Files
	want := "\ufeff# Ours.\r\n[[kind]]\r\nname = 'fish' # wet\r\nplural = \"Fish\"\r\naliases = [\"Eel\", \"Eels\"]\r\nsection = 'Eels'\r\n"
	if got := string(files["system.toml"]); got != want || !strings.HasSuffix(string(files["a.md"]), "\r\nSee [[fish/grig]].\r\n") {
		t.Errorf("the files are %q", files)
	}
	p.expect("Eels")
}

func TestABundledGameThatFitsIsOffered(t *testing.T) {
	text := "# Beasts\n"
	for i, name := range strings.Fields("Heron Otter Pike Adder Bittern Vole Stoat Newt") {
		text += fmt.Sprintf("\n## %s\n\n%d HP, %d STR, %d DEX, %d WIL, bite (d6)\n\nIt lurks.\n", name, i+2, i*i%7+6, 14-i, i%3+8)
	}
	p := &page{t: t}
	if !p.ask(Request{Question: "adopt", File: "fen", Game: noGame, Given: filesOf("a.md", text)}).Value.(arrival).Learnable {
		t.Error("the book does not open with its kinds")
	}
	if offer := p.ask(Request{Question: "learn"}).Value.(proposal); !slices.Contains(offer.Fits, "cairn") || offer.Game.Kinds[0].Count != 8 {
		t.Errorf("the proposal is %+v", offer)
	}
}

func TestProseIsGivenNoSystem(t *testing.T) {
	p := &page{t: t, pending: filesOf("a.md", "# Fen\n\nIt is wet.\n\n## Weather\n\nIt rains.\n")}
	if files := p.ask(Request{Question: "learn"}).Files; len(files) > 0 {
		t.Errorf("the files are %q", files)
	}
}
