package dialect

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A walker flattens goldmark's tree into a document's lists.
type walker struct {
	doc         *Document
	definitions map[string]dsl.Span // by label; a footnote's starts with ^
	addresses   []Mark              // of reference links, with the label for Text
	pictured    map[string]bool     // the labels that images use
	// listDepth and boxed are those of the blocks being added.
	listDepth int
	boxed     bool
}

func (w *walker) add(block Block) {
	block.ListDepth, block.Boxed = w.listDepth, w.boxed
	w.doc.Blocks = append(w.doc.Blocks, block)
}

func (w *walker) document(root ast.Node) {
	w.pictured = map[string]bool{}
	w.children(root, false)
	w.doc.nameBlocks(root)
	used := map[dsl.Span]bool{}
	kept := w.doc.Marks[:0]
	for _, mark := range w.doc.Marks {
		if mark.Kind == MarkUse && mark.Label == "" {
			definition, defined := w.definitions[util.ToLinkReference([]byte(mark.Text))]
			if !defined {
				if strings.HasPrefix(mark.Text, "^") {
					w.doc.reportRaw(mark.Span, "a footnote that has no text", `add a line such as "[^1]: its text"`+showIt)
				}
				continue
			}
			mark.Definition, used[definition] = definition, true
		}
		kept = append(kept, mark)
	}
	w.doc.Marks = kept
	for _, mark := range w.addresses {
		if w.pictured[mark.Text] {
			mark.Kind = MarkImage
		}
		mark.Text = unescape(w.doc.Slice(mark.Span))
		w.doc.Marks = append(w.doc.Marks, mark)
	}
	for _, block := range w.doc.Blocks {
		if block.Kind == BlockDefinition && !used[block.Span] && w.isLostFootnote(block) {
			w.doc.report(block.Content, dsl.Warning, "unused-footnote", "nothing refers to this footnote, so it is not shown",
				"put its [^mark] in the text, or take it out")
		}
	}
}

// isLostFootnote reports whether a definition that nothing uses is a footnote's. One in a note with secrets may be theirs.
func (w *walker) isLostFootnote(definition Block) bool {
	return strings.HasPrefix(w.doc.Slice(definition.Content), "[^") && w.doc.SecretsLeftOut == 0
}

func (w *walker) children(parent ast.Node, nested bool) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			w.heading(node, nested)
		case *ast.Paragraph, *ast.TextBlock:
			w.paragraph(node, nested)
			prose := !w.doc.setTagsApart(node)
			if w.inlines(node, prose); prose {
				w.doc.breakLines(node)
			}
			w.doc.reportLooseStars(node)
		case *calloutTitle:
			w.inlines(node, false)
		case *ast.CodeBlock:
			w.paragraph(node, true)
		case *ast.FencedCodeBlock:
			w.fence(node, nested)
		case *extended.Table:
			w.table(node)
		case *ast.LinkReferenceDefinition:
			w.define(node, node.Label)
			if span, ok := w.spanOf(node.Destination); ok {
				w.addresses = append(w.addresses, Mark{Kind: MarkAddress, Span: span, Text: util.ToLinkReference(node.Label)})
			}
		case *extended.Footnote:
			before := len(w.doc.Blocks)
			w.children(node, true)
			w.doc.Blocks = w.doc.Blocks[:before]
			w.define(node, append([]byte("^"), node.Ref...))
		case *ast.List:
			w.listDepth++
			w.children(node, true)
			w.listDepth--
		case *callout:
			outer := w.boxed
			w.boxed = outer || node.fence != ""
			w.children(node, nested || node.fence == "")
			w.boxed = outer
		default:
			w.children(node, true)
		}
	}
}

// extent returns the span from a block's start to the end of its last line.
func extent(node ast.Node) dsl.Span {
	span := dsl.Span{Start: max(node.Pos(), 0), End: max(node.Pos(), 0)}
	if lines := node.Lines(); lines.Len() > 0 {
		if node.Pos() < 0 {
			span.Start = lines.At(0).Start
		}
		span.End = lines.At(lines.Len() - 1).Stop
	}
	for child := node.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		span.End = max(span.End, extent(child).End)
	}
	return dsl.Span{Start: min(span.Start, span.End), End: span.End}
}

