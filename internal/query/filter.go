package query

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/lazy"
)

const numberPattern = `([-+]?(?:\d+(?:\.\d+)?|\.\d+))(?:/([1-9]\d*))?`

// numbers reads one number or fraction, or a range of two.
var numbers = lazy.Regexp(`^` + numberPattern + `(?:(?:\.\.|[-–])` + numberPattern + `)?$`)

// A Filter is a part of a query such as cost:<=4.
type Filter struct {
	Field *Field
	// Not says that it keeps what has none of the values that it picks.
	Not bool
	// comparison is empty, "<", "<=", ">" or ">=".
	comparison string
	// values has the alternatives, which commas part.
	values []string
}

// Pick is given the keys of a field's facets, and returns those that the filter asks for.
func (f Filter) Pick(keys []string) (picked []string, err error) {
	for _, wanted := range f.values {
		some, err := f.Field.pick(keys, f.comparison, wanted)
		if err != nil {
			return nil, err
		}
		picked = append(picked, some...)
	}
	return picked, nil
}

// pick returns those of a field's values that a reader asks for.
func (f *Field) pick(values []string, comparison, wanted string) ([]string, error) {
	if m := numbers.FindStringSubmatch(wanted); m != nil && f.Number && (m[3] == "" || comparison == "") {
		return pickNumbers(values, comparison, m), nil
	}
	key := fold.Key(wanted)
	if picked, ok := f.pickWords(comparison, func(spelling string) bool { return spelling == key }); ok {
		return picked, nil
	}
	picked, ok := f.pickWords(comparison, func(spelling string) bool { return strings.HasPrefix(spelling, key) })
	if f.Text && comparison == "" {
		picked = append(picked, pickTexts(values, wanted)...)
		ok = len(picked) > 0 || len(f.Vocabularies) == 0
	}
	if ok {
		return picked, nil
	}
	if comparison != "" && !f.Number && len(f.Vocabularies) == 0 {
		return nil, Mistake{Problem: fmt.Sprintf("%s is text, so %s cannot compare it", f.Name, comparison)}
	}
	problem := fmt.Sprintf("“%s” is not a value of %s", wanted, f.Name)
	for _, word := range f.words() {
		if fold.Near(key, fold.Key(word)) {
			return nil, nearMiss(problem, wanted, word)
		}
	}
	return nil, Mistake{Problem: problem, Hint: "it takes " + f.takes()}
}

// pickNumbers takes a match of [numbers].
func pickNumbers(values []string, comparison string, m []string) []string {
	low := fraction(m[1], m[2])
	high := low
	if m[3] != "" {
		high = fraction(m[3], m[4])
	}
	var picked []string
	for _, value := range values {
		if value[0] != AsNumber {
			continue
		}
		n := fraction(value[1:], "")
		if comparison == "" && min(low, high) <= n && n <= max(low, high) || comparison != "" && holds(n, comparison, low) {
			picked = append(picked, value)
		}
	}
	return picked
}

// fraction takes digits, so parsing can only overflow, to an infinity that compares as it should.
func fraction(numerator, denominator string) float64 {
	n, _ := strconv.ParseFloat(numerator, 64)
	if denominator == "" {
		return n
	}
	d, _ := strconv.ParseFloat(denominator, 64)
	return n / d
}

// pickWords finds the words of which a spelling fits, and returns the values
// that compare so with them in their vocabulary's order.
func (f *Field) pickWords(comparison string, fits func(key string) bool) (picked []string, found bool) {
	for _, words := range f.Vocabularies {
		for at, spellings := range words {
			if !slices.ContainsFunc(spellings, func(s string) bool { return fits(fold.Key(s)) }) {
				continue
			}
			found = true
			for i, word := range words {
				if holds(i, comparison, at) {
					picked = append(picked, string(AsWord)+fold.Key(word[0]))
				}
			}
		}
	}
	return picked, found
}

// pickTexts returns the texts that have the wanted words in a row. The last may
// be cut short, unless it ends in a digit: 30 is not the start of 300.
func pickTexts(values []string, wanted string) []string {
	phrase := " " + strings.Join(fold.Words(wanted), " ")
	if last := phrase[len(phrase)-1]; '0' <= last && last <= '9' {
		phrase += " "
	}
	var picked []string
	for _, value := range values {
		if value[0] == AsText && strings.Contains(" "+value[1:]+" ", phrase) {
			picked = append(picked, value)
		}
	}
	return picked
}

func holds[T int | float64](a T, comparison string, b T) bool {
	if a == b {
		return comparison != "<" && comparison != ">"
	}
	return comparison != "" && (comparison[0] == '<') == (a < b)
}

// words lists the canonical words of a field, once each.
func (f *Field) words() []string {
	var all []string
	for _, words := range f.Vocabularies {
		for _, word := range words {
			if !slices.Contains(all, word[0]) {
				all = append(all, word[0])
			}
		}
	}
	return all
}

// takes says what may follow the field's name in a filter.
func (f *Field) takes() string {
	all := f.words()
	if f.Number {
		all = append(all, "a number such as 4, <=4 or 2-4")
	}
	if len(all) == 0 {
		return "any words of its text"
	}
	return strings.Join(all, ", ")
}
