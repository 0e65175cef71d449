package dsl

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/numeral"
)

// A Form is the sort of thing that a phrase says.
type Form string

// The forms. A phrase that has none of them is only its text.
const (
	FormSpan     Form = "span"     // 10 minutes
	FormDistance Form = "distance" // 30 feet
	FormAmount   Form = "amount"   // a number of anything else
	FormLimit    Form = "limit"    // once per day
	FormClause   Form = "clause"   // until …, while …
)

// A Phrase is what the grammar understands of a part.
type Phrase struct {
	Form Form
	// Amount and Unit are those of a span, a distance or an amount. The unit of
	// the first two is singular and spelt out, or empty if the text has two units.
	Amount float64
	Unit   string
	// A limit allows Count times, or as many as CountTerm says, in each period
	// Per, counted separately for each Each.
	Count                int
	CountTerm, Per, Each string
	// Until and While have the rest of a clause.
	Until, While string
}

type phraseSyntax struct {
	Clause  *clauseSyntax  `parser:"( 'plus' | 'only' | 'for' | 'within' | 'up' 'to' | 'at' 'most' )* ( @@"`
	Limit   *limitSyntax   `parser:"| @@"`
	Measure *measureSyntax `parser:"| @@ ) ( Word | Number | Mark )*"`
}

type clauseSyntax struct {
	Opener string `parser:"@( 'until' | 'while' )"`
	EndPos lexer.Position
}

type limitSyntax struct {
	Pos     lexer.Position
	Often   string         `parser:"( @( 'once' | 'twice' | 'thrice' ) | @Number (?= 'per' | '/' )"`
	Times   []string       `parser:"| ( (?! 'times' | 'time' | 'use' | 'uses' | 'x' ) @( Word | Number | '+' ) )+"`
	Periods []periodSyntax `parser:"( 'times' | 'time' | 'use' | 'uses' | 'x' ) ) @@*"`
}

type periodSyntax struct {
	Pos   lexer.Position
	Words []string `parser:"( 'per' | 'a' | 'an' | 'each' | 'every' | '/' ) ( (?! 'per' | 'each' ) @( Word | Number ) )+"`
}

type measureSyntax struct {
	EndPos lexer.Position
	Amount string `parser:"@( Number | Word ) '-'?"`
	Unit   string `parser:"@Word"`
	// Lesser is the second unit of "1 hour and 30 minutes".
	Lesser string `parser:"( 'and'? ( Number | 'a' ) @Word )?"`
}

var phraseLexer = sync.OnceValue(func() lexer.Definition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Number", Pattern: `−?\d+(?:\.\d+)?`},
		{Name: "Word", Pattern: `\pL[\pL\pM'’]*(?:-\pL+)*`},
		{Name: "space", Pattern: `\s+`},
		{Name: "Mark", Pattern: `.`},
	})
})

var phraseParser = sync.OnceValue(func() *participle.Parser[phraseSyntax] {
	return participle.MustBuild[phraseSyntax](
		participle.Lexer(phraseLexer()), participle.CaseInsensitive("Word"), participle.UseLookahead(participle.MaxLookahead))
})

// maxPhraseBytes keeps whole paragraphs away from the grammar.
const maxPhraseBytes = 400

// ParsePhrase is [Language.ParsePhrase] in English.
func ParsePhrase(text string) Phrase { return english().ParsePhrase(text) }

// ParsePhrase reads the plain text of a part. What it does not understand has no Form. Units are named in English.
func (l *Language) ParsePhrase(text string) Phrase {
	if len(text) > maxPhraseBytes {
		return Phrase{}
	}
	words := l.inEnglish(l.inDecimals(text))
	syntax, err := phraseParser().ParseFromLexer(words.lexer())
	switch {
	case err != nil:
		return Phrase{}
	case syntax.Clause != nil:
		rest := strings.TrimSpace(text[min(words[syntax.Clause.EndPos.Offset-1].end, len(text)):])
		if strings.EqualFold(syntax.Clause.Opener, "until") {
			return Phrase{Form: FormClause, Until: rest}
		}
		return Phrase{Form: FormClause, While: rest}
	case syntax.Limit != nil:
		return l.limit(syntax.Limit, words)
	}
	return l.measure(syntax.Measure, words[syntax.Measure.EndPos.Offset:])
}

