package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A label is one of a record's values, held against a kind.
type label struct {
	record.Pair
	// It is a field's, or else one of [system.CommonLabels], or else no label of the kind.
	field  *system.Field
	common string
	// reading is where it was found, and crowded says that other labels of the kind share its line.
	reading *record.Reading
	crowded bool
}

func (l label) known() bool { return l.field != nil || l.common != "" }

// isSure reports whether it is a label whatever its value says.
func (l label) isSure() bool { return l.Mark == dsl.WithColon || l.crowded }

func newLabel(kind *system.Kind, value record.Pair, reading *record.Reading) label {
	l := label{Pair: value, reading: reading}
	if value.Name != "" {
		l.field = kind.Labelled(value.Name)
	}
	if l.field == nil && value.Mark == dsl.WithColon && !reading.Grid {
		l.common = commonLabel(value.Name)
	}
	return l
}

// commonLabel returns the label of every kind that a text spells, or "".
func commonLabel(text string) string {
	if strings.EqualFold(text, "Alias") {
		return "Aliases"
	}
	return system.CommonLabel(text)
}

// labelsOf returns the reading of a line that has most of a kind's labels, or nil if it has too few.
func (p *page) labelsOf(kind *system.Kind, line *record.Line) (best []label) {
	readings := p.Readings(line)
	if kind.LabelCount == 0 && (readings == nil || readings[0].Grid) {
		return nil
	}
	most := 0
	for i := range readings {
		reading := &readings[i]
		if !reading.Grid {
			if best == nil {
				best = p.lineLabels(kind, line, reading)
			}
		} else if labels, known := p.gridLabels(kind, reading); known > most || known == most && known > 0 && len(labels) < len(best) {
			best, most = labels, known
		}
	}
	if readings == nil && line.IsText() && kind.StartsLabel(p.firstWord(line)) {
		return p.lineLabels(kind, line, &record.Reading{Rule: record.PlainLabel, Span: line.Span})
	}
	return best
}

// firstWord remembers its answers, since every kind asks.
func (p *page) firstWord(line *record.Line) string {
	last := &p.firstWords[uint(line.Span.Start)%uint(len(p.firstWords))]
	if last.line != line {
		last.line, last.word = line, system.FirstWord(p.Slice(line.Content))
	}
	return last.word
}

// gridLabels accepts a grid in which most labels are the kind's, with values that could be
// theirs. A table that explains the labels has none such. It counts the kind's labels.
func (p *page) gridLabels(kind *system.Kind, reading *record.Reading) (labels []label, known int) {
	unreadable := 0
	for _, value := range reading.Values {
		l := newLabel(kind, value, reading)
		if l.field != nil {
			text, followers := p.Part(value.Value).Text, kind.Followers(l.field)
			modifier := l.field.Type == schema.TypeNumber && !l.field.Signed && strings.HasPrefix(text, "+")
			if modifier && l.field.In == nil || value.Under.End > 0 && (followers == nil || !followers[0].Signed) ||
				len(value.Items) > 1 && !l.field.List {
				return nil, 0
			}
			if known++; !isNothing(text) && !mayHold(kind, l.field, text) {
				unreadable++
			}
		}
		labels = append(labels, l)
	}
	if 2*known <= len(labels) || 2*unreadable > known || unreadable == known {
		return nil, 0
	}
	return labels, known
}

