package epub

import (
	"fmt"
	"html"
	"strings"

	"github.com/rulewright/rulewright/site/internal/dom"
	"github.com/rulewright/rulewright/site/internal/volume"
)

const xhtml = "application/xhtml+xml"

// A reader lays out a whole file before it shows any, so a long chapter goes on in another after about this many bytes.
const (
	longestPage = 100_000
	// markupSize is what a passage's or an index line's tags are taken to add to its words.
	markupSize = 200
)

const (
	contentsPage = "contents.xhtml"
	indexPage    = "index-1.xhtml"
)

// addPage takes a title as text, and a body as XHTML.
func (p *publication) addPage(name, title, properties, body string) {
	page := fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="%s" xml:lang="%[1]s" dir="%s">
<head><title>%s</title><link rel="stylesheet" type="text/css" href="style.css"/></head>
<body>
%s
</body>
</html>
`, p.Language(), p.direction(), html.EscapeString(p.orTitle(title)), body)
	p.files = append(p.files, file{name, xhtml, properties, wellFormed(page)})
}

// orTitle gives the book's title for one that is blank, which EPUB forbids.
func (p *publication) orTitle(title string) string {
	if strings.TrimSpace(string(wellFormed(title))) == "" {
		return p.Book.Info.Title
	}
	return title
}

// element returns plain text between two tags, or nothing if there is no text.
func element(open, text, end string) string {
	if text == "" {
		return ""
	}
	return open + strings.ReplaceAll(html.EscapeString(text), "\n", "<br/>") + end + "\n"
}

// divide shares the passages between pages, and notes where each anchor is.
func (p *publication) divide() (pages [][]*volume.Passage) {
	size, hasText := 0, false
	for _, passage := range p.Passages {
		if pages == nil || passage.Level == 1 || size > longestPage && hasText {
			pages, size = append(pages, nil), 0
		}
		last, letters := len(pages)-1, len(dom.Text(passage.Body))
		pages[last], size, hasText = append(pages[last], passage), size+letters+markupSize, letters > 0
		name := fmt.Sprintf("text-%d.xhtml", len(pages))
		p.pageOf[passage.Anchor] = name
		for _, row := range passage.Rows {
			p.pageOf[volume.AnchorOf(row)] = name
		}
	}
	return pages
}

func (p *publication) addressOf(anchor string) string { return p.pageOf[anchor] + "#" + anchor }

func (p *publication) addChapter(passages []*volume.Passage) {
	first, text := passages[0], &text{publication: p}
	var out strings.Builder
	switch {
	case first.IsAppendix:
		fmt.Fprintf(&out, `<section epub:type="appendix" role="doc-appendix" aria-labelledby="%s">`, first.Anchor)
	case first.Number != "":
		fmt.Fprintf(&out, `<section epub:type="chapter" role="doc-chapter" aria-labelledby="%s">`, first.Anchor)
	default:
		out.WriteString("<section>")
	}
	for _, passage := range passages {
		if !passage.IsCard() {
			label := element(`<span class="number">`, p.Label(passage), "</span>")
			fmt.Fprintf(&out, "\n<h%d id=\"%s\">%s%s</h%[1]d>\n", min(passage.Level, 6), passage.Anchor, label, html.EscapeString(passage.Title))
		}
		text.write(&out, passage)
	}
	out.WriteString(text.notes.String() + "</section>")
	p.addPage(p.pageOf[first.Anchor], first.Title, "", out.String())
}

// addFront adds the cover, the title page, the credits and the contents.
func (p *publication) addFront() {
	info := p.Book.Info
	if cover := p.pictures[info.Cover]; cover != "" {
		const page = `<div class="cover" epub:type="cover"><img role="doc-cover" src="%s" alt="%s"/></div>`
		p.addPage("cover.xhtml", p.Words.Cover, "", fmt.Sprintf(page, cover, html.EscapeString(p.Words.Cover+": "+info.Title)))
	}
	front := p.Front()
	p.addPage("title.xhtml", info.Title, "", `<section class="title" epub:type="titlepage">`+element("<h1>", info.Title, "</h1>")+
		element(`<p class="description">`, front.Description, "</p>")+element(`<p class="by">`, front.By, "</p>")+
		element("<p>", front.With, "</p>")+element("<p>", front.Version, "</p>")+"</section>")
	if len(front.Credits) > 0 {
		body := element(`<section class="credits" epub:type="copyright-page"><h1>`, p.Words.Credits, "</h1>")
		for _, credit := range front.Credits {
			body += element("<h2>", credit.Title, "</h2>")
			for _, line := range credit.Lines {
				body += element("<p>", line, "</p>")
			}
			if address := outsideAddress(credit.URL); address != "" {
				body += element(`<p><a href="`+html.EscapeString(address)+`">`, credit.URL, "</a></p>")
			} else {
				body += element("<p>", credit.URL, "</p>")
			}
		}
		p.addPage("credits.xhtml", p.Words.Credits, "", body+"</section>")
	}
	p.addPage(contentsPage, p.Words.Contents, "nav", p.contents(len(front.Credits) > 0)+p.landmarks())
}

func (p *publication) contents(hasCredits bool) string {
	var out strings.Builder
	out.WriteString(`<nav epub:type="toc" role="doc-toc" id="toc" aria-labelledby="contents">`)
	out.WriteString(element(`<h1 id="contents">`, p.Words.Contents, "</h1>"))
	depth := 0
	line := func(level int, address, title string) {
		if level > depth {
			out.WriteString("<ol>")
			depth++
		} else {
			out.WriteString("</li>" + strings.Repeat("</ol></li>", depth-level))
			depth = level
		}
		out.WriteString(element(`<li><a href="`+address+`">`, p.orTitle(title), "</a>"))
	}
	line(1, "title.xhtml", p.Words.TitlePage)
	if hasCredits {
		line(1, "credits.xhtml", p.Words.Credits)
	}
	for _, passage := range p.Passages {
		if passage.Number != "" {
			line(1, p.addressOf(passage.Anchor), passage.Number+". "+passage.Title)
		} else if passage.Listed || passage.Level == 2 && !passage.IsCard() { // a reader's menu has more room than a page
			line(passage.Level, p.addressOf(passage.Anchor), passage.Title)
		}
	}
	if len(p.Index) > 0 {
		line(1, indexPage, p.Words.Index)
	}
	return out.String() + strings.Repeat("</li></ol>", depth) + "</nav>\n"
}

// landmarks tells a reader where to open the book.
func (p *publication) landmarks() string {
	links := element(`<li><a epub:type="toc" href="`+contentsPage+`#toc">`, p.Words.Contents, "</a></li>")
	if len(p.Passages) > 0 {
		links += element(`<li><a epub:type="bodymatter" href="`+p.pageOf[p.Passages[0].Anchor]+`">`, p.orTitle(p.Passages[0].Title), "</a></li>")
	}
	return `<nav epub:type="landmarks" hidden="hidden"><ol>` + links + "</ol></nav>"
}

// addIndex adds the index, under a link to each of its letters. A long one takes several pages.
func (p *publication) addIndex() {
	if len(p.Index) == 0 {
		return
	}
	var letters strings.Builder
	pages := []string{""}
	for i, letter := range p.Index {
		if len(pages[len(pages)-1]) > longestPage {
			pages = append(pages, "")
		}
		letters.WriteString(element(fmt.Sprintf(`<a href="index-%d.xhtml#letter-%d">`, len(pages), i+1), letter.Initial, "</a>"))
		var out strings.Builder
		out.WriteString(element(fmt.Sprintf(`<h2 id="letter-%d">`, i+1), letter.Initial, "</h2>") + "<ul>")
		for _, line := range letter.Lines {
			link := element(`<a href="`+p.addressOf(line.Anchor)+`">`, line.Name, "</a>")
			out.WriteString("<li>" + link + element("<i>", line.Note, "</i>") + "</li>")
		}
		pages[len(pages)-1] += out.String() + "</ul>\n"
	}
	pages[0] = element("<h1>", p.Words.Index, "</h1>") + `<p class="letters">` + letters.String() + "</p>" + pages[0]
	for i, page := range pages {
		open := `<section class="index" role="doc-index" aria-label="` + html.EscapeString(p.Words.Index) + `">`
		p.addPage(fmt.Sprintf("index-%d.xhtml", i+1), p.Words.Index, "", open+page+"</section>")
	}
}
