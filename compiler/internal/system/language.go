package system

import (
	"regexp"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/numeral"
)

// A Language reads a book's words, numbers, rolls and phrases.
type Language struct {
	*language.Reading
	numeral.Reader
	*dsl.Language
	// Key is the same for two languages that read every text alike.
	Key string
	// linking is what may stand between a word and its number, and conjunction between the words of a series.
	linking, conjunction *regexp.Regexp
	// afterDice matches a roll and the sign that its next term follows.
	afterDice *regexp.Regexp
}

// NewLanguage takes a BCP 47 tag, which may be empty for English, and the [words] of book.toml.
func NewLanguage(tag string, own map[string][]string) *Language {
	l := language.Of(tag, own)
	anyOf := func(words []string) string {
		return `(?:` + strings.Join(lists.Map(words, regexp.QuoteMeta), "|") + `)`
	}
	return &Language{
		Reading: &l.Reading, Reader: numeral.In(l), Language: dsl.NewLanguage(tag, own), Key: l.ReadingKey(),
		linking:     regexp.MustCompile(`^(?i)(?:([:=]|[-–—] |—)|(` + anyOf(l.Links) + `)(?:[^\pL\d]|$))`),
		conjunction: regexp.MustCompile(`^(?i)(?:(,?\s*` + anyOf(l.Conjunctions) + `)(?:[^\pL\d]|$)|(,))`),
		afterDice:   regexp.MustCompile(`(?i)\b\d*` + anyOf(append([]string{"d"}, l.DieLetters...)) + `\d+(?: ?[-+−×*] ?\d+)* ?[-+−×*] ?$`),
	}
}

// leadSize measures what either group of a pattern matches at the start of a text. Go's \b would know no word to end in "é".
func leadSize(pattern *regexp.Regexp, text string) int {
	if match := pattern.FindStringSubmatchIndex(text); match != nil {
		return max(match[3], match[5])
	}
	return 0
}
