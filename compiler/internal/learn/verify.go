package learn

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/record"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/parallel"
	"github.com/rulewright/rulewright/schema"
)

// build returns the game, without each law or kind that has a mistake. So what is written always loads.
func (l *learner) build() *system.System {
	for {
		text, owners := l.write()
		game, problems := l.book.Build(text)
		mistake := lists.Find(problems, func(problem *report.Problem) bool { return problem.Severity == dsl.Error })
		if mistake == nil || len(l.Kinds) == 0 {
			return game
		}
		faulty := owners[min(max(mistake.Line, 1), len(owners))-1]
		if faulty.law != nil {
			faulty.kind.Laws = slices.DeleteFunc(faulty.kind.Laws, func(law *Law) bool { return law == faulty.law })
			continue
		}
		if faulty.kind == nil {
			faulty.kind = l.Kinds[len(l.Kinds)-1]
		}
		l.drop(faulty.kind, "they could not be described: "+mistake.Message)
	}
}

// drop takes a kind out, and tells of a large one if there is a reason.
func (l *learner) drop(kind *Kind, why string) {
	const worthTelling = 8
	if len(kind.members) >= worthTelling && why != "" {
		l.Doubts = append(l.Doubts, fmt.Sprintf("%d %s are alike, but %s.", len(kind.members), kind.Where, why))
	}
	l.Kinds = slices.DeleteFunc(l.Kinds, func(other *Kind) bool { return other == kind })
	for _, other := range l.Kinds {
		for _, field := range other.Fields {
			if field.kind == kind.Name {
				field.Type, field.kind = schema.TypeText, ""
			}
		}
	}
}

// read returns the entries that a game finds in some chapters.
func read(chapters []*outline.Chapter, game *system.System) []*outline.Entry {
	found := make([][]*outline.Entry, len(chapters))
	parallel.Each(len(chapters), func(i int) { found[i] = outline.Read(chapters[i].Document, chapters[i].Path, game).Entries })
	return slices.Concat(found...)
}

// dropFaint takes out each kind that little marks, if the plainer kinds read most of its records as theirs.
func (l *learner) dropFaint() {
	all := l.Kinds
	faint := lists.Filter(all, func(kind *Kind) bool { return kind.faint })
	if len(faint) == 0 || len(faint) == len(all) {
		return
	}
	files := map[string]bool{}
	for _, kind := range faint {
		maps.Copy(files, lists.Set(kind.paths()...))
	}
	plain := &Game{Kinds: lists.Filter(all, func(kind *Kind) bool { return !kind.faint })}
	game, problems := l.book.Build(plain.TOML())
	if problems.Failed() {
		return
	}
	taken := map[schema.Location]bool{}
	for _, entry := range read(lists.Filter(l.book.Chapters, func(chapter *outline.Chapter) bool { return files[chapter.Path] }), game) {
		taken[placeOf(entry)] = true
	}
	for _, kind := range faint {
		if mostly(60, kind.members, func(s *sample) bool { return taken[s.location()] }) {
			l.drop(kind, "")
		}
	}
}

// verify reads the book as a build will. It drops a kind that does not come out, and names what is wrongly taken for one.
func (l *learner) verify() {
	const mostNamed, fewestUnnamed = 60, 5
	l.Kinds = lists.Filter(l.Kinds, func(kind *Kind) bool { return len(kind.members) >= fewestEntries })
	if len(l.Kinds) == 0 {
		return
	}
	l.dropFaint()
	all := read(l.book.Chapters, l.build())
	for _, kind := range slices.Clone(l.Kinds) {
		strays := l.sortOut(kind, lists.Filter(all, func(entry *outline.Entry) bool { return entry.Kind.Name == kind.Name }))
		switch found := len(kind.Entries); {
		case !atLeast(50, found, len(kind.members)) || found < fewestEntries:
			l.drop(kind, "their layout cannot be read as entries")
		case kind.unnamed && found < fewestUnnamed:
			l.drop(kind, "")
		case len(strays) > max(min(mostNamed, found/2), found/10):
			l.drop(kind, "too much else has the same look")
		default:
			kind.not = append(kind.not, strays...)
			kind.fitToEntries()
			l.doubt(kind, strays)
		}
	}
}

