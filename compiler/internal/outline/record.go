package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A record is what stands where in one entry, as the writer put it. A reader
// makes it and [bind] fits it to its kind; neither changes it after that.
type record struct {
	kind *system.Kind
	// alsoFits has the other kinds that suit it as well.
	alsoFits []*system.Kind
	name     dialect.Part
	above    headings
	// head has the parts after the name.
	head, statLine []dialect.Part
	form           *formMatch
	labels         []labelled
	body           []Piece
	// gained says that format 1 read some of it as prose, and wasProse that it read all of it so.
	gained, wasProse bool
	// lines has the head and the stat line, if they are to be given dots.
	lines []Line
	// problems has what the reader remarked on within it.
	problems report.List

	// start is where its head starts.
	start int
	// It stands in the place of a section, or in a table that is one of rows.
	section  *Section
	table    *Table
	rows     *system.RowTable
	nameCell dsl.Span
}

// A labelled is a value with the label, or the column, that says what it is.
type labelled struct {
	// label is that of field or, with none, one of [system.CommonLabels].
	label string
	field *system.Field
	value dialect.Part
	// items has the value divided, if it is a list.
	items []dialect.Part
	// none says that the value is a dash, or "none".
	none bool
	// keyed says that front matter or a fence gives it, which may repeat the text. Only those give parts.
	keyed bool
	parts []namedText
}

type namedText struct {
	name dialect.Part
	text dsl.Span
}

// gives reports whether the record says anything of a field, even wrongly.
func (r *record) gives(field *system.Field) bool {
	suits := func(fields []*system.Field) func(dialect.Part) bool {
		return func(part dialect.Part) bool { suited, _ := system.Best(fields, part.Text, nil); return suited == field }
	}
	return slices.ContainsFunc(r.labels, func(l labelled) bool { return !l.none && l.field == field }) ||
		slices.ContainsFunc(r.head, suits(r.kind.InHead)) || slices.ContainsFunc(r.statLine, suits(r.kind.InStatLine)) ||
		r.form != nil && (slices.Contains(r.form.Fields, field) || r.form.Set[field] != nil)
}

// add notes the value that a label or a cell has.
func (r *record) add(doc *dialect.Document, label string, value dsl.Span) {
	field := r.kind.Label(label)
	l := labelled{label: label, field: field, value: doc.Part(value)}
	switch {
	case isNothing(l.value.Text) || field != nil && saysNone(field, l.value.Text):
		l.none = true
	case field == nil:
		l.items = doc.Items(value, ";")
	case field.Type == schema.TypeProse || field.Type == schema.TypeText:
		l.value.Span = value // with its emphasis
	}
	if field != nil && field.List {
		l.items = items(doc, field, value)
	}
	r.labels = append(r.labels, l)
}

// isNothing reports whether a value says that there is none.
func isNothing(text string) bool { return strings.Trim(text, "-–—") == "" }

func saysNone(field *system.Field, text string) bool {
	return strings.EqualFold(strings.TrimSuffix(text, "."), "none") &&
		(field.List || field.Type == schema.TypeReference || field.Read(text).Value == nil)
}

// items divides a list. Words may have commas between them; a text may hold
// commas, and so may a name, which is for the linker to tell.
func items(doc *dialect.Document, field *system.Field, value dsl.Span) []dialect.Part {
	separators := ";"
	if field.Separator != "" {
		separators += field.Separator
	} else if field.Type == schema.TypeWord {
		separators = ";,"
	}
	items := slices.DeleteFunc(doc.Items(value, separators), func(item dialect.Part) bool { return item.Text == "" })
	if last := len(items) - 1; last >= 0 && !strings.Contains(items[last].Text, ". ") {
		items[last] = subPart(doc, items[last], strings.TrimSuffix(items[last].Text, "."))
	}
	return items
}

// subPart returns a stretch of a part's text, with its own span if the source has it as it is.
func subPart(doc *dialect.Document, part dialect.Part, text string) dialect.Part {
	if at := strings.Index(doc.Slice(part.Span), text); at >= 0 {
		return dialect.Part{Span: dsl.Span{Start: part.Span.Start + at, End: part.Span.Start + at + len(text)}, Text: text}
	}
	return dialect.Part{Span: part.Span, Text: text}
}
