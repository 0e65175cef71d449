package learn

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

// This file reads the lines and the keys of a record into its sample.

func (s *sample) read() {
	page, found := s.page, s.record
	if s.name = found.Name.Text; s.name == "" {
		head := page.Split(found.Head)
		s.name, s.head, s.dotted = page.Part(found.Head).Text, textsOf(head.Parts[1:]), head.Dotted
		if s.dotted {
			s.name = head.Parts[0].Text
		}
	}
	if found.Rule == record.Fence {
		s.addKeys(*found.Line.Record, true)
	}
	readTo := 0
	for line := range found.Own {
		opens := s.prose == 0 && s.first == "" && s.statLine == nil && !slices.ContainsFunc(s.labels, func(l label) bool { return !l.isKey })
		readings := page.Readings(line)
		if readings != nil && s.isProse(line, readings[0]) {
			readings = nil
		}
		switch {
		case line.Span.Start < readTo:
		case line.Record != nil:
			s.addKeys(*line.Record, true)
		case readings != nil && (line.Records == nil || line.Records[0].Rule != record.Item || !s.isRunIn(readings[0])):
			reading := likeliest(page, readings)
			if s.addReading(line, reading, opens); reading.Grid {
				readTo = reading.Span.End
			} else if s.isNamedParagraph(line, reading) {
				s.runIns++
			}
		case !line.IsText() || strings.HasPrefix(page.Slice(line.Content), "!["):
		case readings != nil:
			s.runIns++
		case !opens && (s.first != "" || s.prose > 0 || !s.isSetApart(line)) || !s.addFirstLine(line):
			s.last = page.Part(line.Content).Text
			s.prose += 1 + strings.Count(page.Slice(line.Content), " ")
		}
	}
}

// isProse reports whether a line with a few numbers in it is sentences all the same: "This ring has 3 charges, and…".
func (s *sample) isProse(line *record.Line, reading record.Reading) bool {
	const mostWordsEach = 5
	if reading.Grid || reading.Values[0].Mark >= dsl.InBold {
		return false
	}
	text := s.page.Slice(line.Content)
	wordy := slices.ContainsFunc(reading.Values, func(pair record.Pair) bool {
		_, rest, more := strings.Cut(pair.Name, " ")
		return more && unicode.IsLower(letters.First(rest))
	})
	long := reading.Rule == record.Commas && strings.Count(text, " ") >= mostWordsEach*len(reading.Values)
	return long || wordy && strings.ContainsRune(".:", letters.Last(text))
}

// isSetApart reports whether a whole line has emphasis.
func (s *sample) isSetApart(line *record.Line) bool {
	return s.page.Part(line.Content).Span != line.Content
}

// isRunIn reports whether a bold label is the name of a paragraph, as a creature's trait has: "**Keen Nose.** It finds…".
func (s *sample) isRunIn(reading record.Reading) bool {
	first := reading.Values[0]
	stopped := strings.Contains(s.page.Text[first.Label.End:first.Value.Start], ".")
	rest := dsl.Span{Start: first.Value.Start, End: reading.Values[len(reading.Values)-1].Whole.End}
	return first.Mark == dsl.InBold && stopped && isSentence(s.page.Part(rest).Text)
}

// isNamedParagraph reports whether a label in bold has a whole sentence after its colon, which may be a field or a trait.
func (s *sample) isNamedParagraph(line *record.Line, reading record.Reading) bool {
	first := reading.Values[0]
	return line.Records != nil && line.Records[0].Rule == record.Item && first.Items == nil &&
		isSentence(s.page.Part(dsl.Span{Start: first.Value.Start, End: line.Content.End}).Text)
}

func (s *sample) addFirstLine(line *record.Line) bool {
	const longest = 120
	part, split := s.page.Part(line.Content), s.page.Split(line.Content)
	_, bold := s.page.Bold(line.Content)
	stops := strings.ContainsRune(".:!?", letters.Last(part.Text))
	switch {
	case bold && line.Boxed: // the title of a box
	case len(split.Parts) > 1 && (split.Dotted || !isSentence(part.Text) && !line.Nested && !strings.HasPrefix(part.Text, "(")):
		s.statLine, s.dotted = textsOf(split.Parts), s.dotted || split.Dotted
	case len(part.Text) <= longest && part.Text != "" && !line.Item && (s.isSetApart(line) || !stops):
		s.first, s.setApart = strings.TrimSuffix(strings.ReplaceAll(part.Text, "*", ""), "."), part.Span != line.Content
	default:
		return false
	}
	return true
}

