package pages

import (
	"math"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// backlinkBytes is what backlinks may add to an entry's page. A glossary term
// can have thousands, and the rest get a page of their own.
const backlinkBytes = 6000

func (s *site) writeEntries() error {
	count := 0
	for _, items := range s.Kinds {
		count += len(items)
	}
	return each(count, s.writeEntry)
}

func (s *site) writeEntry(w *worker, number int) error {
	item := &s.Items[number]
	f := s.frames[item.Chapter+1]()
	s.begin(w, f, item.Name)
	w.main.Raw(`<p class="trail"><span>`)
	if item.Chapter >= 0 {
		s.whereabouts(&w.main, item)
	}
	w.main.Raw("</span> ")
	w.main.Link("", item.Kind.URL, "All "+item.Kind.Plural)
	w.main.Raw("</p>\n")
	w.set(f.Setting, s.bodies[number], 1)
	allURL := ""
	if !s.backlinks(&w.main, item, "h2", backlinkBytes) {
		allURL = "book/mentions/" + item.URL
		w.main.Raw(`<p class="backlinks">`)
		w.main.Link("", allURL, "Everything that refers to "+item.Name+"…")
		w.main.Raw("</p>")
	}
	pager(&w.main, s.entryStep(item, number-1), s.entryStep(item, number+1))
	if err := s.finish(w, f, item.URL); err != nil {
		return err
	}
	if allURL != "" {
		w.main.Raw("<h1>")
		w.main.Link(` class="ref"`, item.URL, item.Name)
		w.main.Raw("</h1>")
		s.backlinks(&w.main, item, "h2", math.MaxInt)
		if err := s.writeMain(w, allURL, "What refers to "+item.Name, ""); err != nil {
			return err
		}
	}
	return s.writeRedirects(item)
}

// whereabouts links to an entry's chapter and to the section that it stands in.
func (s *site) whereabouts(out *markup.Fragment, item *catalog.Item) {
	chapter := &s.Book.Chapters[item.Chapter]
	out.Link("", chapter.URL, chapter.Title)
	if item.Under != nil && item.Under.URL != chapter.URL {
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
			out.Link(` class="ref"`, from.URL, from.Name)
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

// writeRedirects keeps an entry's former urls leading to it.
func (s *site) writeRedirects(item *catalog.Item) error {
	for _, url := range item.Entry.Meta.Redirects {
		target := rootOf(url) + markup.Encode(item.URL)
		var page markup.Fragment
		page.Element(`<!doctype html><html lang="`, s.Book.Info.Language, `"><meta charset="utf-8">`)
		page.Raw(`<meta http-equiv="refresh" content="0;url=`, target, `"><link rel="canonical" href="`, target, `">`)
		page.Element(`<link rel="icon" href="data:,"><title>`, item.Name, "</title>")
		page.Element(`<p>See <a href="`+target+`">`, item.Name, "</a>.</p></html>\n")
		if err := s.put(url, page); err != nil {
			return err
		}
	}
	return nil
}
