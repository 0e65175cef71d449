package epub

import (
	"fmt"
	"html"
	"strings"
)

// modified is a date that EPUB demands. It is fixed, so that the same book gives the same bytes.
const modified = "2000-01-01T00:00:00Z"

// packageDocument says what the book is, lists its files, and gives the order of its pages.
func (p *publication) packageDocument() []byte {
	var out strings.Builder
	fmt.Fprintf(&out, `<?xml version="1.0" encoding="UTF-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="%s"
 prefix="ibooks: http://vocabulary.itunes.apple.com/rdf/ibooks/vocabulary-extensions-1.0/">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">%s</dc:identifier>
`, p.Language(), p.identifier())
	p.metadata(&out)
	out.WriteString("</metadata>\n<manifest>\n")
	for i, f := range p.files {
		fmt.Fprintf(&out, `<item id="file-%d" href="%s" media-type="%s"`, i, f.name, f.mediaType)
		if f.properties != "" {
			fmt.Fprintf(&out, ` properties="%s"`, f.properties)
		}
		out.WriteString("/>\n")
	}
	fmt.Fprintf(&out, "</manifest>\n<spine page-progression-direction=\"%s\">\n", p.direction())
	for i, f := range p.files {
		if f.mediaType == xhtml {
			fmt.Fprintf(&out, "<itemref idref=\"file-%d\"/>\n", i)
		}
	}
	out.WriteString("</spine>\n</package>\n")
	return wellFormed(out.String())
}

func (p *publication) metadata(out *strings.Builder) {
	add := func(open, value, end string) {
		if value = strings.Join(strings.Fields(value), " "); value != "" {
			out.WriteString(open + html.EscapeString(value) + end + "\n")
		}
	}
	term := func(name, value string) { add("<dc:"+name+">", value, "</dc:"+name+">") }
	meta := func(property string, values ...string) {
		for _, value := range values {
			add(`<meta property="`+property+`">`, value, "</meta>")
		}
	}
	info := p.Book.Info
	term("title", info.Title)
	term("language", p.Language().String())
	term("description", info.Description)
	for _, author := range info.Authors {
		term("creator", author)
	}
	term("rights", info.Rights)
	for _, base := range info.BaseCredits {
		for _, author := range base.Authors {
			term("contributor", author)
		}
		term("rights", base.Rights)
	}
	meta("dcterms:modified", modified)
	meta("schema:version", info.Version)
	meta("schema:url", info.URL)
	if len(info.Fonts) > 0 {
		meta("ibooks:specified-fonts", "true") // or else Apple's reader ignores them
	}
	for i, f := range p.files {
		if f.properties == coverImage { // for readers of EPUB 2
			fmt.Fprintf(out, "<meta name=\"cover\" content=\"file-%d\"/>\n", i)
		}
	}

	// Shops show these to people who read with their ears or fingers.
	meta("schema:accessMode", "textual")
	meta("schema:accessibilityFeature", "structuralNavigation", "tableOfContents", "readingOrder", "index")
	if p.shown > 0 {
		meta("schema:accessMode", "visual")
	}
	if p.shown > 0 && p.described == p.shown {
		meta("schema:accessibilityFeature", "alternativeText")
	}
	if p.described == p.shown {
		meta("schema:accessModeSufficient", "textual")
	} else {
		meta("schema:accessModeSufficient", "textual,visual")
	}
}

func (p *publication) direction() string {
	if p.IsRightToLeft() {
		return "rtl"
	}
	return "ltr"
}
