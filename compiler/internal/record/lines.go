package record

import (
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
)

// These rules find labelled values in a line of text. Each first spares the grammar the lines that are plainly prose.

func oneReading(line *Line, values []Pair) []Reading {
	return []Reading{{Span: line.Span, Values: values}}
}

// nestedBullets reads a label with nothing after it, and the items under it.
func nestedBullets(p *Page, line *Line) []Reading {
	next := line.Next
	if !line.IsText() || next == nil || !next.Item || next.ListDepth <= line.ListDepth {
		return nil
	}
	found := labelledLine(p, line)
	if found == nil || len(found[0].Values) > 1 || p.Part(found[0].Values[0].Value).Text != "" {
		return nil
	}
	label := &found[0].Values[0]
	for ; next != nil && next.Kind == dialect.BlockLine && next.ListDepth > line.ListDepth; next = next.Next {
		if last := len(label.Items) - 1; next.Item {
			label.Items = append(label.Items, next.Content)
		} else if next.Continues {
			label.Items[last].End = next.Content.End
		} else {
			break
		}
		found[0].Span.End = next.Span.End
	}
	return found
}

// labelledLine reads "Speed: slow" and "**Speed** slow", and several such in a line.
func labelledLine(p *Page, line *Line) []Reading {
	const longestLabel = 70
	text := p.Slice(line.Content)
	start := text[:min(len(text), longestLabel)]
	if !line.IsText() || !strings.ContainsRune("*_<", letters.First(text)) && !strings.Contains(start, ":") && !strings.Contains(start, "：") {
		return nil
	}
	if values := p.Labels(line.Content, nil); len(values) > 0 && values[0].Mark >= dsl.InBold {
		return oneReading(line, values)
	}
	return nil
}

// labelsBetweenBars reads "HD 4 | AC 13 | Darkvision", with dots for bars too.
func labelsBetweenBars(p *Page, line *Line) []Reading {
	text := p.Slice(line.Content)
	isDivided := strings.Contains(text, "|") || strings.Contains(text, "·") || strings.Contains(text, "•")
	if !line.IsText() || !isDivided || !strings.ContainsAny(text, "0123456789:") {
		return nil
	}
	values := p.Labels(line.Content, nil)
	labelled := lists.Filter(values, func(value Pair) bool { return value.Mark != dsl.NoLabel && !unicode.IsLower(letters.First(value.Name)) })
	if len(labelled) < 2 || 2*len(labelled) < len(values) {
		return nil
	}
	return oneReading(line, values)
}

// numbersBetweenCommas reads "8hp, STR 10, bite (d8)".
func numbersBetweenCommas(p *Page, line *Line) []Reading {
	const longest, latestDigit = 400, 24
	text := p.Slice(line.Content)
	if !line.IsText() || len(text) > longest || !strings.ContainsAny(text[:min(len(text), latestDigit)], "0123456789") {
		return nil
	}
	var values []Pair
	numbered := 0
	for _, part := range dsl.ParseList(text, ",;").Parts {
		for _, value := range p.Labels(part.From(line.Content.Start), nil) {
			if value.Mark == dsl.NextNumber {
				numbered++
			} else {
				value = Pair{Labelled: dsl.Labelled{Whole: value.Whole, Value: value.Whole}}
			}
			values = append(values, value)
		}
	}
	if numbered < 2 || 2*numbered < len(values) || !isNumbered(values[0]) {
		return nil
	}
	return oneReading(line, values)
}

func isNumbered(value Pair) bool { return value.Mark == dsl.NextNumber }

// labelAndNumber reads a short line such as "Hit Dice 4" or "8 HP".
func labelAndNumber(p *Page, line *Line) []Reading {
	const longest = 48
	text := p.Slice(line.Content)
	if _, bold := p.Bold(line.Content); bold || !line.IsText() || len(text) > longest || !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	if values := p.Labels(line.Content, nil); len(values) == 1 && isNumbered(values[0]) {
		return oneReading(line, values)
	}
	return nil
}
