package search

import (
	"math"
	"slices"

	"github.com/rulewright/rulewright/internal/query"
)

// format changes whenever an index written before can no longer be read.
const format = 2

// A catalog is what a search needs to know of the book besides bleve's postings.
// The browser gets the same one.
type catalog struct {
	Format   int    `json:"format"`
	Language string `json:"language"`
	query.Parser
	// Compounds says that the language writes them as one word.
	Compounds bool     `json:"compounds,omitempty"`
	Fillers   []string `json:"fillers,omitempty"`
	RuleWords []string `json:"ruleWords,omitempty"`
	// Shapes has a digit for each document: twice the number of telling words in
	// its name, plus one if it states a rule.
	Shapes string `json:"shapes"`
	// Sizes has a digit for each document: see [sizeOf].
	Sizes string `json:"sizes"`
	// NameLength and TextLength are the averages that BM25 compares lengths with.
	NameLength float64 `json:"nameLength"`
	TextLength float64 `json:"textLength"`
	// Entries is the number of documents that are entries. They come first.
	Entries int     `json:"entries"`
	Words   lexicon `json:"words,omitempty"`
}

// digits writes small numbers as text that needs no escaping in a script.
const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_"

// longestName is the most words of a name that a digit of Shapes can count.
const longestName = len(digits)/2 - 1

// sizeOf rounds a text's length in words to one digit, and lengthOf gives the
// length that the digit stands for. So a browser scores from one byte for each
// document.
func sizeOf(length int) int { return min(len(digits)-1, int(math.Sqrt(float64(2*length)))) }
func lengthOf(size int) int { return size*(size+1)/2 + 1 }

// newCatalog has all that is known before the documents are analysed.
func newCatalog(r reading) catalog {
	language := languageOf(r.book.Info.Language)
	c := catalog{
		Format: format, Language: language, Compounds: slices.Contains(compounding, language),
		Fillers: slices.Concat(fillers[language], ruleWords[language]), RuleWords: ruleWords[language],
	}
	c.Parser = query.NewParser(r.book, c.Fillers)
	for range r.book.All() {
		c.Entries++
	}
	return c
}
