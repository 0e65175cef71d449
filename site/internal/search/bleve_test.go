package search_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"

	"github.com/rulewright/rulewright/schema"
)

func TestBleveItselfSearchesTheIndex(t *testing.T) {
	book := bundled(t, "heartlands")
	index, err := bleve.OpenUsing(saved(t, book), map[string]any{"read_only": true})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = index.Close() }()
	find := func(query string) (ids []string) {
		request := bleve.NewSearchRequestOptions(bleve.NewQueryStringQuery(query), 1000, 0, false)
		request.Fields = []string{"name"}
		found, err := index.Search(request)
		if err != nil {
			t.Fatalf("%s: %v", query, err)
		}
		for _, hit := range found.Hits {
			if ids = append(ids, hit.ID); hit.Fields["name"] == nil {
				t.Errorf("%s has no name", hit.ID)
			}
		}
		return ids
	}
	for query, want := range map[string]string{
		"kiln": "technique/kiln", "Wildfire": "technique/wildfire", "text:windcut": "technique/windcut",
		`name:"second strike"`: "second-strike",
	} {
		if ids := find(query); len(ids) == 0 || !strings.HasSuffix(ids[0], want) {
			t.Errorf("%s finds %q", query, ids)
		}
	}
	cost := func(e map[string]any) int { n, _ := e["cost"].(int); return n }
	for query, fits := range map[string]func(e map[string]any) bool{
		"+band:Mastery +source:Fire +cost:>=7": func(e map[string]any) bool {
			return e["band"] == "Mastery" && e["source"] == "Fire" && cost(e) >= 7
		},
		"+band:at-will -source:fire": func(e map[string]any) bool { return e["band"] == "at-will" && e["source"] != "Fire" },
		"+cost:>2 +cost:<=4":         func(e map[string]any) bool { return cost(e) > 2 && cost(e) <= 4 },
		"+cost:11":                   func(e map[string]any) bool { return cost(e) == 11 },
		"+damage:>20.5":              func(e map[string]any) bool { roll, _ := e["damage"].(schema.Roll); return roll.Mean > 20.5 },
		`+duration:"1 minute"`: func(e map[string]any) bool {
			duration, _ := e["duration"].(schema.Phrase)
			return strings.Contains(duration.Text, "1 minute")
		},
	} {
		var want []string
		for _, entry := range book.Entries["technique"] {
			if fits(entry.Fields) {
				want = append(want, entry.ID)
			}
		}
		slices.Sort(want)
		if got := slices.Sorted(slices.Values(find("+kind:technique " + query))); want == nil || !slices.Equal(got, want) {
			t.Errorf("%s finds %q, not %q", query, got, want)
		}
	}
}

func TestTheProgramInTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../../docs/search.md")
	_, code, _ := strings.Cut(string(page), "```go\n")
	code, _, _ = strings.Cut(code, "```")
	code = strings.Replace(code, "dist/index.bleve", filepath.ToSlash(saved(t, bundled(t, "heartlands"))), 1)
	program := filepath.Join(t.TempDir(), "main.go")
	if err != nil || os.WriteFile(program, []byte(code), 0o666) != nil {
		t.Fatal("the program cannot be copied", err)
	}
	out, err := exec.Command("go", "run", program).CombinedOutput()
	if !strings.HasPrefix(string(out), "kiln finds technique/kiln\n") || !strings.Contains(string(out), ">=7 finds technique/kiln\n") {
		t.Errorf("it prints %s, %v", out, err)
	}
}