func (w *walker) define(node ast.Node, label []byte) {
	content := extent(node)
	span := w.doc.lines(content)
	w.add(Block{Kind: BlockDefinition, Span: span, Content: content})
	if _, repeated := w.definitions[util.ToLinkReference(label)]; !repeated {
		w.definitions[util.ToLinkReference(label)] = span
	}
}

func (w *walker) heading(node *ast.Heading, nested bool) {
	lines := node.Lines()
	if lines.Len() == 0 {
		return
	}
	content := w.doc.trim(dsl.Span{Start: lines.At(0).Start, End: lines.At(lines.Len() - 1).Stop}, "")
	block := Block{Kind: BlockHeading, Span: w.doc.lines(content), Content: content, Level: node.Level}
	if content.Start == content.End { // it is all marks, such as a tag above a rule
		block.Span = w.doc.lines(dsl.Span{Start: lines.At(0).Start, End: lines.At(lines.Len() - 1).Stop})
	}
	if id, ok := node.AttributeString("id"); ok {
		block.ID, _ = id.(string)
	}
	setext := !strings.Contains(w.doc.Text[block.Span.Start:content.Start], "#")
	block.Underlined = setext && node.Level == 2
	switch {
	case block.Underlined && (lines.Len() > 1 || content.Start == content.End || strings.HasSuffix(w.doc.Slice(content), ".")):
		// A rule typed right under a paragraph is still a rule.
		w.paragraph(node, nested)
		w.inlines(node, true)
		w.doc.insert(block.Span.End, "\n")
		return
	case nested || keepsHeadings(node.Parent()) || w.doc.brew.boxed[block.Span.Start] || within(w.doc.folds, block.Span.Start),
		within(w.doc.keptSecrets, content.Start):
		w.paragraph(node, true)
		w.doc.anchor(block.ID, block.Span)
	case content.End-content.Start > maxHeadingBytes:
		w.doc.refuse(content.Start, "put the text on a line of its own, with a blank line above and below",
			"this heading is longer than the limit of %d bytes", maxHeadingBytes)
	case setext && !block.Underlined:
		block.Span.End = w.doc.lines(dsl.Span{Start: block.Span.End, End: block.Span.End}).End
		fallthrough
	default:
		w.add(block)
	}
	w.inlines(node, false)
}

var tableRule = lazy.Regexp(`^\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)+\|?$|^\|\s*:?-+:?\s*\|$`)

func (w *walker) paragraph(node ast.Node, nested bool) {
	first := true
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		content := w.doc.trim(dsl.Span{Start: segment.Start, End: segment.Stop}, "")
		if content.Start == content.End {
			continue
		}
		line := w.doc.Slice(content)
		if !first && strings.IndexByte("|-:", line[0]) >= 0 && node.Kind() != ast.KindCodeBlock && tableRule.MatchString(line) {
			w.doc.report(content, dsl.Warning, "table-shape", "this line has not as many cells as the one above, so no table is made",
				"give each column of the head one ---")
		}
		if strings.HasSuffix(line, `\`) && i+1 < node.Lines().Len() { // a hard line break
			content = w.doc.trim(dsl.Span{Start: content.Start, End: content.End - 1}, "")
		}
		item := first && node.PreviousSibling() == nil && node.Parent().Kind() == ast.KindListItem
		if item && node.Kind() != ast.KindCodeBlock {
			w.doc.checkbox(content)
		}
		w.add(Block{
			Kind: BlockLine, Span: w.doc.lines(content), Content: content, Continues: !first, Nested: nested, Item: item,
		})
		first = false
	}
}

func (w *walker) fence(node *ast.FencedCodeBlock, nested bool) {
	content := extent(node)
	span := w.doc.lines(content)
	block := Block{Kind: BlockCode, Span: span, Content: content}
	if !nested && span.End == len(w.doc.Text) {
		w.doc.report(content, dsl.Warning, "unclosed", "this code block is never closed, so the rest of the file is shown as code",
			"end it with a line like its first")
	}
	whole := content
	if closer := closingFence.FindString(w.doc.Text[span.End:]); closer != "" {
		whole.End = span.End + len(closer)
	}
	whole = w.doc.trim(whole, "")
	if language := w.doc.language(node); language != statBlockLanguage {
		w.doc.pluginCode(language, whole)
	} else if block.Record = w.doc.statBlock(node, whole); block.Record != nil {
		block.Span = w.doc.lines(whole)
	}
	w.add(block)
}

func (d *Document) language(fence *ast.FencedCodeBlock) string {
	return strings.ToLower(string(fence.Language(d.buffer)))
}

var closingFence = lazy.Regexp("^[ \t>]*(?:```+|~~~+)")

func (w *walker) table(node *extended.Table) {
	block := Block{Kind: BlockTable}
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []dsl.Span
		end := max(row.Pos(), 0)
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			span := dsl.Span{Start: end, End: end}
			if cell.Lines().Len() > 0 {
				span = w.doc.trim(dsl.Span{Start: cell.Lines().At(0).Start, End: cell.Lines().At(0).Stop}, "")
			}
			cells, end = append(cells, span), span.End
			w.inlines(cell, row.Kind() != extended.KindTableHeader)
		}
		line := w.doc.lines(dsl.Span{Start: end, End: end})
		if surplus := w.doc.trim(dsl.Span{Start: end, End: line.End}, "|"); surplus.End > surplus.Start {
			w.doc.report(surplus, severityWithin(node), "table-shape",
				fmt.Sprintf("this row has more cells than the table's %d columns", len(cells)),
				`add a column, or write a bar within a cell as \|`)
		}
		if block.Rows == nil {
			block.Span.Start = line.Start
		}
		block.Span.End = line.End
		block.Rows = append(block.Rows, cells)
	}
	block.Content = block.Span
	w.add(block)
}

