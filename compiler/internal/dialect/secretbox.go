package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerPass(100, (*Document).concealBoxes) }

var (
	boxMarks = [][]byte{[]byte("[!"), []byte("!!!"), []byte("???"), []byte("ad-"), []byte(":::"), []byte("///"), []byte("```{")}
	// looseBoxStart is the start of a box however it is mistyped, as in "> **[! GM]**". Its groups have the sort and the classes.
	looseBoxStart = lazy.Regexp(`^[\s\x01>*_+\d.)\\-]*(?:\[! *([^\]\\]+)|(?:!!!+|\?\?\?\+?|:::+|///+) *([^"\[\n]+)|` +
		`[~\x60]{3,} *(?:ad-|\{)([^\s}]+))`)
)

// concealBoxes takes out the boxes that are secret or hidden. In the game master's copy, a secret one marks itself.
func (d *Document) concealBoxes() {
	if !slices.ContainsFunc(boxMarks, func(mark []byte) bool { return bytes.Contains(d.buffer, mark) }) {
		return
	}
	var starts []dsl.Span
	d.eachLine(func(line dsl.Span) {
		if d.looseBox(line, true).conceals() || len(d.styleSheet) > 0 {
			starts = append(starts, line)
		}
	})
	if starts == nil {
		return
	}
	boxes := d.concealParsedBoxes()
	done := 0
	for _, line := range starts {
		if why := d.looseBox(line, false); why.conceals() && line.Start >= done && !within(boxes, line.End-1) && !d.inCode(line.Start) {
			done = d.looseBoxEnd(line)
			d.conceal(dsl.Span{Start: line.Start, End: done}, why, false)
		}
	}
}

// concealParsedBoxes deals with the boxes that a dialect reads, and returns the first line of each.
func (d *Document) concealParsedBoxes() (openers []dsl.Span) {
	var erased dsl.Span
	_ = ast.Walk(d.parseBlocks(d.buffer), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
		box, ok := node.(*callout)
		if !ok || !entering {
			return ast.WalkContinue, nil
		}
		openers = append(openers, box.opener)
		why := d.concealmentOf(box.asElement())
		if gone := erased.Start < box.end && box.end <= erased.End; gone || !why.conceals() || d.keeps(why) {
			return ast.WalkContinue, nil
		}
		if box.fence != "" && !box.closed {
			d.reportEndlessBox(box.opener)
		}
		erased = dsl.Span{Start: box.opener.Start, End: d.pastComments(box.end)}
		d.conceal(erased, why, false)
		return ast.WalkSkipChildren, nil
	})
	return merged(openers)
}

func (d *Document) reportEndlessBox(opener dsl.Span) {
	d.report(opener, dsl.Warning, "unclosed", "this box is never closed, so all that follows is left out",
		"end it with a line of the same marks")
}

// looseBox says whether a line looks like the start of a secret box: by its sort, or else by any of its words.
func (d *Document) looseBox(line dsl.Span, anyWord bool) concealment {
	words := d.buffer[line.Start:line.End]
	if !bytes.ContainsAny(words[:min(len(words), 4*maxNesting)], "!?:/`~") {
		return concealment{}
	}
	match := looseBoxStart.FindSubmatch(words)
	if option := optionLine.FindSubmatch(words); option != nil && anyWord {
		return d.concealmentOf(listedElement(mapMarks.Replace(string(option[1]))))
	} else if match == nil {
		return concealment{}
	}
	named := strings.TrimSpace(string(bytes.Join(match[1:], nil)))
	if sort := strings.ReplaceAll(named, " ", "-"); d.options.isSecret(sort) {
		return concealment{secret: sort}
	}
	if sort, _, _ := strings.Cut(strings.NewReplacer("|", " ", ":", " ").Replace(named), " "); d.options.isSecret(sort) {
		return concealment{secret: sort}
	}
	if anyWord {
		rest := words[len(match[0])-len(bytes.Join(match[1:], nil)):]
		return d.concealmentOf(listedElement(strings.ReplaceAll(string(rest), "callout-", "")))
	}
	return concealment{}
}

var (
	// looseBody is the lines down to a blank one, and any that are indented after that.
	looseBody  = lazy.Regexp(`^(?:\n.*\S.*|(?:\n[ \t]*)+\n[ \t]+\S.*)*`)
	looseFence = lazy.Regexp(`\n[ \t>]*(?::::+|///+)[ \t]*(?:\n|\z)`)
)

// looseBoxEnd guesses where a box ends that no dialect reads as one.
func (d *Document) looseBoxEnd(line dsl.Span) int {
	_, whole := d.Source.Line(line.Start)
	if words := d.buffer[line.Start:line.End]; !bytes.Contains(words, []byte(":::")) && !bytes.Contains(words, []byte("///")) {
		return whole.End + len(looseBody.Find(d.buffer[whole.End:]))
	}
	if fence := looseFence.FindIndex(d.buffer[whole.End:]); fence != nil {
		return whole.End + len(bytes.TrimRight(d.buffer[whole.End:whole.End+fence[1]], "\n"))
	}
	d.reportEndlessBox(line)
	return len(d.buffer)
}

var quotedLines = lazy.Regexp(`^(?:>.*)(?:\n.*\S.*)*`)

// pastComments extends a quotation over the lines of a comment, which are blank by now and would end it.
func (d *Document) pastComments(end int) int {
	for {
		next := len(d.buffer) - len(bytes.TrimLeft(d.buffer[end:], " \t\n"))
		gap := d.Source.Text[end:next]
		comment := strings.TrimSpace(gap)
		before, after, _ := strings.Cut(gap, comment)
		more := len(quotedLines.Find(d.buffer[next:]))
		if comment == "" || more == 0 || strings.Count(before, "\n") > 1 || strings.Count(after, "\n") > 1 {
			return end
		}
		end = next + more
	}
}
