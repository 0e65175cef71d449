package editor

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/schema"
)

var errBadSettings = errors.New("nothing was moved, since the book's settings have errors")

// A Move is a step of a chapter, or of a folder, in a book's order.
type Move struct {
	// Title is that of what moves.
	Title string
	// Settings is the new text of book.toml, whose contents keep their titles, their comments and their items that name no chapter.
	Settings string
}

// Move takes a chapter one step up or down among its neighbours. A folder's page takes its folder along, and so does a
// chapter that has no neighbour on that side.
func (b *Book) Move(file string, up bool) (Move, error) {
	if b.top == nil {
		return Move{}, errBadSettings
	}
	chapters := b.ownChapters()
	at := slices.IndexFunc(chapters, func(c schema.Chapter) bool { return c.File == file })
	if at < 0 {
		return Move{}, errors.New("nothing was moved, since the book leaves that file out")
	}
	folders, order := chapters[at].Folders, b.order()
	for depth := len(folders); depth >= 0; depth-- {
		start, end := blockAt(chapters, at, depth)
		beside := end
		if up {
			beside = start - 1
		}
		staysFirst := func(i int) bool { return chapters[i].FolderPage && len(chapters[i].Folders) == depth }
		if beside < 0 || beside == len(chapters) || !isWithin(chapters[beside], folders[:depth]) || staysFirst(beside) || staysFirst(at) {
			continue
		}
		from, to := blockAt(chapters, beside, depth)
		if up {
			order = slices.Concat(order[:from], order[start:end], order[from:to], order[end:])
		} else {
			order = slices.Concat(order[:start], order[from:to], order[start:end], order[to:])
		}
		text, err := b.arrange(order)
		return Move{append(slices.Clone(folders), chapters[at].Title)[depth], text}, err
	}
	return Move{}, errors.New("nothing was moved, since it can go no further")
}

// blockAt returns the bounds of what stands at a depth of the contents and holds a chapter: itself, or a folder.
func blockAt(chapters []schema.Chapter, at, depth int) (start, end int) {
	start, end = at, at+1
	if len(chapters[at].Folders) == depth {
		return start, end
	}
	folder := chapters[at].Folders[:depth+1]
	for start > 0 && isWithin(chapters[start-1], folder) {
		start--
	}
	for end < len(chapters) && isWithin(chapters[end], folder) {
		end++
	}
	return start, end
}

func isWithin(chapter schema.Chapter, folder []string) bool {
	return len(chapter.Folders) >= len(folder) && slices.Equal(chapter.Folders[:len(folder)], folder)
}

// Unlist returns the text of a book.toml whose contents will not miss a file once it is deleted, or "" if they never would.
func (b *Book) Unlist(file string) string {
	list, err := b.contents()
	if err != nil {
		return ""
	}
	files, gone := b.top.Book.Files, map[int]bool{}
	for _, name := range append(foldersOf(file), file) {
		holdsAnother := func(f *load.File) bool { return f.Note && f.Path != file && strings.HasPrefix(f.Path, name+"/") }
		if place, listed := files.Places[name]; listed && !slices.ContainsFunc(files.Files, holdsAnother) {
			gone[place.Rank] = true
		}
	}
	if len(gone) == 0 {
		return ""
	}
	for rank := range gone {
		list.Items[rank].Text = ""
	}
	return list.With(list.Items)
}

func (b *Book) contents() (settings.List, error) {
	isBadSetting := func(d dsl.Diagnostic) bool { return d.File == bookFile && d.Severity == dsl.Error }
	if b.top == nil || slices.ContainsFunc(b.Result.Diagnostics, isBadSetting) {
		return settings.List{}, errBadSettings
	}
	source, err := b.text(bookFile)
	switch {
	case err == nil:
		return settings.FindList(source.Text, "contents")
	case !errors.Is(err, fs.ErrNotExist):
		return settings.List{}, err
	case b.top.Book.Gameless:
		return settings.FindList("", "contents")
	}
	return settings.FindList("title = "+settings.Quote(b.top.Book.Title)+"\n", "contents")
}

// arrange returns the text of a book.toml that gives an order, which lists the files of all the book's own chapters.
func (b *Book) arrange(order []string) (string, error) {
	list, err := b.contents()
	if err != nil {
		return "", err
	}
	for _, paths := range [][]string{b.byFolders(order), order} {
		arranged := list.With(b.contentsItems(paths, list.Items))
		after, err := Open(Overlay(b.folder, map[string]string{bookFile: arranged}), b.opts)
		if err != nil {
			return "", err
		} else if slices.Equal(after.order(), order) {
			return arranged, nil
		}
	}
	return "", errors.New("nothing was moved, since the chapters cannot stand in that order")
}

func (b *Book) ownChapters() []schema.Chapter {
	isOwn := func(c schema.Chapter) bool { return c.Book == b.Result.Book.Info.Title && b.chapters[c.File] != nil }
	return lists.Filter(b.Result.Book.Chapters, isOwn)
}

// order returns the files of the book's own chapters, as they stand.
func (b *Book) order() []string {
	return lists.Map(b.ownChapters(), func(c schema.Chapter) string { return c.File })
}

// byFolders shortens an order: a folder stands for its files if they stay together as they are, and contents list none of them.
func (b *Book) byFolders(order []string) (paths []string) {
	held, itemised := map[string][]string{}, map[string]bool{}
	for _, file := range b.order() {
		for _, folder := range foldersOf(file) {
			held[folder] = append(held[folder], file)
		}
	}
	for name := range b.top.Book.Files.Places {
		for _, folder := range foldersOf(name) {
			itemised[folder] = true
		}
	}
	for len(order) > 0 {
		name, count := order[0], 1
		for _, folder := range foldersOf(order[0]) {
			if files := held[folder]; !itemised[folder] && slices.Equal(files, order[:min(len(files), len(order))]) {
				name, count = folder, len(files)
				break
			}
		}
		paths, order = append(paths, name), order[count:]
	}
	return paths
}

// foldersOf returns the folders that hold a file, the outermost first.
func foldersOf(name string) (folders []string) {
	for name = path.Dir(name); name != "."; name = path.Dir(name) {
		folders = slices.Insert(folders, 0, name)
	}
	return folders
}

// contentsItems returns an item for each path, with all of the old items that still say something.
func (b *Book) contentsItems(paths []string, old []settings.ListItem) (items []settings.ListItem) {
	places, wanted := b.top.Book.Files.Places, lists.Set(paths...)
	for _, name := range paths {
		for _, folder := range foldersOf(name) {
			wanted[folder] = true
		}
	}
	names := make([]string, len(old))
	for name, place := range places {
		names[place.Rank] = name
	}
	// An item that names no chapter stays behind the one that it followed.
	followers, last := map[string][]settings.ListItem{}, ""
	for i, item := range old {
		if wanted[names[i]] {
			last = names[i]
		} else {
			followers[last] = append(followers[last], item)
		}
	}
	items = followers[""]
	add := func(name string, isNeeded bool) {
		item := settings.ListItem{Text: settings.Quote(name)}
		if place, listed := places[name]; listed {
			item = old[place.Rank]
		}
		if wanted[name] && (isNeeded || strings.HasPrefix(item.Text, "{") || item.Comments != nil) {
			items = append(items, item)
		}
		if wanted[name] {
			items, wanted[name] = append(items, followers[name]...), false
		}
	}
	for _, name := range paths {
		for _, folder := range foldersOf(name) {
			add(folder, false)
		}
		add(name, true)
	}
	return items
}
