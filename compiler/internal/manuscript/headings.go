package manuscript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

func isShort(line string) bool {
	return line != "" && utf8.RuneCountInString(line) <= 72 && strings.Count(line, " ") < 12
}

var notInTitle = lazy.Regexp(`[=→←⚠½]| [+×÷] |\+\d|[a-z]{3}[.!?] |://|^\d+(?:[–+-]| to )|^\d+$`)

// findHeadings restores the headings that the manuscript does not mark, and the
// lists that lost their bullets.
func (m *importer) findHeadings() {
	labels := map[string]int{}
	for _, b := range m.blocks {
		if label, _, ok := strings.Cut(b.Text.String(), ": "); ok && isShort(label) {
			labels[label]++
		}
	}
	if !m.styled {
		m.findLists()
	}
	var section *kind
	for i, b := range m.blocks {
		if b.Level > 0 {
			section = m.game.sectionKind(b.Text.String())
		}
		names := section != nil && section.label(m.at(i+1).Text.String()) != nil
		if m.isTitle(i, labels) && (!m.styled || names || m.leadsToEntries(i) && m.game.gives(b.Text.String())) {
			b.Shape, b.Join = document.Heading, document.Apart
		}
	}
	m.joinChapterTitles()
}

func (m *importer) isTitle(i int, labels map[string]int) bool {
	b, above, below := m.blocks[i], m.at(i-1), m.at(i+1)
	line := b.Text.String()
	if !b.isLine() || b.fields || !isShort(line) || i == len(m.blocks)-1 || b.Join == document.Wrapped ||
		below.Join == document.Wrapped && !m.game.labels(below.Text.String()) {
		return false
	}
	first := letters.First(line)
	_, numbered := numberingOf(line)
	switch {
	case below.entry != nil && m.game.gives(line) && !endsWith(line, ".:"):
		return true
	case above.entry != nil, above.fields && !below.isHeading() && !isTitleCase(line), b.Join == document.Broken && !above.isHeading():
		return false
	case endsWith(line, ".,;:!…。"), notInTitle.MatchString(line),
		!unicode.IsLetter(first) && !unicode.IsDigit(first), unicode.IsLower(first):
		return false
	case strings.Count(line, "·")+strings.Count(line, "•")+strings.Count(line, "|") > 1:
		return false
	case numbered:
		return true
	}
	if label, value, ok := strings.Cut(line, ": "); ok {
		if labels[label] > 1 || m.game.labels(line) || !strings.Contains(value, " ") || !isTitleCase(line) ||
			above.isHeading() && above.Level == 0 && !isTitleCase(label) {
			return false
		}
	}
	// What stands straight under a heading is often its subtitle.
	if series, numbered := numberingOf(above.Text.String()); above.isHeading() {
		return (!numbered || series.rank() != rankSeries) && (isTitleCase(line) || !strings.Contains(line, ",") || m.game.gives(line))
	}
	return true
}

// leadsToEntries reports whether an entry follows a block closely, with no
// heading between.
func (m *importer) leadsToEntries(i int) bool {
	const farthest = 8
	for next := i + 1; next <= i+farthest; next++ {
		if b := m.at(next); b.isHeading() {
			return b.entry != nil
		}
	}
	return false
}

// findLists makes a list of lines that stand close together in a manuscript
// whose paragraphs do not, and of short lines that a colon announces.
func (m *importer) findLists() {
	loose := func(b *block) bool { return b.isLine() && !b.fields }
	for i := 0; i < len(m.blocks); i++ {
		if m.at(i-1).entry != nil || m.at(i-1).fields || !loose(m.blocks[i]) {
			continue
		}
		end := i + 1
		for loose(m.at(end)) && m.at(end).Join == document.Broken {
			end++
		}
		switch last := m.at(end - 1).Text.String(); {
		case end > i+1 && strings.ContainsRune("—―–", letters.First(last)):
			for _, b := range m.blocks[i:end] {
				b.Quoted = true
			}
		case end > i+1:
			if !m.opensWithTitle(i) && !m.game.labels(m.blocks[i].Text.String()) {
				m.makeList(i+when(endsWith(m.blocks[i].Text.String(), ":"), 1), end)
			}
		case endsWith(m.at(i-1).Text.String(), ":"):
			for end = i; loose(m.at(end)) && isFragment(m.at(end).Text.String()); {
				end++
			}
			m.makeList(i, end)
		}
		i = max(i, end-1)
	}
}

// opensWithTitle reports whether a short line stands close above a paragraph,
// or above a line such as "Weight: 2".
func (m *importer) opensWithTitle(i int) bool {
	line, below := m.at(i).Text.String(), m.at(i+1).Text.String()
	label, _, labelled := strings.Cut(below, ": ")
	return isShort(line) && !endsWith(line, ".,;:!?") && !strings.Contains(line, ": ") &&
		(endsWith(below, ".!?") || labelled && isCapital(label) && strings.Count(label, " ") < 3)
}

func isFragment(line string) bool {
	return len(line) < 120 && !endsWith(line, ".:!?") && !isTitleCase(line)
}

func (m *importer) makeList(from, to int) {
	if to-from < 2 {
		return
	}
	for _, b := range m.blocks[from:to] {
		b.Marker, b.Depth, b.Join = document.Bullet, 1, document.Apart
	}
}

// joinChapterTitles joins "Chapter 3" to the title on the line below it, and
// turns the lines of a table of contents back into text.
func (m *importer) joinChapterTitles() {
	last := map[numbering]int{}
	for i, b := range m.blocks {
		if n, ok := numberingOf(b.Text.String()); ok && b.isHeading() {
			last[n] = i
		}
	}
	var kept []*block
	for i := 0; i < len(m.blocks); i++ {
		b, below := m.blocks[i], m.at(i+1)
		kept = append(kept, b)
		n, ok := numberingOf(b.Text.String())
		if !ok || !b.isHeading() || b.Level > 0 || n.rank() > rankChapter {
			continue
		}
		_, belowNumbered := numberingOf(below.Text.String())
		switch {
		case last[n] > i && (belowNumbered || m.at(i-1).Depth > 0):
			b.Shape, b.Marker, b.Depth = document.Paragraph, document.Bullet, 1
		case withoutNumbering(b.Text.String()) == "" && below.isHeading() && below.entry == nil &&
			!belowNumbered && !m.game.gives(below.Text.String()):
			b.Text = append(append(b.Text, document.Span{Text: ": "}), below.Text...)
			i++
		}
	}
	m.blocks = kept
}

// findDividers makes headings of the lines, such as "School: Fire", that stand
// before each group of a run of entries. Left as text, each would end the entry
// above it.
func (m *importer) findDividers() {
	const farthest = 2
	label := ""
	for i, b := range m.blocks {
		if b.isHeading() && b.entry == nil {
			label = ""
		}
		if b.entry == nil || b.Level > 0 {
			continue
		}
		first := !m.inEntry(i - 1)
		for above := i - 1; above >= i-farthest && m.at(above).isLine(); above-- {
			line := m.blocks[above].Text.String()
			name, _, ok := strings.Cut(line, ": ")
			if ok && isShort(line) && !endsWith(line, ".") && b.entry.label(line) == nil && (first || name == label) {
				label, m.blocks[above].Shape, m.blocks[above].rank = name, document.Heading, rankMinor
				break
			}
		}
	}
}

// inEntry reports whether the nearest heading at or above a block is an entry's.
func (m *importer) inEntry(i int) bool {
	for i >= 0 && !m.blocks[i].isHeading() {
		i--
	}
	return m.at(i).entry != nil
}
