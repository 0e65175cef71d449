package link

// The order that a book's notes give by themselves: by their front matter, or by a page that links to them.

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/load"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/internal/lists"
)

// mostDepth bounds how deep parents may put a note.
const mostDepth = 16

// adoptByParent puts each note under the nearest one that has the title of its parent.
func (x *Index) adoptByParent(root *branch) {
	isJekyll := slices.ContainsFunc(x.book.Files.SiteTools(), func(t *tool.Tool) bool { return t.Name == "Jekyll" })
	var children []*branch
	root.walk(func(b *branch) {
		if b.note != nil && b.note.Parent != "" {
			children = append(children, b)
		}
	})
	if children == nil {
		return
	}
	titled := map[string][]*branch{}
	root.walk(func(b *branch) {
		if name := key(b.title()); b.note != nil && len(titled[name]) < mostMeanings {
			titled[name] = append(titled[name], b)
		}
	})
	for _, child := range children {
		n := child.note
		parents := lists.Filter(titled[key(n.Parent)], func(parent *branch) bool {
			// Elsewhere a parent may be a character's mother.
			ordersPages := isJekyll || n.Order != load.Order{} || parent.note.Order != load.Order{}
			return ordersPages && parent.mayAdopt(child)
		})
		if parents == nil {
			continue
		}
		likeness := func(parent *branch) int {
			if n.Grandparent != "" && key(n.Grandparent) == key(parent.note.Parent) {
				return len(n.Path) + sharedStart(parent.note.Path, n.Path)
			}
			return sharedStart(parent.note.Path, n.Path)
		}
		if nearest := slices.MaxFunc(parents, func(a, b *branch) int { return likeness(a) - likeness(b) }); nearest != child.parent {
			nearest.add(child)
		}
	}
}