// sortOut gives a kind those entries that are rightly its own, notes the files that print them again, and returns the names of the rest.
func (l *learner) sortOut(kind *Kind, read []*outline.Entry) (strays []string) {
	names := lists.Set(lists.Map(kind.members, func(s *sample) string { return spelling.Slug(s.name) })...)
	isMember := func(entry *outline.Entry) bool { return kind.Known || names[spelling.Slug(entry.Name)] }
	beside, own := l.beside(kind), lists.Set(kind.paths()...)
	for _, entries := range groupBy(read, func(entry *outline.Entry) string { return entry.Location.File }) {
		if file := entries[0].Location.File; !kind.Known && !own[file] && mostly(80, entries, isMember) {
			kind.reprints[file] = true
			continue
		}
		for _, entry := range entries {
			if isMember(entry) || kind.isShownBy(entry) || beside[placeOf(entry)] {
				kind.Entries = append(kind.Entries, entry)
			} else {
				strays = append(strays, entry.Name)
			}
		}
	}
	return tallyOf(strays).texts
}

func placeOf(entry *outline.Entry) schema.Location {
	return schema.Location{File: entry.Location.File, Line: entry.Location.Line}
}

func (s *sample) location() schema.Location {
	return schema.Location{File: s.page.Source.File, Line: s.line()}
}

// beside has the places of the records that stand in a run of a kind's own, and have one of their labels. They are entries that say less.
func (l *learner) beside(kind *Kind) map[schema.Location]bool {
	members, places := lists.Set(kind.members...), map[schema.Location]bool{}
	pages := lists.Set(lists.Map(kind.members, func(s *sample) *record.Page { return s.page })...)
	for _, run := range groupBy(lists.Filter(l.samples, func(s *sample) bool { return pages[s.page] && !s.isFile }), (*sample).place) {
		if mostly(60, run, func(s *sample) bool { return members[s] }) {
			for _, s := range run {
				places[s.location()] = slices.ContainsFunc(s.labels, func(l label) bool { return kind.hasLabel(l.name) }) &&
					!slices.Contains(kind.not, s.name)
			}
		}
	}
	return places
}

// isShownBy reports whether an entry that was not among the records has enough of the kind to be one all the same.
func (k *Kind) isShownBy(entry *outline.Entry) bool {
	usual := lists.Filter(k.Fields, func(field *Field) bool { return !field.fromHeading && atLeast(60, len(field.values), len(k.members)) })
	has := func(field *Field) bool { return entry.Fields[field.Name] != nil }
	if entry.Certain && k.sections == nil {
		return mostly(50, usual, has) || k.head != nil && has(k.field(k.head[0]))
	}
	return k.tables != nil || len(usual) > 1 && mostly(50, usual, has) || k.separator != "" && has(k.field(k.statLine[0]))
}

func (l *learner) doubt(kind *Kind, strays []string) {
	plural := strings.ToLower(kind.Plural)
	say := func(format string, args ...any) { l.Doubts = append(l.Doubts, fmt.Sprintf(format, args...)) }
	few := func(names []string) string {
		const most = 4
		quoted := lists.Map(names[:min(len(names), most)], report.Quote)
		if len(names) > most {
			quoted = append(quoted, fmt.Sprintf("%d more", len(names)-most))
		}
		return spelling.Join(quoted, "and")
	}
	if unnamed := lists.Filter(kind.Fields, func(field *Field) bool { return field.Unnamed }); unnamed != nil {
		say("The book gives no name to some values of its %s, so these are guesses: %s.", plural,
			spelling.Join(lists.Map(unnamed, func(field *Field) string { return field.Name }), "and"))
	}
	if len(strays) > 0 {
		say("These have a few labels of the %s, and are left as prose: %s.", plural, few(strays))
	}
	if len(kind.reprints) > 0 {
		say("These seem to print %s again, and are left as prose: %s.", plural, few(slices.Sorted(maps.Keys(kind.reprints))))
	}
	found := tallyOf(lists.Map(kind.Entries, func(entry *outline.Entry) string { return entry.Name }))
	if twice := lists.Filter(found.texts, func(name string) bool { return found.count(name) > 1 }); twice != nil && len(kind.tables) < 2 {
		say("These stand twice among the %s, and the first is the entry: %s. If two differ, give one an \"Id:\".", plural, few(twice))
	}
	if missed := len(kind.members) - len(kind.Entries); missed > 0 && !kind.Known {
		say("%d of the %s were not read as entries: \"rulewright explain\" says why.", missed, plural)
	}
}
