package reshape

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
	"github.com/rulewright/rulewright/schema"
)

// A Holding says what a field holds. It is editor.Holding, which describes its parts.
type Holding struct {
	Type     schema.Type
	List     bool
	Words    []string
	Kind     string
	Unit     string
	Required bool
}

// HoldingOf returns what a field holds now.
func HoldingOf(field *system.Field) Holding {
	holds := Holding{Type: field.Type, List: field.List, Kind: field.Kind, Unit: field.Unit, Required: field.Required}
	if field.Words != nil {
		holds.Words = field.Words.Names()
	}
	return holds
}

var (
	formTypes = []schema.Type{
		schema.TypeText, schema.TypeProse, schema.TypeNumber, schema.TypeDecimal, schema.TypeFlag,
		schema.TypeWord, schema.TypePhrase, schema.TypeReference, schema.TypeRoll,
	}
	// The other keys say that a field has one of these types. They are also those that make lists.
	plainTypes = []schema.Type{schema.TypeText, schema.TypeWord, schema.TypeReference}
)

func isNumber(t schema.Type) bool { return t == schema.TypeNumber || t == schema.TypeDecimal }

// keysOf returns the keys that must change for a field to hold something else. One whose value is nil is to be taken out.
func (f *File) keysOf(holds Holding, kind *system.Kind, old *system.Field, name string) (keys tomledit.Table, err error) {
	set := func(key string, value any, wanted bool) {
		if !wanted {
			value = nil
		}
		keys = append(keys, tomledit.Pair{Key: key, Value: value})
	}
	drop := func(names ...string) {
		for _, key := range names {
			set(key, nil, false)
		}
	}
	holds.List = holds.List && slices.Contains(plainTypes, holds.Type)
	inLine := old.Takes(schema.PlaceHead) || old.Takes(schema.PlaceStatLine)
	switch {
	case holds.Type == old.Type && holds.List == old.List:
	case !slices.Contains(formTypes, holds.Type):
		return nil, fmt.Errorf("a field cannot be given the type %q here", holds.Type)
	case old.Type == schema.TypeParts:
		return nil, fmt.Errorf("%s holds named pieces of the text, and can hold nothing else", old.Label)
	case inLine && (holds.Type == schema.TypeProse || holds.List && holds.Type != schema.TypeText):
		return nil, fmt.Errorf("%s stands in the heading or the line under it, where only one value or several plain texts fit", old.Label)
	default:
		set("type", string(holds.Type), !slices.Contains(plainTypes, holds.Type))
		set("list", true, holds.List)
		set("separator", ",", holds.List && holds.Type == schema.TypeText && !inLine)
		set("takes", []string{"span", "distance", "limit"}, holds.Type == schema.TypePhrase && inLine)
		if !isNumber(holds.Type) {
			drop("prefix", "signed", "units")
		}
		if holds.Type != schema.TypeWord && holds.Type != schema.TypePhrase {
			drop("vocabulary")
		}
		if holds.Type != schema.TypeReference {
			drop("kind", "backlink")
		}
	}
	switch unit := letters.OneLine(holds.Unit); {
	case holds.Type == schema.TypeReference && f.Game.Kind(holds.Kind) == nil:
		return nil, errors.New("choose the kind of entry that it names")
	case holds.Type == schema.TypeReference && holds.Kind != old.Kind:
		set("kind", holds.Kind, true)
	case isNumber(holds.Type) && (unit != old.Unit || old.Type == schema.TypePhrase):
		set("units", []string{unit}, unit != "")
	case holds.Type == schema.TypeWord:
		vocabulary, err := f.setWords(holds.Words, kind, old, name)
		if set("vocabulary", vocabulary, true); err != nil {
			return nil, err
		}
	}
	if holds.Required != old.Required {
		set("required", true, holds.Required)
	}
	return keys, nil
}

// setWords gives a field's vocabulary some words, or makes one that has them. It returns its name.
func (f *File) setWords(typed []string, kind *system.Kind, old *system.Field, field string) (string, error) {
	seen := map[string]bool{"": true}
	words := lists.Filter(lists.Map(typed, letters.OneLine), func(word string) bool {
		isNew := !seen[spelling.Fold(word)]
		seen[spelling.Fold(word)] = true
		return isNew
	})
	if words == nil {
		return "", errors.New("give the words that it may be")
	}
	name := old.Vocabulary
	if name == "" {
		isFree := func(name string) bool { return system.IsKindName(name) && f.Game.Vocabulary(name) == nil }
		name = freeName(kind.Name+"-"+strings.ReplaceAll(field, "_", "-"), "words", "-", isFree)
	}
	switch own := named(f.root, "vocabulary", name); {
	case old.Words != nil && slices.Equal(words, old.Words.Names()):
	case own == nil:
		f.root.Append("vocabulary", tomledit.Table{{Key: "name", Value: name}, {Key: "words", Value: words}})
	default:
		own[0].Set("words", words)
	}
	return name, nil
}

// Retype changes what a field holds. A rule that reads it is turned off, unless it compares as it did.
func (f *File) Retype(kind *system.Kind, field *system.Field, holds Holding) error {
	if !f.OwnsField(kind, field) {
		return notOwn(field.Label)
	}
	before, mentions := f.vocabulariesInUse(), f.mentionsOf(field.Name, f.Sharing(kind, field))
	keys, err := f.keysOf(holds, kind, field, field.Name)
	if err != nil {
		return err
	}
	blocks := f.declarations(kind, field)
	for _, pair := range keys {
		holder := blocks[0]
		if pair.Key == "required" { // which is for this kind alone, if it has a block
			holder = blocks[len(blocks)-1]
		}
		for _, block := range blocks {
			if block != holder || pair.Value == nil {
				block.Get(pair.Key).Remove()
			}
		}
		if pair.Value != nil {
			holder.Set(pair.Key, pair.Value)
		}
	}
	if holds.Type == field.Type && holds.List == field.List && (holds.Kind == field.Kind || holds.Type != schema.TypeReference) {
		return nil
	}
	if !isNumber(holds.Type) || !isNumber(field.Type) {
		f.turnOff(mentions)
		f.dropDerivations(mentions, field)
	}
	return f.prune(before, func(doomed *tomledit.Node) bool { // the entries must still be read
		return !slices.Contains([]string{"head", "stat_line", "field", "line"}, doomed.Holder().Key) || doomed.Parent.Holder().Key == "compare"
	})
}

// dropDerivations takes out the expressions that work a field out, or work another out from it.
func (f *File) dropDerivations(mentions []mention, field *system.Field) {
	for _, m := range mentions {
		block := m.node.Parent
		if derive := block.Get("derive"); derive != nil && (m.node == derive || m.node.Key == "name" && nameOf(block) == field.Name) {
			f.dropped = append(f.dropped, "the way to work out "+describe(block))
			derive.Remove()
		}
	}
}
