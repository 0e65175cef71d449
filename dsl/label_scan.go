package dsl

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// A labelScanner cuts a line into pieces, and gives tokens to the start of each. The rest of a piece is one Text.
type labelScanner struct {
	tokens
	text   string
	known  func(words string) bool
	pieces []Labelled
}

const (
	maxLabelBytes = 64
	maxLabelWords = 3 // of a label with no colon or bold
	maxPieces     = 64
	// A label is looked for only this far into a value. What is longer is prose.
	maxValueBytes = 400
)

var (
	lineBreak = lazy.Regexp(`^(?i)<br ?/?>`)
	boldWords = lazy.Regexp(`^(?:[*_]{2,3}|<b>|<strong>)(\pL[^*_:<]{0,60})(?:[*_]{2,3}|:? ?</(?:b|strong)>)\.?\s*(?:[-–—] +\b)?`)
	// A number may be dice, a fraction or a range, and ends where its unit starts: the 8 of "8hp".
	leadingNumber = lazy.Regexp(`^[+−-]?\d+(?:[dD./,–-]\d+)*`)
)

func (s *labelScanner) scan() {
	for at, runsOn := 0, false; at < len(s.text); {
		end, next, loose := len(s.text), len(s.text), false
		if len(s.pieces) < maxPieces {
			end, next, loose = s.pieceEnd(at)
		}
		if piece := trim(s.text, Span{at, end}, isBlank); strings.TrimFunc(s.slice(piece), isBlankOrEmphasis) != "" {
			if s.pieces = append(s.pieces, Labelled{Whole: piece, RunsOn: runsOn}); len(s.pieces) > 1 {
				s.add(jointToken, at, at)
			}
			s.piece(piece)
		}
		at, runsOn = next, loose
	}
}

func (s *labelScanner) slice(span Span) string { return s.text[span.Start:span.End] }

// pieceEnd finds the next dot, bar or <br>, or the next label that has only a space before it, which is loose.
func (s *labelScanner) pieceEnd(start int) (end, next int, loose bool) {
	start = trim(s.text, Span{start, len(s.text)}, isBlank).Start
	_, value, _ := s.markedLabel(Span{start, len(s.text)})
	depth := 0
	for at := max(start, value); at < min(len(s.text), start+maxValueBytes); {
		r, size := utf8.DecodeRuneInString(s.text[at:])
		if r == '\\' && strings.HasPrefix(s.text[at+1:], "|") {
			r, size = '|', 2
		} else if r == '<' && lineBreak.MatchString(s.text[at:]) {
			r, size = '|', len(lineBreak.FindString(s.text[at:]))
		} else if inner := enclosed(s.text[at:]); inner > 0 {
			r, size = 0, inner
		}
		switch {
		case isOpener(r):
			depth++
		case isCloser(r):
			depth = max(depth-1, 0)
		case depth > 0 || r == 0:
		case r == '|' || r == '·' || r == '•':
			return at, at + size, false
		case value > 0 && at > value && isBlank(r) && s.startsLabel(at+size):
			return start + len(strings.TrimRight(s.text[start:at], " ,;-–—")), at + size, true
		}
		at += size
	}
	return len(s.text), len(s.text), false
}

// startsLabel reports whether a further label starts at a place within a value.
func (s *labelScanner) startsLabel(at int) bool {
	first := letters.First(s.text[at:])
	emphasised := first == '*' || first == '_' || first == '<'
	if !emphasised && (!unicode.IsLetter(first) || unicode.IsLower(first)) {
		return false
	}
	label, value, _ := s.markedLabel(Span{at, len(s.text)})
	switch words := s.slice(label); {
	case value == 0 || unicode.IsLower(letters.First(words)):
		return false
	case s.known != nil:
		return s.known(withoutMarks(words))
	default:
		return strings.Count(words, " ") < maxLabelWords && (emphasised || strings.ContainsRune(",;-–—", letters.Last(s.text[:at-1])))
	}
}

