// Package load opens a book and the books that it builds on, and reads their
// files within the stated limits.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/migrate"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Book is a folder, and what its book.toml says.
type Book struct {
	Folder fs.FS
	// Name is what the opener calls it. Prefix stands before its files in diagnostics.
	Name, Prefix                         string
	Title, Description, Accent, Language string
	Identity                             Identity
	// System is its own system.toml, or nil.
	System *settings.Block
	// Migrations are the edits that would bring that file up to date.
	Migrations []dsl.Diagnostic
	Waivers    []Waiver
	// Previous is the path to its earlier edition.
	Previous settings.Text
	// Synonyms has what the book says for each word that readers may search for.
	Synonyms map[string][]string
	// Tag is the language that it is in: its own, or its bases'.
	Tag string
	// Words has its own words for ours, by the English text.
	Words map[string][]string
	// Only, if there, is its one chapter. SystemOnly says that its chapters are not wanted.
	Only       string
	SystemOnly bool
	// Gameless says that it neither names a game nor describes one.
	Gameless bool
	// AsNotes says that its chapters were written for another tool, as a gameless book's are taken to be.
	AsNotes bool
	// KeepSecrets says that this is the game master's copy.
	KeepSecrets bool
	// Unchanged, if there, gives the text of a note that need not be read again, or nil.
	Unchanged func(path string) *dsl.Source

	privacy
	contents []contentsItem
	severity *settings.Block
	// open is [Chain.Open].
	open func(from, ref string) (fs.FS, string, error)
}

// A Waiver is a [[waive]] block.
type Waiver struct{ Entry, Rule, Reason settings.Text }

// A Chain is a book with its bases.
type Chain struct {
	// Open returns the book that a name means to the book called from.
	Open     func(from, ref string) (fs.FS, string, error)
	Problems *report.List
	// KeepSecrets says that the game master's copy is wanted.
	KeepSecrets bool
	// Books has the root first. Incomplete says that a file which all chapters
	// depend on could not be read.
	Books      []*Book
	Incomplete bool
}

const maxBases = 32

// Add reads a book's settings, and puts it in the chain after its bases.
func (s *Chain) Add(book *Book) error {
	s.Books, book.KeepSecrets, book.open = slices.Insert(s.Books, 0, book), s.KeepSecrets, s.Open
	config, hasConfig := s.settings(book, "book.toml")
	own, hasSystem := s.settings(book, "system.toml")
	book.System, book.AsNotes = own, own != nil && own.Flag("notes")
	if !hasConfig && !hasSystem && (book.SystemOnly || !book.hasNotes()) {
		return notABook(book)
	}
	book.Gameless = !hasSystem
	if config == nil {
		return nil
	}
	config.Remove(tool.MdBookTables...)
	config.Fit(settings.Book)
	book.Gameless = !hasSystem && config.Value("extends") == nil && config.Value("system") == nil
	if book.Gameless && book.SystemOnly {
		return notABook(book)
	}
	if !book.Gameless && !book.AsNotes || config.Value("title") != nil {
		book.Title = strings.TrimSpace(config.Need("a book", "title").Value)
	}
	book.Description, book.severity = config.Text("description").Value, config.Pairs("severity")
	book.privacy, book.contents = readPrivacy(config, s.Problems), readContents(config, s.Problems)
	book.Previous = config.Text("previous")
	book.Identity = s.identity(config)
	s.appearance(book, config)
	s.synonyms(book, config.Pairs("synonyms"))
	s.words(book, config.Pairs("words"))
	for _, block := range config.Blocks("waive") {
		block.Fit(settings.Waiver)
		waiver := Waiver{block.Need("a waiver", "entry"), block.Need("a waiver", "rule"), block.Need("a waiver", "reason")}
		if waiver.Entry.Given() && waiver.Rule.Given() && waiver.Reason.Given() {
			book.Waivers = append(book.Waivers, waiver)
		}
	}
	before := len(*s.Problems)
	extends, system := config.Text("extends"), config.Text("system")
	switch {
	case extends.Given() && system.Given():
		s.Problems.Add(report.BadSetting, config.Key("system"), "a book either extends another or takes its system alone").
			Advise("keep one of the two lines")
	case extends.Given() || system.Given():
		s.AddBase(book, cmp.Or(extends, system), book.SystemOnly || system.Given())
		return nil
	}
	s.Incomplete = s.Incomplete || len(*s.Problems) > before
	return nil
}

// SystemFiles returns the books' system.toml files as today's program reads them, without what a later book's contradicts.
func (s *Chain) SystemFiles() []*settings.Block {
	var files []system.File
	for _, book := range s.Books {
		if book.System != nil {
			book.Migrations = migrate.System(book.System)
			files = append(files, system.File{Block: book.System, HasEntries: !book.SystemOnly})
		}
	}
	extending := system.Override(files)
	if own := s.Books[len(s.Books)-1]; own.System != nil {
		own.Migrations = append(own.Migrations, migrate.Extends(own.System, extending)...)
	}
	return lists.Map(files, func(file system.File) *settings.Block { return file.Block })
}

