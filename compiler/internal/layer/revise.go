package layer

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/check"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// mostRounds bounds how often a revision takes in more chapters. An edit that spreads further is quicker done by a whole build.
const mostRounds = 6

// Revise reads some files of a checked book again from a folder. It takes them, and the chapters that they can affect, through the
// steps of a whole build, and shares all others with this stack, which does not change. It reports false if that would not give
// what a whole build gives, as when a name has changed.
func (s Stack) Revise(folder fs.FS, edited []string) (Stack, bool) {
	old := s.Top()
	if old == nil || old.asRead == nil || old.partial || old.faulty {
		return s, false
	}
	edited = slices.Compact(slices.Sorted(slices.Values(edited)))
	asRead := old.readAgain(folder, edited)
	if asRead == nil {
		return s, false
	}
	work := revision{old: old, paths: map[string]bool{}}
	work.takeIn(lists.Map(edited, old.Chapter))
	for range mostRounds {
		if work.takeIn(old.Showing(work.before())) {
			continue
		}
		next, chapters := work.write(asRead)
		if next == nil {
			break
		}
		if work.takeIn(append(next.Unsettled(chapters), work.groupMates(next, chapters)...)) {
			continue
		}
		if !next.Suggest() || !next.ShowsSamePictures(old.Index, chapters) {
			break
		}
		next.check(chapters, new(report.List))
		return Stack{s.Books, append(slices.Clip(s.Layers[:len(s.Layers)-1]), next), chapters}, !next.faulty
	}
	return s, false
}

// Unedited returns a function that gives the text which a note of the book had, or nil if it has been edited since.
func (s Stack) Unedited(edited []string) func(path string) *dsl.Source {
	var asRead map[string]readChapter
	if top := s.Top(); top != nil {
		asRead = top.asRead
	}
	return func(path string) *dsl.Source {
		if read, known := asRead[path]; known && read.Path == path && !slices.Contains(edited, path) {
			return read.Source
		}
		return nil
	}
}

// readAgain returns the book's chapters as read, with new texts for some. It returns nil unless each was published, and still is.
func (l *Layer) readAgain(folder fs.FS, paths []string) map[string]readChapter {
	if slices.ContainsFunc(paths, func(path string) bool { return l.Chapter(path) == nil || l.Book.Files.IsOutline(path) }) {
		return nil
	}
	book := *l.Book.Book
	book.Folder, book.Unchanged = folder, nil
	files, whole := book.Chapters(paths, new(report.List))
	if !whole {
		return nil
	}
	asRead := maps.Clone(l.asRead)
	for _, file := range files {
		read, was := asRead[file.Path], l.Chapter(file.Path)
		read.Chapter = outline.Read(file.Options.ParseChapter(file.Source), file.Path, l.System)
		if isUnread(read.Chapter) || !load.SelectedAlike(was.Document, read.Document) {
			return nil
		}
		asRead[file.Path] = read
	}
	return asRead
}

// A revision is the set of a book's chapters that must be worked on again.
type revision struct {
	old   *Layer
	paths map[string]bool
	// reachesBase says that a base shows one of them, as it may a replacement.
	reachesBase bool
}

// takeIn adds chapters, and reports whether any was new.
func (r *revision) takeIn(chapters []*outline.Chapter) (grew bool) {
	for _, chapter := range chapters {
		if own := r.old.Chapter(chapter.Path); own == nil || own.Source.File != chapter.Source.File {
			r.reachesBase = true
		} else if !r.paths[chapter.Path] {
			r.paths[chapter.Path], grew = true, true
		}
	}
	return grew
}

// before returns the chapters as the earlier layer has them, in order.
func (r *revision) before() []*outline.Chapter {
	return lists.Map(slices.SortedFunc(maps.Keys(r.paths), spelling.ComparePaths), r.old.Chapter)
}

// write returns a layer in which the chapters are linked and rendered again, or nil.
func (r *revision) write(asRead map[string]readChapter) (*Layer, []*outline.Chapter) {
	chapters := lists.Map(r.before(), func(old *outline.Chapter) *outline.Chapter { return asRead[old.Path].Clone() })
	next := new(*r.old)
	next.asRead, next.printings = asRead, maps.Clone(r.old.printings)
	if next.Index = r.old.Revise(chapters); next.Index == nil || r.reachesBase {
		return nil, nil
	}
	next.complete(chapters, new(report.List))
	next.write(chapters, next, new(report.List))
	if r.old.groups.HasAny(entriesOf(r.before())) || check.NewGroups(next.System, entriesOf(chapters)).HasAny(entriesOf(chapters)) {
		next.groups = check.NewGroups(next.System, next.All())
	}
	return next, chapters
}

// groupMates returns the book's chapters that have an entry which a rule sees, or saw, beside one of the revised entries.
func (r *revision) groupMates(next *Layer, chapters []*outline.Chapter) (mates []*outline.Chapter) {
	visit := func(entry *outline.Entry) {
		if chapter := r.old.Chapter(entry.At.Source.File); chapter != nil {
			mates = append(mates, chapter)
		}
	}
	r.old.groups.Mates(entriesOf(r.before()), visit)
	next.groups.Mates(entriesOf(chapters), visit)
	return mates
}
