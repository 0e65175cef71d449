package markup

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

var (
	outside     = lazy.Regexp(`(?i)^(https?://|mailto:|tel:)`)
	inlineImage = lazy.Regexp(`(?i)^data:image/(png|gif|jpeg|webp|avif)[;,]`)
)

// openLink starts a link if the destination is safe and leads somewhere.
// Otherwise the link's words stay as plain text.
func (w *writer) openLink(node ast.Node, destination, title string) {
	if w.link != nil {
		return
	}
	if id, ok := strings.CutPrefix(destination, "rule:"); ok {
		if end := w.out.openRoll(id, w.book); end != nil {
			w.link, w.linkEnd = node, end
			return
		} else if !w.out.openReference(id, w.book) {
			return
		}
	} else if path := w.file(destination); path != "" {
		w.out.Raw("<a")
		w.out.hole(holeFile, Encode(path))
	} else if outside.MatchString(destination) {
		w.out.Element(`<a class="outside" rel="noopener noreferrer" href="`, destination, `"`)
	} else {
		return
	}
	w.title(title)
	w.out.Raw(">")
	w.link, w.linkEnd = node, endOfLink
}

var endOfLink = Fragment("</a>")

func (w *writer) closeLink(node ast.Node) {
	if w.link == node {
		w.out.Add(w.linkEnd)
		w.link = nil
	}
}

func (w *writer) title(title string) {
	if title != "" {
		w.out.Element(` title="`, title, `"`)
	}
}

// openReference adds a link's tag up to its ">", if the book has that id.
func (f *Fragment) openReference(id string, book Resolver) bool {
	var filters url.Values
	if page, query, _ := strings.Cut(id, "?"); strings.HasPrefix(id, "list:") {
		id = page
		filters, _ = url.ParseQuery(query) // it returns all that it could read
	}
	target, class := book.Resolve(id)
	if target == "" {
		if target, class = book.Resolve(decoded(id)); target == "" {
			return false
		}
	}
	f.Raw(`<a class="`, class, `"`)
	f.Href(target, filters.Encode())
	return true
}

func decoded(path string) string {
	if plain, err := url.PathUnescape(path); err == nil {
		return plain
	}
	return path
}

// file returns the path of the site's file that an address names, or "".
func (w *writer) file(address string) string {
	for _, path := range []string{address, decoded(address)} {
		if w.book.HasFile(path) {
			return path
		}
	}
	return ""
}

// image shows an image of the book. One from elsewhere becomes a link, since
// no page may make a network request.
func (w *writer) image(node ast.Node, address, alt, title string) {
	switch path := w.file(address); {
	case path != "":
		w.out.Image(path, alt, placingOf(node), w.book)
	case inlineImage.MatchString(address):
		w.out.Element(`<img src="`, address, `"`)
		w.out.Element(` alt="`, alt, `"`)
		w.out.place(placingOf(node))
	default:
		w.openLink(node, address, title)
		w.out.Text(cmp.Or(alt, strings.TrimPrefix(address, "#")))
		w.closeLink(node)
		return
	}
	if element, ok := node.(*markdown.Element); ok {
		w.attributes(element, "src", "alt", "title", "width", "height", "align")
	}
	w.title(title)
	w.out.Raw(">")
}

func (w *writer) plainText(node ast.Node) string {
	var words strings.Builder
	_ = ast.Walk(node, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if n, ok := node.(*ast.Text); ok && entering {
			words.WriteString(markdown.Unescape(n.Segment.Value(w.source)))
			if n.SoftLineBreak() || n.HardLineBreak() {
				words.WriteByte(' ')
			}
		}
		return ast.WalkContinue, nil
	})
	return words.String()
}
