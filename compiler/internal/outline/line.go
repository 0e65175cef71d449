package outline

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
)

// ReadLine binds one line that is said to be an entry's. It is the stat line, or the line of
// set form, if it can be, and else the head. Only a head gives the entry a name.
func ReadLine(game *system.System, kind *system.Kind, text string) *Entry {
	text = strings.ReplaceAll(text, "\n", " ")
	whole := dsl.Span{End: len(text)}
	content := dsl.Span{Start: len(text) - len(strings.TrimLeft(text, "# ")), End: len(text)}
	doc := &dialect.Document{Source: dsl.NewSource("", text), Text: text}
	doc.Blocks = []dialect.Block{{Kind: dialect.BlockLine, Span: whole, Content: content}}
	r := reader{page: newPage(doc, "", game), chapter: &Chapter{Document: doc}}
	line := r.Lines[0]

	m := match{gathered: &gathered{candidate: candidate{Record: &record.Record{Rule: record.Heading, Head: content}}}, kind: kind}
	m.head, m.labelled = Line{Line: r.Split(content), Block: line.Block}, 1
	if !strings.HasPrefix(text, "#") && (kind.InHead == nil || countFitting(kind, m.head.Parts[1:]) == 0) {
		r.matchFirstLine(&m, line)
	}
	if m.first == nil {
		r.matchHead(&m)
	}
	b := newBinder(r.chapter, game, m)
	if b.marked = true; m.first != nil {
		b.Name = "this line"
	}
	if r.takeOwnLines(b, m); m.first != nil {
		b.Name = ""
	}
	return b.Entry
}
