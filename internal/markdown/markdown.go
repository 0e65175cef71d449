// Package markdown is the one configuration of goldmark. It reads the plain
// form of a book's text: CommonMark with tables, strikethrough and footnotes,
// and the HTML of one allow-list.
package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Features is a set of the pieces of the plain form. Paragraphs and code spans
// are in every set, and what a set lacks is read as text.
type Features uint

// The features.
const (
	Blocks     Features = 1 << iota // headings, lists, quotations, code, rules and definitions
	Tables                          // with bars
	Footnotes                       // their marks, and the list of them that ends a text
	Links                           // and images
	AutoLinks                       // <https://…>
	Emphasis                        // and strikethrough
	Tags                            // HTML within a line
	HTMLBlocks                      // HTML that starts a line, with no Markdown read within it
	elements                        // tags as [Element]s

	All = elements - 1
)

// NewParser returns a parser of some features. In more, a caller adds parsers
// of its own, whose priorities place them among those below.
func NewParser(features Features, more ...parser.Option) parser.Parser {
	at := util.Prioritized
	options := []parser.Option{
		parser.WithBlockParsers(at(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(at(parser.NewCodeSpanParser(), 100)),
	}
	add := func(feature Features, parts ...parser.Option) {
		if features&feature != 0 {
			options = append(options, parts...)
		}
	}
	add(Blocks,
		parser.WithBlockParsers(
			at(parser.NewSetextHeadingParser(), 100),
			at(parser.NewThematicBreakParser(), 200),
			at(parser.NewListParser(), 300),
			at(parser.NewListItemParser(), 400),
			at(parser.NewCodeBlockParser(), 500),
			at(parser.NewATXHeadingParser(), 600),
			at(parser.NewFencedCodeBlockParser(), 700),
			at(parser.NewBlockquoteParser(), 800),
			at(extension.NewFootnoteBlockParser(), 999),
		),
		parser.WithParagraphTransformers(at(parser.LinkReferenceParagraphTransformer, 100)))
	add(Tables,
		parser.WithParagraphTransformers(at(extension.NewTableParagraphTransformer(), 200)),
		parser.WithASTTransformers(at(extension.NewTableASTTransformer(), 0)))
	add(Footnotes,
		parser.WithInlineParsers(at(extension.NewFootnoteParser(), 101)),
		parser.WithASTTransformers(at(extension.NewFootnoteASTTransformer(), 999)))
	add(Links, parser.WithInlineParsers(at(parser.NewLinkParser(), 200)))
	add(AutoLinks, parser.WithInlineParsers(at(parser.NewAutoLinkParser(), 300)))
	add(Emphasis, parser.WithInlineParsers(at(parser.NewEmphasisParser(), 500), at(extension.NewStrikethroughParser(), 500)))
	add(Tags, parser.WithInlineParsers(at(parser.NewRawHTMLParser(), 400)))
	add(HTMLBlocks, parser.WithBlockParsers(at(parser.NewHTMLBlockParser(), 900)))
	add(elements,
		parser.WithBlockParsers(at(commentParser{parser.NewHTMLBlockParser()}, 900)),
		parser.WithASTTransformers(at(nesting{}, 1000)))
	return parser.NewParser(append(options, more...)...)
}

var whole = NewParser(All&^HTMLBlocks | elements)

// Parse reads a text of the plain form. Its HTML comes as [Element]s, within
// which Markdown is still read.
func Parse(source []byte) ast.Node { return whole.Parse(text.NewReader(source)) }

// A Text is a text of the plain form with its tree, so that several readers need parse it only once.
type Text struct {
	Source   []byte
	Document ast.Node
}

// NewText parses a text.
func NewText(source string) Text {
	t := Text{Source: []byte(source)}
	t.Document = Parse(t.Source)
	return t
}
