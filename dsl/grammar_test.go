package dsl_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/dsl"
)

func ExampleParseLine() {
	const head = "Kiln · Mastery · 7"
	for _, part := range dsl.ParseLine(head).Parts {
		fmt.Println(part, head[part.Start:part.End])
	}
	// Output:
	// {0 4} Kiln
	// {8 15} Mastery
	// {19 20} 7
}

func ExampleParseLabels() {
	const line = "**Life:** 7 | Guard 4 | 40 XP"
	for _, piece := range dsl.ParseLabels(line, nil) {
		fmt.Println(line[piece.Label.Start:piece.Label.End], "=", line[piece.Value.Start:piece.Value.End])
	}
	// Output:
	// Life = 7
	// Guard = 4
	// XP = 40
}

func TestTheDocsPrintTheGrammar(t *testing.T) {
	page, err := os.ReadFile("../docs/grammar.md")
	if err != nil {
		t.Fatal(err)
	}
	for rules := range strings.SplitSeq(dsl.Grammar(), "\n\n") {
		if !strings.Contains(string(page), strings.TrimSpace(rules)) {
			t.Errorf("docs/grammar.md lacks:\n%s", rules)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add("**A:** b · C d | 4 e, F: g<br>*h* - i \\| [[j|k]] (l; m)")
	f.Fuzz(func(t *testing.T, text string) {
		inOrder := func(spans ...dsl.Span) {
			for _, span := range spans {
				if span.Start < 0 || span.Start > span.End || span.End > len(text) {
					t.Fatalf("%v is no span of %q", span, text)
				}
			}
		}
		for _, line := range []dsl.Line{dsl.ParseLine(text), dsl.ParseList(text, ",;")} {
			if inOrder(append(line.Parts, line.Separators...)...); len(line.Parts) != len(line.Separators)+1 {
				t.Fatalf("%q gives %v", text, line)
			}
		}
		for _, known := range []func(string) bool{nil, func(words string) bool { return len(words)%2 == 1 }} {
			for _, piece := range dsl.ParseLabels(text, known) {
				inOrder(piece.Whole, piece.Label, piece.Value)
			}
		}
	})
}
