package language

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var translated = []string{"de", "es", "fr", "it", "pt"}

// sources joins all that adds words to a book, without its comments.
func sources(t *testing.T) string {
	var all strings.Builder
	for _, folder := range []string{"../../site/internal", "../../themes/default", "../display", "../query"} {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(path, "test") || strings.Contains(path, "generated") {
				return err
			}
			text, err := os.ReadFile(path)
			all.Write(text)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return regexp.MustCompile(`(?m)^\s*(//|/?\*).*`).ReplaceAllString(all.String(), "")
}

func TestEachLanguageHasEveryTextAndNoOther(t *testing.T) {
	source := sources(t)
	said := regexp.MustCompile(`(?:\bSay\((?:[\w.]+, )?|\bt\(|\btNodes\(\s*|\btCount\([\w.]+, "[^"]*", )"([^"]+)"|\{\{say ([^}]+)`)
	texts := said.FindAllStringSubmatch(source, -1)
	if len(texts) < 300 {
		t.Fatalf("only %d texts were found", len(texts))
	}
	var german translation
	read("de", &german)
	for _, code := range translated {
		var file translation
		read(code, &file)
		for _, text := range texts {
			if english := text[1] + text[2]; file.Words[english] == nil && !slices.Contains(readingWords(), english) {
				t.Errorf("%s.toml lacks %q", code, english)
			}
		}
		if !slices.Equal(slices.Sorted(maps.Keys(file.Words)), slices.Sorted(maps.Keys(german.Words))) {
			t.Errorf("%s.toml has other texts than de.toml", code)
		}
	}
	for english := range german.Words {
		if !strings.Contains(source, `"`+english+`"`) && !strings.Contains(source, "{{say "+english+"}}") {
			t.Errorf("nothing says %q", english)
		}
	}
}

func TestEachFileIsSound(t *testing.T) {
	gaps := func(text string) []string { return slices.Sorted(slices.Values(gap.FindAllString(text, -1))) }
	for _, code := range append([]string{"pl"}, translated...) {
		var file translation
		read(code, &file)
		for english, forms := range file.forms() {
			if !slices.Contains(Texts(), english) || Fault(english, forms) != "" {
				t.Errorf("%s.toml: %q cannot be used: %s", code, english, Fault(english, forms))
			}
			for _, form := range forms {
				if !slices.Equal(gaps(form), gaps(english)) {
					t.Errorf("%s.toml: %q has other gaps than %q", code, form, english)
				}
			}
		}
	}
}

func TestSay(t *testing.T) {
	own := Of("de-CH", map[string][]string{"{first} to {last}": {"} {last} ← {first} {"}})
	for got, want := range map[string]string{
		English().Say("{first} to {last}", "{last}", "9"): "{last} to 9",
		own.Say("{first} to {last}", "1", "9"):            "} 9 ← 1 {",
		own.Say("Chapter {number}", "3"):                  "Kapitel 3",
		own.List([]string{"A", "B", "C"}):                 "A, B und C",
		own.DecimalMark + Of("de", nil).DecimalMark:       ".,",
		Of("fi", nil).Say("Contents"):                     "Contents",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
