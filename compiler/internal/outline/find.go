package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// find fills the fields that are found within the text or within other fields.
func (e *Entry) find() {
	var lowered []string
	for _, field := range e.Kind.All {
		if !field.Finds() || e.Has(field.Name) {
			continue
		}
		if field.In != nil {
			if origin := e.Origins[field.In.Name]; origin.Broken {
				e.Break(field.Name)
			} else if origin.Chapter != nil {
				e.findIn(field, origin.Piece, strings.ToLower(origin.Chapter.Slice(origin.Span)))
			}
			continue
		}
		for i, piece := range e.Body {
			if i == len(lowered) {
				lowered = append(lowered, strings.ToLower(piece.Chapter.Slice(piece.Span)))
			}
			e.findIn(field, piece, lowered[i])
		}
	}
}

func (e *Entry) findIn(field *system.Field, piece Piece, lower string) {
	const mostItems = 100
	for _, found := range field.Find(piece.Chapter.Slice(piece.Span), lower) {
		at := Piece{Chapter: piece.Chapter, Span: dsl.Span{Start: piece.Span.Start + found.Span.Start, End: piece.Span.Start + found.Span.End}}
		if items, _ := e.Fields[field.Name].([]string); field.List && len(items) < mostItems && !slices.Contains(items, found.Value.(string)) {
			e.append(field, found.Value.(string), at)
		} else if !field.List && !e.Has(field.Name) {
			e.Fields[field.Name], e.Origins[field.Name] = found.Value, Origin{Piece: at}
		}
	}
}

// append adds an item to a list.
func (e *Entry) append(field *system.Field, item string, at Piece) {
	origin := e.Origins[field.Name]
	items, _ := e.Fields[field.Name].([]string)
	if !e.Has(field.Name) {
		origin, items = Origin{Piece: at}, nil
	} else if origin.Broken {
		return
	} else if origin.Chapter == at.Chapter {
		origin.Span.End = max(origin.Span.End, at.Span.End)
	}
	origin.Items = append(origin.Items, at)
	e.Fields[field.Name], e.Origins[field.Name] = append(items, item), origin
}
