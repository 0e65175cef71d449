package dsl

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/schema"
)

// A Language reads rolls and phrases as a book in it writes them: "2W6", "une fois par jour", "1,5 m". It reads the English
// ones too. The package's own functions read English alone.
type Language struct {
	words *language.Language
	// keywords has the language's words for those of the grammar of a phrase, by the first token of each.
	keywords map[string][]keyword
}

// NewLanguage takes the Language and the Words of a book's [schema.Info].
func NewLanguage(tag string, words map[string][]string) *Language {
	l := &Language{words: language.Of(tag, words)}
	l.indexKeywords()
	return l
}

var english = sync.OnceValue(func() *Language { return &Language{words: language.English()} })

// Rolls is the package's [Rolls]. Each roll's Text is as it is written.
func (l *Language) Rolls(text string) iter.Seq2[Span, schema.Roll] {
	return func(yield func(Span, schema.Roll) bool) {
		for span, roll := range Rolls(l.withD(text)) {
			if roll.Text = text[span.Start:span.End]; !yield(span, roll) {
				return
			}
		}
	}
}

// ScanRoll is the package's [ScanRoll].
func (l *Language) ScanRoll(text string) (roll schema.Roll, size int) {
	roll, size = ScanRoll(l.withD(text[:min(len(text), 2*longestRoll)]))
	roll.Text = text[:size]
	return roll, size
}

// ParseRoll is the package's [ParseRoll].
func (l *Language) ParseRoll(text string) (roll schema.Roll, ok bool) {
	if roll, ok = ParseRoll(l.withD(text)); ok {
		roll.Text = text
	}
	return roll, ok
}

// DiceIn is the package's [DiceIn].
func (l *Language) DiceIn(text string) iter.Seq[Span] { return DiceIn(l.withD(text)) }

// withD writes each die with a d, and moves no byte: a letter of two bytes becomes "d0", as in 2d06.
func (l *Language) withD(text string) string {
	var plain []byte
	for _, letter := range l.words.DieLetters {
		die := letters.First(letter)
		for at, r := range text {
			size := utf8.RuneLen(r)
			if unicode.ToLower(r) != die || size < 0 || r == utf8.RuneError || !isDie(text[:at], text[at+size:]) {
				continue
			}
			if plain == nil {
				plain = []byte(text)
			}
			copy(plain[at:at+size], "d000")
		}
	}
	if plain == nil {
		return text
	}
	return string(plain)
}

// isDie reports whether a die's letter is one between two texts. The second k of the Polish 4k6k3 keeps three dice.
func isDie(before, after string) bool {
	lead := strings.TrimRight(before, "0123456789")
	isCounted := len(lead) < len(before)
	if after == "" || !letters.IsDigit(after[0]) && after[0] != '%' && (after[0] != 'F' || !isCounted) {
		return false
	}
	last := letters.Last(lead)
	if last == 'x' || last == 'X' { // 10xW6
		return !unicode.IsLetter(letters.Last(lead[:len(lead)-1]))
	}
	return !inRollWord(last) && last != '!' && last != '%'
}
