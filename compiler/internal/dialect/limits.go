package dialect

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/rulewright/rulewright/dsl"
)

// goldmark is quadratic in each of these, here or when a site is made, so each
// is bounded before goldmark comes to it. docs/diagnostics.md states them.
const (
	maxLineBytes      = 64 << 10
	maxHeadingBytes   = 2000 // which every section and entry under it repeats
	maxNesting        = 32
	maxIndent         = 8 * maxNesting
	maxBlanksInLists  = 1_000_000
	maxParagraphMarks = 4000
	maxRareMarks      = 10_000
	maxHighlights     = 100_000 // past which the signs are text
	maxCells          = 500_000
)

var inlineMarks = [256]bool{'[': true, ']': true, '*': true, '_': true, '~': true, '`': true, '<': true, '{': true}

// countMarks counts brackets, and runs of the other marks.
func countMarks[Line string | []byte](line Line) (marks int) {
	for i := range len(line) {
		if c := line[i]; inlineMarks[c] && (i == 0 || c == '[' || c == ']' || line[i-1] != c) {
			marks++
		}
	}
	return marks
}

// refuse gives up on the document, with one message.
func (d *Document) refuse(at int, hint, format string, limit int) {
	if d.refusal == nil {
		refusal := d.Source.Diagnostic(dsl.Span{Start: at, End: at}, dsl.Error, "limit", fmt.Sprintf(format, limit))
		refusal.Hint = hint
		d.refusal = &refusal
	}
}

func (d *Document) refuseMarks(at int) {
	d.refuse(at, "break it up with blank lines", "this paragraph has more brackets and emphasis marks than the limit of %d", maxParagraphMarks)
}

// limitLines applies the limits that need no parser.
func (d *Document) limitLines() {
	at, open, blanks, footnotes, bars := 0, 0, 0, 0, 0
	for line := range strings.Lines(d.Source.Text) {
		depth, indent := nesting(line)
		empty := strings.TrimSpace(line[indent:]) == ""
		if empty {
			blanks += open
		} else {
			open = max(depth, indent/2)
		}
		footnotes, bars = footnotes+strings.Count(line, "[^"), bars+strings.Count(line, `\|`)
		switch {
		case len(line) > maxLineBytes:
			d.refuse(at, "break it into paragraphs", "this line is longer than the limit of %d kB", maxLineBytes>>10)
		case depth > maxNesting || !empty && indent > maxIndent:
			d.refuse(at, "flatten them", "lists and quotations nest deeper here than the limit of %d", maxNesting)
		case blanks > maxBlanksInLists:
			d.refuse(at, "take some out",
				"the blank lines in this chapter's lists, counted once for each level, pass the limit of %d", maxBlanksInLists)
		case footnotes+bars > maxRareMarks && bars == 0:
			d.refuse(at, "split the chapter", "this chapter has more footnote marks than the limit of %d", maxRareMarks)
		case footnotes+bars > maxRareMarks && footnotes == 0:
			d.refuse(at, "split the chapter", `this chapter has more \| than the limit of %d`, maxRareMarks)
		case footnotes+bars > maxRareMarks:
			d.refuse(at, "split the chapter", `this chapter has more footnote marks and \| together than the limit of %d`, maxRareMarks)
		case len(line) > maxParagraphMarks && countMarks(line) > maxParagraphMarks:
			d.refuseMarks(at)
		}
		if d.refusal != nil {
			return
		}
		at += len(line)
	}
}

// withinLimits makes a parser measure each paragraph, before and after it looks for a table.
var withinLimits = parser.WithParagraphTransformers(
	util.Prioritized(paragraphLimit(limitBlock), 50),
	util.Prioritized(paragraphLimit(limitProse), 300),
)

// A paragraphLimit measures each paragraph, and takes it from the parser once
// the document is refused.
type paragraphLimit func(d *Document, lines *text.Segments, source []byte)

func (limit paragraphLimit) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	doc := context.Get(documentKey).(*Document)
	if limit(doc, node.Lines(), reader.Source()); doc.refusal != nil {
		node.Parent().RemoveChild(node.Parent(), node)
	}
}

// limitBlock sees a paragraph before its link definitions and its table are
// taken out. Every row of a table is filled up to the width of its rule.
func limitBlock(d *Document, lines *text.Segments, source []byte) {
	columns, definitions := 0, 0
	for _, segment := range lines.Sliced(0, lines.Len()) {
		line := source[segment.Start:segment.Stop]
		if columns == 0 && len(bytes.TrimLeft(line, "|-: \t\r\n")) == 0 && bytes.IndexByte(line, '-') >= 0 {
			columns = bytes.Count(bytes.Trim(line, "| \t\n"), []byte("|")) + 1
		}
		if d.cells += columns; d.cells > maxCells {
			d.refuse(segment.Start, "split the chapter", "this chapter's tables have more cells than the limit of %d", maxCells)
		}
		if definitions += 2 * bytes.Count(line, []byte("]:")); definitions > maxParagraphMarks {
			d.refuseMarks(segment.Start)
		}
	}
}

// limitProse counts the marks of a paragraph, once its link definitions and its table are taken out.
func limitProse(d *Document, lines *text.Segments, source []byte) {
	marks := 0
	for _, segment := range lines.Sliced(0, lines.Len()) {
		if marks += countMarks(source[segment.Start:segment.Stop]); marks > maxParagraphMarks {
			d.refuseMarks(segment.Start)
		}
	}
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
