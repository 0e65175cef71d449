package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/schema"
)

// A candidate is a heading or a line that may be an entry's head.
type candidate struct {
	*lines
	above        headings
	index, level int
	content      dsl.Span
	line         dialect.Line
	// bold says that it is a bold line. within is the entry that encloses it.
	bold   bool
	within *record
	// loose says that it is looked at again, in ways that format 1 did not know.
	loose bool
	// labels has the labels of the lines under it, by block. next is the first
	// block after those lines.
	labels map[int]string
	next   int
}

func (l *lines) candidate(i int, content dsl.Span, level int, above headings) *candidate {
	c := &candidate{lines: l, above: above, index: i, level: level, content: content, line: l.Split(content)}
	c.findLabels()
	return c
}

func (c *candidate) loosely() *candidate {
	loose := *c
	loose.loose, loose.labels = true, nil
	loose.findLabels()
	return &loose
}

func (c *candidate) findLabels() {
	for c.next = c.index + 1; c.next < len(c.blocks) && c.blocks[c.next].Kind != dialect.BlockHeading; c.next++ {
		block := c.blocks[c.next]
		if block.Kind != dialect.BlockLine {
			continue
		}
		if label := c.labelOf(block.Content, c.loose); label != "" {
			if c.labels == nil {
				c.labels = map[int]string{}
			}
			c.labels[c.next] = label
		} else if _, bold := c.Bold(block.Content); bold && (c.next > c.index+1 || c.nameAt(c.next) != nil) {
			break // it may be the next head
		}
	}
}

// captions are set over an entry's numbers, and name nothing.
var captions = []string{"abilities", "attributes", "details", "profile", "stat block", "statblock", "statistics", "stats"}

// nameAt returns the candidate at a bold line that reads as a name and has labels right under it, or nil.
func (c *candidate) nameAt(i int) *candidate {
	const longest = 6 // words
	block := c.blocks[i]
	inner, bold := c.Bold(block.Content)
	if !bold || block.Kind != dialect.BlockLine || block.Nested || len(c.line.Parts) > 1 || c.blocks[c.index].Kind != dialect.BlockHeading ||
		i+1 == len(c.blocks) || c.blocks[i+1].Kind != dialect.BlockLine || c.labelOf(c.blocks[i+1].Content, c.loose) == "" {
		return nil
	}
	name := c.Part(inner).Text
	words, folded := strings.Fields(name), spelling.Fold(name)
	if len(words) == 0 || len(words) > longest ||
		unicode.IsLower(letters.First(name)) || unicode.IsLower(letters.First(words[len(words)-1])) ||
		strings.ContainsAny(name[len(name)-1:], ".:!?") || slices.Contains(captions, folded) || c.Divided(inner) ||
		strings.Contains(folded, spelling.Fold(c.line.Parts[0].Text)) && len(words) == len(strings.Fields(c.line.Parts[0].Text)) ||
		slices.ContainsFunc(c.kinds, func(kind *system.Kind) bool {
			return c.matchForm(kind, block.Content, false) != nil || kind.InStatLine != nil && c.weighStatLine(kind, i).accepted()
		}) {
		return nil
	}
	return c.candidate(i, inner, c.level+1, c.above)
}

// classify returns the kinds that suit a candidate best: none if it is no
// entry, and more than one only if nothing tells them apart. What format 1
// took for an entry is one still, whatever else it might now be.
func (c *candidate) classify() []match {
	matches := c.matches()
	if len(matches) > 0 {
		matches[0] = c.improve(matches[0])
		return matches
	}
	if c.refused[c.content.Start] || strings.HasSuffix(c.line.Parts[0].Text, ":") {
		return nil
	}
	matches = c.loosely().matches()
	for i := range matches {
		matches[i].gained, matches[i].wasProse = true, true
	}
	return matches
}

