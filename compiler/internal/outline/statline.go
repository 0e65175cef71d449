package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
)

func fit(fields []*system.Field, text string) system.Fit {
	_, reading := system.Best(fields, text, nil)
	return reading.Fit
}

// statLine returns the line that starts at a block, with the lines that an
// editor wrapped it onto. The Block's Span covers them all.
func (p *page) statLine(first *record.Line) Line {
	block := first.Block
	if p.lastLine.Parts != nil && p.lastLine.Block.Span.Start == block.Span.Start {
		return p.lastLine
	}
	line := p.Split(block.Content)
	const mostLines = 4
	for next, lines := first.Next, 1; !block.Nested && next != nil && next.Continues && lines < mostLines; next, lines = next.Next, lines+1 {
		if !line.Dotted && line.Separators != nil {
			break
		}
		following := p.Slice(next.Content)
		start := letters.First(following)
		_, bold := p.Bold(block.Content)
		dangling := line.Dotted && line.Separators[len(line.Separators)-1].End == block.Content.End
		if runsOn := strings.Contains(following, "·") && (unicode.IsLower(start) || start == '·'); bold || !dangling && !runsOn {
			break
		}
		block.Content.End, block.Span.End = next.Content.End, next.Span.End
		line = p.Split(block.Content)
	}
	p.lastLine = Line{Line: line, Block: block}
	return p.lastLine
}

// statParts gives each phrase of a stat line a part of its own.
func (p *page) statParts(kind *system.Kind, line dialect.Line) []dialect.Part {
	parts := make([]dialect.Part, 0, len(line.Parts)+1)
	for i, part := range line.Parts {
		if bare := strings.TrimRight(part.Text, ".*_"); i == len(line.Parts)-1 && bare != part.Text {
			part = p.SubPart(part, bare)
		}
		if part.Text == "" {
			continue
		}
		pieces := phrases(kind.InStatLine, part.Text)
		if len(pieces) == 1 {
			parts = append(parts, part)
			continue
		}
		for _, piece := range pieces {
			parts = append(parts, p.SubPart(part, piece))
		}
	}
	return parts
}

// phrases splits a part in which only a comma, a bracket or a space divides two phrases.
func phrases(fields []*system.Field, text string) []string {
	const longest = 400
	if len(text) > longest || !strings.Contains(text, " ") || !strings.Contains(text, ",") && fit(fields, text) >= system.FitOpener {
		return []string{text}
	}
	if pieces := strings.Split(text, ", "); len(pieces) > 1 && fit(fields, text) != system.FitOpener &&
		!slices.ContainsFunc(pieces, func(piece string) bool { return fit(fields, piece) <= system.FitAny }) {
		return pieces
	}
	for at, c := range text {
		if c != ' ' || at == 0 {
			continue
		}
		left, right := strings.TrimRight(text[:at], ",:;"), text[at+1:]
		if inner, ok := strings.CutPrefix(right, "("); ok {
			right = strings.TrimSuffix(inner, ")")
		}
		opened := slices.IndexFunc(fields, func(field *system.Field) bool { return field.Opens(right) })
		if opened < 0 {
			continue
		}
		field, reading := system.Best(fields, left, nil)
		always := text[at-1] == ',' && isTrigger(right, fields)
		if field != fields[opened] && (always || reading.Fit == system.FitWord || text[at-1] == ',' && reading.Fit == system.FitForm) {
			return append([]string{left}, phrases(fields, right)...)
		}
	}
	return []string{text}
}

// A weight is how much a line looks like a kind's stat line.
type weight struct {
	parts, fitting, words int
	// dotted and divided say that dots, or any separators, part it. sentence
	// says that it reads as prose, and stopped that it ends in a full stop.
	dotted, divided, sentence bool
	leadingWord, stopped      bool
	// fields counts the different fields that it gives, where dots are not what shows it.
	fields int
	// gamesWay says that the game prints such signs for dots.
	gamesWay bool
}

type weighed struct {
	kind *system.Kind
	text string
}

// weighStatLine remembers its answers, since a chapter repeats its stat lines.
func (p *page) weighStatLine(kind *system.Kind, first *record.Line) weight {
	line := p.statLine(first)
	question := weighed{kind, p.Slice(line.Block.Content)}
	w, known := p.weights[question]
	if !known {
		w = p.weigh(kind, line.Line)
		p.weights[question] = w
	}
	return w
}

func (p *page) weigh(kind *system.Kind, line dialect.Line) weight {
	if kind.InStatLine == nil || isProse(kind, line) {
		return weight{}
	}
	w := weight{dotted: line.Dotted, divided: len(line.Parts) > 1}
	for i, part := range p.statParts(kind, line) {
		field, reading := system.Best(kind.InStatLine, part.Text, nil)
		w.parts++
		if reading.Fit > system.FitAny || reading.Fit == system.FitAny && w.dotted && !field.List {
			w.fitting++
		}
		if reading.Fit == system.FitWord {
			w.words++
			w.leadingWord = w.leadingWord || i == 0
		}
		w.sentence = w.sentence || strings.Count(part.Text, " ") >= 5
	}
	w.stopped = strings.HasSuffix(line.Parts[len(line.Parts)-1].Text, ".")
	w.sentence = w.sentence || w.stopped
	return w
}

// isProse spares the grammar the sentences that stand under most headings.
func isProse(kind *system.Kind, line dialect.Line) bool {
	const longestUndivided = 10 // words, for a line that starts with none of the game's
	text := line.Parts[0].Text
	return len(line.Parts) == 1 && !line.Dotted && (strings.HasSuffix(text, ".") || strings.Count(text, " ") >= longestUndivided) &&
		!slices.ContainsFunc(kind.InStatLine, func(field *system.Field) bool { return field.Leads(text) })
}

// announces reports whether the line by itself shows that an entry is meant. One with
// commas for dots must give several different fields. One with dots must mostly fit.
func (w weight) announces() bool {
	allFit := w.fitting == w.parts
	manyFields := w.fields > 3 || w.fields == 3 && (!w.stopped || allFit) || w.fields == 2 && allFit && (w.words > 1 || w.gamesWay)
	mostlyWords := w.words > 0 && 2*w.fitting > w.parts
	return manyFields || w.divided && (mostlyWords || w.dotted && (allFit || w.leadingWord && w.parts > 2))
}

// accepted reports whether the line is the stat line, if it stands under what is known to be a head.
func (w weight) accepted() bool {
	allFit := w.parts > 0 && w.fitting == w.parts
	switch {
	case w.announces(), w.dotted && w.fitting > 0, w.leadingWord && allFit:
		return true
	case w.fields > 1 && 2*w.fitting > w.parts && !w.stopped:
		return true
	}
	return !w.sentence && (w.dotted || w.leadingWord || allFit)
}

func (p *page) isStatLine(line dialect.Line) bool {
	return len(line.Parts) > 1 && slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool {
		w := p.weigh(kind, line)
		// A list of one field's words, such as all the ranges, is no stat line.
		return w.announces() && (w.dotted || w.fitting == w.parts) && p.fieldsIn(kind, line, system.FitAny) > 1
	})
}
