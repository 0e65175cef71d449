package studio

import (
	"strings"
	"testing"
)

func (p *page) move(file, way string) Reply {
	p.t.Helper()
	return p.ask(Request{Question: "move", File: file, Text: way})
}

func TestAMoveWritesContentsAndNothingElse(t *testing.T) {
	p := &page{t: t, pending: filesOf("1-reeds.md", "# Reeds", "2-mud.md", "# Mud", "more/dry.md", "# Dry", "more/wet eels.md", "# Wet")}
	reply := p.move("2-mud.md", "up")
	if want := "contents = [\n  '2-mud.md',\n  '1-reeds.md',\n  'more',\n]\n"; len(reply.Files) != 1 || string(reply.Files["book.toml"]) != want {
		t.Errorf("it writes %q", reply.Files)
	}
	p.move("more/dry.md", "down")
	p.expect("Mud", "Reeds", "Wet", "Dry")
	if moved := p.move("more/wet eels.md", "up").Value; moved != "More" {
		t.Errorf("the first of a folder moves %q", moved)
	}
	p.expect("Mud", "Wet", "Dry", "Reeds")
	p.move("2-mud.md", "down")
	p.expect("Wet", "Dry", "Mud", "Reeds")
	p.refuses(Request{Question: "move", File: "1-reeds.md", Text: "down"}, "no further")

	p.pending = filesOf("more/index.md", "# All")
	p.move("more/index.md", "down")
	p.expect("Mud", "All", "Wet", "Dry", "Reeds")
	p.move("more/wet eels.md", "up")
	p.expect("All", "Wet", "Dry", "Mud", "Reeds")
}

func TestAMoveKeepsWhatTheSettingsSay(t *testing.T) {
	settings := "title = 'Fen' # ours\r\ncontents = [\r\n  # first\r\n  { path = 'a', title = 'Start' },\r\n" +
		"  'later.md', # not yet\r\n  'b.md',\r\n]\r\n\r\n[severity]\r\nbroken-link = 'error'\r\n"
	p := &page{t: t, pending: filesOf("book.toml", settings, "a.md", "# A", "b.md", "# B", "later.md", "---\ndraft: true\n---\n")}
	got := string(p.move("b.md", "up").Files["book.toml"])
	p.expect("B", "Start")
	for _, kept := range []string{"title = 'Fen' # ours\r\n", "# first\r\n", "'later.md',", "# not yet", "]\r\n\r\n[severity]\r\nbroken-link"} {
		if !strings.Contains(got, kept) {
			t.Errorf("%q is lost from %q", kept, got)
		}
	}
	p.refuses(Request{Question: "move", File: "later.md", Text: "up"}, "leaves that file out")
}

func TestAMoveOverridesAnotherToolsOrder(t *testing.T) {
	p := &page{t: t, pending: filesOf("mkdocs.yml", "nav:\n- c.md\n- Rules:\n  - b.md\n  - a.md\n",
		"docs/a.md", "# A", "docs/b.md", "# B", "docs/c.md", "# C")}
	p.move("docs/a.md", "up")
	p.expect("C", "A", "B")
	p.move("docs/c.md", "down")
	p.expect("A", "B", "C")
}

func TestContentsDoNotMissADeletedChapter(t *testing.T) {
	p := &page{t: t, pending: filesOf("book.toml", "contents = ['more', 'b', 'a']", "a.md", "# A", "b.md", "# B", "more/c.md", "# C")}
	for _, file := range []string{"more/c.md", "b.md"} {
		p.ask(Request{Question: "unlist", File: file}).Files[file] = nil
		if now := p.ask(Request{Question: "check"}).Value.(state); len(now.Problems) > 0 {
			t.Errorf("without %s, the book has %v", file, now.Problems)
		}
	}
}
