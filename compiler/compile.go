// Package compiler turns a folder of chapters into a [schema.Book] and
// diagnostics, and a book into data files. It reads through [fs.FS] and writes
// through its caller, so it never touches the disk.
package compiler

import (
	"cmp"
	"fmt"
	"io/fs"

	"github.com/rulewright/rulewright/compiler/internal/asset"
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/previous"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// OutputMarker names a file that marks its folder as a build's output. No
// chapter is read from such a folder.
const OutputMarker = load.OutputMarker

// Options says how to find what a book builds on.
type Options struct {
	// Name is what Open calls this book, such as its path.
	Name string
	// File, if there, is the only file to read. It is a chapter that adds to the
	// book Extends, and it needs no book.toml.
	File, Extends string
	// Open returns the book or system that the book called from names as ref,
	// and a name for it that is the same however it was reached.
	Open func(from, ref string) (folder fs.FS, name string, err error)
	// Cache, if there, spares the work that an earlier compilation did on the same texts.
	Cache *Cache
	// Earlier, if there, is a result of these same options, with a Cache, whose folders are still open. Edited then names
	// the only files whose texts may have changed since, and none may have come or gone. Only what they can affect is done again.
	Earlier *Result
	Edited  []string
	// Previous, if there, is the earlier edition, in place of the one that book.toml names.
	Previous *schema.Book
	// Secrets keeps the secret notes and boxes, visibly marked, for the game master's copy.
	Secrets bool
}

// A Cache is for compiling one book again and again, as a preview or an editor
// does. It never changes a result. The zero Cache is ready, and safe for concurrent use.
type Cache struct {
	kept     layer.Cache
	previous previous.Cache
	assets   asset.Cache
}

func (c *Cache) get() *layer.Cache {
	if c == nil {
		return nil
	}
	return &c.kept
}

// A Result is a compiled book.
type Result struct {
	// Book has what could be read. It is fit to publish unless the result has Failed.
	Book *schema.Book
	// Diagnostics are in reading order. The file of one in a base book starts
	// with that book's name.
	Diagnostics []dsl.Diagnostic
	// Assets has the pictures, the fonts and the style sheet. A large one is read from the book's folder when it is asked for.
	Assets schema.Assets
	// TypstTheme has the theme.typ of the book and of its bases, which restyle the PDF.
	TypstTheme string
	// LeftOut has each file of the book and its bases that is not published, with the reason.
	LeftOut []Omission
	// SecretsLeftOut counts the secret boxes that were taken out of the chapters.
	SecretsLeftOut int
	// Previous is the earlier edition, or nil. If the book hides anything, this has only
	// the sentences and values that the book still has, perhaps with other numbers.
	Previous *schema.Book

	holder
	// settled has the problems that no edit to a chapter's text can change.
	settled report.List
}

// holder lets package editor reach the layers.
type holder = layer.Holder

// Failed reports whether any diagnostic is an error.
func (r *Result) Failed() bool { return report.HasError(r.Diagnostics) }

// Compile reads the book in a folder, which needs no book.toml. What is wrong
// with the book is in the result; an error means that there is no book there to read.
func Compile(folder fs.FS, opts Options) (result *Result, err error) {
	if result = revise(folder, opts); result == nil {
		if result, err = compileWhole(folder, opts); err != nil {
			return nil, err
		}
	}
	stack := layer.Of(result)
	problems := append(stack.Problems(), result.settled...)
	if stack.Top() != nil {
		result.Previous = previousOf(result.Book, stack, opts, &problems)
	}
	result.Diagnostics = problems.Sorted()
	return result, nil
}

func compileWhole(folder fs.FS, opts Options) (*Result, error) {
	var problems report.List
	books, err := openBooks(folder, opts, &problems)
	if err != nil {
		return nil, err
	}
	own := books.Books[len(books.Books)-1]
	if opts.Earlier != nil {
		own.Unchanged = layer.Of(opts.Earlier).Unedited(opts.Edited)
	}
	stack := layer.Read(books, opts.Cache.get(), &problems)
	own.Unchanged = nil // or each result would keep all earlier ones alive
	if opts.Cache != nil {
		for _, l := range stack.Layers {
			l.Images.Cache = &opts.Cache.assets
		}
	}
	stack.Check(&problems)
	result := assemble(stack, &problems)
	result.settled = problems
	return result, nil
}

// revise returns nil if the whole book must be compiled.
func revise(folder fs.FS, opts Options) *Result {
	if opts.Earlier == nil || opts.File != "" {
		return nil
	}
	stack, ok := layer.Of(opts.Earlier).Revise(folder, opts.Edited)
	if !ok {
		return nil
	}
	return reassemble(opts.Earlier, stack)
}

func previousOf(book *schema.Book, stack layer.Stack, opts Options, problems *report.List) *schema.Book {
	own, earlier, cache := stack.Top().Book, opts.Previous, &cmp.Or(opts.Cache, &Cache{}).previous
	if earlier == nil {
		var found report.List
		earlier = previous.Read(own.Book, opts.Open, cache, &found)
		*problems = append(*problems, own.Severities.Apply(found)...)
	}
	if earlier == nil {
		return nil
	}
	return previous.Withhold(earlier, book, stack.Layers)
}

func openBooks(folder fs.FS, opts Options, problems *report.List) (*load.Chain, error) {
	books := &load.Chain{Open: opts.Open, Problems: problems, KeepSecrets: opts.Secrets}
	if opts.File == "" {
		return books, books.Add(&load.Book{Folder: folder, Name: opts.Name})
	}
	if _, err := fs.Lstat(folder, opts.File); err != nil {
		return nil, err
	}
	book := load.Loose(folder, opts.Name, opts.File)
	books.Books, book.KeepSecrets = []*load.Book{book}, opts.Secrets
	books.AddBase(book, settings.Text{Value: opts.Extends, At: report.Start(opts.File)}, false)
	return books, nil
}

// openSystem returns the system that a book called opts.Name would get by naming ref.
func openSystem(ref string, opts Options) (*system.System, error) {
	var problems report.List
	books := &load.Chain{Open: opts.Open, Problems: &problems}
	books.AddBase(&load.Book{Name: opts.Name}, settings.Text{Value: ref, At: report.Start(ref)}, true)
	game := system.Build(books.SystemFiles(), load.LanguageOf(books.Books), &problems)
	for _, d := range problems.Sorted() {
		if d.Code == report.BadBase.Name && d.File == ref {
			return nil, fmt.Errorf("%s", d.Message)
		} else if d.Severity == dsl.Error {
			return nil, fmt.Errorf("the system %s has a mistake: %s", cmp.Or(game.Name, ref), d)
		}
	}
	return game, nil
}
