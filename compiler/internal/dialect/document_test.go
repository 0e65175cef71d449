package dialect_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/dsl"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		"A - B · C|D":               {"A - B", "C|D"},
		"A • B":                     {"A", "B"},
		`A \| B`:                    {"A", "B"},
		`A \- half-B -- C—D`:        {"A", "half-B", "C—D"},
		"*A · **B*** · `c · d`":     {"A", "B", "c · d"},
		`<b title="A|B">C</b> | D`:  {"C", "D"},
		"<em>A · <time> · B</em>":   {"A", "<time>", "B"},
		"[[A|B]] &amp; <i>C\\* · D": {"B & <i>C*", "D"},
		"e\u0301\u00ad  f ·\u00a0G": {"é f", "G"},
	} {
		var got []string
		for _, part := range parseChapter(line).Split(dsl.Span{End: len(line)}).Parts {
			got = append(got, part.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestLabel(t *testing.T) {
	for _, line := range []string{
		"Cast Time: 1 *h*", "**Cast Time:** 1 *h*", "**Cast Time**: 1 *h*", "__Cast Time: 1 *h*__", "*Cast Time :*1 *h*", "Cast Time：1 *h*",
	} {
		doc := parseChapter(line)
		if label, value, ok := doc.Label(dsl.Span{End: len(line)}); !ok || label.Text != "Cast Time" || doc.Slice(value) != "1 *h*" {
			t.Errorf("%q gives %q and %q", line, label.Text, doc.Slice(value))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("---\na: b\n---\n# A · B\n\n> - [[a|b]] {{c.d}} <!-- e --> ![f](g) [h][^i]\n\n" +
		"| a | b |\n|-|-|\n| [[c|d]] |\n\n[h]: j\n[^i]: k\n\n```\n")
	f.Add("twice per long rest per creature")
	for _, c := range lowerings {
		f.Add(strings.ReplaceAll(c.source, "'", "`"))
	}
	f.Add("+++\na = ['b']\n+++\n^c")
	f.Fuzz(func(t *testing.T, data string) {
		text, err := dsl.Decode([]byte(data))
		if err != nil {
			return
		}
		dsl.ParsePhrase(text)
		checkSpans(t, text)
	})
}

func checkSpans(t *testing.T, text string) {
	doc := parseChapter(text)
	spans := slices.Clone(doc.Prose)
	for _, anchor := range doc.Anchors {
		spans = append(spans, anchor.Span)
	}
	for _, mark := range doc.Marks {
		spans = append(spans, mark.Span, mark.Definition)
	}
	for _, block := range doc.Blocks {
		_, value, _ := doc.Label(block.Content)
		spans = append(slices.Concat(append(block.Rows, spans)...), block.Span, block.Content, value)
		for _, part := range doc.Split(block.Content).Parts {
			spans = append(spans, part.Span)
		}
	}
	for _, span := range spans {
		if span.Start < 0 || span.End < span.Start || span.End > len(text) {
			t.Fatalf("%v is no span of %q", span, text)
		}
	}
}
