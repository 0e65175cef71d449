package compiler

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/manuscript"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/csv"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/docx"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/md"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/txt"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/xlsx"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
)

// ImportOptions says what a manuscript is, and which game it is for.
type ImportOptions struct {
	// Name is the manuscript's file name, whose ending says its format: .docx,
	// .md, .txt, .xlsx, .csv or .tsv.
	Name string
	// Title is for a manuscript that states none.
	Title string
	// System names the game, as a book.toml would, and Open finds it, as in [Options].
	// A book may have none.
	System string
	Open   func(from, ref string) (folder fs.FS, name string, err error)
	// Images, if there, is the folder in which a Markdown manuscript's images lie.
	Images fs.FS
}

// Imported is a manuscript as the chapters of a book.
type Imported struct {
	Title string
	// Files holds the chapters and their images by slash-separated path. With a
	// book.toml that names the system, they are a book.
	Files map[string][]byte
	// Notes says what had to be guessed or left out.
	Notes []ImportNote
	// Ways says, by the name of each kind, what a manuscript must have to give an entry of it. A spreadsheet has none.
	Ways map[string]string
}

// An ImportNote is something that the writer of a manuscript should look at.
type ImportNote struct {
	// Line is the manuscript's, or 0 where none applies.
	Line    int
	Message string
}

const maxManuscript = 128 << 20

// Import turns a manuscript into chapters, keeping every word in its order. It
// restores headings, lists, tables and the lines of entries, and makes entries of
// a spreadsheet's rows, but checks nothing: that is for [Compile].
func Import(file io.Reader, opts ImportOptions) (*Imported, error) {
	game := &system.System{Language: system.NewLanguage("", nil)}
	if opts.System != "" {
		var err error
		if game, err = openSystem(opts.System, Options{Open: opts.Open}); err != nil {
			return nil, err
		}
	}
	book, err := importFile(file, game, opts)
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", opts.Name, err)
	}
	if book == nil {
		return nil, fmt.Errorf("cannot import %s: it has no text", opts.Name)
	}
	if len(book.Files) > load.MaxChapters {
		return nil, fmt.Errorf("cannot import %s: it has more chapters and images than the limit of %d", opts.Name, load.MaxChapters)
	}
	notes := lists.Map(book.Notes, func(note document.Note) ImportNote { return ImportNote(note) })
	return &Imported{Title: book.Title, Files: book.Files, Notes: notes, Ways: book.Ways}, nil
}

// importFile returns nil for a file with no text.
func importFile(file io.Reader, game *system.System, opts ImportOptions) (*manuscript.Book, error) {
	format, title := strings.ToLower(path.Ext(opts.Name)), cmp.Or(opts.Title, "Untitled")
	if !slices.Contains([]string{".docx", ".md", ".markdown", ".txt", ".xlsx", ".csv", ".tsv"}, format) {
		return nil, errors.New("its name does not end in .docx, .md, .txt, .xlsx or .csv: save it in one of those formats")
	}
	data, err := io.ReadAll(io.LimitReader(file, maxManuscript+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxManuscript {
		return nil, fmt.Errorf("it is larger than the limit of %d MB: shrink its images, or split it", maxManuscript>>20)
	}
	text, isMarkdown := "", markdown.IsFile(opts.Name)
	if format != ".docx" && format != ".xlsx" {
		if !isMarkdown && len(data) > document.MaxText {
			return nil, document.ErrTooLong
		}
		if text, err = dsl.Decode(data); err != nil && format == ".csv" {
			return nil, fmt.Errorf(`%w: save it again as UTF-8, which Excel calls "CSV UTF-8", or as .xlsx`, err)
		} else if err != nil {
			return nil, fmt.Errorf("%w: save it again as UTF-8", err)
		}
	}
	var found *document.Manuscript
	switch {
	case format == ".docx":
		found, err = docx.Read(data)
	case format == ".xlsx":
		found, err = xlsx.Read(data, game.Language.DecimalMark)
	case format == ".csv" || format == ".tsv":
		found, err = csv.Read(text)
	case dialect.IsBrew(text):
		return manuscript.Brew(text, title), nil
	case isMarkdown:
		found, err = md.Read(text, opts.Images)
	default:
		found = txt.Read(text)
	}
	if err != nil {
		return nil, err
	}
	return manuscript.Import(found, game, title, path.Base(filepath.ToSlash(opts.Name))), nil
}
