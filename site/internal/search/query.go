package search

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The most that a query may hold.
const (
	longestQuery = 500
	mostWords    = 32
)

var (
	queryPart  = regexp.MustCompile(`(?:[^\s\pZ"]|"[^"]*"?)+`)
	filterPart = regexp.MustCompile(`^(-?)(\pL[\pL\pM\pN_-]*)(:?[<>]=?|:=?|=)(?s:(.*))$`)
	asTyped    = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "≤", "<=", "≥", ">=", "：", ":")
)

// A query is what a reader typed: folded words, and filters.
type query struct {
	words   []string
	filters []filter
}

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
	parts := queryPart.FindAllString(asTyped.Replace(text), -1)
	for i := 0; i < len(parts); i++ {
		m := filterPart.FindStringSubmatch(parts[i])
		if m == nil {
			q.words = append(q.words, foldedWords(parts[i])...)
			continue
		}
		named := c.field(m[2])
		if named == nil && m[4] == "" { // as in "Warning: traps"
			q.words = append(q.words, foldedWords(parts[i])...)
			continue
		}
		if named == nil {
			return q, c.unknownField(m[2])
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
	if len(q.words)+len(q.filters) > mostWords {
		return q, fmt.Errorf("a search can have at most %d words", mostWords)
	}
	return q, nil
}

// field returns the field with that name or, failing that, that label; or nil.
func (c *catalog) field(name string) *field {
	key := keyOf(name)
	i := slices.IndexFunc(c.Fields, func(f field) bool { return keyOf(f.Name) == key })
	if i < 0 {
		i = slices.IndexFunc(c.Fields, func(f field) bool { return keyOf(f.Label) == key })
	}
	if i < 0 {
		return nil
	}
	return &c.Fields[i]
}

func (c *catalog) unknownField(name string) error {
	var names []string
	for _, f := range c.Fields {
		if near(keyOf(name), keyOf(f.Name)) {
			return fmt.Errorf("there is no field “%s”: did you mean %s?", name, f.Name)
		}
		names = append(names, f.Name)
	}
	return fmt.Errorf("there is no field “%s”: this book has %s", name, strings.Join(names, ", "))
}
