package dialect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// A Part is a piece of a head, a stat line or a list.
type Part struct {
	// Span leaves out the emphasis around the part, and Text is plain.
	Span dsl.Span
	Text string
}

// A Line is a head or a stat line, split into its parts.
type Line struct {
	Parts []Part
	// Separators has each one's span, with the space around it.
	Separators []dsl.Span
	// Dotted says that they are dots, which prose seldom has, and not bars or dashes.
	Dotted bool
}

// separators are tried in order. A dash counts only with a space on each side.
var separators = []string{"·", "•∙⋅", "|", "-–—"}

// Split divides a line at the first sort of separator that it holds. One
// within code, a link or a quote does not count.
func (d *Document) Split(content dsl.Span) Line {
	found, dotted := d.separators(content)
	return Line{Parts: d.between(content, found), Separators: found, Dotted: dotted}
}

// Divided reports whether [Document.Split] would find a separator, at less cost.
func (d *Document) Divided(content dsl.Span) bool {
	found, _ := d.separators(content)
	return found != nil
}

func (d *Document) separators(content dsl.Span) (found []dsl.Span, dotted bool) {
	for i, chars := range separators {
		if !holds(d.Slice(content), chars) {
			continue
		}
		if found = d.find(content, chars, i == len(separators)-1); found != nil {
			return found, i < 2
		}
	}
	return nil, false
}

// holds is strings.ContainsAny, which is slow on long lines for characters beyond ASCII.
func holds(text, chars string) bool {
	for _, r := range chars {
		if strings.ContainsRune(text, r) {
			return true
		}
	}
	return false
}

// Items divides a labelled value at each of the characters in chars, except within brackets.
func (d *Document) Items(content dsl.Span, chars string) []Part {
	found := d.find(content, chars, false)
	if holds(d.Slice(content), "([（") {
		found = d.outsideBrackets(content, found)
	}
	return d.between(content, found)
}

// outsideBrackets drops the separators that stand between a bracket and the one that closes it.
func (d *Document) outsideBrackets(content dsl.Span, separators []dsl.Span) (kept []dsl.Span) {
	var opened []int // how many were kept before each bracket that is open
	for i, c := range d.Slice(content) {
		for len(separators) > 0 && separators[0].Start < content.Start+i {
			kept, separators = append(kept, separators[0]), separators[1:]
		}
		if strings.ContainsRune("([（", c) {
			opened = append(opened, len(kept))
		} else if last := len(opened) - 1; last >= 0 && strings.ContainsRune(")]）", c) {
			kept, opened = kept[:opened[last]], opened[:last]
		}
	}
	return append(kept, separators...)
}

// Part returns a span as one part.
func (d *Document) Part(span dsl.Span) Part {
	span = d.trim(span, "")
	inner := d.trim(span, "*_")
	if inner == span || strings.ContainsAny(d.Slice(inner), "*_") {
		// The marks may pair up within the part; those that are left paired beyond it.
		text := Plain(d.Slice(span))
		if inner != span && !strings.Contains(d.Slice(span), `\`) {
			text = strings.Trim(text, "*_ ")
		}
		return Part{inner, text}
	}
	return Part{inner, Plain(d.Slice(inner))}
}

func (d *Document) between(content dsl.Span, separators []dsl.Span) []Part {
	parts := make([]Part, 0, len(separators)+1)
	start := content.Start
	for _, separator := range append(separators[:len(separators):len(separators)], dsl.Span{Start: content.End, End: content.End}) {
		// An empty first part stays, as a head without a name.
		if part := d.Part(d.withinTags(dsl.Span{Start: start, End: max(start, separator.Start)})); part.Text != "" || start == content.Start {
			parts = append(parts, part)
		}
		start = separator.End
	}
	return parts
}

var (
	entity  = lazy.Regexp(`^&#?\w+;`)
	closers = map[string]string{"[[": "]]", "{{": "}}"}
)

func (d *Document) find(content dsl.Span, chars string, spaced bool) []dsl.Span {
	var found []dsl.Span
	for at := content.Start; at < content.End; {
		rest := d.Text[at:content.End]
		if c := rest[0] | 0x20; c >= 'a' && c <= 'z' || rest[0] == ' ' {
			at++
			continue
		}
		if skip := enclosed(rest); skip > 0 {
			at += skip
			continue
		}
		start := at
		if rest[0] == '\\' && len(rest) > 1 { // converters escape bars and dashes
			rest, at = rest[1:], at+1
		}
		r, size := utf8.DecodeRuneInString(rest)
		at += size
		if !strings.ContainsRune(chars, r) {
			continue
		}
		if spaced {
			at = content.End - len(strings.TrimLeft(d.Text[at:content.End], "-"))
		}
		wide := dsl.Span{Start: content.Start + len(strings.TrimRightFunc(d.Text[content.Start:start], isBlank)), End: content.End - len(strings.TrimLeftFunc(d.Text[at:content.End], isBlank))}
		if !spaced || wide.Start < start && wide.End > at {
			found = append(found, wide)
		}
	}
	return found
}

// enclosed measures the code, link, quote, tag or entity that starts a text.
func enclosed(text string) int {
	switch text[0] {
	case '`':
		if end := strings.IndexByte(text[1:], '`'); end >= 0 {
			return end + 2
		}
	case '&':
		return len(entity.FindString(text))
	case '<':
		return len(wholeTag.FindString(text[:min(len(text), maxTagBytes)]))
	case '[', '{':
		if closer, ok := closers[text[:min(2, len(text))]]; ok {
			if end := strings.Index(text[:min(len(text), maxMarkBytes)], closer); end >= 0 {
				return end + 2
			}
		}
	}
	return 0
}

// Bold returns the inside of a line that is wholly bold.
func (d *Document) Bold(content dsl.Span) (dsl.Span, bool) {
	line := d.Slice(content)
	if len(line) < 5 || line[:2] != "**" && line[:2] != "__" || !strings.HasSuffix(line, line[:2]) {
		return content, false
	}
	inner := d.trim(content, "*_")
	return inner, inner.End > inner.Start && !strings.Contains(d.Slice(inner), line[:2])
}

const (
	maxLabelBytes = 64
	colons        = ":："
)

// Label splits a line of the form "Label: value", in which the label, or the
// whole, may be bold or italic.
func (d *Document) Label(content dsl.Span) (label Part, value dsl.Span, ok bool) {
	line := d.Slice(content)
	start := line[:min(len(line), maxLabelBytes)]
	if !holds(start, colons) {
		return Part{}, dsl.Span{}, false
	}
	colon := strings.IndexAny(start, colons)
	label = d.Part(dsl.Span{Start: content.Start, End: content.Start + colon})
	if !unicode.IsLetter(letters.First(label.Text)) || strings.Contains(line[:colon], "`") {
		return Part{}, dsl.Span{}, false
	}
	_, size := utf8.DecodeRuneInString(line[colon:])
	value = dsl.Span{Start: content.Start + colon + size, End: content.End}
	// Emphasis that is open at the colon closes just after it, or at the end.
	opened := d.Text[content.Start:label.Span.Start]
	if opened != "" && !strings.ContainsAny(d.Text[label.Span.End:content.Start+colon], "*_") {
		rest := strings.TrimLeftFunc(d.Slice(value), isBlank)
		if closed := strings.TrimLeft(rest, "*_"); len(closed) < len(rest) {
			value.Start = value.End - max(len(closed), len(rest)-len(opened))
		} else if strings.HasSuffix(rest, opened) {
			value.End -= len(opened)
		}
	}
	return label, d.trim(value, ""), true
}
