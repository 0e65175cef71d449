package query

import (
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/schema"
)

// A Facet is one value of one field, as filters compare it.
type Facet struct {
	Field string
	Sort  byte // AsWord, AsNumber or AsText
	Value string
}

// The first byte of a facet's key says how to compare it.
const (
	AsWord   = '='
	AsNumber = '#'
	AsText   = '~'
)

// OfKind returns the facet of all that is of a kind.
func OfKind(kind string) Facet { return Facet{fieldKind, AsWord, kind} }

// OfBook returns the facet of all that comes from the book with a title.
func OfBook(title string) Facet { return Facet{fieldBook, AsText, title} }

// Key returns the facet's value as [Filter.Pick] takes it.
func (f Facet) Key() string {
	switch f.Sort {
	case AsWord:
		f.Value = fold.Key(f.Value)
	case AsText:
		f.Value = strings.Join(fold.Words(f.Value), " ")
	}
	return string(f.Sort) + f.Value
}

// AppendFacets adds those of an entry's values, and of its parts'. NameOf gives what a reference's id is known by.
func AppendFacets(facets []Facet, fields []schema.Field, values map[string]any, nameOf func(id string) string) []Facet {
	for i := range fields {
		facets = appendValue(facets, &fields[i], values[fields[i].Name], nameOf)
	}
	return facets
}

func appendValue(facets []Facet, field *schema.Field, value any, nameOf func(id string) string) []Facet {
	add := func(sort byte, value string) { facets = append(facets, Facet{field.Name, sort, value}) }
	switch value := value.(type) {
	case int:
		add(AsNumber, strconv.Itoa(value))
	case float64:
		add(AsNumber, strconv.FormatFloat(value, 'f', -1, 64))
	case schema.Roll:
		facets = appendValue(facets, field, value.Mean, nameOf)
		add(AsText, value.Text)
	case []schema.Part:
		for _, part := range value {
			add(AsText, part.Name)
			facets = AppendFacets(facets, field.Fields, part.Fields, nameOf)
		}
	case bool:
		if value {
			add(AsWord, "yes")
		} else {
			add(AsWord, "no")
		}
	case schema.Phrase:
		if value.Value != "" {
			add(AsWord, value.Value)
		}
		if value.Text != value.Value {
			add(AsText, value.Text)
		}
	case []string:
		for _, item := range value {
			facets = appendValue(facets, field, item, nameOf)
		}
	case string:
		switch field.Type {
		case schema.TypeProse:
		case schema.TypeWord:
			add(AsWord, value)
		case schema.TypeReference:
			add(AsText, nameOf(value))
		default:
			add(AsText, value)
		}
	}
	return facets
}
