package pages

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulewright/rulewright/site/internal/markup"
)

// summaryBytes is about as much of a description as a chat or a search engine shows.
const summaryBytes = 240

// A subject is what a page is about, for whatever shows a link to it.
type subject struct {
	// The front page and the whole book have no title but the book's.
	title, url string
	// text is the HTML that the page opens with. Without one, the book's description serves.
	text markup.Fragment
}

// about adds a page's description and Open Graph tags. Those that need a whole address are there if the book has a url.
func (s *site) about(head *markup.Fragment, page subject) {
	info := &s.Book.Info
	head.Element(`<meta property="og:title" content="`, cmp.Or(page.title, info.Title), `">`)
	head.Element(`<meta property="og:site_name" content="`, info.Title, `"><meta property="og:type" content="website">`)
	description := summary(page.text)
	if len(description) == 0 {
		if page.title != "" {
			description.Element("", page.title, " · ")
		}
		description.Text(strings.Join(strings.Fields(cmp.Or(info.Description, info.Title)), " "))
	}
	head.Raw(`<meta name="description" content="`, string(description), `">`)
	head.Raw(`<meta property="og:description" content="`, string(description), `">`)
	if len(info.Authors) > 0 {
		head.Element(`<meta name="author" content="`, strings.Join(info.Authors, ", "), `">`)
	}
	if info.URL == "" {
		return
	}
	if page.url == coverURL {
		page.url = ""
	}
	head.Element(`<meta property="og:url" content="`, info.URL+markup.Encode(page.url), `">`)
	// A chat shows no SVG.
	for _, picture := range []string{page.text.FirstImage(), s.coverCopy(), markup.Encode(s.icon().Path)} {
		if slices.Contains([]string{".jpg", ".jpeg", ".png", ".gif", ".webp"}, path.Ext(picture)) {
			head.Element(`<meta property="og:image" content="`, info.URL+picture, `">`)
			break
		}
	}
}

// coverCopy returns the address of the cover's larger copy from the site's root, or "".
func (s *site) coverCopy() string {
	if !s.HasFile(s.Book.Info.Cover) {
		return ""
	}
	var tag markup.Fragment
	tag.Image(s.Book.Info.Cover, "", markup.Placing{}, s.Catalog)
	return tag.FirstImage()
}

// joins has what stands in a summary for the end of an element. Where several end together, the one that sorts last wins.
var joins = map[string]string{
	"/dd": " · ", "/dl": " — ", "/header": " — ", "/td": " · ", "/th": " · ", "/tr": " — ",
	"/p": " ", "/li": " ", "/dt": " ", "/summary": " ", "/h": " ", "/": " ", "br": " ",
}

// summary returns the first words of a text or a card, as HTML for an attribute. A card gives its head and its stat
// line first, and neither its name nor its footer.
func summary(html markup.Fragment) (words markup.Fragment) {
	words = make(markup.Fragment, 0, 3*summaryBytes)
	join, inHead := "", false
	if _, rest, isCard := bytes.Cut(html, []byte(` class="name">`)); isCard {
		_, html, _ = bytes.Cut(rest, []byte("</a>"))
		html, _, _ = bytes.Cut(html, []byte("<footer>"))
		inHead = true
	}
	for len(html) > 0 && len(words) <= summaryBytes {
		var text, tag []byte
		text, html, _ = bytes.Cut(html, []byte("<"))
		for _, c := range text[:min(len(text), 2*summaryBytes)] {
			if c == ' ' || c == '\n' {
				join = cmp.Or(join, " ")
				continue
			} else if join != "" && len(words) > 0 {
				words.Raw(join)
			}
			words, join = append(words, c), ""
		}
		tag, html, _ = bytes.Cut(html, []byte(">")) // no hole holds a ">"
		nameEnd := 0
		for nameEnd < len(tag) && tag[nameEnd] > ' ' {
			nameEnd++
		}
		name := string(tag[:nameEnd])
		switch {
		case name == "/header":
			join, inHead = joins[name], false
		case name == "/span" && inHead && bytes.HasPrefix(html, []byte(" <span")):
			join = " · "
		case name == "/span" && bytes.HasPrefix(html, []byte("</p>")) && !inHead:
			join = " — " // after a stat line
		case name == "sup" && bytes.HasPrefix(html, []byte(`<a class="note"`)):
			_, html, _ = bytes.Cut(html, []byte("</sup>"))
		case name == "button" && bytes.Contains(tag, []byte("needs-js")): // a control, and no part of the text
			_, html, _ = bytes.Cut(html, []byte("</button>"))
		default:
			join = max(join, joins[name])
		}
	}
	return shorten(words)
}

// shorten cuts between words or, in a language that has no spaces, between characters.
func shorten(words markup.Fragment) markup.Fragment {
	if len(words) <= summaryBytes {
		return words
	}
	end := bytes.LastIndexByte(words[:summaryBytes], ' ')
	if end < summaryBytes/2 {
		for end = summaryBytes; !utf8.RuneStart(words[end]); {
			end--
		}
		if escape := bytes.LastIndexByte(words[:end], '&'); escape > bytes.LastIndexByte(words[:end], ';') {
			end = escape
		}
	}
	return append(bytes.TrimRight(words[:end], " ·—,;:"), "…"...)
}
