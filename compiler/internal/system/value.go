package system

import (
	"math"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// A Fit says how well a text suits a field. Greater is better.
type Fit int

// The fits.
const (
	FitNone   Fit = iota
	FitAny        // the field takes any text
	FitNear       // one typo from a word
	FitOpener     // it has a wording such as "until …"
	FitForm       // a number, a span, a limit, a set phrase
	FitWord       // a word of the vocabulary, or the flag's name
)

// A Reading is a text taken as a field's value, or as one item of a list.
type Reading struct {
	Fit Fit
	// Value is nil unless the text can be read. Meant is the word that it is near.
	Value any
	Meant string
	// Remark is what follows a value in brackets: the "(+1)" of "13 (+1)".
	Remark string
}

// longestKept is the longest text whose reading is remembered.
const longestKept = 200

// Part reads a part of a head or stat line, which says by itself what it is.
func (f *Field) Part(text string) Reading {
	if len(text) > longestKept {
		return f.part(text)
	}
	if known, ok := f.parts.Load(text); ok {
		return known.(Reading)
	}
	reading := f.part(text)
	f.parts.Store(text, reading)
	return reading
}

// Fits reports whether a part of a head or stat line is a value of the field.
func (f *Field) Fits(text string) bool { return f.Part(text).Fit > FitNear }

func (f *Field) part(text string) Reading {
	switch f.Type {
	case schema.TypeFlag:
		for _, label := range f.Labels {
			if typed := spelling.Fold(text); typed == spelling.Fold(label) {
				return Reading{Fit: FitWord, Value: true}
			} else if spelling.Near(typed, spelling.Fold(label)) {
				return Reading{Fit: FitNear, Meant: label}
			}
		}
		return Reading{}
	case schema.TypeNumber, schema.TypeDecimal:
		return f.numberPart(text)
	case schema.TypeWord:
		return f.word(text)
	case schema.TypePhrase:
		return f.phrasePart(text)
	case schema.TypeRoll:
		if reading := f.Language.readRoll(text); reading.Value != nil && reading.Value.(schema.Roll).Dice != nil {
			return reading
		}
		return Reading{}
	case schema.TypeParts:
		return Reading{}
	}
	return Reading{Fit: FitAny, Value: text}
}

func (f *Field) word(text string) Reading {
	if word := f.Words.Word(text); word != "" {
		return Reading{Fit: FitWord, Value: word}
	}
	if word := f.Words.near(text); word != "" {
		return Reading{Fit: FitNear, Meant: word}
	}
	return Reading{}
}

func (f *Field) numberPart(text string) Reading {
	if f.Prefix == "" {
		// A label may stand before the number, as a prefix would.
		for _, label := range f.Labels {
			if rest, labelled := cutFold(text, label); labelled && f.number(rest).Value != nil {
				return f.number(rest)
			}
		}
	} else if rest, prefixed := cutFold(text, f.Prefix); prefixed {
		text = rest
	} else if first, rest, _ := strings.Cut(text, " "); spelling.Near(spelling.Fold(first), spelling.Fold(f.Prefix)) {
		return Reading{Fit: FitNear, Meant: f.Prefix + " " + rest}
	} else {
		return Reading{}
	}
	return f.number(text)
}

func cutFold(text, prefix string) (string, bool) {
	if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		return strings.TrimLeft(text[len(prefix):], " :"), true
	}
	return text, false
}

// IsNumber reports whether the field holds a whole number or a decimal.
func (f *Field) IsNumber() bool { return f.Type == schema.TypeNumber || f.Type == schema.TypeDecimal }

// number reads a number, which the field's unit or label may follow.
func (f *Field) number(text string) Reading {
	if _, signed := numeral.Sign(text); signed > 0 {
		text = text[:signed] + strings.TrimPrefix(text[signed:], " ")
	}
	n := f.Language.Scan(text)
	if !n.Readable {
		return Reading{}
	}
	rest := strings.TrimPrefix(text[n.End+numeral.Ordinal(text[n.End:]):], " ")
	isLabel := func(label string) bool { return strings.EqualFold(rest, label) }
	switch {
	case rest != "" && f.unit(rest) == "" && !slices.ContainsFunc(f.Labels, isLabel):
	case f.Type == schema.TypeDecimal:
		return Reading{Fit: FitForm, Value: n.Value}
	case n.Value == math.Trunc(n.Value) && n.Under == 0:
		return Reading{Fit: FitForm, Value: int(n.Value)}
	}
	return Reading{}
}

