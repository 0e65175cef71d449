package pages

import (
	"slices"
	"strconv"

	"github.com/rulewright/rulewright/schema"
	"github.com/rulewright/rulewright/site/internal/card"
	"github.com/rulewright/rulewright/site/internal/catalog"
	"github.com/rulewright/rulewright/site/internal/listing"
	"github.com/rulewright/rulewright/site/internal/markup"
)

// rowsPerPage is the length of a list's pages for a reader without scripts.
const rowsPerPage = 500

func (s *site) listPages(yield func(file) bool) {
	var files []file
	for number, items := range s.Kinds {
		files = append(files, s.listFiles(items, s.lists[number])...)
	}
	// An empty list keeps the promise of its kind's url, though nothing links to it.
	for _, kind := range s.Book.Kinds {
		if len(s.Book.Entries[kind.Name]) == 0 {
			files = append(files, s.plainPage(kind.URL, kind.Plural, "", func(out *markup.Fragment) {
				out.Element("<h1>", kind.Plural, "</h1>")
				out.Element("<p>", s.Say("This book has none."), "</p>")
			}))
		}
	}
	slices.Values(files)(yield)
}

// listFiles returns the script with a kind's table, and the pages that show it without scripts.
func (s *site) listFiles(items []catalog.Item, list list) []file {
	kind := items[0].Kind
	name := "lists/" + markup.Stem(kind.URL)
	files := []file{{"assets/" + name + ".js", func(*worker) ([]byte, error) {
		json, err := list.json()
		return dataScript(name, json), err
	}}}
	pageAt := func(first int) step {
		if first < 0 || first >= len(items) {
			return step{}
		}
		name := s.Say("{first} to {last}", strconv.Itoa(first+1), strconv.Itoa(min(first+rowsPerPage, len(items))))
		if first == 0 {
			return step{kind.URL, name}
		}
		return step{"book/list/" + markup.Stem(kind.URL) + "/" + strconv.Itoa(first/rowsPerPage+1) + ".html", name}
	}
	for first := 0; first < len(items); first += rowsPerPage {
		files = append(files, s.plainPage(pageAt(first).url, kind.Plural, kind.URL, func(out *markup.Fragment) {
			openList(out, kind)
			s.listTable(out, list.table(), items, first)
			s.pager(out, pageAt(first-rowsPerPage), pageAt(first+rowsPerPage))
			out.Raw("</div>")
		}))
	}
	return files
}

// openList starts the element whose contents a script replaces with filters and rows.
func openList(out *markup.Fragment, kind *schema.Kind) {
	out.Element(`<header class="title"><h1>`, kind.Plural, "</h1>")
	if kind.Description != "" {
		out.Element("<p>", kind.Description, "</p>")
	}
	out.Element(`</header><div class="wide" data-list="`, kind.Name, `">`)
}

func (s *site) listTable(out *markup.Fragment, table *listing.Table, items []catalog.Item, first int) {
	columns := slices.DeleteFunc(slices.Clone(table.Fields), func(column *listing.Column) bool { return !column.Shown })
	out.Element(`<div class="scroll" tabindex="0"><table class="rows"><thead><tr><th>`, s.Say("Name"), "</th>")
	for _, column := range columns {
		out.Element("<th>", column.Label, "</th>")
	}
	out.Raw("</tr></thead>\n")
	for row := first; row < min(first+rowsPerPage, len(items)); row++ {
		out.Raw(`<tr><th scope="row">`)
		out.Link(` class="ref"`, items[row].URL, items[row].Name)
		for _, column := range columns {
			out.Raw("<td>")
			if value := column.Rows[row]; value >= 0 {
				out.Text(column.Values[value].Text)
			}
			if _, derived := slices.BinarySearch(column.Derived, row); derived {
				card.MarkDerived(out, s.Catalog)
			}
		}
		out.Raw("</tr>\n")
	}
	out.Raw("</table></div>")
}

func (s *site) viewPages(yield func(file) bool) {
	for i := range s.Book.Views {
		view := &s.Book.Views[i]
		url := catalog.ViewURL(view)
		data := file{"assets/views/" + view.Name + ".js", func(*worker) ([]byte, error) {
			json, err := s.views[i]()
			return dataScript("views/"+view.Name, json), err
		}}
		if !yield(data) || !yield(s.plainPage(url, view.Title, url, func(out *markup.Fragment) { s.viewMain(out, view) })) {
			return
		}
	}
}

func (s *site) viewMain(out *markup.Fragment, view *schema.View) {
	out.Element(`<header class="title"><h1>`, view.Title, "</h1></header>")
	out.Element(`<div class="wide" data-view="`, view.Name, `"><p class="without-js">`)
	var link markup.Fragment
	link.Link("", indexURL, s.Say("index"))
	out.Say(s.Catalog, "This page needs JavaScript. Every entry is also in the {index}.", link)
	out.Raw("</p></div>")
}
