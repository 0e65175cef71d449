package dialect

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/markdown"
)

const statBlockLanguage = "statblock"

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
		d.report(mistake.at, dsl.Warning, "bad-metadata", "this stat block is shown as code: "+mistake.reason, quotingHint)
		return nil
	}
	d.markValues(record, map[dsl.Span]bool{})
	c := card{doc: d, at: fence.Start, paragraph: newParagraph(node)}
	c.write(`<aside data-callout="statblock">`)
	if name := Plain(record.Get("name").Text); name != "" {
		c.write(c.paragraph + "<b>" + markdown.Escape(name) + "</b>")
	}
	for _, pair := range record.Pairs {
		c.field(pair)
	}
	d.lower(dsl.Span{Start: c.at, End: max(c.at, fence.End)}, c.pending.String()+c.paragraph+"</aside>"+newLine(node))
	return &record
}

// A card writes a record in the order of its source, so that each value can be
// read where it stands, and only what lies between them is lowered.
type card struct {
	doc       *Document
	paragraph string
	// pending stands for the source from at to the next value.
	at      int
	pending strings.Builder
}

// unshownKeys are the name, which is the card's title, and the plugin's own settings.
var unshownKeys = strings.Fields("name layout bestiary columns columnwidth columnheight forcecolumns dice render export statblock")

func (c *card) write(plain string) { c.pending.WriteString(plain) }

func (c *card) field(pair Pair) {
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

func (c *card) image(value Value) {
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
func (c *card) keep(span dsl.Span) {
	c.doc.lower(dsl.Span{Start: c.at, End: span.Start}, c.pending.String())
	c.pending.Reset()
	c.at = span.End
}

// maxItemBytes is the length up to which the items of a list share a line.
const maxItemBytes = 40

func (c *card) value(value Value) {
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
func (c *card) mapping(mapping Value) {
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
