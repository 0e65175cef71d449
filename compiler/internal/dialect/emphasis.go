package dialect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/width"

	"github.com/rulewright/rulewright/dsl"
)

// A delimiter is a run of marks that goldmark pairs with another, as it does
// for emphasis. A pair that CommonMark would not read is lowered to tags.
type delimiter struct {
	*parser.Delimiter
	doc *Document
	// opens and closes say what it can do in CommonMark.
	opens, closes bool
	closer        *delimiter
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
	return run.closer != nil && closer.Char == run.Char
}

// OnMatch is called once the pair has lost the marks that face each other.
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

// highlight reads ==words==. One cannot start within a word, where the signs compare or end an address.
func (d *Document) highlight(at cursor) ast.Node {
	if !strings.HasPrefix(at.rest, "==") || strings.HasSuffix(d.Text[:at.start], "=") {
		return nil
	}
	before, length, after := d.flanks(at.start)
	if d.highlights++; length != 2 || d.highlights > maxHighlights {
		return nil
	}
	inWord := before < utf8.RuneSelf && util.IsAlphaNumeric(byte(before))
	return d.pushDelimiter(at, &delimiter{}, length, !unicode.IsSpace(after) && !inWord, !unicode.IsSpace(before))
}

// eastAsianEmphasis reads stars beside punctuation in scripts that put no spaces
// between words, as the CJK-friendly amendments to CommonMark have it.
func (d *Document) eastAsianEmphasis(at cursor) ast.Node {
	if at.block != d.starred {
		d.starred, d.eastAsian = at.block, d.hasEastAsianStars(dsl.Span{Start: at.start, End: at.blockEnd()})
	}
	if !d.eastAsian {
		return nil
	}
	before, length, after := d.flanks(at.start)
	run := &delimiter{opens: faces(after, before), closes: faces(before, after)}
	if isEastAsian(before) || isEastAsian(after) {
		return d.pushDelimiter(at, run, length, !unicode.IsSpace(after), !unicode.IsSpace(before))
	}
	return d.pushDelimiter(at, run, length, run.opens, run.closes)
}

// faces reports whether CommonMark lets stars emphasise the side that inner is on.
func faces(inner, outer rune) bool {
	return !unicode.IsSpace(inner) && (!util.IsPunctRune(inner) || unicode.IsSpace(outer) || util.IsPunctRune(outer))
}

func (d *Document) hasEastAsianStars(span dsl.Span) bool {
	for span.Start < span.End {
		next := strings.IndexByte(d.Slice(span), '*')
		if next < 0 {
			break
		}
		before, length, after := d.flanks(span.Start + next)
		if (isEastAsian(before) || isEastAsian(after)) && util.IsPunctRune(before) != util.IsPunctRune(after) {
			return true
		}
		span.Start += next + length
	}
	return false
}

func isEastAsian(r rune) bool {
	if r < '\u1100' || unicode.Is(unicode.So, r) { // emoji are wide too
		return false
	}
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth || unicode.Is(unicode.Hangul, r)
}
