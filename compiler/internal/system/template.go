package system

import (
	"strings"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
)

// A template is words with gaps in them, compiled to steps. One matcher, in match.go, follows them all. A wording
// of find may stand anywhere in a text. A kind's form and an item of takes must fill a plain line, which is what this file adds.

// A Leeway says how far a line may be from its form.
type Leeway int

// The leeways.
const (
	Exactly   Leeway = iota // each gap holds a value of its field
	AnyValues               // a gap for a word or a number may hold some other
	OneSlip                 // the form's own words have one typo
)

// filling is the state of a match that must take a whole line.
type filling struct {
	leeway Leeway
	gaps   []dsl.Span
	// slip is the typo, and meant the words that belong there.
	slip  dsl.Span
	meant string
	// tries bounds the search, which grows fast with the number of gaps that take any text.
	tries int
}

// fill matches steps against a whole line, which may end in a full stop.
func (l *Language) fill(steps []step, line string, leeway Leeway) (*filling, bool) {
	const mostTries = 20_000
	if first := &steps[0]; first.takes == stepWords && leeway != OneSlip && speltInLine(line, 0, first.choices[0]) == 0 {
		return nil, false // as most lines are, at no cost
	}
	m := match{text: line, language: l, filling: &filling{leeway: leeway, tries: mostTries}}
	return m.filling, m.follow(steps, 0)
}

func (m *match) isFilled(at int) bool {
	return (m.text[at:] == "" || m.text[at:] == ".") && (m.leeway == OneSlip) == (m.meant != "")
}

// lineSteps compiles the words around some gaps. There is one stretch of words more than gaps.
func lineSteps(around []string, gaps []step) (steps []step) {
	for i, words := range around {
		if words != "" {
			steps = append(steps, step{takes: stepWords, choices: []string{spelling.Fold(words), words}})
		}
		if i < len(gaps) {
			steps = append(steps, gaps[i])
		}
	}
	return steps
}

// takeInLine tries each way in which a step of a whole line could be read at a place.
func (m *match) takeInLine(s *step, rest []step, at int) bool {
	text := m.text[at:]
	gap := func(size int) bool {
		if m.tries--; size == 0 || m.tries < 0 {
			return false
		}
		if m.gaps = append(m.gaps, dsl.Span{Start: at, End: at + size}); m.follow(rest, at+size) {
			return true
		}
		m.gaps = m.gaps[:len(m.gaps)-1]
		return false
	}
	switch {
	case s.takes == stepWords:
		end := speltInLine(m.text, at, s.choices[0])
		return end > 0 && m.follow(rest, end) || m.leeway == OneSlip && m.meant == "" && m.takeSlipped(s, rest, at)
	case s.takes == stepNumber:
		const longestWrong = 4
		size := m.language.Scan(text).End
		if size > 0 && (gap(size+numeral.Ordinal(text[size:])) || gap(numeral.Digits(text))) {
			return true
		}
		size = strings.IndexFunc(text+" ", isSpacing)
		return m.leeway == AnyValues && (size <= longestWrong || letters.IsDigit(text[0])) && gap(size)
	case s.takes == stepWord && m.leeway == AnyValues:
		const mostWords = 3
		for size, words := wordEnd(text, 0, "'’-"), 1; size > 0 && words <= mostWords; size, words = wordEnd(text, size+1, "'’-"), words+1 {
			if gap(size) {
				return true
			} else if !strings.HasPrefix(text[size:], " ") {
				break
			}
		}
		return false
	case s.takes == stepWord, s.takes == stepLiteral && m.leeway != AnyValues:
		for _, choice := range s.choices {
			if end := speltInLine(m.text, at, choice); end > 0 && gap(end-at) {
				return true
			}
		}
		return false
	}
	for size := 1; size <= len(text); size++ { // any text, the shortest first
		if (size == len(text) || utf8.RuneStart(text[size])) && gap(size) {
			return true
		}
	}
	return false
}

// takeSlipped reads the form's own words with a character changed, dropped, added or swapped.
func (m *match) takeSlipped(s *step, rest []step, at int) bool {
	want := s.choices[0]
	for _, size := range []int{len(want), len(want) - 1, len(want) + 1} {
		if at+size > len(m.text) || at+size < len(m.text) && !utf8.RuneStart(m.text[at+size]) {
			continue
		}
		typed := spelling.Fold(m.text[at : at+size])
		lastOfText := len(m.gaps) > 0 && size > len(want) && strings.HasSuffix(typed, want) && s.afterText
		if typed == want || lastOfText || !spelling.OneApart(typed, want) {
			continue
		}
		if m.slip, m.meant = (dsl.Span{Start: at, End: at + size}), s.choices[1]; m.follow(rest, at+size) {
			return true
		}
		m.meant = ""
	}
	return false
}

func isSpacing(r rune) bool { return r == ' ' || r == '-' || r == '‐' || r == '‑' || r == '–' }

// speltInLine is [spelt] for a plain line, in which spaces and hyphens stand for each other.
func speltInLine(text string, at int, folded string) int {
	spaced := false
	for _, want := range folded {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case isSpacing(want) && spaced:
			continue
		case isSpacing(want):
			size = len(text[at:]) - len(strings.TrimLeftFunc(text[at:], isSpacing))
		case spelling.FoldRune(r) != want:
			return 0
		}
		if at, spaced = at+size, isSpacing(want); size == 0 {
			return 0
		}
	}
	return at
}
