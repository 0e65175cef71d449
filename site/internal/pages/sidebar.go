package pages

import (
	"math"
	"slices"
	"strconv"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/changes"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// Every page carries the sidebar, so it must not grow with the book. A folder of
// more than mostChapters shows only those near the reader's place, and the closed
// folders of one list share foldedLinks between them.
const (
	mostChapters   = 40
	nearbyChapters = 9
	mostHeadings   = 30
	foldedLinks    = 100
)

// everyChapter asks for the sidebar of the whole book.
const everyChapter = -2

// A sidebar is the contents as one page shows them.
type sidebar struct {
	markup.Fragment
	book    *catalog.Catalog
	current string
	// path has the node that the page belongs to, and then those above it.
	path  []*node
	whole bool
}

// sidebar marks the link to current, and opens the node of that number.
func (s *site) sidebar(current string, open int) markup.Fragment {
	b := sidebar{book: s.Catalog, current: current, whole: open == everyChapter}
	if open >= 0 {
		for n := s.tree.nodes[open]; n != nil; n = n.parent {
			b.path = append(b.path, n)
		}
	}
	b.Raw("<ul>")
	b.link(coverURL, s.Say("Cover and contents"))
	if s.changes != nil {
		b.link(changes.URL, s.changes.Title())
	}
	for i := range s.Book.Views {
		b.link(catalog.ViewURL(&s.Book.Views[i]), s.Book.Views[i].Title)
	}
	if title := s.formsTitle(); title != "" {
		b.link(catalog.FormsURL, title)
	}
	b.Element("</ul><h2>", s.Say("Chapters"), "</h2>")
	b.list(&s.tree.root, true, foldedLinks)
	b.Element("<h2>", s.Say("Look up"), "</h2><ul>")
	for _, items := range s.Kinds {
		b.link(items[0].Kind.URL, items[0].Kind.Plural)
	}
	b.link(indexURL, s.Say("Index"))
	if s.hasCredits() {
		b.link(creditsURL, s.creditsTitle())
	}
	b.link(printURL, s.Say("Print the book"))
	b.Raw("</ul>")
	return b.Fragment
}

func (b *sidebar) link(url, name string) {
	b.Raw("<li>")
	if url == b.current {
		b.Link(` aria-current="page"`, url, name)
	} else {
		b.Link("", url, name)
	}
}

// list shows what a folder holds. Room is how many links may stand in it, or if it is open, in its closed folders.
func (b *sidebar) list(folder *node, open bool, room int) {
	shown := folder.children
	switch {
	case b.whole:
		room = math.MaxInt
	case open && len(shown) > mostChapters:
		start := 0
		if i := slices.Index(b.path, folder); i > 0 {
			start = min(max(0, b.path[i-1].place-nearbyChapters/2), len(shown)-nearbyChapters)
		}
		shown = shown[start : start+nearbyChapters]
	case !open:
		if len(shown) > min(room, mostChapters) {
			shown = shown[:min(room, nearbyChapters)]
		}
		room -= len(shown)
	}
	folders := 0
	for _, n := range shown {
		folders += min(1, len(n.children))
	}
	b.Raw("<ul>")
	for _, n := range shown {
		b.item(n, room/max(1, folders))
	}
	if len(shown) < len(folder.children) {
		b.Raw(`<li class="all">`)
		b.Link("", folder.target(), b.book.Say("All {n}…", strconv.Itoa(len(folder.children))))
	}
	b.Raw("</ul>")
}

func (b *sidebar) item(n *node, room int) {
	here := len(b.path) > 0 && b.path[0] == n
	switch {
	case b.whole:
		b.link(n.url, n.title)
	case here && b.current == "":
		b.Raw("<li>")
		b.Link(` aria-current="true"`, n.target(), n.title)
	default:
		b.link(n.target(), n.title)
	}
	if here || b.whole {
		b.headings(n)
	}
	open := slices.Contains(b.path, n)
	if len(n.children) == 0 || !open && room == 0 {
		return
	}
	if open {
		b.Raw("<details open>")
		room = foldedLinks / 2
	} else {
		b.Raw("<details>")
	}
	b.Element(`<summary aria-label="`, b.book.Say("Pages of {folder}", n.title), `"></summary>`)
	b.list(n, open, room)
	b.Raw("</details>")
}

func (b *sidebar) headings(n *node) {
	headings := n.headings()
	if len(headings) == 0 || len(n.children) > 0 {
		return
	}
	b.Raw("<ul>")
	for _, section := range headings[:min(len(headings), mostHeadings)] {
		b.link(section.URL, section.Title)
	}
	if len(headings) > mostHeadings {
		b.link(n.parent.target(), b.book.Say("More…"))
	}
	b.Raw("</ul>")
}
