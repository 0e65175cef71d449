package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// gathered is what every kind needs to know of a candidate.
type gathered struct {
	candidate
	// head is divided at dots, bars or dashes.
	head Line
	// end is the line after its own, and text the stretch that those take.
	end  *record.Line
	text dsl.Span
	// ownsFrontMatter says that the file's front matter gives its fields.
	ownsFrontMatter bool
}

func (p *page) gather(c candidate) *gathered {
	g := &gathered{candidate: c, end: c.End, ownsFrontMatter: c.Record == p.frontMatterOwner}
	if c.Name.Text != "" {
		g.head.Parts = []dialect.Part{c.Name}
	} else {
		g.head = Line{Line: p.Split(c.Head), Block: c.Line.Block}
	}
	for line := range c.Own {
		_, taken := p.taken[line]
		ruled := line.Kind == dialect.BlockHeading && !p.givesAnyKind(line)
		if taken || ruled || line == c.First && p.isNamedBlock(c.Record, line) {
			g.end = line
			break
		}
		g.text = dsl.Span{Start: c.First.Span.Start, End: line.Span.End}
	}
	if g.end == c.End {
		g.end = p.endOfFields(c.Record)
	}
	return g
}

// endOfFields returns the line after a record's own, or after the last heading within it that a kind's fields_under names.
func (p *page) endOfFields(outer *record.Record) *record.Line {
	end, level := outer.End, 0
	if !slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool { return kind.FieldsUnder != nil }) {
		return end
	}
	switch outer.Rule {
	case record.Heading:
		level = outer.Line.Level
	case record.Note:
	default:
		return end
	}
	for line := outer.End; line != nil && (line.Kind != dialect.BlockHeading || line.Level > level); line = line.Next {
		if line.Records == nil || line.Records[0].Rule == record.Row || line.Records[0].Rule == record.Item {
			continue
		}
		inner := line.Records[0]
		isOwn := inner.Parent == outer || outer.Rule == record.Note && (inner.Parent == nil || inner.Parent.Line == outer.Line)
		if isOwn && slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool { return kind.HasFieldsUnder(p.Part(inner.Head).Text) }) {
			end = inner.End
		}
	}
	return end
}

// lines yields the candidate's own.
func (g *gathered) lines(yield func(*record.Line) bool) {
	for line := g.First; line != g.end && line != nil && yield(line); line = line.Next {
	}
}

// givesAnyKind reports whether a line has the fields of some kind.
func (p *page) givesAnyKind(line *record.Line) bool {
	split := p.Split(line.Content)
	return slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool {
		labels := p.labelsOf(kind, line)
		return labels != nil && labels[0].Mark >= dsl.InBold && labels[0].Value.End > labels[0].Value.Start ||
			p.weigh(kind, split).announces() || p.givesFields(kind, line.Content)
	})
}

// A match is the evidence that a candidate is an entry of one kind.
type match struct {
	*gathered
	kind *system.Kind
	// reason is empty until something shows that it is one.
	reason Reason

	// filled has the fields that anything but the stat line gives. supplied counts those of headings and labels.
	filled   map[*system.Field]bool
	supplied int
	// labelled counts the fields that labels give. Of those, readable have a value that could be the field's, and exact one that can only be.
	labelled, readable, exact, required int
	// headLabelled says that a label gives what the head would, and repeats that one gives what the enclosing entry has.
	headLabelled, repeats bool
	// fitting counts the parts of the head and the first line that suit a field, and missing the required fields that nothing gives.
	fitting, missing int

	name dialect.Part
	// ownHead is divided as this kind has it, and headParts has its flags and the parts after the name.
	ownHead   Line
	headParts []dialect.Part
	// first is the stat line or the line of set form, which runs on over firstSpan.
	first     *record.Line
	firstSpan dsl.Span
	statLine  Line
	stats     weight
	form      *formMatch
}

func (m *match) rank() [4]int { return [...]int{min(m.supplied, 1), m.fitting, -m.missing, m.supplied} }

// dotted reports whether dots, bars or dashes mark the head or the stat line as this kind's.
func (m match) dotted() bool {
	return m.kind.InHead != nil && len(m.ownHead.Parts) > 1 && !m.ownHead.Loose || len(m.statLine.Parts) > 1 && !m.statLine.Loose
}

func (m *match) fill(field *system.Field) {
	if m.filled == nil {
		m.filled = map[*system.Field]bool{}
	}
	m.filled[field] = true
}

func (p *page) match(g *gathered, kind *system.Kind) (m match) {
	p.fillMatch(&m, g, kind)
	return m
}

func (p *page) fillMatch(m *match, g *gathered, kind *system.Kind) {
	*m = match{gathered: g, kind: kind}
	p.matchLabels(m)
	for _, field := range kind.FromHeadings {
		if g.above.give(kind, field).value != nil {
			m.fill(field)
		}
	}
	m.supplied = len(m.filled)
	if kind.InStatLine != nil || kind.Forms != nil {
		p.findFirstLine(m)
	}
	p.matchHead(m)
	for _, field := range kind.All {
		if field.Required && !m.filled[field] && !field.Takes(schema.PlaceStatLine) {
			m.missing++
		}
	}
}

