package link

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// The limits on one ![[embed]] with all that it embeds in turn. docs/diagnostics.md states them.
const (
	maxEmbedDepth = 5
	maxEmbedBytes = 1 << 20
	// leastEmbedBytes is what an empty one counts for.
	leastEmbedBytes = 200
)

// An embedding is the work on one embed that a writer's own text holds.
type embedding struct {
	// trail has that embed, and then each that the last one shows.
	trail    []report.Place
	bytes    int
	problems *report.List
	reported bool
}

// followsWord reports whether the ! of an embed ends a sentence, as in "Run![[Ogre]]".
func followsWord(chapter *outline.Chapter, mark dialect.Mark) bool {
	before := chapter.Text[:mark.Span.Start]
	return before != "" && strings.IndexByte(" \t\n\x01>|*_(", before[len(before)-1]) < 0
}

// embed shows a target in place. It reports false where only a link can stand.
func (t *text) embed(chapter *outline.Chapter, mark dialect.Mark, found target) bool {
	if t.plain || chapter.BlockAt(mark.Span.Start).Kind != dialect.BlockLine {
		return false
	}
	if found.entry != nil {
		found = t.Final.entryTarget(t.Final.Entry(found.id))
	}
	t.shown.from(found.note.Source)
	work := cmp.Or(t.embedding, &embedding{problems: t.problems})
	work.trail = append(work.trail, chapter.Place(mark.Span))
	defer func() { work.trail = work.trail[:len(work.trail)-1] }()
	span := found.extent()
	size := max(span.End-span.Start, leastEmbedBytes)
	if !work.allows(found, span, size) {
		t.repeat(leastEmbedBytes, work.trail[0]) // or a note that is all embeds would take long to reach the book's limit
		return false
	} else if !t.repeat(size, work.trail[0]) {
		return false
	}
	// What is wrong in the text is reported where it is written.
	home := t.Final.homeOf(found.note.Source)
	inner := text{Renderer: t.Renderer, Index: home, self: t.self, problems: &report.List{}, shown: t.shown, embedding: work}
	inner.footnotes = "-" + strings.TrimPrefix(found.note.Sections[0].ID, "chapter/")
	var parts []string
	if found.entry != nil {
		parts = inner.entryHead(found.entry, span)
	}
	markdown := inner.markdown(found.pieces(span))
	if found.block != (dsl.Span{}) {
		markdown = dedent(markdown, found.note.Slice(span))
	}
	markdown = strings.TrimSpace(strings.Join(append(parts, markdown), "\n\n"))
	if found.note.secret {
		markdown = asSecret(markdown)
	}
	t.writeBlocks(markdown, chapter.Text[mark.Span.End:])
	for _, id := range inner.links {
		t.addLink(id)
	}
	return true
}

// allows reports whether the last embed of the trail can be shown, and says once why not.
func (e *embedding) allows(found target, span dsl.Span, size int) bool {
	circle := slices.IndexFunc(e.trail, func(at report.Place) bool {
		return at.Source == found.note.Source && span.Start <= at.Span.Start && at.Span.Start < span.End
	})
	refuse := func(hint, format string, args ...any) bool {
		if !e.reported {
			e.problems.Add(report.BadEmbed, e.trail[0], format, args...).Advise("%s", hint)
		}
		e.reported = true
		return false
	}
	switch {
	case circle == 0 && slices.MinFunc(e.trail, comparePlaces) == e.trail[0]: // one message for the whole circle
		return refuse("take the ! off one of them", "this embed leads back to itself, so a link ends the circle")
	case circle >= 0:
		return false
	case len(e.trail) > maxEmbedDepth:
		return refuse("take the ! off one of them", "this embed holds others more than %d deep, so the deepest is a link", maxEmbedDepth)
	case e.bytes+size > maxEmbedBytes:
		return refuse("embed a section, or take the ! off",
			"this embed would show more than %d MB, so the rest is linked", maxEmbedBytes>>20)
	}
	e.bytes += size
	return true
}

func comparePlaces(a, b report.Place) int {
	return cmp.Or(spelling.ComparePaths(a.Source.File, b.Source.File), a.Span.Start-b.Span.Start)
}

// extent returns the stretch of its note that an embed of a target shows.
func (found target) extent() dsl.Span {
	n := found.note
	switch {
	case found.block != (dsl.Span{}):
		_, line := n.Source.Line(found.block.Start)
		return dsl.Span{Start: line.Start, End: found.block.End}
	case found.entry != nil && found.entry.Rows != nil:
		return dsl.Span{}
	case found.entry != nil:
		i := n.SectionOf(found.entry)
		return dsl.Span{Start: n.Sections[i].Head.End, End: n.SectionEnd(i)}
	case found.at == wholeNote:
		return dsl.Span{End: len(n.Text)}
	}
	heading := n.BlockAt(found.at)
	if heading.Kind != dialect.BlockHeading {
		return dsl.Span{Start: found.at, End: n.SectionEnd(n.SectionAt(found.at))}
	}
	for _, block := range n.BlocksIn(dsl.Span{Start: found.at + 1, End: len(n.Text) + 1}) {
		if block.Kind == dialect.BlockHeading && block.Level <= heading.Level {
			return dsl.Span{Start: heading.Span.Start, End: block.Span.Start}
		}
	}
	return dsl.Span{Start: heading.Span.Start, End: len(n.Text)}
}

