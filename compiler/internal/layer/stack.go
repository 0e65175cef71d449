package layer

import (
	"cmp"
	"sync"

	"github.com/rulewright/rulewright/compiler/internal/check"
	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Stack is a book and its bases, the root first.
type Stack struct {
	Books []*load.Book
	// Layers has one for each book, up to a system that no chapter could be read with.
	Layers []*Layer
	// Revised has the chapters that [Stack.Revise] worked on again.
	Revised []*outline.Chapter
}

// Top returns the layer of the book itself, or nil if it could not be read.
func (s Stack) Top() *Layer {
	if len(s.Layers) == 0 || len(s.Layers) < len(s.Books) {
		return nil
	}
	return s.Layers[len(s.Layers)-1]
}

// Read reads each book after its bases, and names what it holds. The cache may be nil.
func Read(books *load.Chain, cache *Cache, problems *report.List) Stack {
	s := Stack{Books: books.Books}
	if books.Incomplete {
		return s
	}
	memory := cache.begin(books.SystemFiles())
	defer memory.end()
	gameless := true
	for _, book := range books.Books {
		gameless = gameless && book.System == nil
		book.Gameless, book.AsNotes = gameless, book.AsNotes || gameless
	}
	books.SharePrivacy()
	var manuscripts []manuscript
	var reading sync.WaitGroup
	reading.Go(func() { manuscripts = lists.Map(books.Books, memory.manuscript) })
	games := gamesOf(books.Books, memory, problems)
	reading.Wait()

	base, files := &Layer{}, 0
	for i, game := range games {
		book, read := books.Books[i], manuscripts[i]
		if !book.AsNotes {
			book.Title = cmp.Or(book.Title, game.Name)
		}
		book.TakeNames(read.listing)
		if book.Tag, _ = load.Wording(books.Books[:i+1]); book.System != nil {
			files++
		}
		if language := load.LanguageOf(books.Books[:i+1]); language.Key != game.Language.Key {
			game = memory.game(files, language, new(report.List)) // whose mistakes have been reported
		}
		book.Title = cmp.Or(book.Title, book.FolderTitle())
		book.Arrange(&read.listing, &read.problems)
		book.CheckPatterns(&read.problems)
		severities := book.Severities(game, problems)
		*problems = append(*problems, severities.Apply(read.problems)...)
		base = base.add(link.Book{Book: book, Game: game, Severities: severities, Files: read.listing}, memory.chapters(read, game), problems)
		base.partial = base.partial || !read.whole
		if cache != nil {
			base.asRead = memory.now.chapters
		}
		s.Layers = append(s.Layers, base)
	}
	return s
}

// gamesOf returns the system as it stands for each book, up to one that cannot be used.
func gamesOf(books []*load.Book, memory *memory, problems *report.List) (games []*system.System) {
	var game *system.System
	files := 0
	for i, book := range books {
		language := load.LanguageOf(books[:i+1])
		if book.System != nil {
			files++
			earlier := game
			if game = memory.game(files, language, problems); game.Unusable || !game.Extends(earlier, problems) {
				break
			}
		} else if game == nil {
			game = memory.game(0, language, problems)
		}
		games = append(games, game)
	}
	return games
}

// Check writes every layer's texts, and runs its rules. Problems takes only those that are in no chapter.
func (s Stack) Check(problems *report.List) {
	for _, layer := range s.Layers {
		layer.write(layer.Chapters, s.Layers[len(s.Layers)-1], problems)
		layer.Suggest()
		layer.groups = check.NewGroups(layer.System, layer.All())
		layer.check(layer.Chapters, problems)
	}
}

// Problems returns all that the layers found and no waiver excuses.
func (s Stack) Problems() (problems report.List) {
	s.waive(&problems)
	if top := s.Top(); top != nil {
		top.warnOfEmptyKinds(&problems)
	}
	return problems
}

// A Holder, embedded in a public type, keeps a stack where only the compiler's own packages can reach it.
type Holder struct{ stack Stack }

// Hold returns the holder of a stack.
func Hold(stack Stack) Holder { return Holder{stack} }

func (h Holder) held() Stack { return h.stack }

// Of returns the stack of whatever embeds a [Holder].
func Of(holder interface{ held() Stack }) Stack { return holder.held() }
