package draft

import (
	"reflect"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A Reader compiles values as an entry by itself. The entry is nil if they make none.
type Reader func(values map[string]string) (*Layout, *outline.Entry)

// Restate changes, within the given text, each value that the entry has from its text: with an upkeep of 4,
// "Upkeep 3." becomes "Upkeep 4.", and the field is left empty. A value that the writer changed in the text too is left alone.
func (w *Written) Restate(given map[string]string, read Reader) {
	found := slices.DeleteFunc(slices.Clone(w.entry.Kind.All), func(field *system.Field) bool {
		isOneValue := !field.List && field.Parts == nil && field.Type != schema.TypeFlag && field.Type != schema.TypePhrase
		return !isOneValue || given[field.Name] == "" || w.Values[field.Name] != "" || w.entry.Origins[field.Name].Chapter == nil
	})
	wanted := map[*system.Field]string{}
	for _, field := range found {
		wanted[field], given[field.Name] = tidy(w.entry.Kind, field.Name, given[field.Name]), ""
	}
	for _, field := range found {
		if w.restate(field, wanted[field], given, read) {
			delete(wanted, field)
		}
	}
	for field, value := range wanted {
		given[field.Name] = value
	}
}

// restate reports whether the given values now have a field's value within them.
func (w *Written) restate(field *system.Field, value string, given map[string]string, read Reader) bool {
	meant := field.Read(dialect.Plain(value)).Value
	layout, entry := read(given)
	if meant == nil || entry == nil || entry.Origins[field.Name].Chapter == nil {
		return false
	} else if has := entry.Fields[field.Name]; !reflect.DeepEqual(has, w.entry.Fields[field.Name]) || reflect.DeepEqual(has, meant) {
		return reflect.DeepEqual(has, meant)
	}
	holder := Text
	if field.In != nil && given[field.In.Name] != "" {
		holder = field.In.Name
	}
	was := given[holder]
	if text, holds := layout.replaced(holder, entry.Origins[field.Name].Span, value); holds {
		given[holder] = text
		if _, entry = read(given); entry != nil && reflect.DeepEqual(entry.Fields[field.Name], meant) {
			return true
		}
	}
	given[holder] = was
	return false
}

// replaced returns a value with other words in a place of the layout, and false if that place is not within it.
func (l *Layout) replaced(name string, at dsl.Span, words string) (string, bool) {
	whole := l.spans[name]
	if !contains(whole, at) {
		return "", false
	}
	text := l.Markdown[whole.Start:at.Start] + words + l.Markdown[at.End:whole.End]
	if l.level == 0 {
		text = cellEscaped.Replace(text)
	}
	return text, true
}
