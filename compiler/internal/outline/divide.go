package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// looseSeparators are what writers type for dots. Prose is full of them, so they
// divide a line only where its parts then fit a kind. The first of equals wins.
var looseSeparators = []string{"\t", "・･‧", "/／", ";", ",，、:", "—–", "-"}

var dividers = strings.Join(looseSeparators, "") + ")]）"

// mayDivide reports whether a character is a loose separator, or may close a head's values.
func mayDivide(r rune) bool {
	return r != ' ' && r != '·' && !letters.InWord(r) && strings.ContainsRune(dividers, r)
}

// divide splits a line at some characters, but not within a number, nor where
// only the two sides together are a value: "1/2 hour", "once/day", "30-foot cone".
func (p *page) divide(content dsl.Span, chars string, fields []*system.Field) (line dialect.Line) {
	const longest = 400
	if content.End-content.Start > longest || !strings.ContainsAny(p.Slice(content), chars) {
		return line
	}
	for _, part := range p.Items(content, chars) {
		last := len(line.Parts) - 1
		if last < 0 {
			line.Parts = []dialect.Part{part}
			continue
		}
		before := line.Parts[last]
		gap := dsl.Span{Start: before.Span.End, End: max(before.Span.End, part.Span.Start)}
		joined := dialect.Part{Span: dsl.Span{Start: before.Span.Start, End: part.Span.End}}
		joined.Text = before.Text + strings.Trim(p.Slice(gap), "*_") + part.Text
		apart := fit(fields, phrases(fields, before.Text)[0]) > system.FitAny && fit(fields, phrases(fields, part.Text)[0]) > system.FitAny
		if gap.End-gap.Start == 1 && endsInDigit(before.Text) && endsInDigit(part.Text[:1]) && p.Slice(gap) != "\t" ||
			!apart && fit(fields, joined.Text) > system.FitNear || chars[0] == ',' && isTrigger(part.Text, fields) {
			line.Parts[last] = joined
		} else {
			line.Parts, line.Separators = append(line.Parts, part), append(line.Separators, p.withoutEmphasis(gap))
		}
	}
	return line
}

func endsInDigit(text string) bool { return text != "" && unicode.IsDigit(rune(text[len(text)-1])) }

// isTrigger reports whether a phrase belongs after a comma even in a line of dots.
func isTrigger(text string, fields []*system.Field) bool {
	lower := strings.ToLower(text)
	return len(fields) > 0 &&
		slices.ContainsFunc(fields[0].Language.Triggers, func(word string) bool { return strings.HasPrefix(lower, word) })
}

// withoutEmphasis narrows the gap between two parts to what is not their marks.
func (p *page) withoutEmphasis(gap dsl.Span) dsl.Span {
	gap.Start = gap.End - len(strings.TrimLeft(p.Slice(gap), "*_"))
	gap.End = gap.Start + len(strings.TrimRight(p.Slice(gap), "*_"))
	return gap
}

// divideStatLine returns the way of dividing a line that gives the most of a kind's fields.
func (p *page) divideStatLine(kind *system.Kind, line Line) (Line, weight) {
	if len(line.Parts) > 1 {
		return line, p.weighFields(kind, line.Dotted, line.Line)
	}
	best, most := line, weight{}
	if isParagraph(kind, strings.Trim(p.Slice(line.Block.Content), "*_")) {
		return best, most
	}
	for _, chars := range looseSeparators {
		if divided := p.divide(line.Block.Content, chars, kind.InStatLine); len(divided.Parts) > 1 {
			if w := p.weighFields(kind, false, divided); w.fields >= 2 && w.fitting > most.fitting {
				best, most = Line{Line: divided, Block: line.Block, Loose: true}, w
			}
		}
	}
	return best, most
}

// isParagraph spares the grammar a line that is long or ends as a sentence does, unless it starts as a stat line.
func isParagraph(kind *system.Kind, text string) bool {
	const longest = 100
	if len(text) <= longest && strings.TrimRight(text, `.:!?"”`) == text {
		return false
	}
	return !unicode.IsDigit(letters.First(text)) && !slices.ContainsFunc(kind.InStatLine, func(f *system.Field) bool { return f.Leads(text) })
}

// weighFields weighs a line by how many different fields it gives, whatever divides it.
func (p *page) weighFields(kind *system.Kind, dotted bool, line dialect.Line) weight {
	w := p.weigh(kind, line)
	w.fields, w.divided, w.gamesWay = p.fieldsIn(kind, line, system.FitNear), dotted, kind.Separator != ""
	return w
}

