package workshop

import (
	"strings"

	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// What is typed into a form is Markdown, but for two things that surprise those who do not know it:
// a star within a word or a sum is a star, and the end of a line is the end of a line.

// asMarkdown returns a draft as a chapter must spell it. What is as it was when its entry was opened keeps its spelling.
func (w Workshop) asMarkdown(typed compiler.Draft) compiler.Draft {
	var was compiler.Draft
	if typed.ID != "" {
		was, _ = w.Result.DraftOf(typed.ID) // an entry that is gone is reported when the draft is checked
	}
	draft := typed
	draft.Name, draft.Text, draft.Values = spell(typed.Name, was.Name), spell(typed.Text, was.Text), map[string]string{}
	kind := w.Result.Book.Kind(typed.Kind)
	for name, value := range typed.Values {
		if draft.Values[name] = value; kind != nil && kind.Field(name) != nil && kind.Field(name).Type != schema.TypeRoll {
			draft.Values[name] = spell(value, was.Values[name])
		}
	}
	return draft
}

// asTyped is the reverse of [Workshop.asMarkdown].
func asTyped(draft compiler.Draft) compiler.Draft {
	typed := draft
	typed.Text, typed.Values = unspell(draft.Text), map[string]string{}
	for name, value := range draft.Values {
		typed.Values[name] = unspell(value)
	}
	return typed
}

const hardBreak = "  "

var (
	// innerStar matches the star of "2*3", or else code, a link or a quote, in which stars stay as they are.
	innerStar   = lazy.Regexp("`[^`]*`|\\[\\[.*?\\]\\]|\\{\\{.*?\\}\\}|://\\S+|[\\pL\\pN)]\\*[\\pL\\pN(]")
	escapedStar = lazy.Regexp(`([\pL\pN)])\\\*([\pL\pN(])`)
	// blockLine matches a line that has no need of a break before it, and ownLine one that needs none after it either.
	blockLine = lazy.Regexp(`^\s*(?:[-+*] |\d+[.)] |$)`)
	ownLine   = lazy.Regexp("^\\s*(?:#+ |\\||```|~~~|[-=*_]{3,}\\s*$|$)")
	fence     = lazy.Regexp("^\\s*(?:```|~~~)")
)

func escapeStars(line string) string {
	// Twice, since in "2*3*4" the 3 belongs to both.
	for range 2 {
		line = innerStar.ReplaceAllStringFunc(line, func(found string) string {
			if len([]rune(found)) != len("2*3") || found[0] == '`' {
				return found
			}
			return strings.Replace(found, "*", `\*`, 1)
		})
	}
	return line
}

func unspellLine(line string) string {
	return escapedStar.ReplaceAllString(escapedStar.ReplaceAllString(strings.TrimRight(line, " "), "$1*$2"), "$1*$2")
}

func unspell(markdown string) string {
	return strings.Join(lists.Map(strings.Split(markdown, "\n"), unspellLine), "\n")
}

// spell gives a typed text its escapes and breaks. Where the writer's editor had wrapped the text that it was, it stays wrapped.
func spell(typed, was string) string {
	if typed == unspell(was) {
		return was
	}
	spelt, wrappedAfter, wrappedBefore := map[string]string{}, map[string]bool{}, map[string]bool{}
	old := strings.Split(was, "\n")
	for i, line := range old {
		spelt[unspellLine(line)] = strings.TrimRight(line, " ")
		if i > 0 && runsOn(old[i-1], line) && !strings.HasSuffix(old[i-1], hardBreak) {
			last, first := wordsAround(old[i-1], line)
			wrappedAfter[last], wrappedBefore[first] = true, true
		}
	}
	lines, inCode := strings.Split(strings.ReplaceAll(typed, "\r\n", "\n"), "\n"), false
	for i, line := range lines {
		if inCode = inCode != fence.MatchString(line); inCode {
			continue
		}
		if kept, ok := spelt[line]; ok {
			lines[i] = kept
		} else if strings.Count(typed, "*") > 1 {
			lines[i] = escapeStars(line)
		}
		if i+1 < len(lines) && runsOn(line, lines[i+1]) {
			if last, first := wordsAround(lines[i], lines[i+1]); !wrappedAfter[last] && !wrappedBefore[first] {
				lines[i] = strings.TrimRight(lines[i], " ") + hardBreak
			}
		}
	}
	return strings.Join(lines, "\n")
}

// runsOn reports whether Markdown joins two lines.
func runsOn(line, next string) bool {
	return !ownLine.MatchString(line) && !ownLine.MatchString(next) && !blockLine.MatchString(next) && !strings.HasSuffix(line, `\`)
}

func wordsAround(line, next string) (last, first string) {
	line = strings.TrimSpace(line)
	first, _, _ = strings.Cut(strings.TrimSpace(next), " ")
	return line[strings.LastIndexByte(line, ' ')+1:], first
}
