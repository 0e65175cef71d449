package search

import (
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2/numeric"

	"github.com/rulewright/rulewright/internal/query"
)

// valueFields gives bleve a field for each of the game's, so that a tool can ask for +band:Mastery +cost:>=7.
// Our own filters do not read them.
type valueFields struct {
	byName map[string]*valueField
	// filled has the fields of which the document being read has values.
	filled []*valueField
}

type valueField struct {
	name  string
	whole bool
	// facets are those of the document being read, and key is all of them as one text.
	facets []query.Facet
	key    []byte
	// known has the terms for each key so far, as most recur. bleve only reads them.
	known map[string]frequencies
}

func newValueFields(fields []query.Field) *valueFields {
	v := &valueFields{byName: map[string]*valueField{}}
	for _, f := range fields {
		v.byName[f.Name] = &valueField{name: f.Name, whole: isWhole(f), known: map[string]frequencies{}}
	}
	for _, own := range []string{"_id", inName.String(), inText.String()} { // which only a rules.json made by hand could have
		delete(v.byName, own)
	}
	return v
}

// isWhole reports whether a field holds only words of a vocabulary, which bleve then matches whole.
func isWhole(f query.Field) bool { return !f.Text && len(f.Vocabularies) > 0 }

func (v *valueFields) add(doc *analysed, facets []query.Facet) {
	for _, f := range facets {
		field := v.byName[f.Field]
		if field == nil {
			continue
		} else if len(field.facets) == 0 {
			v.filled = append(v.filled, field)
		}
		field.facets, field.key = append(field.facets, f), append(append(field.key, 0, f.Sort), f.Value...)
	}
	for _, field := range v.filled {
		terms, ok := field.known[string(field.key)]
		if !ok {
			terms = field.terms()
			field.known[string(field.key)] = terms
		}
		doc.fields = append(doc.fields, analysedField{name: field.name, length: 1, terms: terms})
		field.facets, field.key = field.facets[:0], field.key[:0]
	}
	v.filled = v.filled[:0]
}

// terms analyses the field's values in the document being read.
func (v *valueField) terms() frequencies {
	var texts, others []string
	for _, f := range v.facets {
		switch {
		case f.Sort == query.AsNumber:
			// bleve finds a range by a number's leading bits, four more at a time.
			number, _ := strconv.ParseFloat(f.Value, 64) // strconv wrote it
			for shift := uint(0); shift < 64; shift += 4 {
				others = append(others, string(numeric.MustNewPrefixCodedInt64(numeric.Float64ToInt64(number), shift)))
			}
		case v.whole:
			others = append(others, f.Value, strings.ToLower(f.Value))
		default:
			texts = append(texts, f.Value)
		}
	}
	terms := placedWords(texts...)
	for _, term := range others {
		terms[term] = frequency(1)
	}
	return terms
}
