// Package draft writes an entry that was given field by field as the Markdown
// that a writer would type, and ties what the compiler says of it to the fields.
package draft

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// Name and Text stand beside the fields' names, none of which they can be.
const (
	Name = "name"
	Text = "text"
)

// A Layout is a draft, and the chapter that holds it.
type Layout struct {
	Markdown string

	kind   *system.Kind
	values map[string]string
	// nameless says that the name in values only stands in for one.
	nameless bool
	// level is the depth of the entry's heading, or 0 if it is a table's row.
	level int
	// spans has the place of each value that was written.
	spans map[string]dsl.Span
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\ufffd")

// New lays out an entry from its [Name], its [Text] and its fields.
func New(kind *system.Kind, given map[string]string) *Layout {
	l := &Layout{kind: kind, values: map[string]string{}}
	for name, value := range given {
		l.values[name] = tidy(kind, name, value)
	}
	if l.nameless = l.values[Name] == ""; l.nameless {
		l.values[Name] = "Unnamed"
	}
	l.write()
	return l
}

// tidy returns a value as it can be written. A flag that is not set is left empty.
func tidy(kind *system.Kind, name, value string) string {
	value = strings.TrimSpace(lineEnds.Replace(strings.ToValidUTF8(value, "\ufffd")))
	switch field := kind.Field(name); {
	case field != nil && field.Type == schema.TypeFlag && field.Read(value).Value == false:
		return ""
	case name == Text, field != nil && field.Type == schema.TypeParts:
		return value
	}
	return letters.OneLine(value) // a second line could start another field or entry
}

func slugOf(name string) string { return spelling.Slug(dialect.Plain(name)) }

// Slug returns the name as a part of a file's name. It may be empty.
func (l *Layout) Slug() string {
	const longest = 40
	slug := []rune(slugOf(l.values[Name]))
	return strings.TrimRight(string(slug[:min(len(slug), longest)]), "-")
}

// Titled returns the Markdown as a file that the book's contents list by the entry's name, though other headings enclose it.
func (l *Layout) Titled() string {
	if _, own := l.Pieces(); own == 0 {
		return l.Markdown
	}
	return "---\ntitle: " + asYAML(dialect.Plain(l.values[Name])) + "\n---\n\n" + l.Markdown
}

// Fill gives each empty field the value that the rules expect of the compiled
// entry, and reports whether there was any. A derived value stays unwritten, so
// that it goes on following the rules.
func (l *Layout) Fill(entry *outline.Entry) (filled bool) {
	for name, value := range entry.Expected {
		if has := entry.Fields[name]; l.values[name] == "" && (has == nil || has == false) && value != false && typed(value) != "" {
			l.values[name], filled = typedIn(entry, value), true
		}
	}
	if filled {
		l.write()
	}
	return filled
}

// Expected returns what the rules expect or derive of each field, as a writer would type it.
func Expected(entry *outline.Entry) map[string]string {
	expected := map[string]string{}
	for name, value := range entry.Expected {
		expected[name] = typedIn(entry, value)
	}
	for _, name := range entry.Meta.Derived {
		if value, _ := entry.Get(name); value != nil {
			expected[name] = typedIn(entry, value)
		}
	}
	return expected
}

// typedIn is [typed], with the decimal mark of an entry's book.
func typedIn(entry *outline.Entry, value any) string {
	if _, isDecimal := value.(float64); isDecimal {
		return strings.Replace(typed(value), ".", entry.Kind.Language.DecimalMark, 1)
	}
	return typed(value)
}

func typed(value any) string {
	switch items := value.(type) {
	case []string:
		return strings.Join(items, "; ")
	case []any:
		return typed(lists.Map(items, typed))
	}
	return expression.Print(value)
}

// Marked returns the Markdown with each value between two marks.
func (l *Layout) Marked(open, close string) string {
	marked := l.Markdown
	for _, span := range slices.SortedFunc(maps.Values(l.spans), func(a, b dsl.Span) int { return b.Start - a.Start }) {
		if span.Start < span.End {
			marked = marked[:span.Start] + open + marked[span.Start:span.End] + close + marked[span.End:]
		}
	}
	return marked
}
