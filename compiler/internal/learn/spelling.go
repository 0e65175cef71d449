package learn

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// A label that is another spelling of a commoner one takes that one's name, and keeps its own as spelt.

// mergeSpellings merges two labels if no record has both, they keep the same company, and one is a typo from the other or its initials.
func mergeSpellings(samples []*sample) {
	const mostLabels = 400
	names, company := &tally{}, map[string]map[string]bool{}
	for _, s := range samples {
		for _, l := range s.labels {
			names.add(l.name)
		}
	}
	ranked := names.ranked()
	ranked = ranked[:min(len(ranked), mostLabels)]
	for _, name := range ranked {
		company[spelling.Fold(name)] = map[string]bool{}
	}
	for _, s := range samples {
		near := s.labels[:min(len(s.labels), maxFields)]
		for _, l := range near {
			for i, with := 0, company[spelling.Fold(l.name)]; with != nil && i < len(near); i++ {
				with[spelling.Fold(near[i].name)] = true
			}
		}
	}
	meant := map[string]string{}
	for i, rare := range ranked {
		for _, common := range ranked[:i] {
			a, b := spelling.Fold(rare), spelling.Fold(common)
			isFree := meant[a] == "" && meant[b] == "" && names.count(common) > 1
			if isFree && isSpellingOf(a, b) && !company[a][b] && shares(company[a], company[b]) {
				meant[a] = common
			}
		}
	}
	for _, s := range samples {
		for i := range s.labels {
			l := &s.labels[i]
			if l.spelt = l.name; meant[spelling.Fold(l.name)] != "" {
				l.name = meant[spelling.Fold(l.name)]
			}
		}
	}
}

// "Parry II" is no typo of "Parry I".
var numbered = lazy.Regexp(` (?:[ivx]+|\pL)$`)

func isSpellingOf(a, b string) bool {
	bare := func(text string) string { return strings.ReplaceAll(spelling.Slug(text), "-", "") }
	isTypo := !hasDigit(a) && !numbered.MatchString(a) && spelling.Near(a, b)
	return isTypo || bare(a) == bare(b) || bare(a) == initials(b) || bare(b) == initials(a)
}

func initials(label string) string {
	words := strings.Fields(label)
	if len(words) < 2 {
		return " "
	}
	var first strings.Builder
	for _, word := range words {
		first.WriteRune(letters.First(word))
	}
	return first.String()
}

// shares reports whether half of the labels beside one, not counting itself, are beside the other too.
func shares(a, b map[string]bool) bool {
	common := 0
	for name := range a {
		if b[name] {
			common++
		}
	}
	return len(a) == 1 || atLeast(50, common, len(a)-1)
}
