package typst

import (
	"cmp"
	"strings"

	"github.com/rulewright/rulewright/site/internal/brand"
)

// settings returns what book.json holds.
func (d *document) settings(opts Options, fonts map[string]*typeface) map[string]any {
	info := d.Book.Info
	base, _ := d.Language().Base()
	var region any // Typst takes a country, and no wider region
	if _, _, written := d.Language().Raw(); written.IsCountry() {
		region = written.String()
	}
	contents := []map[string]any{}
	for _, p := range d.Passages {
		if p.Listed {
			contents = append(contents, map[string]any{"level": p.Level, "number": p.Number, "title": p.Title, "label": p.Anchor})
		}
	}
	if len(d.Index) > 0 {
		contents = append(contents, map[string]any{"level": 1, "number": "", "title": d.Words.Index, "label": "index"})
	}
	front := d.Front()
	notice, _ := d.notice()
	return map[string]any{
		"title": info.Title, "description": front.Description, "authors": append([]string{}, info.Authors...),
		"bases": append([]string{}, info.Bases...), "front": front, "notice": notice, "cover": d.cover, "contents": contents,
		"language": base.String(), "region": region, "right-to-left": d.IsRightToLeft(), "words": d.Words,
		"accent": brand.New(info.Accent).Color(), "fonts": fonts,
		"paper": cmp.Or(opts.Paper, "a4"), "sheet": d.sheet, "columns": d.sheet.columns, "pages": d.pages(),
		"print": opts.Print, "is-handout": len(opts.Only) > 0,
	}
}

// noticeLetters is how many letters two lines at the foot of a page hold, for each millimetre of their width.
const noticeLetters = 2

// notice returns the rights of the book and its bases, or as much as the foot of a page holds.
func (d *document) notice() (text string, isCut bool) {
	var words []string
	for _, credits := range d.Book.Info.Credits() {
		words = append(words, strings.Fields(credits.Rights)...)
	}
	letters, most := []rune(strings.Join(words, " ")), int((d.sheet.textWidth()-10)*noticeLetters)
	if len(letters) <= most {
		return string(letters), false
	}
	text = string(letters[:most])
	if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
		text = text[:space]
	}
	return text + " …", true
}
