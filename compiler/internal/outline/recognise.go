package outline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

// This file is the rule for what makes an entry. docs/systems.md states it for designers.

// A candidate is a record where it stands.
type candidate struct {
	*record.Record
	above headings
	// within is the entry that encloses it, or nil.
	within *binder
}

// A Reason is what shows a record to be an entry.
type Reason string

// The reasons, in the order in which they are tried. Each ends the sentence "It is an entry because…".
const (
	byKey     Reason = `its "kind" key says so`
	byHead    Reason = "its head has that kind's parts"
	byLine    Reason = "the line under its name has that kind's parts"
	bySection Reason = "it stands in that kind's section"
	byFolder  Reason = "it is a note in that kind's folder"
	byLabels  Reason = "it has that kind's labels"
	byColumns Reason = "its table has that kind's columns"
)

// recognise returns the kinds that suit a candidate best: none if it is no entry, and more than one only if nothing tells them apart.
func (p *page) recognise(c candidate) []match {
	kinds := p.kinds
	if c.Rule == record.Item { // most items with a bold name are points in a text
		kinds = p.listedKinds(c)
	}
	if len(kinds) == 0 {
		return nil
	}
	g := p.gather(c)
	if c.Rule == record.BoldLine && strings.HasSuffix(g.head.Parts[0].Text, ":") {
		return nil // it brings in what follows
	}
	if p.matches == nil {
		p.matches = make([]match, len(p.kinds))
	}
	all := make([]*match, 0, 16) // on the stack
	for i, kind := range kinds {
		m := &p.matches[i]
		if p.fillMatch(m, g, kind); !kind.Excludes(m.name.Text) && (c.Rule != record.QuotedHeading || !m.dotted()) {
			all = append(all, m)
		}
	}

	// Its head or its first line shows it. Kinds that share a head are told apart by what else they have.
	if shown := lists.Find(all, func(m *match) bool { return m.reason != "" }); shown != nil {
		best := bestOf(all, func(m *match) bool { return m.reason != "" || m.fitting > 0 && m.dotted() })[:1]
		best[0].reason = cmp.Or(best[0].reason, shown.reason)
		return best
	}
	declared := c.above.declared(kinds)
	isDeclared := func(m *match) bool { return slices.Contains(declared, m.kind) && p.belongsInSection(*m) }
	if found := because(bySection, all, isDeclared); found != nil {
		return found
	}
	return because(byLabels, all, func(m *match) bool { return m.isLabelled(p.labelsNeeded(m.kind)) && (c.within == nil || m.repeats) })
}

// because returns the best of the matches that pass a test, with that reason.
func because(reason Reason, all []*match, test func(*match) bool) []match {
	best := bestOf(all, test)
	for i := range best {
		best[i].reason = reason
	}
	return best
}

// bestOf returns copies of the matches of the highest rank among those that pass a test, in their order.
func bestOf(all []*match, test func(*match) bool) (best []match) {
	var highest [4]int
	for _, m := range all {
		if !test(m) {
			continue
		}
		if rank := m.rank(); best == nil || slices.Compare(rank[:], highest[:]) > 0 {
			best, highest = append(best[:0], *m), rank
		} else if rank == highest {
			best = append(best, *m)
		}
	}
	return best
}

// labelsNeeded is two, or one where the game has said where to look or has only one to look for.
func (p *page) labelsNeeded(kind *system.Kind) int {
	if kind.Files != nil || kind.LabelCount == 1 && kind.Sections == nil && kind.Tables == nil && kind.Forms == nil && kind.InStatLine == nil {
		return 1
	}
	return 2
}

// isLabelled reports whether labels alone show an entry: enough of them, half of the required ones, and values that mostly fit.
func (m match) isLabelled(needed int) bool {
	headed := m.kind.InHead == nil || m.fitting > 0 || m.headLabelled
	return headed && m.labelled >= needed && 2*m.required >= m.kind.RequiredLabels && 2*m.readable >= m.labelled
}

// listedKinds returns the kinds whose entries an item could be: those of the section that
// it is in, if that has like items and no headings under it.
func (p *page) listedKinds(c candidate) []*system.Kind {
	kinds := c.above.declared(p.kinds)
	if kinds == nil || c.within != nil || !p.IsListed(c.Record) {
		return nil
	}
	return kinds
}

// belongsInSection tells the entries of a kind's section from the headings that divide it, and from those within an entry.
func (p *page) belongsInSection(m match) bool {
	if m.within != nil {
		return m.repeats
	}
	if m.labelled == 0 && slices.ContainsFunc(p.kinds, newHeading(p.Document, m.Head, 0).declares) {
		return false // it is a section itself
	}
	next := m.end
	switch {
	case m.Rule != record.Heading:
		return m.required > 0 || m.kind.RequiredLabels == 0 && (m.Rule != record.QuotedHeading || m.labelled > 0)
	case m.labelled > 0 || next == nil:
		return true
	case next.Kind != dialect.BlockHeading:
		return !p.isNamedBlock(m.Record, next) || p.matchAt(next, m).labelled == 0
	case next.Level <= m.Line.Level:
		return true
	default: // it leads to a deeper heading, which is the entry if anything is
		return next != m.First && p.matchAt(next, m).required == 0
	}
}

func (p *page) matchAt(line *record.Line, outer match) match {
	return p.match(p.gather(candidate{Record: line.Records[0], above: outer.above}), outer.kind)
}

// isNamedBlock reports whether a bold line under a plain heading reads as a name of
// its own and has labels right under it. The heading is then a group, and the line an entry.
func (p *page) isNamedBlock(outer *record.Record, line *record.Line) bool {
	const mostWords = 6
	if line.Records == nil || line.Records[0].Rule != record.BoldLine || outer.Rule != record.Heading ||
		line.Next == nil || line.Next.Kind != dialect.BlockLine || p.Readings(line.Next) == nil || line.Boxed {
		return false
	}
	inner, group := p.Split(line.Records[0].Head), p.Split(outer.Head)
	name, groupName := inner.Parts[0].Text, group.Parts[0].Text
	words := strings.Fields(name)
	if len(inner.Parts) > 1 || len(group.Parts) > 1 || len(words) == 0 || len(words) > mostWords {
		return false
	}
	capitalised := !unicode.IsLower(letters.First(name)) && !unicode.IsLower(letters.First(words[len(words)-1]))
	repeatsGroup := strings.Contains(spelling.Fold(name), spelling.Fold(groupName)) && len(words) == len(strings.Fields(groupName))
	return capitalised && !repeatsGroup && !strings.ContainsAny(name[len(name)-1:], ".:!?") &&
		!slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool {
			return p.matchForm(kind, line.Content, false) != nil || kind.InStatLine != nil && p.weighStatLine(kind, line).accepted()
		})
}
