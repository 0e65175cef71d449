package link

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/schema"
)

// replace puts a house rule in the place of a base book's entry.
func (x *Index) replace(entry *outline.Entry) bool {
	stated := entry.Replaces
	// Whatever the replaced entry would have given it is unknown if it is not found.
	var old *outline.Entry
	defer func() { inheritPlace(entry, old) }()
	if x.base == nil {
		entry.Problems.Add(report.BrokenLink, stated.At,
			"this book extends no other, so there is no %s to replace", report.Quote(stated.Text)).
			Advise(`take this line out, or add extends = "…" to book.toml`)
		return false
	}
	if old = x.base.entryNamed(stated, entry.Kind.Name, &entry.Problems, x.suggestions); old == nil {
		return false
	}
	if other := x.byID[old.ID]; other != nil {
		x.tie(entry, other)
		entry.Problems.Add(report.Duplicate, stated.At, "%s replaces %s already, at %s", other.Name, old.Name, other.At).
			Advise("keep one of them")
		return false
	}
	if id := entry.StatedID; id.Text != "" && id.Text != old.ID && entry.Kind.Name+"/"+spelling.Slug(id.Text) != old.ID {
		entry.Problems.Add(report.BadID, id.At, "an entry that replaces another keeps its id, %s", old.ID).Advise("take this line out")
	}
	entry.ID, entry.Meta.Replaces = old.ID, old.Name
	return true
}

// inheritPlace lets a replacement that says nothing of where it belongs stand
// under the headings of the entry that it replaces.
func inheritPlace(entry, old *outline.Entry) {
	var placing []string
	for _, field := range entry.Kind.All {
		if field.Takes(schema.PlaceHeading) {
			placing = append(placing, field.Name)
		}
	}
	if slices.ContainsFunc(placing, func(name string) bool { _, given := entry.Origins[name]; return given }) {
		return
	}
	for _, name := range placing {
		if old == nil {
			entry.Break(name)
		} else if value, ok := old.Fields[name]; ok && !slices.Contains(old.Meta.Derived, name) {
			entry.Fields[name], entry.Origins[name] = value, outline.Origin{Inherited: true}
		}
	}
}
