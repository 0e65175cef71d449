package manuscript

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// labelsIn returns the kind's labels in a line that starts with one, and adds their fields to seen.
// A field that was seen before is not a label again.
func (k *kind) labelsIn(line string, seen *[]*system.Field) (labels []dsl.Labelled) {
	if k.label(line) == nil {
		return nil
	}
	for _, piece := range dsl.ParseLabels(line, func(words string) bool { return k.Labelled(words) != nil }) {
		field := k.Labelled(line[piece.Label.Start:piece.Label.End])
		if piece.Mark == dsl.WithColon && field != nil && !slices.Contains(*seen, field) {
			labels, *seen = append(labels, piece), append(*seen, field)
		} else if labels == nil {
			return nil
		}
	}
	return labels
}

// label returns the field whose label and a colon start a line, or nil.
func (k *kind) label(line string) *system.Field {
	const longest = 64
	if colon := strings.IndexByte(line[:min(len(line), longest)], ':'); colon > 0 {
		return k.Labelled(strings.TrimSpace(line[:colon]))
	}
	return nil
}

// labelLines returns the lines of a kind's labels that stand straight after a block.
func (m *importer) labelLines(k *kind, i int) (lines []string) {
	var seen []*system.Field
	for next := i + 1; m.at(next).Shape == document.Paragraph && k.labelsIn(m.at(next).Text.String(), &seen) != nil; next++ {
		lines = append(lines, m.at(next).Text.String())
	}
	return lines
}

// splitLabels gives each label within an entry a paragraph of its own.
func (m *importer) splitLabels() {
	var (
		lines []*block
		k     *kind
		seen  []*system.Field
	)
	for _, b := range m.blocks {
		if b.isHeading() {
			k, seen = b.entry, nil
		}
		var starts []int
		if k != nil && b.isLine() {
			starts = lists.Map(k.labelsIn(b.Text.String(), &seen), func(l dsl.Labelled) int { return l.Whole.Start })
		}
		if starts == nil {
			lines = append(lines, b)
			continue
		}
		rest, taken := b.Text, 0
		for _, start := range append(starts[1:], len(b.Text.String())) {
			var line document.Text
			line, rest = rest.Cut(start - taken)
			taken = start
			line, separator := line.Cut(len(strings.TrimRight(line.String(), " ·•|")))
			line = append(line, slices.DeleteFunc(separator, document.Span.IsText)...)
			lines = append(lines, &block{Block: document.Block{Text: line.Tidy(), Line: b.Line}, fields: true})
		}
	}
	m.blocks = lines
}
