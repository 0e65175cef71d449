package link

// The order that a book's settings state: another tool's outline, or book.toml's contents.

import (
	"cmp"
	"math"
	"path"
	"slices"

	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/tool"
)

// outlineOf returns the first outline that a book's tools have.
func outlineOf(files load.Listing) []*tool.Item {
	for _, t := range files.SiteTools() {
		if t.Outline != nil {
			return t.Outline
		}
	}
	return nil
}

// followOutline builds the tree anew. A note that the outline lacks joins the listed ones of its folder, or else follows them all.
func (x *Index) followOutline(root *branch) {
	outline := outlineOf(x.book.Files)
	if outline == nil {
		return
	}
	former := &branch{}
	for _, child := range root.branches {
		former.add(child)
	}
	root.branches = nil
	homes := map[*note]*branch{}
	former.walk(func(b *branch) { homes[b.note] = b })
	joins := map[*branch]*branch{} // for a former folder, where its last listed note went
	var place func(items []*tool.Item, parent *branch)
	place = func(items []*tool.Item, parent *branch) {
		for _, item := range items {
			b := &branch{label: item.Title}
			parent.add(b)
			n := cmp.Or(x.pageAt(stem(item.Path)), x.routed(item.Path, "."))
			if isLeftOut := n != nil && n.leftOut != nil || x.book.ReasonFor(item.Path) != nil; item.Path != "" && isLeftOut {
				b = parent // since its title is as private as its text
			} else if item.Path != "" && n != nil && homes[n] != nil && homes[n].note == n {
				home := homes[n]
				if b.note, home.note = n, nil; len(home.branches) > 0 {
					joins[home] = b
				} else if parent != root {
					joins[home.parent] = parent
				}
			}
			place(item.Items, b)
		}
	}
	place(outline, root)
	joins[former] = root
	if len(former.branches) > 0 && former.branches[0].place == firstPlace && former.branches[0].note != nil {
		root.branches = slices.Insert(root.branches, 0, &branch{note: former.branches[0].note, parent: root})
		former.branches[0].note = nil
	}
	former.walk(func(b *branch) {
		for _, child := range b.branches {
			if joins[b] != nil {
				joins[b].add(child)
			}
		}
	})
	root.prune()
}

// rankOf returns the place of the item that names a note, or else the nearest folder that holds it.
func rankOf(o load.Places, b *branch) (rank int, listed bool) {
	if place, listed := o[b.note.Path]; listed {
		return place.Rank, true
	}
	for folder := cmp.Or(b.folder, b.note.folder()); folder != "."; folder = path.Dir(folder) {
		if place, listed := o[folder]; listed {
			return place.Rank, !place.OnlyTitles
		}
	}
	return 0, false
}

// followContents returns the branches that have notes, in the order of contents. An unlisted note follows the listed ones of its branch.
func (x *Index) followContents(root *branch) (notes []*branch) {
	type span struct{ first, last int }
	spans := map[*branch]span{} // of the ranks within a branch
	root.walk(func(b *branch) {
		if b.note == nil {
			return
		}
		notes = append(notes, b)
		rank, listed := rankOf(x.book.Files.Places, b)
		for ; listed && b != root; b = b.parent {
			within, known := spans[b]
			if !known {
				within.first = rank
			}
			spans[b] = span{min(within.first, rank), max(within.last, rank)}
		}
	})
	// A folder's page goes with the first of its notes. Unlisted notes follow the last, those of an inner folder first.
	keys := map[*branch][]int{}
	for _, b := range notes {
		switch above := b.nearest(func(b *branch) bool { _, known := spans[b]; return known }); above {
		case nil:
			keys[b] = []int{math.MaxInt}
		case b:
			keys[b] = []int{spans[b].first}
		default:
			keys[b] = []int{spans[above].last, -above.depth()}
		}
	}
	slices.SortStableFunc(notes, func(a, b *branch) int { return slices.Compare(keys[a], keys[b]) })
	return notes
}

func (b *branch) nearest(test func(*branch) bool) *branch {
	for b != nil && !test(b) {
		b = b.parent
	}
	return b
}

func (b *branch) depth() (depth int) {
	for ; b.parent != nil; b = b.parent {
		depth++
	}
	return depth
}
