package pages

import (
	"math"
	"strings"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// backlinkBytes is what backlinks may add to an entry's page. A glossary term
// can have thousands, and the rest get a page of their own.
const backlinkBytes = 6000

const mentionsFolder = "book/mentions/"

// entryPages are those of the entries, and of their former urls.
func (s *site) entryPages(yield func(file) bool) {
	for i := 0; i < len(s.Items) && s.Items[i].Entry != nil; i++ {
		item := &s.Items[i]
		if !yield(newFile(item.URL, func(w *worker) []byte { return s.entryPage(w, item) })) {
			return
		}
		for _, url := range item.Entry.Meta.Redirects {
			if !yield(newFile(url, func(*worker) []byte { return s.redirect(url, item) })) {
				return
			}
		}
	}
}

func (s *site) entryPage(w *worker, item *catalog.Item) []byte {
	number, page := -1, s.tree.pageOf(item)
	if page != nil {
		number = page.number
	}
	f := s.entryFrame(number)
	s.begin(w, f, subject{item.Name, item.URL, s.body(w, item)})
	w.main.Raw(`<p class="trail"><span>`)
	if page != nil {
		whereabouts(&w.main, item, page)
	}
	w.main.Raw("</span> ")
	w.main.Link("", item.Kind.URL, s.Say("All {entries}", item.Kind.Plural))
	w.main.Raw("</p>\n")
	w.set(f.Setting, s.body(w, item), 1)
	if !s.backlinks(&w.main, item, "h2", backlinkBytes) {
		w.main.Raw(`<p class="backlinks">`)
		w.main.Link("", mentionsFolder+item.URL, s.Say("Everything that refers to {name}…", item.Name))
		w.main.Raw("</p>")
	}
	if page != nil && page.entry == item {
		s.folderContents(&w.main, page)
		s.pager(&w.main, s.tree.step(page.number-1), s.tree.step(page.number+1))
	} else {
		s.pager(&w.main, s.entryStep(item, item.Number-1), s.entryStep(item, item.Number+1))
	}
	return w.finish(f)
}

// mentionPages are for the entries whose own pages have no room for all their backlinks.
func (s *site) mentionPages(yield func(file) bool) {
	var trial markup.Fragment
	for i := 0; i < len(s.Items) && s.Items[i].Entry != nil; i++ {
		item := &s.Items[i]
		if trial = trial[:0]; s.backlinks(&trial, item, "h2", backlinkBytes) {
			continue
		}
		page := s.plainPage(mentionsFolder+item.URL, s.Say("What refers to {name}", item.Name), "", func(out *markup.Fragment) {
			out.Raw("<h1>")
			out.Link(` class="ref"`, item.URL, item.Name)
			out.Raw("</h1>")
			s.backlinks(out, item, "h2", math.MaxInt)
		})
		if !yield(page) {
			return
		}
	}
}

// whereabouts links to the page and the section that an entry stands in, or to the folder of one that is a whole file.
func whereabouts(out *markup.Fragment, item *catalog.Item, page *node) {
	if page.entry == item {
		if page.parent.parent != nil {
			trail(out, page.parent)
		}
		return
	}
	trail(out, page)
	if item.Under != nil && strings.HasPrefix(item.Under.URL, page.url+"#") {
		out.Raw(" › ")
		out.Link("", item.Under.URL, item.Under.Title)
	}
}

func (s *site) entryStep(from *catalog.Item, number int) step {
	if number < 0 || number >= len(s.Items) || s.Items[number].Kind != from.Kind {
		return step{}
	}
	return step{s.Items[number].URL, s.Items[number].Name}
}

// backlinks lists what refers to an item, and reports whether all of it fitted.
func (s *site) backlinks(out *markup.Fragment, item *catalog.Item, heading string, room int) (complete bool) {
	complete = true
	for _, group := range item.Backlinks {
		out.Raw(`<div class="backlinks"><`, heading, ">")
		out.Text(group.Title)
		out.Raw("</", heading, "><ul>")
		start := len(*out)
		for _, from := range group.From {
			if len(*out)-start > room/len(item.Backlinks) {
				complete = false
				break
			}
			out.Raw("<li>")
			out.Link(` class="ref"`, from.URL, from.Label)
		}
		out.Raw("</ul></div>\n")
	}
	return complete
}

// foldedBacklinks puts backlinks under a card in the whole book, where an
// entry has no page of its own.
func (s *site) foldedBacklinks(out *markup.Fragment, item *catalog.Item) {
	if len(item.Backlinks) == 0 {
		return
	}
	out.Raw(`<details class="folded"><summary>`)
	for i, group := range item.Backlinks {
		if i > 0 {
			out.Raw(" · ")
		}
		out.Element("", group.Title, " ")
		out.Number(len(group.From))
	}
	out.Raw("</summary>")
	s.backlinks(out, item, "b", math.MaxInt)
	out.Raw("</details>\n")
}

// redirect keeps a former url leading to an entry.
func (s *site) redirect(url string, item *catalog.Item) []byte {
	target := rootOf(url) + markup.Encode(item.URL)
	var page markup.Fragment
	page.Element(`<!doctype html><html lang="`, s.Book.Info.Language, `"><meta charset="utf-8">`)
	page.Raw(`<meta http-equiv="refresh" content="0;url=`, target, `"><link rel="canonical" href="`, target, `">`)
	page.Element(`<link rel="icon" href="data:,"><title>`, item.Name, "</title>")
	page.Raw("<p>")
	page.Say(s.Catalog, "See {name}", markup.Wrapped(`<a href="`+target+`">`, item.Name, "</a>"))
	page.Raw(".</p></html>\n")
	return page
}
