package system

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// A book's block adds to its base's block of the same name, unless it contradicts that one.
// Then the book's wins: the base's is left out, with whatever relies on it.

// A File is one system.toml of a chain of books.
type File struct {
	*settings.Block
	// HasEntries says that the book's chapters are read too, so that nothing may be left out that they are written in.
	HasEntries bool
}

// Override takes out of each file what a later one contradicts. It returns the blocks whose "extends = true" prevented that.
func Override(files []File) (extending []*settings.Block) {
	for i, own := range files {
		for _, base := range files[:i] {
			o := overrider{own: own.Block, base: base, gone: map[string]bool{}}
			o.run()
			extending = append(extending, o.extending...)
		}
	}
	return extending
}

type overrider struct {
	own  *settings.Block
	base File
	// gone has the names of the base's kinds, tables and formulas that are left out.
	gone      map[string]bool
	extending []*settings.Block
}

func nameOf(block *settings.Block) string { return block.Text("name").Value }

func named(blocks []*settings.Block, name string) []*settings.Block {
	return lists.Filter(blocks, func(block *settings.Block) bool { return nameOf(block) == name })
}

// wins reports whether a block that contradicts the base's takes its place.
func (o *overrider) wins(own *settings.Block, contradicts bool) bool {
	if contradicts && own.Flag("extends") {
		o.extending = append(o.extending, own)
		return false
	}
	return contradicts
}

func (o *overrider) run() {
	always := func(_, _ *settings.Block) bool { return true }
	for _, sort := range []struct {
		keys        []string
		contradicts func(own, base *settings.Block) bool
	}{
		{[]string{"kind"}, o.kindContradicts}, {[]string{"table"}, tableContradicts}, {[]string{"view"}, viewContradicts},
		{[]string{"formula", "calculator"}, always}, // a chapter places a formula as it does a calculator
		{[]string{"roll"}, always}, {[]string{"rule"}, always}, {[]string{"preset"}, always},
	} {
		owns := slices.Concat(lists.Map(sort.keys, o.own.Blocks)...)
		for _, key := range sort.keys {
			drop(o.base.Block, key, func(base *settings.Block) bool {
				isNamed := key == "kind" || key == "table" || key == "formula" // by other blocks
				if isNamed && key != "kind" && o.base.HasEntries && o.kindsMention(nameOf(base)) {
					return false
				}
				wins := func(own *settings.Block) bool { return o.wins(own, sort.contradicts(own, base)) }
				lost := slices.ContainsFunc(named(owns, nameOf(base)), wins)
				if lost && isNamed {
					o.gone[nameOf(base)] = true
				}
				return lost
			})
		}
	}
	o.dropReliant()
	o.unlinkRolls()
	for _, kind := range o.base.Blocks("kind") {
		o.overrideFields(kind)
	}
}

func (o *overrider) kindsMention(name string) bool {
	return slices.ContainsFunc(slices.Concat(o.base.Blocks("kind"), o.base.Blocks("field")), func(block *settings.Block) bool {
		return mentionsAny(block, map[string]bool{name: true})
	})
}

// kindContradicts reports whether a book's kind has its own idea of a field that the base's
// requires, or has fields of its own and keeps its entries in a sort of place that the base's does not.
func (o *overrider) kindContradicts(own, base *settings.Block) bool {
	fields := fieldsOf(o.own, own)
	elsewhere := func(key string) bool { return own.Value(key) != nil && base.Value(key) == nil }
	required := func(field *settings.Block) bool { return field.Flag("required") && o.contradicted(field, fields) }
	return !o.base.HasEntries &&
		(fields != nil && (elsewhere("section") || elsewhere("table")) || slices.ContainsFunc(fieldsOf(o.base.Block, base), required))
}

func tableContradicts(own, base *settings.Block) bool {
	return own.Value("columns") != nil && !slices.Equal(own.Strings("columns"), base.Strings("columns"))
}

// viewContradicts reports whether a book's view takes a name that the base's has, or lists entries where that one runs a fight.
func viewContradicts(own, base *settings.Block) bool {
	variables := func(view *settings.Block) []string {
		return lists.Map(slices.Concat(view.Blocks("choice"), view.Blocks("number"), view.Blocks("tracker"), view.Blocks("count")), nameOf)
	}
	taken := variables(base)
	if base.Value("number") != nil || base.Value("tracker") != nil {
		taken = append(taken, sheetVariables...)
	}
	return base.Value("roster") != nil && own.Value("list") != nil ||
		slices.ContainsFunc(variables(own), func(name string) bool { return slices.Contains(taken, name) })
}

