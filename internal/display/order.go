package display

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/rulewright/rulewright/schema"
)

// A Key is a value as a filter offers it, with its place in the field's order.
type Key struct {
	Text  string
	class int
	// unit is the place of a measure's unit among the game's own, which come before the usual ones.
	unit int
	size float64
}

// Words come first, in the game's order; then measures, by size; then the rest;
// and last the words that the vocabulary puts after those.
const (
	classWord = iota
	classMeasure
	classText
	classLateWord
)

// UnitSize gives a unit, as the data names it, in seconds or in metres. It is 0 for any other.
func UnitSize(unit string) float64 { return sizes[unit] }

// sizes puts spans in seconds and distances in metres. Turns, rounds and scenes
// have no fixed length, and only need a place among the others.
var sizes = map[string]float64{
	"second": 1, "turn": 2, "round": 6, "minute": 60, "scene": 600, "hour": 3600,
	"day": 86400, "week": 7 * 86400, "month": 30 * 86400, "year": 365 * 86400,
	"inch": 0.0254, "foot": 0.3048, "yard": 0.9144, "metre": 1, "mile": 1609.344, "kilometre": 1000, "kilometer": 1000,
}

// Keys returns a value's key, or one for each of its items. The vocabulary is the field's, or nil.
func (p Printer) Keys(field *schema.Field, vocabulary *schema.Vocabulary, value any) []Key {
	switch v := value.(type) {
	case int:
		return []Key{{Text: strconv.Itoa(v), class: classMeasure, size: float64(v)}}
	case float64:
		return []Key{{Text: strconv.FormatFloat(v, 'f', -1, 64), class: classMeasure, size: v}}
	case schema.Roll:
		return []Key{{Text: v.Text, class: classMeasure, size: v.Mean}}
	case []schema.Part:
		return p.Keys(field, nil, partNames(v))
	case []string:
		var keys []Key
		for _, part := range v {
			keys = append(keys, p.Keys(field, vocabulary, part)...)
		}
		return keys
	case schema.Phrase:
		if v.Value == "" && v.Amount != nil {
			return []Key{measureKey(field, v)}
		}
		return p.Keys(field, vocabulary, cmp.Or(v.Value, v.Text))
	}
	return []Key{wordKey(vocabulary, p.Value(field, value))}
}

func measureKey(field *schema.Field, phrase schema.Phrase) Key {
	size, usual := sizes[phrase.Unit]
	unit := slices.IndexFunc(field.Units, func(unit string) bool { return strings.EqualFold(unit, phrase.Unit) })
	if usual || unit < 0 {
		unit = len(field.Units)
	}
	return Key{Text: phrase.Text, class: classMeasure, unit: unit, size: *phrase.Amount * cmp.Or(size, 1)}
}

func wordKey(vocabulary *schema.Vocabulary, text string) Key {
	if vocabulary != nil {
		class := classWord
		for i, word := range vocabulary.Words {
			if word.Name == vocabulary.MeasuresBefore {
				class = classLateWord
			}
			if word.Name == text {
				return Key{Text: text, class: class, size: float64(i)}
			}
		}
	}
	return Key{Text: text, class: classText}
}

// Collator returns a new collator that sorts as the book's language does.
func (p Printer) Collator() *collate.Collator {
	return collate.New(language.Make(p.Language.Tag), collate.Numeric)
}

// Compare puts two keys of a field in order.
func (k Key) Compare(other Key, collator *collate.Collator) int {
	if order := cmp.Or(cmp.Compare(k.class, other.class), cmp.Compare(k.unit, other.unit), cmp.Compare(k.size, other.size)); order != 0 {
		return order
	}
	return cmp.Or(collator.CompareString(k.Text, other.Text), cmp.Compare(k.Text, other.Text))
}
