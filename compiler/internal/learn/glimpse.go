package learn

import (
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
)

// These questions are answered from a part of the book, so that they cost the same at any size.

// spread returns runs of neighbouring chapters from all over a book, of about so many bytes in all.
func spread(chapters []*outline.Chapter, bytes int) (some []*outline.Chapter) {
	const runs = 8
	size := 0
	for _, chapter := range chapters {
		size += len(chapter.Text)
	}
	if size <= bytes {
		return chapters
	}
	room := 0
	for run := range slices.Chunk(chapters, (len(chapters)+runs-1)/runs) {
		for room += bytes / min(runs, len(chapters)); len(run) > 0; run = run[1:] {
			if len(run[0].Text) <= room {
				some, room = append(some, run[0]), room-len(run[0].Text)
			}
		}
	}
	return some
}

// Glimpse reports whether some records of a book with no game are plainly alike.
func Glimpse(chapters []*outline.Chapter, game *system.System) bool {
	const bytes, plainly = 200_000, 8
	l := newLearner(Book{Chapters: spread(chapters, bytes), Game: game})
	l.findKinds()
	return slices.ContainsFunc(l.Kinds, func(kind *Kind) bool { return len(kind.members) >= plainly })
}

// ReadBy returns how many in a hundred of the entries that were learned another game reads too, with no mistake and most of their values.
func (g *Game) ReadBy(other *system.System) int {
	const bytes = 150_000
	learned := map[string][]*outline.Entry{}
	for _, kind := range g.Kinds {
		for _, entry := range kind.Entries {
			learned[entry.Location.File] = append(learned[entry.Location.File], entry)
		}
	}
	holding := lists.Filter(g.chapters, func(chapter *outline.Chapter) bool { return learned[chapter.Source.File] != nil })
	chapters, values := spread(holding, bytes), map[string]int{}
	if chapters == nil {
		chapters = holding[:min(len(holding), 1)]
	}
	for _, entry := range read(chapters, other) {
		lacks := func(field *system.Field) bool {
			return field.Required && field.Derive == nil && entry.Fields[field.Name] == nil
		}
		if !entry.Problems.Failed() && !slices.ContainsFunc(entry.Kind.All, lacks) {
			values[spelling.Slug(entry.Name)] = len(entry.Fields)
		}
	}
	agreed, all := 0, 0
	for _, chapter := range chapters {
		all += len(learned[chapter.Source.File])
		agreed += countIf(learned[chapter.Source.File], func(entry *outline.Entry) bool {
			return atLeast(60, values[spelling.Slug(entry.Name)], len(entry.Fields))
		})
	}
	return 100 * agreed / max(all, 1)
}
