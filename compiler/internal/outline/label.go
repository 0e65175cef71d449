package outline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// commonLabel returns the label of every kind that a text spells, or "".
func commonLabel(text string) string {
	if strings.EqualFold(text, "Alias") {
		return "Aliases"
	}
	return system.CommonLabel(text)
}

// typedLabels lists the labels that a typo may be read as.
func typedLabels(kind *system.Kind) []string {
	labels := slices.Clone(system.CommonLabels)
	for _, field := range kind.All {
		if field.Takes(schema.PlaceLabel) && (kind.Gained || !field.Gained) {
			labels = append(labels, field.Labels...)
		}
	}
	return labels
}

// nearLabel returns the label that a text misses by one typo, or "".
func nearLabel(kind *system.Kind, text string) string {
	typed := spelling.Fold(text)
	return lists.Find(typedLabels(kind), func(label string) bool { return spelling.Near(typed, spelling.Fold(label)) })
}

func isLabel(kind *system.Kind, text string) bool {
	return kind.Labelled(text) != nil || commonLabel(text) != "" || nearLabel(kind, text) != ""
}

// label reads a line of the open entry as a label and its value, if it is one.
func (r *reader) label(i int) bool {
	entry, block := r.entry, r.blocks[i]
	label, value, colon := r.Label(block.Content)
	if !colon || !isLabel(entry.kind, label.Text) {
		var bare bool
		if label, value, bare = r.bareLabel(entry.kind, block.Content); !bare || !r.takesBare(i, label, value) {
			return false
		}
		colon = false
	}
	if r.inParts && commonLabel(label.Text) == "" {
		return false
	}
	if colon && block.Continues && r.midSentence(i) {
		if field := entry.kind.Labelled(label.Text); unicode.IsLower(letters.First(label.Text)) || field != nil && entry.gives(field) {
			return false
		}
	}
	name := label.Text
	if entry.kind.Labelled(name) == nil && commonLabel(name) == "" {
		if name = nearLabel(entry.kind, name); name == "" || !r.suits(name, value) {
			return false
		}
		entry.problems.Add(report.MisspeltLabel, r.chapter.Place(label.Span), "there is no label %s, so this is read as %s",
			report.Quote(label.Text), report.Quote(name)).Correct(label.Text, name, typedLabels(entry.kind))
	}
	field := entry.kind.Labelled(name)
	if field != nil && field.Gained && !r.admits(field, value) {
		return false
	}
	entry.gained = entry.gained || !colon && (!strings.HasPrefix(r.Slice(block.Content), "**") || !r.isOnly(entry.kind, field, value))
	for _, span := range r.labelValues(i, value, field) {
		entry.add(r.Document, cmp.Or(commonLabel(name), name), span)
	}
	return true
}

// admits warns of a label that was prose before the game gained its field, if it cannot be more than that now.
func (r *reader) admits(field *system.Field, value dsl.Span) bool {
	if r.entry.kind.Gained {
		return true
	}
	whole := r.Part(value)
	values := []dialect.Part{whole}
	if field.List {
		values = items(r.Document, field, value)
	} else if followers := r.entry.kind.Followers(field); followers != nil {
		var rest string
		values[0].Text, rest = cutValue(field, whole.Text)
		if rest != "" && !slices.ContainsFunc(followers, func(f *system.Field) bool { return f.Read(rest).Value != nil }) {
			return false // it says more than a label can, and is prose
		}
	}
	unread := slices.ContainsFunc(values, func(part dialect.Part) bool { return field.Read(part.Text).Value == nil })
	var problem *report.Problem
	switch {
	case r.entry.gives(field):
		problem = r.entry.problems.Add(report.RepeatedField, r.chapter.Place(value), "%s has its %s already, so this line stays in the text",
			r.entry.name.Text, field.Noun()).Advise("keep one of them")
	case unread && !isNothing(whole.Text) && !saysNone(field, whole.Text):
		problem = r.entry.problems.Add(report.BadValue, r.chapter.Place(value), "%s cannot be read as the %s of %s, so it stays in the text",
			report.Quote(whole.Text), field.Noun(), r.entry.name.Text).Advise("write %s", field.Expects())
	default:
		return true
	}
	problem.Severity, problem.Field = dsl.Warning, field.Name
	return false
}

// midSentence reports whether the line before a block is prose that an editor wrapped.
func (r *reader) midSentence(i int) bool {
	before := r.blocks[i-1]
	last := letters.Last(r.Slice(before.Content))
	return r.from < before.Span.End && (unicode.IsLetter(last) || last == ',')
}

// suits reports whether a value could be that of a label which is still free.
// If not, "Word:" is prose, however near it is to "Ward:".
func (r *reader) suits(label string, value dsl.Span) bool {
	text := r.Part(value).Text
	if field := r.entry.kind.Labelled(label); field != nil {
		first, _, _ := strings.Cut(text, ";")
		return !r.entry.gives(field) && (field.Read(first).Fit > system.FitNone || r.isOnly(r.entry.kind, field, value))
	}
	if label == "Waive" {
		_, _, known := splitWaiver(r.system, text)
		return known
	}
	return label != "Id" && !slices.ContainsFunc(r.entry.labels, func(l labelled) bool { return l.label == label })
}

// labelValues returns a label's value with the lines that it runs onto, or
// the items of a list that stands in its place.
func (r *reader) labelValues(i int, value dsl.Span, field *system.Field) []dsl.Span {
	labelled := func(n int) bool {
		label, _, colon := r.Label(r.blocks[n].Content)
		bare, _, _ := r.bareLabel(r.entry.kind, r.blocks[n].Content)
		return colon && isLabel(r.entry.kind, label.Text) || r.entry.kind.Labelled(bare.Text) != nil
	}
	var values []dsl.Span
	for next := i + 1; next < len(r.blocks) && r.blocks[next].Kind == dialect.BlockLine && !r.taken[next] && !labelled(next); next++ {
		block, text := r.blocks[next], r.Slice(value)
		first := letters.First(r.Slice(block.Content))
		switch {
		case block.Item && (text == "" || values != nil) && (field == nil || field.List):
			values, value = append(values, value), block.Content
		case !block.Continues || strings.Contains(r.Text[value.End:block.Content.Start], ">"):
			return append(values, value)
		case text == "":
			value = block.Content
		case field != nil && field.Type == schema.TypeProse, strings.HasSuffix(text, ";"), strings.HasSuffix(text, ","),
			r.entry.kind.Gained && r.isWrapped(value, block),
			unicode.IsLower(first) && (field == nil || field.List || field.Type == schema.TypeText || field.Type == schema.TypePhrase):
			value.End = block.Content.End
		default:
			return append(values, value)
		}
		r.taken[next] = true
	}
	return append(values, value)
}

// isWrapped reports whether an editor broke a long line after a value, and the block is the rest of it.
func (l *lines) isWrapped(value dsl.Span, block dialect.Block) bool {
	const shortest = 56 // bytes of a line that is full
	_, before := l.Source.Line(value.End)
	return before.End == value.End && before.End-before.Start >= shortest && !strings.ContainsRune("*_", letters.First(l.Slice(block.Content)))
}
