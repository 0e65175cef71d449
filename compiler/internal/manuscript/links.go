package manuscript

import (
	"net/url"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
)

// inBook starts a span's link once it is resolved to a place in the book.
const inBook = "\x00"

// A linker knows the places in the book that the manuscript can point at.
type linker struct {
	*importer
	byAnchor    map[string]string
	byNumbering map[numbering]string
	// unknown has the mentions of chapters that no title names.
	unknown []string
}

func (m *importer) newLinker(chapters []*chapter) *linker {
	l := &linker{importer: m, byAnchor: map[string]string{}, byNumbering: map[numbering]string{}}
	for _, c := range chapters {
		anchors, place := names{}, ""
		for i, b := range c.blocks {
			if title := b.Text.String(); b.isHeading() {
				switch place = "chapter/" + c.slug; {
				case b.entry != nil:
					place = b.entry.Name + "/" + spelling.Slug(b.name)
				case i > 0 && spelling.Slug(title) != "":
					place += "#" + anchors.unique(spelling.Slug(title))
				}
				l.name(title, place, i == 0)
			}
			for _, anchor := range b.Anchors {
				l.byAnchor[anchor] = place
			}
		}
	}
	return l
}

// name records what a title lets its place be called. A numbering that two
// titles share, as sections of different chapters do, names neither.
func (l *linker) name(title, place string, isChapter bool) {
	if l.byAnchor[spelling.Slug(title)] == "" {
		l.byAnchor[spelling.Slug(title)] = place
	}
	n, ok := numberingOf(title)
	if figures := bareNumber.FindStringSubmatch(title); figures != nil && figures[2] != "" {
		n, ok = numbering{"section", figures[1]}, true
	} else if figures != nil && isChapter {
		n, ok = numbering{"chapter", figures[1]}, true
	}
	if ok && n.rank() < rankSeries {
		if _, twice := l.byNumbering[n]; twice {
			place = ""
		}
		l.byNumbering[n] = place
	}
}

var (
	// bareNumber starts a title such as "8. Travel" or "8.2 Roads".
	bareNumber = lazy.Regexp(`^(\d{1,2}(\.\d+)*)[.)]? `)
	mention    = lazy.Regexp(`\b(?:([Cc]hapter|Ch|[Aa]ppendix|Part|[Ss]ection)\.? ` + numberGroup +
		`|([Cc]hapters|[Aa]ppendices) ` + numberGroup + `(?:(?:, | and |, and | or | to |–)` + numberGroup + `)+)`)
	mentionedNumber = lazy.Regexp(`\b` + numberGroup)
)

// link resolves a text's links within the manuscript, and links its mentions of
// chapters other than here.
func (l *linker) link(text document.Text, here string) document.Text {
	var linked document.Text
	for _, span := range text {
		span.Link = l.resolve(span)
		if span.Link != "" || span.Code || span.Verbatim || !span.IsText() {
			linked = append(linked, span)
			continue
		}
		done := 0
		add := func(end int, link string) {
			piece := span
			if piece.Text, piece.Link = span.Text[done:end], link; piece.Text != "" {
				linked, done = append(linked, piece), end
			}
		}
		for _, found := range l.mentions(span.Text) {
			if found.place != here {
				add(found.start, "")
				add(found.end(), inBook+found.place)
			}
		}
		add(len(span.Text), "")
	}
	return linked
}

// resolve returns where a span's link leads in the book, or "" for nowhere.
func (l *linker) resolve(span document.Span) string {
	anchor, within := strings.CutPrefix(span.Link, "#")
	if !within {
		address, err := url.Parse(span.Link)
		if span.Link != "" && (err != nil || !slices.Contains([]string{"http", "https", "mailto"}, address.Scheme)) {
			l.Notef(0, "the link %q leads to %q, which is not on the web, so it is plain text", report.Clip(span.Text), report.Clip(span.Link))
			return ""
		}
		return span.Link
	}
	if decoded, err := url.PathUnescape(anchor); err == nil {
		anchor = decoded
	}
	for _, name := range []string{anchor, spelling.Slug(anchor)} {
		if place := l.byAnchor[name]; place != "" {
			return inBook + place
		}
	}
	l.Notef(0, "the link %q leads to no heading of the manuscript, so it is plain text", report.Clip(span.Text))
	return ""
}

type mentioned struct {
	part
	place string
}

func (l *linker) mentions(text string) []mentioned {
	var found []mentioned
	add := func(series, number string, p part) {
		n := newNumbering(series, number)
		place, titled := l.byNumbering[n]
		if place != "" {
			found = append(found, mentioned{p, place})
		} else if !titled && n.rank() == rankChapter && isCapital(series) {
			l.byNumbering[n], l.unknown = "", append(l.unknown, strings.ToUpper(n.series[:1])+n.series[1:]+" "+number)
		}
	}
	for _, at := range mention.FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			add(text[at[2]:at[3]], text[at[4]:at[5]], part{text[at[0]:at[1]], at[0]})
			continue
		}
		for _, number := range mentionedNumber.FindAllStringIndex(text[at[7]:at[1]], -1) {
			p := part{text[at[7]+number[0] : at[7]+number[1]], at[7] + number[0]}
			add(text[at[6]:at[7]], p.text, p)
		}
	}
	return found
}

func (l *linker) noteUnknown() {
	if len(l.unknown) > 0 {
		l.Notef(0, "no chapter is titled %s, so mentions of them are not links", strings.Join(l.unknown, ", "))
	}
}
