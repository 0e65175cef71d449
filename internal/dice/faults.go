package dice

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Fault is a run of totals that no row of a table has, or that two have.
type Fault struct {
	Overlap  bool
	From, To int // To may be Open
	// At is the second cell of an overlap, or the cell nearest a gap.
	At   Range
	Dice string
}

// widestTable bounds the work of checking one.
const widestTable = 2000

// Faults lists a table's gaps and overlaps, from the lowest total up.
func (t *Table) Faults() (faults []Fault) {
	from, to := t.Roll.Min, t.Roll.Max
	// Dice that explode have no greatest total to speak of, so one gap above the last row stands for all.
	explodes := slices.ContainsFunc(t.Roll.Dice, func(d schema.Dice) bool { return d.Explode.To > 0 }) && to > t.Most+mostExplosions/2
	if explodes {
		to = t.Most + mostExplosions/2
	}
	if t.modified || t.Least < from || t.Most > to {
		from, to = t.Least, t.Most
	}
	possible, goesOn := t.totals(), false
	if possible == nil || to-from > widestTable {
		return nil
	}
	for total := from; total <= to; total++ {
		if !possible[total] && total > t.Roll.Min && total < t.Roll.Max {
			continue
		}
		holders := lists.Filter(t.Ranges, func(r Range) bool { return r.From <= total && total <= r.To })
		fault := Fault{Overlap: len(holders) > 1, From: total, To: total, Dice: t.Roll.Text}
		switch {
		case fault.Overlap:
			fault.At = holders[1]
		case len(holders) == 1 || t.unread:
			goesOn = false
			continue
		case goesOn && !faults[len(faults)-1].Overlap:
			fault.At = faults[len(faults)-1].At
		default:
			fault.At = t.nearest(total)
		}
		if last := len(faults) - 1; goesOn && faults[last].At == fault.At && faults[last].Overlap == fault.Overlap {
			faults[last].To = total
		} else {
			faults, goesOn = append(faults, fault), true
		}
	}
	if last := len(faults) - 1; explodes && last >= 0 && faults[last].To > t.Most {
		faults[last].To = Open
	}
	return faults
}

func (t *Table) nearest(total int) Range {
	distance := func(r Range) int { return max(r.From-total, total-r.To) }
	return slices.MinFunc(t.Ranges, func(a, b Range) int { return cmp.Compare(distance(a), distance(b)) })
}

// totals has what the roll can give: a d66 gives no 17. It is nil if they are too many to list, or are not all whole.
func (t *Table) totals() map[int]bool {
	var totals map[int]bool
	for _, o := range oddsOf(t.Roll) {
		if totals == nil {
			totals = map[int]bool{}
		}
		if totals[int(o.total)] = true; o.total != math.Trunc(o.total) {
			return nil
		}
	}
	return totals
}
