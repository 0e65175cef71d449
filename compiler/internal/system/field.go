package system

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Field is a value of an entry, and the ways in which it is read.
type Field struct {
	schema.Field
	Words *Vocabulary
	// Labels has the label, then its other spellings.
	Labels []string
	// Wordings are those that find the value, with {} in its place.
	Wordings []string
	// In is the field in which the value is found, if it is not the entry's text.
	In                   *Field
	Derive, RequiredWhen *Expression
	// Parts is what each part of a field of parts is.
	Parts *Kind
	// Separator, if there, stands between the items of a list.
	Separator string
	// IsNote says that it holds what changes the amount of the field that it follows.
	IsNote   bool
	Language *Language

	units   []string
	takes   []taken
	finder  finder
	order   ordering
	block   *settings.Block
	parts   sync.Map  // a book repeats few parts many times: their Readings, by text
	phrases *sync.Map // what the grammar makes of them, shared by a game's fields
}

// typeDice is a list of texts that is always found, never written.
const typeDice schema.Type = "dice"

// CommonLabels are the labels that every kind takes.
var CommonLabels = []string{"Id", "Aliases", "Replaces", "Waive"}

// CommonLabel returns the one of [CommonLabels] that a text spells, or "".
func CommonLabel(text string) string {
	return lists.Find(CommonLabels, func(label string) bool { return strings.EqualFold(label, text) })
}

// Takes reports whether the value may be written in a place.
func (f *Field) Takes(place schema.Place) bool { return slices.Contains(f.From, place) }

// InText reports whether the value is found in the entry's text, or next to one that is.
func (f *Field) InText() bool {
	for depth := 0; f.In != nil && depth < maxFields; depth++ { // fields may be in each other
		f = f.In
	}
	return f.In == nil && f.Finds()
}

// IsTextual reports whether the value is words that may run on, and not a number, a roll or one word.
func (f *Field) IsTextual() bool {
	return f.List || f.Type == schema.TypeText || f.Type == schema.TypeProse || f.Type == schema.TypePhrase
}

// Noun is the field's label as it stands in a sentence.
func (f *Field) Noun() string {
	if f.Label != spelling.Title(f.Name) {
		return f.Label
	}
	return strings.ToLower(f.Label)
}

// reservedFields are the keys that every entry has.
var reservedFields = []string{"id", "kind", "name", "text", "url", "links", "location", "meta", Other}

// IsFieldName reports whether a field may have a name, and a rule can then speak of it.
func IsFieldName(name string) bool {
	const longest = 48 // which leaves room for a number, or the kind's name
	return variableName.MatchString(name) && len(name) <= longest && !slices.Contains(reservedFields, name) && expression.IsVariable(name)
}

func (b *builder) fieldName(block *settings.Block) string {
	block.Fit(settings.Field)
	return b.name(block, "a field", variableName, reservedFields...)
}

func (b *builder) sharedField(block *settings.Block) {
	if name := b.fieldName(block); name != "" {
		b.shared[name] = append(b.shared[name], block)
	}
}

// addFields gives a kind each listed field once. Own has the blocks that the kind itself has for them.
func (b *builder) addFields(kind *Kind, listed []settings.Text, own map[string][]*settings.Block, tooMany string) {
	for _, name := range listed {
		if kind.byName[name.Value] == nil && len(kind.All) == maxFields {
			b.tooMany(name.At, tooMany, maxFields)
		} else if kind.byName[name.Value] == nil {
			b.addField(kind, name, own)
		}
	}
}

func (b *builder) addField(kind *Kind, name settings.Text, own map[string][]*settings.Block) {
	var block *settings.Block
	for _, shared := range b.shared[name.Value] {
		// A kind keeps its field as its own file knew it, whatever else a later one calls by that name.
		if block == nil || buildsOn(shared, block) {
			block = shared.Over(block)
		} else if shared.At.Source == name.At.Source {
			block = shared
		}
	}
	if block != nil && own[name.Value] != nil && !buildsOn(own[name.Value][0], block) {
		block = nil
	}
	for _, change := range own[name.Value] {
		block = change.Over(block)
	}
	if block == nil {
		b.oneOf(name, "field", slices.Concat(slices.Sorted(maps.Keys(own)), slices.Sorted(maps.Keys(b.shared))))
		return
	}
	field := &Field{block: block, Language: b.Language, phrases: b.phrases, units: block.Strings("units"), Field: schema.Field{
		Name: name.Value, Label: cmp.Or(block.Text("label").Value, spelling.Title(name.Value)),
		Description: block.Text("description").Value, List: block.Flag("list"), Required: block.Flag("required"),
		Backlink: block.Text("backlink").Value, Prefix: block.Text("prefix").Value, Signed: block.Flag("signed"),
		Derivable: block.Text("derive").Given(),
	}}
	field.Separator = block.Text("separator").Value
	b.typeField(field)
	if len(field.units) > 0 && field.Type != schema.TypePhrase {
		field.Unit = field.units[0]
	}
	if field.Unit == "" || len(field.units) > 1 {
		field.Units = field.units
	}
	field.takes = lists.Map(block.Strings("takes"), newTaken)
	b.findField(field)
	b.amountField(field)
	b.orderField(field)
	kind.All, kind.byName[field.Name] = append(kind.All, field), field

	field.Labels = append([]string{field.Label}, block.Strings("aliases")...)
	for _, label := range field.Labels {
		if other := kind.Label(label); other != nil && other != field && slices.Contains(other.Labels, label) || CommonLabel(label) != "" {
			b.problems.Add(report.BadSetting, block.At, "a %s already has a label %s", kind.Name, report.Quote(label)).
				Advise("give this field another")
		}
		kind.byLabel[spelling.Fold(label)] = field
	}
	if spelt := spelling.Title(field.Name); kind.Label(spelt) == nil {
		kind.byLabel[spelling.Fold(spelt)] = field
	}
}

