// Package card sets one entry as HTML: its name, its stat line or stat block,
// its text and its notes.
package card

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/markdown"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// A Printer sets the cards of one book. It is safe for concurrent use.
type Printer struct {
	// Mark, if there, adds a note at the top of an entry's card.
	Mark func(out *markup.Fragment, entry *schema.Entry)

	catalog *catalog.Catalog
	layouts map[*schema.Kind]*layout
}

// NewPrinter lays out each kind of a book.
func NewPrinter(c *catalog.Catalog) *Printer {
	p := &Printer{catalog: c, layouts: map[*schema.Kind]*layout{}}
	for i := range c.Book.Kinds {
		p.layouts[&c.Book.Kinds[i]] = newLayout(&c.Book.Kinds[i])
	}
	return p
}

// A card is one entry on its way into a fragment.
type card struct {
	*Printer
	*markup.Fragment
	*layout
	entry *schema.Entry
	// marked says that a derived value was shown, and so needs its note.
	marked bool
}

func (p *Printer) newCard(out *markup.Fragment, entry *schema.Entry, kind *schema.Kind) card {
	return card{Printer: p, Fragment: out, layout: p.layouts[kind], entry: entry}
}

// Print adds the card of an entry of one of the book's kinds.
func (p *Printer) Print(out *markup.Fragment, entry *schema.Entry, kind *schema.Kind) {
	p.PrintParsed(out, entry, kind, markdown.NewText(entry.Text))
}

// PrintParsed is [Printer.Print] for an entry whose text has been parsed. It may change the tree.
func (p *Printer) PrintParsed(out *markup.Fragment, entry *schema.Entry, kind *schema.Kind, text markdown.Text) {
	c := p.newCard(out, entry, kind)
	c.Raw(`<article class="card`)
	if c.block != nil {
		c.Raw(" block")
	}
	c.Element(`" data-entry="`, markup.Stem(entry.URL), `"`)
	c.ID(entry.URL)
	c.Raw(">")
	if p.Mark != nil {
		p.Mark(out, entry)
	}
	c.Raw("<header><")
	c.Heading(0)
	c.Raw(` class="name">`)
	c.Link("", entry.URL, entry.Name)
	c.Raw("</")
	c.Heading(0)
	c.Raw(">")
	if c.block == nil {
		c.badges()
		c.Raw("</header>\n")
		c.portrait(text)
		c.stats()
		c.Parsed(text, entry.URL, c.catalog)
		c.parts()
	} else {
		// What is needed in play comes first, and the description last.
		c.series(`<p class="subtitle">`, c.present(c.head), ",", "</p>")
		c.Raw("</header>\n")
		c.portrait(text)
		c.stats()
		c.parts()
		c.Parsed(text, entry.URL, c.catalog)
	}
	c.waivers()
	c.footer()
	c.Raw("</article>\n")
}

// portrait moves the first picture of the entry's text into the card.
func (c *card) portrait(text markdown.Text) {
	if picture := markup.TakePicture(text, c.entry.URL, c.catalog); picture != nil {
		c.Raw(`<p class="portrait">`, string(picture), "</p>\n")
	}
}

func (c *card) waivers() {
	for _, waiver := range c.entry.Meta.Waivers {
		c.Raw(`<p class="waiver"><b`)
		rules := c.catalog.Book.Rules
		i := slices.IndexFunc(rules, func(rule schema.Rule) bool { return rule.Name == waiver.Rule })
		if i >= 0 && rules[i].Description != "" {
			c.Element(` title="`, rules[i].Description, `"`)
		}
		c.Element(">", c.catalog.Say("Exception to {rule}:", waiver.Rule), "</b> ")
		c.Element("", waiver.Reason, "</p>\n")
	}
}

func (c *card) footer() {
	meta, kind, book := &c.entry.Meta, c.kind, c.catalog.Book
	c.Element("<footer><span>", kind.Title, "</span>")
	for _, field := range c.present(c.context) {
		c.Element(" <span>", field.Label, ": ")
		c.value(field)
		c.Raw("</span>")
	}
	if len(meta.Aliases) > 0 {
		c.Element(" <span>", c.catalog.Say("Also called {names}", strings.Join(meta.Aliases, "; ")), "</span>")
	}
	if bases := book.Info.Bases; len(bases) > 0 && meta.Book != bases[0] {
		c.Element(` <span class="from">`, c.catalog.Say("From {book}", meta.Book), "</span>")
	}
	if meta.Replaces != "" {
		c.Element(" <span>", c.catalog.Say("Replaces {name}", meta.Replaces), "</span>")
	}
	if c.marked {
		c.Element(" <span>† ", c.catalog.Say("derived from the rules"), "</span>")
	}
	for i := range book.Views {
		if view := &book.Views[i]; slices.Contains(view.OpensFrom, kind.Name) {
			c.Raw(` <a class="button needs-js"`)
			c.Href(catalog.ViewURL(view), c.viewQuery(view))
			c.Element(">", c.catalog.Say("Open as {sheet}", view.Title), "</a>")
		}
	}
	c.Raw("</footer>")
}

// viewQuery answers a view's choices and numbers from the entry's fields, and stars
// what the entry refers to. No choice has a hyphen in its name.
func (c *card) viewQuery(view *schema.View) string {
	query := url.Values{"view-of": {c.entry.Name}}
	for _, choice := range view.Choices {
		switch value := c.entry.Fields[choice.Name].(type) {
		case string:
			query.Set(choice.Name, value)
		case schema.Phrase:
			query.Set(choice.Name, cmp.Or(value.Value, value.Text))
		}
	}
	for _, number := range view.Numbers {
		if value, ok := c.entry.Fields[number.Name].(int); ok && !number.Fixed {
			query.Set(number.Name, strconv.Itoa(value))
		}
	}
	for _, field := range c.kind.Fields {
		if field.Type != schema.TypeReference {
			continue
		}
		for _, id := range catalog.References(c.entry.Fields[field.Name]) {
			if item := c.catalog.Find(id); item != nil {
				query.Add("my-star", markup.Stem(item.URL))
			}
		}
	}
	return query.Encode()
}
