package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// listedBook has a list that stands above the table which its entries come from, and has as many rows.
func listedBook(t *testing.T) string {
	dir := t.TempDir()
	save(t, filepath.Join(dir, "book.toml"), "title = 'Stores'\n")
	save(t, filepath.Join(dir, "system.toml"), "name = 'stores'\n[[kind]]\nname = 'tool'\n[[kind.table]]\ncolumns = ['Tool', 'Price']\n"+
		"[[kind.field]]\nname = 'price'\ntype = 'number'\n")
	save(t, filepath.Join(dir, "tools.md"), "# Tools\n\n{{list tool sort:price}}\n\nBetween.\n\n"+
		"| Tool | Price |\n|---|---|\n| Rope | 5 |\n| Awl | 2 |\n\n^stock\n")
	save(t, filepath.Join(dir, "finds.md"), "# Finds\n\nRoll `dice: [[tools^stock]]`.\n")
	return dir
}

func TestAListLeavesARowItsAnchor(t *testing.T) {
	_, data := writeEPUB(t, listedBook(t))
	for _, page := range readEPUB(t, data).files {
		if list, table, found := strings.Cut(page, "Between."); found {
			_, list, _ = strings.Cut(list, "<table")
			if strings.Contains(list, " id=") || strings.Count(table, " id=") != 2 {
				t.Errorf("the rows' anchors are not in their own table:\n%s", page)
			}
			return
		}
	}
	t.Error("no page has the tables")
}

func TestARollLinkCountsTheListAboveItsTable(t *testing.T) {
	out := t.TempDir()
	if said, err := exec.Command("rulewright", "build", listedBook(t), "-o", out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	page, err := os.ReadFile(filepath.Join(out, "site", "chapter", "finds.html"))
	if _, place, _ := strings.Cut(string(page), "data-table="); err != nil || !strings.HasPrefix(place, `"[2,1]"`) {
		t.Errorf("the button rolls on %.20s: %v", place, err)
	}
}
