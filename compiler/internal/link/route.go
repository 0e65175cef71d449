package link

// Routes: the addresses that Docusaurus and Hugo make of a page's path and front matter, by which its own site links to it.

import (
	"cmp"
	"path"
	"strings"

	"github.com/rulewright/rulewright/internal/lists"
)

// unnumbered returns a path without the numbers that sort its parts.
func unnumbered(name string) string {
	bare := func(part string) string { return sortingNumber.ReplaceAllString(part, "$1") }
	return strings.Join(lists.Map(strings.Split(name, "/"), bare), "/")
}

func (x *Index) addRoutes(n *note) {
	if name := stem(n.Path); unnumbered(name) != name {
		x.routes.add(unnumbered(name), n)
		if isIndex(n.Path) {
			x.routes.add(unnumbered(n.folder()), n)
		}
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
