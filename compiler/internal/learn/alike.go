package learn

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

// Each function here finds the groups of records that are alike in one way.

const fewestEntries = 3

func large(groups [][]*sample, fewest int) [][]*sample {
	return lists.Filter(groups, func(group []*sample) bool { return len(group) >= fewest })
}

func byDots(samples []*sample) [][]*sample {
	return byShape(lists.Filter(samples, func(s *sample) bool { return s.dotted }), fewestEntries)
}

// byParts is for bars and dashes, which titles have too.
func byParts(samples []*sample) [][]*sample {
	const fewest = 5
	return byShape(lists.Filter(samples, func(s *sample) bool {
		cutsBrackets := func(part string) bool { return strings.Count(part, "(") != strings.Count(part, ")") }
		return (len(s.head) > 1 || len(s.statLine) > 1) && !slices.ContainsFunc(slices.Concat(s.head, s.statLine), cutsBrackets)
	}), fewest)
}

// byShape groups records by which parts of their heads are numbers and words that recur, and by whether they have a stat line.
func byShape(samples []*sample, fewest int) [][]*sample {
	parts := &tally{}
	for _, s := range samples {
		for _, part := range slices.Concat(s.head, s.statLine) {
			parts.add(part)
		}
	}
	isValue := func(part string) bool { return parts.count(part) > 1 || hasDigit(part) }
	shape := func(s *sample) string {
		numbers, words := countIf(s.head, s.lang.isPlainNumber), countIf(s.head, func(part string) bool { return !hasDigit(part) })
		stated := slices.ContainsFunc(s.statLine, isValue)
		if !stated && (s.headings > 0 || !slices.ContainsFunc(s.head, isValue)) { // a section such as "Water · tide and memory"
			return ""
		}
		return fmt.Sprint(numbers, words, stated)
	}
	groups := groupBy(samples, shape)
	// A few records of nearly a common shape are that kind's, with a part too many or too few.
	return lists.Filter(groups, func(group []*sample) bool {
		return len(group) >= fewest && !slices.ContainsFunc(groups, func(other []*sample) bool {
			return len(other) >= 10*len(group) && mostly(80, group, func(s *sample) bool { return slices.ContainsFunc(other, s.sharesFile) })
		})
	})
}

func (s *sample) sharesFile(other *sample) bool { return s.page == other.page }

func haveOwnNames(members []*sample) bool {
	return atLeast(45, len(tallyOf(lists.Map(members, func(s *sample) string { return s.name })).texts), len(members))
}

// standTogether tells a few entries, which stand side by side, from a few sections all over a book that happen to be alike.
func standTogether(members []*sample) bool {
	const many = 12
	places := groupBy(members, (*sample).place)
	return len(members) >= many || atLeast(70, len(slices.Concat(large(places, 2)...)), len(members)) && large(places, fewestEntries) != nil
}

// byForm groups the records of a file or a folder that open with a short line of the same few words, as "Wand, rare" is.
func byForm(samples []*sample) (groups [][]*sample) {
	const fewest = 5
	opener := func(s *sample) string {
		first, _, _ := strings.Cut(strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return '0'
			}
			return r
		}, s.first), " ")
		return strings.TrimSuffix(first, ",")
	}
	var openers []*tally
	for _, group := range groupBy(lists.Filter(samples, func(s *sample) bool { return s.first != "" }), (*sample).home) {
		own := tallyOf(lists.Map(group, opener))
		if i := slices.IndexFunc(openers, func(other *tally) bool {
			return mostly(50, group, func(s *sample) bool { return other.count(opener(s)) > 0 })
		}); i >= 0 {
			groups[i] = append(groups[i], group...)
		} else if len(group) >= fewestEntries && 2*len(own.texts) <= len(group) && len(groups) < maxKinds {
			groups, openers = append(groups, group), append(openers, own)
		}
	}
	return lists.Filter(groups, func(group []*sample) bool {
		trial := &Kind{members: group, lang: group[0].lang}
		trial.addForms()
		const mostGuessed = 6 // more gaps than that are a sentence's words
		enough := len(group) >= fewest || mostly(100, group, func(s *sample) bool { return s.setApart })
		return enough && trial.forms != nil && len(trial.Fields) <= max(mostGuessed, len(group)/10) && standTogether(group)
	})
}

// isIndex reports whether a few records only list what other records are about, as "Fighter: …", "Cleric: …" do.
func (l *learner) isIndex(members []*sample) bool {
	const few = 10
	if len(members) >= few {
		return false
	}
	labels := slices.Concat(lists.Map(members, func(s *sample) []label { return s.labels })...)
	return mostly(80, labels, func(label label) bool { return l.names.count(label.name) > 0 && !hasDigit(label.value) })
}

// byAlphabet finds the catalogues whose entries are only a name and a text. The order of the alphabet tells them from a chapter's sections.
func byAlphabet(samples []*sample) [][]*sample {
	const fewest = 10
	siblings := groupBy(samples, func(s *sample) string {
		if s.parent == nil || s.parent.record.Rule != record.Heading || s.isFile || s.headings > 0 {
			return ""
		}
		return fmt.Sprint(s.page.Path, s.parent.record.Head, s.record.Rule.Name)
	})
	return lists.Filter(large(siblings, fewest), func(group []*sample) bool {
		inOrder := 0
		for i, s := range group[1:] {
			if letters.First(spelling.Slug(group[i].name)) <= letters.First(spelling.Slug(s.name)) {
				inOrder++
			}
		}
		initials := tallyOf(lists.Map(group, func(s *sample) string { return string(letters.First(s.name)) }))
		const fewestWords = 5
		return atLeast(90, inOrder, len(group)-1) && len(initials.texts) >= fewest/2 &&
			mostly(80, group, func(s *sample) bool {
				return s.prose >= fewestWords && len([]rune(s.name)) > 2 && unicode.IsLetter(letters.First(s.name))
			})
	})
}
