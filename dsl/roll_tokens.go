package dsl

import (
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
)

// isDieLetter reports whether a byte is the d of 2d6. Nothing else knows which letter that is.
func isDieLetter(c byte) bool { return c == 'd' || c == 'D' }

// rollSpellings has each token of the grammar, and the other ways in which people write it. Letter case does not matter.
var rollSpellings = map[string][]string{
	"+": {`\+`}, "-": {`\-`, "−", "–", "‐", "‑"}, "×": {"x", "*", `\*`}, "/": nil, "÷": nil,
	"(": {`\(`}, ")": {`\)`}, "floor": nil, "ceil": nil, "round": nil,
	"%": nil, "F": nil, "!": {`\!`}, "!!": nil, "r": nil, "ro": nil, "k": nil,
	">=": {"≥", `\>=`}, "<=": {"≤", `\<=`}, "=": nil,
	"kh": inWords("keep highest", "keep the highest"), "kl": inWords("keep lowest", "keep the lowest"),
	"dh": inWords("drop highest", "drop the highest"), "dl": inWords("drop lowest", "drop the lowest"),
	"rounded down": append(inWords("rounded down", "round down"), " (rounded down)", " (round down)"),
	"rounded up":   append(inWords("rounded up", "round up"), " (rounded up)", " (round up)"),
}

// inWords gives the spellings of words that follow a roll, with or without a comma.
func inWords(phrases ...string) (spellings []string) {
	for _, phrase := range phrases {
		spellings = append(spellings, " "+phrase, ", "+phrase)
	}
	return spellings
}

type rollSpelling struct{ written, token string }

// spellingsByStart has the spellings that start with each byte, in lower case and the longest first.
var spellingsByStart = sync.OnceValue(func() *[256][]rollSpelling {
	var index [256][]rollSpelling
	for token, others := range rollSpellings {
		for _, written := range append([]string{strings.ToLower(token)}, others...) {
			index[written[0]] = append(index[written[0]], rollSpelling{written, token})
		}
	}
	for _, list := range index {
		slices.SortFunc(list, func(a, b rollSpelling) int { return len(b.written) - len(a.written) })
	}
	return &index
})

// spelling returns the token that starts a text, and its size, which is 0 if there is none.
func spelling(text string) (token string, size int) {
	if text == "" {
		return "", 0
	}
	first := text[0]
	if first >= 'A' && first <= 'Z' {
		first += 'a' - 'A'
	}
	for _, s := range spellingsByStart()[first] {
		if size = len(s.written); size > len(text) || text[size-1]|0x20 != s.written[size-1]|0x20 {
			continue // as nearly all do
		}
		if strings.EqualFold(strings.ReplaceAll(text[:size], "\n", " "), s.written) {
			return s.token, size
		}
	}
	if isDieLetter(text[0]) {
		return "d", 1
	}
	return "", 0
}

const rollBlanks = " \t\n\u00a0\u2009\u202f"

func leadingBlanks(text string) (size int) {
	for _, r := range text {
		if r > ' ' && r < utf8.RuneSelf || !strings.ContainsRune(rollBlanks, r) {
			break
		}
		size += utf8.RuneLen(r)
	}
	return size
}

func isOperator(token string) bool {
	return token == "+" || token == "-" || token == "×" || token == "/" || token == "÷"
}

const (
	rollNumber lexer.TokenType = iota + 1
	rollSign
)

// greatestRollNumber keeps every total exact.
const greatestRollNumber = 1_000_000_000

// nextRollToken reads the token that starts a text, after the token last. Its size is 0 if there is none.
func nextRollToken(text, last string) (kind lexer.TokenType, token string, size int) {
	if digits := numeral.Digits(text); digits > 0 {
		// The sides of "d6, 100 feet" end at once, and a bar is the grammar's to read. Other numbers may be 1,000 or 1.5.
		if last == "d" || digits == len(text) || text[digits] == '/' || !strings.ContainsRune(".,⁄"+rollBlanks, letters.First(text[digits:])) {
			return rollNumber, text[:digits], digits
		}
		if n := numeral.Scan(text); n.Readable && n.Value == math.Trunc(n.Value) && n.Under == 0 {
			return rollNumber, strconv.FormatFloat(n.Value, 'f', 0, 64), n.End
		}
		return 0, "", 0
	}
	before := 0
	if token, size = spelling(text); size == 0 {
		before = leadingBlanks(text)
		if token, size = spelling(text[before:]); !isOperator(token) && token != ")" {
			return 0, "", 0
		}
	}
	size += before
	switch after := leadingBlanks(text[size:]); {
	case text[size-1] == '*' && (before == 0) != (after == 0): // it is Markdown's, or marks a footnote
		return 0, "", 0
	case isOperator(token) || token == "(":
		size += after
	case strings.HasSuffix(text[:size], "est") && numeral.Digits(text[size+after:]) > 0: // keep the highest 3
		size += after
	}
	return rollSign, token, size
}

// rollTokens yields the tokens that start a text, each with its end, up to the first that is no notation.
func rollTokens(text string) iter.Seq2[lexer.Token, int] {
	return func(yield func(lexer.Token, int) bool) {
		for at, last := 0, ""; ; {
			kind, token, size := nextRollToken(text[at:], last)
			if size == 0 || !yield(lexer.Token{Type: kind, Value: token, Pos: lexer.Position{Offset: at}}, at+size) {
				return
			}
			at, last = at+size, token
		}
	}
}

// notationSize measures how much of a text could be a roll. It spares the grammar the words that follow one.
func notationSize(text string) (size int) {
	open := 0
	for token, end := range rollTokens(text) {
		switch token.Value {
		case "(":
			open++
			continue
		case ")":
			if open--; open < 0 {
				return size
			}
		}
		// The k of "2d6km" starts a word.
		startsWord := isLetter(text[end-1]) && end < len(text) && isLetter(text[end])
		if !isOperator(token.Value) && !startsWord {
			size = end
		}
	}
	return size
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// A rollLexer gives participle the tokens of a roll.
type rollLexer struct{ tokens []lexer.Token }

func (rollLexer) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Number": rollNumber, "Sign": rollSign}
}

func (rollLexer) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	l, end := &rollLexer{}, 0
	for token, tokenEnd := range rollTokens(string(text)) {
		l.tokens, end = append(l.tokens, token), tokenEnd
	}
	l.tokens = append(l.tokens, lexer.EOFToken(lexer.Position{Offset: end}))
	return l, err
}

func (l *rollLexer) Next() (lexer.Token, error) {
	token := l.tokens[0]
	if !token.EOF() {
		l.tokens = l.tokens[1:]
	}
	return token, nil
}
