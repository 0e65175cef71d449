// Package fingerprint reduces a text to numbers, by which it is quickly compared with every other text of a book.
package fingerprint

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
)

// A Word is the hash of a word, in any letter case. It is a rune so that a diff can take a text of them.
type Word = rune

// Scan returns a text's words, and appends the span of each to spans. In a script with no spaces, each character is a word.
func Scan(text string, spans []dsl.Span) ([]Word, []dsl.Span) {
	const basis, prime = 2166136261, 16777619 // FNV-1a
	words, spans := make([]Word, 0, len(text)/5), slices.Grow(spans, len(text)/5)
	for at := 0; at < len(text); {
		start, hash := at, uint32(basis)
		size := 1
		for ; at < len(text); at += size {
			r := rune(inLowerCase[text[at]])
			if size = 1; text[at] >= utf8.RuneSelf {
				r, size = wideLetter(text[at:])
				if letters.IsUnspaced(r) {
					if at == start {
						hash, at = (hash^uint32(r))*prime, at+size
					}
					size = 0
					break
				}
			}
			if r == 0 {
				break
			}
			hash = (hash ^ uint32(r)) * prime
		}
		if at > start {
			words, spans = append(words, Word(hash)), append(spans, dsl.Span{Start: start, End: at})
		}
		if at += size; at < len(text) && text[at] == '(' && text[at-1] == ']' {
			at += addressSize(text[at:])
		}
	}
	return words, spans
}

// addressSize measures the "(address)" after a link's words, which no reader sees.
func addressSize(text string) int {
	const longest = 300
	if end := strings.IndexAny(text[:min(len(text), longest)], ") \n"); end > 0 && text[end] == ')' {
		return end
	}
	return 0
}

// Words is [Scan] without the spans.
func Words(text string) []Word {
	words, _ := Scan(text, nil)
	return words
}

// inLowerCase has 0 for a byte that is no letter or digit of ASCII.
var inLowerCase = func() (table [256]byte) {
	for r := range rune(utf8.RuneSelf) {
		if letters.IsAlphanumeric(r) {
			table[r] = byte(unicode.ToLower(r))
		}
	}
	return table
}()

// wideLetter gives 0 for a character that is no part of a word.
func wideLetter(text string) (rune, int) {
	r, size := utf8.DecodeRuneInString(text)
	if !letters.InWord(r) {
		return 0, size
	}
	return unicode.ToLower(r), size
}

// SampleSize is the most that a [Sample] has.
const SampleSize = 8

// Sample hashes each run of three words, and keeps the least hashes. Texts that share most of their runs share most of their samples.
func Sample(words []Word) []uint32 {
	least := make([]uint32, 0, SampleSize+1)
	for i := 2; i < len(words); i++ {
		const first, second, mix = 0x9e3779b1, 0x85ebca6b, 0xc2b2ae35 // odd, with their bits well spread
		hash := uint32(words[i-2])*first + uint32(words[i-1])*second + uint32(words[i])
		if hash = (hash ^ hash>>15) * mix; len(least) == SampleSize && hash >= least[SampleSize-1] {
			continue
		}
		if at, has := slices.BinarySearch(least, hash); !has {
			least = slices.Insert(least, at, hash)
			least = least[:min(len(least), SampleSize)]
		}
	}
	return least
}
