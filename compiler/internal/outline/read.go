package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A reader goes through a chapter's lines once, from top to bottom. At each record it asks
// whether that is an entry, and it gives every other line to the open entry or section.
type reader struct {
	*page
	chapter *Chapter
	above   headings
	// section is the one being read, and from is where its next piece starts.
	section *Section
	from    int
	// entry is the one that the section holds, or nil.
	entry *binder
	// drafted says that the chapter was written to be an entry, which so never stays prose.
	drafted bool
	// warned is the last line that was reported as almost a head, and slips counts those tried for a slip in their marks.
	warned *record.Line
	slips  int
}

// Read finds the sections, entries and tables of a chapter.
func Read(doc *dialect.Document, path string, game *system.System) *Chapter {
	return read(doc, path, game, false)
}

// ReadDraft is [Read] for a text that a form gave. An entry in it that lacks a required value is an error, and not prose.
func ReadDraft(doc *dialect.Document, path string, game *system.System) *Chapter {
	return read(doc, path, game, true)
}

func read(doc *dialect.Document, path string, game *system.System, drafted bool) *Chapter {
	r := reader{page: newPage(doc, path, game), chapter: &Chapter{Document: doc, Path: path}, drafted: drafted}
	for _, diagnostic := range doc.Diagnostics {
		r.chapter.Problems = append(r.chapter.Problems, &report.Problem{Diagnostic: diagnostic})
	}
	r.open(&Section{}, 1, 0)
	r.openNote()
	for _, line := range r.Lines {
		r.read(line)
	}
	r.cut(dsl.Span{Start: len(r.Text), End: len(r.Text)})
	r.close()
	r.chapter.Sections = slices.DeleteFunc(r.chapter.Sections, func(section *Section) bool { return section.resumes && section.Body == nil })
	r.chapter.takeGists()
	return r.chapter
}

func (r *reader) read(line *record.Line) {
	if r.entry != nil && r.entry.record.Rule == record.Item && r.entry.record.End == line {
		r.resume(line)
	}
	if span, taken := r.taken[line]; taken {
		r.cut(span)
		return
	}
	switch {
	case line.Kind == dialect.BlockDefinition:
		r.cut(line.Span) // it is added to each text that uses it
	case r.entry != nil && line.Span.Start >= r.entry.readTo && r.take(r.entry, line):
		r.cut(r.taken[line])
	case line.Kind == dialect.BlockHeading:
		r.heading(line)
	case line.Kind == dialect.BlockTable:
		r.table(line)
	case r.headsParts(line), line.Records != nil && r.openEntry(line.Records[0]):
	case line.Kind == dialect.BlockLine:
		r.almostEntry(line)
	}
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
		r.entry.Body, r.section.Body = r.section.Body, nil
		r.entry.finish(r.Lines)
		r.entry = nil
	}
}

func (r *reader) open(section *Section, level, from int) {
	r.close()
	section.Level = level
	r.chapter.Sections, r.section, r.from = append(r.chapter.Sections, section), section, from
}

// resume goes back, after an entry that is a list's item, to the section that the list is in.
func (r *reader) resume(line *record.Line) {
	at := dsl.Span{Start: line.Span.Start, End: line.Span.Start}
	section := &Section{Head: at, resumes: true}
	if section.Title = r.chapter.Sections[0].Title; len(r.above) > 0 {
		section.Title = r.above[len(r.above)-1].title.Text
	}
	r.cut(at)
	r.open(section, max(r.section.Level-1, 2), at.Start)
}

func (r *reader) heading(line *record.Line) {
	if r.headsParts(line) {
		return
	}
	within := r.entry != nil && (line.Level > r.section.Level || r.entry.record.Rule == record.Note)
	for !within && len(r.above) > 0 && r.above[len(r.above)-1].level >= line.Level {
		r.above = r.above[:len(r.above)-1]
	}
	if r.openEntry(line.Records[0]) || within {
		return
	}
	r.almostLabelled(line.Records[0])
	head := r.headOf(line.Records[0])
	r.cut(head)
	r.above = append(slices.Clip(r.above), newHeading(r.Document, line.Content, line.Level))
	title := dialect.Plain(r.Slice(line.Content))
	if len(r.chapter.Sections) == 1 && r.section.Title == "" && line.Level == 1 {
		r.section.Title, r.section.Head = title, head
		return
	}
	section := &Section{Head: head}
	section.Title = title
	r.open(section, line.Level, head.End)
}

