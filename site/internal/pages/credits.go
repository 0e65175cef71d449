package pages

import (
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/markup"
)

const creditsURL = "book/credits.html"

func (s *site) creditsTitle() string { return s.Say("About this book") }

func (s *site) hasCredits() bool { return len(s.Book.Info.Credits()) > 0 }

func (s *site) creditsPage(yield func(file) bool) {
	if s.hasCredits() {
		yield(s.plainPage(creditsURL, s.creditsTitle(), creditsURL, s.credits))
	}
}

func (s *site) credits(out *markup.Fragment) {
	out.Element("<h1>", s.creditsTitle(), "</h1>")
	all := s.Book.Info.Credits()
	for i, book := range all {
		out.Raw(`<section class="credits">`)
		if i >= len(all)-len(s.Book.Info.BaseCredits) {
			out.Element(`<p class="kicker">`, s.Say("Built on"), "</p>")
		}
		out.Element("<h2>", book.Title, "</h2>")
		s.byline(out, book)
		if book.URL != "" {
			out.Raw("<p>")
			withLinks(out, book.URL)
			out.Raw("</p>")
		}
		rights(out, "", book.Rights)
		out.Raw("</section>\n")
	}
}

// byline gives a book's authors and version.
func (s *site) byline(out *markup.Fragment, book schema.Credits) {
	if len(book.Authors) > 0 {
		out.Element(`<p class="authors">`, s.Say("by {authors}", s.Wording().List(book.Authors)), "</p>")
	}
	if version := book.Version; version != "" {
		if version[0] >= '0' && version[0] <= '9' && !strings.Contains(version, " ") { // unlike "2nd printing"
			version = s.Say("Version {number}", version)
		}
		out.Element(`<p class="version">`, version, "</p>")
	}
}

// foot is what ends every page: the rights of the book and of its bases.
func (s *site) foot() (out markup.Fragment) {
	all := s.Book.Info.Credits()
	for i, book := range all {
		if i >= len(all)-len(s.Book.Info.BaseCredits) {
			rights(&out, book.Title+": ", book.Rights)
		} else {
			rights(&out, "", book.Rights)
		}
	}
	if out == nil {
		return nil
	}
	return append(append(markup.Fragment(`<footer class="rights">`), out...), "</footer>\n"...)
}

var (
	emptyLine = lazy.Regexp(`\n\s*\n`)
	// webAddress leaves out the punctuation of the sentence around it.
	webAddress = lazy.Regexp(`https?://[^\s<>"]*[^\s<>".,;:!?)\]'’”]`)
)

// rights gives a paragraph to each of the text's, after some words that lead in.
func rights(out *markup.Fragment, lead, text string) {
	if text == "" {
		return
	}
	for _, paragraph := range emptyLine.Split(lead+text, -1) {
		out.Raw("<p>")
		withLinks(out, paragraph)
		out.Raw("</p>")
	}
}

// withLinks adds plain text in which each web address is a link, as licences ask.
func withLinks(out *markup.Fragment, text string) {
	done := 0
	for _, at := range webAddress.FindAllStringIndex(text, -1) {
		address := text[at[0]:at[1]]
		out.Text(text[done:at[0]])
		out.Element(`<a class="outside" rel="noopener noreferrer" href="`, address, `">`)
		out.Element("", address, "</a>")
		done = at[1]
	}
	out.Text(text[done:])
}
