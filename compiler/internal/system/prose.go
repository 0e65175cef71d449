package system

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/letters"
)

// A Prose is Markdown in which values are looked for. A game has dozens of
// wordings and a book thousands of texts, so a text's words are listed once,
// and a wording is tried only where its first word stands.
type Prose struct {
	Text  string
	words []wordAt
	has   keySet
}

type wordAt struct {
	at  int32
	key key
}

// A key stands for a word in any letter case, or for a sign. Different words
// may share one, which costs only a try.
type key uint16

const (
	keyCount = 4096
	// figures is the key of all that starts with a digit, and of "d6".
	figures key = 0
)

type keySet [keyCount / 64]uint64

func (s *keySet) add(k key)           { s[k/64] |= 1 << (k % 64) }
func (s *keySet) contains(k key) bool { return s[k/64]&(1<<(k%64)) != 0 }

// keyOf gives the key of the word or the sign that starts a text.
func keyOf(text string) key {
	k, _ := keyAndEnd(text)
	return k
}

// keyAndEnd also gives the length of that word or sign.
func keyAndEnd(text string) (key, int) {
	first, size := utf8.DecodeRuneInString(text)
	if unicode.IsNumber(first) || first|0x20 == 'd' && len(text) > 1 && (letters.IsDigit(text[1]) || text[1] == '%') {
		return figures, nextStart(text, 0)
	}
	hash, end := uint32(2166136261), 0 // FNV-1a
	for ; end < len(text) && text[end]|0x20 >= 'a' && text[end]|0x20 <= 'z'; end++ {
		hash = (hash ^ uint32(text[end]|0x20)) * 16777619
	}
	if end == 0 || end < len(text) && text[end] != ' ' {
		rest := text[end:max(size, wordEnd(text, end, ""))]
		for _, r := range rest {
			hash = (hash ^ uint32(spelling.FoldRune(r))) * 16777619
		}
		end += len(rest)
	}
	return key((hash ^ hash>>16) % keyCount), end
}

// list notes the words, when the first wording asks.
func (p *Prose) list() {
	if p.words != nil {
		return
	}
	p.words = make([]wordAt, 0, len(p.Text)/5)
	for at := 0; at < len(p.Text); {
		if p.Text[at] == ' ' {
			at++
			continue
		}
		k, size := keyAndEnd(p.Text[at:])
		p.words = append(p.words, wordAt{int32(at), k})
		p.has.add(k)
		at += size
	}
}

// mayHold reports whether the text has a word of each list.
func (p *Prose) mayHold(needs [][]key) bool {
	for _, keys := range needs {
		if !slices.ContainsFunc(keys, p.has.contains) {
			return false
		}
	}
	return true
}