// headsParts reports whether a heading or a bold line is that of the open entry's parts, as
// "Actions" is. A heading no deeper than the entry's own is so only if it leads to a bold name.
func (r *reader) headsParts(line *record.Line) bool {
	if r.entry == nil || line.Records == nil || line.Records[0].Rule == record.Item || !r.entry.Kind.HasParts() {
		return false
	}
	if field, _ := r.entry.Kind.PartsUnder(r.Part(line.Records[0].Head).Text); field == nil {
		return false
	}
	named := func(under *record.Line) bool {
		return under != nil && under.Kind == dialect.BlockLine && r.Readings(under) != nil
	}
	if line.Kind == dialect.BlockHeading && line.Level <= r.section.Level &&
		!named(line.Next) && (line.Next == nil || !named(line.Next.Next)) {
		return false
	}
	r.entry.inParts = true
	return true
}

// enclosing returns the open entry if a record stands within it, as a deeper heading does.
func (r *reader) enclosing(found *record.Record) *binder {
	switch {
	case r.entry == nil:
	case found.Rule == record.Heading && (found.Line.Level > r.section.Level || r.entry.record.Rule == record.Note),
		found.Rule != record.Heading && (r.entry.record.Rule == record.Heading || r.entry.record.Rule == record.Note),
		found.Rule == record.Item:
		return r.entry
	}
	return nil
}

// levelOf gives an entry that has no heading of its own the level of the entry before it, or the one under its section.
func (r *reader) levelOf(found *record.Record) int {
	switch {
	case found.Rule == record.Note:
		return 1
	case found.Rule == record.Heading:
		return found.Line.Level
	case r.entry != nil:
		return r.section.Level
	}
	return min(r.section.Level+1, 6)
}

// headOf returns the lines that open a record, which are no part of its text.
func (r *reader) headOf(found *record.Record) dsl.Span {
	switch {
	case found.Line == nil:
		return dsl.Span{}
	case found.Rule == record.Fence:
		return dsl.Span{Start: found.Line.Span.Start, End: found.Line.Span.Start}
	case found.Rule == record.Item && found.First != found.Line.Next:
		return dsl.Span{Start: found.Line.Span.Start, End: found.First.Span.Start}
	}
	return dsl.Span{Start: found.Line.Span.Start, End: record.HeadingEnd(r.Document, found.Line.Block)}
}

// openEntry starts an entry at a record, if it is one.
func (r *reader) openEntry(found *record.Record) bool {
	matches := r.recognise(candidate{Record: found, above: r.above, within: r.enclosing(found)})
	return matches != nil && r.openMatch(matches[0], lists.Map(matches[1:], func(m match) *system.Kind { return m.kind }))
}

// openMatch binds what stands under a record. If that only looks like an entry and lacks a required value, it stays prose.
func (r *reader) openMatch(m match, alsoFits []*system.Kind) bool {
	b := newBinder(r.chapter, r.game, m)
	b.Certain = b.Certain || r.drafted
	b.reportAmbiguity(alsoFits)
	b.inherit(m.above)
	r.takeOwnLines(b, m)
	if !b.Certain && !b.Kind.AllowIncomplete && b.warnIfIncomplete(&r.chapter.Problems, m.text) {
		for line := range m.Own {
			delete(r.taken, line)
		}
		delete(r.taken, m.Line)
		r.warned = m.Line
		return false
	}
	head, level := r.headOf(m.Record), r.levelOf(m.Record)
	section := &Section{Holds: b.Entry}
	if head.End > head.Start {
		section.Head = head
		r.taken[m.Line] = head
	}
	for line := r.Lines; m.Rule == record.Note && len(line) > 0 && line[0].Kind == dialect.BlockDefinition; line = line[1:] {
		r.cut(line[0].Span)
	}
	r.cut(head)
	r.open(section, level, max(head.End, r.from))
	r.chapter.Entries, r.entry = append(r.chapter.Entries, b.Entry), b
	if m.Rule == record.Fence {
		r.cut(m.Line.Span)
	} else if span, taken := r.taken[m.First]; taken && m.Rule == record.Item { // the rest of the item's line is not among the page's
		r.cut(span)
	}
	return true
}

// takeOwnLines binds the head and the lines right under it. The reader comes to those that follow a further heading.
func (r *reader) takeOwnLines(b *binder, m match) {
	var statParts []dialect.Part
	if m.first != nil {
		r.takeSpan(m.first, m.firstSpan)
	}
	if m.statLine.Parts != nil {
		statParts = r.statParts(m.kind, m.statLine.Line)
	}
	b.form(m.form)
	b.parts(m, statParts)
	if m.Rule == record.Fence {
		b.keys(*m.Line.Record, record.Fence)
	}
	for line := range m.lines {
		if _, taken := r.taken[line]; !taken {
			r.take(b, line)
		}
		b.readTo = line.Span.End
	}
	if m.ownsFrontMatter {
		b.keys(r.FrontMatter, record.Note)
	}
}
