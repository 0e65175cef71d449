package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/reshape"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A Game is what a form shows of a book's game. Its counts are of the book's own chapters.
type Game struct {
	Kinds []Kind `json:"kinds"`
	// TableRules check the rows of tables, and no kind.
	TableRules []Rule `json:"tableRules"`
}

// A Kind is a sort of entry, and what the book has of it.
type Kind struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Plural string `json:"plural"`
	// Own says that the book itself declares it, so that [Book.ChangeGame] can change it. Fields and rules say the same.
	Own bool `json:"own"`
	// Headings are those under which every heading is an entry.
	Headings []string `json:"headings"`
	Count    int      `json:"count"`
	// Sample is a typical entry, or nil.
	Sample *Sample `json:"sample"`
	Fields []Field `json:"fields"`
	Rules  []Rule  `json:"rules"`
}

// A Sample is an entry, at the place of its name.
type Sample struct {
	Place
	Name string `json:"name"`
	// Text is the opening of its text, with no Markdown.
	Text string `json:"text"`
}

// A Field is a value of a kind's entries.
type Field struct {
	Name  string  `json:"name"`
	Label string  `json:"label"`
	Own   bool    `json:"own"`
	Holds Holding `json:"holds"`
	// Guessed says that the book prints no label for it, and that nobody has named it yet.
	Guessed bool `json:"guessed"`
	// SharedWith has the plurals of the other kinds that a change to it holds for.
	SharedWith []string `json:"sharedWith"`
	// Count is how many entries have it, and Unread how many print something that it cannot hold.
	Count       int    `json:"count"`
	Unread      int    `json:"unread"`
	FirstUnread *Place `json:"firstUnread"`
	// Sample is the sample's value as plain text. Printed has the short values that the book prints, each once.
	Sample  string   `json:"sample"`
	Printed []string `json:"printed"`
}

// A Holding says what a field holds.
type Holding struct {
	Type schema.Type `json:"type"`
	// List says that it holds several texts, words or references.
	List bool `json:"list"`
	// Words are for a word, Kind is for a reference, and Unit for a number.
	Words    []string `json:"words"`
	Kind     string   `json:"kind"`
	Unit     string   `json:"unit"`
	Required bool     `json:"required"`
}

// A Rule is something that entries are checked for.
type Rule struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Own         bool   `json:"own"`
	On          bool   `json:"on"`
	// Count is how often it is broken, and Slips has the first few places.
	Count int       `json:"count"`
	Slips []Problem `json:"slips"`
}

// Game returns the kinds with their counts. The error says that the settings have a mistake.
func (b *Book) Game() (*Game, error) {
	file, err := b.openGame()
	if err != nil {
		return nil, err
	}
	entries, slips := map[*system.Kind][]*outline.Entry{}, map[string][]Problem{}
	kindOf := map[[2]string]string{}
	for _, entry := range b.entries() {
		entries[entry.Kind], kindOf[[2]string{entry.At.Source.File, entry.Name}] = append(entries[entry.Kind], entry), entry.Kind.Name
	}
	for _, problem := range b.Problems() {
		if kind := kindOf[[2]string{problem.File, problem.Diagnostic.Entry}]; problem.Base == "" {
			slips[kind] = append(slips[kind], problem)
		}
	}
	game := &Game{Kinds: []Kind{}, TableRules: rulesOf(file, slips[""], func(rule *system.Rule) bool { return rule.Columns != nil })}
	for _, kind := range b.top.System.Kinds {
		shown := b.kind(file, kind, entries[kind])
		shown.Rules = rulesOf(file, slips[kind.Name], func(rule *system.Rule) bool { return rule.Covers(kind) })
		game.Kinds = append(game.Kinds, shown)
	}
	return game, nil
}

// entries returns those that the book itself publishes.
func (b *Book) entries() (entries []*outline.Entry) {
	for _, chapter := range b.top.Chapters {
		entries = append(entries, lists.Filter(chapter.Entries, func(entry *outline.Entry) bool { return b.top.Entry(entry.ID) == entry })...)
	}
	return entries
}

func gives(entry *outline.Entry, field *system.Field) bool {
	value, _ := entry.Get(field.Name)
	return value != nil && value != false
}

// printsUnread tells a value that cannot be read from one that is missing, which is marked as broken too.
func printsUnread(entry *outline.Entry, field *system.Field) bool {
	origin := entry.Origins[field.Name]
	lacksAny := slices.ContainsFunc(entry.Problems, func(problem *report.Problem) bool { return problem.Code == report.MissingField.Name })
	return origin.Broken && (origin.Chapter != nil || !lacksAny)
}