// likeliest picks, of a table's readings, the one in which most values have a figure.
func likeliest(page *record.Page, readings []record.Reading) record.Reading {
	figures := func(reading record.Reading) int {
		return 100 * countIf(reading.Values, func(pair record.Pair) bool { return hasDigit(page.Slice(pair.Value)) }) / len(reading.Values)
	}
	best := readings[0]
	for _, other := range readings[1:] {
		if other.Grid && figures(other) == 100 && figures(best) < 100 {
			best = other
		}
	}
	return best
}

func (s *sample) addReading(line *record.Line, reading record.Reading, opens bool) {
	values := reading.Values
	if reading.Rule == record.Commas && opens {
		s.unlabelled = []string{}
	}
	// "Tier 2 Bruiser" is a line of set form, and no label with a value.
	if words := strings.Fields(s.page.Slice(values[0].Value)); opens && len(values) == 1 && values[0].Mark == dsl.NextNumber &&
		!line.Item && (len(words) > 1 && unicode.IsUpper(letters.First(words[1])) || values[0].Label.Start > values[0].Value.Start) &&
		s.addFirstLine(line) {
		return
	}
	for i := 0; i < len(values); i++ {
		pair, span := values[i], values[i].Value
		for i+1 < len(values) && s.runsOnInto(pair, values[i+1]) {
			i++
			span.End = values[i].Whole.End
		}
		number, _ := s.page.Source.Line(pair.Whole.Start)
		l := label{name: pair.Name, value: s.page.Part(span).Text, line: number, rule: reading.Rule}
		l.numberFirst, l.hasLink = pair.Label.Start > pair.Value.Start, holdsLink(s.page.Slice(span))
		l.mark, l.inList, l.inGrid = pair.Mark, line.ListDepth > 1, reading.Grid
		if pair.Items != nil {
			l.heads = !reading.Grid && s.page.Readings(line.Next) != nil
			l.value = strings.Join(lists.Map(pair.Items, func(item dsl.Span) string { return s.page.Part(item).Text }), itemBreak)
		}
		switch {
		case pair.Name == "" && s.unlabelled != nil && opens:
			s.unlabelled = append(s.unlabelled, l.value)
		case isLabel(pair.Name):
			s.labels = append(s.labels, l)
		}
	}
}

// runsOnInto reports whether a piece of a line is only more of the value before it.
func (s *sample) runsOnInto(before, piece record.Pair) bool {
	const longestValue = 48
	return piece.RunsOn && (piece.Mark != before.Mark || piece.Whole.Start-before.Value.Start > longestValue) ||
		piece.Mark < dsl.NextNumber && before.Mark >= dsl.InBold && !hasDigit(s.page.Slice(before.Value))
}

// addKeys takes all the keys of a fence, since what no field takes of one is not shown.
func (s *sample) addKeys(mapping dialect.Value, inFence bool) {
	for _, pair := range mapping.Pairs {
		l := label{name: spelling.Title(strings.ReplaceAll(pair.Key.Text, "-", "_")), isKey: !inFence, inFence: inFence}
		l.value = record.AsPart(pair.Value).Text
		if pair.Value.Items != nil {
			l.value = strings.Join(lists.Map(pair.Value.Items, func(item dialect.Value) string { return record.AsPart(item).Text }), itemBreak)
		}
		l.hasParts = slices.ContainsFunc(pair.Value.Items, func(item dialect.Value) bool { return item.Get("name").Text != "" })
		nested := pair.Value.Pairs != nil || slices.ContainsFunc(pair.Value.Items, func(item dialect.Value) bool { return item.Pairs != nil })
		if name := pair.Key.Text; isLabel(name) && (inFence || !nested) && !isToolsKey(name) && !looksTechnical.MatchString(l.value) {
			s.labels = append(s.labels, l)
		}
	}
}

func isLabel(name string) bool {
	const longest, mostWords = 40, 4
	return unicode.IsLetter(letters.First(name)) && len(name) <= longest && strings.Count(name, " ") < mostWords &&
		system.CommonLabel(name) == "" && !strings.EqualFold(name, "Alias") && !strings.ContainsAny(name, "{}[]<>`|")
}

func isSentence(text string) bool {
	words := strings.Count(text, " ")
	stops := strings.ContainsRune(".!?。", letters.Last(strings.TrimRight(text, `"”)*_`)))
	return words > 14 || stops && (words > 8 || words > 2 && !hasDigit(text))
}
