package manuscript

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

// A game answers what the importer asks of a system, as the compiler would.
type game struct {
	*system.System
	kinds  []*kind
	titles map[string]outline.Title
}

// A kind is a sort of entry.
type kind struct{ *system.Kind }

func newGame(from *system.System) *game {
	return &game{from, lists.Map(from.Kinds, func(k *system.Kind) *kind { return &kind{k} }), map[string]outline.Title{}}
}

func (g *game) kind(of *system.Kind) *kind {
	return lists.Find(g.kinds, func(k *kind) bool { return k.Kind == of })
}

// try asks the reader about a heading and some lines under it, all of plain text.
func (g *game) try(section, head string, lines ...string) outline.Trial {
	escaped := func(text string) string { return escape(text, true) }
	return outline.Try(g.System, escaped(section), escaped(head), lists.Map(lines, escaped)...)
}

// givesFields reports whether a line, under some name, would make that an entry. It is then no name itself.
func (g *game) givesFields(line string) bool { return g.try("", "Name", line).Kind != nil }

func (g *game) title(text string) outline.Title {
	title, known := g.titles[text]
	if !known {
		title = outline.ReadTitle(escape(text, true))
		g.titles[text] = title
	}
	return title
}

// givenBy returns the field to which a heading gives a word or a number, or nil.
func (g *game) givenBy(k *kind, title string) *system.Field {
	return lists.Find(k.All, func(field *system.Field) bool {
		return field.Takes(schema.PlaceHeading) && field.Type != schema.TypeFlag && field.Type != schema.TypeText &&
			g.title(title).Gives(k.Kind, field)
	})
}

// gives reports whether a heading would give any kind of entry a field.
func (g *game) gives(title string) bool {
	return slices.ContainsFunc(g.kinds, func(k *kind) bool { return g.givenBy(k, title) != nil })
}

// alike reports whether two headings give the same field.
func (g *game) alike(a, b string) bool {
	return slices.ContainsFunc(g.kinds, func(k *kind) bool { return g.givenBy(k, a) != nil && g.givenBy(k, a) == g.givenBy(k, b) })
}

// reads reports whether a heading means anything to the game.
func (g *game) reads(title string) bool { return g.gives(title) || g.sectionKind(title) != nil }

// sectionKind returns the kind of which each heading under a title is an entry, or nil.
func (g *game) sectionKind(title string) *kind {
	return lists.Find(g.kinds, func(k *kind) bool { return g.title(title).Declares(k.Kind) })
}

// labels reports whether a line starts with a label of any kind.
func (g *game) labels(line string) bool {
	return slices.ContainsFunc(g.kinds, func(k *kind) bool { return k.label(line) != nil })
}

// fitsStatLine reports whether a field of the stat line takes a part, or what a
// part says before a comma.
func (k *kind) fitsStatLine(text string) bool {
	first, _, _ := strings.Cut(text, ", ")
	return slices.ContainsFunc(k.InStatLine, func(f *system.Field) bool { return f.Fits(text) || f.Fits(first) })
}

// isClosed reports whether a part is a whole value, to which no word can be added.
func (k *kind) isClosed(text string) bool {
	switch k.Language.ParsePhrase(text).Form {
	case dsl.FormSpan, dsl.FormDistance:
		return len(strings.Fields(text)) <= 2
	}
	return slices.ContainsFunc(k.InStatLine, func(f *system.Field) bool { return f.Fits(text) && !f.Fits(text+" more words") })
}
