package draft

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Written is an entry as its chapter has it: its values as a form gives them, and where each stands.
type Written struct {
	// Values has the [Name], the [Text] and the fields that are written for the entry or above it.
	Values  map[string]string
	Chapter *outline.Chapter

	entry *outline.Entry
	// spots has the place of each value that is the entry's own. A text may have several, and parts have one each.
	spots map[string][]dsl.Span
	// lines has the whole lines that are the entry: each of its rows, or one stretch and then any front matter that is its own.
	lines []dsl.Span
	// head is its heading's lines, if it has one, and rows its rows, if it is made of those.
	head dsl.Span
	rows []row
	// records has the front matter and the fences that may give it values.
	records []dialect.Value
	// quote starts each line of an entry that stands in a quotation.
	quote string
}

type row struct {
	columns []string
	cells   []dsl.Span
	name    dsl.Span
	// alone says that its table has no other.
	alone bool
}

var (
	quoteMarks  = lazy.Regexp(`^(?: {0,3}> ?)+`)
	cellEscaped = strings.NewReplacer(`\|`, "|", "<br>", "\n")
	// numeral matches a number without the words around it.
	numeral = lazy.Regexp(`[+−-]?\d(?:[,./]?\d)*(?:st|nd|rd|th)?`)
)

// Open finds an entry in the chapters of its book. Its error is for the writer.
func Open(entry *outline.Entry, chapters []*outline.Chapter) (*Written, error) {
	w := &Written{entry: entry, Values: map[string]string{Name: entry.Name}, spots: map[string][]dsl.Span{}}
	for _, chapter := range chapters {
		rows := rowsOf(entry, chapter)
		if chapter.Source == entry.At.Source {
			w.Chapter, w.rows = chapter, rows
		} else if rows != nil {
			return nil, fmt.Errorf("%s has rows in both %s and %s, so it can only be changed in those chapters",
				entry.Name, entry.Location.File, chapter.Path)
		}
	}
	if w.Chapter == nil {
		return nil, fmt.Errorf("%s is from %s, which this book builds on and cannot change", entry.Name, entry.Meta.Book)
	}
	if w.rows != nil {
		w.findRows()
	} else {
		w.findSection()
	}
	w.findName()
	w.Values[Text] = strings.Join(lists.Map(w.spots[Text], w.read), "\n\n")
	for _, field := range entry.Kind.All {
		if value := w.findField(field); value != "" {
			w.Values[field.Name] = value
		}
	}
	return w, nil
}