func (b *branch) mayAdopt(child *branch) bool {
	for depth := 0; b != nil; b, depth = b.parent, depth+1 {
		if b == child || depth == mostDepth {
			return false
		}
	}
	return true
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// A listing has the notes that a page links to.
type listing map[*note]listedLink

type listedLink struct {
	// rank counts the notes that are linked before it, and label is the link's text if that is a line to itself.
	rank  int
	label string
}

func (x *Index) listingOf(page *note) listing {
	links := listing{page: {rank: -1}}
	for _, mark := range page.Marks {
		var r resolution
		if name, _, local := localPath(mark.Text); mark.Kind == dialect.MarkAddress && local {
			r = x.resolvePath(name, "", page.Chapter)
		} else if mark.Kind == dialect.MarkLink {
			name, _ := splitLink(mark.Text)
			r = x.resolveName(name, page.Chapter)
		}
		if len(r.found) == 1 && r.found[0].note != nil {
			if _, linked := links[r.found[0].note]; !linked {
				links[r.found[0].note] = listedLink{len(links), page.labelOf(mark)}
			}
		}
	}
	return links
}

// labelOf returns the words of a Markdown link to a whole page, if it is a line to itself.
func (n *note) labelOf(link dialect.Mark) string {
	line := n.Slice(n.BlockAt(link.Span.Start).Content)
	isAlone := strings.HasPrefix(line, "[") && strings.HasSuffix(line, ")") && strings.Count(line, "](") == 1
	if _, anchor, _ := localPath(link.Text); link.Kind == dialect.MarkAddress && anchor == "" && isAlone {
		return dialect.Plain(line)
	}
	return ""
}

// sort puts each folder in order: by the places that its notes state, and then as the nearest page that links to most of it has them.
func (x *Index) sort(b *branch, listings []listing) {
	for _, page := range b.listingPages(x.book.AsNotes) {
		links := x.listingOf(page)
		page.orders = true
		for n, link := range links {
			if n.index == x && n.untitled && n.label == "" && stem(link.label) == link.label {
				n.label = link.label
			}
		}
		listings = slices.Concat([]listing{links}, listings)
	}
	var ranks map[*branch]int
	for i := 0; i < len(listings) && ranks == nil; i++ {
		ranks = listings[i].ranks(b.branches)
	}
	orders, inSidebar := map[*branch]load.Order{}, slices.ContainsFunc(b.branches, x.isInSidebar)
	for _, child := range b.branches {
		if orders[child] = child.order(); inSidebar {
			orders[child] = child.sidebarOrder()
		}
	}
	slices.SortStableFunc(b.branches, func(x, y *branch) int { return cmp.Or(orders[x].Compare(orders[y]), cmp.Compare(ranks[x], ranks[y])) })
	for _, child := range b.branches {
		if len(child.branches) > 0 {
			x.sort(child, listings)
		}
	}
}

// isInSidebar reports whether Docusaurus' settings give a branch its place.
func (x *Index) isInSidebar(b *branch) bool {
	hasPosition := func(t *tool.Tool) bool { return t.Position != "" }
	return b.note != nil && b.note.InSidebar || slices.ContainsFunc(x.book.Files.Tools[b.folder], hasPosition)
}

// sidebarOrder is a branch's place as Docusaurus has it, for which the number before a name counts like a stated one.
func (b *branch) sidebarOrder() load.Order {
	numberOf := func(name string) load.Order {
		if name = path.Base(name); !sortingNumber.MatchString(name) {
			return load.Order{}
		}
		return load.OrderOf(strings.TrimSuffix(name, strings.TrimLeft(name, "0123456789")))
	}
	switch {
	case b.folder == "":
		return cmp.Or(b.order(), numberOf(b.note.Path))
	case b.note == nil || numberOf(b.note.Path).Numbered: // a numbered page states its place within its folder
		return cmp.Or(b.place, numberOf(b.folder))
	}
	return cmp.Or(b.place, b.note.Order, numberOf(b.folder))
}

// listingPages returns the notes that may list what a branch holds. An index at the back of a game's book is not in reading order.
func (b *branch) listingPages(gameless bool) (pages []*note) {
	for _, child := range b.branches {
		if child.folder == "" && (child.key == "readme" || gameless && child.place == firstPlace) {
			pages = slices.Insert(pages, 0, child.note)
		}
	}
	if b.note != nil {
		pages = append(pages, b.note)
	}
	return pages
}

// ranks returns the order of some branches by their first links, or nil if the links are no list of them.
func (links listing) ranks(branches []*branch) map[*branch]int {
	const unlinked = math.MaxInt
	ranks, byKey := map[*branch]int{}, map[string]int{}
	for _, b := range branches {
		ranks[b] = unlinked
		b.walk(func(within *branch) {
			if link, isLinked := links[within.note]; isLinked {
				ranks[b] = min(ranks[b], 2*link.rank)
				byKey[b.key] = ranks[b]
			}
		})
	}
	var linked, missed, numbered, listedFolders int
	for _, b := range branches {
		name := b.folder
		if name == "" {
			name = b.note.Path
		} else if links[b.note].label != "" {
			listedFolders++
		}
		if sortingNumber.MatchString(path.Base(name)) {
			numbered++
		}
		if ranks[b] < 0 { // it is the page that has the links
			continue
		} else if ranks[b] != unlinked {
			linked++
		} else if rank, follows := longestStart(byKey, b.key); follows { // classes-druid.md follows classes.md
			ranks[b] = rank + 1
		} else {
			missed++
		}
	}
	// Names that are numbered are in the order that their writer chose.
	if isList := linked > missed || listedFolders > 1; !isList || 2*numbered > linked+missed {
		return nil
	}
	return ranks
}

// longestStart returns the value of the longest key that is the first words of another.
func longestStart(values map[string]int, key string) (value int, found bool) {
	for !found && strings.Contains(key, "-") {
		key = key[:strings.LastIndexByte(key, '-')]
		value, found = values[key]
	}
	return value, found
}
