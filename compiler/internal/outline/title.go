package outline

import (
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// A Title is what a heading would mean to the entries under it, wherever it stood.
type Title struct{ heading *heading }

// ReadTitle reads the Markdown of a heading, without its marks.
func ReadTitle(markdown string) Title {
	return Title{newHeading(&dialect.Document{Text: markdown}, dsl.Span{End: len(markdown)}, 1)}
}

// Gives reports whether the title has a value for a field.
func (t Title) Gives(kind *system.Kind, field *system.Field) bool {
	return t.heading.give(kind, field).value != nil
}

// Declares reports whether the title is one of a kind's sections.
func (t Title) Declares(kind *system.Kind) bool { return t.heading.declares(kind) }

// Names reports whether the title is that, or the kind's plural.
func (t Title) Names(kind *system.Kind) bool { return t.heading.names(kind) }
