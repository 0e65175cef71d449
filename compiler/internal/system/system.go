// Package system turns system.toml files into the game that they describe:
// its words, its kinds of entry, how their fields are read, and its rules.
package system

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A System is a game. Once built it does not change, and goroutines may share it.
type System struct {
	Name         string
	Language     *Language
	Vocabularies []*Vocabulary
	Kinds        []*Kind
	Tables       []*Table
	Rules        []*Rule
	Formulas     []*expression.Formula
	Rolls        []schema.Calculator
	Calculators  []schema.Calculator
	Views        []schema.View
	Presets      []schema.Preset
	Library      *expression.Library
	// Unusable says that the words or kinds have mistakes, so that reading
	// chapters with them would only report those mistakes again.
	Unusable bool
}

type builder struct {
	*System
	problems *report.List
	shared   map[string][]*settings.Block // the top-level fields
	phrases  *sync.Map
	members  []string // every name that may follow a dot in an expression
}

// Build makes a system of files, each of which adds to those before it. It reads books of one language.
func Build(files []*settings.Block, language *Language, problems *report.List) *System {
	b := builder{
		System:   &System{Library: &expression.Library{Tables: map[string]*expression.Table{}, Formulas: map[string]*expression.Formula{}}},
		problems: problems, shared: map[string][]*settings.Block{}, phrases: &sync.Map{},
	}
	b.Language = language
	before := len(*problems)
	each := func(key string, read func(*settings.Block)) {
		for _, file := range files {
			for _, block := range file.Blocks(key) {
				read(block)
			}
		}
	}
	for _, file := range files {
		file.Fit(settings.System)
		if name := file.Text("name"); b.Name == "" {
			b.Name = name.Value
		}
	}
	each("vocabulary", b.vocabulary)
	for _, vocabulary := range b.Vocabularies {
		b.Library.Vocabularies = append(b.Library.Vocabularies, expression.Vocabulary{Name: vocabulary.Name, Words: vocabulary.Names()})
	}
	each("table", b.table)
	each("field", b.sharedField)
	each("kind", b.declareKind)
	for _, kind := range b.Kinds {
		b.buildKind(kind)
	}
	if added := (*problems)[before:]; added.Failed() {
		b.Unusable = true
		return b.System
	}
	for _, table := range b.Tables {
		b.publishTable(table)
		b.Library.Tables[table.ID].Name = table.ID
	}
	b.formulas(files)
	for _, kind := range b.Kinds {
		b.compileFields(kind)
	}
	each("rule", b.rule)
	each("roll", b.roll)
	each("calculator", b.calculator)
	each("view", b.view)
	each("preset", b.preset)
	return b.System
}

// Kind returns the kind of that name, or nil.
func (s *System) Kind(name string) *Kind {
	return lists.Find(s.Kinds, func(kind *Kind) bool { return kind.Name == name })
}

// Table returns the table of that name, or nil.
func (s *System) Table(name string) *Table {
	return lists.Find(s.Tables, func(table *Table) bool { return table.ID == name })
}

// Vocabulary returns the vocabulary of that name, or nil.
func (s *System) Vocabulary(name string) *Vocabulary {
	return lists.Find(s.Vocabularies, func(vocabulary *Vocabulary) bool { return vocabulary.Name == name })
}

// Names become files, keys and variables.
var (
	variableName = lazy.Regexp(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\pM\d]*(_[\p{Ll}\p{Lo}\pM\d]+)*$`)
	codeName     = lazy.Regexp(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\pM\d]*([_-][\p{Ll}\p{Lo}\pM\d]+)*$`)
)

// name returns a block's name, or "" after reporting why it cannot be used.
func (b *builder) name(block *settings.Block, what string, form lazy.Pattern, taken ...string) string {
	const maxBytes = 64
	name := block.Need(what, "name")
	switch {
	case !name.Given():
	case slices.Contains(taken, name.Value):
		b.problems.Add(report.BadSetting, name.At, "%s is taken, and cannot name %s", report.Quote(name.Value), what).
			Advise("choose another name")
	case !form.MatchString(name.Value) || len(name.Value) > maxBytes:
		better := spelling.Slug(name.Value)
		if form() == variableName() {
			better = VariableName(name.Value)
		}
		problem := b.problems.Add(report.BadSetting, name.At, "%s cannot name %s", report.Quote(name.Value), what).
			Advise("write a short name in lower case that starts with a letter")
		if form.MatchString(better) && len(better) <= maxBytes && !slices.Contains(taken, better) {
			problem.Hint, problem.Replacement = problem.Hint+", such as "+report.Quote(better), better
		}
	default:
		return name.Value
	}
	return ""
}

