// Package report collects diagnostics, and names the compiler's own.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Place is a span of a file.
type Place struct {
	Source *dsl.Source
	Span   dsl.Span
}

// String gives the file and the line.
func (p Place) String() string {
	line, _ := p.Source.Line(p.Span.Start)
	return fmt.Sprintf("%s:%d", p.Source.File, line)
}

// Start returns the first place of a file that has no text to show.
func Start(file string) Place { return Place{Source: dsl.NewSource(file, "")} }

// A Problem is a diagnostic that is still being written.
type Problem struct {
	dsl.Diagnostic
	// wrapped says that the place runs on past the line that the diagnostic marks.
	wrapped bool
}

// Advise sets the remedy.
func (p *Problem) Advise(format string, args ...any) *Problem {
	p.Hint = fmt.Sprintf(format, args...)
	return p
}

// Offer gives another place of the same file, and what would mend the mistake if put there.
func (p *Problem) Offer(at Place, replacement string) {
	d := at.Source.Diagnostic(at.Span, p.Severity, p.Code, "")
	if _, line := at.Source.Line(at.Span.Start); at.Span.End <= line.End {
		p.Alternative = dsl.Alternative{Line: d.Line, Column: d.Column, EndColumn: d.EndColumn, Replacement: replacement, Source: d.Source}
	}
}

// Suggest advises the candidate that typed was meant to be, and offers it as a
// replacement if typed is all that the place holds.
func (p *Problem) Suggest(typed string, candidates []string) *Problem {
	hint, closest := spelling.Suggest(typed, candidates)
	p.Hint = hint
	if line := []rune(p.Source); closest != "" && p.EndColumn-1 <= len(line) && string(line[p.Column-1:p.EndColumn-1]) == typed {
		p.Replacement, p.Certain = closest, isOnlyNear(typed, closest, candidates)
	}
	return p
}

// Correct advises the word that typed misses by one typo, and offers it as the
// replacement, which is certain unless another of the candidates is as near.
func (p *Problem) Correct(typed, meant string, candidates []string) *Problem {
	p.Replacement, p.Certain = meant, isOnlyNear(typed, meant, candidates)
	return p.Advise("did you mean %s?", Quote(meant))
}

// isOnlyNear reports whether meant, and no other candidate, is within one typo of typed.
func isOnlyNear(typed, meant string, candidates []string) bool {
	typed = spelling.Fold(typed)
	near := func(word string) bool {
		return spelling.Fold(word) == typed || spelling.Near(typed, spelling.Fold(word))
	}
	return near(meant) && !slices.ContainsFunc(candidates, func(other string) bool { return other != meant && near(other) })
}

// A List is the problems of one file, entry or book.
type List []*Problem

// Add notes a problem.
func (l *List) Add(code Code, at Place, format string, args ...any) *Problem {
	problem := &Problem{Diagnostic: at.Source.Diagnostic(at.Span, code.Severity, code.Name, fmt.Sprintf(format, args...))}
	_, line := at.Source.Line(at.Span.Start)
	problem.wrapped = at.Span.End > line.End
	*l = append(*l, problem)
	return problem
}

// Clone returns problems that can be changed without changing these.
func (l List) Clone() List { return lists.Map(l, func(p *Problem) *Problem { return new(*p) }) }

// HasError reports whether any diagnostic is an error.
func HasError(diagnostics []dsl.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d dsl.Diagnostic) bool { return d.Severity == dsl.Error })
}

// Failed reports whether any problem is an error.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(p *Problem) bool { return p.Severity == dsl.Error })
}

// Sorted returns the diagnostics in reading order, each mistake once.
func (l *List) Sorted() []dsl.Diagnostic {
	sorted := make([]dsl.Diagnostic, len(*l))
	for i, problem := range *l {
		sorted[i] = problem.Diagnostic
		if problem.wrapped {
			sorted[i].Replacement, sorted[i].Certain = "", false // it would leave the rest of the mistake behind
		}
	}
	slices.SortStableFunc(sorted, Compare)
	return slices.CompactFunc(sorted, func(a, b dsl.Diagnostic) bool { return Compare(a, b) == 0 })
}

// Compare puts diagnostics in reading order.
func Compare(a, b dsl.Diagnostic) int {
	if a.File != b.File {
		return spelling.ComparePaths(a.File, b.File)
	}
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		strings.Compare(a.Code, b.Code), strings.Compare(a.Message, b.Message))
}

// Quote puts a writer's text in quotation marks, cut short if it is long.
func Quote(text string) string { return `"` + Clip(text) + `"` }

// Clip cuts a writer's text short if it is too long for a message.
func Clip(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
