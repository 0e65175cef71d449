package system

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A wording is a way of saying something, such as "takes|deals {} damage".
type wording struct {
	steps    []step
	language *Language
	// needs has lists of words, one of each of which any match holds, and opens,
	// if there, has the words that one can start with.
	needs [][]key
	opens *keySet
	// fixed says that it can be typed as it is, with a value for its {}.
	fixed bool
	// series says that its value may be several words: "blinded, deafened and prone".
	series bool
	// opensSentence says that it counts only at the start of one.
	opensSentence bool
}

// A step is one thing that a template expects.
type step struct {
	takes stepKind
	// choices has the folded texts of a literal step, longest first.
	choices []string
	// value marks the {}, and series the {…}. An optional step takes the space after it along.
	value, series, optional bool
	// afterText says that a form's gap for any text comes before it.
	afterText bool
}

func (s step) isSign() bool {
	return len(s.choices) == 1 && !strings.ContainsFunc(s.choices[0], letters.IsAlphanumeric)
}

type stepKind int

const (
	stepLiteral stepKind = iota
	stepSpace
	stepAnything // the words of a …
	stepLink     // the "of" in "an upkeep of 5"
	stepNumber
	stepDice
	stepRoll  // dice, or a fixed number
	stepWord  // any one word
	stepText  // up to the end of the sentence
	stepFrom  // nothing: the value starts here
	stepTo    // nothing: the value ends here
	stepWords // a form's own words. Its choices have them folded, and as written
)

const (
	wordForm = `[\pL\pN]+(?:['’]\pL+)*`
	choices  = wordForm + `(?:\|` + wordForm + `)*`
	otherGap = `\{[\pL\pN_-]+\}`
	// Each … multiplies the ways in which a wording can be tried.
	maxOpenSteps, maxOptionalSteps = 2, 4
)

var valueGap = lazy.Regexp(`\{(?:…|\.\.\.)?\}`)

var wordingToken = lazy.Regexp(valueGap().String() + `|` + otherGap + `|\[(?:` + choices + `|` + otherGap + `)\] +|` +
	choices + `|\s+|\.\.\.|.`)

// wordings compiles the texts of a key. Each {} is a value of the field.
func (b *builder) wordings(field *Field, texts []settings.Text) (all []*wording) {
	for _, text := range texts {
		if w := b.checkedWording(field, text, false); w != nil {
			all = append(all, w)
		}
	}
	return all
}

// checkedWording compiles one text, or reports why it cannot and returns nil. Marked says that < and > stand around the value.
func (b *builder) checkedWording(field *Field, text settings.Text, marked bool) *wording {
	if len(valueGap.FindAllString(text.Value, 2)) > 1 || strings.Trim(text.Value, " \t\n…") == "" {
		b.problems.Add(report.BadSetting, text.At, "a wording has words, and one {} at most").Advise(`write it as "Weighs {}"`)
		return nil
	}
	w := b.wording(field, strings.TrimSpace(text.Value), marked)
	open, optional := 0, 0
	for _, step := range w.steps {
		if step.takes == stepAnything {
			open++
		} else if step.optional {
			optional++
		}
	}
	if open > maxOpenSteps || optional > maxOptionalSteps {
		what, limit := "…", maxOpenSteps
		if open <= maxOpenSteps {
			what, limit = "optional words", maxOptionalSteps
		}
		b.problems.Add(report.Limit, text.At, "this wording has more %s than the limit of %d", what, limit).
			Advise("write it as several wordings")
		return nil
	}
	return w
}

