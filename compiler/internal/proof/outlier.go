package proof

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

// How many times the strongest peer's value makes an outlier.
const (
	// pastNextRank is enough for one that also passes the next rank's strongest, or every entry of a well-filled book.
	pastNextRank = 1.5
	// farBeyond is enough by itself, and intoEmptyRank where the only peers are of lower ranks.
	farBeyond, intoEmptyRank = 2.5, 3
)

const (
	// fewestOthers are needed to judge by at all, and wellFilled to say that the strongest of them is near the game's limit.
	fewestOthers, wellFilled = 2, 4
	// leastExcess keeps 3 from being far beyond 1, and 2d6 beyond 1d6.
	leastExcess = 4
	// A value is usual if others of its rank reach it, more than one for each so many that it has passed.
	rarity = 4
)

// A measured is an entry with the size of the value that is compared.
type measured struct {
	*outline.Entry
	size float64
	// sets says that others may be judged by it. One whose amount has a note is at least that much, and may be far more.
	sets bool
}

// A rank has the entries that agree on all that a comparison is among, the least first.
type rank struct {
	place   float64
	entries []measured
	// top is the strongest that is no outlier.
	top measured
	// setters counts those that others may be judged by.
	setters int
}

func (b *Book) reportOutliers() {
	for _, kind := range b.index.System.Kinds {
		for _, comparison := range kind.Compare {
			has := func(entry *outline.Entry) bool {
				return entry.Kind.Name == kind.Name && entry.Fields[comparison.Field] != nil
			}
			if !slices.ContainsFunc(b.index.Entries, has) {
				continue
			}
			own := map[*outline.Entry]bool{}
			for _, entry := range b.index.Entries {
				own[entry] = true
			}
			for _, ranks := range ladders(kind, comparison, b.index.All()) {
				judge(ranks, func(_, _, _ measured) {}) // so that an outlier of a higher rank hides none below it
				judge(ranks, func(m, peer, above measured) {
					if own[m.Entry] {
						b.reportOutlier(kind, comparison, m, peer, above)
					}
				})
			}
		}
	}
}

// ladders sorts a kind's entries into ranks, by the first field that a comparison is among, the lowest first.
// Entries that differ in another of those fields, or in one that has no order, are on different ladders.
func ladders(kind *system.Kind, comparison schema.Comparison, all []*outline.Entry) (sorted [][]*rank) {
	byLadder := map[string]map[float64]*rank{}
	for _, entry := range all {
		size, ok := sizeOf(entry.Fields[comparison.Field])
		lacks := func(name string) bool { return entry.Fields[name] == nil }
		if !ok || entry.Kind.Name != kind.Name || slices.ContainsFunc(comparison.Among, lacks) {
			continue
		}
		ladder, place := "", 0.0
		for i, name := range comparison.Among {
			if at, ordered := kind.Field(name).Place(entry.Fields[name]); ordered && i == 0 {
				place = at
			} else {
				ladder += strings.ToLower(expression.Print(entry.Fields[name])) + "\n"
			}
		}
		if byLadder[ladder] == nil {
			byLadder[ladder] = map[float64]*rank{}
		}
		r := cmp.Or(byLadder[ladder][place], &rank{place: place})
		r.entries, byLadder[ladder][place] = append(r.entries, measured{entry, size, entry.Fields[comparison.Note] == nil}), r
	}
	for _, byPlace := range byLadder {
		ranks := slices.SortedFunc(maps.Values(byPlace), func(a, b *rank) int { return cmp.Compare(a.place, b.place) })
		for _, r := range ranks {
			slices.SortStableFunc(r.entries, func(a, b measured) int { return cmp.Compare(a.size, b.size) })
			for _, m := range r.entries {
				if m.sets {
					r.top, r.setters = m, r.setters+1
				}
			}
		}
		sorted = append(sorted, ranks)
	}
	return sorted
}

func sizeOf(value any) (float64, bool) {
	if roll, ok := value.(schema.Roll); ok {
		return roll.Mean, true
	}
	return expression.Number(value)
}

// stronger returns other only if entries may be judged by it.
func stronger(known, other measured) measured {
	if other.sets && (known.Entry == nil || other.size > known.size) {
		return other
	}
	return known
}

