package layer

import (
	"slices"
	"sync/atomic"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/parallel"
)

// A Cache has the systems and the chapters that the last compilation read.
// Nothing in it is ever changed, so compilations may run side by side.
type Cache struct{ last atomic.Pointer[compilation] }

type compilation struct {
	// files has the system files of the whole chain, since a later one may take blocks from an earlier.
	files []*settings.Block
	// games has what was built of the first so many of them, for each language.
	games    map[gameKey]builtGame
	chapters map[string]readChapter // by the name that diagnostics give
}

type gameKey struct {
	files    int
	language string
}

type builtGame struct {
	*system.System
	problems report.List
}

type readChapter struct {
	*outline.Chapter
	game    *system.System
	options dialect.Options
}

// A memory is one compilation's use of a cache. What it does not ask for is forgotten.
type memory struct {
	cache    *Cache
	old, now compilation
}

// begin takes a nil cache for one that keeps nothing.
func (c *Cache) begin(files []*settings.Block) *memory {
	m := &memory{cache: c, now: compilation{files, map[gameKey]builtGame{}, map[string]readChapter{}}}
	if c != nil && c.last.Load() != nil {
		m.old = *c.last.Load()
	}
	same := func(a, b *settings.Block) bool {
		return a.At.Source.File == b.At.Source.File && a.At.Source.Text == b.At.Source.Text
	}
	if !slices.EqualFunc(files, m.old.files, same) {
		m.old.games = nil
	}
	return m
}

func (m *memory) end() {
	if m.cache != nil {
		m.cache.last.Store(new(m.now))
	}
}

// game builds the system of the first so many files.
func (m *memory) game(files int, language *system.Language, problems *report.List) *system.System {
	key := gameKey{files, language.Key}
	game, known := m.old.games[key]
	if known {
		*problems = append(*problems, game.problems.Clone()...)
	} else {
		before := len(*problems)
		game.System = system.Build(m.now.files[:files], language, problems)
		game.problems = (*problems)[before:].Clone()
	}
	m.now.games[key] = game
	return game.System
}

// A manuscript is a book's files, before a game says what they mean.
type manuscript struct {
	listing   load.Listing
	files     []load.Chapter
	documents []*dialect.Document
	// whole says that every chapter could be read.
	whole    bool
	problems report.List
}

// manuscript may run beside [memory.game].
func (m *memory) manuscript(book *load.Book) (read manuscript) {
	read.listing = book.List(&read.problems)
	read.files, read.whole = book.Chapters(read.listing.Notes(), &read.problems)
	read.documents = make([]*dialect.Document, len(read.files))
	parallel.Each(len(read.files), func(i int) {
		file := read.files[i]
		if old := m.old.chapters[file.Source.File]; old.Chapter != nil && old.Source.Text == file.Source.Text && old.options.Equal(file.Options) {
			read.documents[i] = old.Document
		} else {
			read.documents[i] = file.Options.ParseChapter(file.Source)
		}
	})
	byPath := make(map[string]*dialect.Document, len(read.files))
	for i, file := range read.files {
		byPath[file.Path] = read.documents[i]
	}
	book.Select(&read.listing, byPath)
	return read
}

// chapters finds the entries of each file. It looks at no other file.
func (m *memory) chapters(from manuscript, game *system.System) []*outline.Chapter {
	read, chapters := make([]readChapter, len(from.files)), make([]*outline.Chapter, len(from.files))
	parallel.Each(len(from.files), func(i int) {
		file, document := from.files[i], from.documents[i]
		if read[i] = m.old.chapters[file.Source.File]; read[i].game != game || read[i].Document != document || read[i].Path != file.Path {
			read[i] = readChapter{outline.Read(document, file.Path, game), game, file.Options}
		}
		if chapters[i] = read[i].Chapter; m.cache != nil {
			chapters[i] = chapters[i].Clone()
		}
	})
	for _, chapter := range read {
		m.now.chapters[chapter.Source.File] = chapter
	}
	return chapters
}
