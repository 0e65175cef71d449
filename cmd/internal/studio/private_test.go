package studio

import (
	"strings"
	"testing"
)

func TestANewChapterIsInTheBookHoweverItIsKept(t *testing.T) {
	for want, files := range map[string]Files{
		"1 note without publish: true": filesOf("a.md", "---\npublish: true\n---\n# A\n", "b.md", "# B\n"),
		"1 note that MkDocs ignores":   filesOf("mkdocs.yml", "", "docs/a.md", "# A\n", "b.md", "# B\n"),
	} {
		p := &page{t: t, pending: files}
		p.ask(Request{Question: "add", Text: "New"})
		p.expect("A", "New")
		if said := p.ask(Request{Question: "check"}).Value.(state).LeftOut; !strings.Contains(said, want) {
			t.Errorf("the page says %q, and not %q", said, want)
		}
	}
}

func TestTheWriterSeesSecretsThatTheRulebookLacks(t *testing.T) {
	p := &page{t: t, pending: filesOf("a.md", "# A\n", "b.md", "---\nsecret: true\n---\n# Zorblat\n")}
	p.expect("A", "Zorblat")
	for name, secrets := range map[string]bool{"rulebook.html": false, "rulebook-secrets.html": true} {
		book := p.ask(Request{Question: "download", Text: "rulebook", Secrets: secrets}).Files[name]
		if book == nil || strings.Contains(string(book), "Zorblat") != secrets {
			t.Errorf("%s is missing, or the wrong copy", name)
		}
	}
}
