package reshape

import (
	"fmt"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
)

// guessed is the comment beside a field that was learned from a book which gives it no label.
const guessed = "this name is a guess"

// declarations returns the blocks that make up a kind's field. A shared one comes first.
func (f *File) declarations(kind *system.Kind, field *system.Field) []*tomledit.Node {
	blocks := named(f.root, "field", field.Name)
	for _, block := range named(f.root, "kind", kind.Name) {
		blocks = append(blocks, named(block, "field", field.Name)...)
	}
	return blocks
}

// OwnsField reports whether the file declares a field, and does not only add to it.
func (f *File) OwnsField(kind *system.Kind, field *system.Field) bool {
	base := f.Base.Kind(kind.Name)
	return (base == nil || base.Field(field.Name) == nil) && f.declarations(kind, field) != nil
}

// IsGuess reports whether a field still has the name that was guessed for it.
func (f *File) IsGuess(kind *system.Kind, field *system.Field) bool {
	return slices.ContainsFunc(f.declarations(kind, field), func(block *tomledit.Node) bool { return block.Remark() == guessed })
}

// Sharing returns the kinds that a change to a kind's field holds for.
func (f *File) Sharing(kind *system.Kind, field *system.Field) []*system.Kind {
	if named(f.root, "field", field.Name) == nil {
		return []*system.Kind{kind}
	}
	return f.sharers(field.Name)
}

// checkLabel refuses a label by which another field of some kinds is known.
func checkLabel(typed string, kinds []*system.Kind, own string) (string, error) {
	label, err := tidy(typed, "a field")
	if system.CommonLabel(label) != "" {
		return "", fmt.Errorf("every entry may have a line %s already: choose another name", report.Quote(system.CommonLabel(label)))
	}
	for _, kind := range kinds {
		if other := kind.Label(label); other != nil && other.Name != own {
			return "", fmt.Errorf("%s already means the field %s: choose another name", report.Quote(label), other.Label)
		}
	}
	return label, err
}

// isFreeField reports whether a name can be given to a field of some kinds.
func (f *File) isFreeField(name string, kinds []*system.Kind) bool {
	has := func(kind *system.Kind) bool { return kind.Field(name) != nil }
	return system.IsFieldName(name) && named(f.root, "field", name) == nil &&
		!slices.ContainsFunc(kinds, has) && !slices.Contains([]string{"it", "group", "earlier", "expected"}, name)
}

// AddField adds a field that is written as a labelled line, and returns its name.
func (f *File) AddField(kind *system.Kind, label string, holds Holding) (string, error) {
	kinds := []*system.Kind{kind}
	label, err := checkLabel(label, kinds, "")
	if err != nil {
		return "", err
	}
	name := freeName(system.VariableName(label), "field", "_", func(name string) bool { return f.isFreeField(name, kinds) })
	block := tomledit.Table{{Key: "name", Value: name}}
	if label != spelling.Title(name) {
		block = append(block, tomledit.Pair{Key: "label", Value: label})
	}
	keys, err := f.keysOf(holds, kind, &system.Field{}, name)
	if err != nil {
		return "", err
	}
	block = append(block, lists.Filter(keys, func(pair tomledit.Pair) bool { return pair.Value != nil })...)
	if own := named(f.root, "kind", kind.Name); own != nil {
		own[len(own)-1].Append("field", block)
	} else {
		f.root.Append("kind", tomledit.Table{{Key: "name", Value: kind.Name}, {Key: "field", Value: []any{block}}})
	}
	return name, nil
}

// RenameField gives a field another label, and returns its new name. The labels that the chapters print stay as its aliases.
func (f *File) RenameField(kind *system.Kind, field *system.Field, label string) (string, error) {
	if !f.OwnsField(kind, field) {
		return "", notOwn(field.Label)
	}
	kinds := f.Sharing(kind, field)
	label, err := checkLabel(label, kinds, field.Name)
	if err != nil {
		return "", err
	}
	name, mentions := system.VariableName(label), f.mentionsOf(field.Name, kinds)
	if !f.isFreeField(name, kinds) || f.isTied(mentions, name, kinds) {
		name = field.Name
	}
	blocks, rules := f.declarations(kind, field), f.rulesAt(mentions)
	for _, m := range mentions {
		block := m.node.Parent
		if m.node.Key != "name" || block.Holder().Key != "field" {
			continue
		}
		// Another kind may have its own label for a shared field.
		isRelabelled := block == blocks[0] || slices.Contains(blocks, block) && block.Get("label") != nil
		if isRelabelled {
			setUnless(block, "label", label, spelling.Title(name), "name")
		}
		if isRelabelled || block.Get("aliases") != nil || block.Get("label") != nil {
			addAliases(block, lists.Filter([]string{field.Label, spelling.Title(field.Name)}, f.isPrinted), label, block.Get("label").Text())
		}
		if block.Remark() == guessed {
			block.RemoveRemark()
		}
	}
	rename(mentions, name)
	f.reword(rules, map[string]string{field.Label: label})
	// A rule that was turned off since it no longer fits may read a name that was only this field's.
	return name, f.prune(nil, func(doomed *tomledit.Node) bool { return doomed.Get("off").Text() == "true" })
}

// isPrinted reports whether a label is in a chapter, or among the columns by which a kind's table is known.
func (f *File) isPrinted(label string) bool {
	for _, kind := range f.Game.Kinds {
		for _, table := range kind.Tables {
			if slices.Contains(lists.Map(table.Columns, spelling.Fold), spelling.Fold(label)) {
				return true
			}
		}
	}
	return f.Prints(label)
}

// isTied reports whether a field must keep its name whatever its label is: a rule reads
// another kind's field by the old name or the new one, or the field fills a sheet's number of its name.
func (f *File) isTied(mentions []mention, name string, kinds []*system.Kind) bool {
	old := mentions[0].name
	for _, m := range mentions {
		for _, kind := range m.of {
			if !slices.Contains(kinds, kind) && (kind.Field(old) != nil || kind.Field(name) != nil) {
				return true
			}
		}
	}
	for _, view := range f.root.Items("view") {
		fills := func(kind *system.Kind) bool {
			return slices.Contains(slices.Concat(textsOf(view, "opens_from"), textsOf(view, "roster")), kind.Name)
		}
		variables := lists.Map(slices.Concat(view.Items("choice"), view.Items("number")), nameOf)
		if slices.ContainsFunc(kinds, fills) && (slices.Contains(variables, old) || slices.Contains(variables, name)) {
			return true
		}
	}
	return false
}

// DropField takes a field from one kind.
func (f *File) DropField(kind *system.Kind, field *system.Field) error {
	if !f.OwnsField(kind, field) {
		return notOwn(field.Label)
	}
	before := f.vocabulariesInUse()
	for _, m := range f.mentionsOf(field.Name, []*system.Kind{kind}) {
		top := m.top()
		switch key := m.node.Holder().Key; {
		case m.node.Removed():
		case top.Holder().Key == "rule" && len(top.Items("kind")) > 1:
			for _, item := range top.Items("kind") {
				if item.Text() == kind.Name {
					item.Remove()
				}
			}
		case top.Holder().Key == "rule" && top.Get("kind").Values()[0].Text() == kind.Name:
			f.remove(top)
		case top.Holder().Key == "kind" && key == "name":
			m.node.Parent.Remove()
		case top.Holder().Key == "kind" && slices.Contains(listsOfNames, key):
			f.removeItem(m.node)
		}
	}
	return f.prune(before, func(*tomledit.Node) bool { return true })
}
