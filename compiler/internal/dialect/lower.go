package dialect

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A dialect is lowered to the plain form without moving a byte: a literal mark
// says what stands for its syntax, and blanks hide that syntax from whoever
// reads on. A mark that starts within another is void.

// filler blanks out what text follows on the same line. Spaces would turn that
// text into indented code, or divide a word.
const filler = '\x01'

// lower makes plain stand for a span.
func (d *Document) lower(span dsl.Span, plain string) {
	d.Marks = append(d.Marks, Mark{Kind: MarkLiteral, Span: span, Text: plain})
}

func (d *Document) insert(at int, plain string) { d.lower(dsl.Span{Start: at, End: at}, plain) }

// hide lowers a span that goldmark is reading, and keeps it out of titles, stat lines and labels.
func (d *Document) hide(span dsl.Span, plain string) {
	d.lower(span, plain)
	d.hidden = append(d.hidden, span)
}

func (d *Document) blankHidden() {
	if len(d.hidden) == 0 {
		return
	}
	text := []byte(d.Text)
	for _, span := range d.hidden {
		blank(text[span.Start:span.End], filler)
	}
	d.Text, d.hidden = string(text), nil
}

// erase lowers a span before goldmark comes to it. A quotation goes on past it.
func (d *Document) erase(span dsl.Span, plain string) {
	_, first := d.Source.Line(span.Start)
	_, last := d.Source.Line(span.End)
	quoted := bytes.HasPrefix(bytes.TrimLeft(d.buffer[first.Start:span.Start], " "), []byte(">"))
	at := span.Start
	for line := range bytes.Lines(d.buffer[span.Start:span.End]) {
		words, with := line, byte(' ')
		if quoted && at > span.Start {
			words = bytes.TrimLeft(line, "> ")
		}
		if at >= last.Start && len(bytes.TrimSpace(d.buffer[span.End:last.End])) > 0 {
			with = filler
		}
		blank(words, with)
		at += len(line)
	}
	// The first line may be a heading or a label, which is cut out of the text with its marks.
	d.lower(dsl.Span{Start: span.Start, End: min(span.End, first.End)}, plain)
	if span.End > first.End {
		d.lower(dsl.Span{Start: first.End, End: span.End}, "")
		d.lower(dsl.Span{Start: first.End + 1, End: span.End}, "")
	}
}

func blank(stretch []byte, with byte) {
	for i, c := range stretch {
		if c != '\n' {
			stretch[i] = with
		}
	}
}

// newLine returns what starts a new line within a block, in the plain form.
func newLine(block ast.Node) string {
	prefix := ""
	for ; block != nil; block = block.Parent() {
		switch block := block.(type) {
		case *ast.Blockquote:
			prefix = "> " + prefix
		case *ast.ListItem:
			prefix = strings.Repeat(" ", block.Offset) + prefix
		case *extended.Footnote:
			prefix = "    " + prefix
		}
	}
	return "\n" + prefix
}

func newParagraph(block ast.Node) string {
	return strings.TrimRight(newLine(block), " ") + newLine(block)
}

// leftOut tells the writer that a reader will not see something.
func (d *Document) leftOut(at dsl.Span, what, hint string) {
	d.report(at, dsl.Warning, "left-out", what+" cannot run in a rulebook, so it is left out", hint)
}

var (
	hardSpaced  = lazy.Regexp(`(?m)^[ \t]*(?:#{1,6}|[-+*]|\d{1,3}[.)])\x{a0}`)
	linkWithBar = lazy.Regexp(`\[\[[^\[\]\n|]*\|[^\[\]\n]*\]\]`)
)

// blankHardSpaces lets a no-break space end the mark of a heading or a list's
// item. Web pages give them, and so do keyboards on which # needs the Option key.
func blankHardSpaces(buffer []byte) {
	const hard = "\u00a0"
	if bytes.Contains(buffer, []byte(hard)) {
		for _, mark := range hardSpaced.FindAll(buffer, -1) {
			blank(mark[len(mark)-len(hard):], ' ')
		}
	}
}

// hideLinkBars keeps the bars of [[Name|label]] from ending a table's cell.
func hideLinkBars(buffer []byte) {
	if bytes.IndexByte(buffer, '|') < 0 {
		return
	}
	for _, link := range linkWithBar.FindAll(buffer, -1) {
		copy(link, bytes.ReplaceAll(link, []byte("|"), []byte("/")))
	}
}

// readLayoutLines reads the dialects' marks that take a line of their own.
func (d *Document) readLayoutLines() {
	d.brew.is = IsBrew(d.Source.Text)
	at := 0
	for line := range bytes.Lines(d.buffer) {
		words := bytes.TrimLeft(line, " \t>")
		start := at + len(line) - len(words)
		at += len(line)
		if words = bytes.TrimRight(words, " \t\n"); len(words) == 0 {
			continue
		}
		span := dsl.Span{Start: start, End: start + len(words)}
		marked := strings.IndexByte(`{}[^\:`, words[0]) >= 0
		if marked && (d.commentLine(span) || d.colonLine(span) || d.brewLine(span) || d.attributeLine(span) || d.looseID(span) || d.definition(span)) {
			continue
		}
		d.brewText(span)
	}
}
