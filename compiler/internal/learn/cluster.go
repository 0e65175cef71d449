package learn

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
)

// This file groups records by the labels that they share.

// A labelled is a sample with the labels that other samples have too, as numbers.
type labelled struct {
	*sample
	has []int
}

// byLabels takes the commonest label, finds the labels that go with it,
// and takes the records that have most of those. Then it starts again.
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
