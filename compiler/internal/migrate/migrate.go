// Package migrate reads what earlier releases let users store, and that today's program no longer needs.
package migrate

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/dsl"
)

const code = "obsolete-key"

// System brings a system.toml up to date in memory. It returns the edits that would do the same to the file.
//
// Format 1 marked some blocks "gained". All that this still means is that such a kind's entries may lack required values.
func System(file *settings.Block) (edits []dsl.Diagnostic) {
	for _, kind := range file.Blocks("kind") {
		if kind.Flag("gained") && requiresAny(file, kind) {
			at := kind.Key("gained")
			edit := at.Source.Diagnostic(at.Span, dsl.Warning, code, `"gained" is now "allow_incomplete"`)
			edit.Replacement, edit.Certain = "allow_incomplete", true
			edits = append(edits, edit)
			kind.Rename("gained", "allow_incomplete")
		}
	}
	file.Each(func(block *settings.Block) {
		if isFlag(block, "gained") {
			edits = append(edits, obsolete(block, "gained", "it is no longer needed"))
			block.Delete("gained")
		}
	})
	return edits
}

// Extends returns the edits that take "extends = true" off a file's blocks, but for those that need it.
func Extends(file *settings.Block, needed []*settings.Block) (edits []dsl.Diagnostic) {
	file.Each(func(block *settings.Block) {
		if isFlag(block, "extends") && !slices.ContainsFunc(needed, func(other *settings.Block) bool { return other.At == block.At }) {
			edits = append(edits, obsolete(block, "extends", "this block adds to the base's without it"))
		}
	})
	return edits
}

// isFlag tells a block's own key from a variable of that name in a table of values.
func isFlag(block *settings.Block, key string) bool {
	if block.Value(key) == nil || block.First("name", "form") == "" {
		return false
	}
	_, is := block.Value(key).Data.(bool)
	return is
}

func requiresAny(file, kind *settings.Block) bool {
	return slices.ContainsFunc(slices.Concat(kind.Blocks("field"), file.Blocks("field")), func(field *settings.Block) bool {
		return field.Flag("required")
	})
}

// obsolete returns the edit that takes out a key, with the comma that parts it from its neighbour in braces.
func obsolete(block *settings.Block, key, why string) dsl.Diagnostic {
	source := block.Key(key).Source
	span := dsl.Span{Start: block.Key(key).Span.Start, End: block.Value(key).At.Span.End}
	_, line := source.Line(span.Start)
	before := strings.TrimRight(source.Text[line.Start:span.Start], " \t")
	after := strings.TrimLeft(source.Text[span.End:max(span.End, line.End)], " \t")
	switch {
	case strings.HasPrefix(after, ","):
		span.End = line.End - len(strings.TrimLeft(after[1:], " \t"))
	case strings.HasSuffix(before, ","):
		span.Start = line.Start + len(before) - 1
	case after == "":
		span = line
	}
	edit := source.Diagnostic(span, dsl.Warning, code, `"`+key+`" is taken out: `+why)
	edit.Certain = true
	return edit
}
