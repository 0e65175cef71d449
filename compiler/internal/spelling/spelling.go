// Package spelling compares words as a forgiving reader would.
package spelling

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold reduces plain text to what two spellings of one word share.
func Fold(text string) string { return strings.ToLower(Straighten(text)) }

// FoldRune is [Fold] for one character.
func FoldRune(r rune) rune {
	if r >= 'a' && r <= 'z' {
		return r
	}
	return unicode.ToLower(straight(r))
}

// Straighten gives a text the apostrophes and hyphens of a keyboard.
func Straighten(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.Map(straight, text)
}

func straight(r rune) rune {
	switch r {
	case '’', '‘', 'ʼ':
		return '\''
	case '‐', '‑', '−':
		return '-'
	}
	return r
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Slug makes a name fit for an id and a file. Ids are stored by others, so its
// results must never change.
func Slug(name string) string {
	var slug strings.Builder
	slug.Grow(len(name))
	latin, gap := false, false
	isPlain := isASCII(name)
	if !isPlain {
		name = norm.NFD.String(strings.ToLower(name))
	}
	for _, r := range name {
		switch {
		case r|0x20 >= 'a' && r|0x20 <= 'z':
			if gap && slug.Len() > 0 {
				slug.WriteByte('-')
			}
			slug.WriteByte(byte(r | 0x20))
			latin, gap = true, false
		case r == ' ':
			latin, gap = false, true
		case r == '\'' || r == '’' || r == '‘' || r == 'ʼ':
		case unicode.IsMark(r) && (latin || unicode.Is(unicode.Variation_Selector, r)):
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			if gap && slug.Len() > 0 {
				slug.WriteByte('-')
			}
			slug.WriteRune(r)
			latin, gap = unicode.Is(unicode.Latin, r), false
		default:
			latin, gap = false, true
		}
	}
	if isPlain {
		return slug.String()
	}
	return norm.NFC.String(slug.String())
}

// FileName returns a slug as a name that Windows allows for a file.
func FileName(slug string) string {
	switch numbered := len(slug) == 4 && slug[3] >= '0' && slug[3] <= '9'; {
	case slug == "con", slug == "prn", slug == "aux", slug == "nul", numbered && (slug[:3] == "com" || slug[:3] == "lpt"):
		return slug + "_"
	}
	return slug
}

// Near reports whether typed is one insertion, deletion, substitution or swap
// from a word of four letters or more. Both are folded.
func Near(typed, word string) bool {
	if d := len(typed) - len(word); d > utf8.UTFMax || d < -utf8.UTFMax || utf8.RuneCountInString(word) < 4 {
		return false
	}
	return OneApart(typed, word)
}

// OneApart is [Near] for texts of any length.
func OneApart(a, b string) bool { return distance([]rune(a), []rune(b), 1) == 1 }

// Closest returns the candidate that typed was most likely meant to be, or "".
func Closest(typed string, candidates []string) string {
	// A count is no typo for a word: "1 turn" is a turn, and never "No turn".
	if rest := strings.TrimLeft(typed, "0123456789"); rest != typed && strings.HasPrefix(rest, " ") &&
		!slices.ContainsFunc(candidates, func(candidate string) bool { return strings.IndexAny(candidate, "0123456789") == 0 }) {
		typed = rest[1:]
	}
	want := []rune(Fold(typed))
	best, most := "", min(max(len(want)/3, 1), 3)
	for _, candidate := range candidates {
		if d := utf8.RuneCountInString(candidate) - len(want); d > most || d < -most {
			continue
		}
		if d := distance(want, []rune(Fold(candidate)), most); d <= most && d < len(want) {
			best, most = candidate, d-1
		}
	}
	return best
}

// distance counts the edits between two words, giving up beyond most.
func distance(a, b []rune, most int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a) + len(b)
	}
	if most <= 0 {
		return 1
	}
	least := min(distance(a[1:], b[1:], most-1), distance(a[1:], b, most-1), distance(a, b[1:], most-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		least = min(least, distance(a[2:], b[2:], most-1))
	}
	return least + 1
}

// Locate finds a stretch of a text in the source that the text was read from,
// where marks or escapes may have moved it. It is told by how often it stands in
// what comes before it. A stretch that is blank, or is written otherwise, gives -1.
func Locate(source, before, stretch string) int {
	if strings.TrimSpace(stretch) == "" {
		return -1
	}
	if strings.HasPrefix(source, before) && strings.HasPrefix(source[len(before):], stretch) {
		return len(before)
	}
	earlier := strings.Count(before, stretch)
	pieces := strings.SplitN(source, stretch, earlier+2)
	if len(pieces) < earlier+2 {
		return -1
	}
	return len(source) - len(pieces[earlier+1]) - len(stretch)
}

// Join lists words as a sentence would: "a, b or c".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Title turns a name such as casting_time into Casting Time.
func Title(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' })
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		words[i] = string(unicode.ToTitle(first)) + word[size:]
	}
	return strings.Join(words, " ")
}

// Suggest gives the hint for an unknown word: the closest or only candidate,
// which it also returns, or else a few of them.
func Suggest(typed string, candidates []string) (hint, closest string) {
	const listed = 14
	if closest = Closest(typed, candidates); closest != "" {
		return `did you mean "` + closest + `"?`, closest
	}
	if len(candidates) > listed {
		return "write one such as " + Join(candidates[:listed/2], "or"), ""
	}
	switch len(candidates) {
	case 0:
		return "none is declared", ""
	case 1:
		return "write " + candidates[0], candidates[0]
	}
	return "write " + Join(candidates, "or"), ""
}
