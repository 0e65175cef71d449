package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/schema"
)

// take gives an entry the fields that a line within it has, and reports whether the line so leaves its text.
func (p *page) take(b *binder, line *record.Line) bool {
	if line.Record != nil {
		if !isOf(*line.Record, b.Name) || fieldPairs(b.Kind, *line.Record) == nil {
			return false
		}
		b.keys(*line.Record, record.Fence)
		p.takeSpan(line, line.Span)
		return true
	}
	if line.Kind == dialect.BlockHeading && !p.MayBeRuledLine(line) {
		return false
	}
	labels := p.labelsOf(b.Kind, line)
	if labels == nil {
		labels = p.misspelt(b, line)
	}
	if labels == nil {
		return p.takeGroup(b, line)
	}
	if !p.admits(b, line, labels) {
		return false
	}
	span, last := labels[0].reading.Span, &labels[len(labels)-1]
	switch {
	case labels[0].reading.Grid:
	case last.Items != nil && (last.field == nil || last.field.List):
	default:
		span, last.Items = line.Span, nil
		span.End = p.runOn(b.Kind, line, last)
	}
	for _, l := range labels {
		b.label(l)
	}
	p.takeSpan(line, span)
	return true
}

// takeGroup takes a label that is none of the kind's if it only heads a list of labels that are.
func (p *page) takeGroup(b *binder, line *record.Line) bool {
	readings := p.Readings(line)
	if readings == nil || readings[0].Grid || readings[0].Values[0].Items == nil || b.inParts {
		return false
	}
	for item := line.Next; item != nil && item.Span.Start < readings[0].Span.End; item = item.Next {
		if p.labelsOf(b.Kind, item) == nil {
			return false
		}
	}
	p.takeSpan(line, line.Span)
	return true
}

// isAmongFields reports whether only the head or other fields stand right above a line.
func (p *page) isAmongFields(b *binder, line *record.Line) bool {
	_, taken := p.taken[line.Prev]
	return taken || line == b.record.First
}

// admits reports whether a line that has the look of an entry's labels is so where it stands.
func (p *page) admits(b *binder, line *record.Line, labels []label) bool {
	first := labels[0]
	given := func(l label) bool { return l.field != nil && b.Has(l.field.Name) }
	switch {
	case b.inParts:
		return first.common != ""
	case first.reading.Grid:
		return !slices.ContainsFunc(labels, given)
	case first.Mark == dsl.WithColon && line.Continues && p.isMidSentence(line) && (startsLower(first.Name) || given(first)):
		return false
	case first.field != nil && first.field.InText():
		return b.overridesText(first) && (first.Mark == dsl.WithColon || p.admitsBare(b, line, first))
	case first.Mark == dsl.WithColon: // a label that is there already may be used for something else too, as "Spells: 3" and "Spells: Light"
		return b.Certain || !given(first) || mayHold(b.Kind, first.field, p.Part(first.Value).Text)
	case first.crowded || !first.known():
		return !slices.ContainsFunc(labels, given) && (first.Mark == dsl.InBold || p.isAmongFields(b, line))
	}
	return p.admitsBare(b, line, first)
}

// admitsBare is for a label with no colon. Among the entry's other fields any will do,
// unless it starts a sentence. Within its text, only a bold one whose value leaves no doubt.
func (p *page) admitsBare(b *binder, line *record.Line, l label) bool {
	text, among, bold := p.Part(l.Value).Text, p.isAmongFields(b, line), l.Mark == dsl.InBold
	stopped := bold && strings.Contains(p.Text[l.Label.End:l.Value.Start], ".")
	switch {
	case l.field == nil || b.Has(l.field.Name) || !bold && startsLower(l.Name):
		return false
	case isOnly(b.Kind, l.field, text):
		return bold || among
	case bold && among:
		return !isSentence(text) || !stopped && l.field.Type == schema.TypeText && !l.field.List
	}
	return (among || bold && !stopped) && !isSentence(text) && (mayHold(b.Kind, l.field, text) || unicode.IsDigit(letters.First(text)))
}