// fieldsOf returns a kind's fields as one file declares them, each with the keys of the shared field that it builds on.
func fieldsOf(file, kind *settings.Block) (fields []*settings.Block) {
	listed := map[string]bool{}
	mentions(kind, func(name string) { listed[name] = true })
	for _, field := range kind.Blocks("field") {
		for _, shared := range named(file.Blocks("field"), nameOf(field)) {
			field = field.Over(shared)
		}
		fields, listed[nameOf(field)] = append(fields, field), false
	}
	return append(fields, lists.Filter(file.Blocks("field"), func(shared *settings.Block) bool { return listed[nameOf(shared)] })...)
}

// contradicted reports whether one of a book's fields holds something else than a base's field of its name, or takes that one's label.
func (o *overrider) contradicted(base *settings.Block, fields []*settings.Block) bool {
	return slices.ContainsFunc(fields, func(own *settings.Block) bool {
		if nameOf(own) == nameOf(base) {
			return o.wins(own, holdsOtherwise(own, base))
		}
		return slices.ContainsFunc(labelsOf(own), func(label string) bool { return slices.Contains(labelsOf(base), label) })
	})
}

// holdsOtherwise reports whether a field's block says that it holds something else than another's does. A name alone declares a text.
func holdsOtherwise(own, base *settings.Block) bool {
	if !slices.ContainsFunc(own.Keys(), func(key string) bool { return key != "name" && key != "description" && key != "extends" }) {
		return base.First("type", "vocabulary", "kind", "list", "find", "pattern", "in") != ""
	}
	differs := func(key string) bool { return own.Value(key) != nil && own.Text(key).Value != base.Text(key).Value }
	implied := own.Text("type").Value == "word" && base.Value("vocabulary") != nil ||
		own.Text("type").Value == "text" && base.First("type", "vocabulary", "kind") == ""
	return differs("vocabulary") || differs("kind") || differs("type") && !implied ||
		own.Value("list") != nil && own.Flag("list") != base.Flag("list")
}

func labelsOf(field *settings.Block) []string {
	spelt := spelling.Title(nameOf(field))
	return lists.Map(append(field.Strings("aliases"), cmp.Or(field.Text("label").Value, spelt)), spelling.Fold)
}

// dropReliant takes out the base's blocks that mention what is gone, and those that mention them.
func (o *overrider) dropReliant() {
	if len(o.gone) == 0 {
		return
	}
	for more := true; more; {
		more = false
		drop(o.base.Block, "formula", func(formula *settings.Block) bool {
			relies := mentionsAny(formula, o.gone)
			if relies {
				o.gone[nameOf(formula)], more = true, true
			}
			return relies
		})
	}
	for _, key := range []string{"roll", "calculator", "rule", "preset"} {
		drop(o.base.Block, key, func(block *settings.Block) bool { return mentionsAny(block, o.gone) })
	}
	drop(o.base.Block, "view", func(view *settings.Block) (relies bool) {
		view.Walk(func(key, text string) {
			if !slices.Contains([]string{"name", "title", "label", "description", "text"}, key) {
				relies = relies || slices.ContainsFunc(identifier.FindAllString(text, -1), func(name string) bool { return o.gone[name] })
			}
		})
		return relies
	})
}

// unlinkRolls takes a roll off a sheet's button if the book's own roll of that name may lack what the button fills or reads.
func (o *overrider) unlinkRolls() {
	for _, view := range o.base.Blocks("view") {
		view.Each(func(button *settings.Block) {
			if button.Value("roll") == nil || o.own.Value("roll") == nil {
				return
			}
			for _, roll := range named(o.own.Blocks("roll"), button.Text("roll").Value) {
				inputs := lists.Map(roll.Blocks("input"), nameOf)
				lacks := func(key string) bool { return !slices.Contains(inputs, key) }
				if button.Value("after") != nil || slices.ContainsFunc(button.Pairs("given").Keys(), lacks) {
					for _, key := range []string{"roll", "given", "roll_when", "at_once", "after"} {
						button.Delete(key)
					}
				}
			}
		})
	}
}

