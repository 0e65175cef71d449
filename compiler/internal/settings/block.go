package settings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Block is a TOML table. Its methods report a value of the wrong type, and
// then act as if the key were not there.
type Block struct {
	At       report.Place
	problems *report.List
	order    []string
	values   map[string]*Value
	keys     map[string]report.Place
}

// A Text is a string and its place. The zero Text stands for a missing key.
type Text struct {
	Value string
	At    report.Place
}

// Given reports whether the key was there.
func (t Text) Given() bool { return t.At.Source != nil }

// Slice returns a stretch of a text with its own place, or with the place of the
// whole if the stretch is empty or is written with an escape.
func (t Text) Slice(start, end int) Text {
	part := Text{t.Value[start:end], t.At}
	if at := spelling.Locate(t.At.Source.Text[t.At.Span.Start:t.At.Span.End], t.Value[:start], part.Value); at >= 0 {
		part.At.Span = dsl.Span{Start: t.At.Span.Start + at, End: t.At.Span.Start + at + len(part.Value)}
	}
	return part
}

// Strings drops the places of texts.
func Strings(texts []Text) []string {
	return lists.Map(texts, func(text Text) string { return text.Value })
}

func (b *Block) set(key string, at report.Place, value *Value) {
	b.order = append(b.order, key)
	b.values[key], b.keys[key] = value, at
}

// Keys lists the keys in the file's order. A nil block has none.
func (b *Block) Keys() []string {
	if b == nil {
		return nil
	}
	return b.order
}

// Key returns the place of a key.
func (b *Block) Key(key string) report.Place { return b.keys[key] }

// Value returns a key's value, or nil.
func (b *Block) Value(key string) *Value { return b.values[key] }

// First returns the first of some keys that the block has, or "".
func (b *Block) First(keys ...string) string {
	return lists.Find(keys, func(key string) bool { return b.values[key] != nil })
}

// Allow reports every other key. One that is a typo for a missing key is read
// as that key, so that the typo causes nothing more.
func (b *Block) Allow(what string, keys ...string) {
	for _, key := range b.order {
		if slices.Contains(keys, key) {
			continue
		}
		problem := b.problems.Add(report.UnknownKey, b.keys[key], "%s has no key %s", what, report.Quote(key)).Suggest(key, keys)
		if meant := problem.Replacement; meant != "" && b.values[meant] == nil {
			b.values[meant], b.keys[meant] = b.values[key], b.keys[key]
		}
	}
}

// Over returns a block with the keys of b, and those of under that b lacks.
func (b *Block) Over(under *Block) *Block {
	if under == nil {
		return b
	}
	merged := &Block{At: b.At, problems: b.problems, values: map[string]*Value{}, keys: map[string]report.Place{}}
	for _, layer := range []*Block{under, b} {
		for key, value := range layer.values {
			if merged.values[key] == nil {
				merged.order = append(merged.order, key)
			}
			merged.values[key], merged.keys[key] = value, layer.keys[key]
		}
	}
	return merged
}

func (b *Block) wrongType(key string, value *Value, want, example string) *report.Problem {
	return b.problems.Add(report.BadSetting, value.whole, "%s takes %s", key, want).Advise("write it as %s", example)
}

// Text returns a key's text.
func (b *Block) Text(key string) Text {
	value := b.values[key]
	if value == nil {
		return Text{}
	}
	text, ok := value.Data.(string)
	if !ok {
		b.wrongType(key, value, "a text", key+` = "…"`)
		return Text{}
	}
	return Text{text, value.At}
}

// Need returns the text of a key that must be there, and not empty.
func (b *Block) Need(what, key string) Text {
	text := b.Text(key)
	if b.values[key] == nil || text.Given() && text.Value == "" {
		b.problems.Add(report.BadSetting, b.At, "%s needs a %s", what, key).Advise(`add a line %s = "…"`, key)
		return Text{}
	}
	return text
}

// Flag returns a key's true or false.
func (b *Block) Flag(key string) bool {
	value := b.values[key]
	if value == nil {
		return false
	}
	flag, ok := value.Data.(bool)
	if !ok {
		text, _ := value.Data.(string)
		meant := map[string]string{"true": "true", "yes": "true", "false": "false", "no": "false"}[strings.ToLower(text)]
		problem := b.wrongType(key, value, "true or false", key+" = "+cmp.Or(meant, "true")+", with no quotation marks")
		problem.Replacement, problem.Certain = meant, meant != ""
	}
	return flag
}

// List returns a key's items. A single value is a list of one.
func (b *Block) List(key string) []*Value { return b.values[key].Items() }

// Items returns the items of a list, or the value alone.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	if items, ok := v.Data.([]*Value); ok {
		return items
	}
	return []*Value{v}
}

// Texts returns a key's list of texts.
func (b *Block) Texts(key string) []Text { return b.texts(key, b.List(key)) }

// Strings is [Block.Texts] without their places.
func (b *Block) Strings(key string) []string { return Strings(b.Texts(key)) }

// Rows returns a key's list of lists of texts.
func (b *Block) Rows(key string) [][]Text {
	return lists.Map(b.List(key), func(row *Value) []Text { return b.texts(key, row.Items()) })
}

func (b *Block) texts(key string, items []*Value) []Text {
	var texts []Text
	for _, item := range items {
		if text, ok := item.Data.(string); ok {
			texts = append(texts, Text{text, item.At})
		} else {
			b.wrongType(key, item, "texts", `["…", "…"]`)
		}
	}
	return texts
}

// Blocks returns the [[key]] blocks.
func (b *Block) Blocks(key string) []*Block {
	var blocks []*Block
	for _, item := range b.List(key) {
		if block, ok := item.Data.(*Block); ok {
			blocks = append(blocks, block)
		} else {
			b.wrongType(key, item, "blocks", "a line [["+key+"]], with its keys under it")
		}
	}
	return blocks
}

// Pairs returns the block of key = { a = b }, or nil.
func (b *Block) Pairs(key string) *Block {
	value := b.values[key]
	if value == nil {
		return nil
	}
	block, ok := value.Data.(*Block)
	if !ok {
		b.wrongType(key, value, "pairs", key+` = { name = "value" }`)
	}
	return block
}
