package compiler_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/content"
)

// Each file of testdata/released has what people may have written down of a bundled
// book as format 1 built it: ids with their addresses, tables, and fields with their types.
func TestTheBundledBooksKeepTheirIdsAndAddresses(t *testing.T) {
	paths, _ := filepath.Glob("testdata/released/*.txt")
	if len(paths) != 5 {
		t.Fatalf("five books were released, and these are kept: %q", paths)
	}
	for _, path := range paths {
		folder, _, _ := content.Open("", strings.TrimSuffix(filepath.Base(path), ".txt"))
		result, err := compiler.Compile(folder, compiler.Options{Open: content.Open})
		kept, readErr := os.ReadFile(path)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		has := map[string]bool{}
		for entry := range result.Book.All() {
			has[entry.ID+" "+entry.URL] = true
		}
		for _, chapter := range result.Book.Chapters {
			for _, section := range chapter.Sections {
				has[section.ID+" "+section.URL] = true
			}
		}
		for _, table := range result.Book.Tables {
			has["table "+table.ID] = true
		}
		for _, kind := range result.Book.Kinds {
			for _, field := range kind.Fields {
				has[fmt.Sprintf("field %s.%s %s", kind.Name, field.Name, field.Type)] = true
			}
		}
		for line := range strings.Lines(string(kept)) {
			if !has[strings.TrimSpace(line)] {
				t.Errorf("%s has lost %s", path, line)
			}
		}
	}
}
