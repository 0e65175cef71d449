package link

import (
	"bytes"
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/internal/picture"
	"github.com/rulewright/rulewright/schema"
)

// A Renderer rewrites one book's texts as Markdown that needs no compiler.
type Renderer struct {
	// Index has the names that the book can see. Final is that of the book being
	// built, whose replacements give the values that are quoted.
	Index, Final *Index

	// repeated counts the bytes that are shown again, and tooLong is where they passed the limit.
	repeated atomic.Int64
	tooLong  *report.Place
	// cards has the stat blocks by the keys of their names, once findCards has run.
	cards     map[string]placedCard
	findCards sync.Once
}

// A Printing says that a section or an entry prints a table of the system.
type Printing struct{ Table, In, URL string }

// A text is the work on one section or entry.
type text struct {
	*Renderer
	// Index is that of the book which wrote the text. It differs from the renderer's within an embed of another book.
	Index    *Index
	self     string
	problems *report.List
	// shown is that of the chapter being rendered, or nil.
	shown   *shown
	out     []byte
	links   []string
	linked  map[string]bool
	printed []string
	// needs has the footnotes and link definitions to add at the end.
	needs []outline.Piece
	// cells has the entries of the tables in the text, by their names' cells.
	cells map[dsl.Span]*outline.Entry
	// plain leaves out links and tables, for a value that is not Markdown.
	plain bool
	// embedding is there within an embed, and footnotes then keeps its labels apart from those around it.
	embedding *embedding
	footnotes string
}

// suggestions returns where to ask what a broken name was meant to be.
func (t *text) suggestions() *suggestions {
	if t.embedding != nil {
		return &suggestions{} // its problems are not kept
	}
	return t.Index.suggestions
}

// Chapter renders a chapter's sections, entries and tables. Chapters can be
// rendered side by side, so what it returns must be applied once all are done.
func (r *Renderer) Chapter(chapter *outline.Chapter) (printings []Printing, apply func()) {
	n := r.Index.notes[chapter.Source]
	newText := func(self string, problems *report.List) *text {
		return &text{Renderer: r, Index: r.Index, self: self, problems: problems, shown: &n.shown}
	}
	cells := map[*outline.Section]map[dsl.Span]*outline.Entry{}
	for _, table := range chapter.Tables {
		newText("", &report.List{}).table(table) // the section's own rendering reports what is wrong in a cell
		if cells[table.Section] == nil {
			cells[table.Section] = map[dsl.Span]*outline.Entry{}
		}
		maps.Copy(cells[table.Section], table.Entries)
	}
	holders := map[*outline.Entry]*outline.Section{}
	for _, section := range chapter.Sections {
		if section.Holds != nil {
			section.Entry, holders[section.Holds] = section.Holds.ID, section
			continue
		}
		t := newText(section.ID, &chapter.Problems)
		t.cells = cells[section]
		section.Text, section.Links = t.markdown(section.Body), t.links
		for _, table := range t.printed {
			printings = append(printings, Printing{table, section.ID, section.URL})
		}
	}
	var changes []func()
	for _, entry := range chapter.Entries {
		t := newText(entry.ID, &entry.Problems)
		t.cells = cells[holders[entry]]
		t.repeatNamed(entry)
		changes = append(changes, t.fields(entry)...)
		newText("", &report.List{}).printedLines(chapter, entry)
		if entry.Named != nil && entry.Meta.Derived != nil {
			t.shown.changesValue()
		}
		entry.Text = t.markdown(entry.Body)
		entry.Links = t.links
		for _, table := range t.printed {
			printings = append(printings, Printing{table, entry.ID, entry.URL})
		}
	}
	return printings, func() {
		for _, change := range changes {
			change()
		}
		if n.markSecret(); n.shown.files != nil || n.shown.kinds != nil {
			r.Index.showing = append(r.Index.showing, n)
		}
	}
}

// printedLines resolves the links and quotes in an entry's head and stat line. Its fields report what is wrong with them.
func (t *text) printedLines(chapter *outline.Chapter, entry *outline.Entry) {
	resolve := func(line *string, span dsl.Span) {
		if piece := (outline.Piece{Chapter: chapter, Span: span}); hasMarks(piece) {
			t.embedding = &embedding{}
			*line = t.plainText(piece)
		}
	}
	resolve(&entry.Meta.Head, entry.HeadSpan)
	resolve(&entry.Meta.StatLine, entry.StatLineSpan)
}

