package link

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/schema"
)

// indexNames has the names of a file that is its folder's page, the likeliest first.
var indexNames = [...]string{"index", "_index", "readme"}

func isIndex(file string) bool {
	return slices.Contains(indexNames[:], strings.ToLower(path.Base(stem(file))))
}

// A branch of the contents is a note, a folder, or a note with others under it.
type branch struct {
	// folder is a folder's path, and key is made of the name of a note's file.
	folder, key string
	// label, if there, is the title of a folder that has no page.
	label string
	// note is a folder's page, if it has one.
	note     *note
	parent   *branch
	branches []*branch
	// place is where it stands, unless its note says otherwise.
	place load.Order
}

var firstPlace = load.Order{Numbered: true, Number: math.Inf(-1)}

// Contents returns the book's own chapters in reading order, each with its place among the folders.
//
// The folders give a first tree. Then come Jekyll's parents, each note's stated place or the links of a folder's page,
// another tool's outline, and last book.toml's contents.
func (x *Index) Contents() (chapters []schema.Chapter) {
	root := x.folderTree()
	root.findPages()
	x.adoptByParent(root)
	root.prune()
	x.sort(root, nil)
	x.followOutline(root)
	for _, b := range x.followContents(root) {
		chapters = append(chapters, b.compiled())
	}
	return chapters
}

// pagesFolder returns the folder that another tool keeps all the pages in, such as docs, or ".". It is no part of the contents.
func (x *Index) pagesFolder() string {
	for _, t := range x.book.Files.SiteTools() {
		if t.Pages != "" {
			return t.Pages
		}
	}
	return "."
}

func (x *Index) folderTree() *branch {
	root := &branch{folder: "."}
	folders, pages := map[string]*branch{".": root}, tool.Fold(x.pagesFolder())
	var folderAt func(name string) *branch
	folderAt = func(name string) *branch {
		if tool.Fold(name) == pages {
			return root
		} else if folders[name] == nil {
			folders[name] = &branch{folder: name, label: cmp.Or(x.titles.ofFolder(name), titleOf(path.Base(name)))}
			for _, t := range x.book.Files.Tools[name] {
				folders[name].place = cmp.Or(folders[name].place, load.OrderOf(t.Position))
			}
			folderAt(path.Dir(name)).add(folders[name])
		}
		return folders[name]
	}
	// Ids are given in an order that no language changes. Readers get that of their alphabet.
	compare, chapters := spelling.PathOrder(x.book.Tag), slices.Clone(x.Chapters)
	slices.SortStableFunc(chapters, func(a, b *outline.Chapter) int { return compare(a.Path, b.Path) })
	for _, chapter := range chapters {
		folderAt(path.Dir(chapter.Path)).add(&branch{key: bareKey(path.Base(stem(chapter.Path))), note: x.notes[chapter.Source]})
	}
	// In a book with a game, a file called index may be the one at the back.
	if x.book.AsNotes {
		if home := root.take(indexNames[:]...); home != nil {
			root.branches = slices.Insert(root.branches, 0, &branch{note: home, parent: root, place: firstPlace})
		}
	}
	return root
}

// add moves a branch to the end of this one. Its former parent keeps it until [branch.prune].
func (b *branch) add(child *branch) { child.parent, b.branches = b, append(b.branches, child) }

// prune drops the branches that have moved, and the folders that this leaves empty.
func (b *branch) prune() {
	b.branches = slices.DeleteFunc(b.branches, func(child *branch) bool {
		if child.parent != b {
			return true
		}
		child.prune()
		return child.note == nil && len(child.branches) == 0
	})
}

// walk visits a branch, and then each under it.
func (b *branch) walk(visit func(*branch)) {
	visit(b)
	for _, child := range b.branches {
		child.walk(visit)
	}
}

// findPages gives each folder within a folder its page.
func (b *branch) findPages() {
	for _, folder := range slices.Clone(b.branches) {
		if folder.folder == "" {
			continue
		}
		name := path.Base(folder.folder)
		if folder.note = folder.take("index", name); folder.note == nil {
			folder.note = b.take(name)
		}
		if folder.note == nil {
			folder.note = folder.take("readme")
		}
		folder.findPages()
	}
}

func bareKey(name string) string { return key(withoutSortingNumber(name)) }

// take removes from a folder the note that has the first of some names, and returns it or nil.
func (b *branch) take(names ...string) *note {
	for _, name := range names {
		wanted := bareKey(name)
		if i := slices.IndexFunc(b.branches, func(c *branch) bool { return c.folder == "" && c.key == wanted }); i >= 0 {
			taken := b.branches[i].note
			b.branches = slices.Delete(b.branches, i, i+1)
			return taken
		}
	}
	return nil
}

func (b *branch) order() load.Order {
	if b.note != nil {
		return cmp.Or(b.note.Order, b.place)
	}
	return b.place
}

func (b *branch) title() string {
	if b.note != nil {
		return cmp.Or(b.note.label, b.note.Sections[0].Title)
	}
	return b.label
}

func (b *branch) compiled() schema.Chapter {
	n, first := b.note, b.note.Sections[0]
	chapter := schema.Chapter{
		ID: first.ID, Title: b.title(), URL: first.URL, Book: n.index.book.Title, File: n.Path, FolderPage: len(b.branches) > 0,
	}
	for folder := b; folder.parent != nil; folder = folder.parent {
		if len(folder.branches) > 0 {
			chapter.Folders = slices.Insert(chapter.Folders, 0, folder.title())
		}
	}
	chapter.SharedURL, chapter.OtherURLs = n.sharedAddresses()
	if n.entry != nil {
		chapter.Entry = n.entry.ID
	}
	chapter.Sections = Sections(n.Chapter, chapter.Title)
	return chapter
}

// Sections returns a chapter's sections as they are published, under the title that the contents give it.
func Sections(chapter *outline.Chapter, title string) (sections []schema.Section) {
	for _, section := range chapter.Sections {
		if section.Holds == nil || section.Entry != "" {
			sections = append(sections, section.Section)
		}
	}
	sections[0].Title = title
	return sections
}
