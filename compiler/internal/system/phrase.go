package system

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/numeral"
	"github.com/rulewright/rulewright/schema"
)

func (f *Field) phrasePart(text string) Reading {
	folded := spelling.Fold(text)
	if f.Words != nil && f.Words.words[folded] != "" {
		return Reading{Fit: FitWord, Value: f.phrase(text)}
	}
	fit := FitNone
	if f.Words == nil && f.takes == nil && f.units == nil {
		fit = FitAny
	}
	for _, wording := range f.takes {
		fit = max(fit, f.fitOf(wording, text, folded))
	}
	if f.units != nil && numeral.Scan(text).End > 0 && f.unit(f.phrase(text).Unit) != "" {
		fit = FitForm
	}
	if fit <= FitAny && f.Words != nil {
		if word := f.Words.near(text); word != "" {
			return Reading{Fit: FitNear, Meant: word}
		}
	}
	if fit == FitNone {
		return Reading{}
	}
	return Reading{Fit: fit, Value: f.phrase(text)}
}

// parse runs the grammar once for each text, however many fields ask.
func (f *Field) parse(text string) dsl.Phrase {
	known, ok := f.phrases.Load(text)
	if !ok {
		known = dsl.ParsePhrase(text)
		if len(text) <= longestKept {
			f.phrases.Store(text, known)
		}
	}
	return known.(dsl.Phrase)
}

// isMeasure reports whether an item of takes names a form of phrase, and is no wording.
func isMeasure(item string) bool {
	return slices.Contains([]dsl.Form{dsl.FormSpan, dsl.FormDistance, dsl.FormLimit}, dsl.Form(item))
}

// fitOf says how a text fits one item of the field's takes.
func (f *Field) fitOf(wording, text, folded string) Fit {
	if form := dsl.Form(wording); isMeasure(wording) {
		// "Within a minute" says when, not for how long.
		if f.parse(text).Form == form && (form != dsl.FormSpan || !startsWord(folded, "within")) {
			return FitForm
		}
		return FitNone
	}
	before, after, open := strings.Cut(wording, "…")
	switch {
	case !open && folded == wording:
		return FitForm
	case open && len(folded) > len(before)+len(after) && strings.HasPrefix(folded, before) && strings.HasSuffix(folded, after):
		return FitOpener
	}
	return FitNone
}

// Opens reports whether a text starts with the words of one of the field's
// open wordings, as "when you fall" does with "when …".
func (f *Field) Opens(text string) bool {
	for _, wording := range f.takes {
		// It is asked of every word of a line, so only as much is folded as could be the opening.
		if before, _, open := strings.Cut(wording, "…"); open && before != "" {
			if strings.HasPrefix(spelling.Fold(text[:min(len(text), 3*len(before))]), before) {
				return true
			}
		}
	}
	return false
}

// Leads reports whether a text starts with one of the field's words.
func (f *Field) Leads(text string) bool {
	return f.Words != nil && f.Words.leading(spelling.Fold(text)) != ""
}

var (
	unitWords = lazy.Regexp(`^ ?([\pL%]+)((?: \pL+)?)`)
	// rangeOrSum is what makes the number after it only a part of an amount: "2 to 4", "1d4 + 1".
	rangeOrSum = lazy.Regexp(`[\d¼-¾] ?(?:[-−–—+×x*]|to|or) ?$`)
)

// phrase keeps a text together with all that can be understood of it.
func (f *Field) phrase(text string) schema.Phrase {
	syntax := f.parse(text)
	if comma := strings.LastIndex(text, ", "); syntax.Form == "" && comma >= 0 {
		syntax = f.parse(text[comma+2:])
	}
	phrase := schema.Phrase{
		Text: text, Count: syntax.Count, CountTerm: syntax.CountTerm, Per: syntax.Per, Each: syntax.Each,
		Until: syntax.Until, While: syntax.While,
	}
	phrase.Dice = lists.Map(findDice(text), func(found Found) string { return found.Text })
	if f.Words != nil {
		phrase.Value = f.Words.leading(spelling.Fold(text))
	}
	if syntax.Form == dsl.FormSpan || syntax.Form == dsl.FormDistance {
		if syntax.Unit == "" {
			return phrase
		}
		phrase.Amount, phrase.Unit = &syntax.Amount, syntax.Unit
	}
	if f.units == nil || phrase.Amount != nil {
		return phrase
	}
	for n := range numeral.All(text) {
		match := unitWords.FindStringSubmatch(text[n.End:])
		if match == nil {
			continue
		}
		if unit := cmp.Or(f.unit(match[1]+match[2]), f.unit(match[1])); unit != "" {
			_, signed := numeral.Sign(text[n.Start:])
			if digits := n.Start + signed; n.IsAmount() && !rangeOrSum.MatchString(text[max(digits-10, 0):digits]) {
				phrase.Amount, phrase.Unit = &n.Value, unit
			}
			break
		}
	}
	return phrase
}

// leading returns the longest word that a folded text starts with, or "".
func (v *Vocabulary) leading(folded string) string {
	longest := ""
	for _, known := range v.spellings {
		if len(known) > len(longest) && startsWord(folded, known) {
			longest = known
		}
	}
	return v.words[longest]
}
