package link

// Naming a few chapters again, in an index that keeps the rest of the book.

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/dsl"
)

// Chapter returns the book's published chapter that has a path, or nil.
func (x *Index) Chapter(path string) *outline.Chapter {
	if place, published := x.places[path]; published {
		return x.Chapters[place]
	}
	return nil
}

// Revise returns an index in which chapters, fresh from [outline.Read], take the places of the published ones of their paths.
// It returns nil unless each has all the names that it had, and no others. This index does not change.
func (x *Index) Revise(chapters []*outline.Chapter) *Index {
	next := new(*x)
	next.Chapters, next.Entries, next.notes = slices.Clone(x.Chapters), slices.Clone(x.Entries), maps.Clone(x.notes)
	next.byID, next.byFile, next.byName, next.byAlias = maps.Clone(x.byID), maps.Clone(x.byFile), maps.Clone(x.byName), maps.Clone(x.byAlias)
	next.sections, next.titled, next.homes = maps.Clone(x.sections), maps.Clone(x.titled), maps.Clone(x.homes)
	next.files, next.aliases, next.permalinks = maps.Clone(x.files), maps.Clone(x.aliases), maps.Clone(x.permalinks)
	next.routes, next.tables = maps.Clone(x.routes), maps.Clone(x.tables)
	next.listables, next.suggestions = sync.OnceValue(next.newListables), &suggestions{}
	for _, chapter := range chapters {
		old, n := x.notes[x.Chapter(chapter.Path).Source], newNote(chapter)
		n.secret, n.label, n.orders = old.secret, old.label, old.orders
		own := emptyIndex(x.base, x.book, len(chapter.Entries))
		own.reserved, own.namesakes, own.titles, own.private, own.suggestions = x.claimed, x.namesakes, x.titles, x.private, next.suggestions
		if own.file(n); old.tied || !reflect.DeepEqual(old.outside(), n.outside()) || !next.take(own, old) {
			return nil
		}
		next.Chapters[x.places[chapter.Path]] = chapter
	}
	isGone := func(source *dsl.Source) bool { return x.notes[source] != next.notes[source] }
	next.showing = slices.DeleteFunc(slices.Clone(x.showing), func(n *note) bool { return isGone(n.Source) })
	settled := slices.Clone(x.suggestions.settled)
	next.suggestions.settled = slices.DeleteFunc(settled, func(q question) bool { return isGone(q.typed.At.Source) })
	return next
}

// outside lists all that other chapters, the contents and the book's addresses can tell of a note without showing it.
func (n *note) outside() (facts []any) {
	facts = append(facts, n.Properties, n.untitled, n.entry != nil, n.SecretsLeftOut)
	at := func(offset int) [2]any {
		i := n.SectionAt(offset)
		return [2]any{i, n.Sections[i].Head.Start == offset}
	}
	for _, section := range n.Sections {
		facts = append(facts, section.ID, section.URL, section.Title, section.Level, section.Anchors, section.Holds != nil)
	}
	for _, entry := range n.Entries {
		facts = append(facts, entry.ID, entry.Kind, entry.Name, strings.Join(entry.Meta.Aliases, "\n"), formerName(entry.At))
		facts = append(facts, entry.Certain, entry.StatedID.Text, entry.Replaces.Text, entry.Rows, n.BlockAt(entry.At.Span.Start).Kind)
	}
	for _, table := range n.Tables {
		facts = append(facts, table.ID)
	}
	for _, block := range n.Blocks {
		// A link finds an entry by the name that starts its head, so the values there may change.
		section := n.Sections[n.SectionAt(block.Span.Start)]
		isHead := section.Holds != nil && section.Holds.Certain && section.Head.Start == block.Span.Start
		if n.isHeading(block) && !isHead {
			facts = append(facts, n.Slice(block.Span), block.ID, at(block.Span.Start))
		} else if block.ID != "" {
			facts = append(facts, block.ID, at(block.Span.Start))
		}
	}
	for _, anchor := range n.Anchors {
		facts = append(facts, anchor.ID, at(anchor.Span.Start), n.BlockAt(anchor.Span.Start).Kind)
	}
	for _, card := range n.Cards {
		facts = append(facts, card.Name, card.Base)
	}
	for _, mark := range n.Marks {
		if n.orders && (mark.Kind == dialect.MarkAddress || mark.Kind == dialect.MarkLink) {
			facts = append(facts, mark.Kind, mark.Text, n.labelOf(mark))
		}
	}
	eachSecretName(n.Chapter, func(name string) { facts = append(facts, name) })
	return facts
}

// take puts what one note's own index has in the place of what an old note had. It reports whether there was a place for each.
func (x *Index) take(own *Index, old *note) bool {
	isOldEntry := func(entry *outline.Entry) bool { return entry.At.Source == old.Source }
	isOldSection := func(section *outline.Section) bool { return x.homes[section] == old }
	isOldNote := func(f filed[*note]) bool { return f.file == old }
	if !overwrite(x.Entries, own.Entries, isOldEntry) ||
		!overwriteEach(x.byName, own.byName, isOldEntry) || !overwriteEach(x.byAlias, own.byAlias, isOldEntry) ||
		!overwriteEach(x.titled, own.titled, isOldSection) ||
		!overwriteEach(x.files, own.files, isOldNote) || !overwriteEach(x.aliases, own.aliases, isOldNote) ||
		!overwriteEach(x.permalinks, own.permalinks, isOldNote) || !overwriteEach(x.routes, own.routes, isOldNote) {
		return false
	}
	for _, section := range old.Sections {
		delete(x.homes, section)
	}
	delete(x.notes, old.Source)
	maps.Copy(x.notes, own.notes)
	maps.Copy(x.homes, own.homes)
	maps.Copy(x.byID, own.byID)
	maps.Copy(x.byFile, own.byFile)
	maps.Copy(x.sections, own.sections)
	maps.Copy(x.tables, own.tables)
	return true
}

// overwrite replaces a list's old items, which stand together, and reports whether there are as many fresh ones.
func overwrite[T any](list, fresh []T, isOld func(T) bool) bool {
	start := slices.IndexFunc(list, isOld)
	if start < 0 {
		return len(fresh) == 0
	}
	end := start
	for end < len(list) && isOld(list[end]) {
		end++
	}
	copy(list[start:end], fresh)
	return end-start == len(fresh)
}

// overwriteEach leaves the lists themselves as they were, for the earlier index.
func overwriteEach[T any](lists, fresh map[string][]T, isOld func(T) bool) bool {
	for key, items := range fresh {
		if lists[key] = slices.Clone(lists[key]); !overwrite(lists[key], items, isOld) {
			return false
		}
	}
	return true
}
