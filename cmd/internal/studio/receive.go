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
	"github.com/rulewright/rulewright/schema"
)

// A correction names what a received chapter would replace, and the file that would then have its text.
type correction struct {
	Replaces string `json:"replaces"`
	File     string `json:"file"`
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
			found = correction{"the chapter " + chapter.Title, chapter.File}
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
	if found.File == r.File && len(received) == 1 && hasOnly(alone, chapterOf(alone, r.File), received) {
		if inPlace := s.correctInPlace(book, changes, twins[0], received[0]); inPlace != nil {
			found.File, changes = twins[0].Location.File, inPlace
		}
	}
	return Reply{found, changes}, nil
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

// correctInPlace gives an entry, where it stands, the values that it would have after some changes. It returns nil if it cannot.
func (s *Session) correctInPlace(book *edition, changes Files, old, corrected *schema.Entry) Files {
	after, err := s.with(changes)
	if err != nil {
		return nil
	}
	was, err := book.Result.DraftOf(old.ID)
	if err != nil {
		return nil
	}
	draft, err := after.Result.DraftOf(corrected.ID)
	if err != nil {
		return nil
	}
	draft.ID, draft.Version = was.ID, was.Version
	inPlace, _ := s.save(book, draft) // nil with an error
	return inPlace
}
