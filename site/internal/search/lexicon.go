package search

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// A form is a folded word as the book spells it, and its stem.
type form [2]string

func (f form) word() string { return f[0] }
func (f form) stem() string { return f[1] }

// A lexicon has every word of a book, sorted. The index holds stems, but a
// reader's prefixes and typos are those of whole words.
type lexicon []form

// starting returns the forms whose word starts with prefix.
func (l lexicon) starting(prefix string) lexicon {
	l = l[sort.Search(len(l), func(i int) bool { return l[i].word() >= prefix }):]
	return l[:sort.Search(len(l), func(i int) bool { return !strings.HasPrefix(l[i].word(), prefix) })]
}

func (l lexicon) spells(word string) bool {
	forms := l.starting(word)
	return len(forms) > 0 && forms[0].word() == word
}

// stem returns the stem of a reader's word, and whether the book has it. The
// browser can stem English alone, so a word of another language that the book
// does not spell takes the longest of the book's stems that it starts with.
func (l lexicon) stem(word, language string) (stem string, known bool) {
	if l.spells(word) {
		return l.starting(word)[0].stem(), true
	}
	neighbours := l.starting(head(word, 1))
	if language == "en" && isLatin(word) {
		stem = stemOf(word, language)
		return stem, slices.ContainsFunc(neighbours, func(f form) bool { return f.stem() == stem })
	}
	if strings.ContainsFunc(word, unicode.IsNumber) {
		return word, false
	}
	for _, f := range neighbours {
		if s := f.stem(); len(s) > len(stem) && strings.HasPrefix(word, s) && length(s) >= max(3, length(word)-3) {
			stem = s
		}
	}
	return cmp.Or(stem, word), stem != ""
}

// completions returns the stems of the words that start with prefix, those of
// the shortest words first.
func (l lexicon) completions(prefix string) []string {
	forms := slices.Clone(l.starting(prefix))
	slices.SortStableFunc(forms, func(a, b form) int { return length(a.word()) - length(b.word()) })
	return forms.stems()
}

// corrections returns the stems of the words one typo away. A number has none.
// A short word is corrected to another only if short is set.
func (l lexicon) corrections(word string, short bool) []string {
	if strings.ContainsFunc(word, unicode.IsNumber) {
		return nil
	}
	var forms lexicon
	for _, f := range l {
		if near(word, f.word()) || short && oneTypo(word, f.word()) {
			forms = append(forms, f)
		}
	}
	return forms.stems()
}

func (l lexicon) stems() []string {
	var stems []string
	seen := map[string]bool{}
	for _, f := range l {
		if !seen[f.stem()] {
			seen[f.stem()] = true
			stems = append(stems, f.stem())
		}
	}
	return stems
}
