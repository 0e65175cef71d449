package editor

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
)

// Name returns the name of the entry that a place names, and the range that
// stands for it there. The error says why there is nothing to rename.
func (b *Book) Name(file string, at Position) (string, Range, error) {
	target, span, err := b.renamable(file, at)
	if err != nil {
		return "", Range{}, err
	}
	return target.Entry.Name, rangeOf(b.chapters[file].Source, span), nil
}

func (b *Book) renamable(file string, at Position) (target link.Target, span dsl.Span, err error) {
	switch target, span = b.subject(file, at); {
	case target.Entry == nil || target.ID == "":
		err = errors.New("only an entry can be renamed: put the cursor on its name, or on a link to it")
	case b.chapters[target.Chapter.Path] != target.Chapter:
		err = fmt.Errorf(`%s is an entry of %s, which this book cannot change; an entry with "Replaces: %[1]s" can take its place`,
			target.Title, target.Entry.Meta.Book)
	case target.Entry.At.Span.Start == target.Entry.At.Span.End:
		err = fmt.Errorf(`%s is named by its file: give it a heading or a "title:" first`, target.Title)
	}
	return target, span, err
}

// Rename returns the edits that give an entry another name, in every link,
// quote and reference of the book too, and keep its id. It refuses a name with
// which the book would mean anything else.
func (b *Book) Rename(file string, at Position, name string) ([]Edit, error) {
	target, _, err := b.renamable(file, at)
	if name = letters.OneLine(name); err != nil {
		return nil, err
	} else if name == "" {
		return nil, errors.New("an entry needs a name")
	}
	entry := target.Entry
	edits := []Edit{{b.place(entry.At.Source, entry.At.Span), name}}
	if entry.Rows == nil && entry.StatedID.Text == "" && entry.Replaces.Text == "" && spelling.Slug(name) != spelling.Slug(entry.Name) {
		edits = append(edits, b.addLabel(target.Chapter, entry, "Id: "+entry.ID))
	}
	for _, chapter := range b.top.Chapters {
		edits = append(edits, b.renameUses(chapter, entry, name)...)
		for _, table := range chapter.Tables {
			for cell, row := range table.Entries { // an entry may have a row in several tables
				if at := strings.Index(chapter.Slice(cell), entry.Name); row == entry && at >= 0 && !isNameOf(entry, chapter, cell) {
					span := dsl.Span{Start: cell.Start + at, End: cell.Start + at + len(entry.Name)}
					edits = append(edits, Edit{b.place(chapter.Source, span), name})
				}
			}
		}
	}
	for _, waiver := range b.top.Book.Waivers {
		if spelling.Slug(waiver.Entry.Value) == spelling.Slug(entry.Name) {
			edits = append(edits, Edit{b.place(waiver.Entry.At.Source, waiver.Entry.At.Span), entry.ID})
		}
	}
	if err := b.tryRename(edits, entry, name); err != nil {
		return nil, fmt.Errorf("%s cannot be called %s: %w", entry.Name, report.Quote(name), err)
	}
	return edits, nil
}

func isNameOf(entry *outline.Entry, chapter *outline.Chapter, cell dsl.Span) bool {
	return entry.At.Source == chapter.Source && holds(cell, entry.At.Span.Start)
}

// renameUses changes the uses that spell an entry's name. Those by its id, an alias or its file still hold.
func (b *Book) renameUses(chapter *outline.Chapter, entry *outline.Entry, name string) (edits []Edit) {
	old := spelling.Slug(entry.Name)
	for _, use := range b.top.Uses(chapter) {
		if use.Target.Entry != entry {
			continue
		}
		span, text := use.Name, name
		written := chapter.Slice(span)
		// An anchor may have the rest of the head after the name.
		if hash := strings.LastIndexByte(written, '#'); hash >= 0 && strings.HasPrefix(spelling.Slug(written[hash:]), old) {
			if span.Start += hash + 1; use.Mark.Kind == dialect.MarkAddress {
				text = spelling.Slug(name)
			}
		} else if use.Mark.Kind == dialect.MarkAddress || spelling.Slug(written) != old {
			continue
		}
		edits = append(edits, Edit{b.place(chapter.Source, span), text})
	}
	return edits
}

// tryRename compiles the book with the edits, and says what they would break.
func (b *Book) tryRename(edits []Edit, entry *outline.Entry, name string) error {
	after, err := b.edited(edits)
	if err != nil {
		return err
	}
	counts := map[string]int{}
	for _, d := range b.Result.Diagnostics {
		counts[d.Code]++
	}
	var renamed *outline.Entry
	if after.top != nil {
		renamed = after.top.Entry(entry.ID)
	}
	if renamed == nil && entry.Rows != nil {
		return fmt.Errorf(`a row keeps its id only in a column "Id": add one, with %s in this row`, entry.ID)
	} else if renamed == nil || renamed.Name != dialect.Plain(name) {
		return errors.New("it would not be read as that")
	}
	for _, d := range after.Result.Diagnostics {
		if counts[d.Code]--; counts[d.Code] < 0 {
			return fmt.Errorf("at %s:%d, %s", d.File, d.Line, d.Message)
		}
	}
	for other := range after.Result.Book.All() {
		if other.ID != entry.ID && other.Kind() == entry.Kind.Name && spelling.Fold(other.Name) == spelling.Fold(renamed.Name) {
			return fmt.Errorf("%s has that name", other.ID)
		}
	}
	return nil
}
