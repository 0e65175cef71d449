package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lists"
)

// kindOfFile returns the kind that the file's "kind" key states, or else the nearest of its folders names, or nil.
func (p *page) kindOfFile() (kind *system.Kind, stated bool) {
	if kind = kindCalled(p.FrontMatter.Get("kind").Text, p.kinds); kind != nil {
		return kind, true
	}
	for dir := path.Dir(p.Path); kind == nil && dir != "." && dir != "/"; dir = path.Dir(dir) {
		kind = kindCalled(strings.TrimLeft(path.Base(dir), "0123456789"), p.kinds)
	}
	return kind, false
}

func kindCalled(text string, kinds []*system.Kind) *system.Kind {
	slug := spelling.Slug(text)
	return lists.Find(kinds, func(kind *system.Kind) bool { return slices.Contains(kind.Slugs, slug) })
}

// openNote starts the entry that the whole file is, if it is one and no heading in it is.
func (r *reader) openNote() {
	note := r.Records[0]
	if len(r.kinds) == 0 || r.noteKind == nil && note.Line != nil && r.OnlyFence().Pairs == nil && !r.hasOwnKeys() {
		return
	}
	if inner := r.innerEntries(); inner != nil {
		if len(inner) == 1 && (r.noteKind != nil || inner[0].Line == note.Line) {
			r.frontMatterOwner = inner[0]
		}
		return
	}
	r.frontMatterOwner = note
	if m, found := r.matchNote(); found {
		r.openMatch(m, nil)
	}
}

// hasOwnKeys reports whether the front matter has fields of a kind that is kept to such files.
func (p *page) hasOwnKeys() bool {
	return slices.ContainsFunc(p.kinds, func(kind *system.Kind) bool { return kind.Files != nil && fieldPairs(kind, p.FrontMatter) != nil })
}

// innerEntries returns the first two headings or bold lines that are entries of the file's kind, or of any if it has none.
func (p *page) innerEntries() (inner []*record.Record) {
	for _, found := range p.Records[1:] {
		if found.Rule == record.Fence && p.OnlyFence().Pairs != nil {
			continue // it gives way to the note around it
		}
		above := p.headingsAbove(found)
		var kind *system.Kind
		if found.Rule == record.Row && found == found.Line.Records[0] {
			kind, _, _ = p.rowsOf(found.Line, above, nil)
		} else if found.Rule != record.Row {
			kind = lists.Find(p.recognise(candidate{Record: found, above: above}), func(match) bool { return true }).kind
		}
		if kind != nil && (p.noteKind == nil || kind == p.noteKind) {
			if inner = append(inner, found); len(inner) > 1 || p.FrontMatter.Pairs == nil {
				break
			}
		}
	}
	return inner
}

func (p *page) matchNote() (m match, found bool) {
	note := p.Records[0]
	if p.noteKind == nil { // it is known by its keys, or by the fields that it starts with
		fence := p.OnlyFence()
		fenced := fence.Pairs != nil && (note.Line != nil || isOf(fence, p.Stem()))
		m = lists.Find(p.recognise(candidate{Record: note}), func(m match) bool {
			return m.reason == byLabels && (fenced || m.kind.Files != nil) || m.reason != byLabels && note.Line == nil && m.missing == 0
		})
		return m, m.kind != nil
	}
	m = p.match(p.gather(candidate{Record: note}), p.noteKind)
	if m.reason = byKey; p.stated {
		return m, true
	}
	m.reason = byFolder
	return m, !m.kind.Excludes(m.name.Text) && !p.isIndex(m.name.Text) && m.fillsFolder()
}

// isIndex reports whether the file lists its folder, or tells of the kind.
func (p *page) isIndex(name string) bool {
	stem := spelling.Slug(p.Stem())
	return slices.Contains(language.English().Indexes, stem) || stem == spelling.Slug(path.Base(path.Dir(p.Path))) ||
		kindCalled(name, p.kinds) != nil
}

// fillsFolder tells the entries of a kind's folder from notes about them. It takes two
// fields, or one that is a word or a number. Where the kind requires nothing and names the folder, every note is one.
func (m match) fillsFolder() bool {
	requiresNothing := !slices.ContainsFunc(m.kind.All, func(f *system.Field) bool { return f.Required })
	return m.labelled+m.fitting > 1 || m.exact > 0 || m.kind.Sections != nil && requiresNothing
}
