package system

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

// A finder looks for a field's value within other text.
type finder struct {
	dice             bool
	pattern          *regexp.Regexp
	wordings, except []*wording
	// alone is the value by itself, and named is the value before each label of
	// the field that it follows: "fire damage".
	alone *wording
	named []*wording
	// stated has the ways in which a text states a value that is printed above it.
	stated []*wording
	// plus has what adds a further part to a roll, and notes what changes an amount.
	plus, plusExcept []*wording
	notes            []note
}

// A Found is a value within a text.
type Found struct {
	// Text is plain, and Span is where it stands in the text searched.
	Text  string
	Span  dsl.Span
	Value any
	// said is all that its wording matched, unless that has a ….
	said dsl.Span
}

// Finds reports whether the field's value is found within other text.
func (f *Field) Finds() bool {
	return f.finder.dice || f.finder.pattern != nil || f.finder.wordings != nil || f.IsNote
}

func (b *builder) findField(field *Field) {
	field.finder.pattern = b.pattern(field.block.Text("pattern"))
	field.finder.alone = b.wording(field, "{}", false)
	for _, text := range field.block.Texts("find") {
		if w := b.checkedWording(field, text, false); w != nil {
			if field.finder.wordings = append(field.finder.wordings, w); w.fixed {
				field.Wordings = append(field.Wordings, text.Value)
			}
		}
	}
	field.finder.stated = b.markedWordings(field, field.block.Texts("stated"), "<>")
	field.finder.except = b.wordings(field, field.block.Texts("except"))
	if field.finder.except != nil && field.block.First("find", "pattern", "stated", "notes") == "" {
		b.problems.Add(report.BadSetting, field.block.Key("except"), "except leaves out some of what is found, but this field has no find").
			Advise(`add a line find = "…", or take except out`)
	}
}

// Search returns the values in a text, in order, and the numbers that stand
// where a wording has the value but cannot be it.
func (f *Field) Search(prose *Prose) (found, unread []Found) {
	text := prose.Text
	if f.finder.dice {
		return f.Language.findDice(text), nil
	}
	found = f.findPattern(text)
	for _, w := range f.finder.wordings {
		for _, m := range w.in(prose) {
			from := len(found)
			if f.IsNumber() && f.Language.isInRoll(text, m.value) {
				continue
			} else if w.series {
				found = append(found, f.series(m)...)
			} else if one := f.found(m); one.Value != nil && one.Text != "" {
				found = append(found, one)
			} else if f.IsNumber() && strings.ContainsFunc(text[m.whole.Start:m.value.Start]+text[m.value.End:m.whole.End], unicode.IsLetter) {
				unread = append(unread, one)
			}
			for i := from; i < len(found) && !slices.ContainsFunc(w.steps, func(s step) bool { return s.takes == stepAnything }); i++ {
				found[i].said = m.whole
			}
		}
	}
	inOrder := func(a, b Found) int { return cmp.Compare(a.Span.Start, b.Span.Start) }
	slices.SortStableFunc(found, inOrder)
	slices.SortStableFunc(unread, inOrder)
	return without(f.finder.except, found, prose), without(f.finder.except, unread, prose)
}

// isInRoll reports whether a number is a term of a roll, as the 13 of "4d6+13" is.
func (l *Language) isInRoll(text string, number dsl.Span) bool {
	const farthest = 32
	_, sign := numeral.Sign(text[number.Start:])
	return l.afterDice.MatchString(text[max(number.Start-farthest, 0) : number.Start+sign])
}

// without drops what starts within an except wording, unless its own wording spells
// that one out and says more, as "near you take {}" does "you take {}". The values are in order.
func without(except []*wording, found []Found, prose *Prose) []Found {
	if found == nil {
		return nil
	}
	for _, w := range except {
		kept, next := found[:0], 0
		for _, m := range w.in(prose) {
			for ; next < len(found) && found[next].Span.Start < m.whole.End; next++ {
				said := found[next].said
				if found[next].Span.Start < m.whole.Start || said != m.whole && said.Start <= m.whole.Start && said.End >= m.whole.End {
					kept = append(kept, found[next])
				}
			}
		}
		if found = append(kept, found[next:]...); len(found) == 0 {
			return nil
		}
	}
	return found
}

