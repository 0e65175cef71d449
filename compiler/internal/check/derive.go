package check

import (
	"fmt"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

// Complete gives entries their flags and derived values, and reports the
// required ones that are still missing. Problems are the system's own.
func Complete(game *system.System, entries []*outline.Entry, problems *report.List) {
	r := newRunner(game, problems)
	for _, entry := range entries {
		r.derive(entry)
		r.require(entry)
	}
}

func (r *runner) derive(entry *outline.Entry) {
	for _, field := range entry.Kind.All {
		if _, given := entry.Origins[field.Name]; !given && field.Type == schema.TypeFlag {
			entry.Fields[field.Name] = false
		}
	}
	for _, field := range entry.Kind.Derived {
		if entry.Has(field.Name) {
			continue
		}
		value, broken := r.run(field.Derive, entry, nil)
		if broken {
			entry.Break(field.Name)
		}
		if value == nil {
			continue
		}
		typed := convert(field, value)
		if typed == nil {
			r.fail(field.Derive, entry, fmt.Errorf("it gives %s, but %s is %s", expression.Print(value), field.Name, field.Expects()))
			entry.Break(field.Name)
			continue
		}
		if field.Type == schema.TypeReference {
			if entry.Named == nil {
				entry.Named = map[string]any{}
			}
			entry.Named[field.Name] = value
		}
		if origin, given := entry.Origins[field.Name]; !given || origin.Broken || !expression.Equal(entry.Fields[field.Name], typed) {
			entry.Fields[field.Name], entry.Meta.Derived = typed, append(entry.Meta.Derived, field.Name)
			delete(entry.Origins, field.Name)
		}
	}
}

// convert gives the result of an expression the type of a field, or returns nil.
func convert(field *system.Field, value any) any {
	one := func(value any) any {
		if target, isEntry := value.(*outline.Entry); field.Type == schema.TypeReference {
			if !isEntry || target.Kind.Name != field.Kind {
				return nil
			}
			return target.ID
		}
		return field.Read(expression.Print(value)).Value
	}
	if !field.List {
		return one(value)
	}
	items := []string{}
	for _, value := range expression.Items(value) {
		item, ok := one(value).(string)
		if !ok {
			return nil
		}
		items = append(items, item)
	}
	return items
}