func (found target) pieces(span dsl.Span) []outline.Piece {
	if found.entry != nil && found.entry.Rows != nil {
		return found.entry.Body
	}
	return asWritten(found.note.Chapter, span)
}

// asWritten returns a stretch of a chapter as plain text, its entries included. Each
// line that gives a field starts a paragraph, and definitions are left to the texts that use them.
func asWritten(chapter *outline.Chapter, span dsl.Span) (pieces []outline.Piece) {
	fieldLines := map[int]bool{}
	for _, section := range chapter.Sections[chapter.SectionAt(span.Start) : chapter.SectionAt(span.End)+1] {
		if section.Holds == nil {
			continue
		}
		for _, field := range section.Holds.Kind.All {
			if origin := section.Holds.Origins[field.Name]; origin.Chapter == chapter && !field.Finds() {
				fieldLines[chapter.BlockAt(origin.Span.Start).Span.Start] = true
			}
		}
	}
	from := span.Start
	for _, block := range chapter.BlocksIn(span) {
		isDefinition := block.Kind == dialect.BlockDefinition
		if isDefinition || block.Continues && !block.Nested && fieldLines[block.Span.Start] {
			before := dsl.Span{Start: min(from, block.Span.Start), End: block.Span.Start}
			pieces = append(pieces, outline.Piece{Chapter: chapter, Span: before})
			if from = max(from, block.Span.Start); isDefinition {
				from = min(block.Span.End, span.End)
			}
		}
	}
	return append(pieces, outline.Piece{Chapter: chapter, Span: dsl.Span{Start: from, End: span.End}})
}

// entryHead returns the paragraphs that open an embedded entry: its name, and the
// values that it gives outside the stretch which is shown.
func (t *text) entryHead(entry *outline.Entry, shown dsl.Span) []string {
	t.addLink(entry.ID)
	var values, prose []string
	for _, field := range entry.Kind.All {
		origin, label := entry.Origins[field.Name], "**"+Escape(field.Label)+":** "
		value, _ := entry.Get(field.Name)
		switch {
		case value == nil, origin.Chapter == nil, origin.Inherited, field.Finds():
		case shown.Start <= origin.Span.Start && origin.Span.Start < shown.End && origin.Span.Start >= origin.Chapter.FrontMatter.Span.End:
		case origin.Parts != nil:
			prose = append(prose, "**"+Escape(field.Label)+"**")
			for _, part := range origin.Parts {
				prose = append(prose, "***"+Escape(part.Name)+".*** "+t.lifted(part.Body))
			}
		case field.Type == schema.TypeProse:
			prose = append(prose, label+t.markdown([]outline.Piece{origin.Piece}))
		case value == true:
			values = append(values, Escape(field.Label))
		default:
			values = append(values, label+Escape(expression.Print(value)))
		}
	}
	head := "**[" + Escape(entry.Name) + "](rule:" + entry.ID + ")**"
	return append([]string{strings.Join(append([]string{head}, values...), " · ")}, prose...)
}

// dedent takes off the later lines of a block the indent of its source, as a nested item of a list has.
func dedent(markdown, source string) string {
	indent := source[:len(source)-len(strings.TrimLeft(source, " \t"))]
	return strings.ReplaceAll(markdown, "\n"+indent, "\n")
}

var (
	containers = lazy.Regexp(`^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t]))*[ \t]*`)
	itemMark   = lazy.Regexp(`[^>\s]`)
)

// writeBlocks writes Markdown that needs lines of its own, within whatever list or
// quotation the text has reached. Rest is the source that follows.
func (t *text) writeBlocks(markdown, rest string) {
	start := bytes.LastIndexByte(t.out, '\n') + 1
	line := string(t.out[start:])
	marks := containers.FindString(line)
	indent := itemMark.ReplaceAllString(marks, " ")
	if line != marks {
		t.write("\n" + indent + "\n" + indent)
	} else if marks == indent && start > 1 && t.out[start-2] != '\n' {
		t.write("\n" + indent)
	}
	t.write(strings.ReplaceAll(markdown, "\n", "\n"+indent))
	if after, _, _ := strings.Cut(rest, "\n"); strings.TrimSpace(after) != "" {
		t.write("\n" + indent + "\n" + indent)
	} else if !strings.HasPrefix(rest, "\n\n") {
		t.write("\n" + indent)
	}
}
