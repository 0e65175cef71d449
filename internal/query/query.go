// Package query reads what a reader types into the search box, and says which values its filters keep.
// Search and the compiler's {{list}} both use it. Each of its errors is a [Mistake].
//
// The browser's side is query.js, fields.js, printed.js, filter.js and wording.js in themes/default/script/search.
package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// The most that a query may hold.
const (
	Longest   = 500
	mostWords = 32
)

var (
	queryPart  = lazy.Regexp(`(?:[^\s\pZ"]|"[^"]*"?)+`)
	filterPart = lazy.Regexp(`^(-?)(\pL[\pL\pM\pN_-]*)(:?[<>]=?|:=?|=)(?s:(.*))$`)
	operator   = lazy.Regexp(`^[:<>=]`)
	exclusion  = lazy.Regexp(`^-"?\pL`)
	asTyped    = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "≤", "<=", "≥", ">=", "：", ":")
)

// A Parser reads the queries of one book. The browser gets it as JSON.
type Parser struct {
	Fields   []Field   `json:"fields"`
	Synonyms []synonym `json:"synonyms,omitempty"`
	// Subject is what a message says has the fields, if that is not the whole book.
	Subject string `json:"-"`
}

// NewParser needs a book's kinds, vocabularies and info, but none of its entries. Fillers are the words that pad a question.
func NewParser(book *schema.Book, fillers []string) Parser {
	p := Parser{Fields: fieldsOf(book)}
	p.learnSynonyms(book.Info.Synonyms, fillers)
	return p
}

// A Query is what a reader typed: folded words, and filters.
type Query struct {
	Words   []string
	Filters []Filter
	// Without has, for each part such as -wall, the words that no hit may have all of.
	Without [][]string
	// AsPrinted, if there, is a second reading, in which words such as "3 AP" are filters too.
	AsPrinted *Query
}

// Size counts a query's words and filters.
func (q Query) Size() int { return len(q.Words) + len(q.Filters) + len(slices.Concat(q.Without...)) }

// Parse reads a query.
func (p *Parser) Parse(text string) (Query, error) {
	var q Query
	if fold.Length(text) > Longest {
		return q, Mistake{Problem: fmt.Sprintf("a search can have at most %d characters", Longest)}
	}
	var plain []string // the parts that q.Words are of
	parts := Parts(text)
	for i := 0; i < len(parts); i++ {
		m := filterPart.FindStringSubmatch(parts[i])
		var named *Field
		if m != nil {
			named, plain = p.fieldAfter(plain, m[2])
		}
		switch {
		case named == nil && m != nil && m[4] != "": // not as in "Warning: traps"
			return q, p.unknownField(m[2])
		case named == nil && exclusion.MatchString(parts[i]) && fold.Key(parts[i]) != "":
			q.Without = append(q.Without, fold.Words(parts[i]))
			continue
		case named == nil:
			plain = append(plain, parts[i])
			continue
		}
		// Phones put a space after a colon.
		for m[4] == "" && i+1 < len(parts) && !filterPart.MatchString(parts[i+1]) {
			i++
			m = filterPart.FindStringSubmatch(m[0] + parts[i])
		}
		values := strings.Split(m[4], ",")
		if strings.HasPrefix(m[4], `"`) {
			values = []string{strings.Trim(m[4], `"`)}
		}
		if values = slices.DeleteFunc(values, func(v string) bool { return fold.Key(v) == "" }); len(values) == 0 {
			return q, Mistake{Problem: named.Name + " needs a value", Hint: "it takes " + named.takes()}
		}
		comparison := strings.TrimPrefix(strings.TrimPrefix(m[3], ":"), "=")
		q.Filters = append(q.Filters, Filter{Field: p.holder(named, values[0]), Not: m[1] != "", comparison: comparison, values: values})
	}
	if q.Words = wordsOf(plain...); q.Size() > mostWords {
		return q, Mistake{Problem: fmt.Sprintf("a search can have at most %d words", mostWords)}
	}
	if filters, rest := p.printedValues(plain); filters != nil {
		q.AsPrinted = &Query{Words: wordsOf(rest...), Filters: slices.Concat(q.Filters, filters), Without: q.Without}
	}
	return q, nil
}

func wordsOf(parts ...string) []string { return fold.Words(strings.Join(parts, " ")) }

// Parts splits a query at the spaces outside quotation marks, but for those before an operator.
func Parts(text string) []string {
	var parts []string
	for _, part := range queryPart.FindAllString(asTyped.Replace(text), -1) {
		if len(parts) > 0 && operator.MatchString(part) {
			parts[len(parts)-1] += part
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// mostPartsOfName is how many parts of a query, beside the one with its value, may spell a field.
const mostPartsOfName = 2

// fieldAfter returns the field that a name means, or nil. The name may begin
// among the parts before it, as in "burning time:3". The others are returned.
func (p *Parser) fieldAfter(before []string, name string) (*Field, []string) {
	for from := max(0, len(before)-mostPartsOfName); from <= len(before); from++ {
		if f := p.field(append(wordsOf(before[from:]...), fold.Words(name)...)); f != nil {
			return f, before[:from]
		}
	}
	return nil, before
}
