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

// A game grows after books have been written for it, and one of those may have
// its own "monster" or "damage". So a block that says gained = true gives way.

var topKeys = []string{"vocabulary", "table", "field", "kind", "formula", "roll", "calculator", "rule", "preset"}

// Yield takes out of each file the gained blocks whose names a later file
// declares for itself, and the gained blocks that mention those.
func Yield(files []*settings.Block) {
	for i, file := range files {
		if later := files[i+1:]; len(later) > 0 {
			gone := yieldBlocks(file, later)
			yieldFields(file, later, gone)
			yieldViews(file, later, gone)
		}
	}
}

func nameOf(block *settings.Block) string { return block.Text("name").Value }

// declared lists the blocks of a key that are the files' own, and no additions to a gained one.
func declared(files []*settings.Block, key string) (own []*settings.Block) {
	for _, file := range files {
		own = append(own, slices.DeleteFunc(file.Blocks(key), func(block *settings.Block) bool { return block.Flag("extends") })...)
	}
	return own
}

// yieldBlocks returns the names that are gone.
func yieldBlocks(file *settings.Block, later []*settings.Block) map[string]bool {
	own := map[string][]string{}
	for _, key := range topKeys {
		own[key] = lists.Map(declared(later, key), nameOf)
	}
	// A vocabulary that the later files make no use of only adds words.
	used := map[string]bool{}
	for _, file := range later {
		mentions(file, func(name string) { used[name] = true })
	}
	words := slices.DeleteFunc(own["vocabulary"], func(name string) bool { return !used[name] })
	// Kinds and vocabularies both name types in the Go table.
	own["kind"], own["vocabulary"] = slices.Concat(own["kind"], words), slices.Concat(own["kind"], words)
	// A chapter places a formula as it does a calculator.
	own["formula"], own["calculator"] = slices.Concat(own["formula"], own["calculator"]), slices.Concat(own["formula"], own["calculator"])

	gone := map[string]bool{}
	for count := -1; count < len(gone); {
		count = len(gone)
		for _, key := range topKeys {
			drop(file, key, func(block *settings.Block) bool {
				// A parameter or a column that is named as a vocabulary holds its words.
				typed := lists.Map(settings.Strings(slices.Concat(block.Texts("parameters"), block.Texts("columns"))), VariableName)
				captured := key != "kind" && slices.ContainsFunc(typed, func(name string) bool { return slices.Contains(words, name) })
				yields := slices.Contains(own[key], nameOf(block)) || captured || mentionsAny(block, gone)
				if yields && !slices.Contains([]string{"roll", "calculator", "rule", "preset"}, key) {
					gone[nameOf(block)] = true
				}
				return yields
			})
		}
	}
	return gone
}

// yieldFields does the same for the gained fields of kinds that stay.
func yieldFields(file *settings.Block, later []*settings.Block, goneAbove map[string]bool) {
	for _, kind := range file.Blocks("kind") {
		own, gone := ownLabels(later, nameOf(kind)), map[string]bool{}
		for count := -1; count < len(gone); {
			count = len(gone)
			drop(kind, "field", func(field *settings.Block) bool {
				taken := slices.ContainsFunc(labelsOf(field), func(label string) bool { return own[label] })
				yields := taken || mentionsAny(field, gone) || mentionsAny(field, goneAbove)
				if yields {
					gone[nameOf(field)] = true
				}
				return yields
			})
		}
		for _, key := range []string{"fields", "columns", "filters", "compare"} {
			kind.Drop(key, func(item *settings.Value) bool {
				name, _ := item.Data.(string)
				if comparison, ok := item.Data.(*settings.Block); ok {
					name = comparison.Text("field").Value
				}
				return gone[name]
			})
		}
		for _, key := range []string{"rule", "preset"} {
			drop(file, key, func(block *settings.Block) bool {
				return slices.Contains(block.Strings("kind"), nameOf(kind)) && mentionsAny(block, gone)
			})
		}
	}
}

// yieldViews takes out a gained view where the book has its own of that name, or
// for the same entries. What a view has only gained stays, unless a name is taken.
func yieldViews(file *settings.Block, later []*settings.Block, gone map[string]bool) {
	kindsOf := func(view *settings.Block) []string {
		return lists.Map(view.Blocks("list"), func(list *settings.Block) string { return list.Text("kind").Value })
	}
	old := lists.Map(slices.DeleteFunc(file.Blocks("view"), func(view *settings.Block) bool { return view.Flag("gained") }), nameOf)
	drop(file, "view", func(view *settings.Block) bool {
		needsGone := false
		view.Walk(func(key, text string) {
			if !slices.Contains([]string{"title", "label", "description", "text"}, key) {
				needsGone = needsGone || slices.ContainsFunc(identifier.FindAllString(text, -1), func(name string) bool { return gone[name] })
			}
		})
		return needsGone || slices.ContainsFunc(declared(later, "view"), func(own *settings.Block) bool {
			if !slices.Contains(old, nameOf(view)) {
				return nameOf(own) == nameOf(view) || overlap(kindsOf(own), kindsOf(view))
			}
			variables := lists.Map(slices.Concat(view.Blocks("choice"), view.Blocks("number"), view.Blocks("tracker"), view.Blocks("count")), nameOf)
			return nameOf(own) == nameOf(view) && overlap(lists.Map(own.Blocks("choice"), nameOf), append(variables, sheetVariables...))
		})
	})
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// ownLabels has the folded names and labels of the fields that files give a kind.
func ownLabels(files []*settings.Block, kind string) map[string]bool {
	own := map[string]bool{}
	for _, file := range files {
		for _, block := range file.Blocks("kind") {
			if nameOf(block) != kind {
				continue
			}
			listed := map[string]bool{}
			mentions(block, func(name string) { listed[name] = true })
			shared := slices.DeleteFunc(declared(files, "field"), func(field *settings.Block) bool { return !listed[nameOf(field)] })
			for _, field := range append(declared([]*settings.Block{block}, "field"), shared...) {
				for _, label := range labelsOf(field) {
					own[label] = true
				}
			}
		}
	}
	return own
}

func labelsOf(field *settings.Block) []string {
	spelt := spelling.Title(nameOf(field))
	return lists.Map(append(field.Strings("aliases"), spelt, cmp.Or(field.Text("label").Value, spelt)), spelling.Fold)
}

// drop takes out the gained blocks of a key that a function picks.
func drop(parent *settings.Block, key string, picks func(*settings.Block) bool) {
	parent.Drop(key, func(item *settings.Value) bool {
		block, isBlock := item.Data.(*settings.Block)
		return isBlock && block.Flag("gained") && picks(block)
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

// shares reports whether a kind's own block for a field builds on the shared one
// of that name. It does not where the two only chance to meet, since one of them
// was gained and the other is a book's.
func shares(kind *Kind, own, shared *settings.Block) bool {
	gained := kind.blocks[0].Flag("gained")
	switch {
	case own.At.Source == shared.At.Source || own.Flag("extends"):
		return true
	case shared.Flag("gained"):
		return gained
	}
	return !own.Flag("gained") && (!gained || own.At.Source != kind.blocks[0].At.Source)
}
