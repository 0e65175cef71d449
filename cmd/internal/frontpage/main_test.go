package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryBookIsLinkedAndItsTitleStaysText(t *testing.T) {
	dir := t.TempDir()
	for folder, title := range map[string]string{"one": "Salt <b>", "two": "Pepper"} {
		if err := os.MkdirAll(filepath.Join(dir, folder, "data"), 0o777); err != nil {
			t.Fatal(err)
		}
		rules := `{"format": 1, "book": {"title": "` + title + `", "accent": "#123456"}, "entries": {}, "kinds": []}`
		if err := os.WriteFile(filepath.Join(dir, folder, "data", "rules.json"), []byte(rules), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := write(dir); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(dir, "index.html"))
	for _, want := range []string{`"one/site/index.html">Salt &lt;b&gt;<`, `"two/site/index.html">Pepper<`, "#123456"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
