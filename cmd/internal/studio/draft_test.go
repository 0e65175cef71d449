package studio

import (
	"strings"
	"testing"
)

func TestTheNextDraft(t *testing.T) {
	draft := func(question, last, answers string) Request {
		text := "# Reeds\n\nTall and green.\n\n# Mud\n\n" + last + "\n"
		return Request{Question: question, Game: noGame, File: "d.md", Given: filesOf("d.md", text), Body: []byte(answers)}
	}
	p := &page{t: t}
	p.ask(draft("open", "Deep.", "{}"))
	p.move("02-mud.md", "up")
	if news := p.ask(draft("update", "Deeper.", "{}")).Value.(draftArrival); !strings.Contains(news.Changes, "Mud") {
		t.Errorf("the changes are %q", news.Changes)
	}
	p.expect("Mud", "Reeds")

	mud := p.ask(Request{Question: "check"}).Value.(state).Chapters[0].File
	p.pending = filesOf(mud, "# Mud\n\nMy own.")
	reply := p.ask(draft("update", "Deepest.", "{}"))
	if asked := reply.Value.(draftArrival).Conflicts; len(reply.Files) > 0 || len(asked) != 1 || asked[0].Draft != "Deepest." {
		t.Errorf("it asks %+v, and writes %q", asked, reply.Files)
	}
	if got := p.ask(draft("update", "Deepest.", `{"choices": ["both"]}`)).Files[mud]; string(got) != "# Mud\n\nMy own.\n\nDeepest.\n" {
		t.Errorf("with both, the chapter is %q", got)
	}
}
