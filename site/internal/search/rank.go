package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// The tiers of a hit, from the weakest. BM25 orders the hits within a tier.
const (
	tierText      = iota + 1 // every word is somewhere in it
	tierNearPart             // its name has the words, given a typo
	tierRow                  // a row of the table starts with the query
	tierStartPart            // its name has the words, the last as a prefix
	tierNearName             // its name is the query, given typos and endings
	tierNearKey              // its name is the query, given one typo
	tierStart                // its name starts with the query
	tierPart                 // its name has the words
	tierLead                 // a paragraph of the section defines the query
	tierStems                // its name is the query, but for endings and order
	tierAlias
	tierName
)

// How a word of the query matches, from the best.
const (
	whole = iota + 1
	asPrefix
	asTypo
)

// The weights of a word's score.
var weights = [...]float64{whole: 1, asPrefix: 0.7, asTypo: 0.5}

const (
	nameWeight = 3
	ruleWeight = 1.5
)

// These bounds keep down what a browser must fetch for one keystroke.
const (
	// shortestPrefix is the fewest letters that find the start of a word in a
	// text or of a key. Fewer find the start of a word in a name.
	shortestPrefix = 3
	// mostCompletions is how many stems a prefix stands for in a text.
	mostCompletions = 40
	// shortestNearKey is the fewest letters of a name in which a typo is forgiven
	// although it makes a word of the book.
	shortestNearKey = 8
)

// Search returns the best hits for a query, or all of them if limit is not positive.
func (x *Index) Search(text string, limit int) ([]Hit, error) {
	q, err := x.understand(text)
	if err != nil || len(q.words)+len(q.filters) == 0 {
		return nil, err
	}
	allowed, err := x.allowed(q.filters)
	if err != nil {
		return nil, err
	}
	docs, stems, err := x.rank(q.words, allowed, false)
	if last := len(q.words) - 1; err == nil && len(docs) == 0 && last > 0 && isStub(q.words[last]) {
		docs, stems, err = x.rank(q.words[:last], allowed, false)
	}
	if err == nil && len(docs) == 0 {
		docs, stems, err = x.rank(q.words, allowed, true)
	}
	if err != nil {
		return nil, err
	}
	return x.hits(first(docs, limit), stems)
}

// isStub reports whether a word may be one that the reader has only begun.
func isStub(word string) bool { return length(word) < shortestPrefix && isLatin(word) }

func first[T any](all []T, limit int) []T {
	if limit > 0 && limit < len(all) {
		return all[:limit]
	}
	return all
}

// understand parses a query, unless it is a name that only looks like a filter.
func (x *Index) understand(text string) (query, error) {
	q, err := x.parse(text)
	if length(text) > longestQuery || err == nil && (len(q.filters) == 0 || !strings.Contains(text, ": ")) {
		return q, err
	}
	words, isName := foldedWords(text), false
	if err := x.postings(inKey, strings.Join(words, ""), func(_, strength int) { isName = isName || strength >= byAlias }); err != nil {
		return q, err
	}
	if isName && len(words) > 1 {
		return query{words: words}, nil
	}
	return q, err
}

// A tally is how well one document matches so far.
type tally struct {
	score float64
	tier  int
	// words counts the words that it has, and inName those in its name, of which
	// loosest is the worst match.
	words, inName, loosest int
}

// rank returns the allowed documents that match, the best first, and the stems
// that the words stood for. A word that the book has is taken for a typo only
// if forgiving is set.
func (x *Index) rank(words []string, allowed []bool, forgiving bool) ([]int, map[string]bool, error) {
	tallies := make([]tally, x.count())
	stems := map[string]bool{}
	for i := range words {
		if err := x.tallyWord(tallies, x.meanings(words, i, forgiving), stems); err != nil {
			return nil, nil, err
		}
	}
	if err := x.tallyKeys(tallies, words); err != nil {
		return nil, nil, err
	}
	var docs []int
	for doc := range tallies {
		t := &tallies[doc]
		t.tier = max(t.tier, t.tierByWords(len(words), x.nameLength(doc)))
		if t.tier == 0 || !allowed[doc] {
			continue
		}
		if x.isRule(doc) {
			t.score *= ruleWeight
		}
		// A browser's logarithm may differ in its last bit.
		t.score = math.Round(t.score * 1e6)
		if t.tier >= tierStems && doc < x.Entries {
			t.score += 1e12 // an entry comes before the section or table of the same name
		}
		docs = append(docs, doc)
	}
	slices.SortFunc(docs, func(a, b int) int {
		return cmp.Or(tallies[b].tier-tallies[a].tier, cmp.Compare(tallies[b].score, tallies[a].score), a-b)
	})
	return docs, stems, nil
}

