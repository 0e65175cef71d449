package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
)

// A Problem is a diagnostic at its place.
type Problem struct {
	Place
	Diagnostic dsl.Diagnostic `json:"diagnostic"`
}

// Problems returns those of the book and its bases, in reading order.
func (b *Book) Problems() []Problem {
	problems := make([]Problem, len(b.Result.Diagnostics))
	for i, d := range b.Result.Diagnostics {
		problems[i] = Problem{b.fileOf(d.File), d}
		problems[i].Range = b.rangeOf(d)
	}
	return problems
}

func (b *Book) rangeOf(d dsl.Diagnostic) Range {
	line := []rune(d.Source)
	// The excerpt has dots for a comment's letters, some of which take two code units.
	if chapter := b.chapters[d.File]; chapter != nil && strings.Contains(d.Source, "%%") {
		_, whole := chapter.Source.Line(offsetOf(chapter.Source.Text, Position{Line: d.Line - 1}))
		line = []rune(chapter.Source.Text[whole.Start:whole.End])
	}
	at := func(column int) Position {
		return Position{max(d.Line-1, 0), utf16Length(string(line[:min(max(column-1, 0), len(line))]))}
	}
	return Range{at(d.Column), at(d.EndColumn)}
}

// A Fix is one way to be rid of a problem.
type Fix struct {
	Title   string  `json:"title"`
	Problem Problem `json:"problem"`
	Edits   []Edit  `json:"edits"`
	// Preferred says that it mends the mistake, where the others excuse it.
	Preferred bool `json:"preferred,omitempty"`
}

// Fixes returns, for each problem that touches a range, its replacements and then its waiver.
func (b *Book) Fixes(file string, within Range) (fixes []Fix) {
	for _, problem := range b.Problems() {
		if problem.Base != "" || problem.File != file || !problem.Range.touches(within) {
			continue
		}
		d := problem.Diagnostic
		if d.Replacement != "" {
			fixes = append(fixes, Fix{"Write " + report.Quote(d.Replacement), problem, []Edit{{problem.Place, d.Replacement}}, true})
		}
		if other := d.Alternative; other.Replacement != "" {
			place := problem.Place
			place.Range = b.rangeOf(dsl.Diagnostic{
				File: d.File, Line: other.Line, Column: other.Column, EndColumn: other.EndColumn, Source: other.Source,
			})
			title := fmt.Sprintf("Write %s on line %d", report.Quote(strings.Trim(other.Replacement, " ·")), other.Line)
			fixes = append(fixes, Fix{title, problem, []Edit{{place, other.Replacement}}, false})
		}
		if edit, ok := b.waiver(problem); ok {
			fixes = append(fixes, Fix{"Keep it, and waive " + d.Code, problem, []Edit{edit}, false})
		}
	}
	return fixes
}

// defaultReason is true of every waiver, until the writer has put a better one.
const defaultReason = "on purpose"

func (b *Book) waiver(problem Problem) (Edit, bool) {
	d := problem.Diagnostic
	chapter, offset := b.locate(problem.File, problem.Range.Start)
	if chapter == nil || d.Severity != dsl.Warning || !slices.Contains(outline.Waivable(b.top.System), spelling.Slug(d.Code)) {
		return Edit{}, false
	}
	subject := chapter.Sections[0].ID
	for _, table := range chapter.Tables {
		if slices.ContainsFunc(table.Problems, func(p *report.Problem) bool { return p.Line == d.Line && p.Code == d.Code }) {
			subject = table.ID
		}
	}
	// A heading's mistake is that of the entries under it, which do not hold it.
	entry := chapter.EntryAt(offset)
	if i := slices.IndexFunc(chapter.Entries, func(e *outline.Entry) bool { return e.Name == d.Entry }); i >= 0 {
		if entry == nil || entry.Name != d.Entry {
			entry = chapter.Entries[i]
		}
		if entry.Rows == nil {
			return b.addLabel(chapter, entry, fmt.Sprintf("Waive: %s, %s", d.Code, defaultReason)), true
		}
		subject = entry.ID
	}
	// What has no lines of its own is waived in book.toml.
	settings, err := b.text(bookFile)
	if err != nil {
		return Edit{}, false
	}
	end := dsl.Span{Start: len(settings.Text), End: len(settings.Text)}
	block := fmt.Sprintf("\n[[waive]]\nentry = %q\nrule = %q\nreason = %q\n", subject, d.Code, defaultReason)
	if !strings.HasSuffix(settings.Text, "\n") {
		block = "\n" + block
	}
	return Edit{b.place(settings, end), block}, true
}

// addLabel puts a line above an entry's text, or at the entry's end if it has none.
func (b *Book) addLabel(chapter *outline.Chapter, entry *outline.Entry, label string) Edit {
	at := extent(chapter, chapter.SectionOf(entry)).End
	text := "\n\n" + label
	if len(entry.Body) > 0 {
		first := entry.Body[0].Span
		_, line := chapter.Source.Line(first.End - len(strings.TrimLeft(chapter.Slice(first), " \t\n")))
		if at, text = line.Start, label+"\n\n"; at > 0 && !strings.HasSuffix(chapter.Text[:at], "\n\n") {
			text = "\n" + text
		}
	}
	return Edit{b.place(chapter.Source, dsl.Span{Start: at, End: at}), text}
}
