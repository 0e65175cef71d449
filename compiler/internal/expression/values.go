package expression

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/vm/runtime"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// plainValue lets a phrase stand for its word, or else its text, and a roll for its text.
func plainValue(value any) any {
	switch value := value.(type) {
	case schema.Phrase:
		return cmp.Or(value.Value, value.Text)
	case schema.Roll:
		return value.Text
	}
	return value
}

// details are what may follow the dot after a phrase, a roll or an average.
var details = []string{
	"text", "value", "amount", "unit", "count", "count_term", "per", "each", "until", "while", "dice",
	"min", "max", "mean", "bonus", "sides", "printed",
}

func phraseDetail(phrase schema.Phrase, name string) any {
	switch {
	case name == "amount" && phrase.Amount != nil:
		return *phrase.Amount
	case name == "count" && phrase.Count != 0:
		return phrase.Count
	case name == "dice" && phrase.Dice != nil:
		return phrase.Dice
	}
	texts := [...]string{phrase.Text, phrase.Value, phrase.Unit, phrase.CountTerm, phrase.Per, phrase.Each, phrase.Until, phrase.While}
	if i := slices.Index([]string{"text", "value", "unit", "count_term", "per", "each", "until", "while"}, name); i >= 0 && texts[i] != "" {
		return texts[i]
	}
	return nil
}

// RollDetails gives what an expression can ask of a roll. One with dice of
// several sorts has no sides.
func RollDetails(roll schema.Roll) Row {
	count := 0
	for _, dice := range roll.Dice {
		count += dice.Count
	}
	row := Row{"text": roll.Text, "min": roll.Min, "max": roll.Max, "mean": roll.Mean, "bonus": roll.Bonus, "count": count}
	if len(roll.Dice) == 1 {
		row["sides"] = roll.Dice[0].Sides
	}
	return row
}

func records(parts []schema.Part) []any {
	rows := make([]any, len(parts))
	for i, part := range parts {
		row := Row{"name": part.Name, "text": part.Text}
		maps.Copy(row, part.Fields)
		rows[i] = row
	}
	return rows
}

// Items returns the items of a list, or any other value as a list of one.
func Items(value any) []any {
	switch list := value.(type) {
	case []any:
		return list
	case []string:
		return lists.Map(list, func(text string) any { return text })
	}
	return []any{value}
}

// straight makes texts alike whichever apostrophe they were typed with.
func straight(value any) any {
	switch value := value.(type) {
	case string:
		return spelling.Straighten(value)
	case []string, []any:
		return lists.Map(Items(value), straight)
	}
	return value
}

// same is ==. A text that spells a number, such as '1/2', is that number.
func same(a, b any) bool {
	if x, isText := a.(string); isText {
		if y, ok := b.(string); ok {
			return spelling.Straighten(x) == spelling.Straighten(y)
		}
	}
	for range 2 {
		if text, isText := a.(string); isText {
			if number, isNumber := Number(b); isNumber {
				spelt, ok := numeral.Parse(text)
				return ok && spelt == number
			}
		}
		a, b = b, a
	}
	return runtime.Equal(straight(a), straight(b))
}

// row finds a row by its first cell, however that spells a number or an apostrophe.
func (t *Table) row(key any) Row {
	if row, ok := t.Rows[Print(key)]; ok {
		return row
	}
	var found string
	for first := range t.Rows {
		if same(first, plainValue(key)) && (found == "" || first < found) {
			found = first
		}
	}
	return t.Rows[found]
}

var (
	rangeSign = lazy.Regexp(`^\s*(?:[-–—]|to)\s*`)
	openAbove = lazy.Regexp(`^\s*(?:\+|or more|and up|or higher)`)
	openBelow = lazy.Regexp(`^\s*or (?:less|fewer|lower)`)
)

// bounds reads the first range in a text. An open end is nil.
func bounds(text string) (low, high any) {
	for at := range text {
		from := numeral.Scan(text[at:])
		if from.End == 0 {
			continue
		}
		rest := text[at+from.End:]
		sign := len(rangeSign.FindString(rest))
		switch to := numeral.Scan(rest[sign:]); {
		case !from.Readable:
			return nil, nil
		case sign > 0 && to.Readable:
			return from.Value, to.Value
		case openAbove.MatchString(rest):
			return from.Value, nil
		case openBelow.MatchString(rest):
			return nil, from.Value
		}
		return from.Value, from.Value
	}
	return nil, nil
}

// Number returns a value as a number, if it is one.
func Number(value any) (float64, bool) {
	switch value := value.(type) {
	case int:
		return float64(value), true
	case float64:
		return value, !math.IsNaN(value) && !math.IsInf(value, 0)
	}
	return 0, false
}

// Equal reports whether a rule would take two values for the same.
func Equal(a, b any) bool {
	x, isNumber := Number(a)
	if y, ok := Number(b); ok && isNumber {
		return math.Abs(x-y) < 1e-9
	}
	if roll, ok := a.(schema.Roll); ok { // however it is spaced
		a, b = strings.ReplaceAll(roll.Text, " ", ""), strings.ReplaceAll(Print(b), " ", "")
	}
	return same(a, b) || same(Print(plainValue(a)), Print(plainValue(b)))
}

// Print gives a value as a message or a chapter shows it.
func Print(value any) string {
	switch value := value.(type) {
	case nil:
		return "none"
	case string:
		return value
	case int:
		return strconv.Itoa(value)
	case bool:
		if value {
			return "yes"
		}
		return "no"
	case float64:
		return strconv.FormatFloat(value+0, 'f', -1, 64) // +0 drops the sign of zero
	case schema.Phrase:
		return value.Text
	case schema.Roll:
		return value.Text
	case []schema.Part:
		return Print(records(value))
	case []string:
		if slices.ContainsFunc(value, func(item string) bool { return strings.Contains(item, ",") }) {
			return strings.Join(value, "; ")
		}
		return spelling.Join(value, "and")
	case []any:
		return Print(lists.Map(value, Print))
	case Record:
		name, _ := value.Get("name")
		return Print(name)
	case *Table:
		return "a table"
	}
	return fmt.Sprint(value)
}