// unit returns the field's unit that a text spells, or "".
func (f *Field) unit(text string) string {
	text = strings.TrimSuffix(text, ".")
	for _, unit := range f.units {
		if bare := strings.TrimSuffix(unit, "."); strings.EqualFold(text, bare) || strings.EqualFold(text, bare+"s") {
			return unit
		}
	}
	return ""
}

var remark = lazy.Regexp(`^(.+?) ?(\([^()]*\))$`)

// Read reads a text that a label or a column says is this field's.
func (f *Field) Read(text string) Reading {
	switch f.Type {
	case schema.TypeText, schema.TypeProse, schema.TypeReference:
		return Reading{Fit: FitAny, Value: text}
	case schema.TypePhrase:
		if reading := f.Part(text); reading.Fit > FitAny {
			return reading
		}
		return Reading{Fit: FitAny, Value: f.phrase(text)}
	}
	text = strings.TrimSuffix(text, ".")
	reading := f.exact(text)
	if reading.Value != nil {
		return reading
	}
	if match := remark.FindStringSubmatch(text); match != nil {
		reading = f.exact(match[1])
		reading.Remark = match[2]
	}
	return reading
}

func (f *Field) exact(text string) Reading {
	switch f.Type {
	case schema.TypeWord:
		return f.word(text)
	case schema.TypeFlag:
		if typed := spelling.Fold(text); slices.Contains(f.Language.Yes, typed) {
			return Reading{Fit: FitWord, Value: true}
		} else if slices.Contains(f.Language.No, typed) {
			return Reading{Fit: FitWord, Value: false}
		}
		return f.part(text)
	case schema.TypeRoll:
		return f.Language.readRoll(strings.TrimPrefix(text, "+"))
	case schema.TypeParts:
		return Reading{}
	}
	text, _ = cutFold(text, f.Prefix)
	return f.number(text)
}

// Choices lists the words that the field may be, if it has any.
func (f *Field) Choices() []string {
	if f.Words == nil {
		return f.Labels // a flag is given by its label
	}
	return f.Words.Names()
}

// Expects says in a few words what the field holds.
func (f *Field) Expects() string {
	switch f.Type {
	case schema.TypeNumber:
		return "a whole number, in digits"
	case schema.TypeDecimal:
		return "a number, in digits"
	case schema.TypeFlag:
		return "yes or no"
	case schema.TypeRoll:
		return "dice such as 2d6 or 1d8 + 2"
	}
	var choices []string
	if f.Words != nil {
		const most = 12
		if choices = f.Words.Names(); len(choices) > most {
			choices = append(choices[:most:most], "another "+f.Noun())
		}
	}
	for _, item := range f.takes {
		if item.steps == nil {
			choices = append(choices, "a "+item.wording)
		} else {
			choices = append(choices, `"`+item.wording+`"`)
		}
	}
	if len(choices) == 0 {
		return "its " + f.Noun()
	}
	return spelling.Join(choices, "or")
}

// startsWord reports whether a text starts with a prefix that ends a word there.
func startsWord(text, prefix string) bool {
	rest, found := strings.CutPrefix(text, prefix)
	return found && !letters.IsAlphanumeric(letters.First(rest))
}

// Offers lists the field's words and set wordings. An open one ends in "…".
func (f *Field) Offers() (choices []string) {
	if f.Words != nil {
		choices = f.Words.Names()
	}
	for _, item := range f.takes {
		if item.steps != nil && !strings.HasPrefix(item.wording, "…") {
			choices = append(choices, item.wording)
		}
	}
	return choices
}

// Best returns the field that a part suits most, and of equals the first that is not filled.
func Best(fields []*Field, text string, filled func(*Field) bool) (*Field, Reading) {
	var chosen *Field
	var most Reading
	for _, field := range fields {
		reading := field.Part(text)
		if reading.Fit > most.Fit || reading.Fit == most.Fit && chosen != nil && filled != nil && filled(chosen) && !filled(field) {
			chosen, most = field, reading
		}
	}
	return chosen, most
}
