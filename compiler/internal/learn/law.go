package learn

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Law is what holds for nearly every entry of a kind, and would not by chance.
type Law struct {
	// name is its code in messages, and statement says what it is: "HP is HD × 4".
	name, statement string
	// keeping counts the entries that keep it, of the tried that it could be held against.
	keeping, tried int

	at, by *Field
	// expect works the value out. If it is empty, rows look it up.
	expect string
	rows   []lawRow
	// partial says that the rows leave out some values, of which too few entries tell.
	partial bool
}

type lawRow struct {
	given, value   any
	keeping, tried int
}

// A law must be kept by nine in ten of a dozen entries or more.
const fewestTried, keptBy = 12, 90

// findLaws gives each field at most one law, and none that only turns another round.
func (k *Kind) findLaws() {
	const mostFields, mostLaws = 24, 8
	fields := lists.Filter(k.Fields, func(field *Field) bool {
		isSingle := field.isNumeric() || field.Type == schema.TypeRoll || field.Type == schema.TypeWord && !field.list
		return isSingle && len(field.values) >= fewestTried
	})
	fields = fields[:min(len(fields), mostFields)]
	follows := map[*Field]bool{}
	add := func(law *Law) {
		if law != nil && len(k.Laws) < mostLaws {
			law.name = strings.ReplaceAll(k.Name+"-"+law.at.Name, "_", "-")
			follows[law.at], k.Laws = true, append(k.Laws, law)
		}
	}
	gives := func(field *Field) bool {
		return slices.ContainsFunc(k.Laws, func(law *Law) bool { return law.by == field })
	}
	for _, find := range []func(at *Field, others []*Field) *Law{k.arithmetic, k.lookUp} {
		for _, at := range slices.Backward(fields) { // what is printed later tends to follow from what is printed first
			if !follows[at] && !gives(at) && !at.fromHeading {
				add(find(at, lists.Filter(fields, func(other *Field) bool { return other != at && !follows[other] })))
			}
		}
	}
	slices.Reverse(k.Laws)
	for _, law := range k.Laws {
		law.orderWords()
	}
}

// orderWords puts words that decide a number in the order of that number, so that lists sort by it.
func (law *Law) orderWords() {
	if law.rows == nil || law.partial || law.by.words == nil || !law.at.isNumeric() {
		return
	}
	slices.SortStableFunc(law.rows, func(a, b lawRow) int { return cmp.Compare(asNumber(a.value), asNumber(b.value)) })
	place := func(word string) int {
		return slices.IndexFunc(law.rows, func(row lawRow) bool { return row.given == word })
	}
	slices.SortStableFunc(law.by.words, func(a, b string) int { return place(a) - place(b) })
}

func (f *Field) noun() string {
	return withoutBraces.Replace(cmp.Or(f.Label, strings.ReplaceAll(f.Name, "_", " ")))
}

// numberOf returns NaN for an entry that has no such number. A roll counts as its mean.
func numberOf(entry *outline.Entry, field *Field) float64 { return asNumber(entry.Fields[field.Name]) }

func asNumber(value any) float64 {
	switch value := value.(type) {
	case int:
		return float64(value)
	case float64:
		return value
	case schema.Roll:
		return value.Mean
	}
	return math.NaN()
}

// A term is a number that a field may follow from, as an expression and in words.
type term struct {
	by                *Field
	expression, words string
	values            []float64
	// scales says that a law may multiply it.
	scales bool
}

func (k *Kind) termsOf(fields []*Field) (terms []term) {
	const mostEntries = 400
	entries := k.Entries
	for i, field := range fields {
		name, noun := field.Name, field.noun()
		add := func(expression, words string, scales bool, of func(*outline.Entry, float64) float64) {
			values := lists.Map(entries, func(entry *outline.Entry) float64 { return of(entry, numberOf(entry, field)) })
			terms = append(terms, term{field, expression, words, values, scales})
		}
		if field.Type == schema.TypeRoll {
			add("floor("+name+".mean)", "the average of "+noun, false, func(_ *outline.Entry, x float64) float64 { return math.Floor(x) })
		}
		if !field.isNumeric() {
			continue
		}
		add(name, noun, true, func(_ *outline.Entry, x float64) float64 { return x })
		add(name+" * "+name, noun+" × "+noun, true, func(_ *outline.Entry, x float64) float64 { return x * x })
		add("floor("+name+" / 2)", "half of "+noun+" rounded down", false, func(_ *outline.Entry, x float64) float64 { return math.Floor(x / 2) })
		add("ceil("+name+" / 2)", "half of "+noun+" rounded up", false, func(_ *outline.Entry, x float64) float64 { return math.Ceil(x / 2) })
		for _, other := range fields[i+1:] {
			if other.isNumeric() && len(entries) <= 10*mostEntries {
				add(name+" + "+other.Name, noun+" + "+other.noun(), false, func(e *outline.Entry, x float64) float64 { return x + numberOf(e, other) })
			}
		}
	}
	return terms
}

