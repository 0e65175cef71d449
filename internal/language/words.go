package language

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/internal/lazy"
)

// forms gives each text that we add its forms, of which only a text that counts has several.
func (t translation) forms() map[string][]string {
	all := map[string][]string{}
	for english, own := range t.Words {
		list, isList := own.([]any)
		if !isList {
			list = []any{own}
		}
		for _, form := range list {
			all[english] = append(all[english], form.(string))
		}
	}
	return all
}

var texts = sync.OnceValue(func() []string {
	var full translation
	read("de", &full) // a test holds every full translation to the texts that the program has
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(full.Words)), readingWords()))))
})

// Texts lists every English text for which a book may give its own.
func Texts() []string { return texts() }

// gap is a place in a text for a name or a number.
var gap = lazy.Regexp(`\{[a-z]+\}`)

// Fault says what to write instead, if a book's own words cannot stand for one of [Texts].
func Fault(english string, own []string) string {
	for _, text := range own {
		switch first, size := utf8.DecodeRuneInString(text); {
		case strings.TrimSpace(text) == "":
			return "write the book's own words, or take the line out"
		case english == decimalKey && text != "," && text != ".":
			return `a decimal mark is "," or "."`
		case english == dieKey && (size < len(text) || !unicode.IsLetter(first)):
			return `write the one letter of a die, as in d = "W"`
		}
		for _, name := range gap.FindAllString(text, -1) {
			if !strings.Contains(english, name) {
				return "take out " + name + ", which the English text does not have: the words in curly brackets stay in English"
			}
		}
	}
	return ""
}
