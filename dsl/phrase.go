package dsl

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rulewright/rulewright/internal/language"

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
	Often   string         `parser:"( @( 'once' | 'twice' | 'thrice' ) | @Number (?= 'per' | '/' )"`
	Times   []string       `parser:"| ( (?! 'times' | 'time' | 'use' | 'uses' | 'x' ) @( Word | Number | '+' ) )+"`
	Periods []periodSyntax `parser:"( 'times' | 'time' | 'use' | 'uses' | 'x' ) ) @@*"`
}

type periodSyntax struct {
	Words []string `parser:"( 'per' | 'a' | 'an' | 'each' | 'every' | '/' ) ( (?! 'per' | 'each' ) @( Word | Number ) )+"`
}

type measureSyntax struct {
	Amount string `parser:"@( Number | Word ) '-'?"`
	Unit   string `parser:"@Word"`
	// Lesser is the second unit of "1 hour and 30 minutes".
	Lesser string `parser:"( 'and'? ( Number | 'a' ) @Word )?"`
}

var phraseParser = sync.OnceValue(func() *participle.Parser[phraseSyntax] {
	return participle.MustBuild[phraseSyntax](
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "Number", Pattern: `−?\d+(?:\.\d+)?`},
			{Name: "Word", Pattern: `\pL[\pL\pM'’]*(?:-\pL+)*`},
			{Name: "space", Pattern: `\s+`},
			{Name: "Mark", Pattern: `.`},
		})),
		participle.CaseInsensitive("Word"),
		participle.UseLookahead(participle.MaxLookahead),
	)
})

// maxPhraseBytes keeps whole paragraphs away from the grammar.
const maxPhraseBytes = 400

// ParsePhrase reads the plain text of a part. What it does not understand has no Form.
func ParsePhrase(text string) Phrase {
	if len(text) > maxPhraseBytes {
		return Phrase{}
	}
	syntax, err := phraseParser().ParseString("", inDecimals(text))
	switch {
	case err != nil:
		return Phrase{}
	case syntax.Clause != nil:
		rest := strings.TrimSpace(text[min(syntax.Clause.EndPos.Offset, len(text)):])
		if strings.EqualFold(syntax.Clause.Opener, "until") {
			return Phrase{Form: FormClause, Until: rest}
		}
		return Phrase{Form: FormClause, While: rest}
	case syntax.Limit != nil:
		return syntax.Limit.phrase(text)
	}
	amount, ok := number(syntax.Measure.Amount)
	unit, lesser := strings.ToLower(syntax.Measure.Unit), strings.ToLower(syntax.Measure.Lesser)
	form, units := FormSpan, language.English().Spans
	if language.English().Distances[unit] != "" {
		form, units = FormDistance, language.English().Distances
	}
	switch {
	case !ok:
		return Phrase{}
	case units[unit] == "":
		return Phrase{Form: FormAmount, Amount: amount, Unit: syntax.Measure.Unit}
	case lesser == "half" || units[lesser] != "" && units[lesser] != units[unit]:
		return Phrase{Form: form}
	}
	return Phrase{Form: form, Amount: amount, Unit: units[unit]}
}

var firstWord = lazy.Regexp(`^ ?(\pL+)`)

// inDecimals writes a text's numbers in the one way that the grammar knows,
// and a question mark for each that cannot be read.
func inDecimals(text string) string {
	var plain strings.Builder
	at := 0
	for n := range numeral.All(text) {
		written := text[n.Start:n.End]
		// "1/2 hour" is a span, but "1/2 hours" and "2/1 day" say how often.
		if unit := firstWord.FindStringSubmatch(strings.ToLower(text[n.End:])); unit != nil && language.English().Spans[unit[1]] != "" &&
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
	if i := max(numeral.Word(word), 1+slices.Index(language.English().Times, word)); i > 0 {
		return float64(i), true
	}
	return numeral.Parse(word)
}

func (l *limitSyntax) phrase(text string) Phrase {
	phrase := Phrase{Form: FormLimit}
	if l.Often != "" {
		l.Times = []string{l.Often}
	}
	count, counted := number(l.Times[0])
	if count < 0 || count != math.Trunc(count) {
		count = 0 // it is a limit, but not one that can be counted
	}
	lower := strings.ToLower(text)
	switch {
	case counted && strings.Contains(lower, " at a time"):
		phrase.Count = int(count)
	case counted && len(l.Times) == 1:
		phrase.Count = int(count)
	case len(l.Periods) > 0 && (strings.Contains(lower, " times") || strings.Contains(lower, " uses")):
		phrase.CountTerm = strings.Join(l.Times, " ")
	default:
		return Phrase{}
	}
	// The period is the one that names a stretch of time, wherever it stands.
	for i, period := range l.Periods {
		words := strings.ToLower(strings.Join(period.Words, " "))
		timed := language.English().Spans[strings.ToLower(period.Words[len(period.Words)-1])] != ""
		if phrase.Per == "" && (timed || i == len(l.Periods)-1) {
			phrase.Per = words
		} else {
			phrase.Each = words
		}
	}
	return phrase
}
