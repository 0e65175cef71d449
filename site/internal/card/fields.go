package card

import (
	"slices"
	"unicode/utf8"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// longestCell is the most characters that a labelled value may have and still
// be taken in at a glance. A longer one gets a line of its own.
const longestCell = 40

// DerivedMark follows a value that the entry does not print.
const DerivedMark = `<abbr class="derived" title="derived from the rules">†</abbr>`

// head prints the fields beside the name. A word or a measure speaks for
// itself; a bare number needs its label.
func (c *card) head(fields []*schema.Field) {
	before := `<p class="head">`
	for _, field := range fields {
		value, ok := c.entry.Fields[field.Name]
		if !ok || value == false {
			continue
		}
		c.Raw(before)
		before = " "
		if value == true {
			c.Element(`<span class="flag">`, field.Label, "")
			c.mark(field)
		} else {
			c.Element(`<span title="`, field.Label, `">`)
			c.brief(field, value)
		}
		c.Raw("</span>")
	}
	if before == " " {
		c.Raw("</p>")
	}
}

func (c *card) brief(field *schema.Field, value any) {
	if (field.Type == schema.TypeNumber || field.Type == schema.TypeDecimal) && field.Prefix == "" && field.Unit == "" {
		c.Element("", field.Label, " ")
	}
	c.value(field, value)
}

// cells prints the short values among some fields side by side, each under its label.
func (c *card) cells(groups ...[]*schema.Field) {
	before := `<dl class="stats">`
	for _, fields := range groups {
		for _, field := range fields {
			if value, ok := c.entry.Fields[field.Name]; ok && !c.needsLine(field, value) {
				c.Raw(before)
				before = ""
				c.Element("<div><dt>", field.Label, "</dt><dd>")
				c.value(field, value)
				c.Raw("</dd></div>")
			}
		}
	}
	if before == "" {
		c.Raw("</dl>\n")
	}
}

// lines prints the values that cells left out.
func (c *card) lines(fields []*schema.Field) {
	for _, field := range fields {
		value, ok := c.entry.Fields[field.Name]
		if !ok || !c.needsLine(field, value) {
			continue
		}
		c.Element(`<dl class="line"><dt>`, field.Label, "</dt><dd>")
		if field.Type == schema.TypeReference {
			c.references(catalog.References(value))
			c.mark(field)
		} else {
			c.value(field, value)
		}
		c.Raw("</dd></dl>\n")
	}
}

func (c *card) needsLine(field *schema.Field, value any) bool {
	if slices.Contains(c.kind.StatLine, field.Name) {
		return false
	}
	return field.Type == schema.TypeProse || field.Type == schema.TypeReference ||
		utf8.RuneCountInString(c.catalog.Display(field, value)) > longestCell
}

func (c *card) value(field *schema.Field, value any) {
	switch field.Type {
	case schema.TypeProse:
		text, _ := value.(string)
		c.Markdown(text, markup.Stem(c.entry.URL)+"."+field.Name, c.catalog)
	case schema.TypeReference:
		c.names(catalog.References(value))
	default:
		c.Text(c.catalog.Display(field, value))
	}
	c.mark(field)
}

func (c *card) mark(field *schema.Field) {
	if slices.Contains(c.entry.Meta.Derived, field.Name) {
		c.Raw(DerivedMark)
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

// references prints the entries that a field names. In a stat block each has
// its own head and stat line beside it, so that nobody has to turn the page.
func (c *card) references(ids []string) {
	if c.kind.StatBlock == nil {
		c.names(ids)
		return
	}
	c.Raw(`<ul class="carried">`)
	for i, id := range ids {
		c.Raw("<li>")
		c.names(ids[i : i+1])
		if item := c.catalog.Find(id); item != nil && item.Entry != nil {
			named, l := card{Printer: c.Printer, Fragment: c.Fragment, entry: item.Entry, kind: item.Kind}, c.layouts[item.Kind]
			named.summary("rank", l.head)
			if len(l.statLine) > 0 {
				named.summary("gist", l.statLine)
			} else {
				named.summary("gist", l.labelled)
			}
			c.marked = c.marked || named.marked
		}
		c.Raw("</li>")
	}
	c.Raw("</ul>")
}

func (c *card) summary(class string, fields []*schema.Field) {
	before := ` <span class="` + class + `">`
	for _, field := range fields {
		value, ok := c.entry.Fields[field.Name]
		if !ok || value == false || c.needsLine(field, value) {
			continue
		}
		c.Raw(before)
		before = " · "
		if value == true {
			c.Text(field.Label)
		} else {
			c.brief(field, value)
		}
	}
	if before == " · " {
		c.Raw("</span>")
	}
}
