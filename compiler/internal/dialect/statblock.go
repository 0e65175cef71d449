package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/markdown"
)

const statBlockLanguage = "statblock"

// A Card is a stat block as it is shown. It takes the fields that it lacks from the one called Base, if that is not empty.
type Card struct {
	Span       dsl.Span
	Name, Base string
	Fields     []CardField
}

// A CardField is a key in lower case, and the span whose marks show it with its value.
type CardField struct {
	Key  string
	Span dsl.Span
}

// statBlock reads the fence of Obsidian's Fantasy Statblocks plugin, and lowers
// it to a card. One that is not YAML stays code.
func (d *Document) statBlock(node *ast.FencedCodeBlock, fence dsl.Span) *Value {
	if node.Lines().Len() == 0 {
		d.lower(fence, "")
		return nil
	}
	var text strings.Builder
	for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
		text.WriteString(strings.Repeat(" ", line.Padding) + strings.ReplaceAll(d.Text[line.Start:line.Stop], string(filler), " "))
	}
	record, mistake := readYAML(d.Text, dsl.Span{Start: node.Lines().At(0).Start, End: extent(node).End}, text.String())
	if mistake != nil {
		d.reportFault(mistake, "this stat block is shown as code")
		return nil
	}
	d.markValues(record, map[dsl.Span]bool{})
	c := cardWriter{doc: d, at: fence.Start, paragraph: newParagraph(node)}
	shown := Card{Span: fence, Name: Plain(record.Get("name").Text)}
	base := cmp.Or(record.Get("monster").Span, record.Get("creature").Span, record.Get("extends").Span)
	c.write(`<aside data-callout="statblock">`)
	if shown.Base = Plain(d.Slice(base)); shown.Name != "" || shown.Base != "" {
		c.write(c.paragraph + "<b>" + markdown.Escape(cmp.Or(shown.Name, shown.Base)) + "</b>")
	}
	c.keep(dsl.Span{Start: fence.Start + 1, End: fence.Start + 1}) // so that no field's span holds the title
	for _, pair := range record.Pairs {
		from := c.at
		if pair.Value.Span != base {
			c.field(pair)
			shown.Fields = append(shown.Fields, CardField{strings.ToLower(pair.Key.Text), dsl.Span{Start: from, End: c.at}})
		}
	}
	if shown.Base != "" && c.at < fence.End-1 {
		c.keep(dsl.Span{Start: fence.End - 2, End: fence.End - 1})
		d.Marks = append(d.Marks, Mark{Kind: MarkInherited, Span: dsl.Span{Start: fence.End - 2, End: fence.End - 1}, Text: shown.Base})
	}
	d.lower(dsl.Span{Start: c.at, End: max(c.at, fence.End)}, c.pending.String()+c.paragraph+"</aside>"+newLine(node))
	d.Cards = append(d.Cards, shown)
	return &record
}

// A cardWriter writes a record in the order of its source, so that each value can be
// read where it stands, and only what lies between them is lowered.
type cardWriter struct {
	doc       *Document
	paragraph string
	// pending stands for the source from at to the next value.
	at      int
	pending strings.Builder
}

// unshownKeys are the name, which is the card's title, and the plugin's own settings.
var unshownKeys = strings.Fields("name layout bestiary columns columnwidth columnheight forcecolumns dice render export statblock")

func (c *cardWriter) write(plain string) { c.pending.WriteString(plain) }

func (c *cardWriter) field(pair Pair) {
	key, value := strings.ToLower(pair.Key.Text), pair.Value
	if slices.Contains(unshownKeys, key) || key == "" || value.Text == "" && len(value.Items) == 0 && len(value.Pairs) == 0 {
		return
	}
	if key == "image" && value.Text != "" {
		c.write(c.paragraph)
		c.image(value)
		return
	}
	c.write(c.paragraph + "**" + label(pair.Key.Text) + "** ")
	c.value(value)
}

// label shows a key. A short one is an abbreviation.
func label(key string) string {
	if len(key) <= 2 {
		return markdown.Escape(strings.ToUpper(key))
	}
	return markdown.Escape(strings.TrimSpace(capitalised(key)))
}

func (c *cardWriter) image(value Value) {
	if value.Span.Start <= c.at || absolute.MatchString(value.Text) {
		c.value(value)
		return
	}
	// Start a byte early, so that this mark wins over the marks within the value.
	span := dsl.Span{Start: value.Span.Start - 1, End: value.Span.End}
	c.keep(span)
	c.doc.Marks = append(c.doc.Marks, Mark{Kind: MarkEmbed, Span: span, Text: strings.Trim(value.Text, "![]"), Lenient: true})
}

// keep shows a span of the source as it stands, after what is pending.
func (c *cardWriter) keep(span dsl.Span) {
	c.doc.lower(dsl.Span{Start: c.at, End: span.Start}, c.pending.String())
	c.pending.Reset()
	c.at = span.End
}

// maxItemBytes is the length up to which the items of a list share a line.
const maxItemBytes = 40

func (c *cardWriter) value(value Value) {
	switch {
	case value.Pairs != nil:
		c.mapping(value)
	case value.Items != nil:
		apart := slices.ContainsFunc(value.Items, func(item Value) bool {
			return item.Get("name").Text != "" || item.Span.End-item.Span.Start > maxItemBytes
		})
		for i, item := range value.Items {
			if apart {
				c.write(c.paragraph)
			} else if i > 0 {
				c.write(", ")
			}
			c.value(item)
		}
	case value.Span.Start > c.at && value.Text != "":
		c.keep(value.Span)
	default: // an alias of a value above
		c.write(markdown.Escape(Plain(value.Text)))
	}
}

// mapping writes a named thing as "Name. Its text", and other pairs as "Key value".
func (c *cardWriter) mapping(mapping Value) {
	if name := strings.TrimSuffix(Plain(mapping.Get("name").Text), "."); name != "" {
		c.write("***" + markdown.Escape(name) + ".*** ")
	}
	first := true
	for _, pair := range mapping.Pairs {
		key := strings.ToLower(pair.Key.Text)
		if key == "name" || key == "" {
			continue
		}
		if !first {
			c.write(" · ")
		}
		if first = false; !slices.Contains([]string{"desc", "description", "text"}, key) {
			c.write(label(pair.Key.Text) + " ")
		}
		c.value(pair.Value)
	}
}
