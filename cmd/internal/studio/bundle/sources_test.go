package main

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rulewright/rulewright/internal/browsertest"
)

func TestWhatCameInGoesOut(t *testing.T) {
	wide := func(order unicode.Endianness, text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	// Each chapter is given its text, with "Old." and then with what is typed over that.
	chapters := map[string]func(string) string{
		"A": func(text string) string { return "\ufeff# A\n\n" + text + "\n" },
		"B": func(text string) string {
			return wide(unicode.LittleEndian, strings.ReplaceAll("# B\n\n🦉 "+text, "\n", "\r\n"))
		},
		"C": func(text string) string { return wide(unicode.BigEndian, "# C\n\n"+text) },
		"D": func(text string) string { return "# D\r\n\r\n" + text + "\n\nLast.\r\n" },
	}
	hidden := map[string]string{".gitignore": "*.bak\n", ".obsidian/app.json": "{}", ".github/pull_request_template.md": "# Why\n"}
	given := []string{"fen/.git/HEAD", "ref"}
	for name, text := range hidden {
		given = append(given, "fen/"+name, text)
	}
	for title, file := range chapters {
		given = append(given, "fen/"+title+".md", file("Old."))
	}
	w := openStudio(t, browsertest.Chromium)
	w.drop(50, 50, filepath.Join(onDisk(t, given...), "fen"))
	w.expectChapters("A", "B", "C", "D")
	for title := range chapters {
		w.Click("#chapter-list a", title)
		w.expectText("# " + title)
		w.putCursor("Old.")
		w.Press("New" + browsertest.Enter + "too.")
	}
	notice := browsertest.Eval[string](w.Tab, `$("#notices").textContent`)

	sources := w.downloadZip("Download the sources")
	for title, file := range chapters {
		if got, want := string(read(t, sources, "fen/"+title+".md")), file("New\ntoo."); got != want {
			t.Errorf("%s is %q, not %q", title, got, want)
		}
	}
	for name, want := range hidden {
		if got := string(read(t, sources, "fen/"+name)); got != want {
			t.Errorf("%s is %q, not %q", name, got, want)
		}
	}
	if !strings.Contains(notice, "Left out .git,") {
		t.Errorf("the notice is %q", notice)
	}
}
