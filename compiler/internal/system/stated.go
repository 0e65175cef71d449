package system

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/schema"
)

var notAngles = lazy.Regexp(`[^<>]+`)

// markedWordings compiles the wordings of stated and notes, which have three more signs than those of find: < and > around
// the words that are kept, and ^ for the start of a sentence. Allowed has the ways in which one may use < and >.
func (b *builder) markedWordings(field *Field, texts []settings.Text, allowed ...string) (all []*wording) {
	for _, text := range texts {
		if angles := notAngles.ReplaceAllString(text.Value, ""); angles != "" && !slices.Contains(allowed, angles) {
			b.problems.Add(report.BadSetting, text.At, "this wording's < and > are not one pair").
				Advise(`put them around the value, as in "For <{number} rounds>"`)
			continue
		}
		var opensSentence bool
		text.Value, opensSentence = strings.CutPrefix(text.Value, "^")
		if w := b.checkedWording(field, text, true); w != nil {
			w.opensSentence, all = opensSentence, append(all, w)
		}
	}
	return all
}

// OpensSentence reports whether a sentence, a paragraph, an item or a cell starts at a place in some Markdown.
func OpensSentence(text string, at int) bool {
	const farthest = 40
	near := text[max(at-farthest, 0):at]
	before := strings.TrimRight(near, " \t\r\n\u00a0*_[>(\"“‘'”’")
	if before == "" || strings.Count(near[len(before):], "\n") > 1 || strings.ContainsRune(".!?:|•#", letters.Last(before)) {
		return true
	}
	line := near[strings.LastIndexByte(near, '\n')+1:]
	return strings.ContainsAny(line, "-+*)") && strings.Trim(line, " \t>-+*_)0123456789") == "" && len(line) < farthest
}

// IsStated reports whether the game says how a text may state the field's value.
func (f *Field) IsStated() bool { return f.finder.stated != nil }

// Statements returns what a text says the field's value is, in order.
func (f *Field) Statements(prose *Prose) (all []Found) {
	for _, w := range f.finder.stated {
		for _, m := range w.in(prose) {
			found := Found{Text: unpaired.Replace(dialect.Plain(m.text[m.value.Start:max(m.value.Start, m.value.End)])), Span: m.value}
			if number := f.Language.Word(found.Text); f.IsNumber() && number > 0 {
				found.Value = f.Read(strconv.Itoa(number)).Value
			} else if f.Language.Spans[strings.ToLower(found.Text)] != "" { // "for the next minute"
				found.Value = f.Read("1 " + found.Text).Value
			} else {
				found.Value = f.Read(found.Text).Value
			}
			if found.Value != nil && found.Text != "" {
				all = append(all, found)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Found) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return without(f.finder.except, all, prose)
}

// Contradicts reports whether what a text says cannot be the value that an entry prints, which may be nil.
func (f *Field) Contradicts(said, printed any) bool {
	text, isPhrase := said.(schema.Phrase)
	own, _ := printed.(schema.Phrase)
	switch order, known := f.compare(said, printed); {
	case printed == nil: // no limit is a limit of its own, where no range is only none stated
		return text.Per != ""
	case known || !isPhrase:
		return order != 0
	case text.Per != "":
		// "Once per rest" is true of one that says which rest.
		return own.Per != "" && own.Each == "" && (own.Count != text.Count && own.CountTerm == "" || !strings.HasSuffix(own.Per, text.Per))
	}
	// A span is not Sustained. But the game does not say how many feet are Near, nor how long it is until something happens.
	return own.Value != "" && f.parse(text.Text).Form == dsl.FormSpan
}
