package language

import (
	"maps"
	"slices"
	"sync"
)

// Reading has the words that the reader of entries looks for: the English ones, and the language's own for them.
// en.toml says what each list is for.
type Reading struct {
	Captions, Indexes, Articles, Of, None, Yes, No []string
	Triggers, Links, Conjunctions, Breaks          []string
	// These have only the English words. [Reading.Spellings] gives the language's own.
	Times, Leads, Grammar, Tables []string
	// Numbers has the value of each word from one to twelve.
	Numbers          map[string]int
	Spans, Distances Units
	// DieLetters has the letters that stand for the d of 2d6, in lower case.
	DieLetters []string
	// DecimalMark is "." or ",".
	DecimalMark string
	// CapitalNouns says that every noun starts with a capital, and not only a name.
	CapitalNouns bool

	spellings map[string][]string
}

// Units gives, for each spelling of a unit, its name in the data.
type Units map[string]string

// The keys by which a language gives its letter for a die, and its decimal mark.
const dieKey, decimalKey = "d", "."

type englishFile struct {
	Reading, Spans, Distances map[string][]string
}

var englishLists = sync.OnceValue(func() (file englishFile) {
	read("en", &file)
	return file
})

// readingWords lists the English words for which a language may give its own.
var readingWords = sync.OnceValue(func() []string {
	file := englishLists()
	words := slices.Concat(slices.Collect(maps.Values(file.Reading))...)
	return slices.Concat(words, slices.Collect(maps.Keys(file.Spans)), slices.Collect(maps.Keys(file.Distances)), []string{dieKey, decimalKey})
})

func newReading(given map[string][]string) Reading {
	r := Reading{spellings: map[string][]string{}, Numbers: map[string]int{}, DecimalMark: "."}
	for _, word := range readingWords() {
		for _, spelling := range given[word] {
			if spelling = fold(spelling); spelling != "" && !slices.Contains(r.spellings[word], spelling) {
				r.spellings[word] = append(r.spellings[word], spelling)
			}
		}
	}
	file := englishLists()
	lists := file.Reading
	for name, list := range map[string]*[]string{
		"captions": &r.Captions, "indexes": &r.Indexes, "articles": &r.Articles, "of": &r.Of, "none": &r.None, "yes": &r.Yes, "no": &r.No,
		"triggers": &r.Triggers, "links": &r.Links, "conjunctions": &r.Conjunctions, "breaks": &r.Breaks,
	} {
		*list = r.withOwn(lists[name]...)
	}
	r.Times, r.Leads, r.Grammar, r.Tables = lists["times"], lists["leads"], lists["grammar"], lists["tables"]
	for i, number := range lists["numbers"] {
		for _, word := range r.withOwn(number) {
			r.Numbers[word] = i + 1
		}
	}
	r.Spans, r.Distances, r.DieLetters = r.units(file.Spans), r.units(file.Distances), r.spellings[dieKey]
	if marks := r.spellings[decimalKey]; marks != nil && marks[0] == "," {
		r.DecimalMark = ","
	}
	return r
}

// Spellings returns the language's own words for an English one, in lower case.
func (r *Reading) Spellings(english string) []string { return r.spellings[english] }

func (r *Reading) withOwn(english ...string) []string {
	all := slices.Clone(english)
	for _, word := range english {
		all = append(all, r.spellings[word]...)
	}
	return all
}

// units lets the language's own spelling win over an English one that is spelt alike.
func (r *Reading) units(english map[string][]string) Units {
	all := Units{}
	for unit, others := range english {
		for _, word := range append([]string{unit}, others...) {
			all[word] = unit
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(english)) {
		for _, word := range r.spellings[unit] {
			all[word] = unit
		}
	}
	return all
}
