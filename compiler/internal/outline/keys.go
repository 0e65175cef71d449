package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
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

// asPart returns a value as one part: a list has commas between its items, and a key stands before its value.
func asPart(value dialect.Value) dialect.Part {
	if value.Items == nil && value.Pairs == nil {
		return dialect.Part{Span: value.Span, Text: dialect.Plain(value.Text)}
	}
	texts := lists.Map(value.Items, func(item dialect.Value) string { return asPart(item).Text })
	for _, pair := range value.Pairs {
		texts = append(texts, pair.Key.Text+" "+asPart(pair.Value).Text)
	}
	return dialect.Part{Span: value.Span, Text: strings.Join(texts, ", ")}
}

// addPairs notes what a mapping says of the entry.
func (r *record) addPairs(doc *dialect.Document, mapping dialect.Value) {
	for _, pair := range fieldPairs(r.kind, mapping) {
		field := r.kind.Label(pair.Key.Text)
		l := labelled{label: field.Label, field: field, value: asPart(pair.Value), keyed: true}
		l.none = isNothing(l.value.Text) || saysNone(field, l.value.Text)
		for _, item := range pair.Value.List() {
			switch name := item.Get("name"); {
			case field.Parts != nil && name.Text != "":
				l.parts = append(l.parts, namedText{asPart(name), cmp.Or(item.Get("desc").Span, item.Get("text").Span, item.Get("description").Span)})
			case field.List && pair.Value.Items == nil && doc.Slice(item.Span) == item.Text:
				l.items = items(doc, field, item.Span)
			case field.List && item.Text != "":
				l.items = append(l.items, asPart(item))
			}
		}
		r.gained, r.labels = r.gained || !r.gives(field), append(r.labels, l)
	}
	for _, key := range []string{"Aliases", "Alias", "Replaces", "Waive"} {
		for _, item := range mapping.Get(key).List() {
			if part := asPart(item); part.Text != "" && part.Text != r.name.Text {
				r.labels = append(r.labels, labelled{label: commonLabel(key), value: part, items: []dialect.Part{part}})
			}
		}
	}
}

// fenceKind returns the kind that a fence's keys show, as labels would, or nil.
func (l *lines) fenceKind(fence dialect.Value) *system.Kind {
	var matches []match
	for _, kind := range l.kinds {
		m := match{kind: kind, filled: map[*system.Field]bool{}}
		for _, pair := range fieldPairs(kind, fence) {
			m.count(kind.Label(pair.Key.Text))
		}
		if m.supplied = m.labelled; m.isLabelled() {
			matches = append(matches, m)
		}
	}
	if matches == nil {
		return nil
	}
	return bestOf(matches)[0].kind
}

// isOf reports whether a fence has a name, or else none of its own.
func isOf(fence dialect.Value, name string) bool {
	own := asPart(fence.Get("name")).Text
	return own == "" || spelling.Slug(own) == spelling.Slug(name)
}

// fence reads a statblock fence as the open entry's fields, or else as an entry of its own.
func (r *reader) fence(block dialect.Block) bool {
	fence := *block.Record
	if r.entry == nil || !isOf(fence, r.entry.name.Text) || fieldPairs(r.entry.kind, fence) == nil {
		kind, name := r.fenceKind(fence), asPart(fence.Get("name"))
		if kind == nil || name.Text == "" || block.Nested || r.refused[block.Span.Start] {
			return false
		}
		entry := &record{kind: kind, name: name, start: block.Span.Start, gained: true, wasProse: true}
		r.openRecord(entry, dsl.Span{Start: block.Span.Start, End: block.Span.Start}, r.innerLevel())
		r.bold = true
	}
	r.entry.addPairs(r.Document, fence)
	return true
}
