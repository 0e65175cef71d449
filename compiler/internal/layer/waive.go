package layer

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/check"
	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
)

// stated has the waivers of book.toml files, by the entry or table they are
// for, or by the id of a chapter or of a system's table.
type stated map[any][]*outline.Waiver

// Stated returns a function that gives an entry's waivers in the book.toml files.
func (s Stack) Stated() func(*outline.Entry) []*outline.Waiver {
	waivers := s.stated(new(report.List))
	return func(entry *outline.Entry) []*outline.Waiver { return waivers[entry] }
}

func (s Stack) stated(problems *report.List) stated {
	waivers := stated{}
	for _, layer := range s.Layers {
		for _, waiver := range layer.Book.Waivers {
			if subject := layer.subject(waiver, problems); subject != nil {
				rule := outline.Stated{Text: waiver.Rule.Value, At: waiver.Rule.At}
				waivers[subject] = append(waivers[subject], outline.NewWaiver(layer.System, rule, waiver.Reason.Value, problems))
			}
		}
	}
	return waivers
}

// waive adds to problems all that the layers found and no waiver excuses.
func (s Stack) waive(problems *report.List) {
	layers, waivers := s.Layers, s.stated(problems)
	for _, layer := range layers {
		layer.collect(waivers, problems)
	}
	if len(layers) == 0 {
		return
	}
	top := layers[len(layers)-1]
	for _, table := range top.System.Tables {
		var found report.List
		check.SystemTable(top.System, table, &found, problems)
		*problems = append(*problems, top.Book.Severities.Apply(check.Waive(found, waivers[table.ID], table.Title))...)
	}
}

// subject returns what a waiver of book.toml is for, or nil.
func (l *Layer) subject(waiver load.Waiver, problems *report.List) any {
	id := waiver.Entry.Value
	switch {
	case l.Entry(id) != nil:
		return l.Entry(id)
	case l.Table(id) != nil:
		return l.Table(id)
	case l.System.Table(id) != nil, l.Section(id) != nil && !strings.Contains(id, "#"):
		return id
	case l.Book.SystemOnly || l.partial || l.Hides(id, ""):
		return nil
	}
	if entry := l.Named(outline.Stated{Text: id, At: waiver.Entry.At}, problems); entry != nil {
		return entry
	}
	return nil
}

// collect adds the book's problems that its waivers and the stated ones do not excuse. It adds copies, since a revision shares chapters.
func (l *Layer) collect(waivers stated, problems *report.List) {
	var found report.List
	told := rawMarks{}
	for _, chapter := range l.Chapters {
		first := chapter.Sections[0]
		found = append(found, check.Waive(slices.DeleteFunc(chapter.Problems.Clone(), told.repeats), waivers[first.ID], first.Title)...)
		for _, table := range chapter.Tables {
			found = append(found, check.Waive(table.Problems.Clone(), waivers[table], "the table "+table.ID)...)
		}
		for _, entry := range chapter.Entries {
			for _, problem := range check.Waive(l.ProblemsOf(entry), slices.Concat(entry.Waivers, waivers[entry]), entry.Name) {
				problem.Entry, found = entry.Name, append(found, problem)
			}
		}
	}
	*problems = append(*problems, slices.DeleteFunc(l.Book.Severities.Apply(found), func(problem *report.Problem) bool {
		return l.partial && (problem.Code == report.BrokenLink.Name || problem.Code == report.BadQuote.Name)
	})...)
}

// rawMarks leaves a book one warning for each sort of mark that is not understood, however many notes have it.
type rawMarks map[string]bool

func (told rawMarks) repeats(problem *report.Problem) bool {
	repeated := told[problem.Message]
	if problem.Code == dialect.RawMarkCode {
		told[problem.Message] = true
	}
	return repeated
}
