package dsl

import (
	"fmt"
	"strings"
)

// goldmark is quadratic in the depth of blocks, and in the brackets and
// emphasis marks of one paragraph, so both are bounded before it runs.
const (
	maxLineBytes      = 64 << 10
	maxNesting        = 32
	maxIndent         = 8 * maxNesting
	maxParagraphMarks = 4000
)

var inlineMarks = [256]bool{'[': true, ']': true, '*': true, '_': true, '~': true, '`': true, '<': true}

func (d *Document) withinLimits() bool {
	at, marks := 0, 0
	for line := range strings.Lines(d.Source.Text) {
		depth, indent := nesting(line)
		rest := strings.TrimSpace(line[indent:])
		// Each item, heading and row of a table has its inline marks to itself.
		if rest == "" || rest[0] == '|' || rest[0] == '#' || strings.Trim(line[:indent], "> \t") != "" {
			marks = 0
		}
		for i := range len(rest) {
			if c := rest[i]; inlineMarks[c] && (i == 0 || c == '[' || c == ']' || rest[i-1] != c) {
				marks++
			}
		}
		var message, hint string
		switch {
		case len(line) > maxLineBytes:
			message, hint = fmt.Sprintf("this line is longer than the limit of %d kB", maxLineBytes>>10), "break it into paragraphs"
		case rest != "" && (depth > maxNesting || indent > maxIndent):
			message, hint = fmt.Sprintf("lists and quotations nest deeper here than the limit of %d", maxNesting), "flatten them"
		case rest == "" && strings.Count(line, ">") > maxNesting:
			message, hint = fmt.Sprintf("quotations nest deeper here than the limit of %d", maxNesting), "flatten them"
		case marks > maxParagraphMarks:
			message = fmt.Sprintf("this paragraph has more brackets and emphasis marks than the limit of %d", maxParagraphMarks)
			hint = "break it up with blank lines"
		}
		if message != "" {
			d.report(Span{at, at}, Error, "limit", message, hint)
			return false
		}
		at += len(line)
	}
	return true
}

// nesting counts the marks of lists, quotations and footnotes that start a
// line, and the bytes that they and its indentation take.
func nesting(line string) (depth, indent int) {
	for {
		rest := strings.TrimLeft(line[indent:], " \t")
		indent = len(line) - len(rest)
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		spaced := len(rest) > digits+1 && (rest[digits+1] == ' ' || rest[digits+1] == '\t')
		switch {
		case strings.HasPrefix(rest, ">"):
			indent++
		case spaced && digits == 0 && strings.IndexByte("-+*", rest[0]) >= 0,
			spaced && digits > 0 && strings.IndexByte(".)", rest[digits]) >= 0:
			indent += digits + 1
		case strings.HasPrefix(rest, "[^") && strings.Contains(rest[:min(len(rest), 100)], "]:"):
			indent += strings.Index(rest, "]:") + 2
		default:
			return depth, indent
		}
		depth++
	}
}
