package outline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A heading encloses entries, and may give them fields.
type heading struct {
	level int
	title dsl.Part
	// terms has what the heading might mean: its parts, as typed and without
	// "The", a chapter's number or brackets.
	terms []dsl.Part
	gives map[*system.Field]given
}

type given struct {
	value any
	span  dsl.Span
}

var termBreak = regexp.MustCompile(`[:()\[\]⟨⟩]|^[\dIVX]+[.)] `)

func (r *reader) newHeading(content dsl.Span, level int) *heading {
	h := &heading{level: level, title: r.Part(content), gives: map[*system.Field]given{}}
	for _, part := range r.Split(content).Parts {
		for _, text := range append([]string{part.Text}, termBreak.Split(part.Text, 8)...) {
			text = strings.TrimSpace(text)
			for _, term := range []string{text, withoutWords(text, "the")} {
				if term != "" && !slices.ContainsFunc(h.terms, func(p dsl.Part) bool { return p.Text == term }) && len(h.terms) < 32 {
					h.terms = append(h.terms, r.within(part, term))
				}
			}
		}
	}
	return h
}

// within returns a stretch of a part's text, with its own span if the source has it as it is.
func (r *reader) within(part dsl.Part, text string) dsl.Part {
	if at := strings.Index(r.Slice(part.Span), text); at >= 0 {
		return dsl.Part{Span: dsl.Span{Start: part.Span.Start + at, End: part.Span.Start + at + len(text)}, Text: text}
	}
	return dsl.Part{Span: part.Span, Text: text}
}

// withoutWords takes each of some words off either end of a text.
func withoutWords(text string, words ...string) string {
	for _, word := range words {
		if n := len(word); len(text) > n+1 && text[n] == ' ' && strings.EqualFold(text[:n], word) {
			text = text[n+1:]
		} else if at := len(text) - n; at > 1 && text[at-1] == ' ' && strings.EqualFold(text[at:], word) {
			text = text[:at-1]
		}
	}
	return text
}

// give returns the value that the heading has for a field, if any.
func (h *heading) give(kind *system.Kind, field *system.Field) given {
	found, known := h.gives[field]
	if known {
		return found
	}
	if field.Type == schema.TypeText && !field.List {
		found = given{h.title.Text, h.title.Span}
	}
	for _, term := range h.terms {
		// "Frost Charms" and "School of Frost" both say Frost.
		for _, text := range []string{term.Text, withoutWords(term.Text, kind.Plural, kind.Title, field.Label, "of")} {
			if reading := field.Part(text); found.value == nil && reading.Fit >= system.FitForm {
				found = given{reading.Value, term.Span}
			}
		}
	}
	if word, isWord := found.value.(string); isWord && field.List {
		found.value = []string{word}
	}
	h.gives[field] = found
	return found
}

// inherited returns the nearest enclosing heading's value for a field.
func (r *reader) inherited(kind *system.Kind, field *system.Field) given {
	if field.Takes(schema.PlaceHeading) {
		for _, h := range slices.Backward(r.above) {
			if found := h.give(kind, field); found.value != nil {
				return found
			}
		}
	}
	return given{}
}

func (r *reader) inherit(entry *Entry) {
	for _, field := range entry.Kind.All {
		if found := r.inherited(entry.Kind, field); found.value != nil {
			entry.Fields[field.Name] = found.value
			entry.Origins[field.Name] = Origin{Piece: Piece{Chapter: r.Chapter, Span: found.span}, Inherited: true}
		}
	}
}

// declares reports whether the heading is one of a kind's sections.
func (h *heading) declares(kind *system.Kind) bool {
	for _, section := range kind.Sections {
		want := spelling.Fold(withoutWords(section, "the"))
		if spelling.Fold(withoutWords(h.title.Text, "the")) == want ||
			slices.ContainsFunc(h.terms, func(term dsl.Part) bool { return spelling.Fold(term.Text) == want }) {
			return true
		}
	}
	return false
}

// declared returns the kinds of the nearest enclosing heading that has any.
func (r *reader) declared() []*system.Kind {
	var kinds []*system.Kind
	for i := len(r.above) - 1; i >= 0 && kinds == nil; i-- {
		for _, kind := range r.system.Kinds {
			if r.above[i].declares(kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}

// nearHeading looks among the enclosing headings for a typo that would have given a field.
func (r *reader) nearHeading(field *system.Field) (dsl.Part, string) {
	for _, h := range slices.Backward(r.above) {
		for _, term := range h.terms {
			if reading := field.Part(term.Text); reading.Fit == system.FitNear {
				return term, reading.Meant
			}
		}
	}
	return dsl.Part{}, ""
}
