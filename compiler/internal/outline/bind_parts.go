package outline

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

func (b *binder) form(m *formMatch) {
	if m == nil {
		return
	}
	b.loose, b.by = true, "its line of set form"
	if m.mended != "" {
		problem := b.Problems.Add(report.MisspeltLabel, b.chapter.Place(m.line.Span), "this line has a typo, so it is read as %s",
			report.Quote(m.mended))
		if problem.Advise("keep to the form %s", report.Quote(m.Wording)); b.chapter.Slice(m.line.Span) == m.line.Text {
			problem.Correct(m.line.Text, m.mended, nil)
		}
	}
	for i, gap := range m.gaps {
		b.set(m.Fields[i], gap, m.Fields[i].Read(gap.Text))
	}
	for _, field := range b.Kind.All {
		if value, implied := m.Set[field]; implied {
			b.set(field, m.line, system.Reading{Value: value})
		}
	}
	b.assign(m.Flags, m.flags)
	if m.remark != "" {
		b.keep(m.remark)
	}
}

func (b *binder) parts(m match, statLine []dialect.Part) {
	b.notePrinted(m)
	inHead := func() { b.loose, b.by = m.ownHead.Loose, "its head" }
	inStatLine := func() { b.loose, b.by = m.statLine.Loose, "its stat line" }
	inHead()
	head := b.assign(b.Kind.InHead, m.headParts)
	inStatLine()
	statLine = b.assign(b.Kind.InStatLine, statLine)
	inHead()
	b.reportUnplaced("head", b.Kind.InHead, b.assignStrays(b.Kind.InStatLine, head))
	inStatLine()
	b.reportUnplaced("stat line", b.Kind.InStatLine, b.assignStrays(b.Kind.InHead, statLine))

	if hasHead := m.ownHead.Block.Kind != 0 && (b.Kind.InHead != nil || m.ownHead.Dotted); hasHead && b.Kind.Separator == "" {
		b.Lines = append(b.Lines, m.ownHead)
	}
	if m.statLine.Parts != nil && b.Kind.Separator == "" {
		b.Lines = append(b.Lines, m.statLine)
	}
}

// assign gives each part to the field that it suits, and returns the rest.
func (b *binder) assign(fields []*system.Field, parts []dialect.Part) (unknown []dialect.Part) {
	filled := func(field *system.Field) bool { return b.Has(field.Name) }
	for i, part := range parts {
		switch field, reading := system.Best(fields, part.Text, filled); {
		case field != nil && field.List && !isEarly(fields, field, parts[i+1:]):
			b.append(field, part.Text, Piece{Chapter: b.chapter, Span: part.Span}, b.by)
		case field == nil || field.List || reading.Fit == system.FitAny && filled(field):
			unknown = append(unknown, part)
		default:
			b.set(field, part, reading)
		}
	}
	return unknown
}

// isEarly reports whether a part is followed by the value of a field that comes
// before a list. A list takes any text, so only that tells a typo from an item.
func isEarly(fields []*system.Field, list *system.Field, following []dialect.Part) bool {
	before, near := fields[:slices.Index(fields, list)], following[:min(len(following), len(fields))]
	return slices.ContainsFunc(near, func(part dialect.Part) bool { return fit(before, part.Text) > system.FitAny })
}

// assignStrays lets a part stand on the other of the two lines, if nothing there says the same.
func (b *binder) assignStrays(fields []*system.Field, parts []dialect.Part) []dialect.Part {
	return slices.DeleteFunc(parts, func(part dialect.Part) bool {
		field, reading := system.Best(fields, part.Text, nil)
		if reading.Fit <= system.FitNear || b.Has(field.Name) {
			return false
		}
		b.set(field, part, reading)
		return true
	})
}

// reportUnplaced deals with the parts of a line that no field took. Where a required
// field is missing too, the part is that field's, and there is one mistake.
func (b *binder) reportUnplaced(line string, fields []*system.Field, unknown []dialect.Part) {
	for _, part := range unknown {
		missing := slices.IndexFunc(fields, func(field *system.Field) bool {
			_, given := b.Origins[field.Name]
			return field.Required && !given && !field.Derivable && !field.Takes(schema.PlaceLabel)
		})
		if missing >= 0 {
			b.set(fields[missing], part, system.Reading{})
			continue
		}
		b.keep(part.Text)
		problem := b.Problems.Add(report.UnknownPart, b.chapter.Place(part.Span), "no field of this %s takes %s, so it is only shown as written",
			line, report.Quote(part.Text))
		var words, nouns []string
		for _, field := range fields {
			if nouns = append(nouns, field.Noun()); field.Words != nil && !b.Has(field.Name) {
				words = append(words, field.Words.Names()...)
			}
		}
		switch {
		case spelling.Closest(part.Text, words) != "":
			problem.Suggest(part.Text, words)
		case nouns == nil:
			problem.Advise("move it into the text")
		default:
			problem.Advise(`reword it as its %s, move it into the text, or add "Waive: %s, <reason>"`, spelling.Join(nouns, "or"), problem.Code)
		}
	}
}
