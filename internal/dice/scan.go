// Package dice is the one grammar of rolls. It reads a roll, finds those of a
// text, and reads the tables that are rolled on.
package dice

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// The limits keep a roll's total exact, and its mean quick to work out.
const (
	maxTerms                   = 10
	maxDice, maxSides          = 1000, 10_000
	maxKeptFrom, maxKeptSides  = 20, 100
	maxMultiplier, maxRollTerm = 10_000, 1_000_000_000
)

// digitDice are thrown a digit at a time: a d66 is a d6 for the tens and one for the units.
var digitDice = []int{44, 66, 88, 666}

// Blank matches the spaces that may stand within a roll.
const Blank = `[\s\x{a0}\x{2009}\x{202f}]*`

var (
	diceTerm  = lazy.Regexp(`^(?i)(\d*)d(\d+|%)(?:(kh|kl|k|dh|dl)(\d*)|,? (keep|drop)(?: the)? (high|low)est(?: (\d+))?)?`)
	timesSign = lazy.Regexp(`^` + Blank + `(?:[×xX]|\\?\*)` + Blank)
	termSign  = lazy.Regexp(`^` + Blank + `\\?([+\-−–‐‑])` + Blank)
)

// Scan reads the roll that starts a text: dice and whole numbers, with + or
// - between them. Its size is 0 if none does.
func Scan(text string) (roll schema.Roll, size int) {
	for sign, at, terms := 1, 0, 0; ; terms++ {
		dice, number, length := scanTerm(text[at:])
		if length == 0 {
			break
		} else if terms == maxTerms {
			return schema.Roll{}, 0
		}
		if size = at + length; dice.Count == 0 {
			roll.Bonus += sign * number
		} else if sides := dice.Sides % 10; dice.Count == 1 && slices.Contains(digitDice, dice.Sides) {
			for place := int(math.Pow10(len(strconv.Itoa(dice.Sides)) - 1)); place > 0; place /= 10 {
				add(&roll, schema.Dice{Count: 1, Sides: sides}, sign*number*place)
			}
		} else {
			add(&roll, dice, sign*number)
		}
		next := termSign.FindStringSubmatch(text[size:])
		if next == nil {
			break
		}
		sign, _ = numeral.Sign(next[1])
		at = size + len(next[0])
	}
	roll.Text = text[:size]
	roll.Min, roll.Max, roll.Mean = roll.Min+roll.Bonus, roll.Max+roll.Bonus, roll.Mean+float64(roll.Bonus)
	return roll, size
}

// scanTerm reads dice and the number that multiplies them, or a number alone.
func scanTerm(text string) (dice schema.Dice, number, size int) {
	if match := diceTerm.FindStringSubmatch(text); match != nil {
		if dice = readDice(match); dice.Count == 0 {
			return dice, 0, 0
		}
		number, size = 1, len(match[0])
	} else if number, size = wholeNumber(text, maxRollTerm); size == 0 {
		return dice, 0, 0
	}
	if times := len(timesSign.FindString(text[size:])); times > 0 {
		// "2x8" is a slip for dice, not a sum that anyone would write.
		if by, length := wholeNumber(text[size+times:], maxMultiplier); length > 0 && by > 0 && dice.Count > 0 {
			number, size = by, size+times+length
		} else if length > 0 {
			return dice, 0, 0
		}
	}
	return dice, number, size
}

func wholeNumber(text string, most float64) (number, size int) {
	if n := numeral.Scan(text); numeral.Digits(text) > 0 && n.Readable && n.Value == math.Trunc(n.Value) && n.Value <= most && n.Under == 0 {
		return int(n.Value), n.End
	}
	return 0, 0
}

// readDice gives no Count for dice that nobody could throw.
func readDice(match []string) schema.Dice {
	number := func(digits string) int {
		if digits == "" {
			return 1
		}
		n, _ := strconv.Atoi(strings.Replace(digits, "%", "100", 1)) // too many digits give the greatest int
		return n
	}
	dice := schema.Dice{Count: number(match[1]), Sides: number(match[2])}
	if dice.Count > maxDice || dice.Sides > maxSides || dice.Sides == 0 {
		return schema.Dice{}
	}
	how := strings.ToLower(match[3] + match[5] + match[6])
	if how == "" {
		return dice
	}
	dice.Keep, dice.Lowest = number(match[4]+match[7]), strings.Contains(how, "l")
	if how[0] == 'd' {
		dice.Keep, dice.Lowest = dice.Count-dice.Keep, !dice.Lowest
	}
	if dice.Keep < 1 || dice.Keep > dice.Count || dice.Count > maxKeptFrom || dice.Sides > maxKeptSides {
		return schema.Dice{}
	}
	return dice
}

func add(roll *schema.Roll, dice schema.Dice, times int) {
	counted, mean := dice.Count, float64(dice.Count*(dice.Sides+1))/2
	if dice.Keep > 0 {
		counted, mean = dice.Keep, keptMean(dice)
	}
	if times != 1 {
		dice.Times = times
	}
	least, most := counted*times, counted*dice.Sides*times
	roll.Min, roll.Max, roll.Mean = roll.Min+min(least, most), roll.Max+max(least, most), roll.Mean+mean*float64(times)
	roll.Dice = append(roll.Dice, dice)
}

// keptMean adds up, for each face, how many of the highest dice are likely to
// reach it. The lowest dice mirror the highest.
func keptMean(dice schema.Dice) (mean float64) {
	for face := 1; face <= dice.Sides; face++ {
		chance, ways := float64(dice.Sides-face+1)/float64(dice.Sides), 1.0
		for reach := 1; reach <= dice.Count; reach++ {
			ways = ways * float64(dice.Count-reach+1) / float64(reach)
			mean += float64(min(reach, dice.Keep)) * ways * math.Pow(chance, float64(reach)) * math.Pow(1-chance, float64(dice.Count-reach))
		}
	}
	if dice.Lowest {
		mean = float64(dice.Keep*(dice.Sides+1)) - mean
	}
	return math.Round(mean*1e6) / 1e6 // so that every processor gives the same digits
}
