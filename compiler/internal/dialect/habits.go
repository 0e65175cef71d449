package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
)

// Habits are readings that would change what a book of format 1 means, and so are for books with no game.
type Habits struct {
	// Folds keeps a heading within <details> there, so that it starts no section.
	Folds bool
	// LineBreaks shows each new line of a paragraph as one, as Obsidian does.
	LineBreaks bool
}

// noteFold takes the tags of <details> in their order, and keeps the spans of the outermost.
func (d *Document) noteFold(tag dsl.Span, closing bool) {
	switch {
	case !d.habits.Folds:
	case !closing:
		d.openFolds = append(d.openFolds, tag.Start)
	case len(d.openFolds) > 0:
		if len(d.openFolds) == 1 {
			d.folds = append(d.folds, dsl.Span{Start: d.openFolds[0], End: tag.End})
		}
		d.openFolds = d.openFolds[:len(d.openFolds)-1]
	}
}

// breakLines ends each line of a paragraph but the last with the two spaces that make a break.
func (d *Document) breakLines(paragraph ast.Node) {
	for i := 0; d.habits.LineBreaks && i+1 < paragraph.Lines().Len(); i++ {
		line := paragraph.Lines().At(i)
		words := d.trim(dsl.Span{Start: line.Start, End: line.Stop}, "")
		if text := d.Slice(words); text != "" && !strings.HasSuffix(text, `\`) && !breakTag.MatchString(text[max(len(text)-6, 0):]) {
			d.insert(line.Stop-1, "  ")
		}
	}
}
