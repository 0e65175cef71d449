// Package language holds the words that steer the reading of a book, and those that we add to it. A language is data: one file
// each, which gives its words by their English text. A book may give its own in the same way.
package language

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// A Language is that of one book. It does not change, and goroutines may share it.
type Language struct {
	// Tag and Own are what [Of] was given.
	Tag string
	Own map[string][]string
	Reading
	words map[string][]string
}

//go:embed *.toml
var files embed.FS

// A translation is the file of a language other than English.
type translation struct {
	PointRegions []string `toml:"point_regions"`
	CapitalNouns bool     `toml:"capital_nouns"`
	Reading      map[string][]string
	// Words has a text, or a list of its plural forms.
	Words map[string]any
}

// read leaves the value alone if there is no such file.
func read(code string, into any) {
	if text, err := files.ReadFile(code + ".toml"); err == nil {
		if err := toml.Unmarshal(text, into); err != nil {
			panic(err) // the file is the program's own, and a test reads each
		}
	}
}

var english = sync.OnceValue(func() *Language { return build("en", nil) })

// English returns the language of a book that names none.
func English() *Language { return english() }

// Of returns the language of a BCP 47 tag, with a book's own words laid over it. Where we have no word, it has the English one.
func Of(tag string, own map[string][]string) *Language {
	if len(own) == 0 && (tag == "" || tag == "en") {
		return English()
	}
	return build(tag, own)
}

func build(tag string, own map[string][]string) *Language {
	base, _, region := language.Make(tag).Raw()
	file := translation{Reading: map[string][]string{}}
	if base.String() != "en" {
		read(base.String(), &file)
	}
	if slices.Contains(file.PointRegions, region.String()) {
		delete(file.Reading, decimalKey)
	}
	words := file.forms()
	for word, spellings := range own {
		words[word] = spellings
		file.Reading[word] = slices.Concat(spellings, file.Reading[word])
	}
	reading := newReading(file.Reading)
	reading.CapitalNouns = file.CapitalNouns
	return &Language{Tag: tag, Own: own, Reading: reading, words: words}
}

// ReadingKey is the same for two languages that read every text alike.
func (l *Language) ReadingKey() string { return fmt.Sprintf("%q %v", l.spellings, l.CapitalNouns) }

// IsSame reports whether two tags name one language, as "pt" and "pt-BR" do.
func IsSame(a, b string) bool {
	first, _, _ := language.Make(a).Raw()
	second, _, _ := language.Make(b).Raw()
	return first == second
}

// IsRightToLeft reports whether the language is written so.
func (l *Language) IsRightToLeft() bool {
	script, _ := language.Make(l.Tag).Script()
	return slices.Contains([]string{"Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa"}, script.String())
}

func fold(word string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(word)), "’", "'")
}
