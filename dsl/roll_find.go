package dsl

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// Rolls yields each roll with dice in a plain text, and where it stands. A roll is all of what is written, or is
// passed over. A sign that prose also uses is not taken for arithmetic: "1d8/1d10" is two rolls, and "Take 2d6!" a plain one.
func Rolls(text string) iter.Seq2[Span, schema.Roll] {
	return func(yield func(Span, schema.Roll) bool) {
		for done := 0; ; {
			dice := nextDice(text, done)
			if dice.End == 0 {
				return
			}
			start, parsed := rollAround(text, done, dice)
			done = max(dice.End, start+parsed.size)
			if parsed.ok && parsed.meaning.Dice != nil && !parsed.isLabel() && !yield(Span{start, done}, parsed.roll()) {
				return
			}
		}
	}
}

// ScanRoll reads the roll or the fixed number that starts a stretch of prose, as [Rolls] would. Its size is 0 if none does.
func ScanRoll(text string) (roll schema.Roll, size int) {
	if parsed := scanRoll(text[:min(len(text), 2*longestRoll)]); parsed.ok && !parsed.startsWithAside() {
		return parsed.roll(), parsed.size
	}
	return schema.Roll{}, 0
}

// DiceIn yields the span of each count of dice in a text, whatever is done with them: the 2d6 and the d4 of "2d6! + d4".
func DiceIn(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for dice := nextDice(text, 0); dice.End > 0 && yield(dice); {
			dice = nextDice(text, dice.End)
		}
	}
}

// nextDice returns an empty span if there are none. Every text of a book comes here, so it looks at little but one letter.
func nextDice(text string, from int) Span {
	for at := from; at+1 < len(text); at++ {
		if !isDieLetter(text[at]) {
			continue
		}
		sides := numeral.Digits(text[at+1:])
		if next := text[at+1]; sides == 0 && next != '%' && next|0x20 != 'f' {
			continue
		}
		start := from + len(strings.TrimRight(text[from:at], "0123456789"))
		if isWord := start == at && text[at+1]|0x20 == 'f' && (unicode.IsUpper(rune(text[at])) || text[at+1] == 'f'); !isWord {
			return Span{start, at + 1 + max(sides, 1)}
		}
	}
	return Span{}
}

// longestLead is how far before its first dice a roll may start, in bytes.
const longestLead = 60

// rollAround returns the roll that holds some dice, and where it starts: at the first number or bracket that leads up to them.
func rollAround(text string, from int, dice Span) (start int, parsed *parsedRoll) {
	if from == 0 && len(text) <= longestRoll {
		if alone := parseRoll(text); alone.size == len(text) && alone.ok && !alone.startsWithAside() && !alone.isRange() {
			return 0, alone // as in a field, a cell or code, where every sign is notation
		}
	}
	for start = leadStart(text, max(from, dice.Start-longestLead), dice.Start); start < dice.Start; start++ {
		if !startsLead(text[start:]) || letters.IsDigit(text[start]) && letters.IsDigit(byte(letters.Last(text[:start]))) {
			continue
		}
		parsed = scanRoll(text[start:])
		before := strings.TrimRight(text[:start], rollBlanks)
		followsAverage := text[start] == '(' && unicode.IsDigit(letters.Last(before)) // 7 (2d6) × 10
		if start+parsed.size < dice.End || parsed.startsWithAside() || followsAverage || parsed.startsWithDash(text[start:]) ||
			inRollWord(letters.Last(text[:start])) {
			continue
		}
		// The 2 of "Wits × 2 + 1d6", "−2 + 1d6" and "1.2 × 1d6" is not what it seems.
		if sign, _ := spelling(string(letters.Last(text[:start]))); sign == "-" && endsRange(text[:start]) {
			continue // 5-6 +d4
		} else if sign == "-" || endsWithTimes(before) || followsDigits(text[:start]) {
			return start, &parsedRoll{size: parsed.size}
		}
		return start, parsed
	}
	before := text[:dice.Start]
	parsed = scanRoll(text[dice.Start:])
	last := letters.Last(before)
	if inRollWord(last) || last == '_' || last == ')' || last == '.' && followsDigits(before) || followsFraction(before) {
		return dice.Start, &parsedRoll{size: parsed.size} // r2d2, (level)d6, 1.5d6, ½ × 1d6
	}
	if end := dice.Start + parsed.size; strings.HasSuffix(before, "(") && strings.HasPrefix(text[end:], "!)") {
		return dice.Start, parseRoll(text[dice.Start : end+1]) // 8 (2d6!)
	}
	return dice.Start, parsed
}

