package markup

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"github.com/rulewright/rulewright/internal/markdown"
)

// A writer turns one parsed text into a fragment.
type writer struct {
	out      *Fragment
	source   []byte
	owner    string
	book     Resolver
	topLevel int
	// link is the node whose <a> is open, since links cannot nest. linkEnd closes it.
	link    ast.Node
	linkEnd Fragment
	// run has neighbouring texts that are not yet written, since a roll may lie across two. The first of them is runStart.
	run      []byte
	runStart *ast.Text
}

func (w *writer) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	tags := func(open, closed string) {
		if entering {
			w.out.Raw(open)
		} else {
			w.out.Raw(closed)
		}
	}
	switch n := node.(type) {
	case *ast.Paragraph:
		if !fillsElement(n) {
			tags("<p>", "</p>\n")
		}
	case *markdown.Element:
		w.element(n, entering)
	case *ast.Blockquote:
		tags("<blockquote>", "</blockquote>\n")
	case *ast.ListItem:
		tags("<li>", "</li>\n")
	case *ast.ThematicBreak:
		tags("<hr>\n", "")
	case *east.Strikethrough:
		tags("<del>", "</del>")
	case *ast.CodeSpan:
		tags("<code>", "</code>")
	case *ast.Emphasis:
		if n.Level == 2 {
			tags("<strong>", "</strong>")
		} else {
			tags("<em>", "</em>")
		}
	case *ast.Heading:
		tags("<", "</")
		w.out.Heading(1 + max(0, n.Level-w.topLevel))
		w.out.Raw(">")
	case *ast.List:
		switch {
		case !n.IsOrdered():
			tags("<ul>", "</ul>\n")
		case n.Start == 1:
			tags("<ol>", "</ol>\n")
		default:
			tags(`<ol start="`+strconv.Itoa(n.Start)+`">`, "</ol>\n")
		}
	case *east.Table:
		if entering {
			w.openTable(n)
		}
		tags("", tableEnd)
	case *east.TableHeader:
		tags("<thead><tr>", "</tr></thead>\n")
	case *east.TableRow:
		tags("<tr>", "</tr>\n")
	case *east.TableCell:
		tags(w.cellTags(n))
	case *east.FootnoteList:
		tags(`<ol class="footnotes">`, "</ol>\n")
	case *east.Footnote:
		tags("<li", "</li>")
		if entering {
			w.out.ID(w.footnoteID("note", n.Index, 0))
			w.out.Raw(">")
		}
	case *ast.Link:
		if entering {
			w.openLink(n, markdown.Unescape(n.Destination), markdown.Unescape(n.Title))
		} else {
			w.closeLink(n)
		}
	default:
		if entering {
			return w.leaf(node), nil
		}
	}
	return ast.WalkContinue, nil
}

func (w *writer) leaf(node ast.Node) ast.WalkStatus {
	switch n := node.(type) {
	case *ast.Text:
		w.text(n)
	case *ast.String:
		w.out.Text(string(n.Value))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		w.out.Element("<pre><code>", string(n.Lines().Value(w.source)), "</code></pre>\n")
	case *ast.AutoLink:
		destination := string(n.URL(w.source))
		if n.AutoLinkType == ast.AutoLinkEmail {
			destination = "mailto:" + destination
		}
		w.openLink(n, destination, "")
		w.out.Text(string(n.Label(w.source)))
		w.closeLink(n)
	case *ast.Image:
		w.image(n, markdown.Unescape(n.Destination), w.plainText(n), markdown.Unescape(n.Title))
		return ast.WalkSkipChildren
	case *east.FootnoteLink:
		w.out.Raw(`<sup><a class="note"`)
		w.out.ID(w.footnoteID("from", n.Index, n.RefIndex))
		w.out.Anchor(w.footnoteID("note", n.Index, 0))
		w.out.Raw(">", strconv.Itoa(n.Index), "</a></sup>")
	case *east.FootnoteBacklink:
		w.out.Raw(` <a class="note back"`)
		w.out.Anchor(w.footnoteID("from", n.Index, n.RefIndex))
		w.out.Element(` title="`, w.book.Say("Back to the text"), `">↑</a>`)
	}
	return ast.WalkContinue
}

// footnoteID names a footnote or a reference to it. No slug holds a full stop.
func (w *writer) footnoteID(part string, index, use int) string {
	return w.owner + "." + part + strconv.Itoa(index) + "." + strconv.Itoa(use)
}

func (w *writer) text(n *ast.Text) {
	if len(w.run) == 0 {
		w.runStart = n
	}
	if value := n.Segment.Value(w.source); n.IsRaw() {
		w.run = append(w.run, bytes.ReplaceAll(value, []byte("\n"), []byte(" "))...)
	} else {
		w.run = append(w.run, markdown.Unescape(value)...)
	}
	if n.SoftLineBreak() && !n.HardLineBreak() {
		w.run = append(w.run, '\n')
	}
	if _, goesOn := n.NextSibling().(*ast.Text); goesOn && !n.HardLineBreak() {
		return
	}
	if w.link != nil || inSummary(n) {
		w.out.Text(string(w.run))
	} else {
		w.rolls(string(w.run), w.runStart, n)
	}
	if w.run = w.run[:0]; n.HardLineBreak() {
		w.out.Raw("<br>\n")
	}
}

// inSummary reports whether a node is within the title of a folded box, which is a button already.
func inSummary(node ast.Node) bool {
	for ; node != nil; node = node.Parent() {
		if element, ok := node.(*markdown.Element); ok && element.Name == "summary" {
			return true
		}
	}
	return false
}
