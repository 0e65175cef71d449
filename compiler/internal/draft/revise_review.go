package draft

import (
	"reflect"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

// Find returns the revised entry among the chapters of the revised book, or nil.
func (v *Revision) Find(chapters []*outline.Chapter) *outline.Entry {
	for _, chapter := range chapters {
		for _, entry := range chapter.Entries {
			if chapter.Path == v.was.Chapter.Path && entry.Kind.Name == v.kind.Name && v.holds(entry.At.Span.Start) {
				return entry
			}
		}
	}
	return nil
}

func (v *Revision) holds(offset int) bool {
	return slices.ContainsFunc(v.lines, func(lines dsl.Span) bool { return lines.Start <= offset && offset < lines.End })
}

// Review is [Layout.Review] for the revised book. It also returns the diagnostics that are about the rest of the book.
func (v *Revision) Review(game *system.System, chapters []*outline.Chapter, diagnostics []dsl.Diagnostic) (own, others []dsl.Diagnostic) {
	r := &review{Layout: v.Layout, game: game, entry: v.Find(chapters), source: dsl.NewSource(v.was.Chapter.Source.File, v.Markdown)}
	for _, d := range diagnostics {
		if d.File == r.source.File && slices.ContainsFunc(v.lines, func(lines dsl.Span) bool {
			first, _ := r.source.Line(lines.Start)
			last, _ := r.source.Line(max(lines.Start, lines.End-1))
			return first <= d.Line && d.Line <= last
		}) {
			own = append(own, d)
		} else {
			others = append(others, d)
		}
	}
	hint := "make this change in " + v.was.Chapter.Path
	for _, name := range v.names() {
		if refusal := v.refusals[name]; refusal != "" {
			r.add(report.BadValue, name, hint, "the form cannot change this, since %s", refusal)
		}
	}
	if r.adoptAll(own); r.entry == nil {
		r.unread()
	} else if now, err := Open(r.entry, chapters); err != nil {
		r.add(report.BadValue, Name, hint, "%s", err)
	} else {
		v.compare(r, now, hint)
	}
	return r.found, others
}

func (v *Revision) names() []string {
	return append([]string{Name, Text}, lists.Map(v.kind.All, func(field *system.Field) string { return field.Name })...)
}

// compare reports each value that the revised entry does not have as it was given.
func (v *Revision) compare(r *review, now *Written, hint string) {
	for _, field := range v.kind.All {
		if v.values[field.Name] == "" && !r.mentions(field.Name) {
			r.lacking(field)
		}
	}
	for _, name := range v.names() {
		field, wanted, got := v.kind.Field(name), v.values[name], now.Values[name]
		isFoundElsewhere := field != nil && got == "" && now.entry.Origins[name].Chapter != nil && now.entry.Fields[name] != nil
		switch {
		case isFoundElsewhere && wanted != "" && !means(field, wanted, got, now.entry):
			r.unplaced(field, now.entry)
		case r.mentions(name) || v.nameless || letters.OneLine(wanted) == letters.OneLine(got):
		case name == Name && dialect.Plain(wanted) == got, field != nil && means(field, wanted, got, now.entry):
		case field != nil && wanted != "" && !field.List && field.Parts == nil && field.Read(wanted).Value == nil:
			r.unreadable(field)
		case report.HasError(r.found): // which may be why
		case name == Text:
			r.add(report.BadValue, name, "give values in their own fields, and leave out headings; or "+hint,
				"a book would read some of this text as something else")
		case got == "":
			r.add(report.BadValue, name, hint, "as the entry is laid out, a book would not read this")
		default:
			r.add(report.BadValue, name, hint, "as the entry is laid out, a book would read this as %s", report.Quote(got))
		}
	}
	if !report.HasError(r.found) && now.entry.ID != v.was.entry.ID {
		r.add(report.BadID, Name, hint, "the entry would lose its id, %s", v.was.entry.ID)
	}
	if !report.HasError(r.found) && len(now.Chapter.Entries) != len(v.was.Chapter.Entries) {
		r.add(report.BadValue, Text, "make one entry at a time", "with this change the chapter would not have the same entries")
	}
}

var listSigns = strings.NewReplacer(",", "", ";", "", ".", "", " ", "")

// means reports whether what a field was given is what the entry has, in other words.
func means(field *system.Field, wanted, got string, entry *outline.Entry) bool {
	value := entry.Fields[field.Name]
	switch {
	case wanted == "":
		return false
	case field.Parts != nil:
		return reflect.DeepEqual(splitParts(wanted), splitParts(got))
	case field.List:
		return strings.EqualFold(listSigns.Replace(dialect.Plain(wanted)), listSigns.Replace(dialect.Plain(got)))
	}
	return value != nil && (reflect.DeepEqual(field.Read(dialect.Plain(wanted)).Value, value) || typed(value) == dialect.Plain(wanted))
}
