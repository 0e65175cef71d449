package editor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/reshape"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
)

// An Action is a sort of change to a game.
type Action string

// The actions, with what each reads of a [GameChange].
const (
	AddKind     Action = "add-kind"     // Title, and perhaps Plural and Heading
	RenameKind  Action = "rename-kind"  // Kind, Title, and perhaps Plural
	DropKind    Action = "drop-kind"    // Kind
	AddField    Action = "add-field"    // Kind, Title and Holds
	ChangeField Action = "change-field" // Kind, Field, and Title or Holds or both
	DropField   Action = "drop-field"   // Kind and Field
	RuleOn      Action = "rule-on"      // Rule, and Kind unless it checks tables
	RuleOff     Action = "rule-off"     // the same
)

// A GameChange is what a writer asks of the form that shows a [Game].
type GameChange struct {
	Action Action `json:"action"`
	// Kind, Field and Rule are names that the game has now.
	Kind  string `json:"kind"`
	Field string `json:"field"`
	Rule  string `json:"rule"`
	// Title is what a kind or a field is to be called. A new kind's entries stand under its Heading, or else its Plural.
	Title   string   `json:"title"`
	Plural  string   `json:"plural"`
	Heading string   `json:"heading"`
	Holds   *Holding `json:"holds"`
}

// A ChangedGame is the outcome of a [GameChange].
type ChangedGame struct {
	// Texts has the files that change, as [Overlay] takes them: system.toml, and any that name what was renamed or dropped.
	Texts map[string]string
	// Book is the book with those.
	Book *Book
	// Kind and Field are the names that those of the change have now.
	Kind, Field string
	// Notes has a sentence for each thing that changed besides.
	Notes []string
}

// ChangeGame edits the book's system.toml in place, or starts one. It refuses a
// change after which the settings would have a mistake, and a new name with which less of the book would be read.
func (b *Book) ChangeGame(change GameChange) (*ChangedGame, error) {
	file, err := b.openGame()
	if err != nil {
		return nil, err
	}
	done := &ChangedGame{Texts: map[string]string{}, Book: b, Kind: change.Kind, Field: change.Field}
	switch kind := b.top.System.Kind(change.Kind); {
	case change.Action == AddKind:
		done.Kind, err = file.AddKind(change.Title, change.Plural, change.Heading)
	case change.Action == RuleOn || change.Action == RuleOff:
		err = file.Switch(change.Rule, change.Kind, change.Action == RuleOn)
	case kind == nil:
		err = fmt.Errorf("the game has no kind %s any more", report.Quote(change.Kind))
	default:
		if err := done.changeKind(file, kind, change); err != nil {
			return nil, err
		}
		return done, nil
	}
	if err == nil {
		err = done.take(file, nil)
	}
	if err != nil {
		return nil, err
	}
	return done, nil
}