func (b *Book) kind(file *reshape.File, kind *system.Kind, entries []*outline.Entry) Kind {
	shown := Kind{
		Name: kind.Name, Title: kind.Title, Plural: kind.Plural, Own: file.OwnsKind(kind), Headings: append([]string{}, kind.Sections...),
		Count: len(entries), Fields: []Field{},
	}
	fields, sample := lists.Filter(kind.All, func(field *system.Field) bool { return field.Name != system.Other }), typical(entries)
	if sample != nil {
		shown.Sample = &Sample{b.place(sample.At.Source, sample.At.Span), sample.Name, plain(opening(sample.Text))}
	}
	for _, field := range fields {
		row := Field{
			Name: field.Name, Label: field.Label, Own: file.OwnsField(kind, field), Holds: Holding(reshape.HoldingOf(field)),
			Guessed: file.IsGuess(kind, field), SharedWith: []string{}, Printed: printedValues(field, entries),
		}
		for _, other := range file.Sharing(kind, field) {
			if other != kind && other.Plural != "" {
				row.SharedWith = append(row.SharedWith, other.Plural)
			}
		}
		for _, entry := range entries {
			if printsUnread(entry, field) {
				if at := entry.Where(field.Name); row.FirstUnread == nil {
					row.FirstUnread = new(b.place(at.Source, at.Span))
				}
				row.Unread++
			} else if gives(entry, field) {
				row.Count++
			}
		}
		if sample != nil {
			row.Sample = sampleValue(sample, field)
		}
		shown.Fields = append(shown.Fields, row)
	}
	return shown
}

// typical returns an entry that has the most of the usual fields, from the file that has the most entries, or nil.
func typical(entries []*outline.Entry) *outline.Entry {
	if entries == nil {
		return nil
	}
	written := func(entry *outline.Entry, field *system.Field) bool {
		return gives(entry, field) || printsUnread(entry, field)
	}
	usual := lists.Filter(entries[0].Kind.All, func(field *system.Field) bool {
		return 2*len(lists.Filter(entries, func(entry *outline.Entry) bool { return written(entry, field) })) >= len(entries)
	})
	count := func(entry *outline.Entry) int {
		return len(lists.Filter(usual, func(field *system.Field) bool { return written(entry, field) }))
	}
	inFile := map[*dsl.Source]int{}
	for _, entry := range entries {
		inFile[entry.At.Source]++
	}
	return slices.MaxFunc(entries, func(a, b *outline.Entry) int {
		return cmp.Or(count(a)-count(b), inFile[a.At.Source]-inFile[b.At.Source])
	})
}

func sampleValue(entry *outline.Entry, field *system.Field) string {
	if parts, isParts := entry.Fields[field.Name].([]schema.Part); isParts {
		return strings.Join(lists.Map(parts, func(part schema.Part) string { return part.Name }), ", ")
	} else if origin := entry.Origins[field.Name]; origin.Broken && origin.Chapter != nil {
		return plain(origin.Text())
	}
	return plain(printed(entry, field))
}

func plain(markdown string) string { return letters.OneLine(dialect.Plain(markdown)) }

func printedValues(field *system.Field, entries []*outline.Entry) []string {
	const most, longest = 100, 60
	values, seen := []string{}, map[string]bool{"": true}
	for _, entry := range entries {
		origin := entry.Origins[field.Name]
		pieces := origin.Items
		if pieces == nil && origin.Chapter != nil {
			pieces = []outline.Piece{origin.Piece}
		}
		for _, piece := range pieces {
			if len(values) == most || piece.Span.End-piece.Span.Start > longest {
				continue
			}
			if value := strings.TrimSuffix(plain(piece.Text()), "."); !seen[spelling.Fold(value)] {
				values, seen[spelling.Fold(value)] = append(values, value), true
			}
		}
	}
	return values
}

// rulesOf returns those that a function picks, each name once.
func rulesOf(file *reshape.File, problems []Problem, picks func(*system.Rule) bool) []Rule {
	const mostSlips = 20
	rules := []Rule{}
	for _, rule := range file.Game.Rules {
		if !picks(cmp.Or(rule.TurnedOff, rule)) {
			continue
		} else if i := slices.IndexFunc(rules, func(r Rule) bool { return r.Name == rule.Name }); i >= 0 {
			rules[i].On = rules[i].On || rule.TurnedOff == nil
			continue
		}
		slips := lists.Filter(problems, func(problem Problem) bool { return problem.Diagnostic.Code == rule.Name })
		rules = append(rules, Rule{
			Name: rule.Name, Description: file.Describe(rule), Own: file.OwnsRule(rule.Name), On: rule.TurnedOff == nil,
			Count: len(slips), Slips: append([]Problem{}, slips[:min(len(slips), mostSlips)]...),
		})
	}
	return rules
}
