package dialect

import (
	"bytes"
	"slices"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// Obsidian's comments stand between two %%. The same signs are also percentile dice, as in "d%%", a doubled "per cent",
// as in "50%%", or escaped. Such a doubtful mark is text if the marks after it pair up without it.
func init() { registerHider("%", 100, (*Document).percentComment) }

// A percentMark is a %% with what its neighbours say about it.
type percentMark struct {
	at int
	// paragraph counts the blank lines above it.
	paragraph             int
	dice, number, escaped bool
	// opens and closes say that it leans on the text after it or before it, and alone that it has a line to itself.
	opens, closes, alone bool
}

func (m percentMark) doubtful() bool { return m.dice || m.number || m.escaped }

var (
	beforeDice   = lazy.Regexp(`(?:^|[^\pL\pN])\d*[dDwWkK]$`)
	beforeNumber = lazy.Regexp(`\d$`)
	wordFollows  = lazy.Regexp(`^[\pL\pN]`)
	textFollows  = lazy.Regexp(`^[^\s.,;:!?)|]`)
	blankLine    = lazy.Regexp(`\n[ \t]*\n`)
)

func (d *Document) findPercentMarks() (marks []percentMark) {
	const neighbours = 8
	for at, paragraph := 0, 0; ; at += len("%%") {
		next := bytes.Index(d.buffer[at:], []byte("%%"))
		if next < 0 {
			return marks
		}
		if blankLine.Match(d.buffer[at : at+next]) {
			paragraph++
		}
		at += next
		_, line := d.Source.Line(at)
		before, after := d.buffer[max(at-neighbours, line.Start):at], d.buffer[at+2:line.End]
		first := len(bytes.TrimRight(d.buffer[line.Start:at], " \t>")) == 0
		last := len(bytes.TrimLeft(after, " \t")) == 0
		spaced := first || bytes.HasSuffix(before, []byte(" "))
		marks = append(marks, percentMark{
			at: at, paragraph: paragraph, escaped: d.isEscaped(at), alone: first && last,
			dice:   beforeDice.Match(before) && !wordFollows.Match(after),
			number: beforeNumber.Match(before) && !wordFollows.Match(after),
			opens:  first && !last || spaced && textFollows.Match(after),
			closes: !spaced && !textFollows.Match(after),
		})
	}
}

// maxLookAhead bounds how many marks are asked about a doubtful one.
const maxLookAhead = 40

// pairUp reports whether the next marks make whole comments, if no comment is open before them.
func pairUp(marks []percentMark) bool {
	open := false
	for i, mark := range marks[:min(len(marks), maxLookAhead)] {
		switch {
		case !open && mark.doubtful():
		case !open && mark.opens, !open && i > 0 && !marks[i-1].doubtful() && marks[i-1].paragraph < mark.paragraph:
			return true
		case !open && mark.closes, open && (mark.escaped || mark.opens):
			return false
		default:
			open = !open
		}
	}
	return !open
}

func (d *Document) percentComment(start int) int {
	if !bytes.HasPrefix(d.buffer[start:], []byte("%%")) || d.inCode(start) {
		return 0
	}
	if d.percentMarks == nil {
		d.percentMarks = d.findPercentMarks()
	}
	i, _ := slices.BinarySearchFunc(d.percentMarks, start-1, func(mark percentMark, at int) int { return mark.at - at })
	mark, later := d.percentMarks[i], d.percentMarks[i+1:]
	if mark.at < start { // of "\%%%", the last two are a mark
		mark = percentMark{at: start, paragraph: mark.paragraph}
	}
	opener := dsl.Span{Start: start, End: start + len("%%")}
	if mark.doubtful() {
		if len(later) == 0 || later[0].doubtful() || pairUp(later) || mark.dice && later[0].paragraph > mark.paragraph {
			return 0
		}
		if mark.escaped {
			opener.Start--
		}
		if mark.escaped && later[0].paragraph > mark.paragraph { // either may be the one that opens
			return d.eraseUnclosed(opener, "comment", "%%")
		}
	}
	for j, closer := range later {
		if closer.at >= opener.End && (!closer.dice || !isDiceWithin(mark, later[j+1:])) {
			return d.erasePrivate(dsl.Span{Start: opener.Start, End: closer.at + len("%%")})
		}
	}
	return d.eraseUnclosed(opener, "comment", "%%")
}

// isDiceWithin reports whether a comment goes on past a "d%%", to one of the marks after that.
func isDiceWithin(opener percentMark, after []percentMark) bool {
	next := slices.IndexFunc(after[:min(len(after), maxLookAhead)], func(mark percentMark) bool { return !mark.dice })
	return next >= 0 && (opener.alone && after[next].alone || !pairUp(after))
}
