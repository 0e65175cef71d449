package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// find fills the fields that are found within the text or within other fields.
func (e *Entry) find() {
	body := proseOf(e.Body)
	e.findLabelled()
	for _, field := range e.Kind.All {
		if field.IsStated() {
			e.holdToText(field, body)
		}
		switch {
		case !field.Finds() || field.IsNote || e.Has(field.Name):
		case field.In == nil && e.Has(field.Follows) && e.Fields[field.Follows] == nil: // there is none of what it tells of
		case field.In == nil:
			e.findIn(field, e.Body, body)
		case e.Origins[field.In.Name].Broken:
			e.Break(field.Name)
		case e.Origins[field.In.Name].Chapter != nil:
			pieces := []Piece{e.Origins[field.In.Name].Piece}
			e.findIn(field, pieces, proseOf(pieces))
		}
	}
}

func proseOf(pieces []Piece) []system.Prose {
	return lists.Map(pieces, func(piece Piece) system.Prose { return system.Prose{Text: piece.withoutLists()} })
}

// withoutLists returns the piece's Markdown with blanks for each {{list …}}, whose filters say nothing of the entry that shows it.
func (p Piece) withoutLists() string {
	text := p.Text()
	if !strings.Contains(text, "{{") {
		return text
	}
	blanked := []byte(text)
	for _, mark := range p.Marks() {
		first, _, _ := strings.Cut(strings.TrimSpace(mark.Text), " ")
		if mark.Kind == dialect.MarkQuote && strings.EqualFold(first, "list") {
			for at := mark.Span.Start; at < min(mark.Span.End, p.Span.End); at++ {
				blanked[at-p.Span.Start] = ' '
			}
		}
	}
	return string(blanked)
}

// Text returns the piece's Markdown.
func (p Piece) Text() string { return p.Chapter.Slice(p.Span) }

// Within returns a stretch of the piece, given by a span of its Text.
func (p Piece) Within(span dsl.Span) Piece {
	return Piece{Chapter: p.Chapter, Span: dsl.Span{Start: p.Span.Start + span.Start, End: p.Span.Start + span.End}}
}

func (e *Entry) findIn(field *system.Field, pieces []Piece, prose []system.Prose) {
	var unreadable []Piece
	for i, piece := range pieces {
		found, unread := field.Search(&prose[i])
		for _, one := range found {
			if !field.List {
				e.takeAmount(field, e.Kind.Parts(field, &prose[i], one), piece, &prose[i])
				return
			}
			e.take(field, one, piece)
		}
		for _, one := range unread {
			unreadable = append(unreadable, piece.Within(one.Span))
		}
	}
	if unreadable != nil && e.Fields[field.Name] == nil {
		e.Problems.Add(report.UnreadValue, unreadable[0].Place(), "%s cannot be read as the %s of %s, so it has none",
			report.Quote(dialect.Plain(unreadable[0].Text())), field.Noun(), e.Name).
			Advise(`write %s, or add "Waive: %s, <reason>"`, field.Expects(), report.UnreadValue.Name).Field = field.Name
		e.Break(field.Name)
	}
}

// takeAmount gives a field the sum of the parts that were found, and fills the fields that tell more of it.
func (e *Entry) takeAmount(field *system.Field, parts []system.Found, piece Piece, prose *system.Prose) {
	whole := parts[0]
	if whole.Value = field.Sum(parts); whole.Value == nil {
		return
	}
	e.take(field, whole, piece)
	e.findAfter(field, piece, parts)
	if note := e.Kind.NoteOf(field.Name); note != nil && !e.Has(note.Name) {
		whole.Span.End = parts[len(parts)-1].Span.End
		if said := e.Kind.Note(field, prose, whole.Span); said != "" {
			e.take(note, system.Found{Span: whole.Span, Value: said}, piece)
		}
	}
}

// findAfter fills the fields that follow a found value, as its type follows a roll of damage. Parts of two types have no one type.
func (e *Entry) findAfter(source *system.Field, piece Piece, parts []system.Found) {
	for _, field := range e.Kind.Followers(source) {
		var all []system.Found
		for _, part := range parts {
			if found, ok := field.After(piece.Text(), part.Span.End); ok {
				all = append(all, found)
			}
		}
		differs := func(found system.Found) bool { return !expression.Equal(found.Value, all[0].Value) }
		if all != nil && !e.Has(field.Name) && !slices.ContainsFunc(all, differs) {
			e.take(field, all[0], piece)
		}
	}
}

// take gives a field a value that was found in a piece, unless a list has it already or is full.
func (e *Entry) take(field *system.Field, found system.Found, piece Piece) {
	at := piece.Within(found.Span)
	if !field.List {
		e.Fields[field.Name], e.Origins[field.Name] = found.Value, Origin{Piece: at, By: foundBy(field)}
	} else if items, _ := e.Fields[field.Name].([]string); len(items) < system.MaxFound && !slices.Contains(items, found.Value.(string)) {
		e.append(field, found.Value.(string), at, foundBy(field))
	}
}

func foundBy(field *system.Field) string {
	if field.In != nil {
		return "its " + field.In.Noun()
	}
	return "its text"
}

// append adds an item to a list.
func (e *Entry) append(field *system.Field, item string, at Piece, by string) {
	origin := e.Origins[field.Name]
	items, _ := e.Fields[field.Name].([]string)
	if !e.Has(field.Name) {
		origin, items = Origin{Piece: at, By: by}, nil
	} else if origin.Broken {
		return
	} else if origin.Chapter == at.Chapter {
		origin.Span.End = max(origin.Span.End, at.Span.End)
	}
	origin.Items = append(origin.Items, at)
	e.Fields[field.Name], e.Origins[field.Name] = append(items, item), origin
}
