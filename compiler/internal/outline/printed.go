package outline

import "github.com/rulewright/rulewright/compiler/internal/record"

// notePrinted gives an entry its head and its stat line, or line of set form, as plain text. What is private
// is blank in a chapter's text by now. A row or a fence has a name, but no head.
func (b *binder) notePrinted(m match) {
	if m.Rule != record.Row && m.Rule != record.Fence {
		b.HeadSpan, b.Meta.Head = m.Head, b.chapter.Part(m.Head).Text
	}
	if m.form != nil {
		b.StatLineSpan, b.Meta.StatLine = m.form.line.Span, m.form.line.Text
	} else if line := m.statLine.Block.Content; m.statLine.Parts != nil {
		b.StatLineSpan, b.Meta.StatLine = line, b.chapter.Part(line).Text
	}
}
