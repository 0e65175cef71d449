package outline

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

// A binder fits a record to its kind. It alone gives fields their values, and
// reports those that cannot be read.
type binder struct {
	*Entry
	chapter *Chapter
	system  *system.System
}

func bind(r *record, chapter *Chapter, game *system.System) *Entry {
	line, _ := chapter.Source.Line(r.name.Span.Start)
	b := binder{chapter: chapter, system: game, Entry: &Entry{
		Entry: schema.Entry{Name: r.name.Text, Fields: map[string]any{}, Location: schema.Location{File: chapter.Path, Line: line}},
		Kind:  r.kind, At: chapter.Place(r.name.Span), Body: r.body, Origins: map[string]Origin{}, Problems: slices.Clone(r.problems),
		Gained: r.gained || r.kind.Gained,
	}}
	if r.rows != nil {
		b.Rows = []*system.RowTable{r.rows}
	}
	b.reportAmbiguity(r.alsoFits)
	b.inherit(r.above)
	b.form(r.form)
	b.parts(r.head, r.statLine)
	for _, l := range r.labels {
		if l.field != nil {
			b.fill(l.field, l)
		} else if !l.none {
			b.common(l)
		}
	}
	b.find()
	for _, l := range r.labels {
		b.addParts(l)
	}
	b.noteNearMisses(r.above)
	return b.Entry
}

func (b binder) reportAmbiguity(others []*system.Kind) {
	if others == nil {
		return
	}
	var kinds, sections []string
	for _, kind := range append([]*system.Kind{b.Kind}, others...) {
		kinds = append(kinds, strings.ToLower(kind.Title))
		for _, section := range kind.Sections {
			sections = append(sections, report.Quote(section))
		}
	}
	problem := b.Problems.Add(report.AmbiguousKind, b.At, "%s could be of the kind %s", b.Name, spelling.Join(kinds, "or"))
	if problem.Advise("add a label that only one of them has"); sections != nil {
		problem.Advise("put it under a heading %s", spelling.Join(sections, "or"))
	}
}

func (b binder) inherit(above headings) {
	for _, field := range b.Kind.All {
		if found := above.give(b.Kind, field); found.value != nil {
			b.Fields[field.Name] = found.value
			b.Origins[field.Name] = Origin{Piece: Piece{Chapter: b.chapter, Span: found.span}, Inherited: true}
		}
	}
}

// set stores a field's single value, or reports why it cannot.
func (b binder) set(field *system.Field, part dialect.Part, reading system.Reading) {
	if b.Has(field.Name) {
		if first := b.Origins[field.Name]; !first.Broken {
			problem := b.Problems.Add(report.RepeatedField, b.chapter.Place(part.Span), "%s has one %s, but both %s and %s are given",
				b.Name, field.Noun(), report.Quote(dialect.Plain(first.Chapter.Slice(first.Span))), report.Quote(part.Text))
			if problem.Advise("keep one of them").Field = field.Name; b.Gained {
				b.keep(field.Label + " " + part.Text)
			} else {
				b.Break(field.Name)
			}
		}
		return
	}
	b.Origins[field.Name] = Origin{Piece: Piece{Chapter: b.chapter, Span: part.Span}}
	if b.Fields[field.Name] = b.value(field, part, reading); b.Fields[field.Name] == nil {
		b.Break(field.Name)
	}
}

// value returns that of a reading and keeps its remark, or reports that it has none.
func (b binder) value(field *system.Field, part dialect.Part, reading system.Reading) any {
	if reading.Value != nil {
		if reading.Remark != "" {
			b.keep(field.Label + " " + part.Text)
		}
		return reading.Value
	}
	var problem *report.Problem
	if reading.Fit == system.FitNear {
		problem = b.Problems.Add(report.Misspelt, b.chapter.Place(part.Span), "there is no %s %s", field.Noun(), report.Quote(part.Text))
		var words []string
		if field.Words != nil {
			words = field.Words.Names()
		}
		problem.Correct(strings.TrimSpace(strings.TrimSuffix(part.Text, reading.Remark)), reading.Meant, words)
		problem.Replacement = strings.TrimSpace(reading.Meant + " " + reading.Remark)
	} else {
		problem = b.badValue(field, part)
	}
	problem.Field = field.Name
	if !b.Gained {
		return nil
	}
	// The book is built all the same, so its readers must not lose what it prints.
	if reading.Fit == system.FitNear {
		return field.Read(reading.Meant).Value
	}
	b.keep(field.Label + " " + part.Text)
	return nil
}

func (b binder) badValue(field *system.Field, part dialect.Part) *report.Problem {
	problem := b.Problems.Add(report.BadValue, b.chapter.Place(part.Span), "%s cannot be read as the %s of %s",
		report.Quote(part.Text), field.Noun(), b.Name)
	switch narrow := width.Fold.String(part.Text); {
	case strings.Contains(part.Text, ":"):
		return problem.Advise("put each label on a line of its own")
	case narrow != part.Text && field.Read(narrow).Value != nil:
		problem.Replacement = narrow
		return problem.Advise("these are full-width characters: write %s", narrow)
	case field.Words != nil && spelling.Closest(part.Text, field.Words.Names()) != "":
		return problem.Suggest(part.Text, field.Words.Names())
	}
	return problem.Advise("write %s", field.Expects())
}

func (b binder) keep(text string) {
	kept, _ := b.Fields[system.Other].([]string)
	b.Fields[system.Other] = append(kept, text)
}

func (b binder) noteNearMisses(above headings) {
	for _, field := range b.Kind.All {
		if _, given := b.Origins[field.Name]; given || !field.Takes(schema.PlaceHeading) || !field.Required && field.RequiredWhen == nil {
			continue
		}
		if term, meant := above.near(field); meant != "" {
			if b.NearMisses == nil {
				b.NearMisses = map[string]NearMiss{}
			}
			b.NearMisses[field.Name] = NearMiss{Stated{term.Text, b.chapter.Place(term.Span)}, meant}
		}
	}
}