// overrideFields takes the contradicted fields out of a kind that stays, but for those that its entries' heads and lines are made of.
func (o *overrider) overrideFields(kind *settings.Block) {
	var fields []*settings.Block
	for _, own := range named(o.own.Blocks("kind"), nameOf(kind)) {
		fields = append(fields, fieldsOf(o.own, own)...)
	}
	laidOut := slices.Concat(kind.Strings("head"), kind.Strings("stat_line"), settings.Strings(slices.Concat(kind.Rows("stat_block")...)))
	for _, line := range kind.Blocks("line") {
		mentions(line, func(name string) { laidOut = append(laidOut, name) })
	}
	gone := map[string]bool{}
	for count := -1; count < len(gone); {
		count = len(gone)
		for _, field := range fieldsOf(o.base.Block, kind) {
			kept := field.Flag("required") || slices.Contains(laidOut, nameOf(field))
			if !kept && (o.contradicted(field, fields) || mentionsAny(field, gone) || mentionsAny(field, o.gone)) {
				gone[nameOf(field)] = true
			}
		}
	}
	drop(kind, "field", func(field *settings.Block) bool { return gone[nameOf(field)] })
	for _, key := range []string{"fields", "columns", "filters", "compare"} {
		kind.Drop(key, func(item *settings.Value) bool {
			name, _ := item.Data.(string)
			if comparison, ok := item.Data.(*settings.Block); ok {
				name = comparison.Text("field").Value
			}
			return gone[name]
		})
	}
	for _, view := range o.base.Blocks("view") {
		forgetFields(view, gone)
	}
	for _, key := range []string{"rule", "preset"} {
		drop(o.base.Block, key, func(block *settings.Block) bool {
			return slices.Contains(block.Strings("kind"), nameOf(kind)) && mentionsAny(block, gone)
		})
	}
}

var entryMember = lazy.Regexp(`\bit\.([\pL\pN_]+)`)

// forgetFields takes out of a view the blocks that read some fields of an entry, and the dice that it would throw for those.
func forgetFields(view *settings.Block, gone map[string]bool) {
	reads := func(block *settings.Block) bool {
		return slices.ContainsFunc(block.Keys(), func(key string) bool {
			text, _ := block.Value(key).Data.(string)
			return slices.ContainsFunc(entryMember.FindAllStringSubmatch(text, -1), func(member []string) bool { return gone[member[1]] })
		})
	}
	view.Each(func(block *settings.Block) {
		for name := range gone {
			if throws := block.Pairs("throws"); throws != nil {
				throws.Delete(name)
			}
		}
		for _, key := range block.Keys() {
			drop(block, key, reads)
		}
	})
}

// drop takes out the blocks of a key that a function picks.
func drop(parent *settings.Block, key string, picks func(*settings.Block) bool) {
	parent.Drop(key, func(item *settings.Value) bool {
		block, isBlock := item.Data.(*settings.Block)
		return isBlock && picks(block)
	})
}

// These keys hold names or expressions. Any other holds them only within braces.
var (
	namingKeys = strings.Fields("vocabulary kind in follows at each group when check expect derive required_when expression " +
		"fields head stat_line stat_block parameters columns ask count sides keep lowest bonus")
	inBraces   = lazy.Regexp(`\{[^{}]*\}`)
	identifier = lazy.Regexp(`[\pL\pN_]+(?:-\pL[\pL\pN_]*)*`)
)

func mentions(block *settings.Block, visit func(name string)) {
	block.Walk(func(key, text string) {
		if key == "columns" {
			text = VariableName(text)
		} else if !slices.Contains(namingKeys, key) {
			text = strings.Join(inBraces.FindAllString(text, -1), " ")
		}
		for _, name := range identifier.FindAllString(text, -1) {
			visit(name)
		}
	})
}

func mentionsAny(block *settings.Block, names map[string]bool) (found bool) {
	if len(names) > 0 {
		mentions(block, func(name string) { found = found || names[name] })
	}
	return found
}

// buildsOn reports whether a kind's own block for a field changes the shared field of that name, or is another field.
func buildsOn(own, shared *settings.Block) bool {
	return own.At.Source == shared.At.Source || own.Flag("extends") || !holdsOtherwise(own, shared)
}
