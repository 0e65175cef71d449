package pages

import (
	"strconv"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/changes"
	"github.com/rulewright/rulewright/site/internal/markup"
)

const (
	coverURL = "index.html"
	indexURL = "book/index.html"
	printURL = "book/print.html"
)

func (s *site) coverPage(yield func(file) bool) {
	yield(s.plainPage(coverURL, "", coverURL, func(out *markup.Fragment) {
		s.cover(out)
		s.pager(out, step{}, s.tree.step(0))
	}))
}

func (s *site) cover(out *markup.Fragment) {
	info := s.Book.Info
	out.Raw(`<header class="cover">`)
	if s.HasFile(info.Cover) {
		out.Image(info.Cover, s.Say("The cover"), markup.Placing{}, s.Catalog)
		if size := s.Art.Header(info.Cover); size.Height > 0 { // so that the theme can bound its height before it has loaded
			out.Raw(` style="--shape:`, strconv.Itoa(size.Width), "/", strconv.Itoa(size.Height), `"`)
		}
		out.Raw(">")
	}
	out.Element("<h1>", info.Title, "</h1>")
	if info.Description != "" {
		out.Element("<p>", info.Description, "</p>")
	}
	s.byline(out, schema.Credits{Authors: info.Authors, Version: info.Version})
	if len(info.Bases) > 0 {
		out.Element(`<p class="bases">`, s.Say("With {books}", s.Wording().List(info.Bases)), "</p>")
	}
	out.Raw(`</header><ul class="kinds">`)
	for i := range s.Book.Views {
		out.Raw(`<li class="needs-js">`)
		out.Link(` class="button primary"`, catalog.ViewURL(&s.Book.Views[i]), s.Book.Views[i].Title)
	}
	for _, items := range s.Kinds {
		out.Raw(`<li><a class="button"`)
		out.Href(items[0].Kind.URL, "")
		out.Element(">", items[0].Kind.Plural, " <small>")
		out.Number(len(items))
		out.Raw("</small></a>")
	}
	out.Raw("<li>")
	out.Link(` class="button"`, indexURL, s.Say("Index"))
	if s.changes != nil {
		out.Raw("<li>")
		out.Link(` class="button"`, changes.URL, s.changes.Title())
	}
	out.Element(`</ul><section class="contents"><h2>`, s.Say("Contents"), "</h2>")
	s.contents(out, &s.tree.root)
	out.Raw("</section>")
}

// contents lists what a folder holds, each with its own pages or headings.
func (s *site) contents(out *markup.Fragment, folder *node) {
	if folder.parent != nil && len(folder.children) > mostChapters {
		out.Raw(`<ul class="names">`)
		for _, n := range folder.children {
			out.Raw("\n<li>")
			out.Link("", n.target(), n.title)
		}
		out.Raw("</ul>")
		return
	}
	out.Raw("<ol>")
	for _, n := range folder.children {
		if out.Raw("\n<li"); folder.parent == nil && n.role != "" {
			out.Raw(` data-mark="`, n.mark(), `"`)
		}
		out.Raw(">")
		out.Link("", n.target(), n.title)
		s.provenance(out, n)
		if steps := s.outlineOf(n); len(steps) > 0 {
			out.Raw("<ul>")
			for _, step := range steps {
				out.Raw("<li>")
				out.Link("", step.url, step.name)
				out.Raw("</li> ")
			}
			out.Raw("</ul>")
		}
	}
	out.Raw("</ol>")
}

// outlineOf returns links to the pages under a node or, if there are none, to its headings.
func (s *site) outlineOf(n *node) (steps []step) {
	for _, child := range n.children {
		if len(n.children) > mostChapters && len(steps) == nearbyChapters {
			return append(steps, step{n.target(), s.Say("All {n}…", strconv.Itoa(len(n.children)))})
		}
		steps = append(steps, step{child.target(), child.title})
	}
	if steps == nil {
		for _, section := range n.headings() {
			steps = append(steps, step{section.URL, section.Title})
		}
	}
	return steps
}

// trail links to the folders above a node, and to the node itself.
func trail(out *markup.Fragment, n *node) {
	if n.parent.parent != nil {
		trail(out, n.parent)
		out.Raw(" › ")
	}
	out.Link("", n.target(), n.title)
}

// provenance names the book of a chapter that was added to another book.
func (s *site) provenance(out *markup.Fragment, n *node) {
	for n.chapter == nil { // a folder is from the book of its chapters
		n = n.children[0]
	}
	if bases := s.Book.Info.Bases; len(bases) > 0 && n.chapter.Book != bases[0] {
		out.Element(` <small class="from">`, s.Say("From {book}", n.chapter.Book), "</small>")
	}
}
