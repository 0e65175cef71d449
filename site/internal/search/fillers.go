package search

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
)

// fillers has, by language, the words with which a reader pads a question.
var fillers = map[string][]string{
	"en": strings.Fields(`a am an and are as at be by can could did do does for from get happen happens how i if in is it its
		many me much my of on or should that the there to we what whats when where which who why with work works you your`),
	"ca": fold.Elided, "fr": fold.Elided, "it": fold.Elided,
}

// ruleWords has, by language, the fillers that only say that a rule is wanted, as in "grapple rules".
var ruleWords = map[string][]string{"en": {"rule", "rules"}}

func (c *catalog) isFiller(word string) bool { return slices.Contains(c.Fillers, word) }

// telling returns the words that are not fillers, or all if there are no others.
func (c *catalog) telling(words []string) []string {
	if telling := slices.DeleteFunc(slices.Clone(words), c.isFiller); len(telling) > 0 {
		return telling
	}
	return words
}
