package pages

import (
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/markup"
)

func (s *site) chapterPages(yield func(file) bool) {
	for _, n := range s.tree.nodes {
		if !yield(newFile(n.url, func(w *worker) []byte { return s.chapterPage(w, n) })) {
			return
		}
	}
}

func (s *site) chapterPage(w *worker, n *node) []byte {
	if n.entry != nil {
		return s.redirect(n.url, n.entry)
	}
	f := s.newFrame(rootOf(n.url), n.url, n.number)
	s.begin(w, f, subject{n.title, n.url, s.firstText(w, n)})
	s.chapter(w, f.Setting, n)
	if n.chapter != nil && n.url == n.chapter.URL {
		s.movedAnchors(&w.main, n)
	}
	return w.finish(f)
}

// firstText returns the first prose of a page, or nil.
func (s *site) firstText(w *worker, n *node) markup.Fragment {
	for i := range n.sections {
		if item := s.Find(n.sections[i].ID); item != nil && len(summary(s.body(w, item))) > 0 {
			return s.body(w, item)
		}
	}
	return nil
}

// chapter sets a node's text, what it holds, and the way on.
func (s *site) chapter(w *worker, setting markup.Setting, n *node) {
	var outline outline
	if n.chapter == nil {
		s.opening(&w.main, n)
		w.main.Raw("</section>\n")
	}
	for i := range n.sections {
		section := &n.sections[i]
		if n.entry != nil && section.Entry == "" {
			otherAnchors(&w.main, n, section, setting.Whole)
			continue
		}
		level := outline.level(section)
		if section.Entry != "" {
			otherAnchors(&w.main, n, section, setting.Whole)
			s.place(w, setting, section, n, level)
			continue
		}
		tag := "h" + strconv.Itoa(level)
		if i == 0 {
			s.opening(&w.main, n)
		} else {
			w.main.Raw("<section")
			w.main.ID(section.URL)
			w.main.Raw(">")
		}
		otherAnchors(&w.main, n, section, setting.Whole)
		if i > 0 {
			w.main.Raw("<", tag, `><a class="anchor"`)
			w.main.Anchor(section.URL)
			w.main.Element(">", section.Title, "</a></"+tag+">\n")
		}
		if item := s.Find(section.ID); item != nil {
			w.set(setting, s.body(w, item), level)
		}
		w.main.Raw("</section>\n")
	}
	s.folderContents(&w.main, n)
	s.pager(&w.main, s.tree.step(n.number-1), s.tree.step(n.number+1))
}

// opening starts the section that holds a page's title.
func (s *site) opening(out *markup.Fragment, n *node) {
	out.Raw(`<section class="opening"><p class="kicker">`)
	if n.parent.parent == nil {
		out.Text(s.label(n))
	} else {
		out.Raw("<span>")
		trail(out, n.parent)
		out.Raw("</span>")
	}
	s.provenance(out, n)
	out.Element("</p><h1>", n.title, "</h1>\n")
}

func (s *site) folderContents(out *markup.Fragment, n *node) {
	folder := n
	if n.isTitlePage {
		folder = &node{children: n.parent.children[n.place+1:]}
	}
	if len(folder.children) > 0 {
		out.Element(`<nav class="contents within" aria-label="`, s.Say("Pages of {folder}", n.title), `">`)
		s.contents(out, folder)
		out.Raw("</nav>\n")
	}
}

// anchorsOf returns every anchor that a section has, or had when its chapter was one page.
func anchorsOf(section *schema.Section) []string {
	if _, anchor, has := strings.Cut(section.ID, "#"); has {
		return append([]string{anchor}, section.Anchors...)
	}
	return section.Anchors
}

// otherAnchors marks a section with the addresses that it has besides its url.
func otherAnchors(out *markup.Fragment, n *node, section *schema.Section, whole bool) {
	mark := func(url string) {
		out.Raw("<span")
		out.ID(url)
		out.Raw("></span>")
	}
	for _, anchor := range section.Anchors {
		mark(n.url + "#" + anchor)
	}
	if !whole {
		return
	}
	for _, anchor := range anchorsOf(section) {
		// In the whole book, a part's address is that of the anchor which it was.
		if markup.Stem(n.chapter.URL)+"/"+anchor == markup.Stem(section.URL) {
			continue
		} else if n.url != n.chapter.URL {
			mark(n.chapter.URL + "#" + anchor)
		}
		for _, url := range n.chapter.OtherURLs {
			mark(url + "#" + anchor)
		}
	}
}

// movedAnchors keeps on a long chapter's first page each anchor of its other pages, as a link that leads on.
func (s *site) movedAnchors(out *markup.Fragment, first *node) {
	moved := func(from string, to step) {
		out.Raw(`<p class="moved notice"`)
		out.ID(from)
		out.Raw(">")
		out.Link("", to.url, to.name)
		out.Raw("</p>\n")
	}
	rest := first.chapter.Sections[len(first.sections):]
	for i := range rest {
		section := &rest[i]
		to := step{section.URL, section.Title}
		if item := s.Find(section.Entry); item != nil {
			if to = (step{item.URL, item.Name}); item.Place == section {
				moved(item.URL, to)
			}
		}
		for _, anchor := range anchorsOf(section) {
			moved(first.url+"#"+anchor, to)
		}
	}
}

// place sets the card of an entry where it stands in a chapter.
func (s *site) place(w *worker, setting markup.Setting, section *schema.Section, n *node, level int) {
	item := s.Find(section.Entry)
	if item == nil {
		return
	}
	w.flush(setting)
	setting.Copy = item.Place != section && (setting.Whole || s.tree.pageOf(item) == n)
	w.set(setting, s.body(w, item), level)
	if setting.Whole && !setting.Copy {
		s.foldedBacklinks(&w.main, item)
	}
}

// An outline holds the levels, as written, of the headings above a place.
type outline []int

// level returns the level at which to set the next heading, so that a page has
// one h1 and skips no level, whatever the writer's headings do.
func (o *outline) level(section *schema.Section) int {
	for len(*o) > 1 && (*o)[len(*o)-1] >= section.Level {
		*o = (*o)[:len(*o)-1]
	}
	*o = append(*o, section.Level)
	return min(len(*o), 6)
}