// measure takes the words that follow it too.
func (l *Language) measure(m *measureSyntax, after phraseWords) Phrase {
	amount, ok := number(m.Amount)
	unit, lesser := strings.ToLower(m.Unit), strings.ToLower(m.Lesser)
	form, units := FormSpan, l.words.Spans
	if l.words.Distances[unit] != "" {
		form, units = FormDistance, l.words.Distances
	}
	hasMinutes := units[unit] == "hour" && len(after) == 1 && numeral.Digits(after[0].english) > 0 // 1 h 30
	switch {
	case !ok:
		return Phrase{}
	case units[unit] == "":
		return Phrase{Form: FormAmount, Amount: amount, Unit: m.Unit}
	case lesser == "half" || hasMinutes || units[lesser] != "" && units[lesser] != units[unit]:
		return Phrase{Form: form}
	}
	return Phrase{Form: form, Amount: amount, Unit: units[unit]}
}

var firstWord = lazy.Regexp(`^ ?(\pL+)`)

// inDecimals writes a text's numbers in the one way that the grammar knows,
// and a question mark for each that cannot be read.
func (l *Language) inDecimals(text string) string {
	var plain strings.Builder
	at := 0
	for n := range numeral.In(l.words).All(text) {
		written := text[n.Start:n.End]
		// "1/2 hour" is a span, but "1/2 hours" and "2/1 day" say how often.
		if unit := firstWord.FindStringSubmatch(strings.ToLower(text[n.End:])); unit != nil && l.words.Spans[unit[1]] != "" &&
			n.Under > 0 && strings.Contains(written, "/") && (strings.HasSuffix(unit[1], "s") || !n.IsAmount()) {
			continue
		}
		plain.WriteString(text[at:n.Start])
		if at = n.End; written[0] == '+' {
			plain.WriteByte('+')
		}
		if n.IsAmount() {
			plain.WriteString(strings.Replace(strconv.FormatFloat(n.Value, 'f', -1, 64), "-", "−", 1))
		} else {
			plain.WriteByte('?')
		}
	}
	return plain.String() + text[at:]
}

func number(word string) (float64, bool) {
	word = strings.ToLower(word)
	if word == "a" || word == "an" {
		return 1, true
	}
	if i := max(numeral.Word(word), 1+slices.Index(english().words.Times, word)); i > 0 {
		return float64(i), true
	}
	return numeral.Parse(word)
}

func (l *Language) limit(syntax *limitSyntax, words phraseWords) Phrase {
	phrase, times := Phrase{Form: FormLimit}, syntax.Times
	if syntax.Often != "" {
		times = []string{syntax.Often}
	}
	count, counted := number(times[0])
	if count < 0 || count != math.Trunc(count) {
		count = 0 // it is a limit, but not one that can be counted
	}
	switch {
	case counted && (len(times) == 1 || words.say("at a time")):
		phrase.Count = int(count)
	case len(syntax.Periods) > 0 && (words.say("times") || words.say("uses")):
		phrase.CountTerm = words[syntax.Pos.Offset:][:len(times)].written()
	default:
		return Phrase{}
	}
	// The period is the one that names a stretch of time, wherever it stands.
	for i, period := range syntax.Periods {
		name, timed := l.period(words[period.Pos.Offset+1:][:len(period.Words)])
		if phrase.Per == "" && (timed || i == len(syntax.Periods)-1) {
			phrase.Per = name
		} else {
			phrase.Each = name
		}
	}
	return phrase
}

// period names a period in lower case: in English if it is only a span, as "jour" and "8 Stunden" are, and else as it is written.
func (l *Language) period(words phraseWords) (name string, timed bool) {
	last := strings.ToLower(words[len(words)-1].english)
	unit := l.words.Spans[last]
	count, counted := number(words[0].english)
	switch isForeign := unit != "" && english().words.Spans[last] == ""; {
	case unit != "" && len(words) == 1 && (isForeign || words[0].source == ""):
		return unit, true
	case isForeign && len(words) == 2 && counted && count == 1:
		return unit, true
	case isForeign && len(words) == 2 && counted:
		return words[0].english + " " + unit + "s", true
	}
	return strings.ToLower(words.written()), unit != ""
}
