package outline

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A binder fits what stands under a record to its kind. It alone gives fields their values, and reports those that cannot be read.
type binder struct {
	*Entry
	chapter *Chapter
	system  *system.System
	record  *record.Record
	above   headings
	// marked says that dots or a "kind" key show the entry. loose says that the
	// value in hand is typed in a way that prose might be, and by how it is written.
	marked, loose bool
	by            string
	// readTo is where the lines that were bound with the head end.
	readTo int
	// inParts says that the heading of one of its fields of parts has been passed.
	inParts bool
	// common has the common labels that it has been given, and keyedParts the parts that keys list.
	common     []string
	keyedParts map[*system.Field][]*Entry
}

func newBinder(chapter *Chapter, game *system.System, m match) *binder {
	line, _ := chapter.Source.Line(m.name.Span.Start)
	marked := m.reason == byKey || m.dotted()
	declared := m.above.declared([]*system.Kind{m.kind}) != nil && (m.Rule == record.Heading || m.Rule == record.BoldLine)
	return &binder{chapter: chapter, system: game, record: m.Record, above: m.above, marked: marked, Entry: &Entry{
		Entry: schema.Entry{Name: m.name.Text, Fields: map[string]any{}, Location: schema.Location{File: chapter.Path, Line: line}},
		Kind:  m.kind, At: chapter.Place(m.name.Span), Origins: map[string]Origin{}, Rule: m.Rule, Reason: m.reason,
		Certain: marked || declared,
	}}
}

// finish fills what is found in the entry's text, once that is known. Lines has those of the chapter.
func (b *binder) finish(lines []*record.Line) {
	b.find()
	b.readParts(lines)
	for _, field := range b.Kind.All {
		if parts := b.keyedParts[field]; parts != nil {
			b.setParts(field, append(parts, b.Origins[field.Name].Parts...), b.chapter)
		}
	}
	b.noteNearMisses(b.above)
}

// isStrict reports whether a mistake in the value in hand is an error.
func (b *binder) isStrict() bool { return b.marked && !b.loose }

// weigh makes a warning of a mistake in a value, unless the writer marked it beyond doubt or the data cannot do without it.
func (b *binder) weigh(field *system.Field, problem *report.Problem) {
	problem.Field = field.Name
	if !b.isStrict() && (!b.Needs(field) || b.Fields[field.Name] != nil) {
		b.forgive(problem)
	}
}

func (b *binder) reportAmbiguity(others []*system.Kind) {
	if len(others) == 0 {
		return
	}
	var kinds, sections []string
	for _, kind := range append([]*system.Kind{b.Kind}, others...) {
		kinds = append(kinds, strings.ToLower(kind.Title))
		for _, section := range kind.Sections {
			sections = append(sections, report.Quote(section))
		}
	}
	problem := b.Weigh(b.Problems.Add(report.AmbiguousKind, b.At, "%s could be of the kind %s", b.Name, spelling.Join(kinds, "or")))
	if problem.Advise("add a label that only one of them has"); sections != nil {
		problem.Advise("put it under a heading %s", spelling.Join(sections, "or"))
	}
}

func (b *binder) inherit(above headings) {
	for _, field := range b.Kind.FromHeadings {
		if found := above.give(b.Kind, field); found.value != nil {
			b.Fields[field.Name] = found.value
			b.Origins[field.Name] = Origin{Piece: Piece{Chapter: b.chapter, Span: found.span}, Inherited: true, By: "a heading above it"}
		}
	}
}

// set stores a field's single value, or reports why it cannot.
func (b *binder) set(field *system.Field, part dialect.Part, reading system.Reading) {
	if b.Has(field.Name) {
		if first := b.Origins[field.Name]; !first.Broken {
			problem := b.Problems.Add(report.RepeatedField, b.chapter.Place(part.Span), "%s has one %s, but both %s and %s are given",
				b.Name, field.Noun(), report.Quote(dialect.Plain(first.Chapter.Slice(first.Span))), report.Quote(part.Text))
			if b.weigh(field, problem.Advise("keep one of them")); b.isStrict() {
				b.Break(field.Name)
			} else {
				b.keep(field.Label + " " + part.Text)
			}
		}
		return
	}
	b.Origins[field.Name] = Origin{Piece: Piece{Chapter: b.chapter, Span: part.Span}, By: b.by}
	delete(b.Fields, field.Name) // what a heading gave
	if b.Fields[field.Name] = b.value(field, part, reading); b.Fields[field.Name] == nil {
		b.Break(field.Name)
	}
}

