package link

// Routes: the addresses that Docusaurus, Hugo and Notion make of a page's path and front matter, by which its own site links to it.

import (
	"cmp"
	neturl "net/url"
	"path"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
)

// unnumbered returns a path without the numbers that sort its parts.
func unnumbered(name string) string {
	return strings.Join(lists.Map(strings.Split(name, "/"), withoutSortingNumber), "/")
}

func (x *Index) addRoutes(n *note) {
	if name := stem(n.Path); unnumbered(name) != name {
		x.routes.add(unnumbered(name), n)
		if isIndex(n.Path) {
			x.routes.add(unnumbered(n.folder()), n)
		}
	}
	if id := markdown.NotionID(stem(n.Path)); id != "" {
		x.routes.add(id, n)
	}
	for _, slug := range n.Slugs {
		folder := n.folder()
		if strings.HasPrefix(slug, "/") {
			folder = x.pagesFolder()
		}
		x.routes.add(unnumbered(path.Join(folder, slug)), n)
	}
}

// routed returns the note that a route leads to from the first of some folders that gives one, or nil.
func (x *Index) routed(route string, folders ...string) *note {
	for _, folder := range folders {
		if n := x.routes.at(unnumbered(path.Join(folder, route))); n != nil {
			return n
		}
	}
	// A site may stand under a path of its own, such as /rules.
	if _, rest, longer := strings.Cut(strings.TrimPrefix(route, "/"), "/"); longer && route[0] == '/' {
		return cmp.Or(x.routes.at(unnumbered(rest)), x.routes.at(unnumbered(path.Join(x.pagesFolder(), rest))))
	}
	return nil
}

var notionAddress = lazy.Regexp(`^https://(?:www\.notion\.so|[\w-]+\.notion\.site)/[^?#]*([0-9a-f]{32})(?:[?#]|$)`)

// withinBook returns a link to one of Notion's addresses as a link to the note that was exported from there, if the book has it.
func (x *Index) withinBook(link dialect.Mark) dialect.Mark {
	match := notionAddress.FindStringSubmatch(link.Text)
	if match == nil {
		return link
	}
	if n := inherited(x, func(layer *Index) *note { return layer.routes.at(match[1]) }); n != nil {
		link.Text = "/" + neturl.PathEscape(n.Path)
	}
	return link
}
