package learn

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lists"
)

// A writer who keeps a note for each entry keeps each kind in a folder. So a folder says more than a note's own labels do.

// A folder is its notes, with how many of them have each mark.
type folder struct {
	notes []*sample
	marks *tally
	// usual has the marks that half of them have.
	usual []string
}

// marks returns what shows how a note is laid out: its labels, the headings in it, and its first and last lines.
func (s *sample) marks() []string {
	const longest = 40
	marks := lists.Map(s.sections, func(section *sample) string { return section.name })
	for _, l := range s.labels {
		if !l.isKey {
			marks = append(marks, l.name)
		}
	}
	if s.last != "" && len(s.last) <= longest {
		marks = append(marks, s.last)
	}
	if s.setApart || s.statLine != nil {
		marks = append(marks, "\n") // which stands for any such first line
	}
	return tallyOf(marks).texts
}

// fullFolders returns the folders of many notes, each of which could be one entry.
func (l *learner) fullFolders() []folder {
	const fewest, mostOwnHeadings = 8, 2
	notes := lists.Filter(l.samples, func(s *sample) bool { return s.isFile && s.folder() != "." && !s.isIndex() })
	groups := lists.Filter(large(groupBy(notes, (*sample).folder), fewest), func(notes []*sample) bool {
		return mostly(70, notes, func(s *sample) bool { return s.headings <= len(s.sections)+mostOwnHeadings })
	})
	return lists.Map(groups, func(notes []*sample) folder {
		marks := tallyOf(slices.Concat(lists.Map(notes, (*sample).marks)...))
		return folder{notes, marks, lists.Filter(marks.texts, func(mark string) bool { return atLeast(50, marks.count(mark), len(notes)) })}
	})
}

// isLike reports whether two folders hold one kind, as those of a spell list's levels do.
func (f folder) isLike(other folder) bool {
	shared := func(a, b folder) bool {
		return a.usual == nil || mostly(80, a.usual, func(mark string) bool { return atLeast(15, b.marks.count(mark), len(b.notes)) })
	}
	return shared(f, other) && shared(other, f)
}

// suits reports whether a record from elsewhere has most of what the folder's notes usually do.
func (f folder) suits(s *sample) bool {
	own := tallyOf(s.marks())
	return f.usual == nil || mostly(70, f.usual, func(mark string) bool { return own.count(mark) > 0 })
}

// byFolder finds the folders whose notes have no values, but are laid out alike. In a small one, the likeness must be its own.
func (l *learner) byFolder(samples []*sample) (groups [][]*sample) {
	const many = 20
	free, folders := lists.Set(samples...), l.fullFolders()
	everywhere := tallyOf(slices.Concat(lists.Map(folders, func(f folder) []string { return f.usual })...))
	for _, f := range folders {
		mark, count := f.marks.top()
		alike := atLeast(80, count, len(f.notes)) && everywhere.count(mark) == 1 || len(f.notes) >= many && atLeast(50, count, len(f.notes))
		if own := lists.Filter(f.notes, func(s *sample) bool { return free[s] }); alike && atLeast(50, len(own), len(f.notes)) {
			groups = append(groups, own)
		}
	}
	return groups
}

// regroupByFolder gives each full folder to the one kind that has most of it, and parts a kind whose folders differ.
func (l *learner) regroupByFolder() {
	owner := map[*sample]*Kind{}
	for _, kind := range l.Kinds {
		for _, member := range kind.members {
			owner[member] = kind
		}
	}
	type holding struct {
		folder
		kind *Kind
	}
	held, folders := map[*Kind][]holding{}, l.fullFolders()
	slices.SortStableFunc(folders, func(a, b folder) int { return len(b.notes) - len(a.notes) })
	for _, f := range folders {
		const largeEnoughToPart = 15
		found := l.ownerOf(f, owner)
		if found == nil {
			continue
		}
		kind := found
		if like := lists.Find(held[found], func(h holding) bool { return h.isLike(f) }); like.kind != nil {
			kind = like.kind
		} else if held[found] != nil && len(f.notes) >= largeEnoughToPart {
			kind = &Kind{lang: l.lang, faint: found.faint}
			l.Kinds = append(l.Kinds, kind)
		}
		if len(held[found]) < maxKinds {
			held[found] = append(held[found], holding{f, kind})
		}
		kind.fills = append(kind.fills, f.notes[0].folder())
		usual := tallyOf(f.usual)
		for _, note := range f.notes {
			if owner[note] != nil || usual.total == 0 || slices.ContainsFunc(note.marks(), func(mark string) bool { return usual.count(mark) > 0 }) {
				owner[note] = kind
			}
		}
	}
	for _, kind := range l.Kinds {
		kind.members = nil
	}
	notes := map[string]bool{}
	for _, s := range l.samples {
		name := s.page.Path + "\n" + spelling.Slug(s.name) // a note may have a heading or a fence of its own name
		kind := owner[s]
		if kind != nil && !notes[name] && (held[kind] == nil || slices.Contains(kind.fills, s.folder()) || held[kind][0].suits(s)) {
			kind.members, notes[name] = append(kind.members, s), s.isFile
		}
	}
}

// ownerOf returns the kind that has the most of a folder, unless that is little, or another has a large share with labels of its own.
func (l *learner) ownerOf(f folder, owner map[*sample]*Kind) *Kind {
	counts := map[*Kind]int{}
	for _, note := range f.notes {
		counts[owner[note]]++
	}
	kinds := lists.Filter(l.Kinds, func(kind *Kind) bool { return counts[kind] > 0 })
	if _, shared := f.marks.top(); kinds == nil || 2*counts[nil] > len(f.notes) && !atLeast(80, shared, len(f.notes)) {
		return nil
	}
	most := slices.MaxFunc(kinds, func(a, b *Kind) int { return counts[a] - counts[b] })
	const ownLabels = 3
	isRival := func(kind *Kind) bool {
		return kind != most && atLeast(15, counts[kind], len(f.notes)) && mostly(50, kind.members, func(s *sample) bool {
			return countIf(s.labels, func(l label) bool { return !l.isKey }) >= ownLabels
		})
	}
	if slices.ContainsFunc(kinds, isRival) {
		return nil
	}
	return most
}
