package manuscript

// Some kinds are known only by the heading of their section, such as "Added Conditions". A manuscript
// that was not written for us has a run of such entries under "Conditions", or under no heading at all.

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lists"
)

// addSections makes entries of each such run, and gives it its section's heading if the reader needs that.
func (m *importer) addSections() {
	added := map[*block]*block{}
	for _, k := range lists.Filter(m.game.kinds, func(k *kind) bool { return k.Sections != nil }) {
		declared := slices.ContainsFunc(m.blocks, func(b *block) bool { return b.isHeading() && m.game.sectionKind(b.Text.String()) == k })
		for i := 0; i < len(m.blocks) && !declared; i = m.nextHeading(i) {
			if start, names := m.runAfter(k, i); names != nil {
				added[m.blocks[start]] = m.takeRun(k, start, names)
			}
		}
	}
	var blocks []*block
	for _, b := range m.blocks {
		if added[b] != nil {
			blocks = append(blocks, added[b])
		}
		blocks = append(blocks, b)
	}
	m.blocks = blocks
}

// runAfter returns the headings of a kind's entries, if the heading at a place or its last
// sentences announce some, and the block before which their section would start.
func (m *importer) runAfter(k *kind, at int) (start int, names []int) {
	heading, first := m.blocks[at], m.nextHeading(at)
	fewest, start := 3, m.leadIn(k, at, first)
	if heading.isHeading() && heading.entry == nil && m.game.title(heading.Text.String()).Names(k.Kind) {
		// "Standard Conditions" is about them, and none of them.
		for m.at(first).isHeading() && k.isCalled(m.at(first).Text.String()) {
			first = m.nextHeading(first)
		}
		if fewest, start = 2, first; m.at(first).rank < heading.rank+when(heading.Level > 0, 1) {
			return 0, nil
		}
	}
	for i := first; start > 0 && i < len(m.blocks); i = m.nextHeading(i) {
		b, like := m.blocks[i], m.blocks[first]
		if like.Level > 0 && b.rank > like.rank {
			continue // it is within the entry above
		}
		// With no levels to go by, "The Source Planes" after "Marked" and "Invested" is the next subject.
		fits := b.rank == like.rank && like.Level > 0 || like.Level == 0 && b.rank >= rankMajor && hasArticle(b) == hasArticle(like)
		if !fits || b.entry != nil && b.entry != k || !m.isName(k, i) || k.LabelCount > 0 && m.labelLines(k, i) == nil {
			break
		}
		if trial := m.inSection(k, i); trial.Kind != k.Kind || trial.Lacks != nil {
			break
		}
		names = append(names, i)
	}
	if len(names) < fewest {
		return 0, nil
	}
	return start, names
}

func hasArticle(b *block) bool {
	first, _, _ := strings.Cut(strings.ToLower(b.Text.String()), " ")
	return slices.Contains(language.English().Articles, first)
}

// leadIn returns where the last paragraphs before a heading start to say each word of a kind's
// section, as "Standard conditions work as usual. This game adds these." does. Else it returns 0.
func (m *importer) leadIn(k *kind, above, heading int) int {
	const mostParagraphs = 2
	for _, section := range k.Sections {
		unsaid := slices.DeleteFunc(stems(section), func(word string) bool { return smallWords[word] })
		// One word would prove nothing.
		for i, enough := heading-1, len(unsaid) > 1; enough && i > above && i >= heading-mostParagraphs && m.blocks[i].isLine(); i-- {
			said := lists.Set(stems(m.blocks[i].Text.String())...)
			if unsaid = slices.DeleteFunc(unsaid, func(word string) bool { return said[word] }); len(unsaid) == 0 {
				return i
			}
		}
	}
	return 0
}

func stems(text string) []string {
	return lists.Map(strings.Fields(strings.ToLower(text)), func(word string) string {
		return strings.TrimSuffix(strings.TrimSuffix(bare(word), "s"), "ed")
	})
}

// takeRun makes entries of some headings. It returns the heading for their section, or nil if they need none.
func (m *importer) takeRun(k *kind, start int, names []int) (section *block) {
	first, last := m.blocks[names[0]], m.blocks[names[len(names)-1]]
	end := m.nextHeading(names[len(names)-1])
	for first.Level > 0 && m.at(end).rank > first.rank {
		end = m.nextHeading(end)
	}
	if slices.ContainsFunc(names, func(i int) bool { return m.game.try("", m.blocks[i].Text.String(), m.linesUnder(i)...).Kind != k.Kind }) {
		section = &block{Block: document.Block{Shape: document.Heading, Text: document.Plain(k.Sections[0])}, rank: first.rank}
		m.Notef(m.blocks[start].Line, "%q to %q are taken for %s, and put under the heading %q",
			first.Text.String(), last.Text.String(), k.Plural, k.Sections[0])
	}
	if first.Level == 0 && section != nil {
		section.rank = rankMajor + when(start == names[0], 1) // within "Conditions", if there is one
		m.at(end).rank = min(m.at(end).rank, section.rank)
	}
	for _, i := range names {
		m.markEntry(m.blocks[i], m.inSection(k, i))
	}
	for _, b := range lists.Filter(m.blocks[names[0]:end], (*block).isHeading) {
		if b.rank += when(section != nil, 1); first.Level == 0 {
			b.rank = rankEntry
		}
	}
	return section
}
