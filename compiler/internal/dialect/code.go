package dialect

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
)

// proseLanguages name the fences whose lines Obsidian's plugins show as Markdown, and so without their comments.
var proseLanguages = []string{statBlockLanguage, "col", "col-md"}

// inCode reports whether an offset is in a code span, or in a fence that holds no prose.
func (d *Document) inCode(at int) bool {
	if d.code == nil {
		d.code = d.findCode()
	}
	return within(d.code, at)
}

// parseBlocks parses a buffer without leaving marks or messages on the document.
func (d *Document) parseBlocks(buffer []byte) ast.Node {
	scratch := Document{Source: d.Source, Text: string(buffer)}
	return scratch.parse(blockParser(), buffer)
}

func (d *Document) findCode() []dsl.Span {
	code := []dsl.Span{}
	if !bytes.ContainsAny(d.buffer, "`~") {
		return code
	}
	_ = ast.Walk(d.parseBlocks(d.buffer), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
		if words, ok := node.(*ast.Text); ok && entering && node.Parent().Kind() == ast.KindCodeSpan {
			code = append(code, dsl.Span{Start: words.Segment.Start, End: words.Segment.Stop})
		}
		fence, ok := node.(*ast.FencedCodeBlock)
		if ok && entering && fence.Lines().Len() > 0 && !slices.Contains(proseLanguages, d.language(fence)) {
			code = append(code, dsl.Span{Start: fence.Lines().At(0).Start, End: extent(fence).End})
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(code, compareSpans) // goldmark moves footnotes
	return code
}
