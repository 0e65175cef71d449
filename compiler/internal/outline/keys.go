package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

// Front matter and statblock fences give fields by key. Other keys are other tools'.

// keyField returns the field that a key names, or nil.
func keyField(kind *system.Kind, key string) *system.Field {
	spaced := strings.NewReplacer("_", " ", "-", " ").Replace(key)
	return cmp.Or(kind.Label(key), kind.Label(spaced))
}

// fieldPairs returns the pairs of a mapping that are a kind's fields, each under the field's label.
// A fence lists the values of a stat block's row of numbers as its "stats".
func fieldPairs(kind *system.Kind, mapping dialect.Value) (pairs []dialect.Pair) {
	for _, pair := range mapping.Pairs {
		if field := keyField(kind, pair.Key.Text); field != nil {
			pairs = append(pairs, dialect.Pair{Key: dialect.Part{Text: field.Label}, Value: pair.Value})
		}
	}
	stats := mapping.Get("stats").Items
	row := slices.IndexFunc(kind.StatBlock, func(row []string) bool {
		return len(row) == len(stats) && !slices.ContainsFunc(row, func(name string) bool { return kind.Field(name).Type != schema.TypeNumber })
	})
	for i := 0; row >= 0 && i < len(stats); i++ {
		pairs = append(pairs, dialect.Pair{Key: dialect.Part{Text: kind.Field(kind.StatBlock[row][i]).Label}, Value: stats[i]})
	}
	return pairs
}

// keys binds what front matter or a fence says of the entry.
func (b *binder) keys(mapping dialect.Value, rule *record.Rule) {
	b.loose, b.by = b.Reason != byKey, "a key of its "+rule.Name
	for _, pair := range fieldPairs(b.Kind, mapping) {
		field := b.Kind.Label(pair.Key.Text)
		value := written{Part: record.AsPart(pair.Value), keyed: true}
		for _, item := range pair.Value.List() {
			switch {
			case field.Parts != nil && item.Get("name").Text != "":
				b.keyedPart(field, item)
			case field.List && pair.Value.Items == nil && b.chapter.Slice(item.Span) == item.Text:
				value.items = items(b.chapter.Document, field, item.Span)
			case field.List && item.Text != "":
				value.items = append(value.items, record.AsPart(item))
			}
		}
		b.fill(field, value)
	}
	for _, key := range []string{"Aliases", "Alias", "Replaces", "Waive"} {
		for _, item := range mapping.Get(key).List() {
			if part := record.AsPart(item); part.Text != b.Name {
				b.commonLabel(commonLabel(key), part, []dialect.Part{part})
			}
		}
	}
}

// keyedPart notes a part that a key lists. Those go before any that the text has.
func (b *binder) keyedPart(field *system.Field, item dialect.Value) {
	name, text := record.AsPart(item.Get("name")), cmp.Or(item.Get("desc").Span, item.Get("text").Span, item.Get("description").Span)
	if b.keyedParts == nil {
		b.keyedParts = map[*system.Field][]*Entry{}
	}
	b.keyedParts[field] = append(b.keyedParts[field], &Entry{
		Entry: schema.Entry{Name: strings.TrimSuffix(name.Text, "."), Fields: map[string]any{}},
		Kind:  field.Parts, At: b.chapter.Place(name.Span), Origins: map[string]Origin{}, Body: []Piece{{Chapter: b.chapter, Span: text}},
	})
	for _, pair := range item.Pairs { // its own parts follow it
		for _, inner := range pair.Value.Items {
			if inner.Get("name").Text != "" {
				b.keyedPart(field, inner)
			}
		}
	}
}

// isOf reports whether a fence has a name, or else none of its own.
func isOf(fence dialect.Value, name string) bool {
	own := record.AsPart(fence.Get("name")).Text
	return own == "" || spelling.Slug(own) == spelling.Slug(name)
}
