package dice

import (
	"math"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// A Call is a wording by which a text calls for a roll of the game: the words on either side of a signed number.
type Call struct {
	Roll          *schema.Calculator
	before, after string
}

// Calls returns the wordings of a game's rolls.
func Calls(rolls []schema.Calculator) (calls []Call) {
	for i, roll := range rolls {
		for _, wording := range roll.Find {
			before, after, _ := strings.Cut(wording, "{}")
			if len(roll.Inputs) > 0 && len(roll.Dice) > 0 {
				calls = append(calls, Call{&rolls[i], strings.TrimSpace(before), strings.TrimSpace(after)})
			}
		}
	}
	return calls
}

// A Passage is a plain text, and the Markdown on either side of it. A wording may reach into those.
type Passage struct {
	Text          string
	Before, After []byte
}

// A Called is a stretch of a passage that calls for a roll: the number, and the wording's words after it.
type Called struct {
	Roll       *schema.Calculator
	Number     int
	Start, End int
}

const greatestCall = 1e9

// FindCall returns the first call that lies between two offsets of the text. It has no Roll if there is none.
func (p Passage) FindCall(calls []Call, from, to int) Called {
	for at := from; at < to && calls != nil; at++ {
		// The last is the first byte of a true minus sign.
		if c := p.Text[at]; c != '+' && c != '-' && c != "−"[0] {
			continue
		}
		n := numeral.Scan(p.Text[at:to])
		isWhole := n.Readable && n.Value == math.Trunc(n.Value) && n.Under == 0 && math.Abs(n.Value) <= greatestCall
		if !isWhole || inWord(letters.Last(p.Text[:at])) {
			continue
		}
		for _, call := range calls {
			if end := p.fit(call, at, at+n.End); end > 0 {
				return Called{call.Roll, int(n.Value), at, min(end, to)}
			}
		}
	}
	return Called{}
}

// fit returns where a call ends in the text, if its words stand round a number, or else 0.
func (p Passage) fit(call Call, start, end int) int {
	const between, reach = " \n\u00a0*_", 100
	before, after := strings.TrimRight(p.Text[:start], between), strings.TrimLeft(p.Text[end:], between)
	if after != "" && call.after != "" {
		end = len(p.Text) - len(after) + len(call.after)
	}
	if before == "" {
		before = strings.TrimRight(string(p.Before[max(0, len(p.Before)-reach):]), between)
	}
	if after == "" {
		after = strings.TrimLeft(string(p.After[:min(len(p.After), reach)]), between)
	}
	if len(before) < len(call.before) || len(after) < len(call.after) {
		return 0
	}
	same := func(text, words string) bool { return strings.EqualFold(strings.ReplaceAll(text, "\n", " "), words) }
	stands := same(before[len(before)-len(call.before):], call.before) && same(after[:len(call.after)], call.after)
	if !stands || call.after != "" && inWord(letters.First(after[len(call.after):])) {
		return 0
	}
	return end
}

// inWord leaves out the scripts that put no space between words, which have no capitals either.
func inWord(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) || r == '_'
}
