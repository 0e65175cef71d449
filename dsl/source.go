// Package dsl is the grammar in which a game's entries are written: a head, a stat
// line, a line of labels, a phrase and a roll. [Grammar] prints it. Each piece keeps its
// place in the text. It knows no game: what a part or a label means is for a system to say.
package dsl

import (
	"bytes"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Span is a range of bytes in a [Source], End excluded.
type Span struct{ Start, End int }

// From returns a span within a stretch of text as one within the whole, given where the stretch starts.
func (s Span) From(start int) Span { return Span{start + s.Start, start + s.End} }

// A Source is the decoded text of one file.
type Source struct {
	// File is the name that diagnostics give.
	File  string
	Text  string
	lines []int // where each line starts
	// private has the comments that no reader may see, in order.
	private []Span
}

// Comments returns what no reader may see, with its marks and in order, once the source has been parsed.
func (s *Source) Comments() []Span { return s.private }

// SetComments says which spans, in order, no diagnostic may quote.
func (s *Source) SetComments(comments []Span) { s.private = comments }

// isPrivate reports whether an offset is within a comment.
func (s *Source) isPrivate(at int) bool {
	i := sort.Search(len(s.private), func(i int) bool { return s.private[i].End > at })
	return i < len(s.private) && s.private[i].Start <= at
}

// shown returns a line as a diagnostic may quote it, with a dot for each private character.
func (s *Source) shown(line Span) string {
	if len(s.private) == 0 || !strings.Contains(s.Text[line.Start:line.End], "%%") {
		return s.Text[line.Start:line.End]
	}
	var shown strings.Builder
	for at, r := range s.Text[line.Start:line.End] {
		if s.isPrivate(line.Start+at) && s.isPrivate(line.Start+at-len("%%")) {
			r = '.'
		}
		shown.WriteRune(r)
	}
	return shown.String()
}

// NewSource indexes the lines of a text that [Decode] gave.
func NewSource(file, text string) *Source {
	lines := make([]int, 1, strings.Count(text, "\n")+1)
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '\n')
		if next < 0 {
			return &Source{File: file, Text: text, lines: lines}
		}
		at += next + 1
		lines = append(lines, at)
	}
}

// Line returns the number, from 1, of the line that holds an offset, and that
// line without its ending.
func (s *Source) Line(offset int) (int, Span) {
	number := max(sort.SearchInts(s.lines, offset+1), 1)
	line := Span{s.lines[number-1], len(s.Text)}
	if number < len(s.lines) {
		line.End = s.lines[number] - 1
	}
	return number, line
}

// LineSpan returns the line of a number, from 1, without its ending.
func (s *Source) LineSpan(number int) Span {
	_, line := s.Line(s.lines[min(max(number, 1), len(s.lines))-1])
	return line
}

// A DecodeError says why a file's bytes are not text.
type DecodeError struct {
	Line    int
	Message string
}

func (e *DecodeError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Decode reads UTF-8, or UTF-16 with a byte order mark, and ends every line
// with "\n". Any error is a [*DecodeError].
func Decode(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", &DecodeError{1, err.Error()}
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			return "", &DecodeError{number, "this line is not valid UTF-8"}
		}
		if bytes.IndexByte(line, 0) >= 0 {
			return "", &DecodeError{number, "this line holds a zero byte, so the file is not UTF-8 text"}
		}
	}
	return string(data), nil
}
