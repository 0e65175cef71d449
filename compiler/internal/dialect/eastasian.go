package dialect

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/width"

	"github.com/rulewright/rulewright/dsl"
)

func init() { registerStyle("*", 450, (*Document).eastAsianEmphasis) }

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
