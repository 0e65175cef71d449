package manuscript

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// A part is a piece of a line, and where it starts in that line.
type part struct {
	text  string
	start int
}

func (p part) end() int { return p.start + len(p.text) }

// separatorIn returns what parts a head or a stat line, or "". A dash has a space on each side.
func separatorIn(line string) string {
	found := dsl.ParseLine(line).Separators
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
func split(line string) []part {
	const most = 15
	spans := dsl.ParseLine(line).Parts
	if len(spans) > most {
		spans = append(spans[:most], dsl.Span{Start: spans[most].Start, End: len(line)})
	}
	return lists.Map(spans, func(span dsl.Span) part { return part{strings.TrimRight(line[span.Start:span.End], " "), span.Start} })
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

// headEnd returns where a kind's head would end in a line of these parts, if an effect runs on from it, or 0.
func (k *kind) headEnd(parts []part) (end int) {
	const longestValue = 5 // words
	open := slices.Clone(k.InHead)
	take := func(text string, least system.Fit) bool {
		field, reading := system.Best(open, text, nil)
		if reading.Fit >= least {
			open = slices.DeleteFunc(open, func(f *system.Field) bool { return f == field })
		}
		return reading.Fit >= least
	}
	for _, p := range parts[1:] {
		words := p.words(longestValue)
		for len(words) > 0 && !take(p.text[:words[len(words)-1].end()-p.start], system.FitNear) {
			words = words[:len(words)-1]
		}
		switch {
		case len(words) > 0:
			end = words[len(words)-1].end()
		case isShort(p.text) && !endsWith(p.text, ".!?") && take(p.text, system.FitAny):
			end = p.end() // nothing shows where free text ends, so such a field takes only a whole part
		}
		if end < p.end() {
			break
		}
	}
	return end
}