// value returns that of a reading and keeps its remark, or reports that it has none.
func (b *binder) value(field *system.Field, part dialect.Part, reading system.Reading) any {
	if reading.Value != nil {
		if reading.Remark != "" {
			b.keep(field.Label + " " + part.Text)
		}
		return reading.Value
	}
	var problem *report.Problem
	asNear := 0
	if reading.Fit == system.FitNear {
		problem = b.Problems.Add(report.Misspelt, b.chapter.Place(part.Span), "there is no %s %s", field.Noun(), report.Quote(part.Text))
		var words []string
		if field.Words != nil {
			words = field.Words.Names()
		}
		typed := strings.TrimSpace(strings.TrimSuffix(part.Text, reading.Remark))
		asNear = len(lists.Filter(words, func(word string) bool { return spelling.Near(spelling.Fold(typed), spelling.Fold(word)) }))
		problem.Correct(typed, reading.Meant, words)
		problem.Replacement = strings.TrimSpace(reading.Meant + " " + reading.Remark)
	} else {
		problem = b.badValue(field, part)
	}
	if problem.Field = field.Name; reading.Fit == system.FitNear && b.isStrict() {
		return nil
	} else if reading.Fit == system.FitNear && asNear <= 1 { // to choose between two words would be a guess
		b.forgive(problem)
		return field.Read(reading.Meant).Value
	}
	b.weigh(field, problem)
	b.keep(field.Label + " " + part.Text) // the book may be built all the same, and its readers must not lose what it prints
	return nil
}

func (b *binder) badValue(field *system.Field, part dialect.Part) *report.Problem {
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
	return adviseValue(problem, field, part.Text)
}

func adviseValue(problem *report.Problem, field *system.Field, typed string) *report.Problem {
	if limit := dice.LimitPassed(typed); limit != "" && field.Type == schema.TypeRoll {
		return problem.Advise("it passes the limit of %s: write a smaller roll", limit)
	}
	return problem.Advise("write %s", field.Expects())
}

func (b *binder) keep(text string) {
	kept, _ := b.Fields[system.Other].([]string)
	b.Fields[system.Other] = append(kept, text)
}

func (b *binder) noteNearMisses(above headings) {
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

// lacks reports whether a required field has no value, and nothing in a stretch of text or in the other fields could still give it one.
func (b *binder) lacks(field *system.Field, text dsl.Span) bool {
	mayBeEmpty := field.Type == schema.TypeFlag || field.Parts != nil || field.In != nil && field.InText()
	if !field.Required || b.Fields[field.Name] != nil || mayBeEmpty {
		return false
	}
	if field.Finds() && !b.Has(field.Name) {
		found, _ := field.Search(&system.Prose{Text: b.chapter.Slice(text)})
		return found == nil
	}
	return field.Derive == nil || len(field.Derive.Reads) > 0 && !slices.ContainsFunc(field.Derive.Reads, func(name string) bool {
		source := b.Kind.Field(name)
		return source == nil || source.Derivable && source != field || source.InText() || b.Fields[name] != nil
	})
}

// warnIfIncomplete reports whether the entry lacks a required value, and if so warns that it is read as prose.
func (b *binder) warnIfIncomplete(warnings *report.List, text dsl.Span) bool {
	lacking := lists.Filter(b.Kind.All, func(field *system.Field) bool { return b.lacks(field, text) })
	for _, problem := range b.Problems {
		if slices.Contains(lacking, b.Kind.Field(problem.Field)) {
			problem.Severity, problem.Entry = dsl.Warning, b.Name
			problem.Message += ", so all of it is read as prose"
			*warnings = append(*warnings, problem)
		}
	}
	if missing := lists.Filter(lacking, func(field *system.Field) bool { return !b.Origins[field.Name].Broken }); missing != nil {
		warnings.Add(report.AlmostEntry, b.At, "%s looks like a %s, but it has no %s, so it is read as prose",
			report.Quote(b.Name), strings.ToLower(b.Kind.Title), spelling.Join(lists.Map(missing, (*system.Field).Noun), "or")).
			Advise("give it %s", strings.Join(lists.Map(missing, (*system.Field).Expects), "; "))
	}
	return lacking != nil
}
