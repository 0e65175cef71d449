package search

import (
	"strings"

	"github.com/rulewright/rulewright/internal/display"
	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/schema"
)

// addFields gives a document the words of the values of an entry, or of one of its parts.
func (r reading) addFields(d *document, fields []schema.Field, values map[string]any) {
	for i := range fields {
		if value, ok := values[fields[i].Name]; ok {
			r.addField(d, &fields[i], value)
		}
	}
}

func (r reading) addField(d *document, field *schema.Field, value any) {
	switch value := value.(type) {
	case schema.Roll:
		d.values = append(d.values, value.Text)
	case schema.Phrase:
		d.values = append(d.values, value.Text)
	case []schema.Part:
		texts := []string{d.text}
		for _, part := range value {
			texts, d.leads = append(texts, plain(part.Markdown())), append(d.leads, part.Name)
		}
		d.text = strings.TrimSpace(strings.Join(texts, " "))
		for _, part := range value {
			r.addFields(d, field.Fields, part.Fields)
		}
	case bool:
		if value {
			d.values = append(d.values, field.Label)
		}
	case []string:
		for _, item := range value {
			r.addField(d, field, item)
		}
	case string:
		if field.Type == schema.TypeProse {
			d.text = strings.TrimSpace(d.text + " " + field.Label + ": " + plain(value))
		} else {
			d.values = append(d.values, r.show(field, value))
		}
	}
}

// statLine is what an entry prints in its head and under it. For a kind that has neither, it
// is the first few short values: those of its list's columns, if it declares any.
func (r reading) statLine(kind *schema.Kind, entry *schema.Entry) string {
	const mostParts, longestPart = 4, 40
	parts := make([]string, 0, 8)
	for _, names := range [][]string{kind.Head, kind.StatLine} {
		for _, name := range names {
			if part := r.show(kind.Field(name), entry.Fields[name]); part != "" {
				parts = append(parts, part)
			}
		}
	}
	if len(kind.Head)+len(kind.StatLine) == 0 {
		for _, field := range display.Summary(kind) {
			if part := r.show(field, entry.Fields[field.Name]); part != "" && fold.Length(part) <= longestPart && len(parts) < mostParts {
				parts = append(parts, part)
			}
		}
	}
	return strings.Join(parts, " · ")
}

// show prints a value so that it can be read without its label beside it.
func (r reading) show(field *schema.Field, value any) string {
	if field == nil {
		return ""
	}
	switch value := value.(type) {
	case int:
		return r.show(field, float64(value))
	case float64:
		number := display.Decimal(value)
		if field.Signed && value >= 0 {
			number = "+" + number
		}
		return labelled(field, number)
	case schema.Roll:
		return labelled(field, value.Text)
	case bool:
		if value {
			return field.Label
		}
	case schema.Phrase:
		return value.Text
	case []string:
		var items []string
		for _, item := range value {
			items = append(items, r.show(field, item))
		}
		return strings.Join(items, "; ")
	case string:
		if field.Type == schema.TypeReference {
			return r.nameOf(value)
		}
		if field.Type == schema.TypeProse {
			return plain(value)
		}
		return value
	}
	return ""
}

func labelled(field *schema.Field, amount string) string {
	if field.Prefix == "" && field.Unit == "" {
		return field.Label + " " + amount
	}
	return strings.TrimSpace(field.Prefix + " " + amount + " " + field.Unit)
}
