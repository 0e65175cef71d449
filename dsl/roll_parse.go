package dsl

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/alecthomas/participle/v2"

	"github.com/rulewright/rulewright/schema"
)

// ParseRoll reads a text that is a roll and nothing else, such as "(1d4+1) × 10", "2d6!" or the fixed number "5".
func ParseRoll(text string) (roll schema.Roll, ok bool) {
	if parsed := parseRoll(text); parsed.ok && parsed.size == len(text) {
		return parsed.roll(), true
	}
	return schema.Roll{}, false
}

// A parsedRoll is what the grammar makes of the start of a text.
type parsedRoll struct {
	syntax  *rollSum
	meaning schema.Roll
	// size is how much is notation, even where that cannot be thrown and so is not ok.
	size int
	ok   bool
}

// roll returns a copy, since what was parsed is remembered.
func (p *parsedRoll) roll() schema.Roll {
	roll := p.meaning
	roll.Dice, roll.Steps = slices.Clone(roll.Dice), slices.Clone(roll.Steps)
	return roll
}

// longestRoll bounds the work of parsing one, in bytes.
const longestRoll = 300

// A book has a few hundred different rolls, thousands of times over, and participle is slow.
var (
	parsedRolls     sync.Map
	parsedRollCount atomic.Int32
)

const mostParsedRolls = 10_000

func parseRoll(text string) *parsedRoll {
	size := notationSize(text)
	if size == 0 || size > longestRoll {
		return &parsedRoll{size: size}
	}
	if known, ok := parsedRolls.Load(text[:size]); ok {
		return known.(*parsedRoll)
	}
	if parsedRollCount.Add(1)%mostParsedRolls == 0 {
		parsedRolls.Clear()
	}
	text = strings.Clone(text[:size]) // so that no chapter is kept for its sake
	parsed := parseNotation(text)
	parsedRolls.Store(text, parsed)
	return parsed
}

func parseNotation(text string) *parsedRoll {
	syntax, err := rollParser().ParseString("", text, participle.AllowTrailing(true))
	if err != nil {
		return &parsedRoll{}
	}
	size := syntax.EndPos.Offset
	roll, per, ok := syntax.meaning()
	if per > 0 {
		return parseRoll(text[:per])
	}
	roll.Text = text[:size]
	return &parsedRoll{syntax, roll, size, ok}
}
