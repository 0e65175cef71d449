package reshape

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
)

// OwnsKind reports whether the file declares a kind, and does not only add to it.
func (f *File) OwnsKind(kind *system.Kind) bool { return f.Base.Kind(kind.Name) == nil }

// callKind checks what a kind is to be called, and returns that with its name. The kind is nil for a new one.
func (f *File) callKind(kind *system.Kind, typed, typedPlural string) (name, title, plural string, err error) {
	if title, err = tidy(typed, "a kind"); err != nil {
		return "", "", "", err
	}
	if plural, err = tidy(cmp.Or(letters.OneLine(typedPlural), system.Plural(title)), "a kind's plural"); err != nil {
		return "", "", "", err
	}
	for _, other := range f.Game.Kinds {
		if other != kind && (spelling.Fold(other.Title) == spelling.Fold(title) || spelling.Fold(other.Plural) == spelling.Fold(plural)) {
			return "", "", "", fmt.Errorf("the game has %s already: choose another name", report.Quote(other.Plural))
		}
	}
	name = freeName(spelling.Slug(title), "entry", "-", func(name string) bool {
		return system.IsKindName(name) && (f.Game.Kind(name) == nil || f.Game.Kind(name) == kind)
	})
	return name, title, plural, nil
}

// AddKind adds a kind whose entries are the headings under one of its own, which is its plural unless it is given. It returns its name.
func (f *File) AddKind(title, plural, heading string) (string, error) {
	name, title, plural, err := f.callKind(nil, title, plural)
	if err != nil {
		return "", err
	}
	block := tomledit.Table{{Key: "name", Value: name}}
	if title != spelling.Title(name) {
		block = append(block, tomledit.Pair{Key: "title", Value: title})
	}
	if plural != system.Plural(title) {
		block = append(block, tomledit.Pair{Key: "plural", Value: plural})
	}
	f.root.Append("kind", append(block, tomledit.Pair{Key: "section", Value: []string{cmp.Or(letters.OneLine(heading), plural)}}))
	return name, nil
}

// RenameKind returns the kind's new name. What the chapters call it by stays as its aliases.
func (f *File) RenameKind(kind *system.Kind, title, plural string) (string, error) {
	if !f.OwnsKind(kind) {
		return "", notOwn(kind.Plural)
	}
	name, title, plural, err := f.callKind(kind, title, plural)
	if err != nil {
		return "", err
	} else if title == kind.Title {
		name = kind.Name
	}
	blocks := named(f.root, "kind", kind.Name)
	mentions := lists.Filter(f.mentions(), func(m mention) bool { return m.isKind && m.name == kind.Name })
	rules := f.rulesAt(mentions)
	rename(mentions, name)
	f.reword(rules, map[string]string{kind.Title: title, kind.Plural: plural})
	for _, block := range blocks[1:] {
		block.Get("title").Remove()
		block.Get("plural").Remove()
	}
	setUnless(blocks[0], "title", title, spelling.Title(name), "name")
	setUnless(blocks[0], "plural", plural, system.Plural(title), "name", "title")
	former := []string{kind.Title, kind.Plural, kind.Name}
	if !slices.Contains(lists.Map(former, spelling.Slug), kind.Name+"s") && f.Prints(kind.Name+"s/") {
		former = append(former, kind.Name+"s")
	}
	addAliases(blocks[0], lists.Filter(former, f.Prints), title, plural)
	return name, nil
}

// DropKind leaves a kind's entries as prose. A field that named one becomes a text.
func (f *File) DropKind(kind *system.Kind) error {
	if !f.OwnsKind(kind) {
		return notOwn(kind.Plural)
	}
	before := f.vocabulariesInUse()
	for _, other := range f.Game.Kinds {
		for _, field := range other.All {
			if other != kind && field.Kind == kind.Name {
				f.turnOff(f.mentionsOf(field.Name, []*system.Kind{other}))
				f.notes = append(f.notes, fmt.Sprintf("%s of %s is now plain text.", field.Label, other.Plural))
			}
		}
	}
	for _, m := range f.mentions() {
		if block := m.node.Parent; m.isKind && m.name == kind.Name && m.node.Key == "kind" && block.Holder().Key == "field" {
			unset(block, "kind", "type", "backlink")
		}
	}
	for _, block := range named(f.root, "kind", kind.Name) {
		block.Remove()
	}
	return f.prune(before, func(*tomledit.Node) bool { return true })
}

func unset(block *tomledit.Node, keys ...string) {
	for _, key := range keys {
		block.Get(key).Remove()
	}
}
