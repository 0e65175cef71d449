// Package numeral reads numbers as people write them: 1,200 and 1 200, 0.5,
// 1/4, ½, 1½ and 1 1/2, with any sort of minus.
package numeral

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/letters"
)

// A Number is a run of digits, with the signs that join them.
type Number struct {
	// Start and End are bytes of the text. They are equal if no number is there.
	Start, End int
	// Value counts only if the run is Readable, which "1/0" is not, nor "1,5" in English.
	Value    float64
	Readable bool
	// Over and Under are the two sides of a number that is only a fraction.
	Over, Under int
}

// limit keeps every whole number exact, in Go and in JavaScript.
const limit = 1e15

func isFraction(r rune) bool { return r >= '¼' && r <= '¾' || r >= '⅐' && r <= '⅞' }

// Digits counts the digits that start a text.
func Digits(text string) (count int) {
	for count < len(text) && letters.IsDigit(text[count]) {
		count++
	}
	return count
}

// Sign reads the plus or minus that starts a text. Its size is 0 if there is none.
func Sign(text string) (sign, size int) {
	switch r, size := utf8.DecodeRuneInString(text); r {
	case '+':
		return 1, size
	case '-', '−', '–', '‐', '‑':
		return -1, size
	}
	return 1, 0
}

// A Reader reads numbers as one language writes them. The package's own functions read them as English does.
type Reader struct{ language *language.Language }

// In returns the reader of a language.
func In(l *language.Language) Reader { return Reader{l} }

// Scan is [Reader.Scan] in English.
func Scan(text string) Number { return In(language.English()).Scan(text) }

// Word is [Reader.Word] in English.
func Word(word string) int { return In(language.English()).Word(word) }

// Parse is [Reader.Parse] in English.
func Parse(text string) (float64, bool) { return In(language.English()).Parse(text) }

// Scan reads the number that starts a text, with its sign.
func (in Reader) Scan(text string) Number {
	sign, from := Sign(text)
	end := from + joined(text[from:])
	if end == from {
		return Number{}
	}
	whole, fraction := text[from:end], ""
	if strings.ContainsAny(whole, "/⁄") || isFraction(letters.First(whole)) {
		whole, fraction = "", whole
	} else if gap, size := utf8.DecodeRuneInString(text[end:]); !strings.Contains(whole, in.language.DecimalMark) {
		if !isSpace(gap) && gap != '-' {
			size = 0
		}
		next := text[end+size:]
		next = next[:joined(next)]
		if over, under := sides(next); over > 0 && over < under {
			fraction, end = next, end+size+len(next)
		}
	}
	n := Number{End: end, Readable: true}
	if whole != "" {
		n.Value, n.Readable = decimal(in.withPoint(whole))
	}
	if fraction != "" {
		over, under := sides(fraction)
		n.Value, n.Readable = n.Value+float64(over)/float64(max(under, 1)), n.Readable && under > 0
		if whole == "" {
			n.Over, n.Under = over, under
		}
	}
	if n.Value != 0 {
		n.Value *= float64(sign)
	}
	n.Readable = n.Readable && math.Abs(n.Value) < limit
	return n
}

func isSpace(r rune) bool { return r == ' ' || r == '\u00a0' || r == '\u2009' || r == '\u202f' }

// joined measures a fraction's own character, or digits and what joins them.
func joined(text string) int {
	if r, size := utf8.DecodeRuneInString(text); isFraction(r) {
		return size
	}
	end := Digits(text)
	for grouped := end > 0 && end <= 3; ; {
		r, size := utf8.DecodeRuneInString(text[end:])
		more := Digits(text[end+size:])
		after := letters.First(text[end+size+more:])
		thousands := grouped && isSpace(r) && more == 3 && !letters.IsAlphanumeric(after) && after != '-' && after != '/'
		if more == 0 || !thousands && r != '.' && (end == 0 || !strings.ContainsRune(",/⁄", r)) {
			return end
		}
		end, grouped = end+size+more, thousands
	}
}

var swapMarks = strings.NewReplacer(",", ".", ".", ",")

// withPoint writes 1.200,5 as 1,200.5 if the language has a decimal comma. A point that cannot part thousands, as in 1.5, stays.
func (in Reader) withPoint(digits string) string {
	if in.language.DecimalMark == "." {
		return digits
	}
	swapped := swapMarks.Replace(digits)
	if _, ok := decimal(swapped); ok || strings.Contains(digits, ",") {
		return swapped
	}
	return digits
}

func decimal(text string) (float64, bool) {
	whole, decimals, _ := strings.Cut(text, ".")
	if Digits(decimals) < len(decimals) {
		return 0, false
	}
	if Digits(whole) < len(whole) {
		groups := strings.FieldsFunc(whole, func(r rune) bool { return r == ',' || isSpace(r) })
		isUneven := func(group string) bool { return len(group) != 3 }
		if len(groups) < 2 || len(groups[0]) > 3 || groups[0] == "0" || slices.ContainsFunc(groups[1:], isUneven) {
			return 0, false
		}
		text = strings.Join(groups, "") + "." + decimals
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

// sides gives zeros for what is no fraction.
func sides(text string) (over, under int) {
	above, below, _ := strings.Cut(strings.ReplaceAll(norm.NFKD.String(text), "⁄", "/"), "/")
	over, errOver := strconv.Atoi(above)
	under, errUnder := strconv.Atoi(below)
	if errOver != nil || errUnder != nil {
		return 0, 0
	}
	return over, under
}

// Parse reads a text that is a number and nothing else.
func (in Reader) Parse(text string) (float64, bool) {
	n := in.Scan(text)
	return n.Value, n.Readable && n.End == len(text)
}

// IsAmount reports whether a number among words is surely one amount. A bar
// may also stand between two, as in a range of 20/60 feet.
func (n Number) IsAmount() bool {
	a, b := n.Over, n.Under
	for b != 0 {
		a, b = b, a%b
	}
	return n.Readable && (n.Under == 0 || n.Over < n.Under && a == 1)
}

// All yields the numbers of a text, but not the digits within a word. A dash
// that follows a word or a number is no minus.
func (in Reader) All(text string) iter.Seq[Number] {
	return func(yield func(Number) bool) {
		for at := 0; at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			if !unicode.IsLetter(r) && r != ' ' {
				if n := in.Scan(text[at:]); n.End > 0 && !letters.IsAlphanumeric(letters.Last(text[:at])) {
					if n.Start, n.End, size = at, at+n.End, n.End; !yield(n) {
						return
					}
				} else if unicode.IsDigit(r) {
					size = max(size, n.End)
				}
			}
			at += size
		}
	}
}

// Word returns the number, from one to twelve, that a word spells, or 0.
func (in Reader) Word(word string) int { return in.language.Numbers[strings.ToLower(word)] }

// Ordinal measures the "st", "nd", "rd" or "th" that follows a number's digits.
func Ordinal(rest string) int {
	if len(rest) >= 2 && slices.Contains(endings, strings.ToLower(rest[:2])) && !letters.IsAlphanumeric(letters.First(rest[2:])) {
		return 2
	}
	return 0
}

var endings = []string{"th", "st", "nd", "rd"}

// OrdinalEnding returns what makes 1st, 2nd or 11th of a number's digits.
func OrdinalEnding(digits string) string {
	if last := strings.IndexRune("0123", letters.Last(digits)); last > 0 && !strings.HasSuffix(digits[:len(digits)-1], "1") {
		return endings[last]
	}
	return "th"
}
