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

// A labelled is a sample with the labels that other samples have too, as numbers.
type labelled struct {
	*sample
	has []int
}

// byLabels takes the commonest label, finds the labels that go with it, and takes the records that have most of those. Then it starts again.
func byLabels(samples []*sample, counts func(label) bool) (groups [][]*sample) {
	const mostTries = 200
	rest, count := numberLabels(samples, counts)
	var cores [][]int
	tried := make([]bool, count)
	for range mostTries {
		often, seed := countLabels(rest, count), -1
		for id := range often {
			if !tried[id] && often[id] >= fewestEntries && (seed < 0 || often[id] > often[seed]) {
				seed = id
			}
		}
		if seed < 0 {
			break
		}
		core := coreOf(having(rest, seed), count)
		fits := func(s labelled) bool { return atLeast(60, overlap(s.has, core), len(core)) }
		members := lists.Map(lists.Filter(rest, fits), func(s labelled) *sample { return s.sample })
		if among := slices.IndexFunc(groups, func(group []*sample) bool { return standAmong(members, group) }); among >= 0 {
			groups[among], rest = append(groups[among], members...), slices.DeleteFunc(rest, fits)
		} else if areEntries(members, len(core)) {
			groups, cores, rest = append(groups, members), append(cores, core), slices.DeleteFunc(rest, fits)
		} else {
			tried[seed] = true
		}
	}
	// A record that lacks many labels is still of the kind that it stands among.
	for i, core := range cores {
		homes := lists.Set(lists.Map(groups[i], (*sample).home)...)
		rest = slices.DeleteFunc(rest, func(s labelled) bool {
			has := overlap(s.has, core)
			joins := homes[s.home()] && has > 1 && atLeast(35, has, len(core))
			if joins {
				groups[i] = append(groups[i], s.sample)
			}
			return joins
		})
	}
	return groups
}

// standAmong reports whether some records are only more of a group: they stand side by side with its own, and share a label with many.
func standAmong(some, group []*sample) bool {
	places, labels := lists.Set(lists.Map(group, (*sample).place)...), &tally{}
	for _, s := range group {
		for _, l := range s.labels {
			if !l.isKey {
				labels.add(l.name)
			}
		}
	}
	return mostly(70, some, func(s *sample) bool {
		return places[s.place()] && slices.ContainsFunc(s.labels, func(l label) bool { return atLeast(10, labels.count(l.name), len(group)) })
	})
}

// byKeys is for notes whose values are all in their front matter. A key that the notes of other kinds have too is the site's.
func (l *learner) byKeys(samples []*sample) [][]*sample {
	notes, own := lists.Filter(samples, func(s *sample) bool { return s.isFile }), &tally{}
	for _, s := range notes {
		for _, l := range s.labels {
			own.add(l.name)
		}
	}
	sites := map[string]bool{}
	for _, kind := range l.Kinds {
		for _, labels := range kind.valuesByLabel() {
			name := labels[0].name
			sites[name] = sites[name] || atLeast(50, len(labels), len(kind.members)) && atLeast(30, own.count(name), len(notes))
		}
	}
	return byLabels(notes, func(l label) bool { return !l.isKey || !sites[l.name] && l.value != "" })
}

func numberLabels(samples []*sample, counts func(label) bool) (all []labelled, count int) {
	names := &tally{}
	for _, s := range samples {
		for _, l := range s.labels {
			names.add(l.name)
		}
	}
	ids := map[string]int{}
	for _, s := range samples {
		var has []int
		for _, l := range s.labels {
			if key := spelling.Fold(l.name); names.counts[key] >= fewestEntries && counts(l) {
				if _, met := ids[key]; !met {
					ids[key] = len(ids)
				}
				has = append(has, ids[key])
			}
		}
		slices.Sort(has)
		// A record that has each label several times holds entries, and is none.
		if all := len(has); all > 0 {
			has = slices.Compact(has)
			if 2*len(has) <= all && s.record.Rule == record.Heading {
				continue
			}
		}
		if has != nil {
			all = append(all, labelled{s, has})
		}
	}
	return all, len(ids)
}

func countLabels(samples []labelled, count int) []int {
	counts := make([]int, count)
	for _, s := range samples {
		for _, id := range s.has {
			counts[id]++
		}
	}
	return counts
}

func having(samples []labelled, id int) []labelled {
	return lists.Filter(samples, func(s labelled) bool { return slices.Contains(s.has, id) })
}

func overlap(has, core []int) int {
	return countIf(core, func(id int) bool { return slices.Contains(has, id) })
}

// coreOf returns the labels that half of some records have. Where a label such as
// "Source" has brought several kinds together, it returns those of the largest.
func coreOf(samples []labelled, count int) (core []int) {
	counts, next := countLabels(samples, count), -1
	for id := range counts {
		if atLeast(50, counts[id], len(samples)) {
			core = append(core, id)
		} else if counts[id] >= fewestEntries && (next < 0 || counts[id] > counts[next]) {
			next = id
		}
	}
	if next < 0 {
		return core
	}
	some, own := having(samples, next), 0
	for id, n := range countLabels(some, count) {
		if atLeast(80, n, len(some)) && !slices.Contains(core, id) {
			own++
		}
	}
	if own >= max(2, len(core)) {
		return coreOf(some, count)
	}
	return core
}

func haveOwnNames(members []*sample) bool {
	return atLeast(45, len(tallyOf(lists.Map(members, func(s *sample) string { return s.name })).texts), len(members))
}

// standTogether tells a few entries, which stand side by side, from a few sections all over a book that happen to be alike.
func standTogether(members []*sample) bool {
	const many = 12
	places := groupBy(members, (*sample).place)
	return len(members) >= many || atLeast(70, len(slices.Concat(large(places, 2)...)), len(members)) && large(places, fewestEntries) != nil
}

// areEntries tells records that share fields from sections that share a habit, such as a paragraph that starts "Example:".
func areEntries(members []*sample, core int) bool {
	const fewestWithOne, fewestProseLabels = 5, 3
	short := func(s *sample) int {
		return countIf(s.labels, func(l label) bool { return !l.isKey && l.value != "" && (l.heads || !isSentence(l.value)) })
	}
	keys := func(s *sample) int { return countIf(s.labels, func(l label) bool { return l.isKey }) }
	switch {
	case len(members) < fewestEntries || !haveOwnNames(members) || !standTogether(members):
		return false
	case core == 1:
		return len(members) >= fewestWithOne && mostly(80, members, func(s *sample) bool {
			return slices.ContainsFunc(s.labels, func(l label) bool { return !l.isKey && l.line <= s.line()+3 && (l.heads || !isSentence(l.value)) })
		})
	}
	return mostly(60, members, func(s *sample) bool {
		return short(s) > 0 && len(s.labels) > 1 || len(s.labels)-keys(s) >= fewestProseLabels || keys(s) > 2 || keys(s) == 2 && s.folder() != "."
	})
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
		return trial.forms != nil && len(trial.Fields) <= max(mostGuessed, len(group)/10) && standTogether(group) && (len(group) >= fewest || mostly(100, group, func(s *sample) bool { return s.setApart }))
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
