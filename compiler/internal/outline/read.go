package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// A reader goes through a chapter's blocks once, from top to bottom. It divides
// them into sections, and makes a record of each entry.
type reader struct {
	*lines
	chapter *Chapter
	system  *system.System
	records []*record
	above   headings
	// section is the one being read, from is where its next piece starts, and
	// entry is the one it holds, which has a bold line for its heading if bold.
	section *Section
	from    int
	entry   *record
	bold    bool
	// inParts says that the heading of one of the entry's fields of parts has been passed.
	inParts bool
	// taken has the blocks that an entry has read ahead.
	taken map[int]bool
	// warned is the last block that was reported as almost a head.
	warned int
	// marked counts the lines that have been tried for a slip in a heading's marks.
	marked int
}

// Read finds the sections, entries and tables of a chapter.
func Read(doc *dialect.Document, path string, game *system.System) *Chapter {
	lines := newLines(doc, game.Kinds)
	chapter := readChapter(lines, path, game)
	if noted := lines.asNote(chapter); noted != nil {
		return readChapter(noted, path, game)
	}
	return chapter
}

// readChapter reads and binds. What format 1 read as prose must not stop a book from
// building now, so if such an entry lacks a required value, it reads again with that one as prose.
func readChapter(lines *lines, path string, game *system.System) *Chapter {
	const mostTries = 4
	doc := lines.Document
	var warnings report.List
	for try := 1; ; try++ {
		chapter, before := &Chapter{Document: doc, Path: path, prose: lines.prose}, len(lines.refused)
		r := reader{lines: lines, chapter: chapter, system: game, taken: map[int]bool{}, warned: -1}
		for _, record := range r.read() {
			entry := bind(record, chapter, game)
			if !entry.Gained || !entry.Problems.Failed() { // dots would make errors of its warnings
				entry.Lines = record.lines
			}
			if chapter.Entries = append(chapter.Entries, entry); record.table != nil {
				record.table.Entries[record.nameCell] = entry
			} else if record.section.Holds = entry; record.wasProse && try < mostTries && entry.warnIfIncomplete(&warnings) {
				lines.refused[record.start] = true
			}
		}
		if len(lines.refused) == before {
			for _, diagnostic := range doc.Diagnostics {
				warnings = append(warnings, &report.Problem{Diagnostic: diagnostic})
			}
			chapter.Problems = append(warnings, chapter.Problems...)
			return chapter
		}
	}
}

func (r *reader) read() []*record {
	r.open(&Section{}, 1, 0)
	for i, block := range r.blocks {
		switch {
		case r.taken[i]:
			delete(r.taken, i)
			r.cut(block.Span)
		case block.Kind == dialect.BlockHeading:
			r.heading(i)
		case block.Kind == dialect.BlockLine:
			r.line(i)
		case block.Kind == dialect.BlockTable && r.grid(block), block.Record != nil && r.fence(block):
			r.cut(block.Span)
		case block.Kind == dialect.BlockTable && block.Content != dsl.Span{}: // a typed grid has none, and stays prose
			r.table(block)
		case block.Kind == dialect.BlockDefinition:
			r.cut(block.Span) // it is added to each text that uses it
		}
	}
	r.cut(dsl.Span{Start: len(r.Text), End: len(r.Text)})
	r.close()
	r.addFrontMatter()
	return r.records
}

// cut leaves a span out of the text being read.
func (r *reader) cut(span dsl.Span) {
	if piece := (dsl.Span{Start: r.from, End: max(r.from, span.Start)}); strings.TrimSpace(r.Slice(piece)) != "" {
		r.section.Body = append(r.section.Body, Piece{Chapter: r.chapter, Span: piece})
	}
	r.from = max(r.from, span.End)
}

func (r *reader) close() {
	if r.entry != nil {
		r.entry.body, r.section.Body, r.entry = r.section.Body, nil, nil
	}
}

func (r *reader) open(section *Section, level, from int) {
	r.close()
	section.Level = level
	r.chapter.Sections, r.section, r.from = append(r.chapter.Sections, section), section, from
}

func (r *reader) heading(i int) {
	block := r.blocks[i]
	if r.note != nil && r.note.index == i && r.openNote() || r.headsParts(i) {
		return
	}
	within := r.entry != nil && (block.Level > r.section.Level || r.note != nil && r.entry.name == r.note.name)
	for !within && len(r.above) > 0 && r.above[len(r.above)-1].level >= block.Level {
		r.above = r.above[:len(r.above)-1]
	}
	head := r.candidate(i, block.Content, block.Level, r.above)
	if within {
		head.within = r.entry
	}
	if r.openEntry(head) || within {
		return
	}
	r.almostLabelled(head)
	r.cut(block.Span)
	r.above = append(r.above, newHeading(r.Document, block.Content, block.Level))
	title := dialect.Plain(r.Slice(block.Content))
	if len(r.chapter.Sections) == 1 && r.section.Title == "" && block.Level == 1 {
		r.section.Title, r.section.Head = title, block.Span
		return
	}
	section := &Section{Head: block.Span}
	section.Title = title
	r.open(section, block.Level, block.Span.End)
}

