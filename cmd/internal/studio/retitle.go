package studio

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/cmd/internal/diagnostics"
	"github.com/rulewright/rulewright/compiler"
	"github.com/rulewright/rulewright/compiler/editor"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/memfs"
	"github.com/rulewright/rulewright/schema"
)

var (
	titleLine  = lazy.Regexp(`(?m)^title:.*`)
	topHeading = lazy.Regexp(`(?m)^(# .*|.+\n=+ *$)`)
)

// retitle changes a chapter's title wherever it is written, and in the links that need it. Its file keeps
// its name, and so its address. The value says what the book would lose by that, or is "".
func (s *Session) retitle(before *edition, r Request) (Reply, error) {
	title := strings.Join(strings.Fields(r.Text), " ")
	if draft, err := before.Result.DraftOf(chapterOf(before.Book, r.File).Entry); err == nil { // the title is an entry's name
		draft.Name = title
		changes, err := s.save(before, draft)
		return Reply{"", changes}, err
	}
	for _, headed := range []func(body string) string{
		func(body string) string { return replaceFirst(body, topHeading, heading(title)) },
		func(body string) string { return string(opening(title)) + body },
	} {
		text, err := s.rewrite(r.File, func(front, body string) string {
			return replaceFirst(front, titleLine, "title: "+strconv.Quote(title)) + headed(body)
		})
		if err != nil {
			return Reply{}, err
		}
		changes := Files{r.File: text}
		book, err := s.with(changes)
		if err != nil {
			return Reply{}, err
		} else if chapterOf(book, r.File).Title != title {
			continue
		}
		if err := s.apply(changes, book, book.Relink(before.Book)); err != nil {
			return Reply{}, err
		}
		if book, err = s.with(changes); err != nil {
			return Reply{}, err
		}
		return Reply{losses(before.Result, book.Result), changes}, nil
	}
	return Reply{}, errors.New("this chapter cannot be given that title here: change the title in its text")
}

// chapterOf returns the zero chapter for a file that is none.
func chapterOf(book *editor.Book, file string) schema.Chapter {
	own := ownChapters(book)
	if i := slices.IndexFunc(own, func(c schema.Chapter) bool { return c.File == file }); i >= 0 {
		return own[i]
	}
	return schema.Chapter{}
}

// save returns the change that gives an entry a draft's values, as the workshop would make it.
func (s *Session) save(book *edition, draft compiler.Draft) (Files, error) {
	folder := memfs.New(s.files)
	checked, change, err := book.Result.PlanSave(folder, s.options(folder), draft)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(checked.Diagnostics, func(d dsl.Diagnostic) bool { return d.Severity == dsl.Error }); i >= 0 {
		return nil, errors.New(checked.Diagnostics[i].Message)
	}
	return Files{change.File: change.After}, nil
}

func replaceFirst(text string, pattern lazy.Pattern, with string) string {
	if at := pattern.FindStringIndex(text); at != nil {
		return text[:at[0]] + with + text[at[1]:]
	}
	return text
}

// losses says what a change of title costs, since a game may find its entries, or their values, by the headings above them.
func losses(before, after *compiler.Result) string {
	now := map[string]*schema.Entry{}
	for entry := range after.Book.All() {
		now[entry.ID] = entry
	}
	var gone, poorer, said []string
	for entry := range before.Book.All() {
		if kept := now[entry.ID]; kept == nil {
			gone = append(gone, entry.Name)
		} else if len(kept.Fields) < len(entry.Fields) {
			poorer = append(poorer, entry.Name)
		}
	}
	if gone != nil {
		said = append(said, fmt.Sprintf("The book would lose %s, which it finds by this title. The text would stay.", entriesNamed(gone)))
	}
	if poorer != nil {
		said = append(said, fmt.Sprintf("This title gives a value to %s, which would be lost.", entriesNamed(poorer)))
	}
	if len(after.Diagnostics) > len(before.Diagnostics) || after.Failed() && !before.Failed() {
		said = append(said, fmt.Sprintf("The book would have %s.", diagnostics.Tally(after.Diagnostics)))
	}
	return strings.Join(said, "\n")
}

// entriesNamed gives "the entry Ash", or "4 entries (Ash, Elm, Fir, …)".
func entriesNamed(names []string) string {
	const most = 3
	if len(names) == 1 {
		return "the entry " + names[0]
	}
	listed := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		listed += ", …"
	}
	return fmt.Sprintf("%d entries (%s)", len(names), listed)
}
