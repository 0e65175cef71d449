package search

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/query"
	"github.com/rulewright/rulewright/schema"
)

// documentsPerShard is about how many documents a book has for each shard of
// terms. The number of shards is a power of two, so it seldom changes.
const documentsPerShard = 32

// mostLetterShards is enough for each letter of an alphabet to have its own.
const mostLetterShards = 64

// A shard is the data of one script: an object with, for each part, an object of
// terms. Terms and postings are letters, digits and a few signs that JSON takes as they are.
type shard struct {
	data []byte
	part string
}

// put adds a term. Those of one part must come together.
func (s *shard) put(part, term, value string) {
	switch s.part {
	case part:
		s.data = append(s.data, ',')
	case "":
		s.data = append(s.data, `"`+part+`":{`...)
	default:
		s.data = append(s.data, `},"`+part+`":{`...)
	}
	s.part, s.data = part, append(append(append(append(append(s.data, '"'), term...), `":"`...), value...), '"')
}

func (s *shard) object() []byte {
	if s.part == "" {
		return []byte("{}")
	}
	return slices.Concat([]byte("{"), s.data, []byte("}}"))
}

// shardFor picks the one that has the terms with some letters.
func shardFor(shards []shard, letters string) *shard {
	var hash uint32
	for _, r := range letters {
		hash = hash*31 + uint32(r)
	}
	return &shards[hash%uint32(len(shards))]
}

// Scripts returns the index of book as scripts, by file name. One that was read
// from a folder analyses the book again. Each script adds one property, named as
// its file is, to RulewrightIndex:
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
func (x *Index) Scripts(book *schema.Book) (map[string][]byte, error) {
	if x.analysed == nil {
		x = new(Index)
		x.analyse(newReading(book), false, func(batch) {})
	}
	termShards := 1 << bits.Len(uint(x.count()/documentsPerShard/2))
	letterShards := min(termShards, mostLetterShards)
	byLetter, byEnd := make([]shard, letterShards), make([]shard, letterShards)
	byStart, byField := make([]shard, termShards), make([]shard, len(x.Fields))
	var short shard
	for _, in := range []part{inFacets, inKey, inName, inText} {
		for _, t := range x.analysed {
			switch list := string(t.lists[in].digits); {
			case list == "":
			case in == inName:
				shardFor(byLetter, fold.Head(t.text, 1)).put(in.String(), t.text, list)
			case in == inFacets:
				name, value, _ := strings.Cut(t.text, ":")
				if n := x.fieldNumber(name); n >= 0 { // a rules.json may give prose a value of another type
					byField[n].put(in.String(), value, list)
				}
			default:
				shardFor(byStart, fold.Head(t.text, shortestPrefix)).put(in.String(), t.text, list)
			}
		}
	}
	for _, f := range x.Words {
		word, ending := f.word(), f.ending()
		shardFor(byLetter, fold.Head(word, 1)).put("words", word, ending)
		shardFor(byEnd, fold.Tail(word, 2)).put("words", word, ending)
		if fold.Length(word) <= fold.ShortWord {
			short.put("words", word, ending)
		}
	}

	summary := struct {
		catalog
		PageSize     int `json:"pageSize"`
		TermShards   int `json:"termShards"`
		LetterShards int `json:"letterShards"`
	}{x.catalog, pageSize, termShards, letterShards}
	summary.Words = nil
	encoded, err := json.Marshal(summary)
	if err != nil {
		return nil, err
	}
	scripts := map[string][]byte{}
	add := func(name string, data []byte) {
		scripts[name+".js"] = slices.Concat([]byte("(self.RulewrightIndex||={})."+name+"="), data, []byte(";\n"))
	}
	add("catalog", encoded)
	add("short", short.object())
	// The browser cannot tell an empty shard from a lost one, so all are written.
	for prefix, shards := range map[string][]shard{"l": byLetter, "e": byEnd, "t": byStart, "f": byField} {
		for n := range shards {
			add(fmt.Sprint(prefix, n), shards[n].object())
		}
	}
	for n, page := range x.pages {
		add(fmt.Sprint("p", n), page)
	}
	return scripts, nil
}

func (c *catalog) fieldNumber(name string) int {
	return slices.IndexFunc(c.Fields, func(f query.Field) bool { return f.Name == name })
}

// ending writes a stem briefly: a digit for the number of letters to take off
// the word, then any to add. It is empty if the word is its own stem.
func (f form) ending() string {
	if f.word() == f.stem() {
		return ""
	}
	word, stem := []rune(f.word()), []rune(f.stem())
	same := 0
	for same < min(len(word), len(stem)) && word[same] == stem[same] {
		same++
	}
	return string(appendNumber(nil, len(word)-same)) + string(stem[same:])
}

// A postingList has the documents that hold a term, in the book's order: for
// each, twice the gap from the last, plus one if a frequency follows.
type postingList struct {
	digits []byte
	last   int
}

func (l *postingList) add(doc, frequency int) {
	if frequency == 1 {
		l.digits = appendNumber(l.digits, 2*(doc-l.last))
	} else {
		l.digits = appendNumber(appendNumber(l.digits, 2*(doc-l.last)+1), frequency)
	}
	l.last = doc
}

// appendNumber writes five bits to a digit, the lowest first. The upper half of
// the digits say that more follow.
func appendNumber(out []byte, n int) []byte {
	for ; n >= 32; n >>= 5 {
		out = append(out, digits[32+n&31])
	}
	return append(out, digits[n])
}

// readPostings visits the documents of a list's digits. It passes over any beyond the count, which only damage could give.
func readPostings(list string, count int, visit func(doc, frequency int)) {
	next := func() (n int) {
		for shift, more := 0, true; more && list != ""; shift, list = shift+5, list[1:] {
			digit := valueOf(list[0])
			n, more = n|digit&31<<shift, digit >= 32
		}
		return n
	}
	for doc := 0; list != ""; {
		step, frequency := next(), 1
		if doc += step / 2; step%2 == 1 {
			frequency = next()
		}
		if doc >= 0 && doc < count {
			visit(doc, frequency)
		}
	}
}
