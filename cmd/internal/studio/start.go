package studio

// The ways in which a book comes to be.

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/imported"
	"github.com/rulewright/rulewright/cmd/internal/show"
	"github.com/rulewright/rulewright/cmd/internal/source"
	"github.com/rulewright/rulewright/cmd/internal/starter"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/schema"
)

// noGame is what the page calls the game of a book that has none.
const noGame = "none"

// An arrival tells the writer what came of a file.
type arrival struct {
	Folder string `json:"folder"`
	Title  string `json:"title"`
	// File is the first chapter's.
	File     string   `json:"file"`
	Contents string   `json:"contents"`
	Notes    []string `json:"notes"`
	// Changes is HTML.
	Changes string `json:"changes"`
	// Learnable says that the book has no game, but entries that are alike.
	Learnable bool `json:"learnable"`
}

// arrive reports on the book that some changes would give.
func (s *Session) arrive(changes Files, notes []string) (arrival, *schema.Book, error) {
	book, err := s.with(changes)
	if err != nil {
		return arrival{}, nil, err
	}
	model := book.Result.Book
	news := arrival{Folder: s.folder, Title: model.Info.Title, Contents: show.Contents(model), Notes: append([]string{}, notes...)}
	news.Learnable = book.Result.Learnable()
	if own := ownChapters(book); len(own) > 0 {
		news.File = own[0].File
	}
	return news, model, nil
}

// create offers files as a new book.
func create(folder string, files Files, notes []string) (Reply, error) {
	news, _, err := (&Session{folder: folder}).arrive(files, notes)
	return Reply{news, files}, err
}

// start makes a book that adds to a bundled one, or has no game, or with no game named, has a new one.
func (*Session) start(r Request) (Reply, error) {
	title := cmp.Or(strings.TrimSpace(r.Text), "New Book")
	folder := cmp.Or(slug(title), "book")
	var base *starter.Base
	switch r.Game {
	case "":
	case noGame:
		settings := starter.BookFile(title, &starter.Base{})
		return create(folder, Files{source.BookFile: settings, "01-introduction.md": opening("Introduction")}, nil)
	default:
		var err error
		if base, _, err = starter.Open(r.Game); err != nil {
			return Reply{}, err
		}
	}
	files, err := starter.Files(title, base)
	if err != nil {
		return Reply{}, err
	}
	return create(folder, files, nil)
}

func gameOf(r Request) *starter.Base {
	if r.Game == noGame {
		return &starter.Base{}
	}
	return &starter.Base{Key: "system", Ref: r.Game}
}

// open makes a book of a manuscript or a zip.
func (s *Session) open(r Request) (Reply, error) {
	stem := strings.TrimSuffix(r.File, path.Ext(r.File))
	if strings.EqualFold(path.Ext(r.File), ".zip") {
		files, stores, err := unpack(r.Given[r.File])
		if err != nil {
			return Reply{}, fmt.Errorf("cannot open %s: %w", r.File, err)
		}
		folder, files := unwrap(files)
		return s.adopt(Request{File: cmp.Or(folder, stem), Game: r.Game, Paths: stores, Given: files})
	}
	game := gameOf(r)
	book, notes, err := s.read(r, game.Ref, starter.TitleFor(stem))
	if err != nil {
		return Reply{}, err
	}
	files := Files{imported.RecordFile: imported.Record(book.Files), source.BookFile: starter.BookFile(book.Title, game)}
	maps.Copy(files, book.Files)
	news, model, err := (&Session{folder: cmp.Or(slug(stem), "book")}).arrive(files, notes)
	if err != nil {
		return Reply{}, err
	}
	news.Notes = append(news.Notes, imported.EmptyKinds(book, model)...)
	return Reply{news, files}, nil
}

// adopt makes a book of a folder's files as they are. The game is for a folder that names none, and the paths were left out of it.
func (*Session) adopt(r Request) (Reply, error) {
	chapters := slices.ContainsFunc(slices.Collect(maps.Keys(r.Given)), isChapter)
	if r.Game != noGame && chapters && !hasSettings(r.Given) {
		r.Given[source.BookFile] = starter.BookFile(starter.TitleFor(r.File), gameOf(r))
	}
	var notes []string
	for _, store := range r.Paths {
		notes = append(notes, "Left out "+store+", which another program fills. It will not be among the sources that you download.")
	}
	return create(r.File, r.Given, notes)
}

// read imports the file that a request names. The other files that it gives may be its pictures.
func (s *Session) read(r Request, system, title string) (*compiler.Imported, []string, error) {
	const mostNotes = 100
	book, err := compiler.Import(bytes.NewReader(r.Given[r.File]), compiler.ImportOptions{
		Name: r.File, Title: title, System: system, Open: s.options(s.files).Open, Images: memfs.New(changed(nil, r.Given)),
	})
	if err != nil {
		return nil, nil, err
	}
	var notes []string
	for _, note := range book.Notes[:min(len(book.Notes), mostNotes)] {
		if note.Line > 0 {
			note.Message = fmt.Sprintf("Line %d: %s", note.Line, note.Message)
		}
		notes = append(notes, note.Message)
	}
	if more := len(book.Notes) - mostNotes; more > 0 {
		notes = append(notes, fmt.Sprintf("… and %d more.", more))
	}
	return book, notes, nil
}
