package search

import (
	"slices"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/lazy"
)

// How a word of the query matches, from the best.
const (
	whole = iota + 1
	asPrefix
	asPart // of a compound, or after an article
	asTypo
	asMistypedPrefix
)

// These bounds keep down what a browser must fetch for one keystroke.
const (
	// shortestPrefix is the fewest letters that find the start of a word in a
	// text or of a key. Fewer find the start of a word in a name.
	shortestPrefix = 3
	// mostStems is how many stems a word stands for in a text, in each way of matching.
	mostStems = 40
)

// compounding has the languages that write a compound as one word.
var compounding = []string{"da", "de", "fi", "nb", "nl", "no", "sv"}

var (
	// spelledUmlaut is ä, ö or ü as typed without its key. Feuer, Quelle and Mauer have none.
	spelledUmlaut = lazy.Regexp(`(a)e|(o)e|((?:^|[^aeq])u)e`)
	korean        = lazy.Regexp(`^\p{Hangul}`)
	// koreanEnding is a particle, or a common ending of a verb that is made from a noun.
	koreanEnding = lazy.Regexp(`(?:으로|에서|에게|부터|까지|처럼|보다|합니다|[하한되된]다|[하되][는면기]|[은는이가을를에의와과도만로])$`)
)

// isBrief reports whether a word starts too many others. A Korean letter is a whole syllable.
func isBrief(word string) bool {
	return fold.Length(word) < shortestPrefix && !korean.MatchString(word)
}

// A meaning is a stem that a word of the query may stand for.
type meaning struct {
	stem     string
	how      int
	nameOnly bool
}

// spellings returns a word, and any other form of it under which the book may have it.
func (c *catalog) spellings(word string) []string {
	other := koreanEnding.ReplaceAllString(word, "")
	if c.Compounds {
		other = spelledUmlaut.ReplaceAllString(other, "$1$2$3")
	}
	// What is left of a short word of the book is mostly another word.
	if other == word || other == "" || fold.Length(other) == 1 && c.Words.spells(word) {
		return []string{word}
	}
	return []string{word, other}
}

// meanings lists what one of the words may stand for, the best first.
func (c *catalog) meanings(words []string, at int, forgiving bool) []meaning {
	var all []meaning
	add := func(how int, nameOnly bool, stems ...string) {
		for i, stem := range stems {
			all = append(all, meaning{stem, how, nameOnly || i >= mostStems})
		}
	}
	word := words[at]
	known := len(c.Wordings(words[at:at+1])) > 1
	spellings := c.spellings(word)
	for _, spelling := range spellings {
		stem, has := c.Words.stem(spelling, c.Language)
		known = known || has
		add(whole, false, stem)
		if at == len(words)-1 || !c.isFiller(word) {
			add(asPrefix, isBrief(spelling), c.Words.completions(spelling)...)
		}
		if c.Compounds && !isBrief(spelling) {
			add(asPart, false, c.Words.compounds(spelling)...)
		}
	}
	withArticles := c.Words.attached(word)
	add(asPart, false, withArticles...)
	known = known || len(withArticles) > 0
	begun := len(all) > len(spellings)
	if !known || forgiving {
		// As in "teh long night": the other words say which name is meant.
		short := forgiving && len(words) > 1 && 1 < fold.Length(word) && fold.Length(word) <= fold.ShortWord
		corrections := c.Words.corrections(word, short)
		add(asTypo, short, corrections.stems()...)
		if !begun || forgiving {
			add(asMistypedPrefix, known || begun || len(corrections) > 0, c.Words.mistyped(word)...)
		}
	}
	slices.SortStableFunc(all, func(a, b meaning) int { return a.how - b.how })
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(m meaning) bool {
		again := seen[m.stem]
		seen[m.stem] = true
		return again
	})
}
