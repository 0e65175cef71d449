package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A match is the evidence that a candidate is an entry of one kind.
type match struct {
	kind *system.Kind
	// certain says that the head, the stat line or a line of set form shows it.
	certain bool
	// gained and wasProse are those of a [record].
	gained, wasProse bool
	// headLabelled says that a label gives what the head would.
	headLabelled bool
	// supplied counts the fields that headings and labels give, labelled those
	// of labels alone, and needed the required ones among those.
	supplied, labelled, needed int
	fitting, missing           int
	filled                     map[*system.Field]bool

	head Line
	// first is the block of its stat line or its line of set form, or 0.
	first    int
	statLine Line
	stats    weight
	form     *formMatch
}

func (c *candidate) match(kind *system.Kind) match {
	m := match{kind: kind, filled: map[*system.Field]bool{}}
	c.matchLabels(&m)
	for _, field := range kind.All {
		if c.above.give(kind, field).value != nil {
			m.filled[field] = true
		}
	}
	m.supplied = len(m.filled)
	if first := c.firstLine(kind, c.index); first > 0 {
		c.matchFirstLine(&m, first)
	}
	// Where labels show an entry, a picture or a credit may stand over its line of set form.
	const mostLines = 5
	for at := c.index + 1; c.loose && kind.Forms != nil && m.first == 0 && m.labelled > 1 && at < min(c.next, c.index+mostLines); at++ {
		if first := c.firstLine(kind, at); first > 0 {
			c.matchFirstLine(&m, first)
		}
	}
	c.matchHead(&m)
	for _, field := range kind.All {
		if field.Required && !m.filled[field] && !field.Takes(schema.PlaceStatLine) {
			m.missing++
		}
	}
	return m
}

// count notes a field that a label gives.
func (m *match) count(field *system.Field) {
	if field != nil && !m.filled[field] && (m.kind.Gained || !field.Gained) {
		m.filled[field] = true
		m.labelled++
		m.headLabelled = m.headLabelled || slices.Contains(m.kind.InHead, field)
		if field.Required {
			m.needed++
		}
	}
}

func (c *candidate) matchLabels(m *match) {
	for i, label := range c.labels {
		// A game's rules explain its labels in lines that look the same.
		if field := m.kind.Labelled(label); field != nil && (!m.kind.Gained || c.isValue(m.kind, field, c.blocks[i].Content)) {
			m.count(field)
		}
	}
	for i := c.index + 1; c.loose && i < c.next; i++ {
		for _, cell := range c.gridCells(m.kind, c.blocks[i]) {
			m.count(m.kind.Label(cell.label))
		}
		if fence := c.blocks[i].Record; fence != nil && isOf(*fence, c.line.Parts[0].Text) {
			for _, pair := range fieldPairs(m.kind, *fence) {
				m.count(m.kind.Label(pair.Key.Text))
			}
		}
	}
}

// isValue reports whether what follows a line's label can be read as a field.
func (l *lines) isValue(kind *system.Kind, field *system.Field, content dsl.Span) bool {
	label, value, _ := l.Label(content)
	if kind.Labelled(label.Text) == nil {
		_, value, _ = l.bareLabel(kind, content)
	}
	return l.mayHold(kind, field, value)
}

func (l *lines) mayHold(kind *system.Kind, field *system.Field, value dsl.Span) bool {
	return field.Type == schema.TypeText || l.isOnly(kind, field, value)
}

func (c *candidate) matchFirstLine(m *match, first int) {
	kind, content := m.kind, c.blocks[first].Content
	if kind.InStatLine != nil {
		line, stats := c.statLine(first), c.weighStatLine(kind, first)
		if c.loose || kind.Separator != "" {
			if divided, w := c.divideStatLine(kind, line); w.accepted() && w.fitting >= stats.fitting && (w.announces() || !stats.announces()) {
				line, stats = divided, w
			}
		}
		if stats.accepted() {
			m.first, m.statLine, m.stats, m.fitting, m.certain = first, line, stats, stats.fitting, stats.announces()
			return
		}
	}
	sentence := strings.HasSuffix(c.Slice(content), ".")
	form := c.matchForm(kind, content, c.loose && (!sentence || m.labelled > 0))
	if form == nil {
		return
	}
	m.certain = form.wrong == 0 && !c.loose || c.loose && form.shows(c.Document, content)
	if m.certain || !c.loose || m.labelled > 0 && (form.right > 0 || form.HasWords()) {
		m.first, m.form = first, form
		m.fitting++
	}
}

func (c *candidate) matchHead(m *match) {
	kind := m.kind
	m.head = Line{Line: c.line, Block: c.blocks[c.index]}
	if kind.InHead != nil && (c.loose || kind.Separator != "") {
		m.head = c.divideHead(kind, m.head, c.content)
	}
	parts, _ := withoutFlags(c.Document, m.head.Parts, kind.InHead)
	word, near, named, fitting := false, false, false, 0
	for i, part := range parts[1:] {
		if field, reading := system.Best(kind.InHead, part.Text, func(f *system.Field) bool { return m.filled[f] }); reading.Fit > system.FitAny {
			m.filled[field] = true
			fitting++
			word = word || field.Words != nil && reading.Fit == system.FitWord
			near = near || field.Words != nil && reading.Fit == system.FitNear && i == 0
			named = named || isNamedNumber(field, part.Text)
		}
	}
	m.fitting += fitting
	stated := m.statLine.Parts != nil
	incomplete := slices.ContainsFunc(kind.InHead, func(f *system.Field) bool { return f.Required && !m.filled[f] })
	if m.head.Parts[0] != c.line.Parts[0] {
		// Many a title has a comma or a bracket, so one word after it shows nothing.
		whole := !incomplete && fitting == len(parts)-1
		m.certain = m.certain || (word || near) && (stated || m.labelled > 0 || whole && fitting > 1) || named && (stated || whole)
		return
	}
	// A section such as "Air · wind" may be a typo away from a head, but then
	// nothing else about it is like an entry.
	alone := !stated && m.labelled == 0 && len(parts) == 2 && incomplete
	m.certain = m.certain || (word || near) && (!alone || word && !c.givesField(parts[0].Text)) || named && kind.Separator != "" ||
		stated && m.stats.words > 0 && len(parts) > 1 && m.stats.fitting == m.stats.parts
}

// isNamedNumber reports whether a part is a number that says what it counts: "2 uses".
func isNamedNumber(field *system.Field, text string) bool {
	return field.IsNumber() && strings.Contains(text, " ")
}

// givesField reports whether a text, as a heading, would give some kind a word.
func (c *candidate) givesField(text string) bool {
	return slices.ContainsFunc(c.kinds, func(kind *system.Kind) bool {
		return slices.ContainsFunc(kind.All, func(f *system.Field) bool {
			return f.Takes(schema.PlaceHeading) && f.Words != nil && f.Words.Word(withoutWords(text, "the")) != ""
		})
	})
}

// firstLine returns the first block after another that is no label or picture, if it is a line, or 0.
func (c *candidate) firstLine(kind *system.Kind, after int) int {
	for i := after + 1; i < c.next && c.blocks[i].Kind == dialect.BlockLine; i++ {
		if label, ok := c.labels[i]; (!ok || !isLabel(kind, label)) && (!c.loose || !strings.HasPrefix(c.Slice(c.blocks[i].Content), "![")) {
			return i
		}
	}
	return 0
}

func (m match) rank() []int {
	return []int{min(m.supplied, 1), m.fitting, -m.missing, m.supplied}
}