func notABook(book *Book) error {
	if book.SystemOnly {
		return fmt.Errorf("%s describes no game: it has no system.toml", book.Name)
	}
	return fmt.Errorf("%s has no book.toml and no .md file, so it is not a book", cmp.Or(book.Name, "this folder"))
}

// AddBase opens the book that another names, and adds it.
func (s *Chain) AddBase(book *Book, ref settings.Text, systemOnly bool) {
	if err := s.openBase(book, ref.Value, systemOnly); err != nil {
		s.Incomplete = true
		s.Problems.Add(report.BadBase, ref.At, "%s cannot be built on: %v", report.Quote(ref.Value), err).
			Advise("%s", report.HintFor(err, "name a bundled book, or give the path from this book's folder to another's"))
	}
}

func (s *Chain) openBase(book *Book, ref string, systemOnly bool) error {
	if s.Open == nil {
		return errors.New("no other books can be opened here")
	}
	folder, name, err := s.Open(book.Name, ref)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(s.Books, func(b *Book) bool { return b.Name == name && b.Only == "" }); i >= 0 {
		var cycle []string
		for _, member := range slices.Backward(s.Books[:i+1]) {
			cycle = append(cycle, cmp.Or(member.Title, member.Name))
		}
		return fmt.Errorf("that would make a cycle, in which %s extends %s", strings.Join(cycle, " extends "), cycle[0])
	}
	if len(s.Books) > maxBases {
		return report.Errorf("join some of the bases into one book", "that would make more bases than the limit of %d", maxBases)
	}
	return s.Add(&Book{Folder: folder, Name: name, Prefix: name, SystemOnly: systemOnly})
}

// settings reads a TOML file, and says whether it is there.
func (s *Chain) settings(book *Book, name string) (*settings.Block, bool) {
	if _, err := fs.Lstat(book.Folder, name); errors.Is(err, fs.ErrNotExist) {
		return nil, false
	}
	var block *settings.Block
	if source := book.source(name, maxSettingsBytes, s.Problems); source != nil {
		block = settings.Parse(source, s.Problems)
	}
	s.Incomplete = s.Incomplete || block == nil
	return block, true
}

var colour = lazy.Regexp(`^#?([0-9a-f]{3}|[0-9a-f]{6})$`)

func (s *Chain) appearance(book *Book, config *settings.Block) {
	if accent := config.Text("accent"); accent.Given() {
		match := colour.FindStringSubmatch(strings.ToLower(accent.Value))
		switch {
		case match == nil:
			s.Problems.Add(report.BadSetting, accent.At, "%s is not a colour", report.Quote(accent.Value)).
				Advise(`write its red, green and blue in hexadecimal, as in "#2f6b4f"`)
		case len(match[1]) == 3:
			c := match[1]
			book.Accent = string([]byte{'#', c[0], c[0], c[1], c[1], c[2], c[2]})
		default:
			book.Accent = "#" + match[1]
		}
	}
	if stated := config.Text("language"); stated.Given() {
		tag, err := language.Parse(stated.Value)
		if book.Language = tag.String(); err != nil {
			s.Problems.Add(report.BadSetting, stated.At, "%s is not a language's code", report.Quote(stated.Value)).
				Advise(`write one such as "en", "de" or "pt-BR"`)
		}
	}
}

func (s *Chain) synonyms(book *Book, pairs *settings.Block) {
	book.Synonyms = map[string][]string{}
	for _, typed := range pairs.Keys() {
		if slices.Contains([]string{"extends", "system", "include", "exclude", "publish", "contents", "previous"}, typed) {
			s.Problems.Add(report.BadSetting, pairs.Key(typed), "below [synonyms], %s is read as a word to search for", typed).
				Advise("move this line above the first line in brackets, or write the word with a capital")
		} else if said := pairs.Strings(typed); said != nil {
			book.Synonyms[typed] = said
		}
	}
}

// Loose returns the book of one chapter that has no book.toml.
func Loose(folder fs.FS, name, file string) *Book {
	return &Book{Folder: folder, Name: name, Only: file, Title: titleOf(strings.TrimSuffix(path.Base(file), path.Ext(file)))}
}

// FolderTitle returns the title that the book's folder gives it.
func (b *Book) FolderTitle() string {
	return cmp.Or(titleOf(strings.Trim(b.Name[strings.LastIndexAny(b.Name, `/\`)+1:], ".")), "Rulebook")
}

func titleOf(name string) string { return dialect.Plain(spelling.Title(strings.ToValidUTF8(name, ""))) }
