package outline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

func labelField(kind *system.Kind, label string) *system.Field {
	if field := kind.Label(label); field != nil && field.Takes(schema.PlaceLabel) {
		return field
	}
	return nil
}

// commonLabel returns the label of every kind that a text spells, or "".
func commonLabel(text string) string {
	if strings.EqualFold(text, "Alias") {
		return "Aliases"
	}
	if i := slices.IndexFunc(system.CommonLabels, func(label string) bool { return strings.EqualFold(label, text) }); i >= 0 {
		return system.CommonLabels[i]
	}
	return ""
}

// nearLabel returns the label that a text misses by one typo, or "".
func nearLabel(kind *system.Kind, text string) string {
	labels := slices.Clone(system.CommonLabels)
	for _, field := range kind.All {
		if field.Takes(schema.PlaceLabel) {
			labels = append(labels, field.Labels...)
		}
	}
	if i := slices.IndexFunc(labels, func(label string) bool { return spelling.Near(spelling.Fold(text), spelling.Fold(label)) }); i >= 0 {
		return labels[i]
	}
	return ""
}

// label reads a line of the open entry as a label and its value, if it is one.
func (r *reader) label(i int) bool {
	entry, block := r.entry, r.blocks[i]
	label, value, ok := r.Label(block.Content)
	if !ok {
		field, value := r.boldLabel(entry.Kind, block.Content)
		if ok = field != nil && !entry.Has(field.Name); ok {
			r.fill(entry, field, value)
		}
		return ok
	}
	if block.Continues && r.midSentence(i) {
		first, _ := utf8.DecodeRuneInString(label.Text)
		if field := labelField(entry.Kind, label.Text); unicode.IsLower(first) || field != nil && entry.Has(field.Name) {
			return false
		}
	}
	name := label.Text
	if labelField(entry.Kind, name) == nil && commonLabel(name) == "" {
		if name = nearLabel(entry.Kind, name); name == "" || !r.suits(name, value) {
			return false
		}
		entry.Problems.Add(report.MisspeltLabel, r.Place(label.Span), "there is no label %s, so this is read as %s", report.Quote(label.Text), report.Quote(name)).
			Advise("did you mean %s?", report.Quote(name)).Replacement = name
	}
	field := labelField(entry.Kind, name)
	for _, span := range r.labelValues(i, value, field) {
		if field != nil {
			r.fill(entry, field, span)
		} else {
			r.common(entry, commonLabel(name), span)
		}
	}
	return true
}

// midSentence reports whether the line before a block is prose that an editor wrapped.
func (r *reader) midSentence(i int) bool {
	before := r.blocks[i-1]
	last, _ := utf8.DecodeLastRuneInString(r.Slice(before.Content))
	return r.from < before.Span.End && (unicode.IsLetter(last) || last == ',')
}

// suits reports whether a value could be that of a label which is still free.
// If not, "Word:" is prose, however near it is to "Ward:".
func (r *reader) suits(label string, value dsl.Span) bool {
	text := r.Part(value).Text
	if field := labelField(r.entry.Kind, label); field != nil {
		first, _, _ := strings.Cut(text, ";")
		return !r.entry.Has(field.Name) && field.Read(first).Fit > system.FitNone
	}
	if label == "Waive" {
		_, _, known := r.splitWaiver(text)
		return known
	}
	return label == "Aliases" && r.entry.Meta.Aliases == nil || label == "Replaces" && r.entry.Replaces.Text == ""
}

// boldLabel splits "**Health** 12", where the bold does the colon's work. It
// gives no field unless the value can only be that field's.
func (r *reader) boldLabel(kind *system.Kind, content dsl.Span) (*system.Field, dsl.Span) {
	inner, bold := strings.CutPrefix(r.Slice(content), "**")
	if !bold {
		return nil, content
	}
	label, rest, _ := strings.Cut(inner, "** ")
	field, value := labelField(kind, strings.TrimSuffix(label, ".")), dsl.Span{Start: content.End - len(rest), End: content.End}
	if field == nil || field.Read(r.Part(value).Text).Fit <= system.FitAny {
		return nil, content
	}
	return field, value
}

// labelValues returns a label's value with the lines that it runs onto, or
// the items of a list that stands in its place.
func (r *reader) labelValues(i int, value dsl.Span, field *system.Field) []dsl.Span {
	isLabel := func(n int) bool {
		label, _, ok := r.Label(r.blocks[n].Content)
		return ok && (labelField(r.entry.Kind, label.Text) != nil || commonLabel(label.Text) != "" || nearLabel(r.entry.Kind, label.Text) != "")
	}
	var values []dsl.Span
	for next := i + 1; next < len(r.blocks) && r.blocks[next].Kind == dsl.BlockLine && !r.taken[next] && !isLabel(next); next++ {
		block, text := r.blocks[next], r.Slice(value)
		first, _ := utf8.DecodeRuneInString(r.Slice(block.Content))
		switch {
		case block.Item && (text == "" || values != nil) && (field == nil || field.List):
			values, value = append(values, value), block.Content
		case !block.Continues || strings.Contains(r.Text[value.End:block.Content.Start], ">"):
			return append(values, value)
		case text == "":
			value = block.Content
		case field != nil && field.Type == schema.TypeProse, strings.HasSuffix(text, ";"), strings.HasSuffix(text, ","),
			unicode.IsLower(first) && (field == nil || field.List || field.Type == schema.TypeText || field.Type == schema.TypePhrase):
			value.End = block.Content.End
		default:
			return append(values, value)
		}
		r.taken[next] = true
	}
	return append(values, value)
}

// isNothing reports whether a value says that there is none.
func isNothing(text string) bool { return strings.Trim(text, "-–—") == "" }

// fill gives a field the value that a label or a cell has for it.
func (r *reader) fill(entry *Entry, field *system.Field, value dsl.Span) {
	whole := r.Part(value)
	if field.Type == schema.TypeProse || field.Type == schema.TypeText {
		whole.Span = value // with its emphasis
	}
	none := strings.EqualFold(strings.TrimSuffix(whole.Text, "."), "none") &&
		(field.List || field.Type == schema.TypeReference || field.Read(whole.Text).Value == nil)
	switch {
	case isNothing(whole.Text) || none:
	case !field.List:
		r.set(entry, field, whole, field.Read(whole.Text))
	default:
		for _, item := range r.items(entry, field, value) {
			if reading := field.Read(item.Text); r.readable(entry, field, item, reading) {
				entry.append(field, reading.Value.(string), Piece{Chapter: r.Chapter, Span: item.Span})
			} else {
				entry.Break(field.Name)
			}
		}
	}
}

// items divides a list. Words may have commas between them; a text may hold
// commas, and so may a name, which is for the linker to tell.
func (r *reader) items(entry *Entry, field *system.Field, value dsl.Span) []dsl.Part {
	separators := ";"
	if field.Type == schema.TypeWord {
		separators = ";,"
	}
	items := slices.DeleteFunc(r.Items(value, separators), func(item dsl.Part) bool { return item.Text == "" })
	if last := len(items) - 1; last >= 0 && !strings.Contains(items[last].Text, ". ") {
		items[last] = r.within(items[last], strings.TrimSuffix(items[last].Text, "."))
	}
	if len(items) == 1 && field.Type == schema.TypeText && strings.Count(items[0].Text, ", ") >= 2 && !strings.Contains(r.Slice(value), ";") {
		entry.Problems.Add(report.ListCommas, r.Place(value), "commas do not divide a list, so this is read as one item").
			Advise(`put ";" between the items, or after the only one`).Field = field.Name
	}
	return items
}
