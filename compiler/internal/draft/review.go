package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A review gathers the diagnostics of a layout.
type review struct {
	*Layout
	game *system.System
	// entry is what the layout was read as, or nil.
	entry  *outline.Entry
	source *dsl.Source
	found  []dsl.Diagnostic
}

func (r *review) add(code report.Code, field, hint, format string, args ...any) {
	d := r.source.Diagnostic(cmp.Or(r.spans[field], r.spans[Name]), code.Severity, code.Name, fmt.Sprintf(format, args...))
	d.Field, d.Hint = field, hint
	r.found = append(r.found, d)
}

func (r *review) mentions(field string) bool {
	return slices.ContainsFunc(r.found, func(d dsl.Diagnostic) bool { return d.Field == field })
}

// Review gives each of the compiler's diagnostics its field, and adds those
// that only a form can have: a value that was not read as what it was given for.
func (l *Layout) Review(game *system.System, file string, entries []*outline.Entry, diagnostics []dsl.Diagnostic) []dsl.Diagnostic {
	r := &review{Layout: l, game: game, source: dsl.NewSource(file, l.Markdown)}
	if len(entries) > 0 {
		r.entry = entries[0]
	}
	if r.adoptAll(diagnostics); r.entry == nil {
		r.unread()
	} else {
		r.compare(r.entry)
		r.strays(entries[1:])
	}
	return r.found
}

func (r *review) adoptAll(diagnostics []dsl.Diagnostic) {
	if r.nameless {
		r.add(report.BadID, Name, "", "it needs a name")
	}
	for _, d := range diagnostics {
		if r.wantedBy(d) == nil {
			r.adopt(d)
		}
	}
	for _, d := range diagnostics {
		r.askFor(r.wantedBy(d), d)
	}
}

// adopt leaves out what the review says better: the compiler tells a writer
// where to type a field, and a form has one place for each.
func (r *review) adopt(d dsl.Diagnostic) {
	if d.Code == report.MissingField.Name || r.entry == nil && d.Code == report.AlmostEntry.Name {
		return
	}
	if _, placed := r.spans[d.Field]; !placed && r.kind.Field(d.Field) == nil && d.File == r.source.File {
		d.Field = r.fieldAt(d)
	}
	field := r.kind.Field(d.Field)
	switch {
	case d.Field == Name && (d.Code == report.UnknownPart.Name || r.nameless && d.Code == report.Duplicate.Name):
		return
	case d.Field == Name && !slices.Contains([]string{report.Duplicate.Name, report.BadID.Name, report.Limit.Name}, d.Code):
		d.Field = "" // a rule about the whole entry points at its name
	case field != nil && d.Code == report.UnknownPart.Name:
		d.Message = fmt.Sprintf("this game has no %s %s", field.Noun(), report.Quote(r.values[field.Name]))
		if d.Replacement == "" {
			d.Hint = "write " + field.Expects()
		}
	}
	if d.Field != Text {
		d.Hint = withoutLayout(d.Hint)
	}
	r.found = append(r.found, d)
}

func (r *review) fieldAt(d dsl.Diagnostic) string {
	for name, span := range r.spans {
		first, last := r.source.Diagnostic(span, "", "", ""), r.source.Diagnostic(dsl.Span{Start: span.End, End: span.End}, "", "", "")
		if at := []int{d.Line, d.Column}; slices.Compare(at, []int{first.Line, first.Column}) >= 0 &&
			slices.Compare(at, []int{last.Line, last.Column}) < 0 {
			return name
		}
	}
	return ""
}

// missing asks for a field. The empty fields that it is derived from will do as well, so they get the same message.
func (r *review) missing(field *system.Field) {
	either, wanted := []*system.Field{field}, field.Noun()
	for _, other := range r.kind.All {
		if other != field && field.Derive != nil && slices.Contains(field.Derive.Reads, other.Name) && r.values[other.Name] == "" {
			either, wanted = append(either, other), wanted+" or its "+other.Noun()
		}
	}
	for _, f := range either {
		r.add(report.MissingField, f.Name, "", "this %s needs its %s", strings.ToLower(r.kind.Title), wanted)
	}
}