// Version differs once anything in the entry's lines does.
func (w *Written) Version() string {
	sum := sha256.New()
	for _, lines := range w.lines {
		sum.Write([]byte(w.source(lines)))
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

func rowsOf(entry *outline.Entry, chapter *outline.Chapter) (rows []row) {
	for _, table := range chapter.Tables {
		for _, cells := range table.Cells {
			if i := slices.IndexFunc(cells, func(cell dsl.Span) bool { return table.Entries[cell] == entry }); i >= 0 {
				rows = append(rows, row{table.Columns, cells, cells[i], len(table.Cells) == 2})
			}
		}
	}
	return rows
}

func (w *Written) findRows() {
	for _, row := range w.rows {
		w.lines = append(w.lines, linesOf(w.Chapter.Source.Text, row.name))
	}
	for _, piece := range w.entry.Body {
		if piece.Label == "" || piece.Label == textColumn(w.entry.Rows[0]) {
			w.spots[Text] = append(w.spots[Text], piece.Span)
		}
	}
}

// findSection finds the lines of an entry that is no row, and the pieces of its text.
func (w *Written) findSection() {
	chapter, whole := w.Chapter, w.Chapter.Source.Text
	i := chapter.SectionOf(w.entry)
	w.head = chapter.Sections[i].Head
	extent := dsl.Span{Start: w.startOf(chapter.Sections[i]), End: len(whole)}
	if i+1 < len(chapter.Sections) {
		extent.End = max(extent.Start, w.startOf(chapter.Sections[i+1]))
	}
	w.quote = quoteMarks.FindString(whole[extent.Start:])
	if w.isNote() || len(chapter.Entries) == 1 {
		w.records = append(w.records, chapter.FrontMatter)
	}
	end, texts := extent.Start, w.trimmed(w.entry.Body)
	for _, block := range chapter.Blocks {
		if !contains(extent, block.Content) && (block.Record == nil || !contains(extent, block.Span)) || block.Kind == dialect.BlockDefinition {
			continue
		}
		if end = max(end, w.endOf(block)); block.Record != nil {
			w.records = append(w.records, *block.Record)
		} else if w.isCommonLabel(block) &&
			!slices.ContainsFunc(w.prose(), func(text dsl.Span) bool { return contains(text, block.Content) }) {
			texts = append(texts, block.Content)
		}
	}
	slices.SortFunc(texts, func(a, b dsl.Span) int { return a.Start - b.Start })
	if w.spots[Text] = texts; texts != nil {
		end = max(end, texts[len(texts)-1].End)
	}
	front := w.frontMatter()
	w.lines = []dsl.Span{linesOf(whole, dsl.Span{Start: max(extent.Start, front.End), End: max(end, front.End)})}
	if w.isNote() {
		w.lines = append(w.lines, front)
	}
}

// frontMatter returns the lines of the file's front matter, with its dashes.
func (w *Written) frontMatter() dsl.Span {
	if w.Chapter.FrontMatter.Pairs == nil {
		return dsl.Span{}
	}
	return dsl.Span{End: w.blockOf(w.Chapter.FrontMatter.Span).Span.End}
}

// isNote reports whether the file's front matter is the entry's, or else that the file is the entry by its name.
func (w *Written) isNote() bool {
	front := w.Chapter.FrontMatter.Span
	for _, origin := range w.entry.Origins {
		if origin.Chapter != nil && contains(front, origin.Span) {
			return true
		}
	}
	return w.entry.At.Span.Start == 0 || contains(front, w.entry.At.Span)
}

// isCommonLabel finds the lines such as "Aliases:", which a form has in its text. An id is not the form's to change.
func (w *Written) isCommonLabel(block dialect.Block) bool {
	if block.Kind != dialect.BlockLine {
		return false
	}
	label, value, ok := w.Chapter.Label(block.Content)
	return ok && value.End > value.Start && !strings.EqualFold(label.Text, "Id") && system.CommonLabel(label.Text) != ""
}

// prose returns the places of the entry's text, with its parts.
func (w *Written) prose() []dsl.Span {
	return lists.Map(w.entry.Prose(), func(piece outline.Piece) dsl.Span { return piece.Span })
}

// findName notes each place that names the entry: a note may do so in its front matter, its title and its fence.
func (w *Written) findName() {
	places := []dsl.Span{w.entry.At.Span}
	for _, row := range w.rows {
		places = append(places, w.Chapter.Part(row.name).Span)
	}
	for _, record := range w.records {
		places = append(places, record.Get("name").Span, record.Get("title").Span)
	}
	if w.head != (dsl.Span{}) && !contains(w.head, w.entry.At.Span) {
		places = append(places, w.blockOf(w.head).Content)
	}
	for _, place := range places {
		if dialect.Plain(w.read(place)) == w.entry.Name && !slices.Contains(w.spots[Name], place) {
			w.spots[Name] = append(w.spots[Name], place)
		}
	}
}

// findField returns a field's value as a form has it. One that is derived, or found in a text, has none.
func (w *Written) findField(field *system.Field) string {
	origin, value := w.entry.Origins[field.Name], w.entry.Fields[field.Name]
	holders := w.prose()
	if field.In != nil && field.In.Parts == nil {
		holders = append(holders, w.entry.Origins[field.In.Name].Span)
	}
	switch {
	case origin.Inherited:
		return asAnswer(value)
	case field.Parts != nil:
		return w.findParts(field)
	case origin.Chapter == nil, slices.ContainsFunc(holders, func(holder dsl.Span) bool { return contains(holder, origin.Span) }):
		return ""
	case field.Type == schema.TypeProse && origin.Items != nil:
		w.spots[field.Name] = w.trimmed(origin.Items[:1])
		return w.read(w.spots[field.Name][0])
	}
	origin.Span.End = origin.Span.Start + len(strings.TrimRight(w.source(origin.Span), " "))
	w.spots[field.Name] = []dsl.Span{origin.Span}
	written, keyed := w.read(origin.Span), w.keyed(origin.Span)
	switch {
	case value == nil:
		return written
	case field.Type == schema.TypeReference && field.List:
		return strings.Join(lists.Map(origin.Items, func(item outline.Piece) string { return w.read(item.Span) }), "; ")
	case field.IsNumber() && strings.Contains(written, "("): // what is in brackets may have to change with it
		return written
	case field.IsNumber() && field.Read(numeral.FindString(written)).Value == value:
		return numeral.FindString(written)
	case field.IsNumber(), field.List, field.Type == schema.TypeFlag, field.Type == schema.TypeWord, keyed != nil && keyed.Text == "":
		return asAnswer(value)
	case field.Type == schema.TypeProse:
		return written
	}
	return letters.OneLine(written)
}

func asAnswer(value any) string {
	switch value {
	case nil, false:
		return ""
	case true:
		return "yes"
	}
	return typed(value)
}

func (w *Written) findParts(field *system.Field) string {
	var paragraphs []string
	for _, part := range w.entry.Origins[field.Name].Parts {
		text := w.textOf(part)
		w.spots[field.Name] = append(w.spots[field.Name], dsl.Span{Start: part.At.Span.Start, End: max(text.End, part.At.Span.End)})
		paragraphs = append(paragraphs, schema.Part{Name: part.Name, Text: w.read(text)}.Markdown())
	}
	return strings.Join(paragraphs, "\n\n")
}

// textOf returns the place of a part's text, which is empty if it has none.
func (w *Written) textOf(part *outline.Entry) dsl.Span {
	pieces := w.trimmed(part.Body)
	if pieces == nil {
		return dsl.Span{}
	}
	return dsl.Span{Start: pieces[0].Start, End: pieces[len(pieces)-1].End}
}