// The keys that only a field of parts has, and those that it cannot have.
var (
	partsKeys = []string{"fields", "field", "heading_optional"}
	valueKeys = []string{"find", "pattern", "in", "from", "derive"}
)

func (b *builder) typeField(field *Field) {
	block := field.block
	vocabulary, kind, named := block.Text("vocabulary"), block.Text("kind"), block.Text("type")
	field.Type = schema.TypeText
	if vocabulary.Given() {
		field.Words, field.Vocabulary, field.Type = b.vocabularyNamed(vocabulary), vocabulary.Value, schema.TypeWord
	}
	if kind.Given() {
		b.kindNamed(kind)
		field.Kind, field.Type = kind.Value, schema.TypeReference
	}
	if b.oneOf(named, "type", settings.FieldTypes) {
		field.Type = schema.Type(named.Value)
	}
	misfit := func(key, advice string) {
		b.problems.Add(report.BadSetting, cmp.Or(block.Key(key), block.At), "%s does not go with the type %s", key, field.Type).
			Advise("%s", advice)
	}
	switch t := field.Type; {
	case t == schema.TypeWord && !vocabulary.Given():
		block.Need("a field of type word", "vocabulary")
	case t == schema.TypeReference && !kind.Given():
		block.Need("a field of type reference", "kind")
	case named.Given() && named.Value != string(t):
	case vocabulary.Given() && t != schema.TypeWord && t != schema.TypePhrase:
		misfit("vocabulary", `take it out, or write type = "word" or "phrase"`)
	case kind.Given() && t != schema.TypeReference:
		misfit("kind", `take it out, or write type = "reference"`)
	case field.List && !slices.Contains([]schema.Type{schema.TypeText, schema.TypeWord, schema.TypeReference, typeDice}, t):
		misfit("list", "only texts, words and references make lists")
	case block.Value("takes") != nil && t != schema.TypePhrase:
		misfit("takes", `take it out, or write type = "phrase"`)
	case t != schema.TypeParts && block.First(partsKeys...) != "":
		misfit(block.First(partsKeys...), `take it out, or write type = "parts"`)
	case t == schema.TypeParts && block.First(valueKeys...) != "":
		misfit(block.First(valueKeys...), "take it out: parts stand under the field's label, as a heading")
	case t == typeDice:
		field.Type, field.List, field.finder.dice = schema.TypeText, true, true
	}
}

// finishField settles the places of a field, once the kind has given it its own.
func (b *builder) finishField(kind *Kind, field *Field) {
	if field.Type == schema.TypeParts {
		b.buildParts(kind, field)
		field.From = []schema.Place{schema.PlaceProse}
		return
	}
	if in := field.block.Text("in"); in.Given() {
		if field.In, field.Field.In = b.fieldNamed(kind, in), in.Value; field.In != nil && !field.Finds() {
			field.finder.named = lists.Map(field.In.Labels, func(label string) *wording { return b.wording(field, "{} "+label, false) })
		}
		field.From = append(field.From, schema.PlaceField)
	} else if field.Finds() {
		field.From = append(field.From, schema.PlaceProse)
	}
	if follows := field.block.Text("follows"); b.fieldNamed(kind, follows) != nil {
		field.Follows = follows.Value
	}
	for _, place := range field.block.Texts("from") {
		if b.oneOf(place, "place", []string{"label", "heading"}) && !field.Takes(schema.Place(place.Value)) {
			field.From = append(field.From, schema.Place(place.Value))
		}
	}
	if len(field.From) == 0 {
		field.From = []schema.Place{schema.PlaceLabel}
	}
	if len(kind.Tables) > 0 && !field.Finds() {
		field.From = append(field.From, schema.PlaceColumn)
	}
}

// namesAbout lists what an expression about entries of some kinds may mention.
func namesAbout(kinds []*Kind, extra ...string) expression.Names {
	variables := slices.Concat(extra, builtInVariables)
	for _, kind := range kinds {
		variables = append(kind.fieldNames(), variables...)
	}
	return expression.Names{Variables: variables, Words: func(variable string) (words []string) {
		for _, kind := range kinds {
			if field := kind.Field(variable); field != nil && field.Type == schema.TypeWord && !field.List {
				words = append(words, field.Words.Names()...)
			}
		}
		return words
	}}
}

func (b *builder) compileFields(kind *Kind) {
	for _, field := range kind.All {
		if field.block != nil {
			field.Derive = b.compile(field.block.Text("derive"), namesAbout([]*Kind{kind}))
			field.RequiredWhen = b.compile(field.block.Text("required_when"), namesAbout([]*Kind{kind}))
		}
	}
	visited := map[*Field]bool{}
	var visit func(*Field)
	visit = func(field *Field) {
		if field == nil || !field.Derivable || visited[field] {
			return
		}
		visited[field] = true
		if field.Derive != nil {
			for _, name := range field.Derive.Reads {
				visit(kind.Field(name))
			}
		}
		kind.Derived = append(kind.Derived, field)
	}
	for _, field := range kind.All {
		visit(field)
	}
}
