package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/fold"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// What a filter can name besides a game's fields and kinds. No kind of entry may be called a section or a table.
const (
	fieldKind, fieldBook   = "kind", "book"
	KindSection, KindTable = "section", "table"
)

// A Field is what a filter can name: the fields of that name in all kinds.
type Field struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Spellings has the keys of its other labels, its prefix and its units. Units has those that may follow a number.
	Spellings []string `json:"spellings,omitempty"`
	Units     []string `json:"units,omitempty"`
	// Inner names the fields of words that are printed within it, as a type is within "2d6 fire".
	Inner []string `json:"inner,omitempty"`
	// Vocabularies has each one's words in order, a word as its spellings, the
	// canonical one first.
	Vocabularies [][][]string `json:"vocabularies,omitempty"`
	Number       bool         `json:"number,omitempty"`
	Text         bool         `json:"text,omitempty"`
	// Offered has the kinds that offer it as a filter.
	Offered []offer `json:"offered,omitempty"`
}

// An offer is a filter's place among those of a kind, from 1.
type offer struct {
	Kind  string `json:"kind"`
	Place int    `json:"place"`
}

// fieldsOf lists what a book's filters can name.
func fieldsOf(book *schema.Book) []Field {
	words := language.Of(book.Info.Language, book.Info.Words)
	kinds := Field{Name: fieldKind, Label: words.Say("Kind"), Vocabularies: [][][]string{nil}}
	for _, kind := range book.Kinds {
		kinds.Vocabularies[0] = append(kinds.Vocabularies[0], []string{kind.Name, kind.Title, kind.Plural})
	}
	kinds.Vocabularies[0] = append(kinds.Vocabularies[0],
		[]string{KindSection, words.Say("Section"), words.Say("Sections"), "chapter"},
		[]string{KindTable, words.Say("Table"), words.Say("Tables")})
	fields := []Field{kinds}
	named := func(name, label string) *Field {
		i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
		if i < 0 {
			i, fields = len(fields), append(fields, Field{Name: name, Label: label})
		}
		return &fields[i]
	}
	var declare func([]schema.Field)
	declare = func(all []schema.Field) {
		for _, declared := range all {
			if declared.Type != schema.TypeProse {
				field := named(declared.Name, declared.Label)
				field.declare(declared, book.Vocabulary(declared.Vocabulary))
				field.learnSpellings(declared)
				field.learnInner(declared, all)
				declare(declared.Fields)
			}
		}
	}
	for _, kind := range book.Kinds {
		declare(kind.Fields)
		for n, name := range filtersOf(&kind) {
			if i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name }); i >= 0 {
				fields[i].Offered = append(fields[i].Offered, offer{kind.Name, n + 1})
			}
		}
	}
	if len(book.Info.Bases) > 0 {
		named(fieldBook, words.Say("Book")).Text = true
	}
	return fields
}

func (f *Field) declare(declared schema.Field, vocabulary *schema.Vocabulary) {
	var words [][]string
	switch declared.Type {
	case schema.TypeNumber, schema.TypeDecimal:
		f.Number = true
	case schema.TypeRoll:
		f.Number, f.Text = true, true
	case schema.TypeFlag:
		words = [][]string{{"yes", "true"}, {"no", "false"}}
	case schema.TypeWord:
	default:
		f.Text = true
	}
	if vocabulary != nil {
		for _, word := range vocabulary.Words {
			words = append(words, append([]string{word.Name}, word.Aliases...))
		}
	}
	same := func(other [][]string) bool { return slices.EqualFunc(other, words, slices.Equal) }
	if words != nil && !slices.ContainsFunc(f.Vocabularies, same) {
		f.Vocabularies = append(f.Vocabularies, words)
	}
}

func (f *Field) learnSpellings(declared schema.Field) {
	var units []string
	if declared.Type != schema.TypePhrase { // whose units, such as minutes, are parts of its values
		units = append([]string{declared.Unit}, declared.Units...)
	}
	for _, unit := range units {
		f.Units = with(f.Units, fold.Key(unit))
	}
	for _, spelling := range slices.Concat([]string{declared.Label, declared.Prefix}, declared.Aliases, units) {
		if key := fold.Key(spelling); key != fold.Key(f.Name) && key != fold.Key(f.Label) {
			f.Spellings = with(f.Spellings, key)
		}
	}
}

