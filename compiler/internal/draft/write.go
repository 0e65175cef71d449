package draft

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

type writer struct {
	*Layout
	strings.Builder
}

// write lays the values out. One that has no place in the layout is left out.
func (l *Layout) write() {
	l.spans = map[string]dsl.Span{}
	w := &writer{Layout: l}
	l.level = w.enclose()
	if l.kind.OnlyInRows() {
		l.level = 0
		w.tables()
	} else {
		w.head()
		w.statLine()
		w.setLine()
		w.labels()
		w.text(asItIs, "\n\n")
		w.parts()
	}
	l.Markdown = strings.TrimRight(w.String(), "\n") + "\n"
}

func asItIs(text string) string { return text }

// put writes a value's text after a prefix, and notes its place.
func (w *writer) put(name, prefix, text string) {
	w.WriteString(prefix)
	if _, placed := w.spans[name]; !placed {
		w.spans[name] = dsl.Span{Start: w.Len(), End: w.Len() + len(text)}
	}
	w.WriteString(text)
}

// wants reports whether a field has a value that is still to be written.
func (l *Layout) wants(field *system.Field) bool {
	_, placed := l.spans[field.Name]
	return !placed && l.values[field.Name] != ""
}

// enclose writes the headings that give the entry its kind, and the fields that
// only a heading can give. It returns the level below them.
func (w *writer) enclose() int {
	level := 2
	hashes := func() string {
		level++
		return strings.Repeat("#", min(level-1, 5)) + " "
	}
	if w.kind.Sections != nil {
		w.WriteString(hashes() + w.kind.Sections[0] + "\n\n")
	}
	for _, field := range w.kind.All {
		if w.wants(field) && slices.Equal(field.From, []schema.Place{schema.PlaceHeading}) {
			w.put(field.Name, hashes(), w.part(field, nil))
			w.WriteString("\n\n")
		}
	}
	return min(level, 6)
}

// part returns a value as it stands among others, where it must say by itself what it is.
func (w *writer) part(field *system.Field, among []*system.Field) string {
	value := w.values[field.Name]
	if field.Type == schema.TypeFlag && field.Read(value).Value == true {
		return field.Label
	}
	if field.List && w.kind.Separator != "" {
		return strings.Join(strings.Split(value, "; "), w.separator())
	}
	if !field.IsNumber() || strings.Trim(value, "+-0123456789./") != "" {
		return value
	}
	if field.Prefix != "" {
		return field.Prefix + " " + value
	}
	if field.Unit != "" && w.kind.Separator != "" {
		return value + " " + field.Unit
	}
	if slices.ContainsFunc(among, func(other *system.Field) bool { return other != field && other.IsNumber() && other.Prefix == "" }) {
		return field.Label + " " + value
	}
	return value
}

// separator is what stands between the parts of a head or a stat line.
func (w *writer) separator() string {
	if sign := w.kind.Separator; sign == "," || sign == ";" {
		return sign + " "
	}
	return " " + cmp.Or(w.kind.Separator, "·") + " "
}

func (w *writer) flags(fields []*system.Field) {
	for _, field := range fields {
		if field.Type == schema.TypeFlag && w.wants(field) {
			w.put(field.Name, " (", w.part(field, nil))
			w.WriteString(")")
		}
	}
}

func (w *writer) head() {
	w.put(Name, strings.Repeat("#", w.level)+" ", w.values[Name])
	w.flags(w.kind.InHead)
	for _, field := range w.kind.InHead {
		if w.wants(field) {
			w.put(field.Name, w.separator(), w.part(field, w.kind.InHead))
		}
	}
	w.WriteString("\n\n")
}

func (w *writer) statLine() {
	before := ""
	for _, field := range w.kind.InStatLine {
		if w.wants(field) {
			w.put(field.Name, before, w.part(field, w.kind.InStatLine))
			before = w.separator()
		}
	}
	if before != "" {
		w.WriteString("\n\n")
	}
}

