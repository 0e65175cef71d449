package studio

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestTheFormChangesOnlyItsOwnKeys(t *testing.T) {
	for _, c := range []struct{ before, body, after string }{
		{"", `{"title": ["Marsh"], "authors": ["A \"B\" <C>"], "url": []}`, "title = \"Marsh\"\nauthors = [\"A \\\"B\\\" <C>\"]\n"},
		{
			"\ufefftitle = 'Marsh' # mine\r\nversion = 1.10\r\nrights = \"\"\"\r\n[a]\r\n\"\"\"\r\n\r\n[synonyms]\r\nurl = 'b'\r\n",
			`{"title": ["Fen"], "version": ["1.10"], "rights": [], "url": ["https://example.org/"]}`,
			"\ufefftitle = 'Fen' # mine\r\nversion = 1.10\r\nurl = \"https://example.org/\"\r\n\r\n[synonyms]\r\nurl = 'b'\r\n",
		},
		{
			"title = 'Marsh'\n[fonts]\ntext = 'a.woff' # ours\n[synonyms]\n", `{"fonts.headings": ["a.woff", "b.woff"]}`,
			"title = 'Marsh'\n[fonts]\ntext = 'a.woff' # ours\nheadings = [\"a.woff\", \"b.woff\"]\n[synonyms]\n",
		},
		{"fonts.text = 'a.woff'\ntitle = 'Marsh'", `{"fonts.text": [], "opening": ["a.md"]}`, "title = 'Marsh'\nopening = [\"a.md\"]"},
		{"", `{"fonts.text": ["a.woff"], "fonts.headings": ["b.woff"]}`, "fonts = { text = \"a.woff\", headings = \"b.woff\" }\n"},
	} {
		p := &page{t: t, pending: filesOf("a.md", "# A", "a.woff", "wOFF", "b.woff", "wOFF.")}
		if c.before != "" {
			p.pending["book.toml"] = []byte(c.before)
		}
		if got := string(p.ask(Request{Question: "set-details", Body: []byte(c.body)}).Files["book.toml"]); got != c.after {
			t.Errorf("%q became %q", c.before, got)
		}
		var wanted details
		_ = json.Unmarshal([]byte(c.body), &wanted)
		shown := p.ask(Request{Question: "details"}).Value.(details)
		for key, texts := range wanted {
			if got := append([]string{}, shown[key]...); !reflect.DeepEqual(got, texts) {
				t.Errorf("%s is shown as %q", key, got)
			}
		}
	}
}

func TestTheFormSavesNoMistake(t *testing.T) {
	p := &page{t: t, pending: filesOf("a.md", "# A", "book.toml", "title = 'Marsh'")}
	p.refuses(Request{Question: "set-details", Body: []byte(`{"url": ["example.org"]}`)}, "not the address of a site")
	p.pending = filesOf("book.toml", "title = 'Marsh")
	p.refuses(Request{Question: "details"}, "mend it under Settings")
}
