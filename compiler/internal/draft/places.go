package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// This file finds and reads places in the chapter of a written entry.

func (w *Written) source(span dsl.Span) string { return w.Chapter.Source.Text[span.Start:span.End] }

// read returns what stands in a place, without what a cell, a key or a quotation adds to it.
func (w *Written) read(span dsl.Span) string {
	switch keyed := w.keyed(span); {
	case keyed != nil:
		return keyed.Text
	case w.rows != nil:
		return cellEscaped.Replace(w.source(span))
	case w.quote != "":
		return regexp.MustCompile(`\n`+regexp.QuoteMeta(strings.TrimSpace(w.quote))+` ?`).ReplaceAllString(w.source(span), "\n")
	}
	return w.source(span)
}

// blockOf returns the block that a place starts in.
func (w *Written) blockOf(place dsl.Span) dialect.Block {
	for _, block := range w.Chapter.Blocks {
		if block.Span.Start <= place.Start && place.Start < block.Span.End {
			return block
		}
	}
	return dialect.Block{Span: place}
}

// blankOf returns the place that the entry has for a field but leaves empty: a cell, a key, or a label with a dash.
func (w *Written) blankOf(field *system.Field) (dsl.Span, bool) {
	if w.rows != nil {
		return w.cellOf(field.Label)
	}
	for _, record := range w.records {
		for _, pair := range record.Pairs {
			if w.entry.Kind.Label(strings.NewReplacer("_", " ", "-", " ").Replace(pair.Key.Text)) == field && w.holds(pair.Key.Span) {
				return pair.Value.Span, true
			}
		}
	}
	blank := regexp.MustCompile(`(?im)^[ >*_+-]*` + labelsOf(field) + `[*_:. ]+([-–—]+|none)[. ]*$`)
	at, start := blank.FindStringSubmatchIndex(w.source(w.lines[0])), w.lines[0].Start
	if at == nil {
		return dsl.Span{}, false
	}
	return dsl.Span{Start: start + at[2], End: start + at[3]}, true
}

func (w *Written) cellOf(column string) (dsl.Span, bool) {
	for _, row := range w.rows {
		if at := outline.Column(w.entry.Kind, row.columns, column); at >= 0 && w.holds(row.cells[at]) {
			return row.cells[at], true
		}
	}
	return dsl.Span{}, false
}

func (w *Written) holds(place dsl.Span) bool {
	return slices.ContainsFunc(w.lines, func(lines dsl.Span) bool { return contains(lines, place) })
}

// labelsOf returns a pattern for each spelling of a field's label.
func labelsOf(field *system.Field) string {
	return "(?:" + strings.Join(lists.Map(append([]string{field.Label}, field.Labels...), regexp.QuoteMeta), "|") + ")"
}

func contains(outer, inner dsl.Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End && inner.Start < outer.End
}

// linesOf widens a span to whole lines, with the ending of the last.
func linesOf(text string, span dsl.Span) dsl.Span {
	lines := dsl.Span{Start: strings.LastIndexByte(text[:span.Start], '\n') + 1, End: len(text)}
	if next := strings.IndexByte(text[span.End:], '\n'); next >= 0 {
		lines.End = span.End + next + 1
	}
	return lines
}

// startOf returns where a section's first line starts. That of an entry with no heading is its fence's.
func (w *Written) startOf(section *outline.Section) int {
	if section.Head == (dsl.Span{}) && section.Holds != nil {
		for _, block := range w.Chapter.Blocks {
			if block.Record != nil && contains(block.Span, section.Holds.At.Span) {
				return block.Span.Start
			}
		}
	}
	return section.Head.Start
}

// endOf returns where a block's last line ends.
func (w *Written) endOf(block dialect.Block) int {
	last := max(block.Span.End-1, block.Span.Start)
	if block.Underlined {
		last = block.Span.End
	}
	_, line := w.Chapter.Source.Line(last)
	return line.End
}

// trimmed returns the pieces without the blank lines, comments and other tools' marks around them.
func (w *Written) trimmed(pieces []outline.Piece) (spans []dsl.Span) {
	for _, piece := range pieces {
		text, blank := piece.Text(), " \t\n"
		if w.quote != "" {
			blank += ">"
		}
		if kept := strings.Trim(text, blank); kept != "" {
			start := piece.Span.Start + strings.Index(text, kept)
			spans = append(spans, w.withMarks(dsl.Span{Start: start, End: start + len(kept)}))
		}
	}
	return spans
}

// withMarks takes into a text what the reader blanked out of its first and last lines, as a comment may be.
func (w *Written) withMarks(text dsl.Span) dsl.Span {
	if w.rows != nil || w.keyed(text) != nil {
		return text
	}
	lines := linesOf(w.Chapter.Source.Text, text)
	if before := (dsl.Span{Start: lines.Start, End: text.Start}); strings.Trim(w.Chapter.Slice(before), " \t>") == "" {
		text.Start -= len(strings.TrimLeft(w.source(before), " \t>"))
	}
	if after := (dsl.Span{Start: text.End, End: lines.End}); strings.TrimSpace(w.Chapter.Slice(after)) == "" {
		text.End += len(strings.TrimRight(w.source(after), " \t\n"))
	}
	return text
}