func (t *tally) tierByWords(words, nameLength int) int {
	switch {
	case t.words < words:
		return 0
	case t.inName < words || words == 0:
		return tierText
	case nameLength == words:
		return [...]int{whole: tierStems, asPrefix: tierStart, asTypo: tierNearName}[t.loosest]
	}
	return [...]int{whole: tierPart, asPrefix: tierStartPart, asTypo: tierNearPart}[t.loosest]
}

// A meaning is a stem that a word of the query may stand for.
type meaning struct {
	stem     string
	how      int
	nameOnly bool
}

// meanings lists what one of the words may stand for, the best first.
func (x *Index) meanings(words []string, at int, forgiving bool) []meaning {
	word := words[at]
	own, known := x.Words.stem(word, x.Language)
	all := []meaning{{stem: own, how: whole}}
	if at == len(words)-1 {
		for i, stem := range x.Words.completions(word) {
			all = append(all, meaning{stem, asPrefix, i >= mostCompletions || length(word) < shortestPrefix})
		}
	}
	if !known || forgiving {
		// As in "teh long night": the other words say which name is meant.
		short := forgiving && len(words) > 1 && 1 < length(word) && length(word) <= shortWord
		for _, stem := range x.Words.corrections(word, short) {
			all = append(all, meaning{stem, asTypo, short})
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(m meaning) bool {
		again := seen[m.stem]
		seen[m.stem] = true
		return again
	})
}

// tallyWord adds to each document the best score that any meaning of a word has
// in its name, and the best in its text.
func (x *Index) tallyWord(tallies []tally, meanings []meaning, stems map[string]bool) error {
	name, text, how := make([]float64, len(tallies)), make([]float64, len(tallies)), make([]int, len(tallies))
	for _, m := range meanings {
		err := x.scores(inName, m.stem, func(doc int, score float64) {
			name[doc], how[doc] = max(name[doc], score*weights[m.how]), cmp.Or(how[doc], m.how)
		})
		if err == nil && !m.nameOnly {
			stems[m.stem] = true
			err = x.scores(inText, m.stem, func(doc int, score float64) { text[doc] = max(text[doc], score*weights[m.how]) })
		}
		if err != nil {
			return err
		}
	}
	for doc := range tallies {
		t := &tallies[doc]
		if name[doc] > 0 || text[doc] > 0 {
			t.words++
			t.score += nameWeight*name[doc] + text[doc]
		}
		if name[doc] > 0 {
			t.inName++
			t.loosest = max(t.loosest, how[doc])
		}
	}
	return nil
}

// tallyKeys raises the documents that the query names as a whole.
func (x *Index) tallyKeys(tallies []tally, words []string) error {
	typed := strings.Join(words, "")
	doubtful := length(typed) >= shortestNearKey || !x.Words.spells(typed)
	keys := []string{typed}
	if length(typed) >= shortestPrefix {
		var err error
		if keys, err = x.terms(inKey, head(typed, shortestPrefix)); err != nil {
			return err
		}
	}
	for _, key := range keys {
		var tiers [byName + 1]int
		switch {
		case key == typed:
			tiers = [...]int{byRow: tierRow, byLead: tierLead, byAlias: tierAlias, byName: tierName}
		case strings.HasPrefix(key, typed):
			tiers = [...]int{byLead: tierNearPart, byAlias: tierStart, byName: tierStart}
		case doubtful && near(key, typed):
			tiers = [...]int{byLead: tierNearPart, byAlias: tierNearKey, byName: tierNearKey}
		default:
			continue
		}
		err := x.postings(inKey, key, func(doc, strength int) { tallies[doc].tier = max(tallies[doc].tier, tiers[strength]) })
		if err != nil {
			return err
		}
	}
	return nil
}