func (f *Field) found(m match) Found {
	found := Found{Text: dialect.Plain(m.text[m.value.Start:m.value.End]), Span: m.value}
	switch word := f.Language.Word(found.Text); {
	case f.Type == schema.TypeFlag:
		found.Value = true
	case f.Type == schema.TypePhrase:
		phrase := f.phrase(found.Text)
		phrase.Text = unpaired.Replace(dialect.Plain(m.text[m.whole.Start:m.whole.End]))
		found.Value = phrase
	case f.IsNumber() && word > 0:
		found.Value = f.Read(strconv.Itoa(word)).Value
	default:
		found.Value = f.Read(found.Text).Value
	}
	return found
}

func (f *Field) series(m match) (all []Found) {
	for at := m.value.Start; at < m.value.End; {
		if word, ok := f.finder.alone.at(m.text, at); ok {
			all, at = append(all, f.found(word)), word.whole.End
		} else {
			at = nextStart(m.text, at)
		}
	}
	return all
}

// unpaired takes out the marks whose partners lie outside a match.
var unpaired = strings.NewReplacer("*", "", "_", "", "[[", "", "]]", "")

// findPattern shows the pattern what a reader sees, line by line. One that
// spells out marks of Markdown, and finds nothing so, is shown the source.
func (f *Field) findPattern(text string) (all []Found) {
	pattern := f.finder.pattern
	if pattern == nil {
		return nil
	}
	var plain strings.Builder
	var starts, plainStarts []int
	at := 0
	for line := range strings.Lines(text) {
		starts, plainStarts, at = append(starts, at), append(plainStarts, plain.Len()), at+len(line)
		if plain.WriteString(dialect.Plain(line)); strings.HasSuffix(line, "\n") {
			plain.WriteByte('\n')
		}
	}
	starts = append(starts, at)
	for _, found := range f.matches(plain.String()) {
		line, exact := slices.BinarySearch(plainStarts, found.Span.Start)
		if !exact {
			line--
		}
		before, value := plain.String()[plainStarts[line]:found.Span.Start], plain.String()[found.Span.Start:found.Span.End]
		found.Span = dsl.Span{Start: starts[line], End: starts[line+1]}
		if at := spelling.Locate(text[starts[line]:], before, value); at >= 0 && starts[line]+at < found.Span.End {
			found.Span = dsl.Span{Start: starts[line] + at, End: starts[line] + at + len(value)}
		}
		all = append(all, found)
	}
	if all == nil && spellsMarks.MatchString(pattern.String()) {
		return f.matches(text)
	}
	return all
}

var spellsMarks = lazy.Regexp(`\\[*\[\]\\t]|\[[^\]]*\*|[_~&` + "`" + `]|<[a-z/]+>|  `)

func (f *Field) matches(text string) (all []Found) {
	for _, match := range f.finder.pattern.FindAllStringSubmatchIndex(text, MaxFound*10) {
		span := dsl.Span{Start: match[0], End: match[1]}
		if len(match) > 2 && match[2] >= 0 {
			span = dsl.Span{Start: match[2], End: match[3]}
		}
		found := Found{Text: dialect.Plain(text[span.Start:span.End]), Span: span, Value: true}
		if f.Type != schema.TypeFlag {
			found.Value = f.Read(found.Text).Value
		}
		if found.Value != nil && found.Text != "" {
			all = append(all, found)
		}
	}
	return all
}

// MaxFound is the most items that a list takes from a text.
const MaxFound = 100

// After finds the field's value in what follows the value of the field that it
// is in: at once, as in "2d6 fire", or before any other dice of the sentence
// and with that field's label, as in "2d6 + Wits fire damage".
func (f *Field) After(text string, at int) (Found, bool) {
	at = skipSpace(text, at+len(rollCloser.FindString(text[at:])))
	if strings.HasPrefix(text[at:], "(") {
		at = skipSpace(text, at+1)
	}
	m, ok := f.finder.alone.at(text, at)
	if !ok {
		end := sentenceEnd(text, at)
		if dice := f.Language.findDice(text[at:end]); dice != nil {
			end = at + dice[0].Span.Start
		}
		for ; at < end && !ok; at = nextStart(text, at) {
			for i := 0; i < len(f.finder.named) && !ok; i++ {
				m, ok = f.finder.named[i].at(text, at)
			}
		}
	}
	if !ok {
		return Found{}, false
	}
	found := f.found(m)
	return found, found.Value != nil
}

func (b *builder) pattern(text settings.Text) *regexp.Regexp {
	if !text.Given() {
		return nil
	}
	pattern, err := regexp.Compile(text.Value)
	if err != nil {
		b.problems.Add(report.BadExpression, text.At, "this pattern cannot be read: %s",
			strings.TrimPrefix(err.Error(), "error parsing regexp: ")).
			Advise(`put a \ before a bracket or other sign that is meant as itself`)
	}
	return pattern
}