// leadStart goes back over what might come before the dice of a roll.
func leadStart(text string, from, at int) int {
	for {
		lead := strings.TrimRight(text[from:at], "0123456789,+-−–‐‑×xX*/÷()"+rollBlanks)
		for _, rounding := range []string{"floor", "ceil", "round"} {
			if strings.HasPrefix(text[from+len(lead):], "(") {
				lead = strings.TrimSuffix(lead, rounding)
			}
		}
		if from+len(lead) == at {
			return at
		}
		at = from + len(lead)
	}
}

func startsLead(text string) bool {
	token, _ := spelling(text)
	return letters.IsDigit(text[0]) || token == "(" || token == "floor" || token == "ceil" || token == "round"
}

// endsRange reports whether a text ends with a number and a dash, so that the next number ends a range.
func endsRange(text string) bool {
	return unicode.IsDigit(letters.Last(strings.TrimRight(text, "-–‐‑")))
}

// endsWithTimes reports whether a text ends with a sign for multiplying.
func endsWithTimes(text string) bool {
	return strings.HasSuffix(text, "×") || strings.HasSuffix(text, " x") || strings.HasSuffix(text, " *")
}

// followsDigits reports whether a text ends within a number, as "1." does.
func followsDigits(text string) bool {
	return len(text) > 1 && strings.IndexByte(".,", text[len(text)-1]) >= 0 && letters.IsDigit(text[len(text)-2])
}

// followsFraction reports whether a text ends with a fraction such as ½, perhaps with a sign for multiplying after it.
func followsFraction(text string) bool {
	if trimmed := strings.TrimRight(text, rollBlanks); endsWithTimes(trimmed) {
		text = strings.TrimRight(trimmed, "×x*"+rollBlanks)
	}
	return numeral.Scan(string(letters.Last(text))).Under > 0
}

// inRollWord leaves out the scripts that put no space between words, which have no capitals either.
func inRollWord(r rune) bool { return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) }

// scanRoll reads the roll that starts a stretch of prose. It gives up the last sign or term if that belongs to the sentence.
func scanRoll(text string) *parsedRoll {
	parsed := parseRoll(text)
	if !parsed.ok || parsed.meaning.Dice == nil {
		return parsed
	}
	written, rest := text[:parsed.size], text[parsed.size:]
	tail := rest[:len(rest)-len(strings.TrimLeftFunc(rest, inRollWord))]
	isUnit := len(tail) <= 2 && !strings.ContainsAny(tail, "0123456789") && numeral.Ordinal(tail) == 0 // 3d6gp, two d6s
	_, sign, signSize := nextRollToken(rest, "")
	terms := parsed.syntax.Rest
	endsInNumber := len(terms) > 0 && terms[len(terms)-1].Product.isNumber()
	// In "1d6 + 2 × Wits" the x is a sign, and in "1d6 + 2 xp" it starts a word.
	multiplies := sign == "×" && !isLetter(rest[signSize-1]) && unicode.IsLetter(letters.First(rest[signSize:]))
	switch {
	case goesOn(rest[len(tail):]) || parsed.mayStateResult():
		return &parsedRoll{size: parsed.size + len(tail)}
	case strings.HasSuffix(written, "!") && tail == "" && mayEndSentence(rest):
		return parseRoll(strings.TrimRight(written, `\!`))
	case parsed.isRange() || endsInNumber && (!isUnit || multiplies):
		return parseRoll(text[:terms[len(terms)-1].Pos.Offset])
	case !isUnit || tail != "" && strings.HasSuffix(written, "!"):
		return &parsedRoll{size: parsed.size + len(tail)}
	}
	return parsed
}

