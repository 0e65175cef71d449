package markup

import (
	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/dice"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
)

// A Resolver knows what a text's links, images and rolls may lead to.
type Resolver interface {
	// Resolve returns the url of an id, or "", and the class of links to it.
	Resolve(id string) (url, class string)
	// HasFile reports whether the site has a file at that path.
	HasFile(path string) bool
	// Calls returns the wordings by which a text calls for a roll of the game.
	Calls() []dice.Call
	// Say, Wording and Grammar give the book's language.
	Say(english string, values ...string) string
	Wording() *language.Language
	Grammar() *dsl.Language
	// Table returns the table with an id, or nil, and how many before it in the same text have as many rows.
	Table(id string) (table *schema.Table, twins int)
}

// Markdown adds a text of the book as HTML. owner is the url of the entry or
// section that holds it, from which its footnotes get their ids.
func (f *Fragment) Markdown(source, owner string, book Resolver) {
	if source != "" {
		f.Parsed(markdown.NewText(source), owner, book)
	}
}

// Parsed is [Fragment.Markdown] for a text that has been parsed.
func (f *Fragment) Parsed(text markdown.Text, owner string, book Resolver) {
	w := writer{out: f, source: text.Source, owner: Stem(owner), book: book, topLevel: topLevel(text.Document)}
	_ = ast.Walk(text.Document, w.visit) // visit returns no error
}

func topLevel(document ast.Node) int {
	level := 6
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			level = min(level, heading.Level)
		}
	}
	return level
}
