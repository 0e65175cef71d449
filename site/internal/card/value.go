package card

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// MarkDerived adds what follows a value that the entry does not print.
func MarkDerived(out *markup.Fragment, book *catalog.Catalog) {
	out.Element(`<abbr class="derived" title="`, book.Say("derived from the rules"), `">†</abbr>`)
}

// has reports whether the entry has something to print for a field.
func (c *card) has(field *schema.Field) bool {
	value, ok := c.entry.Fields[field.Name]
	return ok && value != false
}

// present returns those of some fields that the entry has, but for any that is printed after another.
func (c *card) present(fields []*schema.Field) []*schema.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(field *schema.Field) bool {
		leader := c.leaders[field]
		return !c.has(field) || leader != nil && c.has(leader)
	})
}

// brief prints a value that has no label beside it. A word or a measure speaks
// for itself; a bare number or roll needs its label.
func (c *card) brief(field *schema.Field) {
	if field.Type == schema.TypeFlag {
		c.Text(field.Label)
		c.mark(field)
		c.follow(field)
		return
	}
	isNumber := field.Type == schema.TypeNumber || field.Type == schema.TypeDecimal || field.Type == schema.TypeRoll
	if isNumber && field.Prefix == "" && field.Unit == "" {
		c.Element("", field.Label, " ")
	}
	c.value(field)
}

// value prints a field's value and then those of its followers.
func (c *card) value(field *schema.Field) {
	switch value := c.entry.Fields[field.Name]; field.Type {
	case schema.TypeProse:
		text, _ := value.(string)
		c.Markdown(text, markup.Stem(c.entry.URL)+"."+field.Name, c.catalog)
	case schema.TypeReference:
		c.names(catalog.References(value))
	default:
		c.Rolls(c.catalog.Display(field, value), c.catalog)
	}
	c.mark(field)
	c.follow(field)
}

// follow prints a value's followers: in brackets, but for words and what has brackets of its own.
func (c *card) follow(leader *schema.Field) {
	var bracketed []*schema.Field
	for _, field := range c.followers[leader] {
		text, _ := c.entry.Fields[field.Name].(string)
		if text != "" && (field.Type == schema.TypeWord || strings.Contains(text, "(")) {
			c.Raw(" ")
			c.value(field)
		} else if c.has(field) {
			bracketed = append(bracketed, field)
		}
	}
	before := ` <span class="follower">(`
	for _, field := range bracketed {
		c.Raw(before)
		before = ", "
		if field.Type == schema.TypeFlag {
			c.Text(strings.ToLower(field.Label))
			c.mark(field)
		} else {
			c.value(field)
		}
	}
	if before == ", " {
		c.Raw(")</span>")
	}
}

func (c *card) mark(field *schema.Field) {
	if slices.Contains(c.entry.Meta.Derived, field.Name) {
		MarkDerived(c.Fragment, c.catalog)
		c.marked = true
	}
}

func (c *card) names(ids []string) {
	for i, id := range ids {
		if i > 0 {
			c.Raw(", ")
		}
		if item := c.catalog.Find(id); item != nil {
			c.Link(` class="ref"`, item.URL, item.Name)
		} else {
			c.Text(id)
		}
	}
}
