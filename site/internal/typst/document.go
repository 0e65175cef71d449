package typst

import (
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/site/internal/volume"
)

// A document is book.typ on its way.
type document struct {
	*volume.Volume
	out   strings.Builder
	sheet sheet
	// printed has the greatest width in millimetres at which each picture is shown, by its path in the site.
	printed map[string]float64
	// cover is the path of the cover's file, if the book is to have one.
	cover string
	// labelled has the anchors that have been written.
	labelled map[string]bool
	isDeck   bool
	// numbered counts the tables and footnotes, which are named by their numbers.
	numbered int
	// chapters counts those that have ended, and chapterStart is where in out the next one began.
	chapters, chapterStart int
}

// label gives an anchor its place, unless it has one.
func (d *document) label(anchor string) string {
	if d.labelled[anchor] {
		return ""
	}
	d.labelled[anchor] = true
	return "<" + anchor + ">"
}

// anchor gives an anchor its place within a line.
func (d *document) anchor(anchor string) string {
	if label := d.label(anchor); label != "" {
		return "#box()" + label
	}
	return ""
}

func (d *document) book(hasCover bool) {
	if cover := d.Book.Info.Cover; cover != "" && hasCover {
		d.printed[cover] = d.sheet.Width
	}
	d.out.WriteString("#title-page()\n#credits-page()\n#contents()\n")
	d.passages()
	d.index()
}

// handout ends with the credits, if the foot of a page cannot hold the rights.
func (d *document) handout() {
	d.passages()
	if _, isCut := d.notice(); isCut {
		d.out.WriteString("#credits-page()\n")
	}
}

func (d *document) passages() {
	for i, p := range d.Passages {
		if !p.IsCard() {
			heading := headingOf(p.Level, escape(p.Title), "") + d.label(p.Anchor)
			if p.Level == 1 {
				heading = "#chapter(" + numberOf(p) + ")[" + heading + "]"
			}
			d.out.WriteString("\n" + heading + "\n")
		}
		d.add(p)
		if i+1 == len(d.Passages) || d.Passages[i+1].Level == 1 && !d.Passages[i+1].IsCard() {
			d.chapters++
			fmt.Fprintf(&d.out, "\n\n#even-columns(\"%d\")\n", d.chapters)
			d.chapterStart = d.out.Len()
		}
	}
}

// numberOf returns a chapter's argument: a number, or for an appendix a string.
func numberOf(p *volume.Passage) string {
	switch {
	case p.Number == "":
		return ""
	case p.IsAppendix:
		return "number: " + quote(p.Number)
	}
	return "number: " + p.Number
}

func (d *document) index() {
	if len(d.Index) == 0 {
		return
	}
	d.out.WriteString("\n#index[\n")
	for _, letter := range d.Index {
		fmt.Fprintf(&d.out, "#index-letter[%s]\n", escape(letter.Initial))
		for _, line := range letter.Lines {
			note := ""
			if line.Note != "" {
				note = ", note: [" + escape(line.Note) + "]"
			}
			fmt.Fprintf(&d.out, "#index-line(<%s>%s)[%s]\n", line.Anchor, note, escape(line.Name))
		}
	}
	d.out.WriteString("]\n")
}

func (d *document) deck() {
	d.out.WriteString("#show: deck\n")
	for _, p := range d.Passages {
		d.add(p)
	}
}

// headingOf takes a title as markup, and any further arguments with their leading comma.
func headingOf(level int, title, arguments string) string {
	return fmt.Sprintf("#heading(level: %d%s)[%s]", level, arguments, title)
}