// VariableName gives the name by which expressions know a column: base_cost.
func VariableName(label string) string { return strings.ReplaceAll(spelling.Slug(label), "-", "_") }

// oneOf reports a text that is none of the candidates.
func (b *builder) oneOf(text settings.Text, what string, candidates []string) bool {
	if slices.Contains(candidates, text.Value) {
		return true
	}
	if text.Given() {
		b.problems.Add(report.UnknownName, text.At, "there is no %s %s", what, report.Quote(text.Value)).Suggest(text.Value, candidates)
	}
	return false
}

func (b *builder) vocabularyNamed(name settings.Text) *Vocabulary {
	b.oneOf(name, "vocabulary", lists.Map(b.Vocabularies, func(v *Vocabulary) string { return v.Name }))
	return b.Vocabulary(name.Value)
}

func (b *builder) kindNamed(name settings.Text) *Kind {
	b.oneOf(name, "kind", lists.Map(b.Kinds, func(k *Kind) string { return k.Name }))
	return b.Kind(name.Value)
}

func (b *builder) fieldNamed(kind *Kind, name settings.Text) *Field {
	b.oneOf(name, kind.Name+" field", kind.fieldNames())
	return kind.Field(name.Value)
}

// An Expression is a compiled expression, and where it is written.
type Expression struct {
	*expression.Program
	At report.Place
}

// compile returns nil for a missing key, and for a mistake, which it reports.
func (b *builder) compile(text settings.Text, known expression.Names) *Expression {
	if !text.Given() {
		return nil
	}
	known.Members = b.members
	program, mistake := b.Library.Compile(text.Value, known)
	if mistake == nil {
		return &Expression{program, text.At}
	}
	at := text.Slice(mistake.Start, max(mistake.Start, mistake.End)).At
	if mistake.Typed != "" {
		b.problems.Add(report.UnknownName, at, "%s", mistake.Message).Suggest(mistake.Typed, mistake.Candidates)
	} else if mistake.TooLong {
		b.problems.Add(report.BadExpression, at, "%s", mistake.Message).Advise("move parts of it into formulas, or its values into a table")
	} else {
		problem := b.problems.Add(report.BadExpression, at, "%s", mistake.Message).Advise("docs/system-keys.md shows what an expression may hold")
		problem.Replacement, problem.Certain = mistake.Replacement, mistake.Replacement != ""
	}
	return nil
}

const fewerSteps = "each item that all, any, filter or map goes through is a step, as is each call of a formula: " +
	"put no loop within another, and keep the rule to fewer entries with when, or with more fields in group"

// Fail reports that an expression could not be worked out for something.
func (e *Expression) Fail(problems *report.List, subject string, err error) {
	hint := report.HintFor(err, "correct the expression")
	if errors.Is(err, expression.ErrCostly) {
		hint = fewerSteps
	}
	problems.Add(report.BadExpression, e.At, "this cannot be worked out for %s: %v", subject, err).Advise("%s", hint)
}

// Extends reports whether the entries of an earlier system are still entries of this one.
func (s *System) Extends(earlier *System, problems *report.List) bool {
	if earlier == nil {
		return true
	}
	before := len(*problems)
	for _, kind := range earlier.Kinds {
		for _, old := range kind.All {
			now := s.Kind(kind.Name).Field(old.Name)
			if now.Type != old.Type || now.List != old.List || now.Vocabulary != old.Vocabulary || now.Kind != old.Kind {
				problems.Add(report.BadSetting, now.block.At, "the base's entries use %s, so what it holds cannot change", old.Name).
					Advise("declare a field of another name")
			}
		}
	}
	return len(*problems) == before
}
