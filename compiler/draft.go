package compiler

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/draft"
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/schema"
)

// A Draft is an entry given field by field, as a form gives it.
type Draft struct {
	Kind, Name string
	// Text is Markdown, as a chapter has it.
	Text string
	// Values has the fields by name, each as a writer would type it: a list has
	// ";" between its items, a flag is "yes" or "no", and parts are paragraphs that
	// each start with a name in bold. An empty one is left to the game's rules.
	Values map[string]string
	// ID and Version are those of the entry that [Result.DraftOf] made the draft of. A new draft has neither.
	ID, Version string
}

func (d Draft) given() map[string]string {
	given := map[string]string{draft.Name: d.Name, draft.Text: d.Text}
	maps.Copy(given, d.Values)
	return given
}

// with returns the draft with the values that [Draft.given] would give.
func (d Draft) with(given map[string]string) Draft {
	d.Name, d.Text, d.Values = given[draft.Name], given[draft.Text], maps.Clone(given)
	delete(d.Values, draft.Name)
	delete(d.Values, draft.Text)
	return d
}

// A CheckedDraft is a [Draft] set as Markdown and checked against a book.
type CheckedDraft struct {
	// Markdown is a chapter that holds the entry alone, and File a path for it
	// that no chapter of the book has.
	File, Markdown string
	// Entry is what the chapter compiles to. It is nil while too little is given
	// to read one, and then there is an error among the diagnostics.
	Entry *schema.Entry
	// Expected has the values that the game's rules and derived fields give, in
	// the form of [Draft.Values]. Those that the draft left empty are in the entry.
	Expected map[string]string
	// Diagnostics point into Markdown. The Field of one may also be "name" or "text".
	Diagnostics []dsl.Diagnostic
	// Duplicate is the id of the book's own entry that is in a new draft's way, if one is.
	Duplicate string
	// Saved is what [Result.DraftOf] will give once the change that [Result.PlanSave] returned is written.
	Saved Draft
}

// CheckDraft checks a draft as one more chapter of the book, which does not change.
// It is quick enough to follow typing, and safe for concurrent use. What is
// wrong with the entry is in what it returns; an error means that the game has no
// such kind or field, or that the book has errors.
func (r *Result) CheckDraft(d Draft) (*CheckedDraft, error) {
	checked, _, err := r.checkAlone(d)
	return checked, err
}

var errBookFailed = errors.New("a draft cannot be checked against a book that has errors")

func (r *Result) checkAlone(d Draft) (*CheckedDraft, *draft.Layout, error) {
	top := layer.Of(r).Top()
	if top == nil || r.Failed() {
		return nil, nil, errBookFailed
	}
	kind := top.System.Kind(d.Kind)
	if kind == nil {
		return nil, nil, fmt.Errorf("this game has no kind of entry %q", d.Kind)
	}
	for _, name := range slices.Sorted(maps.Keys(d.Values)) {
		if kind.Field(name) == nil {
			return nil, nil, fmt.Errorf("the kind %s has no field %q", kind.Name, name)
		}
	}
	top = refusingReprints(top)
	layout := draft.New(kind, d.given())
	checked := &CheckedDraft{File: r.freeFile(cmp.Or(layout.Slug(), kind.Name)), Expected: map[string]string{}}

	// Half an entry may look like one of another kind, so only its own is sought.
	// One value that the rules fill in may lead to the next.
	var entries []*outline.Entry
	for again := true; again; again = len(entries) > 0 && layout.Fill(entries[0]) {
		if entries, checked.Diagnostics = top.Extend(checked.File, layout.Markdown, kind); len(entries) > 0 {
			checked.Entry = finishDraft(entries[0], top.System)
		} else {
			checked.Entry = nil
		}
	}
	checked.Markdown, checked.Diagnostics = layout.Markdown, layout.Review(top.System, checked.File, entries, checked.Diagnostics)
	if len(entries) == 0 {
		return checked, layout, nil
	}
	checked.Expected = draft.Expected(entries[0])
	checked.Duplicate, checked.Diagnostics = duplicateOf(top, entries[0], checked.Diagnostics)
	if entry := entries[0]; !report.HasError(checked.Diagnostics) && d.ID == "" && entry.StatedID.Text == "" {
		var taken []dsl.Diagnostic
		checked.Duplicate, taken = namesake(top, entry, entry.ID)
		checked.Diagnostics = append(checked.Diagnostics, taken...)
	}
	if !report.HasError(checked.Diagnostics) {
		checked.Diagnostics = append(checked.Diagnostics, readAsOtherKind(top, checked.File, layout, kind)...)
	}
	return checked, layout, nil
}

