package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/draft"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// A snippet is a text with gaps to fill in, both as it reads and in the editors' common notation.
type snippet struct {
	plain, marked string
	gaps          int
}

var snippetEscapes = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

func (s *snippet) text(text string) {
	s.plain, s.marked = s.plain+text, s.marked+snippetEscapes.Replace(text)
}

func (s *snippet) gap(example string) {
	s.gaps++
	s.plain, s.marked = s.plain+example, s.marked+fmt.Sprintf("${%d:%s}", s.gaps, snippetEscapes.Replace(example))
}

// startOfEntry matches a line that has no more than a heading's marks and the start of a kind's name.
var startOfEntry = lazy.Regexp(`^(#{0,6}) ?(\pL*)$`)

// skeletons offers a new entry of each kind, on a line that has nothing else.
func (c cursor) skeletons() (completions []Completion) {
	match := startOfEntry.FindStringSubmatch(c.before)
	if match == nil || strings.TrimSpace(c.after) != "" {
		return nil
	}
	for _, kind := range narrow(c.top.System.Kinds, match[2], skeletonLabel) {
		s, label := c.skeleton(kind, len(match[1])), skeletonLabel(kind)
		completions = append(completions, Completion{
			Label: label, Detail: kind.Description, Sort: SortSkeleton, Text: s.plain, Snippet: s.marked,
			Range:  rangeOf(c.chapter.Source, dsl.Span{Start: c.offset - len(c.before), End: c.offset}),
			Filter: strings.TrimSuffix(c.before, match[2]) + label,
		})
	}
	return completions
}

func skeletonLabel(kind *system.Kind) string { return "New " + strings.ToLower(kind.Title) }

// A gap's example is fenced by two characters that no book has, to be found again in the laid-out entry.
const gapOpen, gapClose = "\ufdd0", "\ufdd1"

var withoutGaps = strings.NewReplacer(gapOpen, "", gapClose, "")

// skeleton lays an entry out as the workshop would, under a heading of a level, or of the level that suits its place.
func (c cursor) skeleton(kind *system.Kind, level int) (s snippet) {
	above := c.chapter.Sections[:c.chapter.SectionAt(max(c.offset-len(c.before)-1, 0))+1]
	last := above[len(above)-1]
	if level == 0 && last.Holds != nil {
		level = last.Level
	} else if level == 0 {
		level = min(last.Level+1, 6)
	}
	examples := map[string]string{draft.Name: "Name", draft.Text: "What it does."}
	for _, field := range kind.All {
		inLine := slices.Contains(kind.InStatLine, field) && field.Words != nil || field.Takes(schema.PlaceLine)
		if !field.Derivable && field.Type != schema.TypeFlag && (field.Required && !field.Takes(schema.PlaceHeading) || inLine) {
			examples[field.Name] = example(field)
		}
	}
	// What else it needs depends on the headings around it and on its own values, so it is tried there.
	markdown := ""
	for lacks := true; lacks; {
		markdown, lacks = draft.New(kind, examples).Marked(gapOpen, gapClose), false
		// A layout with a heading above the entry's is for a place that has no entry of the kind yet.
		head := strings.Index(markdown, "# "+gapOpen+"Name"+gapClose)
		if head >= 0 && (last.Holds != nil && last.Holds.Kind == kind || !strings.Contains(markdown[:head], "\n")) {
			markdown = strings.Repeat("#", level) + markdown[head+1:]
		}
		_, diagnostics := c.top.Extend(c.chapter.Path, c.enclosing(above, level)+withoutGaps.Replace(markdown), kind)
		for _, d := range diagnostics {
			if field := kind.Field(d.Field); d.Code == report.MissingField.Name && field != nil && examples[d.Field] == "" {
				examples[d.Field], lacks = example(field), true
			}
		}
	}
	for piece := range strings.SplitSeq(markdown, gapClose) {
		text, example, isGap := strings.Cut(piece, gapOpen)
		if s.text(text); isGap {
			s.gap(example)
		}
	}
	return s
}

// enclosing returns those of some sections' headings that would stand around a heading of a level after them.
func (c cursor) enclosing(sections []*outline.Section, level int) (headings string) {
	for _, section := range slices.Backward(sections) {
		if section.Holds == nil && section.Level < level {
			headings, level = c.chapter.Slice(section.Head)+"\n"+headings, section.Level
		}
	}
	return headings
}

// example returns a value of a field or, where any would be made up, its name.
func example(field *system.Field) string {
	switch choices := field.Offers(); {
	case len(choices) > 0:
		return choices[0]
	case field.IsNumber():
		return "0"
	}
	return field.Noun()
}
