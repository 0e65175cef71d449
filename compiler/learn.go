package compiler

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/learn"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/overlay"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// Learned is what a book's own chapters show of its game.
type Learned struct {
	// Fits has the games, of those that were tried, that read most of the same entries. The best comes first.
	Fits  []GameFit
	Kinds []LearnedKind
	// Doubts has a sentence for each thing that may be wrong.
	Doubts []string
	// Slips are the mistakes that the game finds in the entries, such as a value that breaks a rule.
	Slips []dsl.Diagnostic
	// TOML is a whole system.toml if IsNew, and else blocks to add to the book's. It is empty if nothing was found.
	TOML  string
	IsNew bool
}

// A GameFit is a game that suits a book.
type GameFit struct {
	Game string
	// Percent is how many in a hundred of the entries it reads, in a sample of the book.
	Percent int
}

// A LearnedKind is records of one shape.
type LearnedKind struct {
	Name, Plural string
	// Where says what the records are and where they stand: "notes in spells/".
	Where string
	Count int
	// Known says that the book's game has the kind already, and that only Labels are new.
	Known bool
	// Labels has its fields as the book calls them, and Rules a sentence for each rule, with the evidence.
	Labels, Rules []string
}

// ErrUnreadable says that a book's settings have a mistake, which [Compile] reports.
var ErrUnreadable = errors.New("the book's settings have a mistake")

const (
	systemFile = "system.toml"
	// learnedOpening starts the file for a book that had no game.
	learnedOpening = `# The game of this book, worked out from its chapters. Change it as you like: "rulewright check" points at any mistake.

# The chapters keep the titles, the order and the links that they had with no game, and a mistake in an entry is only a warning.
notes = true
`
)

// Learn works out the kinds of entry that a book's game does not know, with their fields and rules. It also
// tries some games, which opts.Open must know. It reads only what is published, and gives the same result for the same book.
func Learn(folder fs.FS, opts Options, games ...string) (*Learned, error) {
	if opts.File != "" {
		return nil, errors.New("a game is learned from a folder, and not from one file")
	}
	var problems report.List
	opts.Secrets, opts.Previous, opts.Cache = false, nil, cmp.Or(opts.Cache, &Cache{})
	books, err := openBooks(folder, opts, &problems)
	if err != nil {
		return nil, err
	}
	top := layer.Read(books, opts.Cache.get(), &problems).Top()
	if top == nil {
		return nil, ErrUnreadable
	}
	own := top.Book.Book
	game := learn.Learn(learn.Book{Chapters: top.Chapters, Game: top.System, Build: func(added string) (*system.System, report.List) {
		return buildWith(folder, opts, own, added)
	}})
	learned := &Learned{Kinds: lists.Map(game.Kinds, learnedKind), Doubts: game.Doubts, IsNew: own.System == nil}
	if len(game.Kinds) == 0 {
		return learned, nil
	}
	if learned.TOML = game.TOML(); own.Gameless {
		learned.TOML, learned.Fits = learnedOpening+learned.TOML, fitting(game, games, opts)
	}
	trial, err := Compile(withSystem(folder, own, learned.TOML), opts)
	if err != nil || layer.Of(trial).Top() == nil {
		return nil, cmp.Or(err, errors.New("what was found makes too large a system.toml"))
	}
	for i, kind := range learned.Kinds {
		isOne := func(entry *outline.Entry) bool { return entry.Kind.Name == kind.Name }
		learned.Kinds[i].Count = len(lists.Filter(layer.Of(trial).Top().Entries, isOne))
	}
	learned.Slips = lists.Filter(trial.Diagnostics, func(d dsl.Diagnostic) bool {
		return game.HasLaw(d.Code) || slices.Contains(report.OfEntries, d.Code)
	})
	return learned, nil
}

// withSystem returns a book's folder with some blocks at the end of its system.toml.
func withSystem(folder fs.FS, book *load.Book, added string) fs.FS {
	if book.System != nil {
		added = book.System.At.Source.Text + "\n" + added
	}
	return overlay.New(folder, map[string][]byte{systemFile: []byte(added)})
}

// buildWith makes the game that a book would have with some more blocks. A problem's line counts from the first of those.
func buildWith(folder fs.FS, opts Options, book *load.Book, added string) (*system.System, report.List) {
	var problems report.List
	books, _ := openBooks(withSystem(folder, book, added), opts, &problems) // a folder with a system is always a book
	game := system.Build(books.SystemFiles(), load.LanguageOf(books.Books), &problems)
	earlier := 0
	if book.System != nil {
		earlier = strings.Count(book.System.At.Source.Text, "\n") + 1
	}
	problems = lists.Filter(problems, func(problem *report.Problem) bool { return problem.File == systemFile && problem.Line > earlier })
	for _, problem := range problems {
		problem.Line -= earlier
	}
	return game, problems
}

func learnedKind(kind *learn.Kind) LearnedKind {
	return LearnedKind{
		Name: kind.Name, Plural: kind.Plural, Where: kind.Where, Known: kind.Known, Labels: kind.Labels(),
		Rules: lists.Map(kind.Laws, func(law *learn.Law) string { return kind.Evidence(law) }),
	}
}

// fitting returns the games that read half or more of what was learned.
func fitting(learned *learn.Game, games []string, opts Options) (fits []GameFit) {
	const enough = 50
	for _, name := range games {
		if game, err := openSystem(name, opts); err == nil {
			fits = append(fits, GameFit{name, learned.ReadBy(game)})
		}
	}
	slices.SortStableFunc(fits, func(a, b GameFit) int { return b.Percent - a.Percent })
	return lists.Filter(fits, func(fit GameFit) bool { return fit.Percent >= enough })
}

// Learnable reports whether a book has no game, and [Learn] would find one. It looks at only a small part of a large book.
func (r *Result) Learnable() bool {
	top := layer.Of(r).Top()
	return top != nil && top.Book.Gameless && learn.Glimpse(top.Chapters, top.System)
}
