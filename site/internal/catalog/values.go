package catalog

import (
	"golang.org/x/text/collate"

	"github.com/rulewright/rulewright/internal/display"
	"github.com/rulewright/rulewright/schema"
)

// Display returns a field's value as a reader sees it, in plain text.
func (c *Catalog) Display(field *schema.Field, value any) string {
	return c.Printer().Value(field, value)
}

// Printer returns what prints and orders the book's values.
func (c *Catalog) Printer() display.Printer {
	return display.Printer{Language: c.wording, NameOf: func(id string) string {
		if item := c.byID[id]; item != nil {
			return item.Name
		}
		return id
	}}
}

// ViewURL returns the url of a view's page. Its prefix keeps it apart from
// the other pages under book/.
func ViewURL(view *schema.View) string { return "book/view-" + view.Name + ".html" }

// Collator returns a new collator that sorts as the book's language does.
func (c *Catalog) Collator() *collate.Collator {
	return c.Printer().Collator()
}
