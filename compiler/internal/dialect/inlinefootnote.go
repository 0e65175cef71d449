package dialect

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
)

// Obsidian and Pandoc let a footnote stand in place: "a word^[and its note]".
func init() { registerInline("^", 155, (*Document).inlineFootnote) }

const maxFootnoteBytes = 4000

func (d *Document) inlineFootnote(at cursor) ast.Node {
	if !strings.HasPrefix(at.rest, "^[") || strings.HasPrefix(at.rest, "^[[") && !strings.HasPrefix(at.rest, "^[[[") {
		return nil
	}
	text, depth := d.Text[at.start:min(at.blockEnd(), at.start+maxFootnoteBytes)], 0
	length := 1 + strings.IndexFunc(text, func(r rune) bool {
		depth += map[rune]int{'[': 1, ']': -1}[r]
		return r == ']' && depth == 0
	})
	if length <= len("^[]") || strings.HasPrefix(text[length:], "(") {
		return nil
	}
	d.inlineFootnotes++
	label := "[^note-" + strconv.Itoa(d.inlineFootnotes) + "]"
	words := dsl.Span{Start: at.start + len("^["), End: at.start + length - len("]")}
	// The text shows the label in place of the whole. The words are shown as a definition, with the marks that start within them.
	d.Marks = append(d.Marks, Mark{Kind: MarkUse, Span: at.span(length), Label: label, Definition: words})
	d.insert(words.Start, label+": ")
	return at.skip(len("^["))
}
