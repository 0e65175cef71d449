package dice

import (
	"math"
	"slices"
	"strconv"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// The limits keep a mean quick to work out.
const (
	maxDice, maxSides         = 1000, 10_000
	maxKeptFrom, maxKeptSides = 20, 100
	// mostExplosions is how often one die may explode. It has its twin in the theme's dice.js.
	mostExplosions = 100
)

var plainDice = lazy.Regexp(`(\d*)[dD](\d+)`)

// LimitPassed names the limit that some dice in a text pass, or returns "".
func LimitPassed(text string) string {
	passes := func(digits string, limit int) bool {
		number, _ := strconv.Atoi(digits) // too many digits give the greatest number
		return number > limit
	}
	for _, match := range plainDice.FindAllStringSubmatch(text, -1) {
		if passes(match[1], maxDice) {
			return strconv.Itoa(maxDice) + " dice"
		} else if passes(match[2], maxSides) {
			return strconv.Itoa(maxSides) + " sides"
		}
	}
	return ""
}

// HighestFace returns the most that one die can show, which is more than its sides if it compounds.
func HighestFace(d schema.Dice) int {
	if d.Compound {
		return mostExplosions*d.Explode.To + d.Sides
	}
	return d.Sides
}

func canThrow(d schema.Dice) bool {
	if d.Count < 1 || d.Count > maxDice || d.Sides < 1 || d.Sides > maxSides {
		return false
	}
	if d.Keep+d.Drop > 0 && d.Count > maxKeptFrom || (d.Keep+d.Drop > 0 || d.Compound) && d.Sides > maxKeptSides {
		return false
	}
	for _, faces := range []schema.Faces{d.Explode, d.Reroll, d.Success, d.Failure} {
		if faces.From > faces.To {
			return false
		}
	}
	// A die that nearly always explodes would often meet the limit, and its mean would not be exact.
	return (d.Reroll != schema.Faces{From: 1, To: d.Sides}) && chanceToExplode(throws(d)) < 0.84
}

func has(faces schema.Faces, face int) bool { return faces.From <= face && face <= faces.To }

// A face is one way in which a die can fall.
type face struct {
	shows    int
	chance   float64
	explodes bool
}

// throws lists the faces that one throw can end on, after any rerolls, from the lowest up.
func throws(d schema.Dice) (faces []face) {
	sides, rerolled := float64(d.Sides), 0.0
	if d.Reroll.To > 0 {
		rerolled = float64(d.Reroll.To - d.Reroll.From + 1)
	}
	for shows := 1; shows <= d.Sides; shows++ {
		chance := 1 / (sides - rerolled)
		switch again := has(d.Reroll, shows); {
		case again && !d.Once:
			continue
		case again:
			chance = rerolled / sides / sides
		case d.Once:
			chance = (1 + rerolled/sides) / sides
		}
		faces = append(faces, face{shows, chance, has(d.Explode, shows)})
	}
	return faces
}

func chanceToExplode(faces []face) (chance float64) {
	for _, f := range faces {
		if f.explodes {
			chance += f.chance
		}
	}
	return chance
}

// facesOf lists what one die can show. A die that compounds shows the sum of its throws, and then explodes no further.
func facesOf(d schema.Dice) (faces []face) {
	if !d.Compound {
		return throws(d)
	}
	for _, o := range chain(throws(d), func(shows int) float64 { return float64(shows) }) {
		faces = append(faces, face{shows: int(o.total), chance: o.chance})
	}
	return faces
}

// worth returns what a die that shows a face adds to the total.
func worth(d schema.Dice, shows int) float64 {
	switch {
	case d.Fate:
		return float64(shows - 2)
	case d.Success.To == 0:
		return float64(shows)
	case has(d.Success, shows):
		return 1
	case has(d.Failure, shows):
		return -1
	}
	return 0
}

func measureGroup(d schema.Dice) (t total) {
	faces := facesOf(d)
	if faces == nil {
		return total{invalid: true}
	}
	for _, f := range faces {
		t.mean += float64(d.Count) * f.chance * worth(d, f.shows)
	}
	switch t.mean /= 1 - chanceToExplode(faces); {
	case d.Keep > 0:
		t.mean = meanOfBest(d, faces, d.Keep, d.Lowest)
	case d.Drop > 0:
		t.mean -= meanOfBest(d, faces, d.Drop, !d.Lowest)
	case d == schema.Dice{Count: d.Count, Sides: d.Sides, Times: d.Times}:
		t.mean = float64(d.Count*(d.Sides+1)) / 2 // which has no rounding error to be multiplied
	}
	if d.Compound {
		faces = append(faces, face{shows: HighestFace(d)}) // too unlikely to be listed
	}
	t.least, t.most = -greatest(d, faces, -1), greatest(d, faces, 1)
	return t
}

// greatest returns the most that a group can give. With a sign of -1 it returns the least, negated.
func greatest(d schema.Dice, faces []face, sign float64) float64 {
	stopping, exploding := math.Inf(-1), math.Inf(-1)
	for _, f := range faces {
		if f.explodes {
			exploding = max(exploding, sign*worth(d, f.shows))
		} else {
			stopping = max(stopping, sign*worth(d, f.shows))
		}
	}
	best := max(stopping, exploding)
	if d.Keep > 0 {
		return float64(d.Keep) * best
	} else if d.Drop > 0 {
		return max(float64(d.Count-d.Drop)*best, float64(d.Count*(mostExplosions+1)-d.Drop)*best)
	}
	return float64(d.Count) * max(stopping, mostExplosions*exploding+best)
}

// meanOfBest returns the mean worth of the few highest or lowest dice. Taking the faces from the best
// down, it asks how many of those few are likely to be at least that good.
func meanOfBest(d schema.Dice, faces []face, few int, lowest bool) (mean float64) {
	faces = slices.Clone(faces)
	if !lowest {
		slices.Reverse(faces)
	}
	explodes := chanceToExplode(faces)
	var goodExplodes, goodStops, before float64
	for _, f := range faces {
		if f.explodes {
			goodExplodes += f.chance
		} else {
			goodStops += f.chance
		}
		// one[n] is the chance that one die and its explosions give n good faces. A poor face that explodes changes nothing.
		counted := 1 - (explodes - goodExplodes)
		again, poorStops := goodExplodes/counted, 1-explodes-goodStops
		one := make([]float64, few)
		for n := range one {
			if one[n] = poorStops / counted; n > 0 {
				one[n] = math.Pow(again, float64(n-1)) * (goodStops + again*poorStops) / counted
			}
		}
		reach := float64(few)
		for n, chance := range power(one, d.Count) {
			reach -= chance * float64(few-n)
		}
		mean, before = mean+(reach-before)*worth(d, f.shows), reach
	}
	return mean
}

// power returns the chances of 0, 1, 2 and so on for the sum of several counts, as far as those of one are given.
func power(one []float64, times int) []float64 {
	sum := slices.Clone(one)
	for range times - 1 {
		for n := len(sum) - 1; n >= 0; n-- {
			chance := 0.0
			for last := range n + 1 {
				chance += sum[n-last] * one[last]
			}
			sum[n] = chance
		}
	}
	return sum
}
