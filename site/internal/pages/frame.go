package pages

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/rulewright/rulewright/site/internal/markup"
)

// A frame is all of a page but its title, its description and its main part. Entries of one
// chapter share theirs.
type frame struct {
	markup.Setting
	// The title, the tags about the page and its main part stand between these.
	start, afterTitle, afterAbout, end []byte
}

// newFrame returns the frame of a page whose sidebar marks the link to current
// and opens the chapter of that index.
func (s *site) newFrame(root, current string, chapter int) *frame {
	var head markup.Fragment
	head.Raw(`<link rel="icon" href="`, root, markup.Encode(s.icon().Path), `"><link rel="stylesheet" href="`, root, `assets/site.css">`)
	if s.HasFile(bookStyle) {
		head.Raw(`<link rel="stylesheet" href="`, root, bookStyle, `">`)
	}
	// This one is not deferred, so that the reader's colours are set before the first paint.
	head.Raw(`<script src="`, root, `assets/site.js"></script>`)
	if s.theme.files[searchScript] != nil {
		head.Raw(`<script defer src="`, root, searchScript, `"></script>`)
	}
	return s.fillFrame(markup.Setting{Root: root}, `data-root="`+root+`"`, head, s.sidebar(current, chapter))
}

func (s *site) fillFrame(setting markup.Setting, attribute string, head, sidebar markup.Fragment) *frame {
	fill := func(dst []byte, slot string) []byte {
		var part markup.Fragment
		switch slot {
		case "attributes":
			part.Element(` lang="`, cmp.Or(s.Book.Info.Language, "en"), `" `+attribute)
			if s.Wording().IsRightToLeft() {
				part.Raw(` dir="rtl"`)
			}
		case "head":
			return append(dst, head...)
		case "brand":
			part.Link(` class="brand"`, coverURL, s.Book.Info.Title)
		case "foot":
			part = s.foot()
		case "sidebar":
			part = sidebar
		default:
			if english, isText := strings.CutPrefix(slot, "say "); isText {
				part.Text(s.Say(english))
			}
		}
		return setting.Append(dst, part)
	}
	start, rest, _ := bytes.Cut(s.theme.template, []byte("{{title}}"))
	afterTitle, rest, _ := bytes.Cut(rest, []byte("{{about}}"))
	afterAbout, end, _ := bytes.Cut(rest, []byte("{{main}}"))
	setting.Level = 1
	return &frame{setting, expand(nil, start, fill), expand(nil, afterTitle, fill), expand(nil, afterAbout, fill), expand(nil, end, fill)}
}

func rootOf(url string) string { return strings.Repeat("../", strings.Count(url, "/")) }

// begin starts a page, up to its main part.
func (s *site) begin(w *worker, f *frame, about subject) {
	page := markup.Fragment(append(w.page[:0], f.start...))
	if about.title != "" {
		page.Element("", about.title, " · ")
	}
	page.Text(s.Book.Info.Title)
	page.Add(f.afterTitle)
	s.about(&page, about)
	w.page = append(page, f.afterAbout...)
}

// flush sets what has gathered in main.
func (w *worker) flush(setting markup.Setting) {
	w.page, w.main = setting.Append(w.page, w.main), w.main[:0]
}

// set sets a body after what has gathered in main, with its heading at a level.
func (w *worker) set(setting markup.Setting, body markup.Fragment, level int) {
	w.flush(setting)
	setting.Level = level
	w.page = setting.Append(w.page, body)
}

// finish ends a page, and returns a copy of it.
func (w *worker) finish(f *frame) []byte {
	w.flush(f.Setting)
	w.page = append(w.page, f.end...)
	return bytes.Clone(w.page)
}

// A step is where "previous" or "next" leads. It is empty at either end.
type step struct{ url, name string }

func (s *site) pager(out *markup.Fragment, previous, next step) {
	if previous.url == "" && next.url == "" {
		return
	}
	out.Element(`<nav class="pager" aria-label="`, s.Say("Previous and next"), `">`)
	if previous.url != "" {
		out.Raw(`<a rel="prev"`)
		out.Href(previous.url, "")
		out.Element("><small>", s.Say("Previous"), "</small> ")
		out.Element("", previous.name, "</a>")
	}
	if next.url != "" {
		out.Raw(`<a rel="next"`)
		out.Href(next.url, "")
		out.Element("><small>", s.Say("Next"), "</small> ")
		out.Element("", next.name, "</a>")
	}
	out.Raw("</nav>")
}
