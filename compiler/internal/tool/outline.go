package tool

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

// An Item is a line of a tool's list of pages: a page, a title over others, or both.
type Item struct {
	// Path is within the book, and may lack its ending.
	Title, Path string
	Items       []*Item
}

// Walk visits each of some items, and all that are under them.
func Walk(items []*Item, visit func(*Item)) {
	for _, item := range items {
		visit(item)
		Walk(item.Items, visit)
	}
}

// outlineOf reads a nested list of links to the pages in a folder. A heading stands over the list that follows it.
func outlineOf(doc *dialect.Document, folder string) []*Item {
	root := &Item{}
	open := []*Item{root} // the part that a heading began or else the root, and then the last item of each depth
	for i, block := range doc.Blocks {
		item := &Item{Title: dialect.Plain(doc.Slice(block.Content))}
		if address := firstAddress(doc, block.Span); address != "" {
			item.Path = path.Join(folder, address)
			if label, _, isLink := strings.Cut(doc.Slice(block.Content), "]["); isLink {
				item.Title = dialect.Plain(strings.TrimPrefix(label, "["))
			}
		}
		switch {
		case block.Kind == dialect.BlockHeading && i > 0: // the first is the list's own title
			root.Items, open = append(root.Items, item), []*Item{item}
		case block.Kind != dialect.BlockLine:
		case block.ListDepth == 0 && item.Path != "":
			root.Items, open = append(root.Items, item), []*Item{root}
		case block.ListDepth > 0:
			open = open[:min(block.ListDepth, len(open))]
			parent := open[len(open)-1]
			parent.Items, open = append(parent.Items, item), append(open, item)
		}
	}
	return root.Items
}

// firstAddress returns the path that the first link of a block leads to, or "" if there is none, or it leads to another site.
func firstAddress(doc *dialect.Document, block dsl.Span) string {
	mark := firstMark(doc, block, dialect.MarkAddress, dialect.MarkUse)
	if mark.Kind == dialect.MarkUse {
		mark = firstMark(doc, mark.Definition, dialect.MarkAddress)
	}
	name, _, _ := strings.Cut(mark.Text, "#")
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	if strings.Contains(name, "://") {
		return ""
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func firstMark(doc *dialect.Document, within dsl.Span, kinds ...dialect.MarkKind) dialect.Mark {
	i, _ := slices.BinarySearchFunc(doc.Marks, within.Start, func(mark dialect.Mark, at int) int { return mark.Span.Start - at })
	for ; i < len(doc.Marks) && doc.Marks[i].Span.Start < within.End; i++ {
		if slices.Contains(kinds, doc.Marks[i].Kind) {
			return doc.Marks[i]
		}
	}
	return dialect.Mark{}
}
