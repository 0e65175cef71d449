package draft

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// A reviser keeps these places up to date beside those of the values. No field can have their names.
const (
	ownLines    = " lines"
	endOfHead   = " head"
	endOfFields = " fields"
	endOfKeys   = " keys"
	endOfEntry  = " end"
	// added is a part that is new, among others that keep their places.
	added = " added"
	// wholePair, before a field's name, is its key and all its value, and blankFor the empty place that it could have.
	wholePair = " pair "
	blankFor  = " blank "
)

// A Revision is a chapter in which one entry has been given other values.
//
// Writers lay entries out in many ways, so each edit is only the likeliest one.
// [Revision.Review] reads the entry back, and refuses what did not come out as it was meant.
type Revision struct {
	*Layout
	was *Written
	// refusals says, by value, why only the chapter can change it.
	refusals map[string]string
	lines    []dsl.Span
}

type reviser struct {
	*Revision
	splicer
	// writer says how a value is spelt in each place.
	writer *writer
}

// Revise changes the entry's chapter as little as gives it some values. One that was
// written and is now left empty gets what the rules expect, if they expect anything.
func (w *Written) Revise(given, expected map[string]string) *Revision {
	layout := New(w.entry.Kind, given)
	for name, value := range expected {
		field, was := w.entry.Kind.Field(name), w.Values[name]
		switch {
		case field == nil || layout.values[name] != "" || was == "":
		case reflect.DeepEqual(field.Read(was).Value, field.Read(value).Value):
			layout.values[name] = was
		case field.Signed && !strings.HasPrefix(value, "-"):
			layout.values[name] = "+" + value
		default:
			layout.values[name] = tidy(layout.kind, name, value)
		}
	}
	r := &reviser{Revision: &Revision{Layout: layout, was: w, refusals: map[string]string{}}, writer: &writer{Layout: layout}}
	r.splicer = splicer{text: w.Chapter.Source.Text, quote: w.quote, spots: w.landmarks()}
	changed := slices.DeleteFunc(slices.Clone(r.kind.All), func(field *system.Field) bool { return !r.changes(field.Name) })
	changed = r.setLine(changed)
	// What is taken out goes last, since it may be what another is put beside.
	for _, field := range changed {
		if field.Parts == nil && r.values[field.Name] != "" {
			r.setField(field)
		}
	}
	r.setName()
	r.setText()
	for _, field := range changed {
		if field.Parts == nil && r.values[field.Name] == "" {
			r.removeField(field)
		}
	}
	for _, field := range changed {
		if field.Parts != nil {
			r.setParts(field)
		}
	}
	r.Markdown, r.spans, r.lines = r.text, map[string]dsl.Span{}, r.spots[ownLines]
	for name, spots := range r.spots {
		if _, given := r.values[name]; given && len(spots) > 0 {
			r.spans[name] = dsl.Span{Start: spots[0].Start, End: max(spots[0].End, spots[len(spots)-1].End)}
		}
	}
	return r.Revision
}

// Removed returns the chapter without the entry, or "" if it has nothing else but
// front matter. What footnotes and links refer to stays, since others may use it.
func (w *Written) Removed() string {
	s := splicer{text: w.Chapter.Source.Text, quote: w.quote}
	front, kept := w.frontMatter(), ""
	for _, lines := range slices.Backward(w.lines) {
		if lines == front {
			continue
		}
		for _, block := range w.Chapter.Blocks {
			if block.Kind == dialect.BlockDefinition && contains(lines, block.Span) {
				kept += w.source(block.Span)
			}
		}
		if kept != "" {
			s.replace(lines, kept)
		} else {
			s.removeLines(dsl.Span{Start: lines.Start, End: max(lines.Start, lines.End-1)})
		}
	}
	if rest := strings.TrimSpace(s.text[min(front.End, len(s.text)):]); rest == strings.TrimSpace(kept) {
		return ""
	}
	if stated := w.Chapter.FrontMatter.Get("kind"); stated.Text != "" && len(w.Chapter.Entries) == 1 {
		s.removeLines(stated.Span) // or what is left would be taken for such an entry
	}
	return s.text
}

