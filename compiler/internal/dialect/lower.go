package dialect

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// To lower a dialect is to turn it into the plain form. No byte of the source moves, so that spans stay true: a
// MarkLiteral says what replaces a span in the output, and the span is blanked out for the readers that come later.
// Where marks overlap, the one that starts first wins.

// filler blanks out a span that has more text after it on its line. Spaces would turn that
// text into indented code, or divide a word.
const filler = '\x01'

// lower says that the output has plain in place of a span.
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

// erase lowers a span and blanks it out before goldmark reads it. Within a quotation it leaves the ">" of each line.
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
	// The first line may be a heading or a label, which is cut from the text along with its marks. So the later lines get marks of their own.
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

var linkWithBar = lazy.Regexp(`\[\[[^\[\]\n|]*\|[^\[\]\n]*\]\]`)

// hideLinkBars keeps the bars of [[Name|label]] from ending a table's cell.
func hideLinkBars(buffer []byte) {
	if bytes.IndexByte(buffer, '|') < 0 {
		return
	}
	for _, link := range linkWithBar.FindAll(buffer, -1) {
		copy(link, bytes.ReplaceAll(link, []byte("|"), []byte("/")))
	}
}