// fieldsIn counts the different fields that the parts of a line fit at least so well.
func (p *page) fieldsIn(kind *system.Kind, line dialect.Line, least system.Fit) int {
	fields := map[*system.Field]bool{}
	for _, part := range p.statParts(kind, line) {
		if field, reading := system.Best(kind.InStatLine, part.Text, nil); reading.Fit >= least {
			fields[field] = true
		}
	}
	return len(fields)
}

// divideHead returns the way of dividing a head that gives the most of a kind's fields.
func (p *page) divideHead(kind *system.Kind, head Line, content dsl.Span) Line {
	best := head
	if kind.Separator == "" && !strings.ContainsFunc(p.Slice(content), mayDivide) {
		return head
	}
	if len(head.Parts) > 1 && countFitting(kind, head.Parts[1:]) == len(head.Parts)-1 && head.Dotted {
		return head
	}
	if kind.Separator != "" && len(head.Parts) == 1 {
		best.Line = p.afterName(kind, content, kind.Separator)
		if best = p.openBrackets(kind, best); len(best.Parts) > 1 {
			return best
		}
	}
	consider := func(line Line) {
		if countFitting(kind, line.Parts[1:]) > countFitting(kind, best.Parts[1:]) {
			best = line
		}
	}
	whole := Line{Line: dialect.Line{Parts: []dialect.Part{p.Part(content)}}, Block: head.Block}
	consider(p.openBrackets(kind, whole))
	for _, chars := range looseSeparators {
		whole.Line = p.afterName(kind, content, chars)
		consider(whole)
	}
	return best
}

func countFitting(kind *system.Kind, parts []dialect.Part) (count int) {
	for _, part := range parts {
		if fit(kind.InHead, part.Text) > system.FitAny {
			count++
		}
	}
	return count
}

var startsAsAmount = lazy.Regexp(`^d?\d`)

// afterName divides a head from the first part that a field takes, since the name may hold the same signs.
func (p *page) afterName(kind *system.Kind, content dsl.Span, chars string) dialect.Line {
	line := p.divide(content, chars, kind.InHead)
	for i := 1; i < len(line.Parts); i++ {
		rest, _ := withoutFlags(p.Document, line.Parts[i:i+1], kind.InHead)
		if fit(kind.InHead, rest[0].Text) > system.FitAny || chars == kind.Separator && startsAsAmount.MatchString(rest[0].Text) {
			name := p.Part(dsl.Span{Start: content.Start, End: line.Separators[i-1].Start})
			return dialect.Line{Parts: append([]dialect.Part{name}, line.Parts[i:]...), Separators: line.Separators[i-1:]}
		}
	}
	return dialect.Line{Parts: []dialect.Part{p.Part(content)}}
}

var lastBrackets = lazy.Regexp(`\s*[(\[（]([^()\[\]（）]+)([)\]）])$`)

// openBrackets takes parts out of the brackets that end a head's name: "Spark (First, 1)".
func (p *page) openBrackets(kind *system.Kind, head Line) Line {
	name := head.Parts[0].Span
	at := lastBrackets.FindStringSubmatchIndex(p.Slice(name))
	if at == nil || at[0] == 0 {
		return head
	}
	span := func(from, to int) dsl.Span { return dsl.Span{Start: name.Start + at[from], End: name.Start + at[to]} }
	inner := p.Split(span(2, 3))
	for _, chars := range looseSeparators {
		if divided := p.divide(span(2, 3), chars, kind.InHead); countFitting(kind, divided.Parts) > countFitting(kind, inner.Parts) {
			inner = divided
		}
	}
	// Brackets that hold only flags are read in any head.
	if rest, _ := withoutFlags(p.Document, head.Parts[:1], kind.InHead); !lastBrackets.MatchString(rest[0].Text) ||
		2*countFitting(kind, inner.Parts) < len(inner.Parts) {
		return head
	}
	head.Parts = slices.Concat([]dialect.Part{p.Part(dsl.Span{Start: name.Start, End: name.Start + at[0]})}, inner.Parts, head.Parts[1:])
	head.Separators, head.Closer = slices.Concat([]dsl.Span{span(0, 2)}, inner.Separators, head.Separators), span(4, 5)
	return head
}