func (b *builder) wording(field *Field, text string, marked bool) *wording {
	w := &wording{fixed: true, language: b.Language}
	tokens := wordingToken.FindAllString(text, -1)
	for i, token := range tokens {
		optional := i > 0 && len(token) > 1 && token[0] == '['
		if optional {
			token = strings.Trim(token, "[] ")
		}
		next, name := step{choices: []string{spelling.Fold(token)}}, strings.Trim(token, "{}")
		switch {
		case valueGap.MatchString(token):
			next = valueStep(field, i == 0, i+1 < len(tokens) && letters.IsAlphanumeric(letters.Last(text)))
			if token != "{}" && next.choices != nil {
				next.series, w.series = true, true
			}
			w.fixed = w.fixed && token == "{}"
			if next.takes == stepNumber && i >= 2 && w.steps[len(w.steps)-1].takes == stepSpace &&
				letters.IsAlphanumeric(letters.Last(tokens[i-2])) {
				w.steps[len(w.steps)-1].takes = stepLink
			}
		case strings.TrimSpace(token) == "":
			next = step{takes: stepSpace}
		case token == "…" || token == "...":
			next, w.fixed = step{takes: stepAnything}, false
		case marked && token == "<":
			next = step{takes: stepFrom}
		case marked && token == ">":
			next = step{takes: stepTo}
		case token == "{span_unit}":
			next, w.fixed = literal(slices.Sorted(maps.Keys(b.Language.Spans))), false
		case token == "{distance_unit}":
			next, w.fixed = literal(slices.Sorted(maps.Keys(b.Language.Distances))), false
		case token == "{number}":
			next, w.fixed = step{takes: stepNumber}, false
		case token == "{roll}":
			next, w.fixed = step{takes: stepRoll}, false
		case name != token && b.Vocabulary(name) != nil:
			next, w.fixed = literal(b.Vocabulary(name).spellings), false
		case len(token) > 1 && strings.Contains(token, "|") && token[0] != '[':
			next, w.fixed = literal(strings.Split(spelling.Fold(token), "|")), false
		}
		next.optional, w.fixed = optional, w.fixed && !optional
		if last := len(w.steps) - 1; next.takes == stepAnything && last >= 0 && w.steps[last].takes == stepSpace {
			w.steps = w.steps[:last] // a comma may follow the word before it
		}
		w.steps = append(w.steps, next)
	}
	for i := range w.steps {
		keys := w.keys(i)
		if keys != nil {
			w.needs = append(w.needs, keys)
		}
		if keys != nil && i == 0 {
			w.opens = &keySet{}
			for _, k := range keys {
				w.opens.add(k)
			}
		}
	}
	// The shortest list is the quickest to look for.
	slices.SortStableFunc(w.needs, func(a, b []key) int { return cmp.Compare(len(a), len(b)) })
	return w
}

// keys lists the words with one of which a step must start, or is nil if there is no telling.
func (w *wording) keys(i int) []key {
	apart := func(n int) bool {
		return n < 0 || n == len(w.steps) || w.steps[n].isSign() ||
			slices.Contains([]stepKind{stepSpace, stepLink, stepAnything, stepFrom, stepTo}, w.steps[n].takes)
	}
	before := i - 1
	for before >= 0 && w.steps[before].optional {
		before--
	}
	switch s := w.steps[i]; {
	case s.optional || !apart(before) || s.isSign() && i > 0:
	case s.takes == stepDice || s.takes == stepRoll:
		return []key{figures}
	case s.takes == stepNumber && i == 0:
		return []key{figures, keyOf("+"), keyOf("-"), keyOf("–"), keyOf(".")}
	case s.isSign() || apart(i+1):
		return lists.Map(s.choices, keyOf)
	}
	return nil
}

func literal(texts []string) step {
	return step{choices: slices.SortedStableFunc(slices.Values(texts), func(a, b string) int { return cmp.Compare(len(b), len(a)) })}
}

// valueStep expects a field's value. Named says that the wording ends in a word
// of its own: the 5 of "5 damage" is a roll, but not that of "takes 5".
func valueStep(field *Field, leads, named bool) step {
	s := step{takes: stepText}
	switch {
	case field.Words != nil:
		s = literal(field.Words.spellings)
	case field.IsNumber():
		s.takes = stepNumber
	case field.Type == schema.TypeRoll && named:
		s.takes = stepRoll
	case field.Type == schema.TypeRoll:
		s.takes = stepDice
	case leads:
		s.takes = stepWord
	}
	s.value = true
	return s
}