// fields renders the values that may hold links and quotes.
func (t *text) fields(entry *outline.Entry) (changes []func()) {
	for _, field := range entry.Kind.All {
		if holdsParts(entry, field) {
			changes = append(changes, t.parts(entry, field))
			continue
		}
		if field.Finds() || field.Type != schema.TypeProse && field.Type != schema.TypePhrase && field.Type != schema.TypeText {
			continue
		}
		origin, value := entry.Origins[field.Name], entry.Fields[field.Name]
		if value == nil || origin.Chapter == nil || field.Type != schema.TypeProse && !hasMarks(origin.Piece) {
			continue
		}
		switch {
		case field.Type == schema.TypeProse:
			value = t.markdown([]outline.Piece{origin.Piece})
		case field.Type == schema.TypePhrase, field.Type == schema.TypeText && !field.List:
			value = field.Read(t.plainText(origin.Piece)).Value
		case field.Type == schema.TypeText:
			value = append([]string{}, lists.Map(origin.Items, t.plainText)...)
		}
		if value != nil && !reflect.DeepEqual(value, entry.Fields[field.Name]) {
			t.shown.changesValue()
			changes = append(changes, func() { entry.Fields[field.Name] = value })
		}
	}
	return changes
}

func (t *text) table(table *outline.Table) {
	table.Rows = [][]string{}
	for i, cells := range table.Cells {
		row := make([]string, len(cells))
		for column, cell := range cells {
			row[column] = t.plainText(outline.Piece{Chapter: table.Chapter, Span: cell})
		}
		if i > 0 {
			table.Rows = append(table.Rows, row)
		}
	}
}

func hasMarks(piece outline.Piece) bool {
	return slices.ContainsFunc(piece.Marks(), func(mark dialect.Mark) bool {
		return mark.Kind == dialect.MarkLink || mark.Kind == dialect.MarkEmbed || mark.Kind == dialect.MarkQuote
	})
}

func (t *text) plainText(piece outline.Piece) string {
	t.out, t.plain = t.out[:0], true
	t.piece(piece)
	t.plain = false
	return dialect.Plain(string(t.out))
}

var (
	leadingSpace = lazy.Regexp(`^(?:[ \t]*(?:[-*_]{3,}[ \t]*)?\n)*(?: {1,3}\b)?`)
	closingRule  = lazy.Regexp(`(?:^|\n\s*\n)[ \t]*(?:[-*_][ \t]*){3,}$`)
)

// markdown joins the pieces of a text, and adds the definitions that they need.
func (t *text) markdown(pieces []outline.Piece) string {
	t.needs = nil
	var whole []string
	add := func(piece outline.Piece) {
		t.out = t.out[:0]
		if piece.Label != "" {
			t.out = append(t.out, "**"+Escape(piece.Label)+":** "...)
		}
		t.piece(piece)
		written := strings.TrimRight(picture.CleanInline(string(t.out)), " \t\n")
		if trimmed := strings.TrimLeft(written, "\n"); trimmed != "" && strings.IndexByte(" \t-*_", trimmed[0]) < 0 {
			written = trimmed
		} else if len(whole) == 0 {
			written = strings.TrimSuffix(leadingSpace.ReplaceAllString(written+"\n", ""), "\n")
		} else {
			written = written[strings.LastIndexByte(written[:len(written)-len(strings.TrimLeft(written, " \t\n"))], '\n')+1:]
		}
		if written != "" {
			whole = append(whole, written)
		}
	}
	boxes := 0 // that are open
	for i, piece := range pieces {
		add(piece)
		boxes = max(0, boxes+bytes.Count(t.out, []byte("<aside data-callout"))-bytes.Count(t.out, []byte(boxEnd)))
		if boxes > 0 && skipsBoxEnd(piece, pieces[i+1:]) {
			whole, boxes = append(whole, boxEnd), boxes-1
		}
	}
	// A rule at either end divided the entry from its neighbours.
	if last := len(whole) - 1; last >= 0 && strings.IndexByte("-*_", whole[last][len(whole[last])-1]) >= 0 {
		if whole[last] = closingRule.ReplaceAllString(whole[last], ""); whole[last] == "" {
			whole = whole[:last]
		}
	}
	added := map[outline.Piece]bool{}
	for i := 0; i < len(t.needs); i++ { // a footnote may need more
		if need := t.needs[i]; !added[need] && t.repeat(need.Span.End-need.Span.Start, need.Place()) {
			added[need] = true
			add(need)
			whole[len(whole)-1] = t.relabel(whole[len(whole)-1])
		}
	}
	return withoutEmptyBoxes(strings.Join(whole, "\n\n"))
}