// severityWithin is that of a fault in a block: an error, but a warning where marks are lenient.
func severityWithin(block ast.Node) dsl.Severity {
	for ; block != nil; block = block.Parent() {
		if box, ok := block.(*callout); ok && box.lenient {
			return dsl.Warning
		}
	}
	return dsl.Error
}

func (w *walker) inlines(parent ast.Node, prose bool) {
	var run dsl.Span
	flush := func() {
		if prose && run.End > run.Start {
			w.doc.Prose = append(w.doc.Prose, run)
		}
		run = dsl.Span{}
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if words, ok := node.(*ast.Text); ok {
			run = w.extend(run, words.Segment, flush)
			continue
		}
		flush()
		switch node := node.(type) {
		case *ast.Link:
			w.address(node, MarkAddress, node.Destination, node.Reference)
		case *ast.Image:
			w.address(node, MarkImage, node.Destination, node.Reference)
		case *ast.Emphasis:
			w.inlines(node, prose)
		}
	}
	flush()
}

// extend joins a segment to the run before it, if only white space parts them.
func (w *walker) extend(run dsl.Span, segment text.Segment, flush func()) dsl.Span {
	if run.End > run.Start && run.End <= segment.Start && strings.TrimSpace(w.doc.Text[run.End:segment.Start]) == "" {
		return dsl.Span{Start: run.Start, End: segment.Stop}
	}
	flush()
	return dsl.Span{Start: segment.Start, End: segment.Stop}
}

func (w *walker) address(node ast.Node, kind MarkKind, destination []byte, reference *ast.ReferenceLink) {
	if reference != nil {
		label := util.ToLinkReference(reference.Value)
		w.pictured[label] = w.pictured[label] || kind == MarkImage
		w.doc.Marks = append(w.doc.Marks, Mark{Kind: MarkUse, Span: dsl.Span{Start: node.Pos(), End: node.Pos()}, Text: label})
	} else if span, ok := w.spanOf(destination); ok {
		w.doc.Marks = append(w.doc.Marks, Mark{Kind: kind, Span: span, Text: unescape(w.doc.Slice(span))})
		if kind == MarkImage {
			w.doc.sizeImage(node.Pos(), span)
		}
	}
	w.inlines(node, false)
}

// spanOf finds a slice of the buffer, which is how goldmark gives addresses.
func (w *walker) spanOf(part []byte) (dsl.Span, bool) {
	start := cap(w.doc.buffer) - cap(part)
	if len(part) == 0 || start < 0 || start+len(part) > len(w.doc.buffer) || &w.doc.buffer[start] != &part[0] {
		return dsl.Span{}, false
	}
	return dsl.Span{Start: start, End: start + len(part)}, true
}
