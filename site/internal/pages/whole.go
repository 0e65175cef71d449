package pages

import (
	"slices"

	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/changes"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// whole is the site's page for printing. Its body is that of the single file too.
type whole struct{ page, body []byte }

func (s *site) setWhole() whole {
	f := s.newFrame(rootOf(printURL), printURL, -1)
	w := &worker{page: make([]byte, 0, s.wholeSize())}
	s.begin(w, f, subject{url: printURL})
	start := len(w.page)
	s.wholeBook(w, markup.Setting{Root: f.Root, Whole: true})
	body := w.page[start:]
	return whole{append(w.page, f.end...), body}
}

// wholeSize guesses the length of the whole book, to spare its buffer from growing.
func (s *site) wholeSize() int {
	size := 1 << 16
	var w worker
	for i := range s.Items {
		size += len(s.body(&w, &s.Items[i])) + 300
		for _, group := range s.Items[i].Backlinks {
			size += 150 + 80*len(group.From)
		}
	}
	return size
}

// wholeBook sets every page of the site in turn. With scripts on, the single
// file shows one of them at a time.
func (s *site) wholeBook(w *worker, setting markup.Setting) {
	open := func(class, url string) {
		w.main.Raw(`<div class="page`, class, `"`)
		w.main.ID(url)
		w.main.Raw(">")
	}
	open(" needs-js", printURL)
	w.main.Element(`<p class="notice">`, s.Say("This is the whole book."), " ")
	w.main.Element(`<button type="button" class="button primary" data-print>`, s.Say("Print it"), "</button></p></div>")
	open("", coverURL)
	s.cover(&w.main)
	w.main.Raw("</div>\n")
	if s.hasCredits() {
		open("", creditsURL)
		s.credits(&w.main)
		w.main.Raw("</div>\n")
	}
	for _, n := range s.tree.nodes {
		open("", n.url)
		s.namesakesInWhole(&w.main, n)
		s.chapter(w, setting, n)
		w.main.Raw("</div>\n")
	}
	for _, items := range s.Kinds {
		kind := items[0].Kind
		open(" aside", kind.URL)
		openList(&w.main, kind)
		nameList(&w.main, items)
		w.main.Raw("</div></div>\n")
		// An entry from a table's row stands in no chapter, yet links must find it.
		if slices.ContainsFunc(items, func(item catalog.Item) bool { return item.Place == nil }) {
			w.main.Element(`<div class="page aside"><h1>`, s.Say("{entries}, one by one", kind.Plural), "</h1>")
			for i := range items {
				if items[i].Place == nil {
					w.set(setting, s.body(w, &items[i]), 2)
					s.foldedBacklinks(&w.main, &items[i])
				}
			}
			w.main.Raw("</div>\n")
		}
	}
	for i := range s.Book.Views {
		open(" aside", catalog.ViewURL(&s.Book.Views[i]))
		s.viewMain(&w.main, &s.Book.Views[i])
		w.main.Raw("</div>\n")
	}
	if s.changes != nil {
		var main markup.Fragment
		s.changesMain(&main)
		open("", changes.URL)
		w.set(setting, main, 1)
		w.main.Raw("</div>\n")
	}
	if s.formsTitle() != "" {
		open(" aside", catalog.FormsURL)
		s.forms(&w.main)
		w.main.Raw("</div>\n")
	}
	open("", indexURL)
	s.index(&w.main, indexURL, func(int) string { return indexURL })
	w.main.Raw("</div>\n")
	w.flush(setting)
}

func nameList(out *markup.Fragment, items []catalog.Item) {
	out.Raw(`<ul class="names">`)
	for i := range items {
		out.Raw("<li>")
		out.Link("", items[i].URL, items[i].Name)
	}
	out.Raw("</ul>")
}
