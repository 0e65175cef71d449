package link

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
)

// formerWords returns a heading or a name as format 1 first read it, with tags,
// attributes and block ids as words. Addresses were made of those, and must still
// lead somewhere. It returns "" if there are none, and never a comment's words.
func formerWords(source *dsl.Source, span dsl.Span) string {
	written := source.Text[span.Start:span.End]
	if !strings.ContainsAny(written, "<{^") {
		return ""
	}
	comments := source.Comments()
	if i := sortedIndex(comments, span.End-1, func(c dsl.Span) int { return c.Start }); i > 0 && comments[i-1].End > span.Start {
		return ""
	}
	return dialect.Plain(tagsAsWords.Replace(written))
}

var tagsAsWords = strings.NewReplacer("<br", "<br", `\<`, `\<`, "<", `\<`)

// formerAnchor returns the slug that a section's heading once gave, or "".
func (n *note) formerAnchor(head dsl.Span) string {
	line, _, _ := strings.Cut(n.Source.Text[head.Start:head.End], "\n")
	return shortSlug(formerWords(n.Source, dsl.Span{Start: head.Start, End: head.Start + len(line)}), "")
}

// formerName returns the name that an entry once had, with the tags around it, or "".
func formerName(at report.Place) string {
	_, line := at.Source.Line(at.Span.Start)
	end := at.Span.End
	for strings.HasPrefix(strings.TrimLeft(at.Source.Text[min(end, line.End):line.End], " "), "<") {
		end = min(line.End, end+1+strings.IndexByte(at.Source.Text[end:line.End]+">", '>'))
	}
	start := line.Start + 1 + strings.LastIndexByte(at.Source.Text[line.Start:at.Span.Start], '|')
	return formerWords(at.Source, dsl.Span{Start: start, End: end})
}
