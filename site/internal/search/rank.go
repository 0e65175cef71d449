package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
)

// The tiers of a hit, from the weakest.
const (
	tierLoose     = iota + 1 // every word is somewhere in it, unfinished or mistyped
	tierText                 // every word is somewhere in it
	tierNearPart             // its name has the words, given a typo
	tierRow                  // a row of the table, or a part of the entry, is named by the query
	tierStartPart            // its name has the words, unfinished
	tierNearName             // its name is the query, given typos and endings
	tierNearKey              // its name is the query, given one typo
	tierStart                // its name starts with the query, or its words with the query's
	tierPart                 // its name has the words
	tierOpening              // its name has the words, and starts with them
	tierLead                 // a paragraph of the section defines the query
	tierStems                // its name is the query, but for endings, fillers and order
	tierAlias
	tierName
)

// The tiers by how loosely the words match all of a name, or a part of it, and
// the weights of a word's score.
var (
	allOfName = [...]int{
		whole: tierStems, asPrefix: tierStart, asPart: tierStartPart, asTypo: tierNearName, asMistypedPrefix: tierNearPart,
	}
	partOfName = [...]int{
		whole: tierPart, asPrefix: tierStartPart, asPart: tierStartPart, asTypo: tierNearPart, asMistypedPrefix: tierLoose,
	}
	weights = [...]float64{whole: 1, asPrefix: 0.7, asPart: 0.6, asTypo: 0.5, asMistypedPrefix: 0.1}
)

const (
	nameWeight = 3
	ruleWeight = 1.5
	// Among the hits of one tier that are found by name, these outweigh any score.
	entryBonus, wholeNameBonus = 2e12, 1e12
	// shortestNearKey is the fewest letters of a name in which a typo is forgiven
	// although it makes a word of the book.
	shortestNearKey = 8
)

// A match is a document, and how well it answers.
type match struct {
	doc, missing, tier int
	score              float64
}

func compareMatches(a, b match) int {
	return cmp.Or(a.missing-b.missing, b.tier-a.tier, cmp.Compare(b.score, a.score), a.doc-b.doc)
}

// A ranking has the matches, the best first, and the stems that the words stood for.
type ranking struct {
	matches []match
	stems   map[string]bool
	// partial says that the matches lack some of the words.
	partial bool
}

// rank orders the allowed documents that match, each by the wording that suits it best.
func (x *Index) rank(a attempt, allowed []bool) (ranking, error) {
	r := ranking{stems: map[string]bool{}}
	for n, words := range x.Wordings(a.words) {
		tallies, err := x.tally(words, a.forgiving, r.stems)
		if err != nil {
			return r, err
		}
		fillers := len(words) - len(x.telling(words))
		for doc, t := range tallies {
			m := x.matchOf(doc, t, len(words), fillers)
			if n > 0 {
				m.tier = min(m.tier, tierAlias)
			}
			if allowed[doc] && (m.missing == 0 || a.partial && t.words > 0) {
				r.matches = append(r.matches, m)
			}
		}
	}
	slices.SortFunc(r.matches, compareMatches)
	seen, fewest := make([]bool, x.count()), math.MaxInt
	r.matches = slices.DeleteFunc(r.matches, func(m match) bool {
		again := seen[m.doc]
		seen[m.doc], fewest = true, min(fewest, m.missing)
		return again || m.missing > fewest
	})
	return r, nil
}

// A tally is what one document has of a wording.
type tally struct {
	score float64
	// tier is the one that its keys give it.
	tier int
	// words counts the words that it has, exact those that it has whole, and
	// inName those in its name, of which loosest is the worst match.
	words, exact, inName, loosest int
}

