package system

import (
	"math"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

const rollBlank = `[\s\x{a0}\x{2009}\x{202f}\x01]*`

var (
	rollOpener = lazy.Regexp(`^[*_]*` + rollBlank + `[*_]*\\?\(` + rollBlank + "[*_`]*" + rollBlank)
	rollCloser = lazy.Regexp("^" + rollBlank + "[*_`]*" + rollBlank + `\\?\)`)
)

// inPlainText takes the Markdown out of a roll's text.
func inPlainText(roll schema.Roll) schema.Roll {
	roll.Text = dialect.Plain(strings.ReplaceAll(strings.ReplaceAll(roll.Text, `\`, ""), "*", `\*`))
	return roll
}

// scanInBrackets reads the roll that follows an opening bracket. closed is its size with the bracket that ends it, or 0.
func (l *Language) scanInBrackets(text string) (roll schema.Roll, size, closed int) {
	roll, size = l.ScanRoll(text)
	if strings.HasPrefix(text[size:], "!)") { // which ends no sentence in "8 (2d6!)"
		size++
		roll, _ = l.ParseRoll(text[:size])
	}
	if closer := len(rollCloser.FindString(text[size:])); roll.Dice != nil && closer > 0 {
		closed = size + closer
	}
	return inPlainText(roll), size, closed
}

// scanAveraged reads the roll that starts a stretch of Markdown. It may stand in brackets after its average, as
// in "7 (2d6)". The span is the roll's own, and size takes in the brackets.
func (l *Language) scanAveraged(text string) (roll schema.Roll, span dsl.Span, size int) {
	average := l.Scan(text)
	if numeral.Digits(text) > 0 && average.Readable && average.Value == math.Trunc(average.Value) && opensSoon(text[average.End:]) {
		if at := average.End + len(rollOpener.FindString(text[average.End:])); at > average.End && !isProduct(text[average.End:]) {
			if roll, size, closed := l.scanInBrackets(text[at:]); closed > 0 {
				return roll, dsl.Span{Start: at, End: at + size}, at + closed
			}
		}
	}
	roll, size = l.ScanRoll(text)
	return inPlainText(roll), dsl.Span{End: size}, size
}

// opensSoon reports whether a bracket may follow a number, which spares most numbers the search for one.
func opensSoon(rest string) bool { return strings.Contains(rest[:min(len(rest), 12)], "(") }

// isProduct reports whether what follows a number multiplies it, as in "10*(1d4+1)".
func isProduct(rest string) bool { return strings.HasPrefix(rest, "*(") }

func (l *Language) readRoll(text string) Reading {
	roll, ok := l.ParseRoll(text)
	if !ok {
		var size int
		if roll, _, size = l.scanAveraged(text); size == 0 || size < len(text) {
			return Reading{}
		}
	}
	return Reading{Fit: FitForm, Value: inPlainText(roll)}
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
func (l *Language) Averages(text string) (all []Average) {
	for n := range l.All(text) {
		if !opensSoon(text[n.End:]) || isProduct(text[n.End:]) {
			continue
		}
		opener := len(rollOpener.FindString(text[n.End:]))
		if opener == 0 || !n.Readable || n.Value != math.Trunc(n.Value) {
			continue
		}
		at := n.End + opener
		average := Average{Span: dsl.Span{Start: n.Start, End: n.End}, Printed: int(n.Value)}
		roll, size, closed := l.scanInBrackets(text[at:])
		near := nearlyRoll.FindString(text[at:])
		switch {
		case closed > 0:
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

// findDice finds 2d6 and d20.
func (l *Language) findDice(text string) []Found {
	var all []Found
	seen := map[string]bool{}
	for span := range l.DiceIn(text) {
		if !letters.IsDigit(text[span.End-1]) {
			continue
		}
		end := span.End
		if strings.HasPrefix(text[end:], "s") { // two d6s
			end++
		}
		// The data has a d, whatever the language's letter.
		count := text[span.Start:][:numeral.Digits(text[span.Start:])]
		sides := text[len(strings.TrimRight(text[:span.End], "0123456789")):span.End]
		if found := count + "d" + sides; !inWord(text, span.Start) && !inWord(text, end) && !seen[found] {
			seen[found] = true
			all = append(all, Found{Text: found, Span: span, Value: found})
		}
	}
	return all
}
