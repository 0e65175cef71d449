package compiler_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/rulewright/rulewright/compiler/internal/report"
)

func TestDocsListExactlyTheCodes(t *testing.T) {
	codesIn := func(pattern string, files ...string) (codes []string) {
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
				codes = append(codes, string(match[1]))
			}
		}
		if len(codes) == 0 {
			t.Fatalf("there is no code in %v", files)
		}
		slices.Sort(codes)
		return slices.Compact(codes)
	}
	known := report.Known()
	if documented := codesIn("(?m)^\\| `([a-z-]+)` \\| (?:error|warning)", "../docs/diagnostics.md"); !slices.Equal(known, documented) {
		t.Errorf("the code has\n%v\nbut the docs have\n%v", known, documented)
	}
	syntax, _ := filepath.Glob("internal/dialect/*.go")
	for _, code := range codesIn(`, dsl\.(?:Error|Warning), "([a-z-]+)"`, syntax...) {
		if !slices.Contains(known, code) {
			t.Errorf("package dialect reports %s, which report.Known does not list", code)
		}
	}
}
