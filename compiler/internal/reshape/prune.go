package reshape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/tomledit"
)

// The reader of systems knows best what relies on what. So whatever it finds
// fault with after a change is taken out, until it finds none.

var (
	// listsOfNames still make sense with an item less, and a block without one of the looseKeys.
	listsOfNames = strings.Fields("head stat_line fields stat_block columns filters among flags ask kind opens_from roster")
	looseKeys    = strings.Fields("group_by follows derive required_when")
	// In looseTables, each pair stands by itself.
	looseTables = strings.Fields("set throws severity")
)

// prune takes out what has mistakes, where a function allows it, and then the vocabularies that are no longer in use.
func (f *File) prune(vocabularies map[string]bool, allows func(doomed *tomledit.Node) bool) (err error) {
	for {
		if f.root, err = tomledit.Parse(f.Text()); err != nil { // which reads what was added
			return err
		}
		mistakes := f.Mistakes(f.Text())
		if len(mistakes) == 0 {
			break
		}
		firstInView := ""
		for i, doomed := range doomedBy(f.root, mistakes) {
			if doomed != nil && topOf(doomed).Holder().Key == "view" {
				// One mistake in a view hides its choices from what follows, which is then no mistake of its own.
				if firstInView = cmp.Or(firstInView, mistakes[i].Message); mistakes[i].Message != firstInView {
					continue
				}
			}
			if doomed == nil || !allows(doomed) {
				return Refusal(mistakes[i])
			} else if doomed.IsTable() {
				f.remove(doomed)
			} else {
				f.removeItem(doomed)
			}
		}
	}
	inUse := f.vocabulariesInUse()
	for _, block := range f.root.Items("vocabulary") {
		if vocabularies[nameOf(block)] && !inUse[nameOf(block)] {
			block.Remove()
		}
	}
	return nil
}

// Refusal tells the writer why a change was not made.
func Refusal(mistake dsl.Diagnostic) error {
	return fmt.Errorf("nothing was changed, since the game would then have a mistake: %s", mistake.Message)
}

// doomedBy returns the least that must go for each mistake to go, or nil where that would be a kind or the file.
func doomedBy(root *tomledit.Node, mistakes []dsl.Diagnostic) []*tomledit.Node {
	lines := slices.Collect(strings.Lines(root.File()))
	return lists.Map(mistakes, func(mistake dsl.Diagnostic) *tomledit.Node {
		if mistake.Line < 1 || mistake.Line > len(lines) {
			return nil
		}
		line := []rune(lines[mistake.Line-1])
		node := root.At(len(strings.Join(lines[:mistake.Line-1], "")) + len(string(line[:min(max(mistake.Column-1, 0), len(line))])))
		if node == nil {
			return nil
		}
		isName := slices.Contains(listsOfNames, node.Holder().Key) && len(node.Children()) == 0
		if isName || slices.Contains(looseKeys, node.Key) || slices.Contains(looseTables, node.Parent.Key) {
			return node
		}
		for node != root && (!node.IsTable() || node.Key != "") {
			node = node.Parent
		}
		if node == root || node.Parent == root.Get("kind") {
			return nil
		}
		return node
	})
}

// PruneSettings takes the waivers and the severities that have some mistakes out of a book.toml.
func PruneSettings(text string, mistakes []dsl.Diagnostic) (string, error) {
	root, err := tomledit.Parse(text)
	if err != nil {
		return "", err
	}
	for i, doomed := range doomedBy(root, mistakes) {
		if doomed == nil || doomed.Parent.Key != "waive" && doomed.Parent.Key != "severity" {
			return "", Refusal(mistakes[i])
		}
		doomed.Remove()
	}
	return root.File(), nil
}

// removeItem takes out a value, the lists that this empties, and a block that is then about no kind.
func (f *File) removeItem(node *tomledit.Node) {
	for node.Key == "" && len(node.Parent.Children()) == 1 {
		node = node.Parent
	}
	if node.Key == "kind" || node.Key == "roster" {
		f.remove(node.Parent)
	} else {
		node.Remove()
	}
}

// remove takes out a block, with a rule's table of the same name, and with a view that has nothing else to show.
func (f *File) remove(block *tomledit.Node) {
	if block.Removed() {
		return
	}
	holder, name := block.Holder(), nameOf(block)
	if view := holder.Parent; holder.Key == "list" && f.countInView(view, "list", "number", "tracker") == 1 {
		for _, same := range named(f.root, "view", nameOf(view)) {
			f.remove(same)
		}
		return
	}
	f.turnedOff = lists.Filter(f.turnedOff, func(other string) bool { return other != describe(block) })
	f.dropped = append(f.dropped, describe(block))
	if block.Remove(); len(holder.Children()) == 0 {
		holder.Remove()
	}
	if holder.Key == "rule" && !f.lookedUp("table")[name] && !f.Prints("table "+name) {
		for _, table := range named(f.root, "table", name) {
			table.Remove()
		}
	}
}

// countInView counts what some keys hold, in all the blocks that make up one view.
func (f *File) countInView(view *tomledit.Node, keys ...string) (count int) {
	for _, block := range named(f.root, "view", nameOf(view)) {
		for _, key := range keys {
			count += len(block.Items(key))
		}
	}
	return count
}

// describe names a block for the writer: the rule "oil-cost".
func describe(block *tomledit.Node) string {
	sort := block.Holder().Key
	sort = cmp.Or(map[string]string{"compare": "comparison", "preset": "form", "view": "page", "action": "button"}[sort], sort)
	for _, key := range []string{"title", "label", "name", "form", "field", "kind"} {
		if text := block.Get(key).Text(); text != "" {
			return "the " + sort + " " + report.Quote(text)
		}
	}
	return "a part of a sheet"
}

var lookUp = lazy.Regexp(`\b(table|words)\(\s*['"]([^'"]+)`)

// lookedUp returns the names that expressions give to the function "table" or "words".
func (f *File) lookedUp(function string) map[string]bool {
	names := map[string]bool{}
	for _, node := range f.root.Values() {
		for _, call := range lookUp.FindAllStringSubmatch(node.Text(), -1) {
			names[call[2]] = names[call[2]] || call[1] == function
		}
	}
	return names
}

func (f *File) vocabulariesInUse() map[string]bool {
	names := f.lookedUp("words")
	for _, node := range f.root.Values() {
		switch holder := node.Holder(); {
		case holder.Key == "vocabulary" || holder.Key == "parameters" || node.Parent.Key == "vocabularies" || node.Parent.Key == "types":
			names[node.Text()] = true
		case holder.Key == "find" || holder.Key == "except":
			for _, span := range system.Braces(node.Text()) {
				names[node.Text()[span.Start:span.End]] = true
			}
		case holder.Key == "columns" && holder.Parent.Get("rows") != nil:
			slug := spelling.Slug(node.Text())
			names[slug], names[strings.ReplaceAll(slug, "-", "_")] = true, true
		}
	}
	return names
}
