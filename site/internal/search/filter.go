package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

const numberPattern = `([-+]?(?:\d+(?:\.\d+)?|\.\d+))(?:/([1-9]\d*))?`

// numbers reads one number or fraction, or a range of two.
var numbers = lazy.Regexp(`^` + numberPattern + `(?:(?:\.\.|[-–])` + numberPattern + `)?$`)

// allowed reports for each document whether it passes all the filters, and
// lacks the words that it must.
func (x *Index) allowed(q query) ([]bool, error) {
	allowed := slices.Repeat([]bool{true}, x.count())
	for _, words := range q.without {
		tallies := make([]tally, x.count())
		for _, word := range words {
			stem, _ := x.Words.stem(word, x.Language)
			if err := x.tallyWord(tallies, []meaning{{stem: stem, how: whole}}, map[string]bool{}); err != nil {
				return nil, err
			}
		}
		for doc, t := range tallies {
			allowed[doc] = allowed[doc] && t.words < len(words)
		}
	}
	for _, f := range q.filters {
		prefix := f.field.Name + ":"
		values := x.terms(inFacets, prefix)
		for i := range values {
			values[i] = values[i][len(prefix):]
		}
		has := make([]bool, x.count())
		for _, wanted := range f.values {
			picked, err := f.field.pick(values, f.comparison, wanted)
			if err != nil {
				return nil, err
			}
			for _, value := range picked {
				x.postings(inFacets, prefix+value, func(doc, _ int) { has[doc] = true })
			}
		}
		for doc := range allowed {
			allowed[doc] = allowed[doc] && has[doc] != f.not
		}
	}
	return allowed, nil
}

// pick returns those of a field's values that a reader asks for.
func (f *field) pick(values []string, comparison, wanted string) ([]string, error) {
	if m := numbers.FindStringSubmatch(wanted); m != nil && f.Number && (m[3] == "" || comparison == "") {
		return pickNumbers(values, comparison, m), nil
	}
	key := keyOf(wanted)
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
		return nil, fmt.Errorf("%s is text, so %s cannot compare it", f.Name, comparison)
	}
	for _, word := range f.words() {
		if near(key, keyOf(word)) {
			return nil, fmt.Errorf("“%s” is not a value of %s: did you mean %s?", wanted, f.Name, word)
		}
	}
	return nil, fmt.Errorf("“%s” is not a value of %s: it takes %s", wanted, f.Name, f.takes())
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
		if value[0] != asNumber {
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
func (f *field) pickWords(comparison string, fits func(key string) bool) (picked []string, found bool) {
	for _, words := range f.Vocabularies {
		for at, spellings := range words {
			if !slices.ContainsFunc(spellings, func(s string) bool { return fits(keyOf(s)) }) {
				continue
			}
			found = true
			for i, word := range words {
				if holds(i, comparison, at) {
					picked = append(picked, string(asWord)+keyOf(word[0]))
				}
			}
		}
	}
	return picked, found
}

// pickTexts returns the texts that have the wanted words in a row. The last may
// be cut short, unless it ends in a digit: 30 is not the start of 300.
func pickTexts(values []string, wanted string) []string {
	phrase := " " + strings.Join(foldedWords(wanted), " ")
	if last := phrase[len(phrase)-1]; '0' <= last && last <= '9' {
		phrase += " "
	}
	var picked []string
	for _, value := range values {
		if value[0] == asText && strings.Contains(" "+value[1:]+" ", phrase) {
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
func (f *field) words() []string {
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
func (f *field) takes() string {
	all := f.words()
	if f.Number {
		all = append(all, "a number such as 4, <=4 or 2-4")
	}
	if len(all) == 0 {
		return "any words of its text"
	}
	return strings.Join(all, ", ")
}
