package manuscript

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// longestPart is the most words that a part of a stat line has.
const longestPart = 24

// A statLine is the start of a line, read as a stat line.
type statLine struct {
	// end is where it ends in the line, and is 0 if there is none.
	end    int
	unsure bool
}

// findStatLine finds where the stat line that starts a text ends and the effect
// begins. attached says that the text was on one line with the head.
func (m *importer) findStatLine(k *kind, text document.Text, attached bool) statLine {
	line := text.String()
	parts := split(line)
	last := m.lastPart(k, text, parts)
	known := slices.ContainsFunc(parts[:last], func(p part) bool { return k.fitsStatLine(p.text) })
	// Dashes and bars are common in prose, so they need a known word beside them.
	dotted := last > 0 && dsl.ParseLine(line).Dotted
	if len(k.InStatLine) == 0 || last > 0 && !known && !dotted {
		return statLine{}
	}
	final := parts[last]
	if last == len(parts)-1 && !holdsSentence(final.text) && !endsWith(final.text, ".!?:") {
		if !known && !dotted && !k.fitsStatLine(final.text) {
			return statLine{}
		}
		if best, _ := m.bestEnd(k, text, final); !best.closed {
			return statLine{end: len(line)}
		}
	}
	best, second := m.bestEnd(k, text, final)
	switch {
	case last == 0 && !best.closed && (!attached || !best.fits || best.cost >= costDangling):
		return statLine{}
	case best.at > 0:
		return statLine{end: best.at, unsure: best.cost >= costDangling || second.at > 0 && second.cost-best.cost < costTerm/2}
	}
	// Nothing starts like a sentence, so all that is certain is the parts before.
	for _, word := range slices.Backward(final.words(longestPart)) {
		if k.isClosed(line[final.start:word.end()]) {
			return statLine{end: word.end(), unsure: word.end() < len(line)}
		}
	}
	return statLine{end: final.end(), unsure: true}
}

// lastPart returns the part in which a stat line ends. Its effect may hold
// separators too, but what follows those is nothing that a field takes.
func (m *importer) lastPart(k *kind, text document.Text, parts []part) int {
	last := slices.IndexFunc(parts, func(p part) bool { return holdsSentence(p.text) || endsWith(p.text, "!?:") })
	if last < 0 {
		if last = len(parts) - 1; !endsWith(parts[last].text, ".") {
			return last
		}
	}
	for i := last; i >= 0; i-- {
		if best, _ := m.bestEnd(k, text, parts[i]); best.fits && best.cost < costDangling {
			return i
		} else if k.fitsStatLine(parts[i].text) {
			break
		}
	}
	return last
}

// holdsSentence reports whether a text is too long for a part, or has a
// sentence's end in it. "30 ft. cone" has none.
func holdsSentence(text string) bool {
	words := strings.SplitN(text, " ", longestPart+1)
	for i := 1; i < len(words); i++ {
		if endsWith(words[i-1], ".!?") && !unicode.IsLower(letters.First(words[i])) {
			return true
		}
	}
	return len(words) > longestPart
}

// An end is a place where a stat line may end. The cheapest is the likeliest.
type end struct {
	at, cost     int
	fits, closed bool
}

const (
	costDangling = 20 // the stat line would end in "the" or "within"
	costTerm     = 6  // the effect would start with a word that needs no new sentence to explain its capital
	costPassed   = 8  // the stat line would keep a word that only a new sentence explains
	costUnfit    = 4  // no field would take the last part
	gainClosed   = 12 // the last part would be a word of the game
	gainStyle    = 40 // the stat line's bold or italic ends there
)

// amount matches what starts an effect more often than other numbers do.
var amount = lazy.Regexp(`^(?:\d+d\d|[+−]\d)`)

// bestEnd returns the two likeliest ends for the part into which an effect runs.
func (m *importer) bestEnd(k *kind, text document.Text, final part) (best, second end) {
	words, passed := final.words(longestPart), 0
	for i := 1; i < len(words); i++ {
		before, word := words[i-1], words[i].text
		set := styleAt(text, 0)
		restyled := set != document.Style{} && styleAt(text, before.end()-1) == set && styleAt(text, words[i].start) != set
		if !restyled && (unicode.IsLower(letters.First(word)) || bare(word) == "") {
			if endsWith(word, ".!?:") && best.at > 0 {
				break
			}
			passed += when(best.at > 0 && best.cost < costDangling, 1)
			continue
		}
		phrase := final.text[:before.end()-final.start]
		e := end{at: before.end(), cost: passed, fits: k.fitsStatLine(phrase), closed: k.isClosed(phrase)}
		dangling := !e.closed && (danglingWords[strings.ToLower(before.text)] || endsWith(before.text, ",;") || bare(before.text) == "" ||
			i == 1 && !e.fits || m.terms[before.text+" "+bare(word)])
		term := word != before.text && (m.terms[bare(word)] || !isCapital(word))
		e.cost += when(dangling, costDangling) + when(term, costTerm-when(amount.MatchString(word), costTerm/2)) +
			when(!e.fits, costUnfit) - when(e.closed, gainClosed) - when(restyled && !dangling, gainStyle)
		if best.at == 0 || e.cost < best.cost {
			best, second = e, best
		} else if second.at == 0 || e.cost < second.cost {
			second = e
		}
		if endsWith(before.text, ".!?") || endsWith(word, ".!?:") {
			break
		}
		passed += 1 + when(!term && !dangling, costPassed)
	}
	return best, second
}

func when(condition bool, amount int) int {
	if condition {
		return amount
	}
	return 0
}

func styleAt(text document.Text, at int) document.Style {
	for _, span := range text {
		if at -= len(span.Text); at < 0 {
			return span.Style
		}
	}
	return document.Style{}
}
