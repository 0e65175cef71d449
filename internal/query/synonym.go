package query

import (
	"maps"
	"slices"

	"github.com/rulewright/rulewright/internal/fold"
)

// A synonym is some folded words that a reader may type, and those that the book uses instead.
type synonym struct {
	Typed []string `json:"typed"`
	Said  []string `json:"said"`
}

// learnSynonyms takes those that the book declares, and the initials of a number's
// label of two words. The longest come first, as they say the most.
func (p *Parser) learnSynonyms(declared map[string][]string, fillers []string) {
	add := func(typed, said []string) {
		if len(typed) > 0 && len(said) > 0 {
			p.Synonyms = append(p.Synonyms, synonym{typed, said[:min(len(said), mostWords)]})
		}
	}
	for _, typed := range slices.Sorted(maps.Keys(declared)) {
		for _, said := range declared[typed] {
			add(fold.Words(typed), fold.Words(said))
		}
	}
	for _, f := range p.Fields {
		words, initials := fold.Words(f.Label), ""
		for _, word := range words {
			initials += fold.Head(word, 1)
		}
		if f.Number && len(words) == 2 && fold.IsLatin(initials) && !slices.Contains(fillers, initials) && declared[initials] == nil {
			add([]string{initials}, words)
		}
	}
	slices.SortStableFunc(p.Synonyms, func(a, b synonym) int { return len(b.Typed) - len(a.Typed) })
}

// in returns where the words have what the synonym stands for, perhaps as a plural, or -1.
func (s synonym) in(words []string) int {
	same := func(word, typed string) bool { return word == typed || fold.Length(typed) > 2 && word == typed+"s" }
	for at := 0; at+len(s.Typed) <= len(words); at++ {
		if slices.EqualFunc(words[at:at+len(s.Typed)], s.Typed, same) {
			return at
		}
	}
	return -1
}

// mostWordings bounds the work for a query that is full of synonyms.
const mostWordings = 12

// Wordings returns the words, and then each way to say them with the book's synonyms.
func (p *Parser) Wordings(words []string) [][]string {
	all := [][]string{words}
	for _, s := range p.Synonyms {
		for _, wording := range all {
			if at := s.in(wording); at >= 0 && len(all) < mostWordings {
				all = append(all, slices.Concat(wording[:at], s.Said, wording[at+len(s.Typed):]))
			}
		}
	}
	return all
}
