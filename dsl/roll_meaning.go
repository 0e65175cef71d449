package dsl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/schema"
)

const mostRollTerms = 10

// A rollBuilder turns the syntax of a roll into its dice, and the steps that make a total of them.
type rollBuilder struct {
	schema.Roll
	// refused says that the roll can be written but not thrown, or has no one meaning.
	refused bool
	// per is the offset of a bar that means "per", as in "1d6/10 feet", or 0.
	per int
}

// meaning returns the roll, without its text. It is of use only if ok, and if no bar in it means "per".
func (s *rollSum) meaning() (roll schema.Roll, per int, ok bool) {
	var b rollBuilder
	b.sum(s)
	// "2x8" is a slip for dice, not a sum that anyone would write.
	if isSum := b.flatten(s); b.refused || b.Dice == nil && !isSum {
		return schema.Roll{}, b.per, false
	}
	return b.Roll, b.per, dice.Measure(&b.Roll)
}

var roundingSteps = map[string]string{"rounded down": "floor", "rounded up": "ceil"}

func (b *rollBuilder) sum(s *rollSum) {
	b.refused = b.refused || len(s.Rest) >= mostRollTerms
	b.product(&s.First)
	for _, term := range s.Rest {
		b.product(&term.Product)
		b.Steps = append(b.Steps, term.Sign)
	}
	if s.Rounding != "" {
		b.Steps = append(b.Steps, roundingSteps[s.Rounding])
	}
}

func (b *rollBuilder) product(p *rollProduct) {
	firstDice, firstStep := len(b.Dice), len(b.Steps)
	b.value(&p.First)
	divides := false
	for _, factor := range p.Rest {
		if factor.Sign == "/" && b.per == 0 && len(b.Dice) > firstDice && !b.refused {
			// Nobody divides dice by more than they usually give.
			dividend := schema.Roll{Dice: b.Dice[firstDice:], Steps: b.Steps[firstStep:]}
			if dice.Measure(&dividend) && float64(factor.Value.Number) > dividend.Mean {
				b.per = factor.Pos.Offset
			}
		}
		b.value(&factor.Value)
		if factor.Sign == "×" {
			b.Steps = append(b.Steps, "*")
		} else {
			b.Steps, divides = append(b.Steps, "/"), true
		}
	}
	// "1d4 + 1/2 levels" adds a half, or one for every two levels.
	b.refused = b.refused || divides && len(b.Dice) == firstDice
}

// digitDice are thrown a digit at a time: a d66 is a d6 for the tens and one for the units.
var digitDice = []int{44, 66, 88, 666}

func (b *rollBuilder) value(v *rollValue) {
	switch {
	case v.Brackets != nil:
		if b.sum(v.Brackets); v.Rounding != "" {
			b.Steps = append(b.Steps, v.Rounding)
		}
	case v.Dice != nil:
		groups, ok := v.Dice.groups()
		b.refused = b.refused || !ok
		b.Dice, b.Steps = append(b.Dice, groups...), append(b.Steps, dice.Throw)
		for range groups[1:] {
			b.Steps = append(b.Steps, dice.Throw, "+")
		}
	default:
		b.refused = b.refused || v.Number > greatestRollNumber
		b.Steps = append(b.Steps, strconv.Itoa(v.Number))
	}
}

// flatten does without steps where a roll is only a sum of numbers, and of dice times a number. It reports whether it is.
func (b *rollBuilder) flatten(s *rollSum) bool {
	if s.Rounding != "" {
		return false
	}
	var flat schema.Roll
	for _, term := range append([]rollTerm{{Sign: "+", Product: s.First}}, s.Rest...) {
		first, times := term.Product.First, 1
		if rest := term.Product.Rest; len(rest) == 1 && rest[0].Sign == "×" {
			other := rest[0].Value
			if other.Dice != nil {
				first, other = other, first
			}
			if times = other.Number; first.Dice == nil {
				return false
			}
		} else if len(rest) > 0 {
			return false
		}
		if first.Brackets != nil || times == 0 {
			return false
		} else if term.Sign == "-" {
			times = -times
		}
		if first.Dice == nil {
			flat.Bonus += times * first.Number
			continue
		}
		groups, _ := first.Dice.groups()
		for _, group := range groups {
			if group.Times = times * cmp.Or(group.Times, 1); group.Times == 1 {
				group.Times = 0
			}
			flat.Dice = append(flat.Dice, group)
		}
	}
	b.Roll = flat
	return true
}

