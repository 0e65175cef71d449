package manuscript

import (
	"slices"
	"strings"
)

// The ranks of restored headings. One that the manuscript marks has its level
// as its rank, and so holds any of these.
const (
	rankPart    = iota + 10 // Part Two
	rankChapter             // Chapter 8, Appendix C
	rankSection             // Section IV
	rankParent              // has a heading straight under it, or is in capitals
	rankMajor               // In Title Case
	rankSeries              // Step 3, or one of several words of a vocabulary
	rankMinor               // In sentence case
	rankInner               // within a group of entries, and one more for each further depth
	rankEntry   = 100
)

// rankHeadings ranks each heading by its own look and its neighbours'.
func (m *importer) rankHeadings() {
	var previous *block
	for _, b := range m.blocks {
		if !b.isHeading() {
			continue
		}
		title := b.Text.String()
		n, numbered := numberingOf(title)
		switch {
		case b.rank > 0:
		case b.Level > 0:
			b.rank = b.Level
		case b.entry != nil:
			b.rank = rankEntry
		case numbered:
			b.rank = n.rank()
		case len(title) > 3 && title == strings.ToUpper(title) && title != strings.ToLower(title):
			b.rank = rankParent
		case isTitleCase(title):
			b.rank = rankMajor
		default:
			b.rank = rankMinor
		}
		if previous != nil && min(b.rank, previous.rank) >= rankMajor && max(b.rank, previous.rank) <= rankMinor &&
			m.game.alike(previous.Text.String(), title) {
			b.rank, previous.rank = rankSeries, rankSeries
		}
		previous = b
	}
	for i, b := range m.blocks {
		if below := m.at(i + 1); b.rank == rankMajor && below.rank == rankMajor {
			b.rank = rankParent
		}
	}
}

// A giver is a heading that gives a field to the entries under it.
type giver struct {
	at    int
	field string
}

// findGroups nests the restored headings that give entries their fields. Their
// order before the first entry says which holds which, and from then on each
// takes the place of the one that gave the same field.
func (m *importer) findGroups() {
	var (
		open   []giver
		k      *kind
		roots  []*block // of the current run of entries
		nested bool
		gap    []int // the restored headings since the last entry
	)
	endRun := func() {
		for _, root := range roots {
			// Groups with no groups inside are a series under some heading of the prose.
			root.group, root.rank = true, rankSeries-when(nested, 1)
		}
		open, roots, nested = nil, nil, false
	}
	for i, b := range m.blocks {
		switch {
		case !b.isHeading():
			continue
		case b.entry == nil && b.rank <= rankSection:
			endRun()
			gap = nil
			continue
		case b.entry == nil:
			gap = append(gap, i)
			continue
		}
		chain := m.chain(b.entry, gap, open)
		replaces := len(chain) > 0 && slices.ContainsFunc(open, func(g giver) bool { return g.field == chain[0].field })
		if b.entry != k && len(gap) > 0 && !replaces {
			endRun()
		}
		for _, at := range gap {
			depth := len(open)
			if len(chain) > 0 {
				if same := slices.IndexFunc(open, func(g giver) bool { return g.field == chain[0].field }); same >= 0 {
					depth = same
				}
			}
			heading := m.blocks[at]
			if depth > 0 {
				heading.rank = rankInner + depth
			}
			if len(chain) > 0 && chain[0].at == at {
				if depth == 0 {
					roots = append(roots, heading)
				}
				open, chain, nested = append(open[:depth], chain[0]), chain[1:], nested || depth > 0
			}
		}
		k, gap = b.entry, nil
	}
	endRun()
}

// chain picks, from the headings before an entry, those that give it fields.
// Going back past a heading of the prose takes a good reason: a field that the
// entry cannot do without, or one that an open heading gave.
func (m *importer) chain(k *kind, gap []int, open []giver) []giver {
	var found []giver
	sure, adjacent := 0, true
	for _, at := range slices.Backward(gap) {
		field := m.game.givenBy(k, m.blocks[at].Text.String())
		if field == nil {
			adjacent = false
			continue
		}
		same := func(g giver) bool { return g.field == field.Name }
		if nearer := slices.IndexFunc(found, same); nearer >= 0 {
			// All since that one is a group with no entries.
			found, sure, adjacent = found[:nearer+1], min(sure, nearer+1), false
			continue
		}
		if found = append(found, giver{at, field.Name}); adjacent || field.Required || slices.ContainsFunc(open, same) {
			sure = len(found)
		}
	}
	found = found[:sure]
	slices.Reverse(found)
	return found
}
