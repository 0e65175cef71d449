package dialect

import (
	"strings"

	"github.com/rulewright/rulewright/dsl"
)

// A Part is a piece of a head, a stat line or a list.
type Part struct {
	// Span leaves out the emphasis around the part, and Text is plain.
	Span dsl.Span
	Text string
}

// A Line is a [dsl.Line] of a document, with each part's plain text and without the empty ones.
type Line struct {
	Parts      []Part
	Separators []dsl.Span
	Dotted     bool
}

// Split reads a span as a head or a stat line.
func (d *Document) Split(content dsl.Span) Line {
	return d.place(dsl.ParseLine(d.Slice(content)), content.Start)
}

// Items divides a value at each of some signs, except within brackets.
func (d *Document) Items(content dsl.Span, signs string) []Part {
	return d.place(dsl.ParseList(d.Slice(content), signs), content.Start).Parts
}

func (d *Document) place(parsed dsl.Line, at int) Line {
	line := Line{Parts: make([]Part, 0, len(parsed.Parts)), Dotted: parsed.Dotted}
	for i, span := range parsed.Parts {
		// An empty first part stays, as a head without a name.
		if part := d.Part(d.withinTags(span.From(at))); part.Text != "" || i == 0 {
			line.Parts = append(line.Parts, part)
		}
	}
	for i := range parsed.Separators {
		parsed.Separators[i] = parsed.Separators[i].From(at)
	}
	line.Separators = parsed.Separators
	return line
}

// Labels reads a span as a line of labels, as [dsl.ParseLabels] does.
func (d *Document) Labels(content dsl.Span, known func(words string) bool) []dsl.Labelled {
	pieces := dsl.ParseLabels(d.Slice(content), known)
	for i := range pieces {
		piece := &pieces[i]
		piece.Whole, piece.Label, piece.Value = piece.Whole.From(content.Start), piece.Label.From(content.Start), piece.Value.From(content.Start)
	}
	return pieces
}

// Label returns the first label of a line, if it has a colon, and all that follows.
func (d *Document) Label(content dsl.Span) (label Part, value dsl.Span, ok bool) {
	pieces := d.Labels(content, nil)
	if len(pieces) == 0 || pieces[0].Mark != dsl.WithColon {
		return label, value, false
	}
	if value = pieces[0].Value; len(pieces) > 1 {
		value.End = content.End
	}
	return d.Part(pieces[0].Label), value, true
}

// Part returns a span as one part.
func (d *Document) Part(span dsl.Span) Part {
	span = d.trim(span, "")
	inner := d.trim(span, "*_")
	if inner == span || strings.ContainsAny(d.Slice(inner), "*_") {
		// The marks may pair up within the part; those that are left paired beyond it.
		text := Plain(d.Slice(span))
		if inner != span && !strings.Contains(d.Slice(span), `\`) {
			text = strings.Trim(text, "*_ ")
		}
		return Part{inner, text}
	}
	return Part{inner, Plain(d.Slice(inner))}
}

// SubPart returns a stretch of a part's text, with its own span if the source has it as it is.
func (d *Document) SubPart(part Part, text string) Part {
	if at := strings.Index(d.Slice(part.Span), text); at >= 0 {
		return Part{Span: dsl.Span{Start: at, End: at + len(text)}.From(part.Span.Start), Text: text}
	}
	return Part{Span: part.Span, Text: text}
}

// Bold returns the inside of a line that is wholly bold.
func (d *Document) Bold(content dsl.Span) (dsl.Span, bool) {
	line := d.Slice(content)
	if len(line) < 5 || line[:2] != "**" && line[:2] != "__" || !strings.HasSuffix(line, line[:2]) {
		return content, false
	}
	inner := d.trim(content, "*_")
	return inner, inner.End > inner.Start && !strings.Contains(d.Slice(inner), line[:2])
}
