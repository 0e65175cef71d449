package system

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/internal/display"
	"github.com/rulewright/rulewright/schema"
)

// An ordering says which of a field's values are less, and what is gained by less or by more.
type ordering struct {
	// words, if there, are in place of the vocabulary's.
	words          []string
	ifLess, ifMore string
}

func (b *builder) orderField(field *Field) {
	field.order = ordering{ifLess: field.block.Text("if_less").Value, ifMore: field.block.Text("if_more").Value}
	for _, word := range field.block.Texts("order") {
		if field.Words == nil {
			field.block.Need("a field with an order", "vocabulary")
			return
		} else if b.oneOf(word, "word", field.Words.Names()) {
			field.order.words = append(field.order.words, word.Value)
		}
	}
}

// Place says where a number or a word stands among the field's values. Other values have no place.
func (f *Field) Place(value any) (float64, bool) {
	if phrase, ok := value.(schema.Phrase); ok {
		value = phrase.Value
	}
	word, isWord := value.(string)
	if !isWord || f.Words == nil {
		return expression.Number(value)
	}
	at := f.Words.index(word)
	if f.order.words != nil {
		at = slices.Index(f.order.words, word)
	}
	return float64(at), at >= 0
}

// compare orders two values, if they are of one sort: two words, two numbers, or two measures.
func (f *Field) compare(a, b any) (order int, known bool) {
	x, _ := a.(schema.Phrase)
	if y, _ := b.(schema.Phrase); x.Amount != nil && y.Amount != nil {
		if x.Unit == y.Unit {
			return cmp.Compare(*x.Amount, *y.Amount), true
		}
		const rounding = 0.1 // 30 feet are 9 metres, or 10
		first, second := *x.Amount*display.UnitSize(x.Unit), *y.Amount*display.UnitSize(y.Unit)
		if math.Abs(first-second) <= rounding*max(first, second) {
			second = first
		}
		return cmp.Compare(first, second), display.UnitSize(x.Unit) > 0 && display.UnitSize(y.Unit) > 0
	}
	first, hasFirst := f.Place(a)
	second, hasSecond := f.Place(b)
	return cmp.Compare(first, second), hasFirst && hasSecond
}

// Gain gives the game's words for a change that is for the better, such as "is cheaper", or "".
func (f *Field) Gain(was, now any) string {
	switch order, known := f.compare(now, was); {
	case known && order < 0:
		return f.order.ifLess
	case known && order > 0:
		return f.order.ifMore
	}
	return ""
}

// HasWord reports whether a folded text is a word of any of the game's vocabularies.
func (s *System) HasWord(folded string) bool {
	return slices.ContainsFunc(s.Vocabularies, func(v *Vocabulary) bool { return v.words[folded] != "" })
}
