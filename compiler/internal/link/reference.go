package link

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// ResolveReferences turns the names in an entry's reference fields into ids.
func (x *Index) ResolveReferences(entry *outline.Entry) {
	for _, field := range entry.Kind.All {
		if _, given := entry.Fields[field.Name]; given && field.Type == schema.TypeReference && entry.Origins[field.Name].Chapter != nil {
			x.resolveField(entry, field)
		}
	}
}

func (x *Index) resolveField(entry *outline.Entry, field *system.Field) {
	origin, before := entry.Origins[field.Name], len(entry.Problems)
	written := origin.Items
	if written == nil {
		written = []outline.Piece{origin.Piece}
	}
	var named []any
	var ids []string
	origin.Items = nil
	for _, item := range written {
		for _, name := range x.namesIn(item, field) {
			stated := outline.Stated{Text: referenceName(name), At: name.Place()}
			if target := x.entryNamed(stated, field.Kind, &entry.Problems, x.suggestions); target != nil {
				named, ids, origin.Items = append(named, target), append(ids, target.ID), append(origin.Items, name)
			}
		}
	}
	for _, problem := range entry.Problems[before:] {
		if problem.Field, origin.Broken = field.Name, true; ids != nil || !entry.Needs(field) {
			entry.Weigh(problem)
		}
	}
	if entry.Named == nil {
		entry.Named = map[string]any{}
	}
	switch entry.Origins[field.Name] = origin; {
	case ids == nil:
		entry.Break(field.Name)
	case field.List:
		entry.Fields[field.Name], entry.Named[field.Name] = ids, named
	default:
		entry.Fields[field.Name], entry.Named[field.Name] = ids[0], named[0]
	}
}

// namesIn divides an item at its commas, unless they belong to one name.
func (x *Index) namesIn(item outline.Piece, field *system.Field) []outline.Piece {
	if !field.List || x.entries(referenceName(item), field.Kind) != nil {
		return []outline.Piece{item}
	}
	return lists.Map(item.Chapter.Items(item.Span, ",·"), func(part dialect.Part) outline.Piece {
		return outline.Piece{Chapter: item.Chapter, Span: part.Span}
	})
}

// referenceName reads a name that may be written as a link.
func referenceName(piece outline.Piece) string {
	text := piece.Chapter.Slice(piece.Span)
	if inner, linked := strings.CutPrefix(text, "[["); linked && strings.HasSuffix(inner, "]]") {
		text, _ = splitLink(strings.TrimSuffix(inner, "]]"))
	}
	return dialect.Plain(text)
}

// splitLink divides the inside of [[Name|label]]. In a table the bar may be escaped.
func splitLink(inner string) (name, label string) {
	name, label, _ = strings.Cut(inner, "|")
	return strings.TrimSuffix(name, `\`), label
}
