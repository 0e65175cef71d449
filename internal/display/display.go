// Package display prints entries' values and puts them in order, alike for a kind's list page and for a {{list}} in a text.
package display

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/schema"
)

// A Printer prints the values of one book.
type Printer struct {
	Language *language.Language
	// NameOf returns what a reference's id is known by.
	NameOf func(id string) string
}

// Value returns a field's value as a reader sees it, in plain text.
func (p Printer) Value(field *schema.Field, value any) string {
	switch v := value.(type) {
	case schema.Phrase:
		if slices.Contains(field.From, schema.PlaceProse) {
			return withoutLabel(field, v)
		}
		return v.Text
	case schema.Roll:
		return v.Text
	case []schema.Part:
		return p.Value(field, partNames(v))
	case bool:
		if v {
			return p.Language.Say("Yes")
		}
		return p.Language.Say("No")
	case int:
		return withUnit(field, p.whole(field, v), float64(v))
	case float64:
		return withUnit(field, strings.Replace(Decimal(v), ".", p.Language.DecimalMark, 1), v)
	case string:
		if field.Type == schema.TypeReference {
			return p.NameOf(v)
		}
		return v
	case []string:
		parts, separator := make([]string, len(v)), ", "
		for i, part := range v {
			if parts[i] = p.Value(field, part); strings.Contains(parts[i], ",") {
				separator = "; "
			}
		}
		return strings.Join(parts, separator)
	}
	return ""
}

// partNames returns the name of each part.
func partNames(parts []schema.Part) []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.Name
	}
	return names
}

// whole groups the digits of an amount in an English book. A number with no unit may be a year.
func (p Printer) whole(field *schema.Field, n int) string {
	digits := strconv.Itoa(n)
	if tag, _, _ := strings.Cut(p.Language.Tag, "-"); field.Unit != "" && tag == "en" && p.Language.DecimalMark == "." {
		for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
			digits = digits[:at] + "," + digits[at:]
		}
	}
	return digits
}

// Decimal writes 0.25 as 1/4, as rulebooks do, and so 1/3 too.
func Decimal(value float64) string {
	if parts := math.Round(1 / value); parts >= 2 && parts <= 8 && parts != 5 && math.Abs(value*parts-1) < 1e-9 {
		return "1/" + strconv.Itoa(int(parts))
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func withUnit(field *schema.Field, number string, amount float64) string {
	if digits, negative := strings.CutPrefix(number, "-"); negative {
		number = "−" + digits
	} else if field.Signed {
		number = "+" + number
	}
	if field.Prefix != "" {
		number = field.Prefix + " " + number
	}
	if field.Unit != "" {
		number += " " + field.UnitOf(amount)
	}
	return number
}

// Summary returns the fields that say most about a kind's entries in a line: the columns that it declares, or else
// its head and stat line, or else all that hold one short value.
func Summary(kind *schema.Kind) (fields []*schema.Field) {
	names := kind.Columns
	if len(names) == 0 {
		names = slices.Concat(kind.Head, kind.StatLine)
	}
	for _, name := range names {
		if field := kind.Field(name); field != nil && field.Type != schema.TypeProse {
			fields = append(fields, field)
		}
	}
	for i := 0; len(names) == 0 && i < len(kind.Fields); i++ {
		if field := &kind.Fields[i]; field.Type != schema.TypeProse && field.Type != schema.TypeParts && !field.List {
			fields = append(fields, field)
		}
	}
	return fields
}

// withoutLabel keeps a phrase that was found in a text from saying its label again: under "Save", a "Dexterity save" is "Dexterity".
func withoutLabel(field *schema.Field, phrase schema.Phrase) string {
	text := phrase.Text
	isLabel := func(word string) bool {
		return strings.EqualFold(word, field.Label) || strings.EqualFold(word, field.Label+"s")
	}
	if first, rest, found := strings.Cut(text, " "); found && isLabel(first) {
		return rest
	}
	last := strings.LastIndex(text, " ")
	if last > 0 && phrase.Value != "" && isLabel(text[last+1:]) && strings.Count(text, text[last:]) == 1 {
		return text[:last]
	}
	return text
}
