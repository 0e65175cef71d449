package manuscript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
)

// The importer only finds where run-on text may be cut. The compiler's reader says whether the pieces are an entry.

// A cutting is a way to make a head, and perhaps a stat line, of the text at a block.
type cutting struct {
	outline.Trial
	head document.Text
	// onlyName says that no parts were found in the head.
	onlyName bool
	// rest is the text after the head: more of its line if attached, or else the next block's.
	rest     *block
	attached bool
	stats    statLine
}

// findEntries makes a heading of each entry's head, and gives its stat line a line of its own.
func (m *importer) findEntries() {
	var found []*block
	for i := 0; i < len(m.blocks); i++ {
		b := m.blocks[i]
		found = append(found, b)
		if !b.isHeading() && !b.isLine() || !b.isHeading() && b.Text.All(func(s document.Style) bool { return s.Link != "" }) {
			continue // a line that is all link is from a table of contents
		}
		c := m.cut(i)
		if c.Kind == nil {
			continue
		}
		b.Shape, b.Join, b.Text = document.Heading, document.Apart, c.head
		m.markEntry(b, c.Trial)
		switch {
		case c.stats.end > 0:
			found = append(found, m.takeStatLine(c)...)
			i += when(!c.attached, 1)
		case c.attached:
			found = append(found, c.rest)
		}
	}
	m.blocks = found
}

func (m *importer) markEntry(b *block, as outline.Trial) {
	b.entry, b.name = m.game.kind(as.Kind), as.Name
}

// cut returns the cutting that the reader takes for an entry, and that has the longest head. Its kind is nil if there is none.
func (m *importer) cut(i int) (best cutting) {
	const longestName, mostWords = 80, 10
	b := m.blocks[i]
	line := b.Text.String()
	parts, bestEnd := split(line), 0
	name := parts[0].text
	if bare(name) == "" || utf8.RuneCountInString(name) > longestName || len(strings.Fields(name)) > mostWords && len(parts) > 1 ||
		b.Join == document.Wrapped && !unicode.IsUpper(letters.First(line)) {
		return cutting{}
	}
	var headless []*kind
	for _, k := range m.game.kinds {
		if end := k.headEnd(parts); end == 0 {
			headless = append(headless, k)
		} else if c := m.cutAt(i, k, end); c.Kind == k.Kind && end > bestEnd {
			best, bestEnd = c, end
		}
	}
	if bestEnd > 0 || !b.isHeading() && !mayBeName(b) {
		return best
	}
	// The whole line may be a name, which the lines under it show to be an entry's.
	for _, k := range headless {
		c := m.try(i, k, cutting{head: b.Text, onlyName: true})
		if c.Kind == k.Kind && (c.Lacks == nil || k.InHead == nil && k.Sections == nil) && !m.game.givesFields(line) {
			return c
		}
	}
	return cutting{}
}

func mayBeName(b *block) bool {
	line := b.Text.String()
	return isShort(line) && !endsWith(line, ".,;:") && !strings.Contains(line, ": ") && b.Join != document.Wrapped
}

// cutAt tries a block as a kind's head that ends at a place in its line.
func (m *importer) cutAt(i int, k *kind, end int) cutting {
	b := m.blocks[i]
	line := b.Text.String()
	head, after := b.Text.Cut(end)
	tail := strings.TrimLeft(after.String(), " ·•∙⋅|–—-")
	_, after = after.Cut(len(after.String()) - len(tail))
	separated, dashed := strings.TrimSpace(line[end:len(line)-len(tail)]) != "", strings.HasPrefix(separatorIn(line), " ")
	c := cutting{head: head.Tidy(), rest: &block{Block: document.Block{Text: after, Line: b.Line}}, attached: true}
	// Further parts that no field takes are for the compiler to point out.
	onlyParts := (separated || b.isHeading()) && !holdsSentence(tail) && !endsWith(tail, ".!?")
	if tail == "" || tail == "." || onlyParts && m.findStatLine(k, after, true).end == 0 {
		c = cutting{head: b.Text.Tidy()}
	}
	switch c = m.try(i, k, c); {
	case !c.ByHead, !c.attached && dashed && c.Lacks != nil: // a dash in a title is no sign of an entry, unless the head is whole
		return cutting{}
	case c.attached && c.stats.end == 0 && (c.Lacks != nil || unicode.IsLower(letters.First(tail)) || dashed):
		if !dashed && c.Kind == k.Kind {
			m.Notef(b.Line, "%q starts like an entry, but goes on like a sentence, so it stays prose", report.Clip(line))
		}
		return cutting{}
	}
	return c
}

// try finds where a kind's stat line would end after a head, and asks the reader about the two.
func (m *importer) try(i int, k *kind, c cutting) cutting {
	if next := m.at(i + 1); !c.attached && next.isLine() && !m.startsWithHead(next) {
		c.rest = next
	}
	var lines []string
	if c.rest != nil && k.label(c.rest.Text.String()) == nil && (!c.onlyName || dsl.ParseLine(c.rest.Text.String()).Dotted) {
		c.stats = m.findStatLine(k, c.rest.Text, c.attached)
	}
	switch {
	case c.stats.end > 0:
		lines = []string{c.rest.Text.String()[:c.stats.end]}
	case c.attached:
		lines = []string{c.rest.Text.String()}
	default:
		if lines = m.labelLines(k, i); lines == nil && c.rest != nil && k.Forms != nil {
			lines = []string{c.rest.Text.String()}
		}
	}
	if lines != nil || k.InHead != nil && (separatorIn(c.head.String()) != "" || strings.ContainsAny(c.head.String(), ",(/")) {
		c.Trial = m.game.try("", c.head.String(), lines...)
	}
	return c
}

// startsWithHead reports whether a line is another entry's, and so no stat line of the one above.
func (m *importer) startsWithHead(b *block) bool {
	line := b.Text.String()
	parts := split(line)
	return len(parts) > 1 && slices.ContainsFunc(m.game.kinds, func(k *kind) bool {
		end := k.headEnd(parts)
		return end > 0 && m.game.try("", line[:end]).ByHead
	})
}

// takeStatLine parts the text after a head into a stat line and what follows it.
func (m *importer) takeStatLine(c cutting) []*block {
	line, effect := c.rest.Text.Cut(c.stats.end)
	if c.stats.unsure {
		m.Notef(c.rest.Line, "%s: the stat line is taken to be %q; put a line break where it ends", c.Name, line.String())
	}
	lines := []*block{{Block: document.Block{Text: unstyled(line), Line: c.rest.Line}, fields: true}}
	if effect = effect.Tidy(); effect != nil {
		lines = append(lines, &block{Block: document.Block{Text: effect, Line: c.rest.Line}})
	}
	return lines
}

// unstyled drops emphasis and links from a line that the theme sets itself.
func unstyled(text document.Text) document.Text {
	return text.Restyled(func(s *document.Style) { *s = document.Style{Script: s.Script, Verbatim: s.Verbatim} })
}
