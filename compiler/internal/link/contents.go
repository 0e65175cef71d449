package link

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/schema"
)

// indexNames has the names of a file that is its folder's page, the likeliest first.
var indexNames = [...]string{"index", "_index", "readme"}

func isIndex(file string) bool {
	return slices.Contains(indexNames[:], strings.ToLower(path.Base(stem(file))))
}

// A branch is a folder of the contents, or a note.
type branch struct {
	// name is a folder's, and key that of a note's file.
	name, key string
	// note is a folder's page, if it has one.
	note     *note
	branches []*branch
	// first puts it before the others, unless it states its own place.
	first bool
}

// Contents returns the book's own chapters in reading order, each with its place among the folders.
func (x *Index) Contents() []schema.Chapter {
	root := &branch{}
	folders := map[string]*branch{".": root}
	var folderAt func(name string) *branch
	folderAt = func(name string) *branch {
		if folders[name] == nil {
			parent := folderAt(path.Dir(name))
			folders[name] = &branch{name: path.Base(name)}
			parent.branches = append(parent.branches, folders[name])
		}
		return folders[name]
	}
	for _, chapter := range x.Chapters {
		folder := folderAt(path.Dir(chapter.Path))
		folder.branches = append(folder.branches, &branch{key: bareKey(path.Base(stem(chapter.Path))), note: x.notes[chapter.Source]})
	}
	// In a book with a game, a file called index may be the one at the back.
	if x.book.Gameless {
		if home := root.take(indexNames[:]...); home != nil {
			root.branches = slices.Insert(root.branches, 0, &branch{note: home, first: true})
		}
	}
	root.arrange()
	return root.chapters(nil, nil)
}

// arrange finds the pages of the folders in a folder, and puts what it holds in order.
func (b *branch) arrange() {
	for _, folder := range slices.Clone(b.branches) {
		if folder.branches == nil {
			continue
		}
		if folder.note = folder.take("index", folder.name); folder.note == nil {
			folder.note = b.take(folder.name)
		}
		if folder.note == nil {
			folder.note = folder.take("readme")
		}
		folder.arrange()
	}
	slices.SortStableFunc(b.branches, func(x, y *branch) int { return x.order().Compare(y.order()) })
}

func bareKey(name string) string { return key(sortingNumber.ReplaceAllString(name, "$1")) }

// take removes from a folder the note that has the first of some names, and returns it or nil.
func (b *branch) take(names ...string) *note {
	for _, name := range names {
		wanted := bareKey(name)
		if i := slices.IndexFunc(b.branches, func(c *branch) bool { return c.branches == nil && c.key == wanted }); i >= 0 {
			taken := b.branches[i].note
			b.branches = slices.Delete(b.branches, i, i+1)
			return taken
		}
	}
	return nil
}

func (b *branch) order() (order load.Order) {
	if b.note != nil {
		order = b.note.Order
	}
	if b.first && order == (load.Order{}) {
		return load.Order{Numbered: true, Number: math.Inf(-1)}
	}
	return order
}

func (b *branch) title() string {
	if b.note != nil {
		return b.note.Sections[0].Title
	}
	return titleOf(b.name)
}

// chapters adds the notes under a branch to a list. Folders has the titles of those above them.
func (b *branch) chapters(list []schema.Chapter, folders []string) []schema.Chapter {
	for _, child := range b.branches {
		within := folders
		if len(child.branches) > 0 {
			within = append(slices.Clip(folders), child.title())
		}
		if child.note != nil {
			list = append(list, child.note.compiled(within, len(child.branches) > 0))
		}
		list = child.chapters(list, within)
	}
	return list
}

func (n *note) compiled(folders []string, folderPage bool) schema.Chapter {
	first := n.Sections[0]
	chapter := schema.Chapter{
		ID: first.ID, Title: first.Title, URL: first.URL, Book: n.index.book.Title, File: n.Path, Folders: folders, FolderPage: folderPage,
	}
	chapter.SharedURL, chapter.OtherURLs = n.sharedAddresses()
	if n.entry != nil {
		chapter.Entry = n.entry.ID
	}
	for _, section := range n.Sections {
		if section.Holds == nil || section.Entry != "" {
			chapter.Sections = append(chapter.Sections, section.Section)
		}
	}
	return chapter
}
