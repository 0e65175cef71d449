package dialect

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/dsl"
)

// A Value is a piece of front matter or of a fence of YAML: a scalar, a list or a mapping.
type Value struct {
	// Span leaves out a scalar's quotes. The marks within it give Text in the plain form.
	Span dsl.Span
	// Text is a scalar's Markdown, with its escapes and indentation undone.
	Text  string
	Items []Value
	Pairs []Pair
}

// A Pair is a key of a mapping, with its value.
type Pair struct {
	Key   Part
	Value Value
}

// Get returns the last value of a key, in any letter case. That of an absent key is zero.
func (v Value) Get(key string) Value {
	for _, pair := range slices.Backward(v.Pairs) {
		if strings.EqualFold(pair.Key.Text, key) {
			return pair.Value
		}
	}
	return Value{}
}

// List returns a list's items, or a scalar by itself.
func (v Value) List() []Value {
	if v.Text != "" {
		return []Value{v}
	}
	return v.Items
}

// scalar makes a value of a text, without what is private in it.
func scalar(span dsl.Span, text string) Value {
	return Value{Span: span, Text: strings.TrimSpace(withoutPrivate(text))}
}

// markValues reads each scalar as Markdown, and adds its marks. A YAML alias shares its anchor's span, which is marked once.
func (d *Document) markValues(value Value, marked map[dsl.Span]bool) {
	for _, item := range value.Items {
		d.markValues(item, marked)
	}
	for _, pair := range value.Pairs {
		d.markValues(pair.Value, marked)
	}
	if value.Items != nil || value.Pairs != nil || value.Span.Start == value.Span.End || marked[value.Span] {
		return
	}
	marked[value.Span] = true
	inner := &Document{Text: value.Text, Prose: []dsl.Span{{End: len(value.Text)}}}
	if strings.ContainsAny(value.Text, "[{<=*`^:") {
		inner = &Document{Source: dsl.NewSource("", value.Text), parsing: parsing{buffer: []byte(value.Text)}}
		inner.read("")
	}
	if inner.Text == d.Slice(value.Span) {
		d.adopt(inner, value.Span.Start)
	} else {
		d.respell(inner, value.Span)
	}
}

// adopt copies the marks of a value whose text is exactly that of the source at an offset.
func (d *Document) adopt(inner *Document, at int) {
	for _, mark := range inner.Marks {
		if mark.Kind != MarkUse {
			mark.Span, mark.Lenient = dsl.Span{Start: at + mark.Span.Start, End: at + mark.Span.End}, true
			d.Marks = append(d.Marks, mark)
		}
	}
	for _, run := range inner.Prose {
		d.Prose = append(d.Prose, dsl.Span{Start: at + run.Start, End: at + run.End})
	}
}

// respell replaces a span with a value that YAML's escapes or folding made different from it. Each link keeps its
// place in the source, for messages, if it can be found there.
func (d *Document) respell(inner *Document, span dsl.Span) {
	var plain strings.Builder
	from := 0
	for _, mark := range inner.Marks {
		if mark.Span.Start < from || mark.Kind == MarkUse {
			continue
		}
		plain.WriteString(inner.Text[from:mark.Span.Start])
		from = mark.Span.End
		written := inner.Slice(mark.Span)
		at := strings.Index(d.Slice(span), written)
		switch {
		case mark.Kind == MarkLiteral:
			plain.WriteString(mark.Text)
			continue
		case at >= 0:
			mark.Span = dsl.Span{Start: span.Start + at, End: span.Start + at + len(written)}
		case mark.Kind == MarkImage || mark.Kind == MarkAddress: // which are written back from their spans
			plain.WriteString(written)
			continue
		default:
			mark.Span = dsl.Span{Start: span.Start, End: span.Start}
		}
		d.lower(dsl.Span{Start: span.Start, End: mark.Span.Start}, plain.String())
		plain.Reset()
		mark.Lenient, span.Start = true, mark.Span.End
		d.Marks = append(d.Marks, mark)
	}
	d.lower(span, plain.String()+inner.Text[from:])
}