// isMidSentence reports whether the line before is prose that an editor wrapped.
func (p *page) isMidSentence(line *record.Line) bool {
	_, taken := p.taken[line.Prev]
	last := letters.Last(p.Slice(line.Prev.Content))
	return !taken && (unicode.IsLetter(last) || last == ',')
}

// misspelt reads a label that is one typo from a free one of the kind's as that one, if its
// value suits. If not, "Word:" is prose, however near it is to "Ward:".
func (p *page) misspelt(b *binder, line *record.Line) []label {
	readings := p.Readings(line)
	if readings == nil || readings[0].Grid || b.inParts {
		return nil
	}
	typed := readings[0].Values[0]
	meant := nearLabel(b.Kind, typed.Name)
	if typed.Mark < dsl.InBold || meant == "" || line.Continues && p.isMidSentence(line) && startsLower(typed.Name) {
		return nil
	}
	if len(readings[0].Values) > 1 {
		typed.Value.End = line.Content.End
	}
	l, text := label{Pair: typed, field: b.Kind.Labelled(meant), common: commonLabel(meant), reading: &readings[0]}, p.Part(typed.Value).Text
	suits := l.common != "Id" && !slices.Contains(b.common, l.common)
	switch {
	case typed.Mark == dsl.InBold && (l.field == nil || !p.isAmongFields(b, line) || isSentence(text)):
		suits = false
	case l.field != nil:
		suits = !b.Has(l.field.Name) && mayHold(b.Kind, l.field, text)
	case l.common == "Waive":
		_, _, suits = splitWaiver(p.game, text)
	}
	if !suits {
		return nil
	}
	b.Problems.Add(report.MisspeltLabel, b.chapter.Place(typed.Label), "there is no label %s, so this is read as %s",
		report.Quote(typed.Name), report.Quote(meant)).Correct(typed.Name, meant, b.Kind.TypedLabels)
	l.crowded = typed.Mark == dsl.InBold
	return []label{l}
}

// runOn adds to a line's last value the lines that it runs onto, and returns where those end.
func (p *page) runOn(kind *system.Kind, line *record.Line, l *label) (end int) {
	end = line.Span.End
	textual := l.field == nil || l.field.IsTextual()
	for next := line.Next; next != nil && next.Kind == dialect.BlockLine && next.Continues && l.known(); next = next.Next {
		_, taken := p.taken[next]
		text, following := p.Slice(l.Value), p.Slice(next.Content)
		if taken || strings.Contains(p.Text[l.Value.End:next.Content.Start], ">") || p.startsWithLabel(kind, next) {
			break
		}
		if text == "" {
			l.Value = next.Content
		} else if l.field != nil && l.field.Type == schema.TypeProse || strings.HasSuffix(text, ";") || strings.HasSuffix(text, ",") ||
			textual && startsLower(following) || p.isWrapped(kind, l.Value, next) {
			l.Value.End = next.Content.End
		} else {
			break
		}
		end = next.Span.End
	}
	return end
}

func (p *page) startsWithLabel(kind *system.Kind, line *record.Line) bool {
	readings := p.Readings(line)
	return p.labelsOf(kind, line) != nil ||
		readings != nil && readings[0].Values[0].Mark == dsl.WithColon && nearLabel(kind, readings[0].Values[0].Name) != ""
}

// isWrapped reports whether an editor broke a full line within a value, and the next line is the rest of it and not the entry's text.
func (p *page) isWrapped(kind *system.Kind, value dsl.Span, next *record.Line) bool {
	const fullLine = 56 // bytes
	_, before := p.Source.Line(value.End)
	rest := p.Slice(next.Content)
	if before.End != value.End || before.End-before.Start < fullLine || strings.ContainsRune("*_", letters.First(rest)) {
		return false
	}
	ends := next.Next == nil || !next.Next.Continues
	return ends && !isSentence(rest) && len(rest) < fullLine || !ends && p.startsWithLabel(kind, next.Next)
}