// judge climbs a ladder, and holds each entry to those that it has passed. An outlier is no peer, so two do not excuse each other.
func judge(ranks []*rank, found func(m, peer, above measured)) {
	// next has the strongest of the next rank that has any, and higher that of all the higher ranks.
	next, higher := make([]measured, len(ranks)), make([]measured, len(ranks))
	for i := len(ranks) - 2; i >= 0; i-- {
		next[i], higher[i] = cmp.Or(ranks[i+1].top, next[i+1]), stronger(higher[i+1], ranks[i+1].top)
	}
	setters, passed := 0, 0
	for _, r := range ranks {
		setters += r.setters
	}
	var lower measured
	for i, r := range ranks {
		r.top = measured{}
		rivals := r.setters // those that have at least as much as the entry in hand
		for _, m := range r.entries {
			s := standing{peer: stronger(r.top, lower), next: next[i], higher: higher[i], others: setters, alone: r.top.Entry == nil}
			if m.sets {
				s.others, rivals = s.others-1, rivals-1
			}
			s.usual = rivals*rarity > passed
			if s.isFar(m.size) {
				found(m, cmp.Or(s.peer, s.next), s.passed(m.size))
			} else if m.sets {
				r.top, passed = stronger(r.top, m), passed+1
			}
		}
		lower = stronger(r.top, lower)
	}
}

// A standing is what one entry is held to.
type standing struct {
	// peer is the strongest of its own rank and the lower ones.
	peer, next, higher measured
	others             int
	// alone says that it is the first of its rank, and usual that it is no rare value there.
	alone, usual bool
}

func (s standing) isFar(size float64) bool {
	passes := func(m measured, times float64) bool { return m.Entry != nil && m.size > 0 && size > m.size*times }
	switch {
	case s.others < fewestOthers || size-s.peer.size < leastExcess:
		return false
	case s.usual:
		return !s.alone && passes(s.peer, farBeyond) && passes(s.higher, 1)
	case s.alone && s.next.Entry == nil:
		return passes(s.peer, intoEmptyRank)
	case s.alone:
		return passes(s.next, pastNextRank) && (s.peer.Entry == nil || passes(s.peer, farBeyond))
	case s.next.Entry == nil:
		return passes(s.peer, farBeyond) || passes(s.peer, pastNextRank) && s.others >= wellFilled
	}
	return passes(s.peer, farBeyond) || passes(s.peer, pastNextRank) && passes(s.next, 1)
}

// passed returns the strongest entry of a higher rank that a size passes, if that says more than its peer does.
func (s standing) passed(size float64) measured {
	for _, above := range []measured{s.higher, s.next} {
		if above.Entry != nil && s.peer.Entry != nil && size > above.size && above.size > s.peer.size {
			return above
		}
	}
	return measured{}
}

func (b *Book) reportOutlier(kind *system.Kind, comparison schema.Comparison, m, peer, above measured) {
	figure := func(m measured) string {
		if roll, ok := m.Fields[comparison.Field].(schema.Roll); ok && roll.Dice != nil {
			return fmt.Sprintf("%s (mean %s)", roll.Text, expression.Print(math.Round(roll.Mean*10)/10))
		}
		return expression.Print(m.Fields[comparison.Field])
	}
	rankOf := func(m measured) (words string) {
		for i, name := range comparison.Among {
			words += []string{" of ", " and "}[min(i, 1)] + kind.Field(name).Noun() + " " + expression.Print(m.Fields[name])
		}
		return words
	}
	noun, whose := kind.Field(comparison.Field).Noun(), ""
	if rankOf(peer) != rankOf(m) {
		whose = "," + rankOf(peer)
	}
	const fact = "%s %s is far beyond the other %s%s: the strongest peer is %s%s, with %s"
	problem := b.report(m.Entry, report.Outlier, m.Where(comparison.Field), fact,
		noun, figure(m), strings.ToLower(kind.Plural), rankOf(m), peer.Name, whose, figure(peer))
	if above.Entry != nil {
		problem.Message += fmt.Sprintf(", and even %s,%s, has %s", above.Name, rankOf(above), figure(above))
	}
	problem.Advise(`lower it, or add "Waive: %s, <reason>"`, report.Outlier.Name).Field = comparison.Field
}
