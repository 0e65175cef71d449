package pages

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
)

// A node is a page of the contents: a chapter, a part of a long one, or a folder that has no chapter for its page.
type node struct {
	title, url string
	// chapter is nil for a folder, and sections has those of the chapter that this page shows.
	chapter  *schema.Chapter
	sections []schema.Section
	// entry is there if the chapter is one entry, whose page then stands for it.
	entry *catalog.Item

	parent   *node
	children []*node
	// number is its index in reading order, and place that among its parent's children.
	number, place int
	// role is that of its chapters. ordinal counts the root's children of that role, from 1.
	role    string
	ordinal int
	// isTitlePage says that it has only the title of a long file, whose parts follow it as chapters.
	isTitlePage bool
}

// target returns where a link to the node leads.
func (n *node) target() string {
	if n.entry != nil {
		return n.entry.URL
	}
	return n.url
}

// mark returns the number of a chapter or the letter of an appendix. An opening page has neither.
func (n *node) mark() (mark string) {
	switch n.role {
	case "":
		return strconv.Itoa(n.ordinal)
	case schema.RoleAppendix:
		for rest := n.ordinal; rest > 0; rest = (rest - 1) / 26 {
			mark = string(rune('A'+(rest-1)%26)) + mark
		}
	}
	return mark
}

// label returns what stands above the title of one of the root's children.
func (s *site) label(n *node) string {
	switch n.role {
	case "":
		return s.Say("Chapter {number}", n.mark())
	case schema.RoleAppendix:
		return s.Say("Appendix {letter}", n.mark())
	}
	return ""
}

// A tree is a book's contents.
type tree struct {
	root node
	// nodes has all but the root in reading order, and firsts each chapter's first page.
	nodes, firsts []*node
	// holders has the page on which each entry's place is.
	holders map[*schema.Section]*node
	folders map[string]int // how many have each address
	// sharing is what [tree.namesakes] returns.
	sharing map[string][]*node
}

func newTree(c *catalog.Catalog) *tree {
	t := &tree{root: node{url: coverURL}, holders: map[*schema.Section]*node{}, folders: map[string]int{}}
	chapters := c.Book.Chapters
	var open []*node // the folders around the last chapter
	for i := range chapters {
		chapter := &chapters[i]
		folders := chapter.Folders
		isPage := chapter.FolderPage && len(folders) > 0
		if isPage {
			folders = folders[:len(folders)-1]
		}
		sameBook, depth := i > 0 && sameRun(&chapters[i-1], chapter), 0
		for sameBook && depth < min(len(open), len(folders)) && open[depth].title == folders[depth] {
			depth++
		}
		parent := &t.root
		if open = open[:depth]; depth > 0 {
			parent = open[depth-1]
		}
		for _, title := range folders[depth:] {
			parent = t.add(parent, &node{title: title, url: t.folderURL(title), role: chapter.Role})
			open = append(open, parent)
		}
		first := t.add(parent, &node{title: chapter.Title, url: chapter.URL, chapter: chapter, entry: c.Find(chapter.Entry)})
		if t.firsts = append(t.firsts, first); isPage {
			open = append(open, first)
		}
		// The parts of a book that is one file are its chapters.
		if sameBook || chapter.Role != "" || i+1 < len(chapters) && sameRun(chapter, &chapters[i+1]) {
			parent = first
		}
		if parent != first && opensWithPart(chapter) {
			first.role, first.isTitlePage = schema.RoleOpening, true
		}
		t.addParts(first, parent)
	}
	t.sharing = t.namesakes()
	return t
}

// opensWithPart reports whether a chapter has nothing above the heading that starts its second page.
func opensWithPart(chapter *schema.Chapter) bool {
	sections := chapter.Sections
	return len(sections) > 1 && sections[0].Text == "" && startsPage(&sections[1])
}

func startsPage(section *schema.Section) bool {
	return section.Entry == "" && section.URL != "" && !strings.Contains(section.URL, "#")
}

// sameRun reports whether two neighbours are of one book, and both opening pages, chapters or appendices.
func sameRun(a, b *schema.Chapter) bool { return a.Book == b.Book && a.Role == b.Role }

func (t *tree) add(parent, n *node) *node {
	if n.chapter != nil {
		n.role = n.chapter.Role
	}
	n.ordinal = 1
	if before := len(parent.children) - 1; before >= 0 && parent.children[before].role == n.role {
		n.ordinal += parent.children[before].ordinal
	}
	n.parent, n.number, n.place = parent, len(t.nodes), len(parent.children)
	parent.children, t.nodes = append(parent.children, n), append(t.nodes, n)
	return n
}

// addParts shares a chapter's sections between its first page and any others, which go under a parent.
func (t *tree) addParts(page, parent *node) {
	sections, start := page.chapter.Sections, 0
	for i := range sections {
		if section := &sections[i]; section.Entry != "" {
			t.holders[section] = page
		} else if i > 0 && startsPage(section) {
			page, start = t.add(parent, &node{title: section.Title, url: section.URL, chapter: page.chapter}), i
		}
		page.sections = sections[start : i+1]
	}
}

// folderURL makes an address of a folder's title. Its ending keeps it from the names that Windows reserves.
func (t *tree) folderURL(title string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	stem := "book/" + cmp.Or(string(letters[:min(len(letters), longest)]), "folder") + "-contents"
	if t.folders[stem]++; t.folders[stem] > 1 {
		stem += "-" + strconv.Itoa(t.folders[stem])
	}
	return stem + ".html"
}

// pageOf returns the page on which an entry stands, or nil.
func (t *tree) pageOf(item *catalog.Item) *node {
	if item.Chapter < 0 {
		return nil
	}
	return cmp.Or(t.holders[item.Place], t.firsts[item.Chapter])
}

// step leads to the page of that number, if there is one.
func (t *tree) step(number int) step {
	if number < 0 || number >= len(t.nodes) {
		return step{}
	}
	return step{t.nodes[number].target(), t.nodes[number].title}
}

// headings returns a page's topmost sections.
func (n *node) headings() []*schema.Section {
	var headings []*schema.Section
	for i := 1; i < len(n.sections); i++ {
		section := &n.sections[i]
		if section.Entry == "" && (len(headings) == 0 || section.Level <= headings[len(headings)-1].Level) {
			headings = append(headings, section)
		}
	}
	return headings
}
