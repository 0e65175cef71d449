package editor

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// followKind returns the edits that give a kind another name wherever the book writes an id, as in [[charm/moth-call]].
func (b *Book) followKind(kind *system.Kind, name string) (edits []Edit) {
	follow := func(id report.Place) {
		if id.Source == nil || name == kind.Name {
			return
		}
		if prefix, _, isID := strings.Cut(id.Source.Text[id.Span.Start:id.Span.End], "/"); isID && strings.EqualFold(prefix, kind.Name) {
			edits = append(edits, Edit{b.place(id.Source, dsl.Span{Start: id.Span.Start, End: id.Span.Start + len(prefix)}), name})
		}
	}
	for _, chapter := range b.top.Chapters {
		for _, use := range b.top.Uses(chapter) {
			isPath := use.Mark.Kind == dialect.MarkAddress && !strings.HasPrefix(use.Mark.Text, "rule:")
			if entry := use.Target.Entry; entry != nil && entry.Kind == kind && !isPath && !isPathOf(chapter.Slice(use.Name), entry.At) {
				follow(chapter.Place(use.Name))
			}
		}
		for _, entry := range chapter.Entries {
			follow(entry.StatedID.At)
		}
	}
	for _, waiver := range b.top.Book.Waivers {
		follow(waiver.Entry.At)
	}
	return edits
}

// isPathOf tells a link to a note in a folder that has its kind's name, which other programs must still follow.
func isPathOf(link string, entry report.Place) bool {
	file, _, _ := strings.Cut(link, "#")
	return strings.HasSuffix(strings.ToLower("/"+entry.Source.File), strings.ToLower("/"+strings.TrimSuffix(file, ".md")+".md"))
}

// followField returns the edits that give a field of some kinds another name wherever the book quotes it, as in {{Moth Call.cost}}.
func (b *Book) followField(kinds []*system.Kind, field *system.Field, name string) (edits []Edit) {
	for _, chapter := range b.top.Chapters {
		for _, use := range b.top.Uses(chapter) {
			if use.Mark.Kind != dialect.MarkQuote || use.Target.Entry == nil || !slices.Contains(kinds, use.Target.Entry.Kind) {
				continue
			}
			written := strings.TrimRight(chapter.Slice(use.Span), "} ")
			if dot := strings.LastIndexByte(written, '.'); system.VariableName(written[dot+1:]) == field.Name && name != field.Name {
				span := dsl.Span{Start: use.Span.Start + dot + 1, End: use.Span.Start + len(written)}
				edits = append(edits, Edit{b.place(chapter.Source, span), name})
			}
		}
	}
	return edits
}
