package manuscript

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
)

// guardSections looks under each heading that makes entries of the headings under it, and finds which of them are.
func (m *importer) guardSections() {
	for i, section := range m.blocks {
		if !section.isHeading() || section.entry != nil {
			continue
		}
		if k := m.game.sectionKind(section.Text.String()); k != nil && section.Level > 0 {
			m.guardMarked(k, i)
		} else if k != nil {
			m.guardRestored(k, i)
		}
	}
}

// inSection asks the reader about a heading, as if it stood in a kind's section.
func (m *importer) inSection(k *kind, i int) outline.Trial {
	return m.game.try(k.Sections[0], m.blocks[i].Text.String(), m.linesUnder(i)...)
}

func (m *importer) linesUnder(i int) []string {
	return lists.Map(m.blocks[i+1:m.nextHeading(i)], func(b *block) string { return b.Text.String() })
}

func (m *importer) guardMarked(k *kind, at int) {
	section, child := m.blocks[at], rankEntry
	for i := at + 1; i < len(m.blocks); i++ {
		b := m.blocks[i]
		if !b.isHeading() || b.rank > child {
			continue
		}
		if b.rank <= section.rank {
			return
		}
		if b.entry == nil {
			trial, next := m.inSection(k, i), m.nextHeading(i)
			if trial.Kind == nil || m.at(next).rank > b.rank && (next == i+1 || trial.Lacks != nil) {
				continue // it divides the section
			}
			if trial.Lacks != nil { // as a heading it would be an error
				labels := lists.Map(trial.Lacks, func(field *system.Field) string { return `"` + field.Label + `:"` })
				m.Notef(b.Line, "%q stays prose, since it lacks the %s that each entry under %q has",
					b.Text.String(), spelling.Join(labels, "and"), section.Text.String())
				b.Shape, b.rank, b.Text = document.Paragraph, 0, b.Text.Restyled(func(s *document.Style) { s.Bold, s.Italic = false, true })
				continue
			}
			m.markEntry(b, trial)
		}
		child = b.rank
	}
}

// guardRestored has no levels to go by. It takes the names that follow the
// section's heading, up to the first heading that is anything else.
func (m *importer) guardRestored(k *kind, at int) {
	section := m.blocks[at]
	var taken []string
	for i := m.nextHeading(at); i < len(m.blocks); i = m.nextHeading(i) {
		b := m.blocks[i]
		if b.entry != nil {
			continue
		}
		trial := m.inSection(k, i)
		if b.rank < rankMajor || !m.isName(k, i) || trial.Kind != k.Kind || trial.Lacks != nil {
			b.rank = min(b.rank, section.rank)
			break
		}
		m.markEntry(b, trial)
		b.rank, taken = rankEntry, append(taken, b.name)
	}
	if len(taken) > 0 && k.RequiredLabels == 0 {
		m.Notef(section.Line, "the entries under %q are taken to run from %q to %q", section.Text.String(), taken[0], taken[len(taken)-1])
	}
}

// isName reports whether a heading looks like the name of an entry, and not like the title of what comes next.
func (m *importer) isName(k *kind, i int) bool {
	b := m.blocks[i]
	return !b.group && !m.at(i+1).isHeading() && m.game.sectionKind(b.Text.String()) == nil &&
		(isTitleCase(b.Text.String()) || k.label(m.at(i+1).Text.String()) != nil)
}

// noteLeadIns points out a sentence that seems to give a field to the entries in
// the table below it. Only a heading can, and to make one of it would be a guess.
func (m *importer) noteLeadIns() {
	for i, b := range m.blocks {
		if b.Shape != document.Table || !m.at(i-1).isLine() {
			continue
		}
		titles := cellTexts(b.Rows[0])
		k, words := m.game.tableOf(titles), strings.SplitN(m.at(i-1).Text.String(), " ", 5)
		for end := len(words) - 1; end > 0 && k != nil; end-- {
			lead := strings.Join(words[:end], " ")
			if field := m.game.givenBy(k, lead); field != nil && outline.Column(k.Kind, titles, field.Label) < 0 {
				m.Notef(b.Line, "the sentence above this table does not give its %s their %s, and no rule can check it: "+
					"put %q above it on a line of its own", k.Plural, field.Label, lead)
				break
			}
		}
	}
}

// nextHeading returns the first heading after a block, or the number of blocks.
func (m *importer) nextHeading(i int) int {
	for i++; i < len(m.blocks) && !m.blocks[i].isHeading(); {
		i++
	}
	return i
}
