package compiler

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/draft"
	"github.com/rulewright/rulewright/compiler/internal/layer"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/overlay"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/textfile"
)

// A Change is what saving a draft or removing an entry does to one file.
type Change struct {
	// File is a slash-separated path in the book's folder.
	File string
	// Before is nil for a new file, and After for one to delete. Whoever writes
	// the change must refuse it if the file no longer holds Before.
	Before, After []byte
}

// ErrStale says that the entry which a draft was made of has changed or gone since.
var ErrStale = errors.New("the entry has been changed in its chapter since it was opened")

// DraftOf returns one of the book's own entries as a form has it. The values are
// as the chapter spells them, with any private comments. An error says why the entry cannot be opened.
func (r *Result) DraftOf(id string) (Draft, error) {
	written, err := r.written(id)
	if err != nil {
		return Draft{}, err
	}
	kind, _, _ := strings.Cut(id, "/")
	return Draft{ID: id, Version: written.Version(), Kind: kind}.with(written.Values), nil
}

func (r *Result) written(id string) (*draft.Written, error) {
	top := layer.Of(r).Top()
	if top == nil || r.Failed() {
		return nil, errBookFailed
	}
	if entry := top.Entry(id); entry != nil {
		return draft.Open(entry, top.Chapters)
	}
	return nil, fmt.Errorf("the book has no entry %q", id)
}

// opened finds the entry that a draft was made of, and the bytes of its file, if both are as they were.
func (r *Result) opened(folder fs.FS, d Draft) (*draft.Written, Change, error) {
	written, err := r.written(d.ID)
	if errors.Is(err, errBookFailed) {
		return nil, Change{}, err
	} else if err != nil || written.Version() != d.Version {
		return nil, Change{}, ErrStale
	}
	data, err := fs.ReadFile(folder, written.Chapter.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, Change{}, err
	}
	if text, _ := dsl.Decode(data); text != written.Chapter.Source.Text {
		return nil, Change{}, ErrStale
	}
	return written, Change{File: written.Chapter.Path, Before: data}, nil
}

func (c Change) compile(folder fs.FS, opts Options) (*Result, error) {
	return Compile(overlay.New(folder, map[string][]byte{c.File: c.After}), opts)
}

// PlanSave returns the change that saves a draft, and checks the whole book as it would then be.
// Folder and opts are those that the result was compiled from. The change is fit to write unless a
// diagnostic is an error. One that is about the rest of the book has no Field.
//
// A new draft becomes a file of its own. One that [Result.DraftOf] gave changes only the values that
// differ, where they stand, and the entry keeps its id. Its Markdown is then the entry as a chapter of its own would have it.
func (r *Result) PlanSave(folder fs.FS, opts Options, d Draft) (*CheckedDraft, Change, error) {
	d = r.restated(d)
	checked, layout, err := r.checkAlone(d)
	switch {
	case err != nil:
		return nil, Change{}, err
	case d.ID != "":
		return r.revise(folder, opts, d, checked)
	case report.HasError(checked.Diagnostics):
		return checked, Change{}, nil
	}
	change := Change{File: checked.File, After: []byte(layout.Titled())}
	after, err := change.compile(folder, opts)
	if err == nil && after.WhyLeftOut(change.File) != "" { // the book may publish only the notes that opt in
		change.After = []byte(optedIn(layout.Titled()))
		after, err = change.compile(folder, opts)
	}
	if err != nil {
		return nil, Change{}, err
	}
	checked.Diagnostics = append(checked.Diagnostics, breakages(after.Diagnostics)...)
	if checked.Saved, err = after.DraftOf(checked.Entry.ID); err != nil && !after.Failed() {
		why := cmp.Or(after.WhyLeftOut(change.File), after.WhyLeftOut(draftFolder))
		return nil, Change{}, fmt.Errorf("%s would be no chapter of this book, since %s: see include and exclude in book.toml", change.File, why)
	}
	return checked, change, nil
}

func optedIn(note string) string {
	rest, hasMatter := strings.CutPrefix(note, "---\n")
	if !hasMatter {
		rest = "---\n\n" + note
	}
	return "---\npublish: true\n" + rest
}

