package system

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A finder looks for a field's value within other text.
type finder struct {
	dice     bool
	patterns []pattern
}

type pattern struct {
	*regexp.Regexp
	// needs is a lower-case word that any match holds. Looking for it first
	// spares most texts the regular expression.
	needs   string
	wording bool
}

// A Found is a value within a text.
type Found struct {
	// Text is plain, and Span is where it stands in the text searched.
	Text  string
	Span  dsl.Span
	Value any
}

// Finds reports whether the field's value is found within other text.
func (f *Field) Finds() bool { return f.finder.dice || f.finder.patterns != nil }

// Emphasis may stand wherever a wording has a space or a sign.
const gap = `[\s\x{a0}*_]`

func (b *builder) findField(field *Field) {
	if custom := b.pattern(field.block.Text("pattern")); custom != nil {
		field.finder.patterns = append(field.finder.patterns, pattern{Regexp: custom})
	}
	for _, wording := range field.block.Texts("find") {
		if strings.Count(wording.Value, "{}") > 1 || strings.TrimSpace(wording.Value) == "" {
			b.problems.Add(report.BadSetting, wording.At, "a wording has words, and one {} at most").Advise(`write it as "Weighs {}"`)
			continue
		}
		field.Wordings = append(field.Wordings, wording.Value)
		var source strings.Builder
		needs := ""
		for i, token := range wordingToken.FindAllString(strings.TrimSpace(wording.Value), -1) {
			first, _ := utf8.DecodeRuneInString(token)
			switch {
			case token == "{}":
				source.WriteString("(" + field.valuePattern(i == 0) + ")")
			case strings.TrimSpace(token) == "":
				source.WriteString(gap + "+")
			case !isWordy(first):
				source.WriteString(`[*_]*` + regexp.QuoteMeta(token))
			default:
				source.WriteString(regexp.QuoteMeta(token))
				if len(token) > len(needs) {
					needs = strings.ToLower(token)
				}
			}
		}
		if compiled, err := regexp.Compile("(?i)" + source.String()); err == nil {
			field.finder.patterns = append(field.finder.patterns, pattern{compiled, needs, true})
		} else {
			b.problems.Add(report.Limit, wording.At, "this wording is too large to look for").Advise("shorten it")
		}
	}
}

var wordingToken = regexp.MustCompile(`\{\}|\s+|[\pL\pN]+|.`)

func (f *Field) valuePattern(leads bool) string {
	switch {
	case f.Words != nil:
		spellings := slices.SortedFunc(slices.Values(f.Words.spellings), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		return strings.ReplaceAll(strings.Join(names(spellings, regexp.QuoteMeta), "|"), " ", gap+"+")
	case f.Type == schema.TypeNumber || f.Type == schema.TypeDecimal:
		return `[+−-]?\d+(?:[.,/]\d+)*`
	case leads:
		return `[\pL\pN'’-]+`
	}
	return `[^.;\n]+`
}

// Find returns the values in a text, in order and each once. Lower is the text
// in lower case, which several fields can share.
func (f *Field) Find(text, lower string) []Found {
	if f.finder.dice {
		return findDice(text)
	}
	var all []Found
	for _, pattern := range f.finder.patterns {
		if !strings.Contains(lower, pattern.needs) {
			continue
		}
		for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
			whole := dsl.Span{Start: match[0], End: match[1]}
			if pattern.wording && !standsAlone(text, whole) {
				continue
			}
			inner, captured := whole, len(match) > 2 && match[2] >= 0
			if captured {
				inner = dsl.Span{Start: match[2], End: match[3]}
			}
			found := Found{Text: dsl.Plain(text[inner.Start:inner.End]), Span: inner}
			switch {
			case f.Type == schema.TypeFlag:
				found.Value = true
			case f.Type == schema.TypePhrase && pattern.wording:
				phrase := f.phrase(found.Text)
				phrase.Text = strings.NewReplacer("*", "", "_", "").Replace(dsl.Plain(text[whole.Start:whole.End]))
				found.Value = phrase
			default:
				found.Value = f.Read(found.Text).Value
			}
			if found.Value != nil && found.Text != "" {
				all = append(all, found)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Found) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return all
}

// standsAlone reports whether a span neither starts nor ends within a word.
func standsAlone(text string, span dsl.Span) bool {
	joined := func(at int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		return isWordy(before) && isWordy(after)
	}
	return !joined(span.Start) && !joined(span.End)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// findDice finds 2d6 and d20. It runs on every entry, so it is no regular expression.
func findDice(text string) []Found {
	var all []Found
	seen := map[string]bool{}
	for at := 0; at+1 < len(text); at++ {
		if text[at]|0x20 != 'd' || !isDigit(text[at+1]) {
			continue
		}
		span := dsl.Span{Start: at, End: at + 1}
		for span.Start > 0 && isDigit(text[span.Start-1]) {
			span.Start--
		}
		for span.End < len(text) && isDigit(text[span.End]) {
			span.End++
		}
		word := span
		if strings.HasPrefix(text[span.End:], "s") { // two d6s
			word.End++
		}
		if dice := strings.ToLower(text[span.Start:span.End]); standsAlone(text, word) && !seen[dice] {
			seen[dice] = true
			all = append(all, Found{Text: dice, Span: span, Value: dice})
		}
	}
	return all
}
