package search

import (
	"strings"

	index "github.com/blevesearch/bleve_index_api"

	"github.com/rulewright/rulewright/internal/fold"
)

// A book's documents reach bleve with their analysis done, which spares it the work for each word that repeats.
// They have the terms that its standard analyser would give, so that any program can search them with bleve alone.

// nameInText is how many times a word of a name counts in the field "text", which bleve searches if a query names none.
const nameInText = 40

type frequencies = index.TokenFrequencies

// smallFrequencies saves an allocation for nearly every posting: bleve takes the
// term from the map's key, and only reads the value.
var smallFrequencies = func() (all [64]index.TokenFreq) {
	for n := range all {
		all[n].SetFrequency(n)
	}
	return all
}()

func frequency(n int) *index.TokenFreq {
	if n < len(smallFrequencies) {
		return &smallFrequencies[n]
	}
	large := new(index.TokenFreq)
	large.SetFrequency(n)
	return large
}

// placedWords returns the words of some short texts with their positions, which a query for a phrase needs.
func placedWords(texts ...string) frequencies {
	terms, position := frequencies{}, 0
	for _, text := range texts {
		for start, end := range fold.Spans(text) {
			word := strings.ToLower(text[start:end])
			if terms[word] == nil {
				terms[word] = new(index.TokenFreq)
			}
			position++
			term := terms[word]
			term.Locations = append(term.Locations, &index.TokenLocation{Start: start, End: end, Position: position})
			term.SetFrequency(len(term.Locations))
		}
		position++ // so that no phrase runs on into the next text
	}
	return terms
}

// analysed is a bleve document whose analysis is done.
type analysed struct {
	id     string
	fields []analysedField
}

func newAnalysed(id string) *analysed {
	field := analysedField{name: "_id", value: []byte(id), length: 1, terms: frequencies{id: frequency(1)}}
	return &analysed{id, append(make([]analysedField, 0, 12), field)}
}

func (d *analysed) ID() string                                 { return d.id }
func (d *analysed) Size() int                                  { return 0 }
func (d *analysed) VisitComposite(index.CompositeFieldVisitor) {}
func (d *analysed) HasComposite() bool                         { return false }
func (d *analysed) NumPlainTextBytes() uint64                  { return 0 }
func (d *analysed) AddIDField()                                {}
func (d *analysed) StoredFieldsBytes() uint64                  { return 0 }
func (d *analysed) Indexed() bool                              { return true }

func (d *analysed) VisitFields(visit index.FieldVisitor) {
	for i := range d.fields {
		visit(&d.fields[i])
	}
}

// An analysedField has no doc values. Only the id and the name have a value to store.
type analysedField struct {
	name   string
	value  []byte
	length int
	terms  frequencies
}

func (f *analysedField) Name() string                          { return f.name }
func (f *analysedField) Value() []byte                         { return f.value }
func (f *analysedField) ArrayPositions() []uint64              { return nil }
func (f *analysedField) EncodedFieldType() byte                { return 't' }
func (f *analysedField) Analyze()                              {}
func (f *analysedField) AnalyzedLength() int                   { return f.length }
func (f *analysedField) AnalyzedTokenFrequencies() frequencies { return f.terms }
func (f *analysedField) NumPlainTextBytes() uint64             { return 0 }

func (f *analysedField) Options() index.FieldIndexingOptions {
	if f.value != nil {
		return index.IndexField | index.StoreField
	}
	return index.IndexField
}
