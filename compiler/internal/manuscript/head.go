package manuscript

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// A part is a piece of a line, and where it starts in that line.
type part struct {
	text  string
	start int
}

func (p part) end() int { return p.start + len(p.text) }

// divide splits a line as the compiler would.
func divide(line string) dialect.Line {
	return (&dialect.Document{Text: line}).Split(dsl.Span{End: len(line)})
}

// separatorIn returns what parts a head or a stat line, or "". A dash has a space on each side.
func separatorIn(line string) string {
	found := divide(line).Separators
	if found == nil {
		return ""
	}
	separator := line[found[0].Start:found[0].End]
	if strings.ContainsAny(separator, "-–—") {
		return separator
	}
	return strings.TrimSpace(separator)
}

// split returns the first parts of a line, with all the rest as the last.
func split(line string) (parts []part) {
	const most = 15
	separators, at := divide(line).Separators, 0
	for _, separator := range separators[:min(len(separators), most)] {
		parts, at = append(parts, part{line[at:max(at, separator.Start)], at}), separator.End
	}
	return append(parts, part{strings.TrimRight(line[at:], " "), at})
}

// words returns a part's first words.
func (p part) words(most int) []part {
	var words []part
	at := p.start
	for word := range strings.SplitSeq(p.text, " ") {
		if len(words) == most {
			break
		}
		words, at = append(words, part{word, at}), at+len(word)+1
	}
	return words
}

// A head is the start of a line, read as the head of one kind of entry.
type head struct {
	kind *kind
	// end is where it ends in the line.
	end int
	// fitting counts the parts that a field takes, and missing the required fields
	// that have no part.
	fitting, missing int
}

// findHead returns the best reading of a line's start as an entry's head. Its
// kind is nil if there is none.
func (m *importer) findHead(line string) head {
	const longestName = 80
	parts := split(line)
	name := parts[0].text
	if len(parts) < 2 || bare(name) == "" || utf8.RuneCountInString(name) > longestName || len(strings.Fields(name)) > 10 {
		return head{}
	}
	var best head
	for _, k := range m.game.kinds {
		h := readHead(k, parts[1:])
		if h.fitting > best.fitting || h.fitting > 0 && h.fitting == best.fitting && h.missing < best.missing {
			best = h
		}
	}
	return best
}

func readHead(k *kind, parts []part) head {
	const longestValue = 5 // words
	h, open, worded := head{kind: k}, slices.Clone(k.InHead), false
	take := func(text string, least system.Fit) bool {
		field, reading := system.Best(open, text, nil)
		if reading.Fit >= least {
			worded, h.fitting = worded || field.Words != nil, h.fitting+1
			open = slices.DeleteFunc(open, func(f *system.Field) bool { return f == field })
		}
		return reading.Fit >= least
	}
	for _, p := range parts {
		words := p.words(longestValue)
		for len(words) > 0 && !take(p.text[:words[len(words)-1].end()-p.start], system.FitNear) {
			words = words[:len(words)-1]
		}
		// Nothing shows where free text ends, so such a field takes only a whole part.
		if len(words) == 0 && (!isShort(p.text) || endsWith(p.text, ".!?") || !take(p.text, system.FitAny)) {
			break
		}
		if h.end = p.end(); len(words) > 0 {
			h.end = words[len(words)-1].end()
		}
		if h.end < p.end() {
			break
		}
	}
	// Numbers alone are too common in prose to make a head of it.
	if !worded && slices.ContainsFunc(k.InHead, func(f *system.Field) bool { return f.Words != nil }) {
		return head{}
	}
	for _, field := range open {
		h.missing += when(field.Required && len(field.From) == 1, 1)
	}
	return h
}
