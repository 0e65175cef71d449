package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

func find(path, text string) *Page {
	return Find(dialect.ParseChapter(dsl.NewSource(path, text)), path)
}

// describe gives a line to each record that a rule starts, and to each reading that it gives.
func describe(p *Page, rule *Rule) string {
	var out strings.Builder
	pairs := func(values []Pair) {
		for _, pair := range values {
			fmt.Fprintf(&out, "[%s = %s", pair.Name, p.Part(pair.Value).Text)
			for _, more := range append(pair.Items, pair.Under) {
				if more.End > 0 {
					out.WriteString(" / " + p.Part(more).Text)
				}
			}
			out.WriteString("]")
		}
		out.WriteString("\n")
	}
	for _, found := range p.Records {
		if found.Rule != rule {
			continue
		}
		if out.WriteString(found.Name.Text); found.Name.Text == "" {
			out.WriteString(p.Part(found.Head).Text)
		}
		for above := range found.Above() {
			out.WriteString(" < " + p.Part(above.Head).Text)
		}
		for line := range found.Own {
			out.WriteString(" | " + p.Part(line.Content).Text)
		}
		out.WriteString("\n")
	}
	for _, line := range p.Lines {
		for _, reading := range p.Readings(line) {
			if reading.Rule == rule {
				pairs(reading.Values)
			}
		}
		if rule == PlainLabel {
			pairs(p.Labels(line.Content, func(words string) bool { return words == "Armour class" }))
		}
	}
	return out.String()
}

// testdata/rules.txtar has, for each rule, a chapter and what the rule finds in it.
func TestEachRuleHasItsCase(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/rules.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	for _, rule := range Rules {
		want := files[rule.Name+" gives"]
		if got := describe(find("Bog Eel.md", files[rule.Name]), rule); got != want || want == "" {
			t.Errorf("%s gives\n%s\nwant\n%s", rule.Name, got, want)
		}
	}
}

func FuzzRecords(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/rules.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		text, err := dsl.Decode([]byte(text))
		if err != nil {
			return
		}
		p := find("a.md", text)
		for _, rule := range Rules {
			describe(p, rule) // which slices the text by every span
		}
		for _, line := range p.Lines {
			for _, reading := range p.Readings(line) {
				if len(reading.Values) == 0 {
					t.Errorf("%s gives no value in %q", reading.Rule.Name, p.Slice(line.Span))
				}
			}
		}
	})
}
