package search

import (
	"math"
	"slices"

	"github.com/rulewright/rulewright/schema"
)

// format changes whenever an index written before can no longer be read.
const format = 2

// A catalog is what a search needs to know of the book besides bleve's postings.
// The browser gets the same one.
type catalog struct {
	Format   int     `json:"format"`
	Language string  `json:"language"`
	Fields   []field `json:"fields"`
	// Compounds says that the language writes them as one word.
	Compounds bool      `json:"compounds,omitempty"`
	Fillers   []string  `json:"fillers,omitempty"`
	Synonyms  []synonym `json:"synonyms,omitempty"`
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

// A field is what a filter can name: the fields of that name in all kinds.
type field struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Vocabularies has each one's words in order, a word as its spellings, the
	// canonical one first.
	Vocabularies [][][]string `json:"vocabularies,omitempty"`
	Number       bool         `json:"number,omitempty"`
	Text         bool         `json:"text,omitempty"`
	// Offered has the kinds that offer it as a filter.
	Offered []offer `json:"offered,omitempty"`
}

// An offer is a filter's place among those of a kind, from 1.
type offer struct {
	Kind  string `json:"kind"`
	Place int    `json:"place"`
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
		Format: format, Language: language, Fields: fieldsOf(r),
		Compounds: slices.Contains(compounding, language), Fillers: fillers[language],
	}
	c.learnSynonyms(r.book.Info.Synonyms)
	for range r.book.All() {
		c.Entries++
	}
	return c
}

// fieldsOf lists what a book's filters can name.
func fieldsOf(r reading) []field {
	kinds := field{Name: "kind", Label: "Kind", Vocabularies: [][][]string{nil}}
	for _, kind := range r.book.Kinds {
		kinds.Vocabularies[0] = append(kinds.Vocabularies[0], []string{kind.Name, kind.Title, kind.Plural})
	}
	kinds.Vocabularies[0] = append(kinds.Vocabularies[0],
		[]string{kindSection, "Section", "Sections", "chapter"}, []string{kindTable, "Table", "Tables"})
	fields := []field{kinds}
	named := func(name, label string) *field {
		i := slices.IndexFunc(fields, func(f field) bool { return f.Name == name })
		if i < 0 {
			i, fields = len(fields), append(fields, field{Name: name, Label: label})
		}
		return &fields[i]
	}
	var declare func([]schema.Field)
	declare = func(all []schema.Field) {
		for _, declared := range all {
			if declared.Type != schema.TypeProse {
				named(declared.Name, declared.Label).declare(declared, r.book.Vocabulary(declared.Vocabulary))
				declare(declared.Fields)
			}
		}
	}
	for _, kind := range r.book.Kinds {
		declare(kind.Fields)
		for n, name := range filtersOf(&kind) {
			if i := slices.IndexFunc(fields, func(f field) bool { return f.Name == name }); i >= 0 {
				fields[i].Offered = append(fields[i].Offered, offer{kind.Name, n + 1})
			}
		}
	}
	if len(r.book.Info.Bases) > 0 {
		named("book", "Book").Text = true
	}
	return fields
}

func (f *field) declare(declared schema.Field, vocabulary *schema.Vocabulary) {
	var words [][]string
	switch declared.Type {
	case schema.TypeNumber, schema.TypeDecimal:
		f.Number = true
	case schema.TypeRoll:
		f.Number, f.Text = true, true
	case schema.TypeFlag:
		words = [][]string{{"yes", "true"}, {"no", "false"}}
	case schema.TypeWord:
	default:
		f.Text = true
	}
	if vocabulary != nil {
		for _, word := range vocabulary.Words {
			words = append(words, append([]string{word.Name}, word.Aliases...))
		}
	}
	same := func(other [][]string) bool { return slices.EqualFunc(other, words, slices.Equal) }
	if words != nil && !slices.ContainsFunc(f.Vocabularies, same) {
		f.Vocabularies = append(f.Vocabularies, words)
	}
}

// filtersOf returns the filters that a kind declares or, if it has none, its fields of words, numbers and flags.
func filtersOf(kind *schema.Kind) []string {
	if len(kind.Filters) > 0 {
		return kind.Filters
	}
	var names []string
	for _, f := range kind.Fields {
		if f.Vocabulary != "" || slices.Contains([]schema.Type{schema.TypeNumber, schema.TypeDecimal, schema.TypeFlag}, f.Type) {
			names = append(names, f.Name)
		}
	}
	return names
}