// headsParts reports whether a heading or a bold line is that of the open entry's parts, as
// "Actions" is. A heading no deeper than the entry's own is so only if it leads to a bold name.
func (r *reader) headsParts(i int) bool {
	if r.entry == nil || !slices.ContainsFunc(r.entry.kind.All, func(field *system.Field) bool { return field.Parts != nil }) {
		return false
	}
	block := r.blocks[i]
	if field, _ := r.entry.kind.PartsUnder(r.Part(block.Content).Text); field == nil {
		return false
	}
	under := r.blocks[i+1 : min(i+3, len(r.blocks))]
	if block.Kind == dialect.BlockHeading && block.Level <= r.section.Level && !slices.ContainsFunc(under, func(b dialect.Block) bool {
		_, _, named := r.anyLabel(b.Content)
		return named && b.Kind == dialect.BlockLine
	}) {
		return false
	}
	r.inParts = true
	return true
}

func (r *reader) line(i int) {
	block := r.blocks[i]
	if r.entry != nil && r.label(i) {
		r.cut(block.Span)
		return
	}
	if inner, bold := r.Bold(block.Content); bold && !block.Nested {
		if r.headsParts(i) {
			return
		}
		head := r.candidate(i, inner, r.innerLevel(), r.above)
		if head.bold = true; !r.bold {
			head.within = r.entry
		}
		if r.openEntry(head) {
			return
		}
	}
	r.almostEntry(i)
}

// innerLevel is that of an entry which starts here with no heading.
func (r *reader) innerLevel() int {
	if r.entry != nil {
		return r.section.Level
	}
	return min(r.section.Level+1, 6)
}

// openEntry starts an entry at a candidate, if it is one.
func (r *reader) openEntry(c *candidate) bool {
	matches := c.classify()
	if len(matches) == 0 {
		if r.refused[c.content.Start] {
			r.warned = c.index
		}
		return false
	}
	m := matches[0]
	entry, parts := r.takeFirstLine(m), m.head.Parts
	if m.kind.InHead == nil && !c.line.Dotted {
		parts = []dialect.Part{r.Part(c.content)} // a dash or a bar belongs to the name
	} else if m.kind.Separator == "" {
		entry.lines = append(entry.lines, m.head)
	}
	parts, flags := withoutFlags(r.Document, parts, m.kind.InHead)
	entry.name, entry.head, entry.start = parts[0], slices.Concat(flags, parts[1:]), c.content.Start
	for _, other := range matches[1:] {
		entry.alsoFits = append(entry.alsoFits, other.kind)
	}
	r.openRecord(entry, r.blocks[c.index].Span, c.level)
	r.bold = c.bold
	return true
}

// openNote starts the entry that the whole file is. It reports whether that leaves nothing to do with its title.
func (r *reader) openNote() bool {
	const start = -1 // before any head
	title := r.blocks[r.note.index].Span
	if r.refused[start] {
		return title.Start == title.End
	}
	entry := r.takeFirstLine(r.note.match)
	entry.name, entry.start, entry.gained, entry.wasProse = r.note.name, start, true, true
	r.openRecord(entry, title, 1)
	return true
}

// takeFirstLine starts a record with the stat line or the line of set form that a match has.
func (r *reader) takeFirstLine(m match) *record {
	entry := &record{kind: m.kind, form: m.form, gained: m.gained, wasProse: m.wasProse}
	if m.form != nil {
		r.taken[m.first] = true
	}
	if line := m.statLine; line.Parts != nil {
		for i := m.first; i < len(r.blocks) && r.blocks[i].Span.Start < line.Block.Span.End; i++ {
			r.taken[i] = true
		}
		if entry.statLine = r.statParts(m.kind, line.Line); m.kind.Separator == "" {
			entry.lines = append(entry.lines, line)
		}
	}
	return entry
}

func (r *reader) openRecord(entry *record, head dsl.Span, level int) {
	entry.above, entry.section = slices.Clone(r.above), &Section{}
	if head.End > head.Start {
		entry.section.Head = head
	}
	r.cut(head)
	r.open(entry.section, level, head.End)
	r.records, r.entry, r.inParts = append(r.records, entry), entry, false
}