// lacking asks for an empty field, if the entry needs it.
func (r *review) lacking(field *system.Field) {
	if origin := r.entry.Origins[field.Name]; origin.Broken && origin.Chapter == nil && (field.Required || field.RequiredWhen != nil) {
		r.missing(field)
	}
}

func (r *review) unreadable(field *system.Field) {
	r.add(report.BadValue, field.Name, "write "+field.Expects(),
		"%s cannot be read as the %s", report.Quote(r.values[field.Name]), field.Noun())
}

// unread says why there is no entry.
func (r *review) unread() {
	for _, field := range r.kind.All {
		switch value := r.values[field.Name]; {
		case value == "" && field.Required && !field.Derivable:
			r.missing(field)
		case value != "" && !field.List && field.Parts == nil && field.Read(value).Value == nil:
			r.unreadable(field)
		}
	}
	if !report.HasError(r.found) {
		r.add(report.MissingField, "", "fill in more of its fields",
			"this is too little for a book to read as one of its %s", strings.ToLower(r.kind.Plural))
	}
}

func (r *review) compare(entry *outline.Entry) {
	if name := dialect.Plain(r.values[Name]); entry.Name != name && !r.mentions(Name) {
		r.add(report.BadValue, Name, "leave out the signs that divide it",
			"a book would read only %s as the name", report.Quote(entry.Name))
	}
	for _, field := range r.kind.All {
		value, origin := r.values[field.Name], entry.Origins[field.Name]
		span, placed := r.spans[field.Name]
		switch {
		case r.mentions(field.Name):
		case value == "":
			r.lacking(field)
		case !placed && field.Takes(schema.PlaceLine): // the line waits for its other fields
		case !placed:
			r.unplaced(field, entry)
		case !origin.Broken && entry.Fields[field.Name] == nil && field.Takes(schema.PlaceLabel): // "none"
		case origin.Chapter == nil || span.End > span.Start && (origin.Span.End <= span.Start || origin.Span.Start >= span.End):
			r.add(report.BadValue, field.Name, "write "+field.Expects(),
				"a book would not read %s as the %s", report.Quote(value), field.Noun())
		}
	}
}

// unplaced reports a value that can only be found elsewhere, unless it is.
func (r *review) unplaced(field *system.Field, entry *outline.Entry) {
	if found := entry.Fields[field.Name]; found != nil &&
		(typed(found) == r.values[field.Name] || typed(found) == typed(field.Read(r.values[field.Name]).Value)) {
		return
	}
	home := Text
	if field.In != nil {
		home = field.In.Noun()
	}
	r.add(report.BadValue, field.Name, "change it there, or leave this empty",
		"the %s is read from the %s, which does not say %s", field.Noun(), home, report.Quote(r.values[field.Name]))
}

// strays reports a text that runs beyond its entry.
func (r *review) strays(others []*outline.Entry) {
	if len(others) > 0 {
		r.add(report.BadValue, Text, "make one entry at a time", "the text holds another entry, %s", report.Quote(others[0].Name))
		return
	}
	for _, block := range dialect.ParseChapter(r.source).Blocks {
		if block.Kind == dialect.BlockHeading && block.Level <= r.level && block.Span.Start > r.spans[Name].End {
			hint := fmt.Sprintf("start a heading with %s, and leave a blank line above a line of dashes",
				strings.Repeat("#", min(r.level+1, 6)))
			r.add(report.BadValue, Text, hint,
				"the heading %s would end the entry", report.Quote(r.source.Text[block.Content.Start:block.Content.End]))
			return
		}
	}
}

// Mistaken reports that a build would read the layout as other entries than its own.
func (l *Layout) Mistaken(file string, entries []*outline.Entry) []dsl.Diagnostic {
	r := &review{Layout: l, source: dsl.NewSource(file, l.Markdown)}
	if len(entries) > 0 && entries[0].Kind == l.kind {
		r.strays(entries[1:])
	} else {
		r.add(report.AmbiguousKind, "", "fill in a field that only they have",
			"a book would not know this for one of its %s", strings.ToLower(l.kind.Plural))
	}
	return r.found
}
