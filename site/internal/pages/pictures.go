package pages

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"iter"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/parallel"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/markup"
	"github.com/rulewright/rulewright/site/internal/offline"
)

func isPicture(name string) bool { return strings.HasPrefix(art.MediaType(name), "image/") }

// assetNames returns the paths of the book's pictures in the site, or of its other files there.
func (s *site) assetNames(pictures bool) []string {
	unwanted := func(name string) bool {
		return strings.HasPrefix(name, "print/") || name == bookStyle || isPicture(name) != pictures
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.assets)), unwanted)
}

// otherAssets are the book's files that are no pictures, such as fonts.
func (s *site) otherAssets(yield func(file) bool) {
	for _, name := range s.assetNames(false) {
		if !yield(file{name, func(*worker) ([]byte, error) { return s.assets.Read(name) }}) {
			return
		}
	}
	if s.HasFile(bookStyle) {
		yield(newFile(bookStyle, func(*worker) []byte { return s.withCopies(s.theme.own) }))
	}
}

// picture returns a picture of the book or a copy of one, or nil if the url is neither.
func (s *site) picture(url string) ([]byte, error) {
	if !isPicture(url) || strings.HasPrefix(url, "print/") {
		return nil, nil
	} else if s.HasFile(url) {
		return s.assets.Read(url)
	}
	copies, err := s.Art.Copies(s.Art.OriginalOf(url))
	for _, c := range copies {
		if c.Path == url {
			return c.Data, nil
		}
	}
	return nil, err
}

// writePictures has only a few of them in memory at a time.
func (s *site) writePictures(inventory *offline.Inventory, write func(path string, data []byte) error) error {
	names := s.assetNames(true)
	return parallel.With(len(names), func(_ *struct{}, i int) error {
		files, err := s.Art.Copies(names[i])
		if err != nil {
			return err
		}
		whole, err := s.assets.Read(names[i])
		if err != nil {
			return err
		}
		files = append(files, art.File{Path: names[i], Data: whole})
		inventory.AddPicture(files)
		for _, file := range files {
			if err := write(siteFolder+file.Path, file.Data); err != nil {
				return err
			}
		}
		return nil
	})
}

var styleURL = lazy.Regexp(`url\(\s*["']?([^"')]+?)(#[^"')]*)?["']?\s*\)`)

// replaceFiles changes the address of each file of the book that a style sheet in assets/ names.
func (s *site) replaceFiles(sheet []byte, with func(name string) string) []byte {
	return styleURL.ReplaceAllFunc(sheet, func(match []byte) []byte {
		parts := styleURL.FindSubmatch(match)
		name, err := url.PathUnescape(string(parts[1]))
		if name = path.Join("assets", name); err != nil || !s.HasFile(name) || name == bookStyle {
			return match
		}
		return []byte(`url("` + with(name) + string(parts[2]) + `")`)
	})
}

// withCopies gives a style sheet the larger copy of each picture.
func (s *site) withCopies(sheet []byte) []byte {
	return s.replaceFiles(sheet, func(name string) string {
		if copies := s.Art.Names(name); copies != nil {
			name = copies[len(copies)-1].Path
		}
		return markup.Encode(strings.TrimPrefix(name, "assets/"))
	})
}

// largeCopyBytes is what the larger copies of its pictures may add to the single file. Past that it takes the smaller.
const largeCopyBytes = 10_000_000

// An inliner puts the book's files into the single file.
type inliner struct {
	*site
	small bool
	err   error
}

func (s *site) newInliner() *inliner {
	in, size := &inliner{site: s}, 0
	for _, name := range s.assetNames(true) {
		if copies, _ := s.Art.Copies(name); copies != nil { // dataURL meets the error again
			size += len(copies[len(copies)-1].Data)
		}
		if in.small = size > largeCopyBytes; in.small {
			break
		}
	}
	return in
}

// dataURL returns an address that holds a file, or one copy of a picture.
func (in *inliner) dataURL(name string) string {
	copies, err := in.Art.Copies(name)
	file := art.File{Path: name}
	switch {
	case copies == nil && err == nil:
		file.Data, err = in.assets.Read(name)
	case in.small && err == nil:
		file = copies[0]
	case err == nil:
		file = copies[len(copies)-1]
	}
	in.err = cmp.Or(in.err, err)
	return dataURL(file)
}

func dataURL(file art.File) string {
	return "data:" + art.MediaType(file.Path) + ";base64," + base64.StdEncoding.EncodeToString(file.Data)
}

// An inlined is an image of the book as the single file holds it.
type inlined struct {
	url          string
	number, uses int
}

// pictures makes HTML that stood at root hold its own images, each only
// once. One that is shown several times goes into a style sheet, which needs no
// script; the theme's pictures.js then gives each of its images a source.
func (in *inliner) pictures(html []byte, root string) []byte {
	if len(in.assets) == 0 {
		return html
	}
	bySource, byURL, size := map[string]*inlined{}, map[string]*inlined{}, len(html)
	for _, source := range sources(html, root) {
		if name, err := url.PathUnescape(source); bySource[source] == nil && source != "" && err == nil {
			address := in.dataURL(cmp.Or(in.Art.OriginalOf(name), name))
			if byURL[address] == nil {
				byURL[address], size = &inlined{url: address}, size+len(address)
			}
			bySource[source] = byURL[address]
		}
		if p := bySource[source]; p != nil {
			p.uses++
		}
	}
	out, styles, shared := make([]byte, 0, size), []byte(nil), 0
	for before, source := range sources(html, root) {
		out = append(out, before...)
		switch p := bySource[source]; {
		case p == nil:
		case p.uses == 1:
			out = append(append(append(out, ` src="`...), p.url...), '"')
		default:
			if p.number == 0 {
				shared++
				p.number = shared
				styles = fmt.Appendf(styles, `<style data-picture="%d">img[data-picture="%[1]d"]{content:url(%s)}</style>`, p.number, p.url)
			}
			out = fmt.Appendf(out, ` data-picture="%d"`, p.number)
		}
	}
	return append(out, styles...)
}

// sources yields the path in each src attribute that starts with root, with the
// HTML before that attribute; and last, the rest. A text's quotation marks are
// escaped, so it cannot look like one.
func sources(html []byte, root string) iter.Seq2[[]byte, string] {
	return func(yield func([]byte, string) bool) {
		for rest := html; len(rest) > 0; {
			before, after, _ := bytes.Cut(rest, []byte(` src="`+root))
			var source []byte
			if source, rest, _ = bytes.Cut(after, []byte(`"`)); !yield(before, string(source)) {
				return
			}
		}
	}
}
