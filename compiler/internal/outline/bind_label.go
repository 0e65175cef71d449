package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

func (b binder) fill(field *system.Field, l labelled) {
	switch {
	case field.Parts != nil:
	case l.keyed && b.Has(field.Name):
		b.compare(field, l.value)
	case l.none:
		if field.Finds() && !b.Has(field.Name) { // so that the text is not searched
			b.Origins[field.Name] = Origin{Piece: Piece{Chapter: b.chapter, Span: l.value.Span}}
		}
	case field.List:
		b.fillList(field, l)
	case b.Kind.Gained && !b.Has(field.Name) && isInWords(field, l.value.Text):
		b.keep(field.Label + " " + l.value.Text)
		b.Break(field.Name)
	default:
		b.fillOne(field, l.value)
	}
}

// compare warns of a key whose word or number is not the one that the entry prints.
func (b binder) compare(field *system.Field, value dialect.Part) {
	printed, reading := b.Fields[field.Name], field.Read(value.Text)
	if printed == nil || field.List || reading.Fit <= system.FitNear || expression.Equal(printed, reading.Value) {
		return
	}
	problem := b.Problems.Add(report.RepeatedField, b.chapter.Place(value.Span), "%s has the %s %s already, so this one is not read",
		b.Name, field.Noun(), report.Quote(dialect.Plain(b.Origins[field.Name].Text()))).Advise("make the two agree")
	problem.Severity, problem.Field = dsl.Warning, field.Name
}

// addParts puts those that a key lists before any that the text has.
func (b binder) addParts(l labelled) {
	if l.parts == nil {
		return
	}
	field := l.field
	parts := lists.Map(l.parts, func(part namedText) *Entry {
		return &Entry{
			Entry: schema.Entry{Name: strings.TrimSuffix(part.name.Text, "."), Fields: map[string]any{}},
			Kind:  field.Parts, At: b.chapter.Place(part.name.Span), Origins: map[string]Origin{},
			Body: []Piece{{Chapter: b.chapter, Span: part.text}},
		}
	})
	b.setParts(field, append(parts, b.Origins[field.Name].Parts...), b.chapter)
}

// isInWords reports whether a number is told and not given: "half its maker's", "— (0 XP)".
func isInWords(field *system.Field, text string) bool {
	const fewest = 3 // spaces; anything shorter may be a typo
	first, _, _ := strings.Cut(text, "(")
	return field.IsNumber() &&
		(first != "" && isNothing(strings.TrimSpace(first)) || strings.Count(text, " ") >= fewest && !strings.ContainsAny(text, "0123456789"))
}

// fillOne gives a field its value, and what is printed after that to the field that follows it: "11 (2d8 + 2)".
func (b binder) fillOne(field *system.Field, value dialect.Part) {
	followers := b.Kind.Followers(field)
	own, rest := value.Text, ""
	if followers != nil {
		own, rest = cutValue(field, value.Text)
	}
	// "1 5" is sooner a slip for 15 than two values, unless a number is what follows this field.
	if field.IsNumber() && strayDigits.MatchString(value.Text[len(own):]) && !slices.ContainsFunc(followers, (*system.Field).IsNumber) {
		rest = ""
	}
	if rest == "" {
		b.set(field, value, field.Read(value.Text))
		return
	}
	first := subPart(b.chapter.Document, value, own)
	if b.set(field, first, field.Read(own)); first.Span != value.Span {
		value.Span.Start = first.Span.End
	}
	follower := followers[max(0, slices.IndexFunc(followers, func(f *system.Field) bool { return f.Read(rest).Value != nil }))]
	if inner, after, closed := strings.Cut(rest, ") "); closed && rest[0] == '(' && follower.Read(rest).Value == nil {
		rest = inner[1:]
		b.reportUnplaced("line", nil, []dialect.Part{subPart(b.chapter.Document, value, after)})
	}
	if b.Origins[field.Name].Broken {
		b.Break(follower.Name)
	} else if !isNothing(rest) {
		b.fillOne(follower, subPart(b.chapter.Document, value, rest))
	}
}

var (
	inBrackets  = lazy.Regexp(`^\(([^()]*)\)\.?$`)
	strayDigits = lazy.Regexp(`^ +\d+(?:[ (,.]|$)`)
)

// cutValue divides a text after the longest start that is a value of a field.
func cutValue(field *system.Field, text string) (own, rest string) {
	const longest = 80
	for end := min(len(text), longest); end > 0; end-- {
		if end < len(text) && text[end] != ' ' && text[end] != '(' && !strings.HasPrefix(text[end:], ", ") {
			continue
		}
		if reading := field.Read(text[:end]); reading.Value != nil && reading.Remark == "" {
			return text[:end], strings.TrimSpace(inBrackets.ReplaceAllString(strings.TrimLeft(text[end:], " ,"), "$1"))
		}
	}
	return text, ""
}

// otherDividers matches one item of a list that was probably meant as several.
var otherDividers = lazy.Regexp(`\s*[·•]\s*|\s+[/|]\s+|,?\s+(?:and|&)\s+|,\s+|\pL/\pL`)

// reportUndivided warns of a list of texts that has other signs for its semicolons.
func (b binder) reportUndivided(field *system.Field, value dialect.Part) {
	text := b.chapter.Slice(value.Span)
	outside := remarks.ReplaceAllStringFunc(text, func(remark string) string { return strings.Repeat("x", len(remark)) })
	found := otherDividers.FindAllStringIndex(outside, -1)
	if strings.Contains(text, ";") || len(found) == 0 || len(found) == 1 && !strings.ContainsAny(text[found[0][0]:found[0][1]], "·•|") {
		return
	}
	mended := text
	for _, at := range slices.Backward(found) {
		if slash := at[0] + strings.Index(text[at[0]:at[1]], "/"); slash >= at[0] && text[at[0]] != ' ' {
			at = []int{slash, slash + 1}
		}
		mended = mended[:at[0]] + "; " + mended[at[1]:]
	}
	problem := b.Problems.Add(report.ListCommas, b.chapter.Place(value.Span), `only ";" divides this list, so it is read as one item`)
	problem.Advise(`put ";" between the items, or after the only one`)
	problem.Field, problem.Replacement = field.Name, mended
}

var remarks = lazy.Regexp(`\([^()]*\)|\[[^\[\]]*\]`)

func (b binder) fillList(field *system.Field, l labelled) {
	if field.Type == schema.TypeText && field.Separator == "" && len(l.items) == 1 {
		b.reportUndivided(field, l.value)
	}
	for _, item := range l.items {
		if value := b.value(field, item, field.Read(item.Text)); value != nil {
			b.append(field, value.(string), Piece{Chapter: b.chapter, Span: item.Span})
		} else {
			b.Break(field.Name)
		}
	}
}