// learnInner passes over a text, which has the words that are found in it already.
func (f *Field) learnInner(declared schema.Field, siblings []schema.Field) {
	for _, sibling := range siblings {
		if sibling.In == declared.Name && sibling.Vocabulary != "" && declared.Type != schema.TypeText && declared.Type != schema.TypePhrase {
			f.Inner = with(f.Inner, sibling.Name)
		}
	}
}

// with adds a text to a list, unless it is empty or there already.
func with(list []string, text string) []string {
	if text == "" || slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

// filtersOf returns the filters that a kind declares or, if it has none, its fields of words, numbers and flags.
func filtersOf(kind *schema.Kind) []string {
	if len(kind.Filters) > 0 {
		return kind.Filters
	}
	var names []string
	for _, f := range kind.Fields {
		if f.Vocabulary != "" || slices.Contains([]schema.Type{schema.TypeNumber, schema.TypeDecimal, schema.TypeFlag}, f.Type) {
			names = append(names, f.Name)
		}
	}
	return names
}

// Field returns the field that a reader means by a name, or an error that says what there is instead.
func (p *Parser) Field(name string) (*Field, error) {
	if field := p.field(fold.Words(name)); field != nil {
		return field, nil
	}
	return nil, p.unknownField(name)
}

// field returns the field with that name or, failing that, that label or other spelling; or nil. Synonyms are tried last.
func (p *Parser) field(words []string) *Field {
	for _, key := range p.keys(words) {
		found := cmp.Or(
			p.first(func(f *Field) bool { return fold.Key(f.Name) == key }),
			p.first(func(f *Field) bool { return fold.Key(f.Label) == key }),
			p.first(func(f *Field) bool { return slices.Contains(f.Spellings, key) }),
		)
		if found != nil {
			return found
		}
	}
	return nil
}

// keys returns the key of each wording of some words.
func (p *Parser) keys(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	return lists.Map(p.Wordings(words), func(wording []string) string { return strings.Join(wording, "") })
}

// first returns the first field that fits, or nil.
func (p *Parser) first(fits func(*Field) bool) *Field {
	for i := range p.Fields {
		if fits(&p.Fields[i]) {
			return &p.Fields[i]
		}
	}
	return nil
}

// holder returns the field that a filter's value belongs to. That of damage:fire is the damage's type.
func (p *Parser) holder(field *Field, value string) *Field {
	key := fold.Key(value)
	if len(field.Inner) == 0 || numbers.MatchString(value) {
		return field
	}
	for _, fits := range []func(spelling, typed string) bool{isSame, strings.HasPrefix, fold.Near} {
		has := func(f *Field) bool {
			_, found := f.pickWords("", func(spelling string) bool { return fits(spelling, key) })
			return found
		}
		if has(field) {
			return field
		} else if inner := p.first(func(f *Field) bool { return slices.Contains(field.Inner, f.Name) && has(f) }); inner != nil {
			return inner
		}
	}
	return field
}

func isSame(one, other string) bool { return one == other }

func (p *Parser) unknownField(name string) error {
	const mostNamed = 12
	key, problem := fold.Key(name), fmt.Sprintf("there is no field “%s”", name)
	for _, fits := range []func(typed, spelling string) bool{fold.Near, fold.OneTypo, abbreviates} {
		meant := p.first(func(f *Field) bool {
			spellings := append([]string{fold.Key(f.Name), fold.Key(f.Label)}, f.Spellings...)
			return slices.ContainsFunc(spellings, func(spelling string) bool { return fits(key, spelling) })
		})
		if meant != nil {
			return nearMiss(problem, name, meant.Name)
		}
	}
	var names []string
	for i, f := range p.Fields {
		if (i == 0 || f.Offered != nil || len(p.Fields) <= mostNamed) && len(names) < mostNamed {
			names = append(names, f.Name)
		}
	}
	if len(names) < len(p.Fields) {
		names = append(names, "and any other field of an entry")
	}
	return Mistake{Problem: problem, Hint: cmp.Or(p.Subject, "this book") + " has " + strings.Join(names, ", ")}
}

// abbreviates reports whether three letters or more are a spelling's first and some of its others, as "dmg" is for "damage".
func abbreviates(typed, spelling string) bool {
	if fold.Length(typed) < fold.ShortWord || fold.Head(typed, 1) != fold.Head(spelling, 1) {
		return false
	}
	for _, letter := range typed {
		var found bool
		if _, spelling, found = strings.Cut(spelling, string(letter)); !found {
			return false
		}
	}
	return true
}
