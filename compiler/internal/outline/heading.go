package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A heading encloses entries, and may give them fields.
type heading struct {
	level int
	title dialect.Part
	// terms has what the heading might mean: its parts, as typed and without
	// "The", a chapter's number or brackets.
	terms []dialect.Part
	gives map[*system.Field]given
}

type given struct {
	value any
	span  dsl.Span
}

var termBreak = lazy.Regexp(`[:()\[\]⟨⟩]|^[\dIVX]+[.)] `)

func newHeading(doc *dialect.Document, content dsl.Span, level int) *heading {
	h := &heading{level: level, title: doc.Part(content), gives: map[*system.Field]given{}}
	for _, part := range doc.Split(content).Parts {
		for _, text := range append([]string{part.Text}, termBreak.Split(part.Text, 8)...) {
			text = strings.TrimSpace(text)
			for _, term := range []string{text, withoutWords(text, language.English().Articles...)} {
				if term != "" && !slices.ContainsFunc(h.terms, func(p dialect.Part) bool { return p.Text == term }) && len(h.terms) < 32 {
					h.terms = append(h.terms, doc.SubPart(part, term))
				}
			}
		}
	}
	return h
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
		bare := withoutWords(withoutWords(term.Text, kind.Plural, kind.Title), kind.Aliases...)
		bare = withoutWords(withoutWords(bare, field.Labels...), field.Language.Of...)
		for _, text := range []string{term.Text, bare, withoutWords(bare, field.Language.Articles...)} {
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

// headings has those that enclose a place, outermost first.
type headings []*heading

// give returns the nearest enclosing heading's value for a field.
func (above headings) give(kind *system.Kind, field *system.Field) given {
	if field.Takes(schema.PlaceHeading) {
		for _, h := range slices.Backward(above) {
			if found := h.give(kind, field); found.value != nil {
				return found
			}
		}
	}
	return given{}
}

// declares reports whether the heading is one of a kind's sections.
func (h *heading) declares(kind *system.Kind) bool {
	return h.isAny(kind.Sections, kind.Language.Articles)
}

// names reports whether the heading is that, or the kind's plural or an alias of it.
func (h *heading) names(kind *system.Kind) bool {
	return h.declares(kind) || h.isAny(append([]string{kind.Plural}, kind.Aliases...), kind.Language.Articles)
}

func (h *heading) isAny(titles, articles []string) bool {
	for _, section := range titles {
		want := spelling.Fold(withoutWords(section, articles...))
		if spelling.Fold(withoutWords(h.title.Text, articles...)) == want ||
			slices.ContainsFunc(h.terms, func(term dialect.Part) bool { return spelling.Fold(term.Text) == want }) {
			return true
		}
	}
	return false
}

// declared returns the kinds of the nearest enclosing heading that has any.
func (above headings) declared(among []*system.Kind) []*system.Kind {
	var kinds []*system.Kind
	for i := len(above) - 1; i >= 0 && kinds == nil; i-- {
		kinds = lists.Filter(among, above[i].declares)
	}
	return kinds
}

// near looks among the enclosing headings for a typo that would have given a field.
func (above headings) near(field *system.Field) (dialect.Part, string) {
	for _, h := range slices.Backward(above) {
		for _, term := range h.terms {
			if reading := field.Part(term.Text); reading.Fit == system.FitNear {
				return term, reading.Meant
			}
		}
	}
	return dialect.Part{}, ""
}
