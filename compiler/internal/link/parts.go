package link

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
)

// parts renders the texts of a field of parts, or the words before the first of them.
func (t *text) parts(entry *outline.Entry, field *system.Field) (change func()) {
	origin := entry.Origins[field.Name]
	if field.Parts == nil {
		intro := t.lifted(origin.Items)
		t.shown.changesValue()
		return func() { entry.Fields[field.Name] = intro }
	}
	texts := make([]string, len(origin.Parts))
	for i, part := range origin.Parts {
		texts[i] = part.Text + t.lifted(part.Body) // it starts with any emphasis that its name left open
	}
	return func() {
		for i, part := range origin.Parts {
			part.Text, entry.Fields[field.Name].([]schema.Part)[i].Text = texts[i], texts[i]
		}
	}
}

// holdsParts reports whether an entry has parts in a field, or their opening words.
func holdsParts(entry *outline.Entry, field *system.Field) bool {
	origin := entry.Origins[field.Name]
	return origin.Parts != nil || field.In != nil && field.In.Parts != nil && field.Type == schema.TypeProse && origin.Items != nil
}

var quoteMark = lazy.Regexp(`(?m)^ {0,3}> ?`)

// lifted renders a text without the quotation that a whole stat block may stand in.
func (t *text) lifted(pieces []outline.Piece) string {
	if len(pieces) == 0 {
		return ""
	}
	markdown := t.markdown(pieces)
	chapter := pieces[0].Chapter
	if _, line := chapter.Source.Line(pieces[0].Span.Start); quoteMark.MatchString(chapter.Slice(line)) {
		markdown = quoteMark.ReplaceAllString(markdown, "")
	}
	return strings.TrimSpace(markdown)
}
