package imported

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/rulewright/rulewright/cmd/internal/safefile"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
)

// Options are the writer's answers about a next draft.
type Options struct {
	// Dir is what messages call the book's folder.
	Dir string
	// Choices settle the conflicts in their order, and Prefer settles those that are left.
	Choices []Choice
	Prefer  Choice
	// Rewritten takes a draft that would get [ErrUnrelated].
	Rewritten bool
	// Rearranged says that a record of format 1 cannot show whether the writer set the order, as in the studio's books.
	Rearranged bool
}

// A Plan is what taking in a next draft would do.
type Plan struct {
	// Conflicts are those that have no choice. If there are any, the plan has nothing else.
	Conflicts []Conflict
	Changes   []safefile.Change
	// Moved has the new names of chapters, by the old.
	Moved map[string]string
	// Lines says what becomes of each file.
	Lines []string
}

type planner struct {
	Plan
	Options
	// texts has the book's chapters and settings as they are, and next has them as they will be.
	texts, next map[string][]byte
}

// NewPlan merges the files of an import into a book's folder, in memory.
func NewPlan(folder fs.FS, files map[string][]byte, opts Options) (*Plan, error) {
	earlier, recordWas, err := readRecord(folder, opts.Dir)
	if err != nil {
		return nil, err
	}
	p := &planner{Plan: Plan{Moved: map[string]string{}}, Options: opts, next: map[string][]byte{}}
	if p.texts, err = readTexts(folder); err != nil {
		return nil, err
	}
	chapters := gather(earlier, p.texts, files)
	if !opts.Rewritten && !isNextDraft(chapters) {
		return nil, ErrUnrelated
	}
	if err := errors.Join(lists.Map(chapters, (*chapter).prepare)...); err != nil {
		return nil, err
	}
	followMoves(chapters)
	for _, c := range chapters {
		c.data = p.content(c)
	}
	if p.Conflicts != nil {
		return &p.Plan, nil
	}
	dropCopies(chapters)
	name(chapters, opts.Rearranged && !slices.ContainsFunc(earlier, func(r recorded) bool { return r.Paragraphs != "" }))
	names, err := p.place(chapters)
	if err == nil {
		err = p.pictures(folder, earlier, files)
	}
	// Nothing is removed until all is written, and the record is last, so that a run that is killed loses nothing.
	for _, name := range slices.Sorted(maps.Keys(p.next)) {
		p.change(name, p.texts[name], p.next[name])
	}
	for _, name := range lists.Filter(slices.Sorted(maps.Keys(p.texts)), func(name string) bool { return p.next[name] == nil }) {
		p.change(name, p.texts[name], nil)
	}
	p.change(RecordFile, recordWas, record(files, names))
	return &p.Plan, err
}

func (p *planner) change(name string, before, after []byte) {
	if !bytes.Equal(before, after) || (before == nil) != (after == nil) {
		p.Changes = append(p.Changes, safefile.Change{File: name, Before: before, After: after})
	}
}

func (p *planner) path(name string) string { return filepath.Join(p.Dir, name) }

func (p *planner) say(verb, name string) { p.Lines = append(p.Lines, verb+" "+p.path(name)) }

// place puts the chapters under their new names, which links and settings follow.
// It returns the book's names for the draft's files, where they differ.
func (p *planner) place(chapters []*chapter) (map[string]string, error) {
	names, renamed := map[string]string{}, renames{}
	settings := lists.Filter(slices.Sorted(maps.Keys(p.texts)), isSettings)
	for _, c := range lists.Filter(chapters, func(c *chapter) bool { return c.data != nil && c.book != nil && c.name != c.book.name }) {
		renamed.add(c.book.name, c.name)
		p.Moved[c.book.name] = c.name
		for _, file := range settings {
			if glob := patternFor(p.texts[file], c.book.name, c.name); glob != "" {
				return nil, fmt.Errorf("%s would become %s, which changes what %q in %s means, so nothing was written: name the file there in full",
					c.book.name, c.name, glob, p.path(file))
			}
		}
	}
	for _, c := range chapters {
		if c.data != nil {
			if c.data = renamed.apply(c.data); p.next[c.name] != nil && !bytes.Equal(p.next[c.name], c.data) {
				return nil, fmt.Errorf("%s is in the way of another chapter, so nothing was written: rename it", p.path(c.name))
			}
			if p.next[c.name] = c.data; c.draft != nil && c.name != c.draft.name {
				names[c.draft.name] = c.name
			}
		}
		p.describe(c)
	}
	for _, file := range settings {
		if p.next[file] = renamed.apply(p.texts[file]); !bytes.Equal(p.next[file], p.texts[file]) {
			p.say("Followed the new names in", file)
		}
	}
	return names, nil
}

func (p *planner) describe(c *chapter) {
	switch {
	case c.book == nil && c.data != nil:
		p.say("Added", c.name)
	case c.book == nil && c.draft != nil:
		p.say("Left out, since you deleted it:", c.draft.name)
	case c.book == nil:
	case c.data == nil:
		p.say("Removed", c.book.name)
	default:
		if c.name != c.book.name {
			p.say("Moved "+p.path(c.book.name)+" to", c.name)
		}
		switch isDraft, isBook := c.draft != nil && checksum(c.data) == c.draft.sum, bytes.Equal(c.data, c.book.data); {
		case isBook && (isDraft || c.isOwn()):
		case isBook:
			p.say("Kept your edits in", c.name)
		case c.draft == nil:
			p.say("Followed the new names in", c.name)
		case isDraft:
			p.say("Replaced", c.name)
		default:
			p.say("Merged your edits with the draft's in", c.name)
		}
	}
}

var pictureName = lazy.Regexp(`[0-9a-f]{12}\.[a-z]+`)

// pictures adds those of the draft that the book will show, and removes those of the last import that it will not.
// A picture is named after its content, so no draft changes one.
func (p *planner) pictures(folder fs.FS, earlier []recorded, files map[string][]byte) error {
	shown, sums := map[string]bool{}, map[string]string{}
	for _, text := range p.next {
		for _, name := range pictureName.FindAll(text, -1) {
			shown[string(name)] = true
		}
	}
	for _, r := range earlier {
		sums[r.Draft] = r.Sum
	}
	all := slices.Concat(slices.Collect(maps.Keys(sums)), slices.Collect(maps.Keys(files)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(all))) {
		if markdown.IsFile(name) {
			continue
		}
		switch present, err := fs.ReadFile(folder, name); {
		case errors.Is(err, fs.ErrNotExist):
			if files[name] != nil && shown[path.Base(name)] {
				p.next[name] = files[name]
				p.say("Added", name)
			}
		case err != nil:
			return err
		case files[name] == nil && !shown[path.Base(name)] && checksum(present) == sums[name]:
			p.texts[name] = present
			p.say("Removed", name)
		}
	}
	return nil
}