func orOne(number *int) int {
	if number == nil {
		return 1
	}
	return *number
}

// groups returns at least one group of dice. They are not ok if their modifiers make no sense together.
func (r *rollDice) groups() (groups []schema.Dice, ok bool) {
	d := schema.Dice{Count: orOne(r.Count), Fate: r.Sides == "F"}
	d.Sides, _ = strconv.Atoi(cmp.Or(map[string]string{"%": "100", "F": "3"}[r.Sides], r.Sides)) // too many digits give the greatest int
	if d.Count == 1 && slices.Contains(digitDice, d.Sides) {
		for _, place := range []int{100, 10, 0}[3-len(strconv.Itoa(d.Sides)):] {
			groups = append(groups, schema.Dice{Count: 1, Sides: d.Sides % 10, Times: place})
		}
		return groups, r.Modifiers == nil
	}
	var keep *rollKeep
	ok = true
	// set takes one more range of faces, as in 4d6r1r2, if it goes on from those that are there.
	set := func(faces *schema.Faces, named *rollFaces, single int) {
		more := schema.Faces{From: single, To: single}
		if named != nil {
			more = named.faces()
		}
		ok = ok && !d.Fate && more.From > 0 && more.From <= more.To && (faces.To == 0 || faces.To+1 == more.From)
		*faces = schema.Faces{From: cmp.Or(faces.From, more.From), To: more.To}
	}
	for _, m := range r.Modifiers {
		switch {
		case m.Keep != nil:
			keep, ok = m.Keep, ok && keep == nil
		case m.Explode != nil:
			set(&d.Explode, m.Explode.Faces, d.Sides)
			d.Compound = m.Explode.How == "!!"
		case m.Reroll != nil:
			ok = ok && (d.Reroll.To == 0 || d.Once == (m.Reroll.How == "ro"))
			set(&d.Reroll, m.Reroll.Faces, orOne(m.Reroll.Face))
			d.Once = m.Reroll.How == "ro"
		default:
			if set(&d.Success, &m.Count.Success, 0); m.Count.Failures != nil || m.Count.Failure != nil {
				set(&d.Failure, m.Count.Failures, orOne(m.Count.Failure))
			}
		}
	}
	d.Explode.To, d.Reroll.To = min(d.Explode.To, d.Sides), min(d.Reroll.To, d.Sides)
	d.Success.To, d.Failure.To = min(d.Success.To, dice.HighestFace(d)), min(d.Failure.To, dice.HighestFace(d))
	if keep != nil {
		ok = keep.apply(&d) && ok
	}
	return []schema.Dice{d}, ok
}

func (f *rollFaces) faces() schema.Faces {
	switch f.Sign {
	case ">=":
		return schema.Faces{From: f.Face, To: greatestRollNumber}
	case "<=":
		return schema.Faces{From: 1, To: f.Face}
	}
	return schema.Faces{From: f.Face, To: f.Face}
}

// apply reports whether some of the dice are left to count.
func (k *rollKeep) apply(d *schema.Dice) bool {
	number := orOne(k.Number)
	if strings.HasPrefix(k.How, "k") {
		d.Keep, d.Lowest = number, k.How == "kl"
		return number > 0 && number <= d.Count
	}
	if d.Lowest = k.How == "dh"; d.Explode.To > 0 && !d.Compound {
		d.Drop = number
	} else {
		d.Keep = d.Count - number
	}
	return number < d.Count
}
