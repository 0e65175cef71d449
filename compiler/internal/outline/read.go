package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// A reader goes through a chapter's blocks once, from top to bottom.
type reader struct {
	*Chapter
	system *system.System
	blocks []dsl.Block
	// above has the headings that enclose the place reached, outermost first.
	above []*heading
	// section is the one being read, from is where its next piece starts, and
	// entry is the one it holds, which has a bold line for its heading if bold.
	section *Section
	from    int
	entry   *Entry
	bold    bool
	// taken has the blocks that an entry has read ahead.
	taken map[int]bool
	// warned is the last block that was reported as almost a head.
	warned int
	// Every kind asks about the same stat line in turn.
	lastLine Line
	weights  map[weighed]weight
}

// Read finds the sections, entries and tables of a chapter.
func Read(doc *dsl.Document, path string, game *system.System) *Chapter {
	r := reader{Chapter: &Chapter{Document: doc, Path: path}, system: game, taken: map[int]bool{}, warned: -1, weights: map[weighed]weight{}}
	for _, diagnostic := range doc.Diagnostics {
		r.Problems = append(r.Problems, &report.Problem{Diagnostic: diagnostic})
	}
	r.blocks = r.withoutFalseHeadings()
	r.partJoinedLabels()
	r.open(&Section{}, 1, 0)
	for i, block := range r.blocks {
		switch {
		case r.taken[i]:
			delete(r.taken, i)
			r.cut(block.Span)
		case block.Kind == dsl.BlockHeading:
			r.heading(i)
		case block.Kind == dsl.BlockLine:
			r.line(i)
		case block.Kind == dsl.BlockTable:
			r.table(block)
		case block.Kind == dsl.BlockDefinition:
			r.cut(block.Span) // it is added to each text that uses it
		}
	}
	r.cut(dsl.Span{Start: len(doc.Text), End: len(doc.Text)})
	r.close()
	return r.Chapter
}

// withoutFalseHeadings takes a stat line or a label with a rule typed under it
// for what it is. Markdown would make it a heading.
func (r *reader) withoutFalseHeadings() []dsl.Block {
	blocks := slices.Clone(r.Blocks)
	for i, block := range blocks {
		if !block.Underlined {
			continue
		}
		label, value, labelled := r.Label(block.Content)
		line := r.Split(block.Content)
		if slices.ContainsFunc(r.system.Kinds, func(kind *system.Kind) bool {
			return labelled && value.End > value.Start && (labelField(kind, label.Text) != nil || commonLabel(label.Text) != "") ||
				r.weigh(kind, line).announces()
		}) {
			blocks[i].Kind = dsl.BlockLine
		} else {
			_, underline := r.Source.Line(block.Span.End)
			blocks[i].Span.End = min(underline.End+1, len(r.Text))
		}
	}
	return blocks
}

// cut leaves a span out of the text being read.
func (r *reader) cut(span dsl.Span) {
	if piece := (dsl.Span{Start: r.from, End: max(r.from, span.Start)}); strings.TrimSpace(r.Slice(piece)) != "" {
		r.section.Body = append(r.section.Body, Piece{Chapter: r.Chapter, Span: piece})
	}
	r.from = max(r.from, span.End)
}

func (r *reader) close() {
	if r.entry != nil {
		r.entry.Body, r.section.Body = r.section.Body, nil
		r.entry.find()
		r.entry = nil
	}
}

func (r *reader) open(section *Section, level, from int) {
	r.close()
	section.Level = level
	r.Sections, r.section, r.entry, r.from = append(r.Sections, section), section, section.Holds, from
}

func (r *reader) heading(i int) {
	block := r.blocks[i]
	within := r.entry != nil && block.Level > r.section.Level
	for !within && len(r.above) > 0 && r.above[len(r.above)-1].level >= block.Level {
		r.above = r.above[:len(r.above)-1]
	}
	head := r.candidate(i, block.Content, block.Level, within)
	if r.openEntry(head) || within {
		return
	}
	r.almostLabelled(head)
	r.cut(block.Span)
	r.above = append(r.above, r.newHeading(block.Content, block.Level))
	title := dsl.Plain(r.Slice(block.Content))
	if len(r.Sections) == 1 && r.section.Title == "" && block.Level == 1 {
		r.section.Title = title
		return
	}
	section := &Section{}
	section.Title = title
	r.open(section, block.Level, block.Span.End)
}

func (r *reader) line(i int) {
	block := r.blocks[i]
	if r.entry != nil && r.label(i) {
		r.cut(block.Span)
		return
	}
	if inner, bold := r.Bold(block.Content); bold && !block.Nested {
		level := min(r.section.Level+1, 6)
		if r.entry != nil {
			level = r.section.Level
		}
		head := r.candidate(i, inner, level, r.entry != nil && !r.bold)
		head.bold = true
		if r.openEntry(head) {
			return
		}
	}
	r.almostEntry(i)
}
