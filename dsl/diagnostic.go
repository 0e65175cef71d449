package dsl

import (
	"fmt"
	"unicode/utf8"
)

// A Severity says whether a diagnostic stops the build.
type Severity string

const (
	// Error is text that cannot be read, or a binding rule broken.
	Error Severity = "error"
	// Warning is text that can be read, but is probably not what was meant.
	Warning Severity = "warning"
)

// A Diagnostic tells a writer what is wrong, and where.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	// Code is stable: one of docs/diagnostics.md, or the name of a system's rule.
	Code string `json:"code"`
	File string `json:"file"`
	// Line and the columns count from 1, the columns in characters. EndColumn is
	// just past the place, which never runs beyond its line.
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndColumn int `json:"end_column"`
	// Message states the fact, and Hint the remedy.
	Message string `json:"message"`
	Hint    string `json:"hint"`
	// Replacement, if there, mends the mistake when put in the marked place.
	Replacement string `json:"replacement,omitempty"`
	// Certain says that nothing but Replacement can have been meant.
	Certain bool `json:"certain,omitempty"`
	// Alternative, if there, mends it in another place instead.
	Alternative Alternative `json:"alternative,omitzero"`
	// Entry is the name of the entry concerned, and Field the name of its field.
	Entry string `json:"entry,omitempty"`
	Field string `json:"field,omitempty"`
	// Source is the text of the line.
	Source string `json:"-"`
}

// An Alternative is a replacement for a place in a [Diagnostic]'s file. Its fields are as that one's.
type Alternative struct {
	Line        int    `json:"line"`
	Column      int    `json:"column"`
	EndColumn   int    `json:"end_column"`
	Replacement string `json:"replacement"`
	Source      string `json:"-"`
}

// String gives the first line of a compiler's message.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s [%s]", d.File, d.Line, d.Column, d.Severity, d.Message, d.Code)
}

// Diagnostic returns a diagnostic that points at a span of the source.
func (s *Source) Diagnostic(at Span, severity Severity, code, message string) Diagnostic {
	start := min(at.Start, len(s.Text))
	number, line := s.Line(start)
	column := 1 + utf8.RuneCountInString(s.Text[line.Start:start])
	width := utf8.RuneCountInString(s.Text[start:max(start, min(at.End, line.End))])
	return Diagnostic{
		Severity: severity, Code: code, Message: message,
		File: s.File, Line: number, Column: column, EndColumn: column + width,
		Source: s.shown(line),
	}
}
