package learn

import (
	"math"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// This file gives a field the narrowest type that its values fit.

var (
	withRemark     = lazy.Regexp(`^(.+?) ?\(([^()]*)\)\.?$`)
	thousands      = lazy.Regexp(`^[1-9]\d*[.,]\d{3}\b`)
	unitWord       = lazy.Regexp(`^[\pL%'"’”°$€£¥]{1,14}\.?$`)
	looksTechnical = lazy.Regexp(`^(?:\d{4}-\d\d-\d\d|https?://|[\w./-]+\.(?:png|jpe?g|webp|svg|md|html)$|/)`)
)

// A reader reads values in the book's language.
type reader struct{ *system.Language }

// An amount is a value that is a number and perhaps its unit.
type amount struct {
	value          float64
	unit           string
	whole, hasPlus bool
}

func (r reader) amountOf(text string) (a amount, ok bool) {
	n := r.Scan(text)
	// "9/17" is two numbers, and "1.500" may be a thousand and a half.
	const finestFraction = 10
	isPair := n.Under > finestFraction || n.Under > 0 && n.Over >= n.Under
	if !n.Readable || isPair || n.Value != math.Trunc(n.Value) && thousands.MatchString(text) {
		return a, false
	}
	a = amount{value: n.Value, whole: n.Value == math.Trunc(n.Value) && n.Under == 0, hasPlus: text[0] == '+'}
	a.unit = strings.TrimPrefix(strings.TrimSuffix(text[n.End+numeral.Ordinal(text[n.End:]):], "."), " ")
	return a, a.unit == "" || unitWord.MatchString(a.unit)
}

func (r reader) isPlainNumber(text string) bool { _, ok := r.amountOf(text); return ok }

func (r reader) isNothing(text string) bool {
	return strings.Trim(text, "-–—") == "" || slices.Contains(r.None, strings.ToLower(strings.TrimSuffix(text, ".")))
}

func cutRemark(text string) (value, remark string) {
	if match := withRemark.FindStringSubmatch(text); match != nil {
		return match[1], match[2]
	}
	return strings.TrimSuffix(text, "."), ""
}

// nearlyAll reports whether all values pass a test, but for a few odd ones such as "varies".
func nearlyAll(values []string, test func(string) bool) bool {
	const forgivesOneIn = 5
	passed := countIf(values, test)
	return atLeast(90, passed, len(values)) || len(values) >= forgivesOneIn && passed == len(values)-1
}

func (f *Field) isNumeric() bool { return f.Type == schema.TypeNumber || f.Type == schema.TypeDecimal }

// isMeasure reports whether the field holds dice, or an amount of something.
func (f *Field) isMeasure() bool { return f.Type == schema.TypeRoll || f.units != nil }

func (r reader) fieldOf(label string, printed []string) *Field {
	f := &Field{Label: label, Type: schema.TypeText, lang: r}
	f.values = lists.Filter(printed, func(value string) bool { return !r.isNothing(value) })
	narrowestFirst := []func() bool{
		f.fitItems, f.fitNumber, f.fitRoll, f.fitFlag, f.fitProse, f.fitList, f.fitAmounts, f.fitWords, f.fitPhrase,
	}
	for _, fits := range narrowestFirst {
		if len(f.values) == 0 || fits() {
			break
		}
	}
	return f
}

// fitItems is for values that are written as lists.
func (f *Field) fitItems() bool {
	f.list = slices.ContainsFunc(f.values, isItems)
	return f.list
}

func (f *Field) fitNumber() bool {
	bare := lists.Map(f.values, func(value string) string { value, _ = cutRemark(value); return value })
	units := &tally{}
	for _, value := range bare {
		if a, ok := f.lang.amountOf(value); ok && a.unit != "" {
			units.add(a.unit)
		}
	}
	unit, _ := units.top()
	isUnit := func(other string) bool {
		return strings.EqualFold(strings.TrimSuffix(other, "s"), strings.TrimSuffix(unit, "s"))
	}
	// A number with another unit would be shown as written and have no value, so even a few make a phrase.
	if !nearlyAll(bare, f.lang.isPlainNumber) || slices.ContainsFunc(units.texts, func(other string) bool { return !isUnit(other) }) {
		return false
	}
	f.Type, f.units = schema.TypeNumber, units.ranked()
	if unit != "" && !atLeast(50, units.total, len(bare)) {
		f.Type, f.units = schema.TypeText, nil
		return false
	}
	if dotted := unit + "."; unit != "" && mostly(50, f.values, func(value string) bool { return strings.HasSuffix(value, dotted) }) {
		f.units = append([]string{dotted}, f.units...)
	}
	plus := 0
	for _, value := range bare {
		if a, ok := f.lang.amountOf(value); ok && !a.whole {
			f.Type = schema.TypeDecimal
		} else if a.hasPlus {
			plus++
		}
	}
	f.signed = plus > 0 && f.Type == schema.TypeNumber
	return true
}

func (f *Field) fitRoll() bool {
	dice := 0
	fits := nearlyAll(f.values, func(value string) bool {
		value, _ = cutRemark(value)
		roll, ok := f.lang.ParseRoll(strings.TrimPrefix(value, "+"))
		if ok && roll.Min != roll.Max {
			dice++
		}
		return ok || numeral.Digits(value) == len(value)
	})
	if fits && atLeast(30, dice, len(f.values)) {
		f.Type = schema.TypeRoll
	}
	return f.Type == schema.TypeRoll
}

func (f *Field) fitFlag() bool {
	answers := slices.Concat(f.lang.Yes, f.lang.No)
	if mostly(100, f.values, func(value string) bool { return slices.Contains(answers, spelling.Fold(value)) }) {
		f.Type = schema.TypeFlag
	}
	return f.Type == schema.TypeFlag
}

func (f *Field) fitProse() bool {
	if mostly(50, f.values, isSentence) {
		f.Type = schema.TypeProse
	}
	return f.Type == schema.TypeProse
}

func itemsOf(value string) []string {
	return lists.Filter(lists.Map(dsl.ParseList(value, ",;"+itemBreak).Parts, func(part dsl.Span) string {
		return strings.TrimSuffix(strings.TrimSpace(value[part.Start:part.End]), ".")
	}), func(item string) bool { return item != "" })
}

// fitList is for short items that recur, with commas between them.
func (f *Field) fitList() bool {
	all := lists.Map(f.values, itemsOf)
	items := tallyOf(slices.Concat(all...))
	isShort := func(item string) bool { return strings.Count(item, " ") < 4 }
	if !mostly(25, all, func(items []string) bool { return len(items) > 1 }) || !atLeast(200, items.total, len(items.texts)) ||
		!mostly(75, slices.Concat(all...), isShort) {
		return false
	}
	f.list = true
	if words := wordsOf(items); words != nil && !slices.ContainsFunc(words, hasDigit) {
		f.Type, f.words = schema.TypeWord, words
	}
	return true
}

// fitAmounts is for numbers of several units, such as prices in gold and silver.
func (f *Field) fitAmounts() bool {
	const mostUnits = 8
	units := &tally{}
	for _, value := range f.values {
		value, _ = cutRemark(value)
		if a, ok := f.lang.amountOf(value); ok && a.unit != "" {
			units.add(a.unit)
		}
	}
	if !atLeast(50, units.total, len(f.values)) || len(units.texts) > mostUnits {
		return false
	}
	f.Type, f.units = schema.TypePhrase, units.ranked()
	return true
}

// fitWords gives a closed list. If a few values are none of its words, the field is a phrase, which takes those as they are.
func (f *Field) fitWords() bool {
	const often, mostCommon = 3, 12
	values := tallyOf(lists.Map(f.values, func(value string) string { return strings.TrimSuffix(value, ".") }))
	if words := wordsOf(values); words != nil && !mostly(30, words, hasDigit) {
		f.Type, f.words = schema.TypeWord, words
		return true
	}
	common := tallyOf(lists.Filter(f.values, func(value string) bool { return values.count(value) >= often && !strings.Contains(value, "(") }))
	words := wordsOf(common)
	if words != nil && len(words) <= mostCommon && atLeast(85, common.total, values.total) && !mostly(30, words, hasDigit) {
		f.Type, f.words = schema.TypePhrase, words
	}
	return f.words != nil
}

func (f *Field) fitPhrase() bool {
	if mostly(30, f.values, func(value string) bool {
		form := f.lang.ParsePhrase(value).Form
		return form != "" && form != dsl.FormAmount
	}) {
		f.Type = schema.TypePhrase
	}
	return f.Type == schema.TypePhrase
}

// wordsOf returns a closed list, if some short texts recur enough to be one. A typo of a common word is left out, and so gets a warning.
func wordsOf(values *tally) []string {
	const most, longest, mostSpaces = 30, 40, 3
	words := withoutTypos(values)
	isLong := func(word string) bool {
		return len(word) > longest || strings.Count(word, " ") > mostSpaces || word == "" || strings.Contains(word, "(")
	}
	recur := 2*len(words) <= values.total && (len(words) <= 4 || 3*len(words) <= values.total)
	if len(words) > most || !recur || slices.ContainsFunc(words, isLong) {
		return nil
	}
	return words
}

func withoutTypos(values *tally) []string {
	const mostCompared = 200
	if len(values.texts) > mostCompared {
		return values.texts
	}
	return lists.Filter(values.texts, func(word string) bool { return typoOf(word, values) == "" })
}

// typoOf returns the common text that one which stands once is a typo from, or "".
func typoOf(word string, values *tally) string {
	const common = 4
	if values.count(word) > 1 || hasDigit(word) {
		return ""
	}
	return lists.Find(values.texts, func(other string) bool {
		return values.count(other) >= common && spelling.Near(spelling.Fold(word), spelling.Fold(other))
	})
}