func (p *page) matchLabels(m *match) {
	count := func(field *system.Field, value string) {
		if field == nil || field.InText() || m.filled[field] {
			return
		}
		m.fill(field)
		m.labelled++
		m.headLabelled = m.headLabelled || slices.Contains(m.kind.InHead, field)
		if m.within != nil && !field.List {
			outer := m.within.Kind.Labelled(field.Label)
			m.repeats = m.repeats || outer == nil || m.within.Has(outer.Name)
		}
		if fit := fitAfterLabel(m.kind, field, value); fit > system.FitAny {
			m.readable, m.exact = m.readable+1, m.exact+1
		} else if fit == system.FitAny || m.kind.StaysAsWritten(value) {
			m.readable++
		}
		if field.Required {
			m.required++
		}
	}
	countKeys := func(keys dialect.Value) {
		for _, pair := range fieldPairs(m.kind, keys) {
			count(m.kind.Label(pair.Key.Text), record.AsPart(pair.Value).Text)
		}
	}
	switch m.Rule {
	case record.Fence:
		countKeys(*m.Line.Record)
	case record.Note:
		countKeys(p.FrontMatter)
	}
	for line := range m.lines {
		if line.Record != nil && isOf(*line.Record, m.head.Parts[0].Text) {
			countKeys(*line.Record)
		}
		for _, label := range p.labelsOf(m.kind, line) {
			if label.field != nil && !m.filled[label.field] {
				text := p.Part(label.Value).Text
				if label.isSure() || isOnly(m.kind, label.field, text) || label.Mark == dsl.InBold && !isSentence(text) {
					count(label.field, text)
				}
			}
		}
	}
}

// findFirstLine looks for the stat line or the line of set form. It is the first that is no label,
// picture or title of a box. Where labels show an entry, a credit may stand over it too.
func (p *page) findFirstLine(m *match) {
	const mostTries = 4
	tries := 0
	for line := range m.lines {
		if !line.IsText() {
			return
		}
		_, bold := p.Bold(line.Content)
		labels := p.labelsOf(m.kind, line)
		if labels != nil && labels[0].Mark >= dsl.InBold || strings.HasPrefix(p.Slice(line.Content), "![") {
			continue
		}
		p.matchFirstLine(m, line)
		mayStandOver := bold && line.Boxed || m.kind.Forms != nil && m.labelled > 1
		if tries++; m.first != nil || tries == mostTries || !mayStandOver {
			return
		}
	}
}

func (p *page) matchFirstLine(m *match, first *record.Line) {
	kind := m.kind
	if kind.InStatLine != nil {
		line, stats := p.statLine(first), p.weighStatLine(kind, first)
		if line.Separators == nil || !stats.announces() {
			divided, w := p.divideStatLine(kind, p.wrapped(kind, first, line))
			if w.accepted() && w.fitting >= stats.fitting && (w.announces() || !stats.announces()) {
				line, stats = divided, w
			}
		}
		if stats.accepted() {
			m.first, m.firstSpan, m.statLine, m.stats, m.fitting = first, line.Block.Span, line, stats, stats.fitting
			if stats.announces() {
				m.reason = byLine
			}
			return
		}
	}
	block := p.wrapped(kind, first, Line{Block: first.Block}).Block
	sentence := strings.HasSuffix(p.Slice(block.Content), ".")
	form := p.matchForm(kind, block.Content, !sentence || m.labelled > 0)
	switch {
	case form == nil:
		return
	case form.shows(p.Document, block.Content):
		m.reason = byLine
	case m.labelled == 0 || form.right == 0 && (!form.HasWords() || form.open > 0):
		return
	}
	m.first, m.firstSpan, m.form = first, block.Span, form
	m.fitting++
}

// wrapped adds the line that an editor wrapped a first line onto, if that stops within
// its emphasis or at the kind's separator, and the two give fields together.
func (p *page) wrapped(kind *system.Kind, first *record.Line, line Line) Line {
	for next := first.Next; next != nil && next.Continues && !next.Nested && next.Span.Start == line.Block.Span.End; next = next.Next {
		text, joined := p.Slice(line.Block.Content), line.Block
		joined.Span.End, joined.Content.End = next.Span.End, next.Content.End
		open := strings.Count(text, "*")%2 == 1 || strings.Count(text, "_")%2 == 1
		if !open && (kind.Separator == "" || !strings.HasSuffix(text, kind.Separator)) || !p.givesFields(kind, joined.Content) {
			break
		}
		line = Line{Line: p.Split(joined.Content), Block: joined}
	}
	return line
}

// givesFields reports whether a line has one of a kind's forms, or is its stat line with other signs for dots.
func (p *page) givesFields(kind *system.Kind, content dsl.Span) bool {
	if m := p.matchForm(kind, content, false); m != nil {
		return m.wrong == 0 && m.shows(p.Document, content)
	}
	if kind.InStatLine == nil || len(p.Split(content).Parts) > 1 {
		return false
	}
	_, w := p.divideStatLine(kind, Line{Block: dialect.Block{Content: content}})
	return w.announces()
}
