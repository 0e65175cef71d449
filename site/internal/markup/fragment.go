// Package markup makes HTML that is written once and then set on any page. A
// card stands on its own page, in its chapter, in a preview and in the single
// file, and only its links, ids and heading levels differ between them.
package markup

import (
	"bytes"
	"strconv"
	"strings"
)

// A Fragment is HTML with a hole wherever it depends on the page around it. A
// hole is NUL, a letter, an argument and NUL. No writer's text can forge one,
// since everything that escapes text replaces NUL.
type Fragment []byte

const (
	holeLink   = 'L'
	holeImage  = 'I'
	holeFile   = 'F'
	holeID     = 'D'
	holeAnchor = 'A'
	holeLevel  = 'H'
)

// Raw adds HTML.
func (f *Fragment) Raw(html ...string) {
	for _, part := range html {
		*f = append(*f, part...)
	}
}

// Add adds another fragment.
func (f *Fragment) Add(other Fragment) { *f = append(*f, other...) }

var escapes = [256]string{0: "\uFFFD", '"': "&quot;", '&': "&amp;", '<': "&lt;", '>': "&gt;"}

// Text adds plain text, fit for an element or a quoted attribute.
func (f *Fragment) Text(text string) {
	start := 0
	for i := range len(text) {
		if escape := escapes[text[i]]; escape != "" {
			*f = append(append(*f, text[start:i]...), escape...)
			start = i + 1
		}
	}
	*f = append(*f, text[start:]...)
}

// Element adds plain text between two pieces of HTML.
func (f *Fragment) Element(before, text, after string) {
	f.Raw(before)
	f.Text(text)
	f.Raw(after)
}

// Number adds a whole number.
func (f *Fragment) Number(n int) { *f = strconv.AppendInt(*f, int64(n), 10) }

// Link adds a link to a url of the site. attributes is HTML, with its leading space.
func (f *Fragment) Link(attributes, url, text string) {
	f.Raw("<a", attributes)
	f.Href(url, "")
	f.Element(">", text, "</a>")
}

// Href adds the attribute that leads to a url of the site, which is relative
// to its root and not yet percent-encoded. The query is encoded, and may be empty.
func (f *Fragment) Href(url, query string) {
	*f = append(*f, 0, holeLink)
	f.Raw(Encode(url))
	if query != "" {
		f.Raw("?")
		f.Text(query)
	}
	*f = append(*f, 0)
}

// ID adds the id attribute of what a url leads to.
func (f *Fragment) ID(url string) {
	*f = append(*f, 0, holeID)
	f.Text(Stem(url))
	*f = append(*f, 0)
}

// Anchor adds the attribute that leads to an [Fragment.ID] on the same page.
func (f *Fragment) Anchor(url string) { f.hole(holeAnchor, Encode(Stem(url))) }

// Heading adds the name of a heading element, depth levels below the fragment's own.
func (f *Fragment) Heading(depth int) { f.hole(holeLevel, strconv.Itoa(min(depth, 5))) }

func (f *Fragment) hole(kind byte, argument string) {
	*f = append(append(append(*f, 0, kind), argument...), 0)
}

// Stem returns a url without its ".html". Scripts know pages by their stems.
func Stem(url string) string {
	if stem, ok := strings.CutSuffix(url, ".html"); ok {
		return stem
	}
	return strings.Replace(url, ".html#", "#", 1)
}

// Encode percent-encodes a url of the site. The result needs no escaping in HTML.
func Encode(url string) string {
	const hex = "0123456789ABCDEF"
	var encoded []byte
	start := 0
	for i := range len(url) {
		c := url[i]
		if isLetterOrDigit(c) || c == '/' || c == '-' || c == '.' || c == '_' || c == '#' {
			continue
		}
		encoded = append(append(encoded, url[start:i]...), '%', hex[c>>4], hex[c&15])
		start = i + 1
	}
	if start == 0 {
		return url
	}
	return string(encoded) + url[start:]
}

func isLetterOrDigit(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// A Setting is the page that a fragment is set on.
type Setting struct {
	// Root leads from the page to the site's root, and is HTML.
	Root string
	// Whole says that the page holds the whole book, so that links stay on it.
	Whole bool
	// Level is that of the fragment's own heading.
	Level int
	// Copy leaves ids out, for a fragment that the page may already hold.
	Copy bool
}

// Append fills a fragment's holes, and appends the HTML to dst.
func (s Setting) Append(dst []byte, f Fragment) []byte {
	for {
		start := bytes.IndexByte(f, 0)
		if start < 0 {
			return append(dst, f...)
		}
		end := start + 1 + bytes.IndexByte(f[start+1:], 0)
		dst = s.fill(append(dst, f[:start]...), f[start+1], f[start+2:end])
		f = f[end+1:]
	}
}

func (s Setting) fill(dst []byte, kind byte, argument []byte) []byte {
	switch kind {
	case holeLevel:
		return append(dst, 'h', byte(min('6', int(argument[0])+s.Level)))
	case holeID:
		if s.Copy {
			return dst
		}
		dst = s.appendID(append(dst, ` id="`...), argument)
	case holeAnchor:
		if s.Copy {
			return dst
		}
		dst = s.appendID(append(dst, ` href="#`...), argument)
	case holeImage:
		dst = s.appendSources(dst, argument)
	case holeFile:
		if s.Whole { // which may have no files beside it
			return dst
		}
		dst = s.appendPath(append(dst, ` href="`...), argument)
	case holeLink:
		dst = s.appendLink(append(dst, ` href="`...), argument)
	}
	return append(dst, '"')
}

func (s Setting) appendPath(dst, path []byte) []byte {
	return append(append(dst, s.Root...), bytes.ReplaceAll(path, []byte("#"), []byte("%23"))...)
}

func (s Setting) appendLink(dst, url []byte) []byte {
	if !s.Whole {
		return append(append(dst, s.Root...), url...)
	}
	url, query, _ := bytes.Cut(url, []byte("?"))
	page, anchor, hasAnchor := bytes.Cut(url, []byte("#"))
	dst = append(append(dst, "#/"...), bytes.TrimSuffix(page, []byte(".html"))...)
	if hasAnchor {
		dst = append(append(dst, '/'), anchor...)
	}
	if len(query) > 0 {
		// Without scripts, a fragment with a query would lead nowhere.
		dst = append(append(dst, `" data-query="`...), query...)
	}
	return dst
}

// appendID turns "chapter/a#b" into "b" on the chapter's own page, and into
// "/chapter/a/b" in the whole book.
func (s Setting) appendID(dst, stem []byte) []byte {
	page, anchor, hasAnchor := bytes.Cut(stem, []byte("#"))
	switch {
	case s.Whole && hasAnchor:
		return append(append(append(append(dst, '/'), page...), '/'), anchor...)
	case s.Whole:
		return append(append(dst, '/'), page...)
	case hasAnchor:
		return append(dst, anchor...)
	}
	return append(dst, page...)
}
