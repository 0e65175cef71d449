package outline

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/system"
)

// A headWeight is how the parts after a name suit a kind's head.
type headWeight struct {
	parts int
	// fitting counts the parts that are some field's value, and taken also those that only a text would take.
	fitting, taken int
	// word says that one is a word of the game, near that the first is a typo from one, and named that one is a number with its unit.
	word, near, named bool
	// complete says that every required field of the head is then given.
	complete bool
}

// matchHead divides the head as the kind has it, and weighs its parts.
func (p *page) matchHead(m *match) {
	kind := m.kind
	m.ownHead, m.name = m.head, m.head.Parts[0]
	if kind.InHead == nil && !m.head.Dotted && len(m.head.Parts) > 1 {
		m.name = p.Part(m.Head) // a dash or a bar belongs to the name
		return
	}
	if kind.InHead != nil && m.Rule != record.Note && m.Rule != record.Fence {
		if loose := p.divideHead(kind, m.head, m.Head); loose.Parts[0] != m.name && p.needsLooseHead(m, loose) {
			m.ownHead, m.ownHead.Loose = loose, true
		}
	}
	parts, flags := withoutFlags(p.Document, m.ownHead.Parts, kind.InHead)
	if m.name, m.headParts = parts[0], slices.Concat(flags, parts[1:]); kind.InHead == nil {
		return
	}
	w := m.weighHead(parts[1:])
	if m.fitting += w.fitting; m.reason == "" && p.headShows(m, w) || w.word && m.reason != "" {
		m.reason = byHead
	}
}

// needsLooseHead reports whether commas or brackets divide a head. They stay in
// the name of an entry that is whole without them, since "Sword, Common" may be a name.
func (p *page) needsLooseHead(m *match, loose Line) bool {
	shown := m.reason != "" || m.labelled > 1 || slices.Contains(m.above.declared(p.kinds), m.kind)
	lacking := slices.ContainsFunc(m.kind.InHead, func(field *system.Field) bool { return field.Required && !m.filled[field] })
	return !shown || lacking || m.kind.Separator != "" || slices.ContainsFunc(loose.Parts[1:], func(part dialect.Part) bool {
		field, _ := system.Best(m.kind.InHead, part.Text, nil)
		return field != nil && isNamedNumber(field, part.Text)
	})
}

func (m *match) weighHead(parts []dialect.Part) headWeight {
	w := headWeight{parts: len(parts)}
	texts := map[*system.Field]bool{}
	for i, part := range parts {
		field, reading := system.Best(m.kind.InHead, part.Text, func(f *system.Field) bool { return m.filled[f] || texts[f] })
		switch {
		case reading.Fit > system.FitAny:
			m.fill(field)
			w.fitting, w.taken = w.fitting+1, w.taken+1
			w.word = w.word || field.Words != nil && reading.Fit == system.FitWord
			w.near = w.near || field.Words != nil && reading.Fit == system.FitNear && i == 0
			w.named = w.named || isNamedNumber(field, part.Text)
		case reading.Fit == system.FitAny && !texts[field]:
			texts[field], w.taken = true, w.taken+1
		}
	}
	w.complete = !slices.ContainsFunc(m.kind.InHead, func(f *system.Field) bool { return f.Required && !m.filled[f] && !texts[f] })
	return w
}

// headShows reports whether a head is enough to make an entry, with whatever stands under it.
func (p *page) headShows(m *match, w headWeight) bool {
	hasStatLine, hasWord := m.statLine.Parts != nil, w.word || w.near
	if m.ownHead.Loose { // many a title has a comma or a bracket, so one word after it shows nothing
		whole := w.complete && w.fitting == w.parts
		return hasWord && (hasStatLine || m.labelled > 0 || whole && w.fitting > 1) || w.named && (hasStatLine || whole)
	}
	// A section such as "Air · wind" may be a typo away from a head, but then nothing else about it is like an entry.
	alone := !hasStatLine && m.labelled == 0 && w.parts == 1 && !w.complete
	// A head with no words of the game, such as "Gull · Small · 4", shows one if each part has a field to go to.
	filledIn := w.complete && w.parts > 0 && w.taken == w.parts && (w.fitting > 0 || w.parts == len(m.kind.InHead)) &&
		(m.ownHead.Dotted || w.fitting > 1 || w.fitting == 1 && strings.Contains(p.Slice(m.ownHead.Separators[0]), "|"))
	return hasWord && !alone || w.word && !p.givesField(m.name.Text) || filledIn || w.named && m.kind.Separator != "" ||
		hasStatLine && w.parts > 0 && m.stats.words > 0 && m.stats.fitting == m.stats.parts
}

// isNamedNumber reports whether a part is a number that says what it counts: "2 uses".
func isNamedNumber(field *system.Field, text string) bool {
	return field.IsNumber() && strings.Contains(text, " ")
}

// givesField reports whether a text, as a heading, would give some kind a word.
func (p *page) givesField(text string) bool {
	text = withoutWords(text, p.game.Language.Articles...)
	return slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool {
		return slices.ContainsFunc(kind.FromHeadings, func(f *system.Field) bool { return f.Words != nil && f.Words.Word(text) != "" })
	})
}
