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
	"github.com/rulewright/rulewright/schema"
)

// A written is a field's value as a label, a cell or a key has it.
type written struct {
	dialect.Part
	// items has it divided, if the field is a list.
	items []dialect.Part
	// keyed says that front matter or a fence gives it, which may repeat the text.
	keyed bool
}

// label binds one label of a line or a grid. One that the kind does not have is shown as written.
func (b *binder) label(l label) {
	b.loose, b.by = l.Mark != dsl.WithColon || l.reading.Grid, l.reading.Rule.Gives
	values := l.Items
	if values == nil {
		values = []dsl.Span{l.Value}
	}
	for _, span := range values {
		switch {
		case l.field != nil:
			b.fill(l.field, b.written(l.field, span))
		case l.common != "":
			b.commonLabel(l.common, b.chapter.Part(span), b.chapter.Items(span, ";"))
		case l.reading.Grid && b.chapter.Part(span).Text != "":
			b.keep(l.Name + " " + b.chapter.Part(span).Text)
		case !l.reading.Grid:
			b.keep(b.chapter.Part(l.Whole).Text)
		}
	}
	if l.field != nil && l.Under.End > 0 {
		under := b.chapter.Part(l.Under)
		b.fillOne(b.Kind.Followers(l.field)[0], b.chapter.SubPart(under, strings.Trim(under.Text, "()")))
	}
}

func (b *binder) written(field *system.Field, value dsl.Span) written {
	w := written{Part: b.chapter.Part(value)}
	if field.Type == schema.TypeProse || field.Type == schema.TypeText {
		w.Span = value // with its emphasis
	}
	if field.List {
		w.items = items(b.chapter.Document, field, value)
	}
	return w
}

// items divides a list. Words may have commas between them; a text may hold
// commas, and so may a name, which is for the linker to tell.
func items(doc *dialect.Document, field *system.Field, value dsl.Span) []dialect.Part {
	separators := ";"
	if field.Separator != "" {
		separators += field.Separator
	} else if field.Type == schema.TypeWord {
		separators = ";,"
	}
	items := slices.DeleteFunc(doc.Items(value, separators), func(item dialect.Part) bool { return item.Text == "" })
	if last := len(items) - 1; last >= 0 && !strings.Contains(items[last].Text, ". ") {
		items[last] = doc.SubPart(items[last], strings.TrimSuffix(items[last].Text, "."))
	}
	return items
}

// isNothing reports whether a value is empty, or a dash.
func isNothing(text string) bool { return strings.Trim(text, "-–—") == "" }

// saysNone reports whether a value says that there is none.
func saysNone(field *system.Field, text string) bool {
	return isNothing(text) || slices.Contains(field.Language.None, strings.ToLower(strings.TrimSuffix(text, "."))) &&
		(field.List || field.Type == schema.TypeReference || field.InText() || field.Read(text).Value == nil)
}

func (b *binder) fill(field *system.Field, value written) {
	switch {
	case field.Parts != nil:
	case value.keyed && b.Has(field.Name):
		b.compare(field, value.Part)
	case saysNone(field, value.Text):
		if (field.Finds() || field.InText()) && !b.Has(field.Name) { // so that the text is not searched
			b.Origins[field.Name] = Origin{Piece: Piece{Chapter: b.chapter, Span: value.Span}, By: b.by}
		}
	case field.List:
		b.fillList(field, value)
	case !b.Has(field.Name) && b.Kind.StaysAsWritten(value.Text) && field.Read(value.Text).Value == nil,
		!b.isStrict() && !b.Has(field.Name) && !b.Needs(field) && isInWords(field, value.Text):
		b.keep(field.Label + " " + value.Text)
		b.Break(field.Name)
	default:
		b.fillOne(field, value.Part)
	}
}