// setLine writes the line of set form that says the most about the values.
func (w *writer) setLine() {
	var best *system.SetForm
	for _, form := range w.kind.Forms {
		if w.suits(form) && (best == nil ||
			cmp.Or(len(form.Set)+len(form.Fields)-len(best.Set)-len(best.Fields), len(form.Set)-len(best.Set)) > 0) {
			best = form
		}
	}
	if best == nil {
		return
	}
	w.WriteString("*")
	rest := best.Wording
	for _, field := range best.Fields {
		before, gap, _ := strings.Cut(rest, "{")
		_, rest, _ = strings.Cut(gap, "}")
		if field.Type == schema.TypeFlag {
			w.put(field.Name, before, strings.ToLower(w.part(field, nil)))
		} else {
			w.put(field.Name, before, w.values[field.Name])
		}
	}
	w.WriteString(rest)
	for field := range best.Set {
		w.put(field.Name, "", "")
	}
	w.flags(best.Flags)
	w.WriteString("*\n\n")
}

func (w *writer) suits(form *system.SetForm) bool {
	for field, implied := range form.Set {
		if !reflect.DeepEqual(field.Read(w.values[field.Name]).Value, implied) {
			return false
		}
	}
	return !slices.ContainsFunc(form.Fields, func(field *system.Field) bool { return !w.wants(field) })
}

func (w *writer) labels() {
	for _, field := range w.kind.All {
		if w.wants(field) && field.Takes(schema.PlaceLabel) {
			w.put(field.Name, field.Label+": ", w.labelled(field))
			w.followers(field, asItIs)
			w.WriteString("\n\n")
		}
	}
}

// followers writes after a value those that have no other place: in brackets, unless it is a word or has its own.
func (w *writer) followers(leader *system.Field, escape func(string) string) {
	for _, field := range w.kind.All {
		if field.Follows != leader.Name || field.In != leader || !w.wants(field) || field.Takes(schema.PlaceLabel) {
			continue
		}
		before, value, after := w.following(field)
		w.put(field.Name, before, escape(value))
		w.followers(field, escape)
		w.WriteString(after)
	}
}

func (w *writer) following(field *system.Field) (before, value, after string) {
	before, value, after = " (", w.values[field.Name], ")"
	if field.Type == schema.TypeWord || strings.Contains(value, "(") {
		before, after = " ", ""
	} else if field.IsNumber() && strings.Trim(value, "+-0123456789./,") == "" {
		if field.Signed && !strings.ContainsAny(value, "+-") {
			value = "+" + value
		}
		value = strings.TrimSpace(value + " " + field.Unit)
	}
	return before, value, after
}

func (w *writer) labelled(field *system.Field) string {
	value := w.values[field.Name]
	if field.List && field.Separator != "" {
		return strings.ReplaceAll(value, "; ", field.Separator+" ")
	}
	if field.List && field.Type == schema.TypeText && strings.Contains(value, ", ") && !strings.Contains(value, ";") {
		return value + ";" // one item, though it has commas
	}
	return value
}

// text writes the entry's text, then a sentence for each value that only the text can give.
func (w *writer) text(escape func(string) string, gap string) {
	before := ""
	if w.values[Text] != "" {
		w.put(Text, "", escape(w.values[Text]))
		before = gap
	}
	for _, field := range w.kind.All {
		if !w.wants(field) || !field.Takes(schema.PlaceProse) || len(field.Wordings) == 0 {
			continue
		}
		// A text that gives the value already would win over the sentence.
		if found, _ := field.Search(&system.Prose{Text: w.values[Text]}); found == nil || field.List {
			w.put(field.Name, before, escape(w.sentence(field)))
			before = " "
		}
	}
}

func (w *writer) sentence(field *system.Field) string {
	return strings.Replace(field.Wordings[0], "{}", w.values[field.Name], 1) + "."
}

// parts writes each field of parts under its heading, which the first may do without.
func (w *writer) parts() {
	headed := false
	for _, field := range w.kind.All {
		if field.Type != schema.TypeParts || !w.wants(field) {
			continue
		}
		if !strings.HasSuffix(w.String(), "\n\n") {
			w.WriteString("\n\n")
		}
		openings := slices.DeleteFunc(slices.Clone(w.kind.All), func(other *system.Field) bool {
			return other.In != field || !w.wants(other)
		})
		if headed = headed || !field.HeadingOptional || len(openings) > 0; headed {
			w.WriteString(strings.Repeat("#", min(w.level+1, 6)) + " " + field.Label + "\n\n")
		}
		for _, opening := range openings {
			w.put(opening.Name, "", w.values[opening.Name])
			w.WriteString("\n\n")
		}
		w.put(field.Name, "", w.values[field.Name])
		headed = true
	}
}
