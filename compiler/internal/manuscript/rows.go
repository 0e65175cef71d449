package manuscript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/draft"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// sumTitles start the rows that only add up the others.
var sumTitles = lists.Set("total", "totals", "subtotal", "grand total", "sum", "average")

// entries makes an entry of each row under a header.
func (s *sheetReader) entries(h *header, top document.Row, rows []document.Row) {
	s.leaveEntry(h.kind.Plural)
	rows = slices.DeleteFunc(slices.Clone(rows), func(row document.Row) bool { return slices.Equal(cellTexts(row.Cells), h.titles) })
	if h.kind.OnlyInRows() {
		top.Cells = h.asTable()
		s.table(append([]document.Row{top}, rows...))
		return
	}
	// What is neither an entry nor a group's title goes first, or it would be read as more of an entry.
	var kept []document.Row
	for i, row := range rows {
		named := h.name < len(row.Cells) && row.Cells[h.name] != nil && !sumTitles[bare(columnKey(row.Cells[h.name].String()))]
		switch {
		case named && isWide(row), isSheetTitle(row) && i+1 < len(rows) && len(row.Cells) <= h.name+1:
			kept = append(kept, row)
		default:
			s.notef(row, "%q is no entry, so it is kept as text above them", report.Clip(document.Joined(row.Cells, " ").String()))
			s.remark(row)
		}
	}
	if sections := h.kind.Sections; sections != nil && s.game.sectionKind(s.chapter) != h.kind && s.game.sectionKind(s.title) != h.kind {
		s.heading(document.Plain(sections[0]), rankKindSection)
	}
	var open []draft.Piece
	for _, row := range kept {
		if isWide(row) {
			open = s.entry(h, row, open)
		} else {
			s.heading(lone(row), rankRowGroup)
			open = nil
		}
	}
}

// asTable returns the header of the kind's table that these columns come nearest.
func (h *header) asTable() []document.Text {
	var best, lacking []string
	for _, table := range h.kind.Tables {
		titles := slices.Clone(h.titles)
		for i, field := range h.fields {
			if field != nil {
				titles[i] = field.Label
			}
		}
		if titles[h.name] = table.Name; h.text >= 0 {
			titles[h.text] = cmp.Or(table.Text, titles[h.text])
		}
		if lacks := h.kind.lacking(table, titles); best == nil || len(lacks) < len(lacking) {
			best, lacking = titles, lacks
		}
	}
	return lists.Map(append(best, lacking...), document.Plain)
}

// entry lays a row out as a writer would. It takes and returns the headings that
// are open to give entries their fields.
func (s *sheetReader) entry(h *header, row document.Row, open []draft.Piece) []draft.Piece {
	values := s.values(h, row)
	for _, field := range h.fields {
		if field != nil && needsCell(field) && values[field.Name] == "" {
			s.notef(row, "%q has no %s", report.Clip(row.Cells[h.name].String()), field.Label)
		}
	}
	laid := draft.New(h.kind.Kind, values)
	for _, field := range laid.Unplaced() {
		if value := values[field.Name]; !strings.Contains(laid.Markdown, value) {
			values[draft.Text] += "\n\n" + field.Label + ": " + value
			laid = draft.New(h.kind.Kind, values)
		}
	}
	pieces, own := laid.Pieces()
	if h.kind.Sections != nil { // its section is open already
		pieces, own = pieces[1:], own-1
	}
	for i, piece := range pieces {
		if i < min(own, len(open)) && slices.Equal(open[:i+1], pieces[:i+1]) {
			continue
		}
		if b := s.heading(document.Verbatim(piece.Heading), rankRowGroup+1+min(i, own+1)); i == own {
			b.entry = h.kind
		}
		if piece.Body != "" {
			s.blocks = append(s.blocks, &block{Block: document.Block{Shape: document.Markdown, Text: document.Verbatim(piece.Body)}})
		}
	}
	s.inEntry = true
	return pieces[:own]
}

// values returns a row as the Markdown of its name, its text and its fields.
func (s *sheetReader) values(h *header, row document.Row) map[string]string {
	w := &writer{linker: s.newLinker(nil)}
	values := map[string]string{draft.Name: w.inline(unstyled(oneLine(row.Cells[h.name])))}
	text := []string{""}
	for i, cell := range row.Cells {
		if i == h.name || strings.Trim(cell.String(), "-–—") == "" {
			continue
		}
		var field *system.Field
		title := ""
		if i < len(h.titles) {
			field, title = h.fields[i], strings.TrimRight(h.titles[i], ": ")
		}
		switch label := system.CommonLabel(title); {
		case field != nil && field.Type == schema.TypeParts:
			values[field.Name] = w.paragraphs(withNamedParts(cell))
		case field != nil && field.List:
			values[field.Name] = w.inline(unstyled(document.Joined(cell.Split("\n"), "; ")))
		case field != nil:
			values[field.Name] = h.kind.implied(field, w.inline(unstyled(oneLine(cell))))
		case i == h.text:
			text[0] = w.paragraphs(cell)
		case label == "Id" && !strings.HasPrefix(cell.String(), h.kind.Name+"/"): // a row's number is no id of the book's
			text = append(text, "No. "+w.inline(oneLine(cell)))
		case title != "":
			text = append(text, w.paragraphs(append(document.Plain(cmp.Or(label, title)+": "), cell...)))
		default:
			text = append(text, w.paragraphs(cell))
		}
	}
	values[draft.Text] = strings.Join(text, "\n\n")
	return values
}

// implied returns the value that a word of a set form stands for, as "trick"
// may for a circle of 0, or else the text as it is.
func (k *kind) implied(field *system.Field, text string) string {
	for _, form := range k.Forms {
		if value, set := form.Set[field]; set && slices.Contains(strings.Fields(spelling.Fold(form.Wording)), spelling.Fold(text)) {
			return fmt.Sprint(value)
		}
	}
	return text
}

var partName = lazy.Regexp(`^[^.:\n]{1,60}[.:] `)

// withNamedParts sets the name that starts each line of a cell in bold italics,
// which is how a book tells one part from the next.
func withNamedParts(cell document.Text) document.Text {
	if cell.IsVerbatim() {
		return cell
	}
	lines := cell.Split("\n")
	for i, line := range lines {
		if name := strings.TrimSpace(partName.FindString(line.String())); name != "" && isTitleCase(bracketed.ReplaceAllString(name, "")) {
			lead, rest := line.Cut(len(name))
			lines[i] = append(lead.Restyled(func(s *document.Style) { s.Bold, s.Italic = true, true }), rest...)
		}
	}
	return document.Joined(lines, "\n")
}

// paragraphs prints a cell as Markdown, each of its lines a paragraph or a list's item.
func (w *writer) paragraphs(cell document.Text) string {
	if cell.IsVerbatim() {
		return cell.String()
	}
	inner := &importer{Manuscript: w.Manuscript}
	for _, line := range cell.Split("\n") {
		inner.tidyParagraph(document.Block{Text: line})
	}
	inner.spellMarkers()
	w.out.Reset()
	w.print(inner.blocks)
	return w.out.String()
}