func (c *ChangedGame) changeKind(file *reshape.File, kind *system.Kind, change GameChange) (err error) {
	before, field, holds := c.Book, kind.Field(change.Field), reshape.Holding(*cmp.Or(change.Holds, &Holding{}))
	switch {
	case change.Action == RenameKind:
		if c.Kind, err = file.RenameKind(kind, change.Title, change.Plural); err == nil {
			err = c.take(file, before.followKind(kind, c.Kind))
		}
		return cmp.Or(err, c.Book.readsAllOf(before))
	case change.Action == DropKind:
		err = file.DropKind(kind)
	case change.Action == AddField:
		c.Field, err = file.AddField(kind, change.Title, holds)
	case change.Action != ChangeField && change.Action != DropField:
		err = fmt.Errorf("there is no action %q", change.Action)
	case field == nil:
		err = fmt.Errorf("%s have no field %s any more", kind.Plural, report.Quote(change.Field))
	case change.Action == DropField:
		err = file.DropField(kind, field)
	case change.Title != "" && change.Title != field.Label:
		return c.renameField(file, kind, field, change)
	case change.Holds != nil && !reflect.DeepEqual(holds, reshape.HoldingOf(field)):
		err = file.Retype(kind, field, holds)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return c.take(file, nil)
}

// renameField goes on to whatever else the change asks of the field.
func (c *ChangedGame) renameField(file *reshape.File, kind *system.Kind, field *system.Field, rest GameChange) (err error) {
	before, sharing := c.Book, file.Sharing(kind, field)
	if c.Field, err = file.RenameField(kind, field, rest.Title); err != nil {
		return err
	}
	if err := c.take(file, before.followField(sharing, field, c.Field)); err != nil {
		return err
	}
	if err := c.Book.readsAllOf(before); err != nil {
		return err
	}
	if file, err = c.Book.openGame(); err != nil {
		return err
	}
	rest.Title, rest.Field = "", c.Field
	return c.changeKind(file, file.Game.Kind(kind.Name), rest)
}

// take compiles the book with a changed system.toml and some edits to its other files.
func (c *ChangedGame) take(file *reshape.File, edits []Edit) error {
	before := c.Book
	texts, err := before.Apply(edits)
	if err != nil {
		return err
	}
	texts[systemFile] = file.Text()
	after, err := Open(Overlay(before.folder, texts), before.opts)
	if err != nil {
		return err
	}
	if stale := after.mistakesSince(before, bookFile); stale != nil && after.top != nil {
		settings, err := after.text(bookFile)
		if err != nil {
			return err
		}
		if texts[bookFile], err = reshape.PruneSettings(settings.Text, stale); err != nil {
			return err
		}
		if after, err = Open(Overlay(before.folder, texts), before.opts); err != nil {
			return err
		}
		c.Notes = append(c.Notes, "What the book's settings said of it is taken out too.")
	}
	if mistakes := slices.Concat(after.mistakesSince(before, systemFile), after.mistakesSince(before, bookFile)); mistakes != nil {
		return reshape.Refusal(mistakes[0])
	} else if after.top == nil {
		return reshape.Refusal(after.Result.Diagnostics[0])
	}
	maps.Copy(c.Texts, texts)
	c.Book, c.Notes = after, slices.Concat(file.Notes(), c.Notes)
	return nil
}

// mistakesSince returns the errors in a file of settings that an earlier book did not have.
func (b *Book) mistakesSince(earlier *Book, file string) []dsl.Diagnostic {
	old := lists.Filter(earlier.Result.Diagnostics, func(d dsl.Diagnostic) bool { return d.File == file })
	return lists.Filter(b.Result.Diagnostics, func(d dsl.Diagnostic) bool {
		isMistake := d.Severity == dsl.Error && d.Code != report.EmptyKind.Name || file == bookFile && d.Code == report.BrokenLink.Name
		return d.File == file && isMistake && !slices.ContainsFunc(old, func(was dsl.Diagnostic) bool { return was.Message == d.Message })
	})
}

// readsAllOf says which entry or value of an earlier book is no longer read, if any.
func (b *Book) readsAllOf(earlier *Book) error {
	type identity struct {
		kind int
		id   string
	}
	identify := func(book *Book, entry *outline.Entry) identity {
		return identity{slices.Index(book.top.System.Kinds, entry.Kind), strings.TrimPrefix(entry.ID, entry.Kind.Name)}
	}
	now := map[identity]*outline.Entry{}
	for _, entry := range b.entries() {
		now[identify(b, entry)] = entry
	}
	for _, old := range earlier.entries() {
		entry := now[identify(earlier, old)]
		if entry == nil || len(entry.Kind.All) != len(old.Kind.All) {
			return fmt.Errorf("with that name, %s would no longer be read as it is: choose another", report.Quote(old.Name))
		}
		for i, field := range old.Kind.All {
			if field.Name != system.Other && gives(old, field) && !gives(entry, entry.Kind.All[i]) {
				return fmt.Errorf("with that name, the %s of %s would no longer be read: choose another", field.Noun(), report.Quote(old.Name))
			}
		}
	}
	return nil
}

// newGame starts the system.toml of a book that has had no game.
const newGame = `# This file is the game: what the book's entries look like.

# The chapters are read as they were with no game, and a mistake in an entry is only a warning.
notes = true
`

func (b *Book) openGame() (*reshape.File, error) {
	source, err := b.text(systemFile)
	switch isNew := errors.Is(err, fs.ErrNotExist); {
	case b.top == nil || err != nil && !isNew:
		return nil, errBrokenSettings
	case isNew && b.top.Book.Gameless:
		source = dsl.NewSource(systemFile, newGame)
	case isNew:
		source = dsl.NewSource(systemFile, "# What this book adds to its game.\n")
	}
	if b.mistakesWith(source.Text) != nil {
		return nil, errBrokenSettings
	}
	book := reshape.Book{Game: b.top.System, Base: &system.System{}, Prints: b.prints, Mistakes: b.mistakesWith}
	if layers := b.stack.Layers; len(layers) > 1 {
		book.Base = layers[len(layers)-2].System
	}
	return reshape.Open(source.Text, book)
}

var errBrokenSettings = errors.New("the book's settings or its system have a mistake, which must be mended first")

// mistakesWith returns the errors that a text would have as the book's system.toml. It reads no chapter.
func (b *Book) mistakesWith(text string) []dsl.Diagnostic {
	var problems report.List
	books := &load.Chain{Open: b.opts.Open, Problems: &problems}
	_ = books.Add(&load.Book{Folder: Overlay(b.folder, map[string]string{systemFile: text}), Name: b.opts.Name}) // any such folder is a book
	system.Build(books.SystemFiles(), load.LanguageOf(books.Books), &problems)
	return lists.Filter(problems.Sorted(), func(d dsl.Diagnostic) bool { return d.File == systemFile && d.Severity == dsl.Error })
}

// prints reports whether some words stand in a chapter or in its path, in any case, and with any signs between them.
func (b *Book) prints(words string) bool {
	slug := spelling.Slug(words)
	return slices.ContainsFunc(b.top.Chapters, func(chapter *outline.Chapter) bool {
		return strings.Contains(spelling.Slug(chapter.Path), slug) || strings.Contains(spelling.Slug(chapter.Source.Text), slug)
	})
}
