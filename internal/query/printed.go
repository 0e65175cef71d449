package query

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

var (
	// amount matches a part that is a number or a range, perhaps with letters before or after it: 2, 1/4, CR2, 3ap.
	amount    = lazy.Regexp(`^\(?(\pL*)([-+]?\d(?:[\d./–-]*\d)?)(\pL*)[.,;)]*$`)
	fractions = strings.NewReplacer("½", "1/2", "¼", "1/4", "⅛", "1/8")
)

// printedValues finds the numbers that are typed as a card prints them: after a
// label, as in "CR 2", or before a unit, as in "3 AP". It returns them as filters, and the other parts.
func (p *Parser) printedValues(parts []string) (filters []Filter, rest []string) {
	for i := 0; i < len(parts); i++ {
		m := amount.FindStringSubmatch(fractions.Replace(parts[i]))
		if m == nil || !numbers.MatchString(m[2]) {
			rest = append(rest, parts[i])
			continue
		}
		before, number, after := m[1], m[2], m[3]
		if field, others := p.fieldAfter(rest, before); field != nil && field.Number && after == "" {
			filters, rest = append(filters, Filter{Field: field, values: []string{number}}), others
		} else if field, taken := p.fieldOfUnit(after, parts[i+1:]); field != nil && before == "" {
			filters, i = append(filters, Filter{Field: field, values: []string{number}}), i+taken
		} else {
			rest = append(rest, parts[i])
		}
	}
	return filters, rest
}

// fieldOfUnit returns the field whose unit is a start and some of the following parts, and how many of those; or nil.
func (p *Parser) fieldOfUnit(start string, following []string) (*Field, int) {
	for taken := min(len(following), mostPartsOfName); taken >= 0; taken-- {
		keys := p.keys(append(wordsOf(start), wordsOf(following[:taken]...)...))
		if field := p.first(func(f *Field) bool { return f.Number && shareAny(f.Units, keys) }); field != nil {
			return field, taken
		}
	}
	return nil, 0
}

func shareAny(some, others []string) bool {
	return slices.ContainsFunc(some, func(text string) bool { return slices.Contains(others, text) })
}
