package system

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
	"github.com/rulewright/rulewright/internal/numeral"
)

// A match is a place where a text says a wording. It reads Markdown as it is
// typed, passing over emphasis and the marks of links, so that spans stay true.
type match struct {
	text     string
	language *Language
	// value is the whole for a wording with no {}.
	whole, value dsl.Span
	// filling is there if the template must take the whole text.
	*filling
}

// in returns the places where a text says the wording.
func (w *wording) in(prose *Prose) (all []match) {
	if prose.list(); !prose.mayHold(w.needs) {
		return nil
	}
	end := 0
	for _, word := range prose.words {
		if int(word.at) < end || w.opens != nil && !w.opens.contains(word.key) {
			continue
		}
		if m, found := w.at(prose.Text, int(word.at)); found && (!w.opensSentence || OpensSentence(prose.Text, int(word.at))) {
			all, end = append(all, m), m.whole.End
		}
	}
	return all
}

// nextStart passes a word, a number or one other character.
func nextStart(text string, at int) int {
	_, size := utf8.DecodeRuneInString(text[at:])
	if letters.IsDigit(text[at]) {
		size = numeral.Scan(text[at:]).End
	}
	return max(wordEnd(text, at, ""), at+size)
}

// at tries the wording at one place.
func (w *wording) at(text string, start int) (match, bool) {
	m := match{text: text, language: w.language, whole: dsl.Span{Start: start}}
	if inWord(text, start) || !m.follow(w.steps, start) || m.whole.End == start {
		return m, false
	}
	if m.value.End == 0 {
		m.value = m.whole
	}
	return m, true
}

// follow reports whether the steps can all be taken from a place.
func (m *match) follow(steps []step, at int) bool {
	if m.filling != nil && len(steps) == 0 {
		return m.isFilled(at)
	} else if len(steps) == 0 {
		m.whole.End = at
		return !inWord(m.text, at)
	}
	s, rest := &steps[0], steps[1:]
	switch {
	case m.filling != nil:
		return m.takeInLine(s, rest, at)
	case s.takes == stepFrom:
		m.value = dsl.Span{Start: at, End: at}
		return m.follow(rest, at)
	case s.takes == stepTo:
		m.value.End = at
		return at > m.value.Start && m.follow(rest, at)
	case s.takes == stepSpace:
		end := skipSpace(m.text, at)
		// A value that ends a paragraph has nothing to do with the next.
		parted := m.value.End == at && at > 0 && strings.Count(m.text[at:end], "\n") > 1
		for ; end > at && !parted; end-- { // the wording may itself want the last of the marks
			if m.follow(rest, end) {
				return true
			} else if !isMark(m.text[end-1]) {
				break
			}
		}
		return false
	case s.takes == stepLink:
		end := skipSpace(m.text, at)
		linked := skipSpace(m.text, end+leadSize(m.language.linking, m.text[end:]))
		return end > at && m.follow(rest, end) || linked > end && !inWord(m.text, at) && m.follow(rest, linked)
	case s.takes == stepAnything:
		return !inWord(m.text, at) && m.anything(rest, at)
	case s.optional:
		for _, choice := range s.choices {
			if end := spelt(m.text, at, choice); end > at && skipSpace(m.text, end) > end && m.follow(rest, skipSpace(m.text, end)) {
				return true
			}
		}
		return m.follow(rest, at)
	}
	if m.take(s, rest, at) {
		return true
	}
	unmarked := skipMarks(m.text, at)
	return unmarked > at && at > m.whole.Start && m.take(s, rest, unmarked)
}

// anything passes as few words of the sentence as will do, or all if the wording ends here.
func (m *match) anything(rest []step, at int) bool {
	const mostBytes = 120
	end := sentenceEnd(m.text[:min(len(m.text), at+mostBytes)], at)
	if len(rest) == 0 {
		m.whole.End = end
		return true
	}
	for ; at < end; at = nextStart(m.text, at) {
		if m.follow(rest, at) {
			return true
		}
		// A try passes the marks at its start, so the middle of a run of them, such as ______, needs no try of its own.
		for at+3 < end && isMark(m.text[at]) && isMark(m.text[at+1]) && isMark(m.text[at+2]) && isMark(m.text[at+3]) {
			at++
		}
	}
	return at == end && rest[0].isSign() && m.follow(rest, at) // the wording may go on with the sentence's own stop
}