// mayEndSentence reports whether the "!" before a text could be an exclamation mark.
func mayEndSentence(rest string) bool {
	next := letters.First(strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(" *_", r) }))
	return !unicode.IsLower(next) && !strings.ContainsRune(".,;:/`", next)
}

// goesOn reports whether the rest of a text carries on a roll in a way that the grammar does not know, as in
// "5d10>8", "2d6^2" and "3d6 × 1.5".
func goesOn(rest string) bool {
	if signs := strings.TrimLeft(rest, `\<>=≤≥^`); len(signs) < len(rest) && numeral.Digits(signs) > 0 {
		return true
	}
	_, sign, size := nextRollToken(rest, "")
	if !isOperator(sign) {
		return false
	}
	n := numeral.Scan(rest[size:])
	return n.End > 0 && numeral.Digits(rest[size:]) != n.End && sign != "/"
}

func (p *rollProduct) isNumber() bool {
	return p.First.Dice == nil && p.First.Brackets == nil && p.Rest == nil
}

// commonSides are those of the dice that shops sell, and of those that are made of them.
var commonSides = []int{2, 3, 4, 6, 8, 10, 12, 20, 100}

// isLabel reports whether a roll is more likely a room on a map, as "D7" and "d1" are.
func (p *parsedRoll) isLabel() bool {
	first, sides := p.meaning.Text[0], p.meaning.Dice[0].Sides
	return isDieLetter(first) && (sides == 1 || unicode.IsUpper(rune(first)) && !slices.Contains(commonSides, sides))
}

// isRange reports whether a roll is more likely two, from the smaller to the greater: "d4–d12", "1d6-3d6".
func (p *parsedRoll) isRange() bool {
	d := p.meaning.Dice
	return len(d) == 2 && len(p.syntax.Rest) == 1 && d[1].Times == -1 && d[1].Count*d[1].Sides > d[0].Count*d[0].Sides &&
		!strings.ContainsAny(p.meaning.Text, " −")
}

// mayStateResult reports whether a roll ends as "3d6=5" does, which counts fives or says what was rolled.
func (p *parsedRoll) mayStateResult() bool {
	first := p.syntax.First.First.Dice
	return first != nil && len(first.Modifiers) == 1 && first.Modifiers[0].Count != nil && first.Modifiers[0].Count.Success.Sign == "="
}

// startsWithAside reports whether a roll's first brackets are the sentence's, as in "a bite (1d6) + 2 claws".
// They are the roll's if something is multiplied, within them or by them, or if more dice are added to them.
func (p *parsedRoll) startsWithAside() bool {
	if p.syntax == nil {
		return false
	}
	first, rest := p.syntax.First, p.syntax.Rest
	if first.First.Brackets == nil || first.First.Rounding != "" || first.Rest != nil || p.syntax.Rounding != "" {
		return false
	}
	return rest == nil || first.First.Brackets.First.Rest == nil && rest[0].Product.isNumber()
}

// startsWithDash reports whether a roll starts with a number and a dash that may be no minus, as in "Level 3 – 1d6 wolves".
func (p *parsedRoll) startsWithDash(text string) bool {
	if p.syntax == nil || !p.syntax.First.isNumber() {
		return false
	}
	for _, term := range p.syntax.Rest {
		sign := text[term.Pos.Offset:]
		isMinus := strings.HasPrefix(strings.TrimLeft(sign, rollBlanks), "−") || sign[0] == '-' && !term.Product.isNumber()
		if term.Sign == "-" && !isMinus {
			return true
		} else if !term.Product.isNumber() {
			break
		}
	}
	return false
}
