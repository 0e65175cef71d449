package learn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A line of set form, such as "Large beast (shy), wary", is cut at its commas into
// clauses, and those into words. What never changes is the form, and what does is a gap.

type form struct {
	wording         string
	optional, flags []string
}

// A clause is what stands between a line's commas, with the remark in brackets that ends it.
type clause struct {
	words  []string
	remark string
}

var (
	figure      = lazy.Regexp(`^[+−-]?\d+(?:/\d+)?(?:st|nd|rd|th)?(\.?)$`)
	afterFigure = lazy.Regexp(`(\d(?:st|nd|rd|th)?)[-‐‑–\x{ad}]+(\pL)`)
)

func clausesOf(line string) []clause {
	const most = 6
	parts := dsl.ParseList(line, ",").Parts
	return lists.Map(parts[:min(len(parts), most)], func(part dsl.Span) clause {
		text, remark := cutRemark(strings.TrimSpace(line[part.Start:part.End]))
		return clause{strings.Fields(afterFigure.ReplaceAllString(text, "$1 $2")), remark}
	})
}

func (k *Kind) addForms() {
	const mostForms = 4
	firsts := lists.Filter(lists.Map(k.members, func(s *sample) string { return s.first }), func(first string) bool {
		return first != "" && !strings.ContainsAny(first, "{}")
	})
	lines := lists.Map(firsts, clausesOf)
	groups := groupBy(lines, func(line []clause) string {
		return fmt.Sprint(min(len(line), 2), slices.IndexFunc(line[0].words, figure.MatchString))
	})
	slices.SortStableFunc(groups, func(a, b [][]clause) int { return len(b) - len(a) })
	for _, group := range groups[:min(len(groups), mostForms)] {
		before := len(k.Fields)
		if len(group) < 2 || len(group) < fewestEntries && k.forms == nil || !atLeast(3, len(group), len(lines)) {
			break
		}
		if f, closed := k.formOf(group); closed {
			k.forms = append(k.forms, f)
		} else if k.Fields = k.Fields[:before]; k.forms == nil {
			break
		}
	}
}

// formOf reports whether the form is closed enough to be known again: it has a number, a word of a list, or words of its own.
func (k *Kind) formOf(lines [][]clause) (f form, closed bool) {
	count := 1
	for mostly(70, lines, func(line []clause) bool { return len(line) > count }) {
		count++
	}
	lines = lists.Filter(lines, func(line []clause) bool { return len(line) >= count })
	var clauses []string
	for i := range count {
		same := lists.Map(lines, func(line []clause) clause { return line[i] })
		wording, isClosed := k.clauseOf(same)
		if closed = closed || isClosed; wording == "" {
			return f, false
		}
		clauses = append(clauses, wording+k.remarkOf(&f, same, i+1 == count))
	}
	f.wording = strings.Join(clauses, ", ")
	if countIf(lines, func(line []clause) bool { return len(line) > count }) > 0 {
		more := ", {" + k.gap(&Field{Type: schema.TypeText}, "more").Name + "}"
		f.wording, f.optional = f.wording+more, append(f.optional, more)
	}
	return f, closed
}

// remarkOf returns what the brackets after a clause add to a form. A few set ones at its end are flags.
func (k *Kind) remarkOf(f *form, clauses []clause, last bool) string {
	remarks := tallyOf(nonEmpty(lists.Map(clauses, func(c clause) string { return c.remark })))
	flag, count := remarks.top()
	switch {
	case remarks.total == 0:
		return ""
	case last && count > 1 && atLeast(90, count, remarks.total) && isLabel(flag):
		f.flags = append(f.flags, k.flag(flag).Name)
		return ""
	}
	stretch := "({" + k.gap(&Field{Type: schema.TypeText}, "note").Name + "})"
	f.optional = append(f.optional, stretch)
	return " " + stretch
}

func (k *Kind) flag(label string) *Field {
	isIt := func(field *Field) bool { return field.Type == schema.TypeFlag && strings.EqualFold(field.Label, label) }
	if known := lists.Find(k.Fields, isIt); known != nil {
		return known
	}
	return k.add(&Field{Label: spelling.Title(label), Type: schema.TypeFlag, inForm: true}, label)
}

