package studio

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const ourGame = "title = \"Ours\"\nsystem = \"heartlands\"\n"

func (p *page) text(name string) string {
	p.t.Helper()
	p.ask(Request{Question: "check"})
	data, _ := p.files.ReadFile(name)
	return string(data)
}

func TestARetitledChapterKeepsItsLinksAndSaysWhatItLoses(t *testing.T) {
	p := &page{t: t, pending: filesOf("book.toml", ourGame,
		"1-a.md", "\ufeff# Reeds\r\n\r\nSee [[The Mud]].\r\n", "2-b.md", "# The Mud\n", "3-c.md", "# Glossary\n\n## Silt\n\nFine.\n\n## Peat\n\nOld.\n",
		"4-d.md", "---\nband: Intent\ncost: 4\nactivation: Action\nlibrary: Universal\nkind: technique\n---\n# Thaw\n\nFrost.\n",
		"5-e.md", "# Universal\n\n## Chill · Intent · 4\n\nAction\n\nIce.\n")}
	retitle := func(file, title string) any {
		return p.ask(Request{Question: "retitle", File: file, Text: title}).Value
	}
	if loss := retitle("2-b.md", "Mire"); loss != "" || p.text("1-a.md") != "\ufeff# Reeds\r\n\r\nSee [[Mire]].\r\n" {
		t.Errorf("the link is in %q, and the loss is %q", p.text("1-a.md"), loss)
	}
	if loss := retitle("4-d.md", "Melt"); loss != "" || !strings.Contains(p.text("4-d.md"), "# Melt\n\nId: technique/thaw\n") {
		t.Errorf("the note is %q, and the loss is %q", p.text("4-d.md"), loss)
	}
	for file, want := range map[string]string{"3-c.md": "would lose 2 entries (Silt, Peat)", "5-e.md": "gives a value to the entry Chill"} {
		if loss := retitle(file, "Words").(string); !strings.Contains(loss, want) {
			t.Errorf("%s loses %q", file, loss)
		}
		p.pending = nil
	}
}

func TestAReceivedChapterReplacesWhatItCorrects(t *testing.T) {
	const (
		thaw      = "## Thaw · Intent · 4\n\nAction · Near · instant\n\nLibrary: Universal\n\nFrost.\n"
		corrected = "## Thaw · Mastery · 7\n\nAction · Far · instant\n\nLibrary: Universal\n\nRime.\n"
		secret    = "---\nsecret: true\n---\n"
		other     = "\n## Chill · Intent · 4\n\nAction\n\nLibrary: Universal\n\nUnlike [[Thaw]].\n"
	)
	for name, test := range map[string]struct {
		has, want    Files
		text, offers string
	}{
		"a new entry":         {has: filesOf("a.md", "# A\n"), text: thaw},
		"a namesake":          {has: filesOf("thaw.md", "# Weather\n\nWet.\n"), text: thaw},
		"its own file":        {filesOf("workshop/first.md", thaw), filesOf("workshop/first.md", corrected), corrected, "the entry Thaw"},
		"in a chapter":        {filesOf("a.md", "# A\n\n"+thaw+other), filesOf("a.md", "# A\n\n"+corrected+other), corrected, "the entry Thaw"},
		"a secret":            {filesOf("a.md", secret+thaw), filesOf("a.md", secret+corrected), corrected, "the entry Thaw"},
		"a secret, with more": {filesOf("a.md", secret+thaw), filesOf("a.md", "Why.\n\n"+corrected), "Why.\n\n" + corrected, "the entry Thaw"},
		"with more": {filesOf("a.md", "# A\n\n"+thaw+other), filesOf("a.md", "# A\n\n"+other, "free.md", "Why.\n\n"+corrected),
			"Why.\n\n" + corrected, "the entry Thaw"},
		"a chapter": {filesOf("Thaw.md", "# Spring\n\nWet.\n"), filesOf("Thaw.md", "# Spring\n\nDry.\n"), "# Spring\n\nDry.\n", "the chapter Spring"},
	} {
		p := &page{t: t, pending: test.has}
		p.pending["book.toml"] = []byte(ourGame)
		reply := p.ask(Request{Question: "receive", File: "free.md", Text: "thaw.md", Given: filesOf("free.md", test.text)})
		found, _ := reply.Value.(correction)
		if found.Replaces != test.offers || found.Secret != (name == "a secret, with more") || !maps.EqualFunc(reply.Files, test.want, slices.Equal) {
			t.Errorf("%s: it offers %q and %q", name, found.Replaces, reply.Files)
		}
	}
}

func TestAGameIsChosenLater(t *testing.T) {
	for _, test := range [][3]string{
		{"title = \"Ours\"\r\n[synonyms]\r\nsystem = [\"game\"]\r\n", "cairn", "system = \"cairn\"\r\ntitle = \"Ours\"\r\n[synonyms]\r\nsystem = [\"game\"]\r\n"},
		{ourGame, "cairn", "title = \"Ours\"\nsystem = \"cairn\"\n"},
		{ourGame, noGame, "title = \"Ours\"\n"},
	} {
		p := &page{t: t, pending: filesOf("book.toml", test[0], "a.md", "# A")}
		if p.ask(Request{Question: "game", Game: test[1]}); p.text("book.toml") != test[2] {
			t.Errorf("%q became %q", test[0], p.text("book.toml"))
		}
	}
	p := &page{t: t, pending: filesOf("a.md", "# Glossary\n\n## Silt\n\nFine.\n")}
	if news := p.ask(Request{Question: "game", Game: "heartlands"}).Value.(gameChoice); !strings.Contains(news.Contents, "1 entry") {
		t.Errorf("a folder of notes has %s", news.Contents)
	}
	p.pending = filesOf("book.toml", `extends = "heartlands"`)
	p.refuses(Request{Question: "game", Game: "cairn"}, `change "extends"`)
}