// restated returns a draft whose text has each new value that its entry had from the text.
func (r *Result) restated(d Draft) Draft {
	if d.ID == "" {
		return d
	}
	written, err := r.written(d.ID)
	if err != nil { // which saving will report
		return d
	}
	top, given := layer.Of(r).Top(), d.given()
	kind := top.Entry(d.ID).Kind
	written.Restate(given, func(values map[string]string) (*draft.Layout, *outline.Entry) {
		layout := draft.New(kind, values)
		if entries, _ := refusingReprints(top).Extend(r.freeFile(kind.Name), layout.Markdown, kind); len(entries) > 0 {
			return layout, entries[0]
		}
		return layout, nil
	})
	return d.with(given)
}

func (r *Result) revise(folder fs.FS, opts Options, d Draft, checked *CheckedDraft) (*CheckedDraft, Change, error) {
	written, change, err := r.opened(folder, d)
	if err != nil {
		return nil, Change{}, err
	}
	if !strings.HasPrefix(d.ID, d.Kind+"/") {
		return nil, Change{}, errors.New("an entry cannot change its kind")
	}
	revision := written.Revise(d.given(), checked.Expected)
	if change.After, err = textfile.Rewrite(change.Before, revision.Markdown); err != nil {
		return nil, Change{}, err
	}
	after, err := change.compile(folder, opts)
	if err != nil {
		return nil, Change{}, err
	}
	top := layer.Of(after).Top()
	if top == nil {
		return nil, Change{}, errBookFailed
	}
	own, others := revision.Review(top.System, top.Chapters, after.Diagnostics)
	if entry := revision.Find(top.Chapters); entry != nil && spelling.Slug(entry.Name) != spelling.Slug(written.Values[draft.Name]) {
		_, taken := namesake(layer.Of(r).Top(), entry, d.ID)
		own = append(own, taken...)
	}
	// Links find a renamed entry by an alias, so nobody's text has to change.
	was := written.Values[draft.Name]
	if alias := "Aliases: " + was; d.Name != was && !report.HasError(own) && report.HasError(others) && !strings.Contains(d.Text, alias) {
		d.Text = strings.TrimSpace(alias + "\n\n" + d.Text)
		if aliased, change, err := r.revise(folder, opts, d, checked); err != nil || !report.HasError(aliased.Diagnostics) {
			return aliased, change, err
		}
	}
	checked.File, checked.Entry, checked.Duplicate, checked.Diagnostics = change.File, nil, "", append(own, breakages(others)...)
	if entry := revision.Find(top.Chapters); entry != nil {
		checked.Entry = finishDraft(entry, top.System)
		checked.Saved, _ = after.DraftOf(d.ID) // it fails only where a diagnostic is an error
	}
	return checked, change, nil
}

// PlanRemoval returns the change that takes out the entry that [Result.DraftOf] gave, as [Result.PlanSave]
// does. A file that has nothing else is deleted. It is an error if the book would then not build.
func (r *Result) PlanRemoval(folder fs.FS, opts Options, d Draft) (Change, error) {
	written, change, err := r.opened(folder, d)
	if err != nil {
		return Change{}, err
	}
	rest := written.Removed()
	ours := path.Dir(change.File) == draftFolder && len(written.Chapter.Entries) == 1
	if rest != "" && (!ours || !scaffolding.MatchString(rest)) {
		if change.After, err = textfile.Rewrite(change.Before, rest); err != nil {
			return Change{}, err
		}
	}
	after, err := change.compile(folder, opts)
	if err != nil {
		return Change{}, err
	}
	if broken := breakages(after.Diagnostics); broken != nil {
		return Change{}, errors.New(broken[0].Message)
	}
	if len(layer.Of(after).Top().Entries) != len(layer.Of(r).Top().Entries)-1 {
		return Change{}, fmt.Errorf("other entries would be read differently without it, so it can only be removed in %s", change.File)
	}
	return change, nil
}

// scaffolding matches what a draft's own file has around its entry: a title, headings, and the heads of tables.
var scaffolding = lazy.Regexp(`^(?:---\n(?:publish: true\n)?(?:title: .*\n)?---\n)?(?:#.*\n|\|.*\n[-| ]+\n|\n)*$`)

// breakages returns the errors of a changed book, as said of the change.
func breakages(diagnostics []dsl.Diagnostic) (found []dsl.Diagnostic) {
	const most = 3
	for _, d := range diagnostics {
		if d.Severity == dsl.Error && len(found) < most {
			d.Message = fmt.Sprintf("the book would not build: %s, at %s:%d", d.Message, d.File, d.Line)
			d.Field, d.Hint, d.Replacement, d.Certain = "", "", "", false
			found = append(found, d)
		}
	}
	return found
}
