package outline

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Trial is what the reader would make of a heading and the lines under it. The importer asks before it writes one.
type Trial struct {
	// Kind is nil if they would be no entry.
	Kind *system.Kind
	Name string
	// ByHead says that the heading shows it, and HasStatLine that one of the lines is its stat line.
	ByHead, HasStatLine bool
	// Lacks has the required fields that only the heading or these lines could give, and do not.
	Lacks []*system.Field
}

// Try takes Markdown without a heading's marks. The section is the title of an enclosing heading, or "".
func Try(game *system.System, section, head string, lines ...string) Trial {
	doc := &dialect.Document{Text: head + "\n" + strings.Join(lines, "\n") + "\n"}
	at := 0
	for _, text := range append([]string{head}, lines...) {
		span := dsl.Span{Start: at, End: at + len(text)}
		doc.Blocks, at = append(doc.Blocks, dialect.Block{Kind: dialect.BlockLine, Span: span, Content: span}), span.End+1
	}
	doc.Blocks[0].Kind, doc.Blocks[0].Level, doc.Source = dialect.BlockHeading, 2, dsl.NewSource("", doc.Text)
	p := newPage(doc, "", game)
	p.kinds = game.Kinds
	c := candidate{Record: p.Lines[0].Records[0]}
	if section != "" {
		c.above = headings{ReadTitle(section).heading}
	}
	matches := p.recognise(c)
	if matches == nil {
		return Trial{}
	}
	m := matches[0]
	return Trial{
		Kind: m.kind, Name: m.name.Text, ByHead: len(m.headParts) > 0 && m.kind.InHead != nil, HasStatLine: m.statLine.Parts != nil,
		Lacks: lists.Filter(m.kind.All, m.lacksOwn),
	}
}

// lacksOwn reports whether a required field has no value, where only one place in the entry itself could give it one.
func (m match) lacksOwn(field *system.Field) bool {
	needed := field.Required && !m.kind.AllowIncomplete && !field.Derivable && !field.InText()
	onlyHere := len(field.From) == 1 && !field.Takes(schema.PlaceHeading)
	firstLineMayGive := m.first != nil && !field.Takes(schema.PlaceHead) && !field.Takes(schema.PlaceLabel)
	return needed && onlyHere && !m.filled[field] && !firstLineMayGive
}

// HowToWrite says in a phrase what makes an entry of a kind.
func HowToWrite(kind *system.Kind) string {
	labelled := lists.Filter(kind.All, func(f *system.Field) bool { return f.Takes(schema.PlaceLabel) && !f.InText() })
	required := lists.Filter(labelled, func(f *system.Field) bool { return f.Required && !f.Derivable })
	labels := func(fields []*system.Field) string {
		return quoted(lists.Map(fields, func(f *system.Field) string { return f.Label + ":" }), "and")
	}
	switch {
	case kind.InHead != nil:
		return "a line such as " + shapeOf(kind.InHead, nil, "Name")
	case kind.Sections != nil && required != nil:
		return "a heading " + report.Quote(kind.Sections[0]) + ", and under it names with " + labels(required)
	case kind.Sections != nil:
		return "a heading " + report.Quote(kind.Sections[0]) + ", and under it a name and a text for each"
	case kind.Tables != nil:
		return "a table with the columns " + spelling.Join(lists.Map(kind.Tables[0].Columns, report.Quote), "and")
	case kind.Forms != nil:
		return "a name over a line of the form " + report.Quote(kind.Forms[0].Wording)
	case kind.InStatLine != nil:
		return "a name over a line such as " + shapeOf(kind.InStatLine, lists.Set(kind.InStatLine...))
	case len(required) > 1:
		return "a name over " + labels(required)
	case labelled != nil:
		return "a name over " + labels(labelled)
	}
	return "a file with " + report.Quote("kind: "+kind.Name) + " in its front matter"
}