// markedLabel finds the bold words, or else the words before a colon, that start a span.
// Value is where the rest starts, and is 0 if there is no such label.
func (s *labelScanner) markedLabel(in Span) (label Span, value int, bold bool) {
	text := s.text[in.Start:min(in.End, in.Start+2*maxLabelBytes)]
	if first := letters.First(text); first == '*' || first == '_' || first == '<' {
		if at := boldWords.FindStringSubmatchIndex(text); at != nil && at[1] < len(text) &&
			!strings.ContainsRune(",:：|·•", letters.First(text[at[1]:])) && !lineBreak.MatchString(text[at[1]:]) {
			label = trim(s.text, Span{in.Start + at[2], in.Start + at[3]}, func(r rune) bool { return r == '.' || isBlank(r) })
			if !strings.ContainsAny(s.slice(label), "|·") {
				return label, in.Start + at[1], true
			}
		}
	}
	for at, r := range text[:min(len(text), maxLabelBytes)] {
		if r == '`' || r == '|' || r == '·' {
			break
		}
		if r == ':' || r == '：' {
			label = trim(s.text, Span{in.Start, in.Start + at}, isBlankOrEmphasis)
			words := s.slice(label)
			if unicode.IsLetter(letters.First(withoutMarks(words))) && strings.Count(words, "(") <= strings.Count(words, ")") {
				return label, in.Start + at + utf8.RuneLen(r), false
			}
			break
		}
	}
	return Span{}, 0, false
}

var inlineTag = lazy.Regexp(`</?[A-Za-z][^<>]*>`)

// withoutMarks is all that a label needs to be plain.
func withoutMarks(words string) string {
	if !strings.ContainsAny(words, "*_<[\\") {
		return words
	}
	return strings.TrimFunc(strings.Map(func(r rune) rune {
		if strings.ContainsRune("*_[]\\", r) {
			return -1
		}
		return r
	}, inlineTag.ReplaceAllString(words, "")), isBlank)
}

// piece gives tokens to one piece.
func (s *labelScanner) piece(in Span) {
	label, value, bold := s.markedLabel(in)
	known := Span{}
	if s.known != nil && (value == 0 || !s.known(withoutMarks(s.slice(label)))) {
		known = s.knownWords(in)
	}
	switch {
	case known.End > 0 && (!bold || known.End >= label.End):
		s.add(wordToken, known.Start, known.End)
		s.add(textToken, known.End, in.End)
	case bold && strings.Contains(s.text[label.End:value], ":"): // <b>Speed:</b>
		s.add(nameToken, label.Start, label.End)
		s.add(colonToken, value, value)
	case bold:
		s.add(boldToken, label.Start, label.End)
		s.add(textToken, value, in.End)
	case value > 0:
		s.add(nameToken, label.Start, label.End)
		if s.add(colonToken, value-1, value); value < in.End {
			s.add(textToken, value, in.End)
		}
	default:
		s.words(trim(s.text, in, isBlankOrEmphasis))
	}
}

// knownWords returns the longest start of a piece that is one of the game's labels, if a value follows it.
func (s *labelScanner) knownWords(in Span) (label Span) {
	text := s.text[in.Start:min(in.End, in.Start+maxLabelBytes)]
	for end, words := 0, 0; end < len(text) && words < maxLabelWords; end++ {
		if text[end] != ' ' {
			continue
		}
		if words++; s.known(withoutMarks(text[:end])) {
			label = Span{in.Start, in.Start + end}
		}
	}
	return label
}

// words gives tokens to a piece that has no colon or bold: its first few words, up to its first number.
func (s *labelScanner) words(in Span) {
	at := in.Start
	for count := 0; at < in.End && count <= maxLabelWords; count++ {
		text := s.text[at:in.End]
		letter, size := byte(wordToken), strings.IndexFunc(text, func(r rune) bool { return !letters.InWord(r) && r != '\'' && r != '’' })
		if size < 0 {
			size = len(text)
		}
		if !unicode.IsLetter(letters.First(text)) {
			letter, size = numberToken, len(leadingNumber.FindString(text))
		} else if strings.ContainsAny(text[:size], "0123456789") || size < len(text) && !isBlankOrEmphasis(letters.First(text[size:])) {
			size = 0 // "d6", "Slow,"
		}
		if size == 0 {
			break
		}
		s.add(letter, at, at+size)
		if at = trim(s.text, Span{at + size, in.End}, isBlankOrEmphasis).Start; letter == numberToken && count > 0 {
			break
		}
	}
	if at < in.End {
		s.add(textToken, at, in.End)
	}
}

// afterColon returns the value of a piece. Emphasis that is open at the colon closes just after it, or at the end.
func afterColon(text string, piece, label, colon Span) Span {
	value, opened := Span{colon.End, piece.End}, text[piece.Start:label.Start]
	if opened != "" && opened[0] != '<' && !strings.ContainsAny(text[label.End:colon.End], "*_") {
		rest := strings.TrimLeftFunc(text[value.Start:value.End], isBlank)
		if closed := strings.TrimLeft(rest, "*_"); len(closed) < len(rest) {
			value.Start = value.End - max(len(closed), len(rest)-len(opened))
		} else if strings.HasSuffix(rest, opened) {
			value.End -= len(opened)
		}
	}
	return trim(text, value, isBlank)
}
