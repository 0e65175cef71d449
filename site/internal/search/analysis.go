package search

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/query"
)

// A part is one of the sorts of term that a document has. bleve holds the first two, as the words that are written.
type part int

const (
	inText   part = iota // the stems of the text and the fields
	inName               // the stems of the name and the aliases
	inKey                // whole names; a posting's frequency is its strength
	inFacets             // "FIELD:" and a value
	parts
)

func (p part) String() string { return [parts]string{"text", "name", "key", "facets"}[p] }

// The strengths of a key.
const (
	byRow = iota + 1
	byLead
	byAlias
	byName
)

// A term is shared by all the documents of a book.
type term struct {
	text  string
	count int // in the part being read
	lists [parts]postingList
	// common says that it is the stem of a common word, so that bleve lacks some of its postings.
	common bool
}

// A spelling is a word as bleve has it: in lower case, but with its accents and its ending.
type spelling struct {
	text  string
	stem  *term
	count int // in the document being read
	// common says that bleve would leave it out of a text, as it does "the".
	common bool
}

// An analyser turns a book's documents, in their order, into bleve's, and lists
// their postings for the browser. A book repeats its words, so each spelling is
// folded and stemmed once. It is not safe for concurrent use.
type analyser struct {
	catalog   *catalog
	written   map[string]*spelling // by the word as written
	spellings map[string]*spelling
	words     map[string]*term // by folded word
	terms     map[string]*term
	facets    map[query.Facet]*term
	counted   []*term
	spelt     []*spelling
	// values is there if bleve is to have each of the game's fields too, as tools want.
	values *valueFields
	// doc is the number of the document being read.
	doc int
}

func newAnalyser(c *catalog) *analyser {
	byWord := func() map[string]*term { return make(map[string]*term, min(6*c.Entries, 1<<14)) }
	bySpelling := func() map[string]*spelling { return make(map[string]*spelling, min(6*c.Entries, 1<<14)) }
	return &analyser{
		catalog: c, written: bySpelling(), spellings: bySpelling(), words: byWord(), terms: byWord(), facets: map[query.Facet]*term{},
	}
}

// analyse returns bleve's document, and the digits of its shape and its size.
func (a *analyser) analyse(number int, id string, d document) (doc *analysed, shape, size int) {
	a.doc, doc = number, newAnalysed(id)
	name := analysedField{name: inName.String(), value: []byte(d.name)}
	if d.borrowed {
		d.name = ""
	}
	words := min(max(1, len(a.catalog.telling(fold.Words(d.name)))), longestName)
	a.read(d.name)
	for _, alias := range d.aliases {
		a.read(alias)
	}
	for _, t := range a.counted {
		t.count = 1 // an alias that repeats a word of the name adds nothing to it
	}
	a.flush(inName)
	name.length, name.terms = words, placedWords(append([]string{d.name}, d.aliases...)...)
	for _, s := range a.spelt {
		s.count = nameInText
	}

	total := a.read(d.text)
	for _, value := range d.values {
		total += a.read(value)
	}
	size = sizeOf(total)
	a.flush(inText)
	doc.fields = append(doc.fields, name, analysedField{name: inText.String(), length: lengthOf(size), terms: a.flushSpellings()})

	for _, f := range d.facets {
		a.count(a.facet(f))
	}
	a.flush(inFacets)
	if a.values != nil {
		a.values.add(doc, d.facets)
	}

	if d.kind == query.KindSection {
		a.keys(byLead, d.leads...)
	} else {
		a.keys(byRow, d.leads...)
	}
	a.keys(byAlias, d.aliases...)
	a.keys(byName, d.name)
	a.flush(inKey)

	shape = 2 * words
	if d.rule {
		shape++
	}
	return doc, shape, size
}

// read counts the words of a text, and returns how many there are.
func (a *analyser) read(text string) (words int) {
	for start, end := range fold.Spans(text) {
		s, ok := a.written[text[start:end]]
		if !ok {
			s = a.learn(strings.Clone(text[start:end]))
		}
		if s == nil {
			continue
		}
		if s.count++; s.count == 1 {
			a.spelt = append(a.spelt, s)
		}
		a.count(s.stem)
		words++
	}
	return words
}

func (a *analyser) learn(written string) *spelling {
	word, lower := fold.Word(written), strings.ToLower(written)
	if word == "" {
		return nil
	}
	if a.spellings[lower] == nil {
		if a.words[word] == nil {
			a.words[word] = a.term(stemOf(word, a.catalog.Language))
		}
		a.spellings[lower] = &spelling{text: lower, stem: a.words[word], common: isCommon(lower)}
		a.words[word].common = a.words[word].common || a.spellings[lower].common
	}
	a.written[written] = a.spellings[lower]
	return a.spellings[lower]
}

func (a *analyser) term(text string) *term {
	t := a.terms[text]
	if t == nil {
		t = &term{text: text}
		a.terms[text] = t
	}
	return t
}

func (a *analyser) facet(f query.Facet) *term {
	t := a.facets[f]
	if t == nil {
		t = a.term(termOf(f))
		a.facets[f] = t
	}
	return t
}

func (a *analyser) count(t *term) {
	if t.count++; t.count == 1 {
		a.counted = append(a.counted, t)
	}
}

// keys counts whole names. A later strength takes the place of an earlier one.
func (a *analyser) keys(strength int, names ...string) {
	for _, name := range names {
		if key := fold.Key(name); key != "" {
			t := a.term(key)
			a.count(t)
			t.count = strength
		}
	}
}

// flush makes a part of what has been counted, and starts afresh.
func (a *analyser) flush(in part) {
	for _, t := range a.counted {
		t.lists[in].add(a.doc, t.count)
		t.count = 0
	}
	a.counted = a.counted[:0]
}

// flushSpellings returns the words of the document for bleve, and starts afresh.
func (a *analyser) flushSpellings() frequencies {
	terms := make(frequencies, len(a.spelt))
	for _, s := range a.spelt {
		if !s.common {
			terms[s.text] = frequency(s.count)
		}
		s.count = 0
	}
	a.spelt = a.spelt[:0]
	return terms
}

// spellingsByStem returns the words that bleve has for each stem.
func (a *analyser) spellingsByStem() map[string][]string {
	byStem := make(map[string][]string, len(a.spellings))
	for _, s := range a.spellings {
		byStem[s.stem.text] = append(byStem[s.stem.text], s.text)
	}
	return byStem
}

func (a *analyser) sortedTerms() []*term {
	terms := slices.AppendSeq(make([]*term, 0, len(a.terms)), maps.Values(a.terms))
	slices.SortFunc(terms, func(a, b *term) int { return strings.Compare(a.text, b.text) })
	return terms
}

// lexicon returns every word that has been read.
func (a *analyser) lexicon() lexicon {
	words := make(lexicon, 0, len(a.words))
	for word, t := range a.words {
		words = append(words, form{word, t.text})
	}
	slices.SortFunc(words, func(a, b form) int { return strings.Compare(a.word(), b.word()) })
	return words
}
