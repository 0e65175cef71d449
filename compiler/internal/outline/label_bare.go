package outline

import (
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

var boldWords = lazy.Regexp(`^(?:[*_]{2,3}|<b>|<strong>)(\pL[^*_:<]{0,60})(?:[*_]{2,3}|:? ?</(?:b|strong)>)\.?\s*(?:[-–—] +\b)?`)

// boldLabel splits "**Health** 12", where the bold does the colon's work.
func (l *lines) boldLabel(content dsl.Span) (label dialect.Part, value dsl.Span, ok bool) {
	line := l.Slice(content)
	if !strings.ContainsRune("*_<", letters.First(line)) {
		return label, value, false
	}
	at := boldWords.FindStringSubmatchIndex(line)
	if at == nil || at[1] == len(line) || line[at[1]] == ',' {
		return label, value, false
	}
	label = l.Part(dsl.Span{Start: content.Start + at[2], End: content.Start + at[3]})
	return subPart(l.Document, label, strings.TrimSuffix(label.Text, ".")), dsl.Span{Start: content.Start + at[1], End: content.End}, true
}

// anyLabel splits a line at the end of its first bold words, or else at its colon.
func (l *lines) anyLabel(content dsl.Span) (label dialect.Part, value dsl.Span, ok bool) {
	if label, value, ok = l.boldLabel(content); ok && !strings.HasPrefix(l.Slice(value), ":") && letters.First(l.Slice(value)) != '：' {
		return label, value, true
	}
	return l.Label(content)
}

// plainLabel splits "Armour Class 12", which only a kind's labels can tell from prose. Emphasis may be anywhere.
func (l *lines) plainLabel(kind *system.Kind, content dsl.Span) (label dialect.Part, value dsl.Span, ok bool) {
	const mostWords, longest = 3, 64
	line := l.Slice(content)
	if unicode.IsLower(letters.First(strings.TrimLeft(line, "*_"))) {
		return label, value, false
	}
	for end, words := 0, 0; end < min(len(line), longest) && words < mostWords; end++ {
		if line[end] != ' ' {
			continue
		}
		words++
		if text := withoutMarks(line[:end]); kind.Labelled(text) != nil {
			label, value, ok = dialect.Part{Span: dsl.Span{Start: content.Start, End: content.Start + end}, Text: text}, content, true
			value.Start = label.Span.End + 1
		}
	}
	return label, value, ok
}

func withoutMarks(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "*", ""), "_", "")
}

// bareLabel splits a line that has no colon after its label.
func (l *lines) bareLabel(kind *system.Kind, content dsl.Span) (label dialect.Part, value dsl.Span, ok bool) {
	if label, value, ok = l.boldLabel(content); ok && kind.Labelled(label.Text) != nil {
		return label, value, true
	}
	if plain, rest, found := l.plainLabel(kind, content); found && plain.Span.End >= label.Span.End {
		return plain, rest, true
	}
	return label, value, ok
}

// startsWithField reports whether a line starts with one of a kind's labels, in bold.
func (l *lines) startsWithField(kind *system.Kind, content dsl.Span) bool {
	label, _, ok := l.anyLabel(content)
	return ok && kind.Labelled(label.Text) != nil
}

// isOnly reports whether a value can only be a field's, so that its label needs no colon.
func (l *lines) isOnly(kind *system.Kind, field *system.Field, value dsl.Span) bool {
	if field == nil {
		return false
	}
	text := l.Part(value).Text
	if kind.Followers(field) != nil {
		text, _ = cutValue(field, text)
	}
	return field.Read(text).Fit > system.FitAny
}

// labelOf returns what may be a line's label, whatever kind its entry turns out to be.
// Unless loose, one with no colon must be bold in Markdown and have a value that is only that label's.
func (l *lines) labelOf(content dsl.Span, loose bool) string {
	label, _, ok := l.Label(content)
	if !loose && (ok || letters.First(l.Slice(content)) == '<') {
		return label.Text
	}
	for _, kind := range l.kinds {
		bare, value, found := l.boldLabel(content)
		if loose {
			bare, value, found = l.bareLabel(kind, content)
		}
		bold := bare.Span.Start > content.Start
		if field := kind.Labelled(bare.Text); found && field != nil && (loose && bold && kind.Gained || l.isOnly(kind, field, value)) {
			return bare.Text
		}
	}
	return label.Text
}

// takesBare reports whether a line with no colon is a label of the open entry. Any may be one
// among the entry's other fields; in its text, only a bold one whose value leaves no doubt.
func (r *reader) takesBare(i int, label dialect.Part, value dsl.Span) bool {
	entry, block := r.entry, r.blocks[i]
	field, bold := entry.kind.Labelled(label.Text), label.Span.Start > block.Content.Start
	among := r.from >= r.blocks[i-1].Span.End
	text := r.Part(value).Text
	sentence := strings.HasSuffix(text, ".") && !strings.ContainsAny(text, "0123456789")
	stopped := strings.Contains(r.Text[label.Span.End:value.Start], ".")
	switch {
	case field == nil:
		return among && !stopped && !sentence && commonLabel(label.Text) == "" && nearLabel(entry.kind, label.Text) != ""
	case entry.gives(field):
		return false
	case r.isOnly(entry.kind, field, value):
		return bold || among
	case entry.kind.Gained:
		return bold && !stopped || among && !sentence
	}
	return bold && among && !sentence && field.Read(text).Fit > system.FitNone
}
