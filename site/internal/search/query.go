package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// The most that a query may hold.
const (
	longestQuery = 500
	mostWords    = 32
)

var (
	queryPart  = lazy.Regexp(`(?:[^\s\pZ"]|"[^"]*"?)+`)
	filterPart = lazy.Regexp(`^(-?)(\pL[\pL\pM\pN_-]*)(:?[<>]=?|:=?|=)(?s:(.*))$`)
	operator   = lazy.Regexp(`^[:<>=]`)
	exclusion  = lazy.Regexp(`^-"?\pL`)
	asTyped    = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "≤", "<=", "≥", ">=", "：", ":")
)

// A query is what a reader typed: folded words, and filters.
type query struct {
	words   []string
	filters []filter
	// without has, for each part such as -wall, the words that no hit may have all of.
	without [][]string
}

func (q query) size() int { return len(q.words) + len(q.filters) + len(slices.Concat(q.without...)) }

// A filter is a part of a query such as cost:<=4.
type filter struct {
	field *field
	not   bool
	// comparison is empty, "<", "<=", ">" or ">=".
	comparison string
	// values has the alternatives, which commas part.
	values []string
}

// parse reads a query. Its errors are for the reader.
func (c *catalog) parse(text string) (query, error) {
	var q query
	if length(text) > longestQuery {
		return q, fmt.Errorf("a search can have at most %d characters", longestQuery)
	}
	parts := partsOf(text)
	for i := 0; i < len(parts); i++ {
		m := filterPart.FindStringSubmatch(parts[i])
		var named *field
		if m != nil {
			named, q.words = c.fieldAfter(q.words, m[2])
		}
		switch {
		case named == nil && m != nil && m[4] != "": // not as in "Warning: traps"
			return q, c.unknownField(m[2])
		case named == nil && exclusion.MatchString(parts[i]) && keyOf(parts[i]) != "":
			q.without = append(q.without, foldedWords(parts[i]))
			continue
		case named == nil:
			q.words = append(q.words, foldedWords(parts[i])...)
			continue
		}
		// Phones put a space after a colon.
		for m[4] == "" && i+1 < len(parts) && !filterPart.MatchString(parts[i+1]) {
			i++
			m = filterPart.FindStringSubmatch(m[0] + parts[i])
		}
		f := filter{field: named, not: m[1] != "", comparison: strings.TrimPrefix(strings.TrimPrefix(m[3], ":"), "=")}
		if strings.HasPrefix(m[4], `"`) {
			f.values = []string{strings.Trim(m[4], `"`)}
		} else {
			f.values = strings.Split(m[4], ",")
		}
		if f.values = slices.DeleteFunc(f.values, func(v string) bool { return keyOf(v) == "" }); len(f.values) == 0 {
			return q, fmt.Errorf("%s needs a value: it takes %s", named.Name, named.takes())
		}
		q.filters = append(q.filters, f)
	}
	if q.size() > mostWords {
		return q, fmt.Errorf("a search can have at most %d words", mostWords)
	}
	return q, nil
}

// partsOf splits a query at the spaces outside quotation marks, but for those before an operator.
func partsOf(text string) []string {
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

// fieldAfter returns the field that a name means, or nil. The name may begin
// among the words before it, as in "burning time:3". The others are returned.
func (c *catalog) fieldAfter(words []string, name string) (*field, []string) {
	const mostBefore = 2
	for from := max(0, len(words)-mostBefore); from <= len(words); from++ {
		if f := c.field(slices.Concat(words[from:], foldedWords(name))); f != nil {
			return f, words[:from]
		}
	}
	return nil, words
}

// field returns the field with that name or, failing that, that label or a synonym of either; or nil.
func (c *catalog) field(words []string) *field {
	for _, wording := range c.wordings(words) {
		key := strings.Join(wording, "")
		i := slices.IndexFunc(c.Fields, func(f field) bool { return keyOf(f.Name) == key })
		if i < 0 {
			i = slices.IndexFunc(c.Fields, func(f field) bool { return keyOf(f.Label) == key })
		}
		if i >= 0 {
			return &c.Fields[i]
		}
	}
	return nil
}

func (c *catalog) unknownField(name string) error {
	const mostNamed = 12
	var names []string
	for i, f := range c.Fields {
		if near(keyOf(name), keyOf(f.Name)) {
			return fmt.Errorf("there is no field “%s”: did you mean %s?", name, f.Name)
		}
		if i == 0 || f.Offered != nil || len(c.Fields) <= mostNamed {
			names = append(names, f.Name)
		}
	}
	if names = first(names, mostNamed); len(names) < len(c.Fields) {
		names = append(names, "and any other field of an entry")
	}
	return fmt.Errorf("there is no field “%s”: this book has %s", name, strings.Join(names, ", "))
}
