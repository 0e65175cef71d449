// Package outline reads one chapter with a system: which headings are
// sections and which are entries, and what each entry prints.
package outline

import (
	"cmp"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/fingerprint"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A Chapter is one file.
type Chapter struct {
	*dialect.Document
	// Path is the file's name within its book.
	Path string
	// Sections is the chapter from top to bottom, the first standing for the
	// chapter itself. Entries has those of table rows too.
	Sections []*Section
	Entries  []*Entry
	Tables   []*Table
	Problems report.List
	// Words has all of its words.
	Words []fingerprint.Word
}

// A Line is a head or a stat line.
type Line struct {
	dialect.Line
	Block dialect.Block
	// Closer is the bracket that ends parts which stand in brackets, if any do.
	Closer dsl.Span
	// Loose says that it is divided at signs, such as commas, which prose has too.
	Loose bool
}

// Place returns a span as a place to report.
func (c *Chapter) Place(span dsl.Span) report.Place {
	return report.Place{Source: c.Source, Span: span}
}

// A Piece is a stretch of a chapter's Markdown.
type Piece struct {
	Chapter *Chapter
	Span    dsl.Span
	// Label, if there, is the column that the piece came from.
	Label string
}

// Place returns where the piece stands.
func (p Piece) Place() report.Place { return p.Chapter.Place(p.Span) }

// A Section is a heading with its prose, or the place of an entry.
type Section struct {
	schema.Section
	// Head is the lines of the heading, or the bold line, that opens it, if any does.
	Head dsl.Span
	Body []Piece
	// Holds is the entry that stands here.
	Holds *Entry
	// resumes says that it is the rest of a section, after a list of entries.
	resumes bool
}

// A Table is a table of a chapter. It is in a Section, or in the entry which that holds.
type Table struct {
	schema.Table
	Chapter *Chapter
	Section *Section
	// Cells has the head first.
	Cells [][]dsl.Span
	// Entries has the entry of each row that holds one, by its name's cell.
	Entries  map[dsl.Span]*Entry
	Problems report.List
}

// An Entry is an entry while it is being compiled.
type Entry struct {
	schema.Entry
	Kind *system.Kind
	// At is its name.
	At   report.Place
	Body []Piece
	Gist Gist
	// Lines has its head and its stat line, if dots are the game's way to divide them.
	Lines []Line
	// HeadSpan and StatLineSpan are where the lines of Meta stand in its chapter. They are empty for those that it lacks.
	HeadSpan, StatLineSpan dsl.Span
	// Origins says where each of Fields came from, and which fields are broken.
	Origins map[string]Origin
	// Named has, for each reference field, the *Entry or the []any of them that it names.
	Named map[string]any
	// Expected has what the rules expect of each field, whether it is printed or not.
	Expected map[string]any
	// NearMisses has, for a field that is missing, the enclosing heading that
	// would have given it but for a typo.
	NearMisses map[string]NearMiss
	// StatedID and Replaces are the values of those labels.
	StatedID, Replaces Stated
	Waivers            []*Waiver
	// Rows has the sorts of table whose rows make up the entry.
	Rows []*system.RowTable
	// Rule found it, and Reason is why it is of its kind.
	Rule   *record.Rule
	Reason Reason
	// Certain says that the writer marked it as an entry beyond doubt, so that its mistakes can be errors.
	Certain bool
	// Forgiven says that it has a warning which would be an error if it were written with dots.
	Forgiven bool
	Problems report.List
}

// Stated is a value as the writer put it. One with no Text is not there.
type Stated struct {
	Text string
	At   report.Place
}

// A NearMiss is a word one typo from the one that was Meant.
type NearMiss struct {
	Stated
	Meant string
}

// An Origin says where a field's value is written.
type Origin struct {
	Piece
	// Items has the place of each item of a list.
	Items []Piece
	// Parts has each part of a field of parts, as a small entry.
	Parts []*Entry
	// Inherited says that an enclosing heading gave it, and Broken that it has a
	// mistake which has been reported.
	Inherited, Broken bool
	// By says how it is written, to end the sentence "It comes from…".
	By string
}

// A Waiver excuses an entry or a table from a rule.
type Waiver struct {
	schema.Waiver
	At report.Place
	// Faulty says that it has a mistake which has been reported.
	Faulty bool
	// Resting says that its rule is turned off, so that it need excuse nothing.
	Resting bool
}

// Get gives expressions the entry's values.
func (e *Entry) Get(name string) (any, bool) {
	if named, ok := e.Named[name]; ok {
		return named, e.Origins[name].Broken
	}
	if value, ok := e.Fields[name]; ok {
		return value, false
	}
	switch name {
	case "name":
		return e.Name, false
	case "text":
		return e.Text, false
	case "id":
		return e.ID, false
	case "kind":
		return e.Kind.Name, false
	}
	return nil, e.Origins[name].Broken
}

// Prose returns the pieces of the entry's text, and then those of its parts.
func (e *Entry) Prose() []Piece {
	pieces := slices.Clone(e.Body)
	for _, field := range e.Kind.All {
		for _, part := range e.Origins[field.Name].Parts {
			pieces = append(pieces, part.Body...)
		}
	}
	return pieces
}

// Where returns the place of a field's value, or else of the entry's name.
func (e *Entry) Where(field string) report.Place {
	if origin := e.Origins[field]; origin.Chapter != nil {
		return origin.Place()
	}
	return e.At
}

// Break leaves a field without a value, so that nothing reports it again.
func (e *Entry) Break(field string) {
	origin := e.Origins[field]
	origin.Broken = true
	e.Origins[field] = origin
	delete(e.Fields, field)
}

// Weigh makes a warning of a mistake in what only looks like an entry, since the writer may have meant prose.
func (e *Entry) Weigh(problem *report.Problem) *report.Problem {
	if !e.Certain {
		e.forgive(problem)
	}
	return problem
}

// Needs reports whether the data cannot do without a field's value.
func (e *Entry) Needs(field *system.Field) bool { return field.Required && !e.Kind.AllowIncomplete }

func (e *Entry) forgive(problem *report.Problem) {
	e.Forgiven, problem.Severity = e.Forgiven || problem.Severity == dsl.Error, dsl.Warning
}

// Has reports whether the entry itself gives a field, even if wrongly.
func (e *Entry) Has(field string) bool {
	origin, given := e.Origins[field]
	return given && !origin.Inherited
}

// ComesFrom says where a field's value is from, to end the sentence "It comes from…".
func (e *Entry) ComesFrom(field *system.Field) string {
	if slices.Contains(e.Meta.Derived, field.Name) {
		return "the game's rules"
	}
	return cmp.Or(e.Origins[field.Name].By, "what no field takes")
}
