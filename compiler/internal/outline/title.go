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

// IsEntry reports whether some plain lines, under a heading, would make it an entry of a kind.
func IsEntry(kind *system.Kind, texts ...string) bool {
	doc := &dialect.Document{Blocks: []dialect.Block{{Kind: dialect.BlockHeading}}}
	for _, text := range texts {
		span := dsl.Span{Start: len(doc.Text), End: len(doc.Text) + len(text)}
		doc.Text, doc.Blocks = doc.Text+text+"\n", append(doc.Blocks, dialect.Block{Kind: dialect.BlockLine, Span: span, Content: span})
	}
	doc.Source = dsl.NewSource("", doc.Text)
	p := newPage(doc, "", &system.System{})
	p.kinds = []*system.Kind{kind}
	return p.recognise(candidate{Record: p.Lines[0].Records[0]}) != nil
}
