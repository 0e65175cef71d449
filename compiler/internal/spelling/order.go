package spelling

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// ComparePaths orders slash-separated paths as people number their files:
// 2-x before 10-x, in any letter case.
func ComparePaths(a, b string) int { return comparePaths(a, b, nil) }

// PathOrder is [ComparePaths], with words in the order of a language's alphabet: Ärger before Bogen. One goroutine may use it.
func PathOrder(tag string) func(a, b string) int {
	alphabet := collate.New(language.Make(tag))
	return func(a, b string) int { return comparePaths(a, b, alphabet) }
}

func comparePaths(a, b string, alphabet *collate.Collator) int {
	isLetter := func(r rune) bool { return alphabet != nil && (unicode.IsLetter(r) || unicode.IsMark(r)) }
	for x, y := strings.ToLower(a), strings.ToLower(b); ; {
		if x == "" || y == "" {
			return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
		}
		restX, restY := strings.TrimLeft(x, "0123456789"), strings.TrimLeft(y, "0123456789")
		wordX, wordY := x[:len(x)-len(strings.TrimLeftFunc(x, isLetter))], y[:len(y)-len(strings.TrimLeftFunc(y, isLetter))]
		order := cmp.Compare(rank(x[0], wordX), rank(y[0], wordY))
		if wordX != "" && wordY != "" {
			if restX, restY = x[len(wordX):], y[len(wordY):]; wordX != wordY {
				order = alphabet.CompareString(wordX, wordY)
			}
		} else if len(restX) < len(x) && len(restY) < len(y) {
			m, n := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
			order = cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n))
		} else {
			restX, restY = x[1:], y[1:]
		}
		if order != 0 {
			return order
		}
		x, y = restX, restY
	}
}

// rank puts a.md before a/b.md, and both before a-b.md. Every word has the one rank.
func rank(c byte, word string) int {
	if word != "" {
		return 'a'
	} else if c == '.' || c == '/' {
		return int(c) - '0'
	}
	return int(c)
}
