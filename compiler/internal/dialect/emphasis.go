package dialect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"github.com/rulewright/rulewright/dsl"
)

// A delimiter is a run of marks that goldmark pairs with another, as it does
// for emphasis. A pair that CommonMark would not read is lowered to tags.
type delimiter struct {
	*parser.Delimiter
	doc *Document
	// opens and closes say what it can do in CommonMark.
	opens, closes bool
	// endsOneWordOnly says that it can close only a pair around letters.
	endsOneWordOnly bool
	closer          *delimiter
}

func (d *Document) pushDelimiter(at cursor, run *delimiter, length int, opens, closes bool) ast.Node {
	run.doc, run.Delimiter = d, parser.NewDelimiter(opens, closes, length, at.rest[0], run)
	run.Segment.Start, run.Segment.Stop = at.start, at.start+length
	at.Advance(length)
	at.context.PushDelimiter(run.Delimiter)
	return run.Delimiter
}

func (run *delimiter) IsDelimiter(c byte) bool { return c == run.Char }

func (run *delimiter) CanOpenCloser(_, closer *parser.Delimiter) bool {
	run.closer, _ = closer.Processor.(*delimiter)
	if run.closer == nil || closer.Char != run.Char {
		return false
	}
	between := run.doc.Text[run.Segment.Stop:closer.Segment.Start]
	return !run.closer.endsOneWordOnly || !strings.ContainsFunc(between, func(r rune) bool { return !unicode.IsLetter(r) })
}

// OnMatch is called by goldmark after it has taken some marks off the inner ends of both runs.
func (run *delimiter) OnMatch(marks int) ast.Node {
	if closer := run.closer; !run.opens || !closer.closes {
		name := map[string]string{"*": "em", "**": "strong", "==": "mark"}[strings.Repeat(string(run.Char), marks)]
		start, end := run.Segment.Start+run.Length, closer.Segment.Start+closer.OriginalLength-closer.Length
		run.doc.lower(dsl.Span{Start: start, End: start + marks}, "<"+name+">")
		run.doc.lower(dsl.Span{Start: end - marks, End: end}, "</"+name+">")
	}
	return ast.NewEmphasis(marks)
}

// flanks measures the run of marks that starts at an offset, and finds the characters on either side.
func (d *Document) flanks(start int) (before rune, length int, after rune) {
	before, after = ' ', ' '
	rest := strings.TrimLeft(d.Text[start:], d.Text[start:start+1])
	if start > 0 {
		before, _ = utf8.DecodeLastRuneInString(d.Text[:start])
	}
	if rest != "" {
		after, _ = utf8.DecodeRuneInString(rest)
	}
	return before, len(d.Text) - start - len(rest), after
}