// lineLabels fits a line of labels to a kind. Where the look of the line leaves a doubt, it asks the grammar again with the kind's labels.
func (p *page) lineLabels(kind *system.Kind, line *record.Line, reading *record.Reading) []label {
	values := reading.Values
	mayBeOurs := func(value record.Pair) bool {
		return value.Name != "" && (kind.Labelled(value.Name) != nil || commonLabel(value.Name) != "") ||
			kind.StartsLabel(system.FirstWord(p.Slice(value.Whole)))
	}
	if values != nil && !slices.ContainsFunc(values, mayBeOurs) {
		return nil
	}
	doubtful := func(value record.Pair) bool {
		return value.RunsOn || kind.Labelled(value.Name) == nil || strings.Contains(p.Slice(value.Value), ":") ||
			value.Mark == dsl.FirstWord
	}
	if values == nil || reading.Rule != record.Commas && slices.ContainsFunc(values, doubtful) {
		values = p.Labels(line.Content, func(words string) bool { return kind.Labelled(words) != nil || commonLabel(words) != "" })
		if len(values) == 1 && len(reading.Values) == 1 {
			values[0].Items = reading.Values[0].Items
		}
	}
	labels, known := make([]label, 0, len(values)), 0
	for _, value := range values {
		l := newLabel(kind, value, reading)
		if last := len(labels) - 1; last >= 0 && p.continues(labels[last], l, line) {
			labels[last].Value.End, labels[last].Whole.End = l.Whole.End, l.Whole.End
			continue
		}
		if labels = append(labels, l); l.known() {
			known++
		}
	}
	if known == 0 || !labels[0].known() && (2*known < len(labels) || labels[1].RunsOn) {
		return nil
	}
	for i := range labels {
		labels[i].crowded = known > 1
	}
	return labels
}

// continues reports whether a piece of a line is more of the value before it, and no label of its own.
func (p *page) continues(before, piece label, line *record.Line) bool {
	const sentence = 6 // spaces
	said := p.Slice(before.Whole)
	switch {
	case before.field != nil && before.field.Type == schema.TypeProse:
		return true
	case piece.RunsOn: // after a sentence it explains the labels, and one that starts a line nearby is only mentioned here
		return !piece.known() || strings.HasSuffix(said, ".") && strings.Count(said, " ") >= sentence || p.startsLineNear(line, piece.Name)
	case piece.known() || piece.Mark >= dsl.InBold || before.Mark < dsl.InBold:
		return false
	}
	return before.common != "" || before.field != nil && before.field.IsTextual()
}

func (p *page) startsLineNear(line *record.Line, name string) bool {
	const farthest = 16 // lines
	starts := func(other *record.Line) bool {
		readings := p.Readings(other)
		return readings != nil && readings[0].Values[0].Mark == dsl.WithColon && strings.EqualFold(readings[0].Values[0].Name, name)
	}
	for _, step := range []func(*record.Line) *record.Line{
		func(l *record.Line) *record.Line { return l.Next }, func(l *record.Line) *record.Line { return l.Prev },
	} {
		for other, n := step(line), 0; other != nil && other.IsText() && n < farthest; other, n = step(other), n+1 {
			if starts(other) {
				return true
			}
		}
	}
	return false
}

// nearLabel returns the label that a text misses by one typo, or "".
func nearLabel(kind *system.Kind, text string) string {
	typed := spelling.Fold(text)
	return lists.Find(kind.TypedLabels, func(label string) bool { return spelling.Near(typed, spelling.Fold(label)) })
}

// isOnly reports whether a value can only be a field's, so that its label needs no colon.
func isOnly(kind *system.Kind, field *system.Field, text string) bool {
	return fitAfterLabel(kind, field, text) > system.FitAny
}

// mayHold reports whether a text could be a field's value. A game's rules explain its labels in lines that look the same as an entry's.
func mayHold(kind *system.Kind, field *system.Field, text string) bool {
	return fitAfterLabel(kind, field, text) > system.FitNone
}

func fitAfterLabel(kind *system.Kind, field *system.Field, text string) system.Fit {
	if kind.Followers(field) != nil {
		text, _ = cutValue(field, text)
	} else if field.List {
		text, _, _ = strings.Cut(strings.ReplaceAll(text, ",", ";"), ";")
	}
	return field.Read(text).Fit
}

// isSentence reports whether a value reads as prose. "30 ft." does not.
func isSentence(text string) bool {
	const longestValue = 12 // spaces
	return strings.HasSuffix(text, ".") && (!strings.ContainsFunc(text, unicode.IsDigit) || strings.Count(text, " ") > longestValue)
}

func startsLower(text string) bool { return unicode.IsLower(letters.First(text)) }
