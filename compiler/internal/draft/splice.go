package draft

import (
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A splicer edits a text, and keeps named places in it up to date.
type splicer struct {
	text  string
	spots map[string][]dsl.Span
	// quote starts each line that it adds.
	quote string
}

func (s *splicer) replace(old dsl.Span, text string) dsl.Span {
	if s.quote != "" {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\n"+s.quote), s.quote+"\n", strings.TrimRight(s.quote, " ")+"\n")
	}
	s.text = s.text[:old.Start] + text + s.text[old.End:]
	grown := len(text) - (old.End - old.Start)
	for _, spots := range s.spots {
		for i, spot := range spots {
			switch {
			case spot.Start >= old.End:
				spot.Start += grown
			case spot.Start == spot.End && spot.Start >= old.Start && text == "" && strings.HasSuffix(s.text[:old.Start], "\n"):
				spots[i] = dsl.Span{Start: old.Start - 1, End: old.Start - 1} // the end of a line that is gone is that of the one above
				continue
			default:
				spot.Start = min(spot.Start, old.Start)
			}
			if spot.End > old.Start {
				spot.End = max(spot.End, old.End) + grown
			}
			spots[i] = dsl.Span{Start: spot.Start, End: max(spot.Start, spot.End)}
		}
	}
	return dsl.Span{Start: old.Start, End: old.Start + len(text)}
}

// insert adds a value between two texts, and notes its place.
func (s *splicer) insert(at int, name, before, value, after string) {
	all := s.replace(dsl.Span{Start: at, End: at}, before+value+after)
	s.spots[name] = append(s.spots[name], all)
}

// paragraph adds one after the line that ends at an offset.
func (s *splicer) paragraph(at int, name, text string) {
	next, _, _ := strings.Cut(strings.TrimPrefix(s.text[at:], "\n"), "\n")
	before, after := "\n\n", ""
	if at == 0 {
		before, after = "", "\n\n"
	} else if !s.isBlank(next) {
		after = "\n"
	}
	s.insert(at, name, before, text, after)
}

func (s *splicer) isBlank(line string) bool { return strings.Trim(line, " \t\n"+s.quote) == "" }

// removeLines takes out whole lines, and one of the two blank lines that would then meet.
func (s *splicer) removeLines(span dsl.Span) {
	lines := linesOf(s.text, span)
	above := linesOf(s.text, dsl.Span{Start: max(lines.Start-1, 0), End: max(lines.Start-1, 0)})
	below := linesOf(s.text, dsl.Span{Start: lines.End, End: lines.End})
	switch blankAbove := lines.Start > 0 && s.isBlank(s.text[above.Start:above.End]); {
	case blankAbove && (lines.End == len(s.text) || s.isBlank(s.text[below.Start:below.End])):
		lines.Start = above.Start
	case lines.Start == 0 && lines.End < len(s.text) && s.isBlank(s.text[below.Start:below.End]):
		lines.End = below.End
	}
	s.replace(lines, "")
}

const divider = `(?:[ \t]*[·•|,;・/][ \t]*|[ \t]+[-–—]+[ \t]+|\t+)`

var (
	dividerBefore = lazy.Regexp(divider + `$`)
	dividerAfter  = lazy.Regexp(`^` + divider)
	// onlyMarks matches what is left of a line that says nothing.
	onlyMarks = lazy.Regexp(`^[\s>*_.:+\\-]*$`)
)

// around returns what its line has before a span, and after it.
func (s *splicer) around(span dsl.Span) (before, after string) {
	lines := linesOf(s.text, span)
	return s.text[lines.Start:span.Start], strings.TrimSuffix(s.text[span.End:lines.End], "\n")
}

// withEmphasis widens a span over the marks that are on both its sides.
func (s *splicer) withEmphasis(span dsl.Span) dsl.Span {
	for span.Start > 0 && span.End < len(s.text) &&
		s.text[span.Start-1] == s.text[span.End] && strings.Contains("*_", s.text[span.End:][:1]) {
		span = dsl.Span{Start: span.Start - 1, End: span.End + 1}
	}
	return span
}

// removePart takes a value out of its line, with its brackets or its separator. A line that has no more goes too.
func (s *splicer) removePart(span dsl.Span) {
	span = s.withEmphasis(span)
	before, after := s.around(span)
	switch {
	case onlyMarks.MatchString(before + after):
		s.removeLines(span)
		return
	case strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")"), strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]"):
		span = dsl.Span{Start: span.Start - len(before) + len(strings.TrimRight(before[:len(before)-1], " ")), End: span.End + 1}
	case dividerBefore.MatchString(before):
		span.Start -= len(dividerBefore.FindString(before))
	case dividerAfter.MatchString(after):
		span.End += len(dividerAfter.FindString(after))
	default:
		span.Start -= len(before) - len(strings.TrimRight(before, " "))
	}
	s.replace(span, "")
}
