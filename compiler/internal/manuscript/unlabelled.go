package manuscript

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// labelParts gives labels to a line such as "Survival, Lore · one language" under each name
// in a kind's section, where that kind has no stat line. Its parts are taken for the fields in their order.
func (m *importer) labelParts() {
	var blocks []*block
	var k *kind
	labelled := 0
	for i, b := range m.blocks {
		if b.isHeading() && b.entry == nil {
			named := lists.Find(m.game.kinds, func(k *kind) bool {
				return k.Sections != nil && k.InStatLine == nil && k.RequiredLabels > 0 && m.game.title(b.Text.String()).Names(k.Kind)
			})
			if named != nil || k != nil && m.withLabels(k, m.at(i+1)) == nil {
				k, labelled = named, 0
			}
		}
		var lines []*block
		name := m.at(i - 1)
		if k != nil && name.isHeading() && name.entry == nil && !m.game.title(name.Text.String()).Names(k.Kind) {
			lines = m.withLabels(k, b)
		}
		if lines == nil {
			lines = []*block{b}
		} else {
			if labelled++; labelled == 1 {
				m.Notef(b.Line, "the line under %q, and under the %s after it, is taken to give %s", name.Text.String(), k.Plural,
					spelling.Join(lists.Map(lists.Filter(lines, func(b *block) bool { return b.fields }), func(b *block) string {
						return k.label(b.Text.String()).Label
					}), "and"))
			}
		}
		blocks = append(blocks, lines...)
	}
	m.blocks = blocks
}

// runOnName matches a last part and then the name that starts an effect: "one language Hidden Ways — You know…".
var runOnName = lazy.Regexp(`^[^.:—–]{1,60}? (\p{Lu}[^.:—–]{0,60}) [—–] `)

// withLabels returns a line of dotted parts as labelled lines and then its effect, or nil if it is no such line.
func (m *importer) withLabels(k *kind, b *block) (lines []*block) {
	line := b.Text.String()
	fields := lists.Filter(k.All, func(f *system.Field) bool { return f.Takes(schema.PlaceLabel) && !f.InText() })
	parts := split(line)
	if !b.isLine() || !dsl.ParseLine(line).Dotted || len(parts) > len(fields) || k.label(line) != nil || holdsSentence(parts[0].text) {
		return nil
	}
	if slices.ContainsFunc(b.Text, func(s document.Span) bool { return !s.IsText() }) {
		return nil // a label's value has no room for a footnote or a picture
	}
	final := &parts[len(parts)-1]
	end := final.end()
	if at := runOnName.FindStringSubmatchIndex(final.text); at != nil && len(parts) < len(fields) && isTitleCase(final.text[at[2]:at[3]]) {
		name := part{final.text[at[2]:at[3]], final.start + at[2]}
		final.text, end = final.text[:at[2]], final.start+at[1]
		parts = append(parts, name)
	} else if best, _ := m.bestEnd(k, b.Text, *final); best.at > 0 && endsWith(final.text, ".!?:") {
		final.text, end = line[final.start:best.at], best.at
	}
	for i, p := range parts {
		value := strings.TrimSpace(p.text)
		if fields[i].List {
			value = strings.Join(lists.Map(dsl.ParseList(value, ",;").Parts, func(item dsl.Span) string { return value[item.Start:item.End] }), "; ")
		}
		lines = append(lines, &block{Block: document.Block{Text: document.Plain(fields[i].Label + ": " + value), Line: b.Line}, fields: true})
	}
	if _, effect := b.Text.Cut(end); effect.Tidy() != nil {
		lines = append(lines, &block{Block: document.Block{Text: effect.Tidy(), Line: b.Line}})
	}
	return lines
}