// arithmetic looks for a field that is another times a whole number, plus a whole number.
func (k *Kind) arithmetic(at *Field, others []*Field) (best *Law) {
	const fewestValues = 5 // or a line would pass through them by chance
	if !at.isNumeric() {
		return nil
	}
	wanted := lists.Map(k.Entries, func(entry *outline.Entry) float64 { return numberOf(entry, at) })
	for _, t := range k.termsOf(others) {
		times, plus, fits := t.line(wanted)
		if !fits {
			continue
		}
		law, distinct := &Law{at: at, by: t.by}, map[float64]int{}
		for i, x := range t.values {
			if !math.IsNaN(x + wanted[i]) {
				if law.tried++; times*x+plus == wanted[i] {
					law.keeping++
					distinct[x]++
				}
			}
		}
		commonest := slices.Max(append(slices.Collect(maps.Values(distinct)), 0))
		// A term that is nearly always the same explains nothing, and a longer one must do clearly better.
		varies := len(distinct) >= fewestValues && !atLeast(70, commonest, law.keeping)
		isSame := times == 1 && plus == 0 && t.expression == t.by.Name && law.keeping == law.tried // one value under two names
		holds := law.tried >= fewestTried && atLeast(keptBy, law.keeping, law.tried)
		if holds && varies && !isSame && (best == nil || atLeast(103, law.keeping, best.keeping)) {
			law.expect, law.statement = t.expression, at.noun()+" is "+t.words
			if times != 1 {
				law.expect, law.statement = law.expect+" * "+format(times), law.statement+" × "+format(times)
			}
			if sign := map[bool]string{true: " + ", false: " - "}[plus > 0]; plus != 0 {
				law.expect, law.statement = law.expect+sign+format(math.Abs(plus)), law.statement+sign+format(math.Abs(plus))
			}
			best = law
		}
	}
	return best
}

func format(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// line returns the whole numbers that most neighbouring entries agree on, for wanted = term × times + plus.
func (t term) line(wanted []float64) (times, plus float64, ok bool) {
	const mostTried = 120
	var xs, ys []float64
	for i := 0; i < len(wanted) && len(xs) < mostTried; i++ {
		if !math.IsNaN(t.values[i] + wanted[i]) {
			xs, ys = append(xs, t.values[i]), append(ys, wanted[i])
		}
	}
	if times = 1; t.scales {
		var slopes []float64
		for i := 1; i < len(xs); i++ {
			if xs[i] != xs[i-1] {
				slopes = append(slopes, (ys[i]-ys[i-1])/(xs[i]-xs[i-1]))
			}
		}
		times = median(slopes)
	}
	for i := range xs {
		ys[i] -= times * xs[i]
	}
	plus = median(ys)
	return times, plus, times >= 1 && times == math.Trunc(times) && plus == math.Trunc(plus)
}

func median(numbers []float64) float64 {
	if len(numbers) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(numbers))[len(numbers)/2]
}

// lookUp looks for a field whose value decides another's, as a band does a cost.
func (k *Kind) lookUp(at *Field, others []*Field) (best *Law) {
	const mostRows, smallestGroup = 40, 3
	if at.Type == schema.TypeRoll {
		return nil
	}
	printed := func(field *Field) func(*outline.Entry) string {
		return func(entry *outline.Entry) string {
			if entry.Fields[field.Name] == nil || entry.Fields[at.Name] == nil {
				return ""
			}
			return fmt.Sprint(entry.Fields[field.Name])
		}
	}
	overall := tallyOf(nonEmpty(lists.Map(k.Entries, printed(at))))
	for _, by := range lists.Filter(others, func(field *Field) bool { return field.Type != schema.TypeRoll && !field.fromHeading }) {
		law, groups := &Law{at: at, by: by, statement: by.noun() + " decides " + at.noun()}, groupBy(k.Entries, printed(by))
		// chance is the logarithm of how likely so much agreement is if the two have nothing to do with each other.
		chance, values := 0.0, map[string]bool{}
		for _, group := range groups {
			value, count := tallyOf(lists.Map(group, printed(at))).top()
			if len(group) < smallestGroup {
				continue
			}
			law.keeping, law.tried, values[value] = law.keeping+count, law.tried+len(group), true
			chance += float64(count-1) * math.Log(float64(overall.count(value))/float64(overall.total))
			if keeper := lists.Find(group, func(entry *outline.Entry) bool { return printed(at)(entry) == value }); atLeast(66, count, len(group)) {
				law.rows = append(law.rows, lawRow{keeper.Fields[by.Name], keeper.Fields[at.Name], count, len(group)})
			}
		}
		_, commonest := overall.top()
		if mostly(50, law.rows, func(row lawRow) bool { return row.given == row.value }) {
			continue // one value under two names
		}
		isUnlikely := chance < math.Log(1e-5/float64(len(others))) && !atLeast(70, commonest, overall.total)
		if len(groups) <= mostRows && len(law.rows) > 1 && len(values) > 1 && law.tried >= fewestTried && atLeast(70, law.tried, overall.total) &&
			atLeast(keptBy+2, law.keeping, law.tried) && isUnlikely && (best == nil || law.keeping > best.keeping) {
			law.partial, best = len(law.rows) < len(groups), law
		}
	}
	return best
}

// Evidence states a law with how many entries keep it.
func (k *Kind) Evidence(law *Law) string {
	evidence := fmt.Sprintf("%s in %d of %d %s", law.statement, law.keeping, law.tried, k.inSentence())
	if law.rows == nil {
		return evidence
	}
	commonest := slices.MaxFunc(law.rows, func(a, b lawRow) int { return a.keeping - b.keeping })
	return fmt.Sprintf("%s: %v gives %v", evidence, commonest.given, commonest.value)
}

// inSentence returns the kind's plural as it can stand in a message.
func (k *Kind) inSentence() string { return withoutBraces.Replace(strings.ToLower(k.Plural)) }

var withoutBraces = strings.NewReplacer("{", "", "}", "")
