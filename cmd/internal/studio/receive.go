package studio

// A chapter that comes as a file, such as an entry that a player shared, may be a correction of what the book has.

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulewright/rulewright/cmd/internal/workshop"
	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/schema"
)

// A correction names what a received chapter would replace, and the file that would then have its text.
type correction struct {
	Replaces string `json:"replaces"`
	File     string `json:"file"`
	// Secret says that what is replaced is hidden from players, as what replaces it may not be.
	Secret bool `json:"secret"`
}

// receive gives the changes with which a chapter replaces what the book has of it, or no value if the book has nothing of it.
// The request's text is the name that the chapter came with, and its file a name that is free.
func (s *Session) receive(book *edition, r Request) (Reply, error) {
	data := r.Given[r.File]
	onlyIt := Files{r.File: data}
	for _, chapter := range ownChapters(book.Book) {
		onlyIt[chapter.File] = nil
	}
	alone, err := s.with(onlyIt)
	if err != nil {
		return Reply{}, err
	}
	received := ownEntries(alone)
	twins := lists.Filter(ownEntries(book.Book), func(old *schema.Entry) bool {
		return slices.ContainsFunc(received, func(e *schema.Entry) bool { return e.ID == old.ID || e.Kind() == old.Kind() && e.Name == old.Name })
	})
	found := correction{File: r.File}
	for _, chapter := range ownChapters(book.Book) {
		if hasOnly(book.Book, chapter, twins) {
			found.File = chapter.File
		} else if sameName(chapter.File, r.Text) && !hasOnly(alone, chapterOf(alone, r.File), received) {
			found = correction{Replaces: "the chapter " + chapter.Title, File: chapter.File}
			break
		}
	}
	if found.Replaces == "" && len(twins) == 0 {
		return Reply{}, nil
	} else if found.Replaces == "" {
		found.Replaces = entriesNamed(lists.Map(twins, func(entry *schema.Entry) string { return entry.Name }))
	}

	var cuts []editor.Edit
	for _, twin := range twins {
		if file := twin.Location.File; file != found.File {
			cuts = append(cuts, cutsOf(twin, book.Outline(file))...)
		}
	}
	changes := Files{found.File: data}
	if err := s.apply(changes, book.Book, cuts); err != nil {
		return Reply{}, err
	}
	if len(twins) == 1 && len(received) == 1 && hasOnly(alone, chapterOf(alone, r.File), received) {
		if inPlace := s.correctInPlace(book, alone, changes, twins[0], received[0]); inPlace != nil {
			found.File = twins[0].Location.File
			return Reply{found, inPlace}, nil
		}
	}
	found.Secret, err = s.isSecret(found.File, twins)
	return Reply{found, changes}, err
}

// isSecret reports whether the players' copy lacks a file of the book, or any of some entries.
func (s *Session) isSecret(file string, entries []*schema.Entry) (bool, error) {
	folder := memfs.New(s.files)
	options := s.options(folder)
	options.Secrets = false
	players, err := editor.Open(folder, options)
	if err != nil {
		return false, err
	}
	shown := lists.Map(ownEntries(players), func(entry *schema.Entry) string { return entry.ID })
	isHidden := func(entry *schema.Entry) bool { return !slices.Contains(shown, entry.ID) }
	return s.files[file] != nil && !players.Has(file) || slices.ContainsFunc(entries, isHidden), nil
}

func ownEntries(book *editor.Book) []*schema.Entry {
	model := book.Result.Book
	return lists.Filter(slices.Collect(model.All()), func(entry *schema.Entry) bool { return workshop.IsOwn(model, entry) })
}

func sameName(file, name string) bool {
	return strings.EqualFold(norm.NFC.String(file), norm.NFC.String(path.Base(name)))
}

// hasOnly reports whether a chapter has some of these entries, and nothing else but headings and their tables.
func hasOnly(book *editor.Book, chapter schema.Chapter, entries []*schema.Entry) bool {
	isHere := func(entry *schema.Entry) bool { return entry.Location.File == chapter.File }
	hasProse := func(section schema.Section) bool {
		return slices.ContainsFunc(strings.Split(section.Text, "\n"), func(line string) bool { return line != "" && line[0] != '|' })
	}
	here := len(lists.Filter(entries, isHere))
	return here > 0 && here == len(lists.Filter(ownEntries(book), isHere)) && !slices.ContainsFunc(chapter.Sections, hasProse)
}

// cutsOf returns the edit that takes an entry's lines out of its chapter, but not those of any entry under it.
func cutsOf(entry *schema.Entry, outline []editor.Symbol) (cuts []editor.Edit) {
	for _, symbol := range outline {
		if symbol.Sort == editor.SortEntry && symbol.Name == entry.Name && symbol.Range.Start.Line+1 == entry.Location.Line {
			lines := editor.Range{Start: editor.Position{Line: symbol.Whole.Start.Line}, End: editor.Position{Line: symbol.Whole.End.Line + 1}}
			if symbol.Children != nil {
				lines.End.Line = symbol.Children[0].Whole.Start.Line
			}
			cuts = append(cuts, editor.Edit{Place: editor.Place{File: symbol.File, Range: lines}})
		}
		cuts = append(cuts, cutsOf(entry, symbol.Children)...)
	}
	return cuts
}

// correctInPlace gives an entry, where it stands, the values of its correction. It returns nil if it cannot.
// Those are read from the correction alone or, if that needs the rest of the book, from the book after some changes.
func (s *Session) correctInPlace(book *edition, alone *editor.Book, changes Files, old, corrected *schema.Entry) Files {
	draft, err := alone.Result.DraftOf(corrected.ID)
	if err != nil {
		if after, unread := s.with(changes); unread == nil {
			draft, err = after.Result.DraftOf(corrected.ID)
		}
	}
	was, closed := book.Result.DraftOf(old.ID)
	if err != nil || closed != nil {
		return nil
	}
	draft.ID, draft.Version = was.ID, was.Version
	inPlace, _ := s.save(book, draft) // nil with an error
	return inPlace
}
