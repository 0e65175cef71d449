package outline

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// findLabelled lets a line such as "Upkeep: 2" override the rest of the text, for a field that has no place for
// a label on the card. So the line stays in the text.
func (e *Entry) findLabelled() {
	const longestLabel = 60
	for _, piece := range e.Body {
		end := 0
		for line := range strings.Lines(piece.Text()) {
			end += len(line)
			label, value, found := strings.Cut(line, ":")
			if !found || len(label) > longestLabel || !system.OpensSentence(piece.Text(), end-len(line)) && startsLower(label) {
				continue
			}
			field := e.Kind.Label(strings.Trim(label, "*_->+ \t"))
			if field == nil || !field.InText() || field.Takes(schema.PlaceLabel) || e.Has(field.Name) {
				continue
			}
			value = strings.TrimLeft(value, "*_ \t")
			e.takeLabelled(field, piece.Within(dsl.Span{Start: end - len(line), End: end}), len(line)-len(value))
		}
	}
}

// takeLabelled reads a line by the field's own wordings, or else the value that starts at a place in it.
func (e *Entry) takeLabelled(field *system.Field, line Piece, start int) {
	if pieces := []Piece{line}; field.Finds() && !field.IsNote {
		if e.findIn(field, pieces, proseOf(pieces)); e.Has(field.Name) {
			return
		}
	}
	value := line.Within(dsl.Span{Start: start, End: max(start, len(strings.TrimRight(line.Text(), " \t\r\n.*_")))})
	parts := []dialect.Part{value.Chapter.Part(value.Span)}
	if parts[0].Text != "" && saysNone(field, parts[0].Text) {
		e.Origins[field.Name] = Origin{Piece: value, By: foundBy(field)}
		return
	} else if field.List {
		parts = items(value.Chapter.Document, field, value.Span)
	}
	for _, part := range parts {
		if reading := field.Read(part.Text); reading.Value != nil && part.Text != "" {
			e.take(field, system.Found{Span: part.Span, Value: reading.Value}, Piece{Chapter: value.Chapter})
		}
	}
}
