package studio

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site"
)

// An edition is the compiled book, and what has been made of it so far.
type edition struct {
	*editor.Book
	index *site.Index
	pages *site.Site
}

func (s *Session) edition() (*edition, error) {
	if s.current == nil {
		files := memfs.New(s.files)
		options := s.options(files)
		options.Earlier, options.Edited = s.last, s.edited
		book, err := editor.Open(files, options)
		if err != nil {
			return nil, err
		}
		s.last, s.edited = book.Result, nil
		s.current = &edition{Book: book, index: site.LazyIndex(book.Result.Book, "")}
		if !book.Result.Failed() {
			s.sound = s.current
		}
	}
	return s.current, nil
}

// A state is what the page shows of a book, besides its texts.
type state struct {
	Title    string    `json:"title"`
	Game     string    `json:"game"`
	HasKinds bool      `json:"hasKinds"`
	Failed   bool      `json:"failed"`
	Tally    string    `json:"tally"`
	Chapters []chapter `json:"chapters"`
	Problems []problem `json:"problems"`
	// More counts the problems that are left off the list.
	More int `json:"more"`
	// LeftOut counts the notes that are not in the book, and says how to publish them.
	LeftOut string `json:"leftOut"`
}

type chapter struct {
	File  string `json:"file"`
	Title string `json:"title"`
}

type problem struct {
	editor.Problem
	Fixes []editor.Fix `json:"fixes"`
}

func (s *Session) check(book *edition, r Request) (Reply, error) {
	result := book.Result
	now := state{
		Title: result.Book.Info.Title, Game: result.Book.Info.System, HasKinds: len(result.Book.Kinds) > 0, Failed: result.Failed(),
		Chapters: []chapter{}, Problems: problemsOf(book.Book, r.File), LeftOut: strings.Join(show.LeftOut(result), " "),
	}
	if now.More = len(result.Diagnostics) - len(now.Problems); len(now.Problems) > 0 {
		now.Tally = diagnostics.Tally(result.Diagnostics)
	}
	for _, c := range ownChapters(book.Book) {
		now.Chapters = append(now.Chapters, chapter{c.File, c.Title})
	}
	return Reply{Value: now}, nil
}

func ownChapters(book *editor.Book) []schema.Chapter {
	model := book.Result.Book
	inherited := func(c schema.Chapter) bool { return c.Book != model.Info.Title || !book.Has(c.File) }
	return slices.DeleteFunc(slices.Clone(model.Chapters), inherited)
}

// problemsOf returns the first problems of the open file, and the first of all the others.
func problemsOf(book *editor.Book, open string) []problem {
	shown := map[dsl.Diagnostic]bool{}
	for _, here := range []bool{true, false} {
		group := slices.DeleteFunc(slices.Clone(book.Result.Diagnostics), func(d dsl.Diagnostic) bool { return (d.File == open) != here })
		for _, d := range diagnostics.First(group) {
			shown[d] = true
		}
	}
	problems := []problem{}
	for _, p := range book.Problems() {
		if shown[p.Diagnostic] {
			others := func(fix editor.Fix) bool { return fix.Problem != p }
			problems = append(problems, problem{p, append([]editor.Fix{}, slices.DeleteFunc(book.Fixes(p.File, p.Range), others)...)})
		}
	}
	return problems
}

func (s *Session) complete(book *edition, r Request) (Reply, error) {
	return Reply{Value: append([]editor.Completion{}, book.Complete(r.File, r.At)...)}, nil
}

// plainHTML leaves out any HTML that a text has, as goldmark does unless it is told otherwise.
var plainHTML = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))

func (s *Session) hover(book *edition, r Request) (Reply, error) {
	hover := book.Hover(r.File, r.At)
	if hover == nil {
		return Reply{}, nil
	}
	var html bytes.Buffer
	err := plainHTML.Convert([]byte(hover.Markdown), &html)
	return Reply{Value: map[string]any{"range": hover.Range, "html": html.String()}}, err
}

// locate gives the url of what stands at a place, or "".
func (s *Session) locate(book *edition, r Request) (Reply, error) {
	return Reply{Value: book.Page(r.File, r.At)}, nil
}

// site gives those of the paths that the book's site has.
func (s *Session) site(book *edition, r Request) (Reply, error) {
	if book.pages == nil {
		var err error
		if book.pages, err = site.New(book.Result.Book, siteOptions(book.Result, nil)); err != nil {
			return Reply{}, err
		}
	}
	found := Files{}
	for _, name := range r.Paths {
		if data, err := book.pages.File("site/" + name); err == nil {
			found[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) {
			return Reply{}, err
		}
	}
	return Reply{Files: found}, nil
}