// take tries each way in which a step could be read at a place.
func (m *match) take(s *step, rest []step, at int) bool {
	text := m.text[at:]
	try := func(value dsl.Span, size int) bool {
		before := m.value
		if s.value {
			m.value = dsl.Span{Start: at + value.Start, End: at + value.End}
		}
		if size > 0 && m.follow(rest, at+size) {
			return true
		}
		m.value = before
		return false
	}
	const mostBytes = 400 // of a word, or of a text before the rest of a wording
	whole := func(size int) bool { return try(dsl.Span{End: size}, size) }
	switch s.takes {
	case stepNumber:
		if _, signed := numeral.Sign(text); signed > 0 && at == m.whole.Start && letters.IsAlphanumeric(letters.Last(m.text[:at])) {
			return false
		}
		size := m.language.Scan(text).End
		if size == 0 && at > m.whole.Start && m.language.Word(text[:wordEnd(text, 0, "-")]) > 0 {
			size = wordEnd(text, 0, "")
		}
		// What clings to the number is a part of it: 3rd, 2AP, or a 1-2 that cannot be read.
		if size > 0 && len(rest) == 0 {
			size += len(clinging.FindString(text[size:]))
		}
		return whole(size)
	case stepDice, stepRoll:
		if strings.HasPrefix(text, "+") && at > m.whole.Start { // "deals +1d6"
			return m.take(s, rest, at+1)
		}
		roll, span, size := m.language.scanAveraged(text)
		return (roll.Dice != nil || s.takes == stepRoll) && try(span, size)
	case stepWord:
		return whole(wordEnd(text[:min(len(text), mostBytes)], 0, "'’-"))
	case stepText:
		size := strings.IndexAny(text, ".;\n")
		if size < 0 {
			size = len(text)
		}
		if len(rest) > 0 {
			size = min(size, mostBytes)
		}
		for size > 0 && !whole(size) {
			size--
		}
		return size > 0
	}
	for _, choice := range s.choices {
		end := spelt(m.text, at, choice)
		if end > at && s.series {
			end = m.seriesEnd(s, end)
		}
		if end > at && whole(end-at) {
			return true
		}
	}
	return false
}

// seriesEnd passes the further words of a series.
func (m *match) seriesEnd(s *step, at int) int {
	for range MaxFound {
		next := skipSpace(m.text, at)
		joint := leadSize(m.language.conjunction, m.text[next:])
		next = skipSpace(m.text, next+joint)
		i := slices.IndexFunc(s.choices, func(choice string) bool {
			end := spelt(m.text, next, choice)
			return end > 0 && !inWord(m.text, end)
		})
		if joint == 0 || i < 0 {
			break
		}
		at = spelt(m.text, next, s.choices[i])
	}
	return at
}

var clinging = lazy.Regexp(`^(?:[-–]\d|\pL)[\pL\d]*`)

// spelt returns where a folded text ends that is typed at a place, or 0.
func spelt(text string, at int, folded string) int {
	for _, want := range folded {
		r, size := utf8.DecodeRuneInString(text[at:])
		if want == ' ' {
			size = skipSpace(text, at) - at
		} else if spelling.FoldRune(r) != want {
			return 0
		}
		if at += size; size == 0 {
			return 0
		}
	}
	return at
}

func isMark(c byte) bool {
	return c == '*' || c == '_' || c == '[' || c == ']' || c == '`' || c == '\\'
}

// linkMark is the "[[Target|" before a link's words, or the "](address)" after them.
var linkMark = lazy.Regexp(`^(?:\[\[[^\[\]|\n]{1,200}\||\]\([^()\s]{0,200}\))`)

func skipMarks(text string, at int) int {
	for from := at; at < len(text) && isMark(text[at]) && at-from < 500; {
		size := 1
		if text[at] == '[' || text[at] == ']' {
			size = max(size, len(linkMark.FindString(text[at:])))
		}
		at += size
	}
	return at
}

// skipSpace passes white space, marks, and the > that starts a quoted line.
func skipSpace(text string, at int) int {
	for from, newLine := at, false; at-from < 500; {
		at = skipMarks(text, at)
		r, size := utf8.DecodeRuneInString(text[at:])
		if newLine = newLine || r == '\n'; !unicode.IsSpace(r) && (r != '>' || !newLine) {
			break
		}
		at += size
	}
	return at
}

// sentenceEnd finds a semicolon, a paragraph's end, or a full stop that is no abbreviation's.
func sentenceEnd(text string, at int) int {
	for ; at < len(text); at++ {
		switch text[at] {
		case ';':
			return at
		case '\n':
			if strings.Count(text[at:skipSpace(text, at)], "\n") > 1 {
				return at
			}
		case '.', '!', '?':
			next := skipSpace(text, at+1)
			if next == len(text) || next > at+1 && !unicode.IsLower(letters.First(text[next:])) {
				return at
			}
		}
	}
	return at
}

// wordEnd passes letters, digits and any of the joiners.
func wordEnd(text string, at int, joiners string) int {
	for at < len(text) {
		if c := text[at] | 0x20; c >= 'a' && c <= 'z' {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !letters.IsAlphanumeric(r) && !strings.ContainsRune(joiners, r) {
			break
		}
		at += size
	}
	return at
}

// inWord reports whether a place is within a word.
func inWord(text string, at int) bool {
	return letters.IsAlphanumeric(letters.First(text[at:])) && letters.IsAlphanumeric(letters.Last(text[:at]))
}