func (k *Kind) gap(field *Field, name string) *Field {
	field.inForm, field.Unnamed = true, field.Label == ""
	return k.add(field, name)
}

func (k *Kind) clauseOf(clauses []clause) (wording string, closed bool) {
	columns := splitWords(clauses)
	isFixed := func(column []string) bool {
		_, count := tallyOf(column).top()
		return atLeast(90, count, len(column)) && count > 1
	}
	var pieces []string
	for i, column := range columns {
		fixed, _ := tallyOf(column).top()
		switch {
		case nearlyAll(column, figure.MatchString):
			field := k.lang.fieldOf("", column)
			if !field.isNumeric() {
				field.Type = schema.TypeNumber
			}
			for _, beside := range []int{i + 1, i - 1} {
				if beside >= 0 && beside < len(columns) && isFixed(columns[beside]) && isLabel(columns[beside][0]) {
					field.Label = spelling.Title(columns[beside][0])
				}
			}
			known := k.field(system.VariableName(field.Label))
			if known == nil || !known.isNumeric() {
				known = k.gap(field, cmp.Or(field.Label, "number"))
			}
			pieces, closed = append(pieces, "{"+known.Name+"}"+figure.ReplaceAllString(lists.Find(column, figure.MatchString), "$1")), true
		case isFixed(column) && len(columns) > 1 && (k.forms == nil || !isLabel(fixed) || k.hasLabel(fixed)):
			pieces, closed = append(pieces, fixed), true
		case isFixed(column) && len(columns) > 1: // it is what sets these entries apart: "cantrip"
			pieces, closed = append(pieces, "{"+k.flag(fixed).Name+"}"), true
		default:
			field := k.wordGap(column)
			pieces, closed = append(pieces, "{"+field.Name+"}"), closed || field.words != nil
		}
	}
	return strings.Join(pieces, " "), closed
}

// wordGap returns the field for a gap. Two forms share one if they have words in common.
func (k *Kind) wordGap(values []string) *Field {
	for _, known := range k.Fields {
		has := tallyOf(known.words)
		if known.inForm && k.forms != nil && mostly(50, values, func(value string) bool { return has.count(value) > 0 }) {
			known.values = append(known.values, values...)
			known.words = withoutTypos(tallyOf(known.values))
			return known
		}
	}
	field := &Field{Type: schema.TypeText, values: values, words: wordsOf(tallyOf(values))}
	if field.words == nil {
		return k.gap(field, "note")
	}
	field.Type = schema.TypeWord
	return k.gap(field, "type")
}

// splitWords returns a clause's words by their place, if each place varies by itself, and else the whole clauses as one column.
func splitWords(clauses []clause) (columns [][]string) {
	whole := lists.Map(clauses, func(c clause) string { return strings.Join(c.words, " ") })
	counts := tallyOf(lists.Map(clauses, func(c clause) string { return fmt.Sprint(len(c.words)) }))
	usual, count := counts.top()
	regular := lists.Filter(clauses, func(c clause) bool { return fmt.Sprint(len(c.words)) == usual })
	if slices.Contains(whole, "") {
		return nil
	}
	most, anchored := 0, false
	for i := range regular[0].words {
		column := lists.Map(regular, func(c clause) string { return c.words[i] })
		distinct := len(tallyOf(column).texts)
		columns, most, anchored = append(columns, column), max(most, distinct), anchored || distinct == 1 || nearlyAll(column, figure.MatchString)
	}
	pairs := len(tallyOf(lists.Map(regular, func(c clause) string { return strings.Join(c.words, " ") })).texts)
	if len(columns) > 1 && atLeast(80, count, len(clauses)) && (anchored && most > 1 || atLeast(130, pairs, most)) {
		return columns
	}
	// "Tier 2 Bruiser" and "Tier 1 Pack Leader" start alike, whatever follows.
	at := slices.IndexFunc(clauses[0].words, figure.MatchString)
	if at >= 0 && mostly(100, clauses, func(c clause) bool { return len(c.words) > at+1 }) {
		columns = nil
		for i := range at + 1 {
			columns = append(columns, lists.Map(clauses, func(c clause) string { return c.words[i] }))
		}
		return append(columns, lists.Map(clauses, func(c clause) string { return strings.Join(c.words[at+1:], " ") }))
	}
	return [][]string{whole}
}
