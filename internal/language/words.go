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

// Say returns a text that we add to a book, by its English. The values go in its gaps, in the order in which the English has
// those: Say("From {book}", title).
func (l *Language) Say(english string, values ...string) string {
	if forms := l.words[english]; len(forms) > 0 {
		return Fill(english, forms[0], values)
	}
	return Fill(english, english, values)
}

// Fill puts values in the gaps of a translation. A gap for which there is none stays.
func Fill(english, text string, values []string) string {
	if len(values) == 0 {
		return text
	}
	var filled strings.Builder
	for {
		start, end := strings.IndexByte(text, '{'), strings.IndexByte(text, '}')+1
		if start < 0 || end == 0 {
			return filled.String() + text
		}
		start = max(strings.LastIndexByte(text[:end], '{'), 0)
		before, _, isGap := strings.Cut(english, text[start:end])
		if i := strings.Count(before, "{"); isGap && text[start] == '{' && i < len(values) {
			filled.WriteString(text[:start] + values[i])
		} else {
			filled.WriteString(text[:end])
		}
		text = text[end:]
	}
}

// List joins names as a sentence does: "Ash, Birch and Cedar".
func (l *Language) List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " " + l.Say("and") + " " + names[last]
}

// Words returns what a page's scripts need to say the same: the forms of each text that is not the English one. A text that
// counts has one for each plural form of the language.
func (l *Language) Words() map[string][]string { return l.words }

// forms takes a word that is only in [reading], such as "day", as it is first spelt there.
func (t translation) forms() map[string][]string {
	all := map[string][]string{}
	for english, spellings := range t.Reading {
		all[english] = spellings[:1]
	}
	for english, own := range t.Words {
		all[english] = nil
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
