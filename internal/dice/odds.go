package dice

import (
	"maps"
	"math"
	"slices"

	"github.com/rulewright/rulewright/schema"
)

// An outcome is a total, and the chance of it.
type outcome struct{ total, chance float64 }

// odds has every outcome of a roll or a part of one, from the lowest up. It is nil where listing them is too much work.
type odds []outcome

// mostPairs bounds the work of listing one roll's outcomes.
const mostPairs = 200_000

// negligible is the chance below which a die is taken to explode no further.
const negligible = 1e-13

func oddsOf(roll schema.Roll) odds {
	c := combiner{left: mostPairs}
	return evaluate(roll, c.group, certain, c.apply)
}

func certain(n int) odds { return odds{{float64(n), 1}} }

func (o odds) mean() (mean float64) {
	for _, each := range o {
		mean += each.total * each.chance
	}
	return mean
}

func sorted(chances map[float64]float64) (o odds) {
	for _, total := range slices.Sorted(maps.Keys(chances)) {
		o = append(o, outcome{total, chances[total]})
	}
	return o
}

// A combiner works out odds from others, until it has done too much.
type combiner struct{ left int }

func (c *combiner) apply(a odds, step string, b odds) odds {
	if c.left -= len(a) * len(b); c.left < 0 {
		return nil
	}
	do, chances := operations[step], map[float64]float64{}
	for _, x := range a {
		for _, y := range b {
			chances[do(x.total, y.total)] += x.chance * y.chance
		}
	}
	return sorted(chances)
}

func (c *combiner) group(d schema.Dice) odds {
	faces := facesOf(d)
	if d.Keep+d.Drop > 0 {
		return c.kept(d, faces)
	}
	one, sum := chain(faces, func(shows int) float64 { return worth(d, shows) }), certain(0)
	for range d.Count {
		sum = c.apply(sum, "+", one)
	}
	return sum
}

// chain returns the odds of one die, together with those that it explodes into.
func chain(faces []face, worth func(shows int) float64) odds {
	var stopping, exploding odds
	for _, f := range faces {
		if f.explodes {
			exploding = append(exploding, outcome{worth(f.shows), f.chance})
		} else {
			stopping = append(stopping, outcome{worth(f.shows), f.chance})
		}
	}
	c, chances, explodes := combiner{left: mostPairs}, map[float64]float64{}, chanceToExplode(faces)
	for so, chance := certain(0), 1.0; chance > negligible; so, chance = c.apply(so, "+", exploding), chance*explodes {
		for _, o := range c.apply(so, "+", stopping) {
			chances[o.total] += o.chance
		}
	}
	if c.left < 0 {
		return nil
	}
	return sorted(chances)
}

// kept tries each number of dice that could show each face, from the best face down, until enough are kept.
func (c *combiner) kept(d schema.Dice, faces []face) odds {
	if d.Explode.To > 0 && !d.Compound {
		return nil // there is no telling how many dice there are
	} else if !d.Lowest {
		slices.Reverse(faces)
	}
	chances := map[float64]float64{}
	var deal func(faces []face, dice, keep int, sum, chance float64)
	deal = func(faces []face, dice, keep int, sum, chance float64) {
		if c.left -= len(faces); c.left < 0 || len(faces) == 0 {
			return
		}
		worse := 0.0
		for _, f := range faces[1:] {
			worse += f.chance
		}
		for n := 0; n <= dice; n++ {
			reached := sum + float64(min(n, keep))*worth(d, faces[0].shows)
			if n < keep {
				deal(faces[1:], dice-n, keep-n, reached, chance)
			} else {
				chances[reached] += chance * math.Pow(worse, float64(dice-n))
			}
			chance *= faces[0].chance * float64(dice-n) / float64(n+1)
		}
	}
	if deal(faces, d.Count, d.Keep, 0, 1); c.left < 0 {
		return nil
	}
	return sorted(chances)
}
