package dsl

import (
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rulewright/rulewright/internal/numeral"
)

// The grammar of a phrase is English. A phrase in another language is put into it word by word: "une fois par jour" is
// parsed as "one times per jour", and the unit is then looked up.

// A phraseWord is a token of a phrase.
type phraseWord struct {
	kind    lexer.TokenType
	english string
	// source is what is written for it. Where one word stands for two, as "täglich" does, the second has none.
	source string
	// end is the offset in the text at which the source ends.
	end int
}

type phraseWords []phraseWord

// A keyword is a language's spelling, in tokens, of one or more words of the grammar.
type keyword struct {
	spelling []string
	english  string
	isLead   bool
}

func (l *Language) indexKeywords() {
	l.keywords = map[string][]keyword{}
	w := l.words
	for _, word := range slices.Concat(w.Grammar, w.Times, slices.Sorted(maps.Keys(english().words.Numbers)), w.Leads) {
		for _, spelling := range w.Spellings(word) {
			k := keyword{english: word, isLead: slices.Contains(w.Leads, word)}
			for _, token := range lexPhrase(spelling, true) {
				k.spelling = append(k.spelling, token.english)
			}
			if k.spelling != nil {
				l.keywords[k.spelling[0]] = append(l.keywords[k.spelling[0]], k)
			}
		}
	}
}

// lexPhrase can part the two words of an elision, such as "un'ora".
func lexPhrase(text string, partElisions bool) (words phraseWords) {
	source, _ := phraseLexer().Lex("", strings.NewReader(text))
	tokens, _ := lexer.ConsumeAll(source) // a Mark is any other character
	for _, token := range tokens {
		for at, rest := token.Pos.Offset, token.Value; rest != ""; {
			size := len(rest)
			if i := strings.IndexAny(rest, "'’"); partElisions && i > 0 {
				size = len(rest) - len(strings.TrimLeft(rest[i:], "'’"))
			}
			words = append(words, phraseWord{token.Type, rest[:size], rest[:size], at + size})
			at, rest = at+size, rest[size:]
		}
	}
	return words
}

func (l *Language) inEnglish(text string) (words phraseWords) {
	tokens := lexPhrase(text, len(l.keywords) > 0)
	for atStart := true; len(tokens) > 0; {
		k := l.keywordAt(tokens, atStart)
		if atStart = atStart && k.isLead; k.spelling == nil {
			words, tokens = append(words, tokens[0]), tokens[1:]
			continue
		}
		source := tokens[:len(k.spelling)].written()
		for word := range strings.FieldsSeq(k.english) {
			words, source = append(words, phraseWord{phraseLexer().Symbols()["Word"], word, source, tokens[len(k.spelling)-1].end}), ""
		}
		tokens = tokens[len(k.spelling):]
	}
	return words
}

// keywordAt returns the longest keyword that some tokens start with. "Hasta" is both "up to" and "until", and "por" both "for"
// and "per": each is the first where it starts a phrase and a number follows.
func (l *Language) keywordAt(tokens phraseWords, atStart bool) (best keyword) {
	fold := func(w phraseWord) string { return strings.ReplaceAll(strings.ToLower(w.source), "’", "'") }
	for _, k := range l.keywords[fold(tokens[0])] {
		size := len(k.spelling)
		if size > len(tokens) || !slices.EqualFunc(tokens[:size], k.spelling, func(w phraseWord, s string) bool { return fold(w) == s }) {
			continue
		}
		leadsNumber := k.isLead && atStart && size < len(tokens) &&
			(numeral.Digits(tokens[size].source) > 0 || l.words.Numbers[fold(tokens[size])] > 0)
		if size > len(best.spelling) || size == len(best.spelling) && leadsNumber {
			best = k
		}
	}
	return best
}

// lexer gives the words to participle. The offset of each is its index.
func (words phraseWords) lexer() *lexer.PeekingLexer {
	list := &rollLexer{}
	for i, word := range words {
		list.tokens = append(list.tokens, lexer.Token{Type: word.kind, Value: word.english, Pos: lexer.Position{Offset: i}})
	}
	list.tokens = append(list.tokens, lexer.EOFToken(lexer.Position{Offset: len(words)}))
	peeking, _ := lexer.Upgrade(list) // a list of tokens has no errors
	return peeking
}

// written joins the words as the book has them.
func (words phraseWords) written() string {
	var text strings.Builder
	for i, word := range words {
		isElided := i > 0 && strings.TrimRight(words[i-1].source, "'’") != words[i-1].source && word.end-len(word.source) == words[i-1].end
		if i > 0 && word.source != "" && !isElided {
			text.WriteByte(' ')
		}
		text.WriteString(word.source)
	}
	return text.String()
}

// say reports whether some English words follow the first word.
func (words phraseWords) say(english string) bool {
	var text strings.Builder
	for _, word := range words {
		text.WriteString(strings.ToLower(word.english) + " ")
	}
	return strings.Contains(text.String(), " "+english+" ")
}
