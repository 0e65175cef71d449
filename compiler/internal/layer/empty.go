package layer

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/schema"
)

// NearestMiss returns the record of the book's own chapters that comes nearest to being of a kind, if any has a value at all.
func (l *Layer) NearestMiss(kind *system.Kind) (nearest outline.Miss, found bool) {
	for _, chapter := range l.Chapters {
		for _, miss := range chapter.Misses(l.System, []*system.Kind{kind}) {
			if miss.Gives+miss.Labels > 0 && (!found || outline.CompareMisses(miss, nearest) < 0) {
				nearest, found = miss, true
			}
		}
	}
	return nearest, found
}

// warnOfEmptyKinds reports each kind that the book itself declares, and that nothing in it is. A kind with a preset is there to be written.
func (l *Layer) warnOfEmptyKinds(problems *report.List) {
	if l.Book.System == nil || len(l.Chapters) == 0 || l.partial {
		return
	}
	used := map[string]bool{}
	for _, chapter := range l.Chapters {
		for _, entry := range chapter.Entries {
			used[entry.Kind.Name] = true
		}
	}
	var found report.List
	for _, kind := range l.System.Kinds {
		hasPreset := slices.ContainsFunc(l.System.Presets, func(preset schema.Preset) bool { return preset.Kind == kind.Name })
		if used[kind.Name] || l.HidesAny(kind.Name) || hasPreset || kind.At.Source.File != l.Book.System.At.Source.File {
			continue
		}
		problem := found.Add(report.EmptyKind, kind.At, "the book has no %s", strings.ToLower(kind.Plural)).
			Advise(`write one, or say with "section" under which heading they stand`)
		if miss, near := l.NearestMiss(kind); near {
			problem.Message += ": the nearest is " + report.Quote(miss.Name) + ", at " + miss.At.String() + ", but " + miss.Why
			problem.Advise("change the kind to fit it, or the other way round")
		}
	}
	*problems = append(*problems, l.Book.Severities.Apply(found)...)
}