// refusingReprints returns a layer in which a second entry of one id is an error. Where it is a warning, that one is read as text.
func refusingReprints(top *layer.Layer) *layer.Layer {
	strict := *top
	strict.Book.Severities = load.Severities{}
	maps.Copy(strict.Book.Severities, top.Book.Severities)
	strict.Book.Severities[report.Duplicate.Name] = dsl.Error
	return &strict
}

// finishDraft gives an entry that could not be given an id, which has been reported, one that at least names its kind.
func finishDraft(entry *outline.Entry, game *system.System) *schema.Entry {
	entry.ID = cmp.Or(entry.ID, entry.Kind.Name+"/")
	return finish(entry, game, nil, nil)
}

// duplicateOf finds the book's own entry that a draft has the id of, or would replace. A draft is
// checked as if the book were its base, but it is saved into the book, where it can replace nothing of the book's own.
func duplicateOf(top *layer.Layer, entry *outline.Entry, diagnostics []dsl.Diagnostic) (string, []dsl.Diagnostic) {
	id := entry.ID
	if entry.Meta.Replaces == "" {
		id = entry.Kind.Name + "/" + spelling.Slug(entry.Name)
	}
	other := top.Entry(id)
	if other == nil || other.ID != entry.ID && entry.ID != entry.Kind.Name+"/" || !slices.Contains(top.Entries, other) {
		return "", diagnostics
	}
	if at := entry.Replaces.At; entry.Meta.Replaces != "" {
		d := at.Source.Diagnostic(at.Span, dsl.Error, report.Duplicate.Name, other.Name+" is this book's own, so it cannot be replaced")
		d.Field, d.Hint = draft.Text, "open that entry to change it"
		return id, append(diagnostics, d)
	}
	for i, d := range diagnostics {
		if d.Code == report.Duplicate.Name {
			diagnostics[i].Hint = "choose another name, or open that entry to change it"
		}
	}
	return id, diagnostics
}

// namesake reports an entry of the same kind, but for the one with an id, that answers to an entry's name: links would
// pass from one to the other. It also returns that entry's id, if it is the book's own.
func namesake(top *layer.Layer, entry *outline.Entry, id string) (string, []dsl.Diagnostic) {
	slug := spelling.Slug(entry.Name)
	isIt := func(name string) bool { return spelling.Slug(name) == slug }
	for _, other := range top.All() {
		if other.ID == id || other.Kind.Name != entry.Kind.Name {
			continue
		}
		known := ""
		if !isIt(other.Name) {
			if other.ID != other.Kind.Name+"/"+slug && !slices.ContainsFunc(other.Meta.Aliases, isIt) {
				continue
			}
			known = ", which is also known by this name"
		}
		message := fmt.Sprintf("%s already has a %s %s%s", other.Meta.Book, other.Kind.Name, report.Quote(other.Name), known)
		d := entry.At.Source.Diagnostic(entry.At.Span, dsl.Error, report.Duplicate.Name, message)
		if d.Field, d.Hint = draft.Name, "choose another name"; slices.Contains(top.Entries, other) {
			return other.ID, []dsl.Diagnostic{d}
		}
		return "", []dsl.Diagnostic{d}
	}
	return "", nil
}

// readAsOtherKind reports a sound draft that a build, which seeks every kind, would read otherwise.
func readAsOtherKind(top *layer.Layer, file string, layout *draft.Layout, kind *system.Kind) []dsl.Diagnostic {
	entries, diagnostics := top.Extend(file, layout.Markdown, top.System.Kinds...)
	if len(entries) == 1 && entries[0].Kind == kind {
		return slices.DeleteFunc(diagnostics, func(d dsl.Diagnostic) bool { return d.Severity != dsl.Error })
	}
	return layout.Mistaken(file, entries)
}

// draftFolder holds the saved drafts, a file each.
const draftFolder = "workshop"

// freeFile numbers a slug until no chapter has its file or its id.
func (r *Result) freeFile(slug string) string {
	taken := map[string]bool{}
	for _, chapter := range r.Book.Chapters {
		taken[strings.ToLower(chapter.File)], taken[chapter.ID] = true, true
	}
	for n, free := 2, slug; ; n, free = n+1, fmt.Sprintf("%s-%d", slug, n) {
		if file := draftFolder + "/" + spelling.FileName(free) + ".md"; !taken[file] && !taken["chapter/"+free] {
			return file
		}
	}
}
