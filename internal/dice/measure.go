// Package dice works out what rolls can give, and reads the tables that are rolled on. Their grammar is in dsl.
package dice

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/rulewright/rulewright/schema"
)

// Throw is the step of [schema.Roll.Steps] that stands for the next group of dice.
const Throw = "dice"

// greatestTotal keeps every total exact, in Go and in JavaScript.
const greatestTotal = 1e15

// Measure gives a roll its least, greatest and mean total. It reports false for a roll that
// cannot be thrown, or that is past the limits.
func Measure(roll *schema.Roll) bool {
	if slices.ContainsFunc(roll.Dice, func(d schema.Dice) bool { return !canThrow(d) }) {
		return false
	}
	total := evaluate(*roll, measureGroup, measureNumber, total.apply)
	if total.invalid {
		return false
	}
	if total.needsOdds {
		odds := oddsOf(*roll)
		if odds == nil {
			return false
		}
		total.mean = odds.mean()
	}
	roll.Min, roll.Max, roll.Mean = int(operations["floor"](total.least, 0)), int(operations["ceil"](total.most, 0)), total.mean
	if math.Abs(roll.Mean) < 1e9 {
		roll.Mean = math.Round(roll.Mean*1e6)/1e6 + 0 // so that every processor gives the same digits, and none gives -0
	}
	return true
}

// operations has its twin in the theme's dice.js. One that rounds takes only its first number.
var operations = map[string]func(a, b float64) float64{
	"+":     func(a, b float64) float64 { return a + b },
	"-":     func(a, b float64) float64 { return a - b },
	"*":     func(a, b float64) float64 { return a * b },
	"/":     func(a, b float64) float64 { return a / b },
	"floor": func(a, _ float64) float64 { return math.Floor(a + slack) },
	"ceil":  func(a, _ float64) float64 { return math.Ceil(a - slack) },
	"round": func(a, _ float64) float64 { return math.Floor(a + 0.5 + slack) },
}

// slack keeps 3/10 × 10 from being rounded up to 4.
const slack = 1e-9

func rounds(step string) bool { return len(step) > 1 }

// evaluate takes a roll's steps, with some sort of value in place of numbers.
func evaluate[T any](roll schema.Roll, group func(schema.Dice) T, number func(int) T, apply func(T, string, T) T) T {
	throw := func(d schema.Dice) T { return apply(group(d), "*", number(cmp.Or(d.Times, 1))) }
	stack := []T{number(roll.Bonus)}
	if roll.Steps == nil {
		for _, d := range roll.Dice {
			stack[0] = apply(stack[0], "+", throw(d))
		}
	}
	dice := roll.Dice
	for _, step := range roll.Steps {
		switch top := len(stack) - 1; {
		case step == Throw:
			stack, dice = append(stack, throw(dice[0])), dice[1:]
		case operations[step] == nil:
			n, _ := strconv.Atoi(step) // the grammar wrote it
			stack = append(stack, number(n))
		case rounds(step):
			stack[top] = apply(stack[top], step, number(0))
		default:
			stack = append(stack[:top-1], apply(stack[top-1], step, stack[top]))
		}
	}
	return stack[len(stack)-1]
}

// A total is what is known of a part of a roll without listing its outcomes.
type total struct {
	least, most, mean float64
	// needsOdds says that the mean cannot be had from those of the parts, as when they are rounded.
	needsOdds bool
	// invalid says that it may divide by zero, or be too great.
	invalid bool
}

func measureNumber(n int) total { return total{least: float64(n), most: float64(n), mean: float64(n)} }

func (a total) apply(step string, b total) total {
	do := operations[step]
	ends := []float64{do(a.least, b.least), do(a.least, b.most), do(a.most, b.least), do(a.most, b.most)}
	t := total{least: slices.Min(ends), most: slices.Max(ends), mean: do(a.mean, b.mean)}
	t.needsOdds = a.needsOdds || b.needsOdds || rounds(step) || step == "/" && b.least < b.most
	t.invalid = a.invalid || b.invalid || step == "/" && b.least <= 0 && b.most >= 0 || max(t.most, -t.least) > greatestTotal
	return t
}
