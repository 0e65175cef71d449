package link

import (
	"cmp"
	neturl "net/url"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// A target is what a link leads to.
type target struct {
	id, title string
	// note holds it, and at is where it starts there, or wholeNote.
	note *note
	at   int
	// entry is there if the target is one, and block if it is a block of text.
	entry *outline.Entry
	block dsl.Span
}

const wholeNote = -1

// A resolution is what a link's text means.
type resolution struct {
	// found has one target, or all that it could mean.
	found []target
	// lacks, if there, is a heading or block that the note which was found does not have.
	lacks string
	// leftOut is there if it means something that is left out. Then nothing is found.
	leftOut *load.Reason
}

func (n *note) whole() target {
	if n.entry != nil {
		return n.index.entryTarget(n.entry)
	}
	return target{id: n.Sections[0].ID, title: n.Sections[0].Title, note: n, at: wholeNote}
}

// at returns the target of a place in a note. Its id is that of the section or entry around it.
func (n *note) at(offset int) target {
	i := n.SectionAt(offset)
	section, found := n.Sections[i], n.whole()
	switch {
	case section.Holds != nil && section.Head.Start == offset:
		return n.index.entryTarget(section.Holds)
	case i > 0:
		found.title, found.id, _ = placeOf(section)
	}
	found.at, found.entry = offset, nil
	return found
}

func (x *Index) entryTarget(entry *outline.Entry) target {
	return target{id: entry.ID, title: entry.Name, note: x.noteOf(entry.At.Source), at: entry.At.Span.Start, entry: entry}
}

func (x *Index) sectionTarget(section *outline.Section) (found target) {
	for layer := range x.layers {
		if n := layer.homes[section]; n != nil && section.ID == n.Sections[0].ID {
			return n.whole()
		} else if n != nil {
			return n.at(section.Head.Start)
		}
	}
	return found
}

// resolveName finds what stands before the bar of a [[link]]. In a book with a
// game the names of entries and sections come first, and in any other the names of files.
func (x *Index) resolveName(written string, from *outline.Chapter) resolution {
	name := dialect.Plain(written)
	file, anchor, hasAnchor := strings.Cut(written, "#")
	byFile := func() resolution {
		return findAnchor(x.notesNamed(strings.TrimSpace(file), from), dialect.Plain(anchor))
	}
	var named []target
	if !x.book.AsNotes && !strings.Contains(name, "#^") {
		named = x.targetsNamed(name, from)
	}
	// Files tell a heading within an entry from the entry, and a note from a nearer one that is left out.
	if len(named) == 1 && (named[0].entry == nil || !hasAnchor) && (named[0].at != wholeNote || byFile().leftOut == nil) {
		return resolution{found: named}
	}
	if filed := byFile(); filed.leftOut != nil || filed.found != nil && (filed.lacks == "" || named == nil) {
		return filed
	}
	if x.book.AsNotes {
		named = x.targetsNamed(name, from)
	}
	if n := x.noteEnding(strings.TrimSpace(file)); named == nil && n != nil {
		return findAnchor([]*note{n}, dialect.Plain(anchor))
	} else if named == nil {
		return resolution{leftOut: x.whyHidden(name, "")}
	}
	return resolution{found: named}
}

func (x *Index) targetsNamed(name string, from *outline.Chapter) []target {
	if entries := x.entries(name, ""); entries != nil {
		return lists.Map(entries, x.entryTarget)
	}
	return lists.Map(x.sectionsNamed(name, from), x.sectionTarget)
}

// notesNamed returns the nearest notes that have a path, else an alias or a title.
func (x *Index) notesNamed(name string, from *outline.Chapter) []*note {
	if name == "" {
		return []*note{x.noteOf(from.Source)}
	}
	for layer := range x.layers {
		for _, notes := range []paths[*note]{layer.files, layer.aliases} {
			if found := notes.find(stem(name), path.Dir(from.Path)); found != nil {
				return found
			}
		}
	}
	return nil
}

// findAnchor finds an anchor in the notes that a link may mean.
func findAnchor(notes []*note, anchor string) (r resolution) {
	published := slices.DeleteFunc(slices.Clone(notes), func(n *note) bool { return n.leftOut != nil })
	if len(notes) == 0 {
		return r
	} else if len(published) == 0 {
		return resolution{leftOut: notes[0].leftOut}
	}
	for _, n := range published {
		if found, ok := n.within(anchor); ok {
			r.found = append(r.found, found)
		}
	}
	if r.found == nil && published[0].hasInSecretBox(anchor) {
		return resolution{leftOut: secretBox}
	} else if r.found == nil {
		return resolution{found: []target{published[0].whole()}, lacks: anchor}
	}
	return r
}

// localPath returns the path and the anchor of an address, unless it leads to another site.
func localPath(address string) (name, anchor string, local bool) {
	name, anchor, _ = strings.Cut(address, "#")
	name, _, _ = strings.Cut(strings.ReplaceAll(name, `\`, "/"), "?")
	if hasScheme.MatchString(name) || strings.HasPrefix(name, "//") {
		return "", "", false
	}
	return unescaped(name), unescaped(anchor), true
}

var hasScheme = lazy.Regexp(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// unescaped leaves a text alone if its % starts no escape.
func unescaped(text string) string {
	if plain, err := neturl.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// resolveID finds what a rule: address leads to.
func (x *Index) resolveID(id string) resolution {
	if entry := x.Entry(id); entry != nil {
		return resolution{found: []target{x.entryTarget(entry)}}
	} else if section := x.Section(id); section != nil {
		return resolution{found: []target{x.sectionTarget(section)}}
	}
	return resolution{leftOut: x.whyHidden(id, "")}
}

// resolvePath finds what the path of a Markdown link leads to: a file as an
// editor names it, or a page as another tool would publish it.
func (x *Index) resolvePath(name, anchor string, from *outline.Chapter) resolution {
	if name == "" {
		return findAnchor(x.notesNamed("", from), anchor)
	}
	page := stem(strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(name, "/"), ".html"), ".htm"))
	// MkDocs and Hugo publish a file as a folder, and an address may start from there.
	folders := []string{path.Dir(from.Path), ".", stem(from.Path)}
	if name[0] == '/' {
		folders = folders[1:2]
	}
	for layer := range x.layers {
		for _, folder := range append(slices.Clip(folders), layer.pagesFolder()) {
			if n := layer.pageAt(path.Join(folder, page)); n != nil {
				return findAnchor([]*note{n}, anchor)
			}
		}
		if found := layer.files.find(page, path.Dir(from.Path)); found != nil {
			return findAnchor(found, anchor)
		}
	}
	routed := func(layer *Index) *note {
		return layer.routed(page, append(slices.Clip(folders), layer.pagesFolder())...)
	}
	if n := cmp.Or(inherited(x, routed), x.noteEnding(page)); n != nil {
		return findAnchor([]*note{n}, anchor)
	}
	return resolution{}
}

// noteEnding returns the note whose whole path ends a longer one, or nil.
func (x *Index) noteEnding(name string) *note {
	return inherited(x, func(layer *Index) *note { return layer.files.ending(stem(name)) })
}

// pageAt returns the note that has a path from the root, or is the page of that folder, or nil.
func (x *Index) pageAt(name string) *note {
	if n := x.files.at(name); n != nil {
		return n
	}
	for _, page := range append(indexNames[:], path.Base(name)) {
		if n := x.files.at(path.Join(name, page)); n != nil {
			return n
		}
	}
	return x.permalinks.at(name)
}
