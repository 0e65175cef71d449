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
	for _, item := range f.takes {
		fit = max(fit, f.fitOf(item, text, folded))
	}
	if f.units != nil && f.Language.Scan(text).End > 0 && f.hasUnit(f.phrase(text).Unit) {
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

// hasUnit reports whether a phrase's unit is one of the field's, which may spell it otherwise: "Runden" for "round".
func (f *Field) hasUnit(unit string) bool {
	return f.unit(unit) != "" || unit != "" && slices.ContainsFunc(f.units, func(own string) bool {
		own = strings.ToLower(own)
		return f.Language.Spans[own] == unit || f.Language.Distances[own] == unit
	})
}

// parse runs the grammar once for each text, however many fields ask.
func (f *Field) parse(text string) dsl.Phrase {
	known, ok := f.phrases.Load(text)
	if !ok {
		known = f.Language.ParsePhrase(text)
		if len(text) <= longestKept {
			f.phrases.Store(text, known)
		}
	}
	return known.(dsl.Phrase)
}

// A taken is one item of a field's takes: a sort of phrase such as "span", or a template such as "until …".
type taken struct {
	// wording is folded. opener is what stands before its "…", if it has one.
	wording, opener string
	open            bool
	// steps is nil for a sort of phrase.
	steps []step
}

func newTaken(item string) taken {
	t := taken{wording: spelling.Fold(strings.ReplaceAll(item, "...", "…"))}
	if !slices.Contains([]dsl.Form{dsl.FormSpan, dsl.FormDistance, dsl.FormLimit}, dsl.Form(t.wording)) {
		around := strings.SplitN(t.wording, "…", 2)
		if t.open = len(around) > 1; t.open {
			t.opener = around[0]
		}
		t.steps = lineSteps(around, []step{{takes: stepText}}[:len(around)-1])
	}
	return t
}

// fitOf says how a text fits one item of the field's takes.
func (f *Field) fitOf(item taken, text, folded string) Fit {
	if form := dsl.Form(item.wording); item.steps == nil {
		// "Within a minute" says when, not for how long.
		saysWhen := slices.ContainsFunc(f.Language.Triggers, func(word string) bool { return startsWord(folded, word) })
		if f.parse(text).Form == form && form != "" && (form != dsl.FormSpan || !saysWhen) {
			return FitForm
		}
		return FitNone
	}
	switch _, fills := f.Language.fill(item.steps, text, Exactly); {
	case !fills:
		return FitNone
	case item.open:
		return FitOpener
	}
	return FitForm
}

// Openers lists the words that start the field's open wordings, as "until " starts "until …".
func (f *Field) Openers() (openers []string) {
	for _, item := range f.takes {
		if item.opener != "" {
			openers = append(openers, item.opener)
		}
	}
	return openers
}

// Opens reports whether a text starts with one of [Field.Openers], as "when you fall" does with "when ".
func (f *Field) Opens(text string) bool {
	return slices.ContainsFunc(f.takes, func(item taken) bool { return item.opener != "" && speltInLine(text, 0, item.opener) > 0 })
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
	phrase.Dice = lists.Map(f.Language.findDice(text), func(found Found) string { return found.Text })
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
	for n := range f.Language.All(text) {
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
