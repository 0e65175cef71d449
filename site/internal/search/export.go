package search

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// documentsPerShard is about how many documents a book has for each shard of
// terms. The number of shards is a power of two, so it seldom changes.
const documentsPerShard = 32

// mostLetterShards is enough for each letter of an alphabet to have its own.
const mostLetterShards = 64

// A shard is the data of one script: by part, and within a part by term.
type shard map[string]map[string]string

// shards has the scripts' data by name.
type shards map[string]shard

func (s shards) put(name, part, term, value string) {
	if s[name] == nil {
		s[name] = shard{}
	}
	if s[name][part] == nil {
		s[name][part] = map[string]string{}
	}
	s[name][part][term] = value
}

// Scripts returns the index as scripts, by file name. Each adds one property,
// named as its file is, to RulewrightIndex:
//
//	catalog  the catalog without its words, and the numbers of shards
//	lN       by first letter: words with their stems, and the postings of names
//	eN       by last two letters: words again, to find a typo in the first letter
//	short    the short words again, for the same purpose
//	tN       by first three letters: the postings of texts and keys
//	fN       the values of the catalog's Nth field, with their postings
//	pN       the Nth page of records
//
// No script holds a "<", and the same book gives the same bytes.
func (x *Index) Scripts() (map[string][]byte, error) {
	termShards := 1 << bits.Len(uint(x.count()/documentsPerShard/2))
	letterShards := min(termShards, mostLetterShards)
	byLetter := func(term string) string { return shardName("l", head(term, 1), letterShards) }
	byStart := func(term string) string { return shardName("t", head(term, shortestPrefix), termShards) }

	var (
		workers errgroup.Group
		fields  = []string{inText, inName, inKey, inFacets}
		lists   = make([]map[string]string, len(fields))
	)
	for i, field := range fields {
		workers.Go(func() (err error) {
			lists[i], err = x.export(field)
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}

	// The browser cannot tell an empty shard from a lost one, so all are written.
	all := shards{"short": {}}
	for prefix, count := range map[string]int{"l": letterShards, "e": letterShards, "t": termShards, "f": len(x.Fields)} {
		for n := range count {
			all[fmt.Sprint(prefix, n)] = shard{}
		}
	}
	for i, field := range fields {
		for term, list := range lists[i] {
			switch field {
			case inName:
				all.put(byLetter(term), field, term, list)
			case inFacets:
				name, value, _ := strings.Cut(term, ":")
				all.put(fmt.Sprint("f", x.fieldNumber(name)), field, value, list)
			default:
				all.put(byStart(term), field, term, list)
			}
		}
	}
	for _, f := range x.Words {
		all.put(byLetter(f.word()), "words", f.word(), f.ending())
		all.put(shardName("e", tail(f.word(), 2), letterShards), "words", f.word(), f.ending())
		if length(f.word()) <= shortWord {
			all.put("short", "words", f.word(), f.ending())
		}
	}

	summary := struct {
		catalog
		PageSize     int `json:"pageSize"`
		TermShards   int `json:"termShards"`
		LetterShards int `json:"letterShards"`
	}{x.catalog, pageSize, termShards, letterShards}
	summary.Words = nil
	data := map[string]any{"catalog": summary}
	for name, s := range all {
		data[name] = s
	}
	scripts := make(map[string][]byte, len(data)+len(x.pages))
	for name, value := range data {
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		scripts[name+".js"] = script(name, encoded)
	}
	for n, page := range x.pages {
		name := fmt.Sprint("p", n)
		scripts[name+".js"] = script(name, page)
	}
	return scripts, nil
}

func script(name string, data []byte) []byte {
	return slices.Concat([]byte("(self.RulewrightIndex||={})."+name+"="), data, []byte(";\n"))
}

func (c *catalog) fieldNumber(name string) int {
	return slices.IndexFunc(c.Fields, func(f field) bool { return f.Name == name })
}

func shardName(prefix, letters string, count int) string {
	var hash uint32
	for _, r := range letters {
		hash = hash*31 + uint32(r)
	}
	return fmt.Sprint(prefix, hash%uint32(count))
}

// ending writes a stem briefly: a digit for the number of letters to take off
// the word, then any to add. It is empty if the word is its own stem.
func (f form) ending() string {
	word, stem := []rune(f.word()), []rune(f.stem())
	same := 0
	for same < min(len(word), len(stem)) && word[same] == stem[same] {
		same++
	}
	if f.word() == f.stem() {
		return ""
	}
	return string(appendNumber(nil, len(word)-same)) + string(stem[same:])
}

// export returns the postings of each term of a field. They are in the book's
// order, each twice the gap from the last, plus one if a frequency follows.
func (x *Index) export(field string) (map[string]string, error) {
	terms, err := x.terms(field, "")
	if err != nil {
		return nil, err
	}
	lists := make(map[string]string, len(terms))
	var (
		postings []uint64
		list     []byte
	)
	for _, term := range terms {
		postings, list = postings[:0], list[:0]
		err := x.postings(field, term, func(doc, frequency int) { postings = append(postings, uint64(doc)<<32|uint64(frequency)) })
		if err != nil {
			return nil, err
		}
		slices.Sort(postings)
		last := 0
		for _, posting := range postings {
			doc, frequency := int(posting>>32), int(uint32(posting))
			if frequency == 1 {
				list = appendNumber(list, 2*(doc-last))
			} else {
				list = appendNumber(appendNumber(list, 2*(doc-last)+1), frequency)
			}
			last = doc
		}
		lists[term] = string(list)
	}
	return lists, nil
}

// appendNumber writes five bits to a digit, the lowest first. The upper half of
// the digits say that more follow.
func appendNumber(out []byte, n int) []byte {
	for ; n >= 32; n >>= 5 {
		out = append(out, digits[32+n&31])
	}
	return append(out, digits[n])
}
