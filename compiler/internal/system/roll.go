package system

import (
	"math"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

var (
	rollOpener = lazy.Regexp(`^[*_]*` + dice.Blank + `[*_]*\\?\(` + dice.Blank + `[*_` + "`" + `]*`)
	rollCloser = lazy.Regexp("^[*_`]*" + dice.Blank + `\\?\)`)
)

// scanRoll reads the roll that starts a stretch of Markdown. Its size is 0 if none does.
func scanRoll(text string) (roll schema.Roll, size int) {
	roll, size = dice.Scan(text)
	roll.Text = dialect.Plain(strings.ReplaceAll(strings.ReplaceAll(roll.Text, `\`, ""), "*", `\*`))
	return roll, size
}

// scanAveraged reads a roll that may stand in brackets after its average, as
// in "7 (2d6)". The span is the roll's own, and size takes in the brackets.
func scanAveraged(text string) (roll schema.Roll, span dsl.Span, size int) {
	if text == "" || !letters.IsDigit(text[0]) && (text[0]|0x20 != 'd' || len(text) == 1 || !letters.IsDigit(text[1]) && text[1] != '%') {
		return roll, span, 0
	}
	roll, size = scanRoll(text)
	if opener := len(rollOpener.FindString(text[size:])); size > 0 && roll.Dice == nil && opener > 0 {
		inner, length := scanRoll(text[size+opener:])
		span = dsl.Span{Start: size + opener, End: size + opener + length}
		if closer := len(rollCloser.FindString(text[span.End:])); inner.Dice != nil && closer > 0 {
			return inner, span, span.End + closer
		}
	}
	return roll, dsl.Span{End: size}, size
}

func readRoll(text string) Reading {
	if roll, _, size := scanAveraged(text); size > 0 && size == len(text) {
		return Reading{Fit: FitForm, Value: roll}
	}
	return Reading{}
}

// An Average is a number that is printed before its dice, as in "7 (2d6)".
type Average struct {
	// Span is the number's, and Dice that of what the brackets hold.
	Span, Dice dsl.Span
	Printed    int
	// Roll has no Text if the brackets hold something that is only nearly a roll.
	Roll schema.Roll
}

var nearlyRoll = lazy.Regexp(`^(?:\d+ ?[A-Za-z]{1,2} ?\d|\d+[dD]\b)[^()]{0,30}\)`)

// Averages finds every average in a text.
func Averages(text string) (all []Average) {
	for n := range numeral.All(text) {
		if !strings.Contains(text[n.End:min(len(text), n.End+12)], "(") { // which spares most numbers the search
			continue
		}
		opener := len(rollOpener.FindString(text[n.End:]))
		if opener == 0 || !n.Readable || n.Value != math.Trunc(n.Value) {
			continue
		}
		at := n.End + opener
		average := Average{Span: dsl.Span{Start: n.Start, End: n.End}, Printed: int(n.Value)}
		roll, size := scanRoll(text[at:])
		near := nearlyRoll.FindString(text[at:])
		switch {
		case roll.Dice != nil && rollCloser.MatchString(text[at+size:]):
			average.Roll = roll
		case near == "" || roll.Dice != nil && strings.HasPrefix(text[at+size:], " "): // words follow the dice
			continue
		default:
			size = len(near) - 1
		}
		average.Dice = dsl.Span{Start: at, End: at + size}
		all = append(all, average)
	}
	return all
}

// findDice finds 2d6 and d20. It runs on every entry, so it is no regular expression.
func findDice(text string) []Found {
	var all []Found
	seen := map[string]bool{}
	for at := 0; at+1 < len(text); at++ {
		if text[at]|0x20 != 'd' || !letters.IsDigit(text[at+1]) {
			continue
		}
		span := dsl.Span{Start: len(strings.TrimRight(text[:at], "0123456789")), End: at + 1 + numeral.Digits(text[at+1:])}
		end := span.End
		if strings.HasPrefix(text[end:], "s") { // two d6s
			end++
		}
		if found := strings.ToLower(text[span.Start:span.End]); !inWord(text, span.Start) && !inWord(text, end) && !seen[found] {
			seen[found] = true
			all = append(all, Found{Text: found, Span: span, Value: found})
		}
	}
	return all
}
