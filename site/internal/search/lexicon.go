package search

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/fold"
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
	neighbours := l.starting(fold.Head(word, 1))
	if language == "en" && fold.IsLatin(word) {
		stem = stemOf(word, language)
		return stem, slices.ContainsFunc(neighbours, func(f form) bool { return f.stem() == stem })
	}
	if strings.ContainsFunc(word, unicode.IsNumber) {
		return word, false
	}
	for _, f := range neighbours {
		if s := f.stem(); len(s) > len(stem) && strings.HasPrefix(word, s) && fold.Length(s) >= max(3, fold.Length(word)-3) {
			stem = s
		}
	}
	return cmp.Or(stem, word), stem != ""
}

// completions returns the stems of the words that start with prefix.
func (l lexicon) completions(prefix string) []string { return l.starting(prefix).stems() }

// compounds returns the stems of the words that have a word after their first
// part, perhaps without its ending. A short one must be their last part.
func (l lexicon) compounds(word string) []string {
	const shortestPart = 3
	rest := func(compound string) string { return compound[len(fold.Head(compound, shortestPart)):] }
	n := fold.Length(word)
	ends := []string{word, fold.Head(word, max(n-1, fold.ShortWord+1)), fold.Head(word, max(n-2, fold.ShortWord+1))}
	return l.filter(func(f form) bool {
		return n > fold.ShortWord && strings.Contains(rest(f.word()), word) ||
			slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(rest(f.stem()), end) })
	}).stems()
}

// corrections returns the words one typo away. A number has none. A short word
// is corrected to another only if short is set.
func (l lexicon) corrections(word string, short bool) lexicon {
	if strings.ContainsFunc(word, unicode.IsNumber) {
		return nil
	}
	return l.filter(func(f form) bool { return fold.Near(word, f.word()) || short && fold.OneTypo(word, f.word()) })
}

// mistyped returns the stems of the words whose start is one typo from prefix.
// They start with its first or second letter, so that a browser reads two shards.
func (l lexicon) mistyped(prefix string) []string {
	n := fold.Length(prefix)
	if n <= fold.ShortWord || strings.ContainsFunc(prefix, unicode.IsNumber) {
		return nil
	}
	return slices.Concat(l.starting(fold.Head(prefix, 1)), l.starting(fold.Tail(fold.Head(prefix, 2), 1))).filter(func(f form) bool {
		return fold.OneTypo(prefix, fold.Head(f.word(), n)) || fold.OneTypo(prefix, fold.Head(f.word(), n+1)) ||
			n-1 > fold.ShortWord && fold.OneTypo(prefix, fold.Head(f.word(), n-1))
	}).stems()
}

func (l lexicon) filter(keep func(form) bool) lexicon {
	var kept lexicon
	for _, f := range l {
		if keep(f) {
			kept = append(kept, f)
		}
	}
	return kept
}

// stems has those of the shortest words first.
func (l lexicon) stems() []string {
	var stems []string
	seen := map[string]bool{}
	shorter := func(a, b form) int {
		return cmp.Or(fold.Length(a.word())-fold.Length(b.word()), cmp.Compare(a.word(), b.word()))
	}
	for _, f := range slices.SortedFunc(slices.Values(l), shorter) {
		if !seen[f.stem()] {
			seen[f.stem()] = true
			stems = append(stems, f.stem())
		}
	}
	return stems
}
