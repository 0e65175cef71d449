// Package reshape changes the kinds, fields and rules of a system.toml in place, as a form asks. Whatever
// names a thing follows it when it is renamed, and goes with it when it is dropped.
package reshape

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
)

// A Book is what a change needs to know of one.
type Book struct {
	// Game is the book's whole game, and Base what it has from the books that it builds on.
	Game, Base *system.System
	// Prints reports whether some words stand in a chapter or in its path.
	Prints func(words string) bool
	// Mistakes returns the errors that another text would have as the book's system.toml.
	Mistakes func(text string) []dsl.Diagnostic
}

// A File is a book's system.toml. It takes one change, since its Game is then out of date.
type File struct {
	Book
	root *tomledit.Node
	// dropped and turnedOff name what went along with the change.
	dropped, turnedOff []string
	notes              []string
}

// Open takes the text of a system.toml that has no mistakes.
func Open(text string, book Book) (*File, error) {
	root, err := tomledit.Parse(text)
	return &File{Book: book, root: root}, err
}

// Text returns the file as it now stands.
func (f *File) Text() string { return f.root.File() }

// Notes has a sentence for each thing that changed besides what was asked for.
func (f *File) Notes() []string {
	notes := f.notes
	if f.dropped != nil {
		notes = append(notes, "Taken out with it: "+few(f.dropped)+".")
	}
	if f.turnedOff != nil {
		notes = append(notes, "Turned off, since it no longer fits: "+few(f.turnedOff)+".")
	}
	return notes
}

func few(things []string) string {
	const most = 6
	if things = slices.Compact(things); len(things) > most+1 {
		things = append(things[:most:most], fmt.Sprintf("%d more", len(things)-most))
	}
	return spelling.Join(things, "and")
}

func nameOf(block *tomledit.Node) string { return block.Get("name").Text() }

// named returns the blocks of a key that have a name.
func named(parent *tomledit.Node, key, name string) []*tomledit.Node {
	return lists.Filter(parent.Items(key), func(block *tomledit.Node) bool { return nameOf(block) == name })
}

func textsOf(block *tomledit.Node, key string) []string {
	return lists.Map(block.Get(key).Values(), (*tomledit.Node).Text)
}

// setUnless gives a key a text, or takes it out if that is what leaving it out means.
func setUnless(block *tomledit.Node, key, text, implied string, after ...string) {
	if text == implied {
		block.Get(key).Remove()
	} else {
		block.Set(key, text, after...)
	}
}

// addAliases gives a block more aliases, and takes out those that it now has as its own names.
func addAliases(block *tomledit.Node, more []string, own ...string) {
	old, taken := textsOf(block, "aliases"), lists.Set(lists.Map(own, spelling.Fold)...)
	aliases := lists.Filter(slices.Concat(old, more), func(alias string) bool {
		isNew := !taken[spelling.Fold(alias)]
		taken[spelling.Fold(alias)] = true
		return isNew
	})
	if aliases == nil {
		block.Get("aliases").Remove()
	} else if !slices.Equal(aliases, old) {
		block.Set("aliases", aliases, "name", "title", "plural", "label")
	}
}

// tidy returns a name as a writer typed it, without stray spaces or a label's colon.
func tidy(name, what string) (string, error) {
	const longest = 60
	switch name = strings.TrimRight(letters.OneLine(name), ": "); {
	case spelling.Slug(name) == "":
		return "", errors.New(what + " needs a name with a letter or a digit in it")
	case len([]rune(name)) > longest:
		return "", fmt.Errorf("that name is longer than the limit of %d letters", longest)
	case strings.ContainsAny(name, "{}"):
		return "", errors.New("a name cannot have { or } in it")
	}
	return name, nil
}

// maxNameBytes is the limit of a name in system.toml.
const maxNameBytes = 64

// freeName returns the first of a name, NAME2, NAME3 and so on that is free, or does that with a stand-in.
func freeName(name, standIn, joint string, isFree func(string) bool) string {
	const tries = 1000
	for _, stem := range []string{name, standIn} {
		for n := 1; n < tries; n++ {
			if numbered := strings.TrimSuffix(fmt.Sprint(stem, joint, n), joint+"1"); len(numbered) <= maxNameBytes && isFree(numbered) {
				return numbered
			}
		}
	}
	return standIn
}

func notOwn(name string) error {
	return fmt.Errorf("%s comes from the game that this book builds on, and cannot be changed here", report.Quote(name))
}
