package volume

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/dom"
)

// The contents get a line for so many letters of the book, within these bounds.
const (
	lettersPerLine = 1500
	fewestLines    = 90
	mostLines      = 240
)

// What a line must lead to on average, in letters: a paragraph for a section, more the deeper it is, and more for an entry, which
// the index has anyway. A stat block counts for more than its letters, since people look for those at the table.
const (
	slightestSection = 250
	slightestEntry   = 900
	statBlockWeight  = 900
)

// A group is the sections under one heading, or a chapter's entries of one kind and level. The contents list all of a group or none.
type group struct {
	groupKey
	members, parents []*Passage
	weight           int
}

type groupKey struct {
	within *Passage
	level  int
	kind   *schema.Kind
}

func (g *group) average() int { return g.weight / len(g.members) }

// chooseContents lists every chapter and then, level by level while there is room, the groups whose lines lead to the most.
func (v *Volume) chooseContents() {
	groups, total := v.groups()
	room := min(max(total/lettersPerLine, fewestLines), mostLines)
	for _, p := range v.Passages {
		if p.Level == 1 {
			p.Listed = true
			room--
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Or(a.level-b.level, b.average()-a.average()) })
	for _, g := range groups {
		isSlight := g.average() < slightestSection*(g.level-1) || g.kind != nil && g.average() < slightestEntry
		isOrphan := slices.ContainsFunc(g.parents, func(p *Passage) bool { return !p.Listed })
		if !isSlight && !isOrphan && len(g.members) <= room {
			room -= len(g.members)
			for _, p := range g.members {
				p.Listed = true
			}
		}
	}
}

// groups returns the groups in the book's order, each weighed with all that is under it, and the weight of the book.
func (v *Volume) groups() (groups []*group, total int) {
	byKey, groupOf := map[groupKey]*group{}, map[*Passage]*group{}
	var open []*Passage // the passage in hand, after those that it is under
	for _, p := range v.Passages {
		for len(open) > 0 && open[len(open)-1].Level >= p.Level {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			key := groupKey{within: open[len(open)-1], level: p.Level}
			if p.IsCard() {
				key.within, key.kind = open[0], p.Item.Kind
			}
			g := byKey[key]
			if g == nil {
				g = &group{groupKey: key}
				byKey[key], groups = g, append(groups, g)
			}
			groupOf[p], g.members, g.parents = g, append(g.members, p), append(g.parents, open[len(open)-1])
		}
		open = append(open, p)
		weight := len(dom.Text(p.Body))
		total += weight
		if p.IsCard() && dom.HasClass(p.Body.FirstChild, "block") {
			weight += statBlockWeight
		}
		for _, above := range open[1:] {
			groupOf[above].weight += weight
		}
	}
	return groups, total
}