// overridesText reports whether a label can stand for what would be found in the text. If not, its line stays there.
func (b *binder) overridesText(l label) bool {
	field, whole := l.field, b.written(l.field, l.Value)
	values := whole.items
	if !field.List {
		values = []dialect.Part{whole.Part}
	}
	if followers := b.Kind.Followers(field); followers != nil && !field.List {
		var rest string
		values[0].Text, rest = cutValue(field, whole.Text)
		if rest != "" && !slices.ContainsFunc(followers, func(f *system.Field) bool { return f.Read(rest).Value != nil }) {
			return false // it says more than a label can
		}
	}
	unread := slices.ContainsFunc(values, func(part dialect.Part) bool { return field.Read(part.Text).Value == nil })
	var problem *report.Problem
	switch at := b.chapter.Place(l.Value); {
	case !b.Has(field.Name) && (!unread || saysNone(field, whole.Text)):
		return true
	case l.Mark != dsl.WithColon:
		return false
	case b.Has(field.Name):
		problem = b.Problems.Add(report.RepeatedField, at, "%s has its %s already, so this line stays in the text", b.Name, field.Noun()).
			Advise("keep one of them")
	default:
		problem = b.Problems.Add(report.BadValue, at, "%s cannot be read as the %s of %s, so it stays in the text",
			report.Quote(whole.Text), field.Noun(), b.Name)
		adviseValue(problem, field, whole.Text)
	}
	problem.Severity, problem.Field = dsl.Warning, field.Name
	return false
}

// compare warns of a key whose word or number is not the one that the entry prints.
func (b *binder) compare(field *system.Field, value dialect.Part) {
	printed, reading := b.Fields[field.Name], field.Read(value.Text)
	if printed == nil || field.List || reading.Fit <= system.FitNear || expression.Equal(printed, reading.Value) {
		return
	}
	problem := b.Problems.Add(report.RepeatedField, b.chapter.Place(value.Span), "%s has the %s %s already, so this one is not read",
		b.Name, field.Noun(), report.Quote(dialect.Plain(b.Origins[field.Name].Text()))).Advise("make the two agree")
	problem.Severity, problem.Field = dsl.Warning, field.Name
}

// isInWords reports whether a number is told and not given: "half its maker's", "— (0 XP)".
func isInWords(field *system.Field, text string) bool {
	const fewest = 3 // spaces; anything shorter may be a typo
	first, _, _ := strings.Cut(text, "(")
	return field.IsNumber() &&
		(first != "" && isNothing(strings.TrimSpace(first)) || strings.Count(text, " ") >= fewest && !strings.ContainsAny(text, "0123456789"))
}

// fillOne gives a field its value, and what is printed after that to the field that follows it: "11 (2d8 + 2)".
func (b *binder) fillOne(field *system.Field, value dialect.Part) {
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
	first := b.chapter.SubPart(value, own)
	if b.set(field, first, field.Read(own)); first.Span != value.Span {
		value.Span.Start = first.Span.End
	}
	follower := followers[max(0, slices.IndexFunc(followers, func(f *system.Field) bool { return f.Read(rest).Value != nil }))]
	if inner, after, closed := strings.Cut(rest, ") "); closed && rest[0] == '(' && follower.Read(rest).Value == nil {
		rest = inner[1:]
		b.reportUnplaced("line", nil, []dialect.Part{b.chapter.SubPart(value, after)})
	}
	if b.Origins[field.Name].Broken {
		b.Break(follower.Name)
	} else if !isNothing(rest) {
		b.fillOne(follower, b.chapter.SubPart(value, rest))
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
func (b *binder) reportUndivided(field *system.Field, value dialect.Part) {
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

func (b *binder) fillList(field *system.Field, list written) {
	if field.Type == schema.TypeText && field.Separator == "" && len(list.items) == 1 {
		b.reportUndivided(field, list.Part)
	}
	for _, item := range list.items {
		if value := b.value(field, item, field.Read(item.Text)); value != nil {
			b.append(field, value.(string), Piece{Chapter: b.chapter, Span: item.Span}, b.by)
		} else {
			b.Break(field.Name)
		}
	}
}
