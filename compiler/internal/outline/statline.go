package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/letters"
)

func fit(fields []*system.Field, text string) system.Fit {
	_, reading := system.Best(fields, text, nil)
	return reading.Fit
}

// statLine returns the line that starts at a block, with the lines that an
// editor wrapped it onto. The Block's Span covers them all.
func (l *lines) statLine(i int) Line {
	block := l.blocks[i]
	if l.lastLine.Parts != nil && l.lastLine.Block.Span.Start == block.Span.Start {
		return l.lastLine
	}
	line := l.Split(block.Content)
	for next := i + 1; !block.Nested && next < min(i+4, len(l.blocks)) && l.blocks[next].Continues; next++ {
		if !line.Dotted && line.Separators != nil {
			break
		}
		following := l.Slice(l.blocks[next].Content)
		first := letters.First(following)
		_, bold := l.Bold(block.Content)
		dangling := line.Dotted && line.Separators[len(line.Separators)-1].End == block.Content.End
		if runsOn := strings.Contains(following, "·") && (unicode.IsLower(first) || first == '·'); bold || !dangling && !runsOn {
			break
		}
		block.Content.End, block.Span.End = l.blocks[next].Content.End, l.blocks[next].Span.End
		line = l.Split(block.Content)
	}
	l.lastLine = Line{Line: line, Block: block}
	return l.lastLine
}

// statParts gives each phrase of a stat line a part of its own.
func (l *lines) statParts(kind *system.Kind, line dialect.Line) []dialect.Part {
	parts := make([]dialect.Part, 0, len(line.Parts)+1)
	for i, part := range line.Parts {
		if bare := strings.TrimRight(part.Text, ".*_"); i == len(line.Parts)-1 && bare != part.Text {
			part = subPart(l.Document, part, bare)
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
			parts = append(parts, subPart(l.Document, part, piece))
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
		always := text[at-1] == ',' && isTrigger(right)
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
}

type weighed struct {
	kind *system.Kind
	text string
}

// weighStatLine remembers its answers, since a chapter repeats its stat lines.
func (l *lines) weighStatLine(kind *system.Kind, i int) weight {
	line := l.statLine(i)
	question := weighed{kind, l.Slice(line.Block.Content)}
	w, known := l.weights[question]
	if !known {
		w = l.weigh(kind, line.Line)
		l.weights[question] = w
	}
	return w
}

func (l *lines) weigh(kind *system.Kind, line dialect.Line) weight {
	if kind.InStatLine == nil || isProse(kind, line) {
		return weight{}
	}
	w := weight{dotted: line.Dotted, divided: len(line.Parts) > 1}
	for i, part := range l.statParts(kind, line) {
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

// announces reports whether the line by itself shows that an entry is meant.
func (w weight) announces() bool {
	if w.fields > 3 || w.fields == 3 && !w.stopped || w.fields > 1 && w.fitting == w.parts && (w.fields == 3 || w.words > 1) {
		return true
	}
	return w.divided && (w.words > 0 && 2*w.fitting > w.parts || w.dotted && (w.fitting == w.parts || w.leadingWord && w.parts > 2))
}

// accepted reports whether the line is the stat line, if it stands under a head.
func (w weight) accepted() bool {
	return w.announces() || w.dotted && (w.fitting > 0 || !w.sentence) || w.leadingWord && (w.fitting == w.parts || !w.sentence) ||
		w.parts > 0 && w.fitting == w.parts && !w.sentence || w.fields > 1 && 2*w.fitting > w.parts && !w.stopped
}

func (l *lines) isStatLine(line dialect.Line) bool {
	return len(line.Parts) > 1 && slices.ContainsFunc(l.kinds, func(kind *system.Kind) bool {
		w := l.weigh(kind, line)
		// A list of one field's words, such as all the ranges, is no stat line.
		return w.announces() && (w.dotted || w.fitting == w.parts) && l.fieldsIn(kind, line, system.FitAny) > 1
	})
}