func (c *catalog) matchOf(doc int, t tally, words, fillers int) match {
	m := match{doc: doc, missing: words - t.words, tier: tierLoose, score: t.score}
	if t.exact == t.words {
		m.tier = tierText
	}
	// A key stands in for the words that are missing, but then it alone gives the tier.
	named := t.words > 0 && t.inName == t.words && (t.tier == 0 || t.words == words)
	wholeName := named && c.nameLength(doc) == t.words-fillers
	if wholeName {
		m.tier = max(m.tier, allOfName[t.loosest])
	} else if named {
		m.tier = max(m.tier, partOfName[t.loosest])
	}
	if m.tier == tierPart && t.tier == tierStart {
		m.tier = tierOpening
	}
	if t.tier > 0 {
		m.missing, m.tier = 0, max(m.tier, t.tier)
	}
	if c.isRule(doc) {
		m.score *= ruleWeight
	}
	m.score = math.Round(m.score * 1e6) // a browser's logarithm may differ in its last bit
	if m.tier > tierText && doc < c.Entries {
		m.score += entryBonus
	}
	if wholeName {
		m.score += wholeNameBonus
	}
	return m
}

// tally also notes the stems that the words stand for in texts.
func (x *Index) tally(words []string, forgiving bool, stems map[string]bool) ([]tally, error) {
	tallies := make([]tally, x.count())
	for i := range words {
		if err := x.tallyWord(tallies, x.meanings(words, i, forgiving), stems); err != nil {
			return nil, err
		}
	}
	x.tallyKeys(tallies, words)
	return tallies, nil
}

// tallyWord adds to each document the best score that any meaning of a word has
// in its name, and the best in its text.
func (x *Index) tallyWord(tallies []tally, meanings []meaning, stems map[string]bool) error {
	type best struct {
		score float64
		how   int
	}
	name, text := make([]best, len(tallies)), make([]best, len(tallies))
	for _, m := range meanings {
		keep := func(in []best) func(int, float64) {
			return func(doc int, score float64) {
				in[doc] = best{max(in[doc].score, score*weights[m.how]), cmp.Or(in[doc].how, m.how)}
			}
		}
		err := x.scores(inName, m.stem, keep(name))
		if err == nil && !m.nameOnly {
			stems[m.stem] = true
			err = x.scores(inText, m.stem, keep(text))
		}
		if err != nil {
			return err
		}
	}
	for doc := range tallies {
		t := &tallies[doc]
		t.score += nameWeight*name[doc].score + text[doc].score
		if name[doc].how > 0 || text[doc].how > 0 {
			t.words++
		}
		if name[doc].how == whole || text[doc].how == whole {
			t.exact++
		}
		if name[doc].how > 0 {
			t.inName++
			t.loosest = max(t.loosest, name[doc].how)
		}
	}
	return nil
}

// tallyKeys raises the documents that the query names as a whole.
func (x *Index) tallyKeys(tallies []tally, words []string) {
	typed := strings.Join(words, "")
	doubtful := fold.Length(typed) >= shortestNearKey || !x.Words.spells(typed) && len(x.Wordings(words)) == 1
	for _, key := range x.keysLike(words, doubtful) {
		var tiers [byName + 1]int
		switch {
		case key == typed:
			tiers = [...]int{byRow: tierRow, byLead: tierLead, byAlias: tierAlias, byName: tierName}
		case strings.HasPrefix(key, typed):
			tiers = [...]int{byLead: tierNearPart, byAlias: tierStart, byName: tierStart}
		case doubtful && fold.Near(key, typed):
			tiers = [...]int{byLead: tierNearPart, byAlias: tierNearKey, byName: tierNearKey}
		default:
			continue
		}
		x.postings(inKey, key, func(doc, strength int) { tallies[doc].tier = max(tallies[doc].tier, tiers[strength]) })
	}
}

// keysLike returns the keys that start as the words do or, if they are doubtful,
// as they would with a typo in the first put right.
func (x *Index) keysLike(words []string, doubtful bool) (keys []string) {
	typed := strings.Join(words, "")
	if fold.Length(typed) < shortestPrefix {
		return []string{typed}
	}
	starts := []string{fold.Head(typed, shortestPrefix)}
	if doubtful && !x.Words.spells(words[0]) {
		for _, f := range x.Words.corrections(words[0], false) {
			if fold.Length(f.word()) >= shortestPrefix {
				starts = append(starts, fold.Head(f.word(), shortestPrefix))
			}
		}
	}
	slices.Sort(starts)
	for _, start := range slices.Compact(starts) {
		keys = append(keys, x.terms(inKey, start)...)
	}
	return keys
}