var emptyBox = lazy.Regexp(`<aside data-callout="[^"]*">\s*</aside>\n*`)

// withoutEmptyBoxes drops each box that held only the lines of an entry's fields.
func withoutEmptyBoxes(markdown string) string {
	if !strings.Contains(markdown, boxEnd) {
		return markdown
	}
	return strings.TrimRight(emptyBox.ReplaceAllString(markdown, ""), " \n")
}

const boxEnd = "</aside>"

// skipsBoxEnd reports whether a callout ends between a piece and the next, among the lines that an entry's fields took.
func skipsBoxEnd(piece outline.Piece, rest []outline.Piece) bool {
	if len(rest) == 0 {
		return true
	}
	piece.Span = dsl.Span{Start: piece.Span.End, End: max(piece.Span.End, rest[0].Span.Start)}
	return slices.ContainsFunc(piece.Marks(), func(mark dialect.Mark) bool { return strings.Contains(mark.Text, boxEnd) })
}

// piece writes a stretch of source with its marks resolved and its mentions linked.
func (t *text) piece(piece outline.Piece) {
	at := piece.Span.Start
	for _, mark := range piece.Marks() {
		if mark.Span.Start < at {
			continue
		}
		t.source(piece.Chapter, dsl.Span{Start: at, End: mark.Span.Start})
		at = min(mark.Span.End, piece.Span.End)
		reported := len(*t.problems)
		switch mark.Kind {
		case dialect.MarkLiteral:
			t.write(mark.Text)
		case dialect.MarkLink, dialect.MarkEmbed:
			t.link(piece.Chapter, mark)
		case dialect.MarkQuote:
			if before := len(t.out); t.repeat(0, piece.Place()) {
				t.quote(piece.Chapter, mark)
				t.repeat(len(t.out)-before, piece.Chapter.Place(mark.Span))
			}
		case dialect.MarkImage:
			t.write(t.imageAddress(piece.Chapter, mark))
		case dialect.MarkAddress:
			t.write(t.address(piece.Chapter, t.Index.withinBook(mark)))
		case dialect.MarkInherited:
			t.inherited(piece.Chapter, mark)
		case dialect.MarkUse:
			if !t.plain {
				t.write(t.relabel(cmp.Or(mark.Label, piece.Chapter.Slice(mark.Span))))
				t.needs = append(t.needs, outline.Piece{Chapter: piece.Chapter, Span: mark.Definition})
			}
		}
		for i := reported; mark.Lenient && i < len(*t.problems); i++ {
			(*t.problems)[i].Severity = dsl.Warning
		}
	}
	t.source(piece.Chapter, dsl.Span{Start: at, End: piece.Span.End})
}

// relabel changes the label of the footnote that a text starts with, within an embed.
func (t *text) relabel(markdown string) string {
	if t.footnotes == "" || !strings.HasPrefix(markdown, "[^") {
		return markdown
	}
	return strings.Replace(markdown, "]", t.footnotes+"]", 1)
}

func (t *text) write(markdown string) { t.out = append(t.out, markdown...) }

// writeLink writes a link whose label is Markdown already.
func (t *text) writeLink(label, id string) {
	t.addLink(id)
	if t.plain {
		t.write(label)
		return
	}
	// After a ! it would be an image.
	if last := len(t.out) - 1; last >= 0 && t.out[last] == '!' && (last == 0 || t.out[last-1] != '\\') {
		t.out = append(t.out[:last], `\!`...)
	}
	t.write("[" + label + "](rule:" + id + ")")
}

func (t *text) addLink(id string) {
	if t.linked == nil {
		t.linked = map[string]bool{}
	}
	if !t.linked[id] {
		t.linked[id], t.links = true, append(t.links, id)
	}
}

// Escape is [markdown.Escape], but spares an & that stands before a space, and so starts no entity.
func Escape(plain string) string {
	return strings.ReplaceAll(markdown.Escape(plain), `\& `, "& ")
}
