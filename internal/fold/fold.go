// Package fold gives the spellings by which search and its filters compare words, and says which are a typo apart.
// Its twin in the browser is themes/default/script/search/words.js.
package fold

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWord is the number of letters after which a word is cut.
const maxWord = 64

// unspaced has the scripts that are written without spaces. Each of their
// letters is a word, so that any part of a sentence can be found.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// respelled has the letters that readers type as others, although Unicode does
// not take them apart.
var respelled = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'đ': "d", 'ð': "d", 'þ': "th", 'ł': "l", 'ħ': "h", 'ı': "i", 'ς': "σ", 'ʼ': "",
}

type runeClass int

const (
	between runeClass = iota // ends a word
	letter                   // or a digit
	alone                    // a word by itself
	mark                     // belongs to the letter before it
	joining                  // does not end a word if a letter follows
)

func classOf(r rune) runeClass {
	if r < utf8.RuneSelf {
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z', '0' <= r && r <= '9':
			return letter
		case r == '\'' || r == '`':
			return joining
		}
		return between
	}
	switch {
	case unicode.IsMark(r):
		return mark
	case strings.ContainsRune("’‘´\u00ad\u200c\u200d\u2060", r):
		return joining
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return between
	case unicode.In(r, unspaced...):
		return alone
	}
	return letter
}

// Spans yields where each word of a text starts and ends.
func Spans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, end, first := 0, 0, between
		for i, r := range text {
			if first == letter && 'a' <= r && r <= 'z' { // nearly every letter of most books
				end = i + 1
				continue
			}
			class := classOf(r)
			switch {
			case class == joining && first == letter && i == end && !isElision(text[start:end], text[i:]):
			case class == letter && first == letter, class == mark && first != between && i == end:
				end = i + utf8.RuneLen(r)
			default:
				if first != between && !yield(start, end) {
					return
				}
				first = between
				if class == letter || class == alone {
					start, end, first = i, i+utf8.RuneLen(r), class
				}
			}
		}
		if first != between {
			yield(start, end)
		}
	}
}

// Word gives the spelling by which a word is found: lower case, with no accent
// and no apostrophe.
func Word(word string) string {
	if lower := strings.ToLower(word); len(word) <= maxWord && IsLatin(lower) {
		return lower
	}
	var folded []rune
	// The breve of й stays: it makes a letter of its own, which endings depend on.
	for _, r := range strings.ReplaceAll(strings.ToLower(norm.NFKD.String(word)), "и\u0306", "й") {
		if letters, ok := respelled[r]; ok {
			folded = append(folded, []rune(letters)...)
		} else if !optional(r) && unicode.In(r, unicode.L, unicode.M, unicode.N) {
			folded = append(folded, r)
		}
	}
	return Head(norm.NFC.String(string(folded)), maxWord)
}

// optional reports whether r is an accent or a vowel point that readers leave
// out. The marks of other scripts, Devanagari's for one, are part of the word.
func optional(r rune) bool {
	return 0x300 <= r && r <= 0x36f || 0x591 <= r && r <= 0x5c7 || 0x64b <= r && r <= 0x65f ||
		r == 0x640 || r == 0x670 || 0xfe00 <= r && r <= 0xfe0f
}

// Words returns the words of a text, folded.
func Words(text string) []string {
	var words []string
	for start, end := range Spans(text) {
		if word := Word(text[start:end]); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// Key gives the spelling by which a whole name is found, wherever its spaces
// and hyphens are.
func Key(text string) string { return strings.Join(Words(text), "") }

// Head returns the first n letters of a word.
func Head(word string, n int) string {
	for i := range word {
		if n--; n < 0 {
			return word[:i]
		}
	}
	return word
}

// Tail returns the last n letters of a word.
func Tail(word string, n int) string {
	return word[len(Head(word, max(0, Length(word)-n))):]
}

// Length counts the letters of a word.
func Length(word string) int { return utf8.RuneCountInString(word) }

// ShortWord is the most letters of a word that is one typo from too many others.
const ShortWord = 3

// Near reports whether two words, not both short, are one typo apart.
func Near(one, other string) bool {
	return OneTypo(one, other) && max(Length(one), Length(other)) > ShortWord
}

// OneTypo reports whether one insertion, deletion, substitution or swap turns
// one word into the other.
func OneTypo(one, other string) bool {
	if one == other || len(one) > len(other)+utf8.UTFMax || len(other) > len(one)+utf8.UTFMax {
		return false
	}
	a, b := []rune(one), []rune(other)
	if len(a) < len(b) {
		a, b = b, a
	}
	for len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// IsLatin reports whether a folded word has only the letters a to z.
func IsLatin(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}
