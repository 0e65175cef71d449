package pages

// Chapters whose files have one name. A new one may take the short address of another, so a page there offers them all.

import (
	"strings"

	"github.com/rulewright/rulewright/site/internal/markup"
)

// mostNamesakes is how many a page lists. Past that, only the page at the shortest address has them all.
const mostNamesakes = 8

// namesakes returns each chapter's first page by the address that it shares with others.
func (t *tree) namesakes() map[string][]*node {
	groups := map[string][]*node{}
	for _, n := range t.firsts {
		if shared := n.chapter.SharedURL; shared != "" {
			groups[shared] = append(groups[shared], n)
		}
	}
	return groups
}

// otherURLs returns the other addresses of a page of a chapter.
func (n *node) otherURLs() (urls []string) {
	if n.chapter == nil {
		return nil
	}
	for _, url := range n.chapter.OtherURLs {
		urls = append(urls, markup.Stem(url)+strings.TrimPrefix(n.url, markup.Stem(n.chapter.URL)))
	}
	return urls
}

// namesakePages sets each such chapter again at its short addresses, under the offer.
func (s *site) namesakePages(yield func(file) bool) {
	for _, n := range s.tree.nodes {
		for _, url := range n.otherURLs() {
			render := func(w *worker) []byte {
				f := s.newFrame(rootOf(url), n.url, n.number)
				s.begin(w, f, subject{n.title, n.url, s.firstText(w, n)})
				s.offerNamesakes(&w.main, n, url)
				s.chapter(w, f.Setting, n)
				if n.url == n.chapter.URL {
					s.movedAnchors(&w.main, n)
				}
				return w.finish(f)
			}
			if !yield(newFile(url, render)) {
				return
			}
		}
	}
}

// namesakesInWhole gives a page of the whole book its short addresses. Each shows its offer only to a reader who came by it.
func (s *site) namesakesInWhole(out *markup.Fragment, n *node) {
	for _, url := range n.otherURLs() {
		out.Raw(`<div class="on-arrival"`)
		out.ID(url)
		out.Raw(">")
		s.offerNamesakes(out, n, url)
		out.Raw("</div>")
	}
}

func (s *site) offerNamesakes(out *markup.Fragment, n *node, url string) {
	shared := n.chapter.SharedURL
	group := s.tree.sharing[shared]
	if len(group) < 2 {
		return
	}
	out.Element(`<nav class="notice namesakes" aria-label="`, s.Say("Pages of this name"), `">`)
	out.Element("<b>", s.Say("Several pages have had this address:"), "</b>")
	if len(group) > mostNamesakes && url != shared {
		out.Link("", shared, s.Say("See them all"))
		group = nil
	}
	for _, other := range group {
		name := other.title
		if other.parent.parent != nil {
			name = other.parent.title + " › " + name
		}
		out.Link("", other.target(), name)
	}
	out.Raw("</nav>\n")
}