// landmarks returns a copy of the values' places, with those at which others can be added.
func (w *Written) landmarks() map[string][]dsl.Span {
	spots := maps.Clone(w.spots)
	for name := range spots {
		spots[name] = slices.Clone(spots[name])
	}
	mark := func(name string, at int) {
		if spots[name] == nil || spots[name][0].Start < at {
			spots[name] = []dsl.Span{{Start: at, End: at}}
		}
	}
	spots[ownLines] = slices.Clone(w.lines)
	mark(endOfEntry, w.lines[0].Start+len(strings.TrimSuffix(w.source(w.lines[0]), "\n")))
	if w.head != (dsl.Span{}) {
		mark(endOfHead, w.endOf(w.blockOf(w.head)))
		mark(endOfFields, spots[endOfHead][0].Start)
	}
	for _, field := range w.entry.Kind.All {
		if w.spots[field.Name] == nil || field.Parts != nil || field.In != nil && field.In.Parts != nil {
			if cell, ok := w.blankOf(field); ok {
				spots[blankFor+field.Name] = []dsl.Span{cell}
			}
			continue
		}
		spot := w.spots[field.Name][0]
		mark(endOfFields, w.endOf(w.blockOf(dsl.Span{Start: spot.End - 1, End: spot.End})))
		if pair := w.pairOf(spot); pair != nil {
			spots[wholePair+field.Name] = []dsl.Span{pair.Key.Span, pair.Value.Span}
			_, line := w.Chapter.Source.Line(pair.Value.Span.End)
			mark(endOfKeys, line.End)
		}
	}
	mark(endOfFields, 0)
	if w.rows != nil {
		for name, column := range map[string]string{Text: textColumn(w.entry.Rows[0]), "id": "Id"} {
			if cell, ok := w.cellOf(column); ok {
				spots[blankFor+name] = []dsl.Span{cell}
			}
		}
	}
	return spots
}

func (r *Revision) changes(name string) bool {
	return r.values[name] != tidy(r.kind, name, r.was.Values[name])
}

// put replaces a place, as it is now and as it was, with a value.
func (r *reviser) put(at, was dsl.Span, value string) {
	switch {
	case r.was.keyed(was) != nil:
		r.putScalar(at, value)
	case r.was.rows != nil:
		r.replace(at, cellEscapes.Replace(value))
	default:
		r.replace(at, value)
	}
}

// fillCell gives a row a value that it lacked. A table gains a column only if that changes no other entry's row.
func (r *reviser) fillCell(name, column, value string) {
	if cell := r.spots[blankFor+name]; cell != nil {
		r.spots[name] = append(r.spots[name], r.replace(cell[0], cellEscapes.Replace(value)))
		return
	}
	if !r.was.rows[0].alone {
		r.refusals[name] = "its table has no column " + report.Quote(column)
		return
	}
	end := r.spots[ownLines][0].Start + 1
	for _, cell := range []string{cellEscapes.Replace(value), "---", column} { // from the row up to the head
		line := linesOf(r.text, dsl.Span{Start: end - 1, End: end - 1})
		text := strings.TrimRight(r.text[line.Start:line.End], " \n")
		before, after := " | ", ""
		if strings.HasSuffix(text, "|") {
			before, after = " ", " |"
		}
		r.insert(line.Start+len(text), name, before, cell, after)
		end = line.Start
	}
	r.spots[name] = r.spots[name][:1] // the row's
}

func (r *reviser) setName() {
	if !r.changes(Name) || r.nameless {
		return
	}
	if r.spots[Name] == nil {
		r.refusals[Name] = "it has its name from its file"
	}
	for i, was := range r.was.spots[Name] {
		r.put(r.spots[Name][i], was, r.values[Name])
	}
	entry := r.was.entry
	if entry.StatedID.Text != "" || entry.Replaces.Text != "" || entry.ID == r.kind.Name+"/"+slugOf(r.values[Name]) {
		return
	}
	if r.was.rows == nil {
		r.paragraph(r.spots[endOfFields][0].Start, "id", "Id: "+entry.ID)
	} else if r.fillCell("id", "Id", entry.ID); r.spots["id"] == nil {
		r.refusals[Name] = `a row has its id from its name, unless the table has a column "Id"`
	}
}