// improve looks again at an entry whose head or first line has given nothing.
func (c *candidate) improve(m match) match {
	kind := m.kind
	headless := kind.InHead != nil && (len(m.head.Parts) == 1 || m.missing > 0 && countFitting(kind, m.head.Parts[1:]) < len(m.head.Parts)-1)
	lineless := kind.InStatLine != nil && len(m.statLine.Parts) < 2 || kind.Forms != nil && (m.form == nil || m.form.wrong > 0)
	if kind.Separator != "" || !headless && !lineless {
		return m
	}
	loose := c.loosely().match(kind)
	required := slices.ContainsFunc(kind.InHead, func(f *system.Field) bool { return f.Required && !m.filled[f] })
	if !required && !slices.ContainsFunc(loose.head.Parts[1:], func(part dialect.Part) bool {
		field, _ := system.Best(kind.InHead, part.Text, nil)
		return field != nil && isNamedNumber(field, part.Text)
	}) {
		loose.head = m.head // "Sword, Common" has an id already
	}
	if m.first > 0 && loose.first != m.first {
		return m
	}
	loose.gained = loose.head.Parts[0] != m.head.Parts[0] || loose.stats.fitting > m.stats.fitting || loose.first != m.first ||
		loose.form != nil && loose.form.mended != ""
	return loose
}

func (c *candidate) matches() []match {
	kinds := c.kinds
	if !c.loose {
		kinds = c.released
	}
	likely := make([]match, 0, 8) // on the stack
	for _, kind := range kinds {
		if kind.InHead != nil || kind.InStatLine != nil || kind.Forms != nil {
			if m := c.match(kind); m.certain || m.fitting > 0 && !c.loose {
				likely = append(likely, m)
			}
		}
	}
	if slices.ContainsFunc(likely, func(m match) bool { return m.certain }) {
		return []match{bestOf(likely)[0]}
	}
	var matches []match
	for _, kind := range c.above.declared(kinds) {
		if m := c.match(kind); c.belongsInSection(m) {
			matches = append(matches, m)
		}
	}
	keyed := func(block dialect.Block) bool { return block.Rows != nil || block.Record != nil }
	if matches != nil || len(c.labels) < 2 && (!c.loose || !slices.ContainsFunc(c.blocks[c.index:c.next], keyed)) {
		return bestOf(matches)
	}
	for _, kind := range kinds {
		if m := c.match(kind); m.isLabelled() && (c.within == nil || c.repeatsEntry(kind)) {
			matches = append(matches, m)
		}
	}
	return bestOf(matches)
}

// isLabelled reports whether labels alone show an entry.
func (m match) isLabelled() bool {
	headed := m.kind.InHead == nil || m.fitting > 0 || m.headLabelled
	if m.kind.Gained { // books that know nothing of it may use some of its labels
		return headed && m.labelled >= 2 && 3*m.needed > 2*requiredLabels(m.kind)
	}
	return headed && m.labelled >= 2 && 2*m.needed >= requiredLabels(m.kind)
}

// bestOf keeps the matches of the highest rank, in their order.
func bestOf(matches []match) []match {
	var best []int
	for i := range matches {
		if rank := matches[i].rank(); slices.Compare(rank, best) > 0 {
			best = rank
		}
	}
	return slices.DeleteFunc(matches, func(m match) bool { return !slices.Equal(m.rank(), best) })
}

func requiredLabels(kind *system.Kind) (count int) {
	for _, field := range kind.All {
		if field.Required && field.Takes(schema.PlaceLabel) && !field.Takes(schema.PlaceHeading) {
			count++
		}
	}
	return count
}

// repeatsEntry reports whether the lines under a candidate give a field that
// the entry around it has already, and so must be another's.
func (c *candidate) repeatsEntry(kind *system.Kind) bool {
	for _, label := range c.labels {
		field, outer := kind.Labelled(label), c.within.kind.Labelled(label)
		if field != nil && !field.List && (outer == nil || c.within.gives(outer)) {
			return true
		}
	}
	return false
}

// belongsInSection tells the entries of a kind's section from the headings
// that divide it, and from those within an entry.
func (c *candidate) belongsInSection(m match) bool {
	if c.within != nil {
		return c.repeatsEntry(m.kind)
	}
	if own := newHeading(c.Document, c.content, c.level); slices.ContainsFunc(c.kinds, own.declares) && m.labelled == 0 {
		return false
	}
	switch next := c.next; {
	case c.bold:
		return m.needed > 0 || requiredLabels(m.kind) == 0
	case m.labelled > 0 || next == len(c.blocks):
		return true
	case c.nameAt(next) != nil:
		return c.nameAt(next).match(m.kind).labelled == 0
	case c.blocks[next].Level <= c.level:
		return true
	case next == c.index+1:
		return false
	default:
		return c.candidate(next, c.blocks[next].Content, c.blocks[next].Level, c.above).match(m.kind).needed == 0
	}
}
