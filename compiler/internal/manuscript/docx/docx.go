// Package docx reads a Word document (ECMA-376, part 1, clause 17) as its author
// sees it, with all tracked changes accepted.
package docx

import (
	"cmp"
	"errors"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/office"
)

const format = "Word document"

type element = office.Element

type reader struct {
	*document.Manuscript
	archive *office.Archive
	// within starts the keys of the images and footnotes of an inserted document.
	within string
	styles styles
	lists  map[string]*list
	// related has the relationships of the part that is being read.
	related map[string]office.Relationship
	// tableStyle is that of the table that is being read.
	tableStyle string
	// carried is text that joins the next paragraph: a drop capital, or what stood
	// before a deleted paragraph mark.
	carried document.Text
	anchors []string
	fields  []field
	// boxes has the text boxes of the paragraph that is being read.
	boxes []*element
	// pixels counts those that were decoded to be cropped.
	pixels int
	err    error
}

// Read reads the bytes of a .docx file. Its errors are sentences about "it".
func Read(data []byte) (*document.Manuscript, error) {
	archive, err := office.Open(data, format)
	if err != nil {
		return nil, err
	}
	r := &reader{archive: archive, Manuscript: &document.Manuscript{Images: map[string][]byte{}, Footnotes: map[string]document.Text{}}}
	r.Blocks = r.document()
	return r.Manuscript, r.err
}

func (r *reader) document() []document.Block {
	main := office.PartFor("officeDocument", r.relationships(""))
	body := r.xml(main).Child("body")
	if body == nil {
		r.fail(errors.New("it is no Word document: save it as .docx, Markdown or plain text"))
	}
	related := r.relationships(main)
	r.styles = readStyles(r.xml(office.PartFor("styles", related)))
	r.lists = readLists(r.xml(office.PartFor("numbering", related)), r.styles)
	r.related = related
	blocks := r.blocks(body)
	r.notes("footnote", office.PartFor("footnotes", related))
	r.notes("endnote", office.PartFor("endnotes", related))
	return blocks
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) xml(part string) *element {
	root, err := r.archive.XML(part)
	r.fail(err)
	return root
}

func (r *reader) relationships(part string) map[string]office.Relationship {
	related, err := r.archive.Relationships(part)
	r.fail(err)
	return related
}

func (r *reader) notes(sort, part string) {
	if part == "" {
		return
	}
	r.related = r.relationships(part)
	for _, note := range r.xml(part).All() {
		r.fields = nil
		r.Footnotes[r.within+sort+note.Attribute("id")] = document.Flatten(r.blocks(note))
	}
}

// blocks reads the paragraphs and tables in an element.
func (r *reader) blocks(parent *element) []document.Block {
	return r.appendCarried(r.appendBlocks(nil, parent))
}

func (r *reader) appendCarried(blocks []document.Block) []document.Block {
	if r.carried != nil {
		blocks, r.carried = append(blocks, document.Block{Text: r.carried}), nil
	}
	return blocks
}

const contentsNote = "the table of contents is left out, since the book makes its own"

func (r *reader) appendBlocks(blocks []document.Block, parent *element) []document.Block {
	for _, child := range parent.All() {
		switch child.Name {
		case "p":
			blocks = append(blocks, r.paragraph(child)...)
		case "tbl":
			blocks = r.appendCarried(blocks)
			blocks = append(blocks, r.table(child)...)
		case "altChunk":
			blocks = r.appendCarried(blocks)
			blocks = append(blocks, r.inserted(r.related[child.Attribute("id")].Target)...)
		case "oMath", "oMathPara":
			blocks = append(blocks, document.Block{Text: r.equation(nil, child, "")})
		case "bookmarkStart":
			r.anchors = append(r.anchors, child.Attribute("name"))
		case "del", "moveFrom":
		default:
			if child.Value("sdtPr", "docPartObj", "docPartGallery") == "Table of Contents" {
				r.Notef(0, contentsNote)
				continue
			}
			blocks = r.appendBlocks(blocks, child)
		}
	}
	return blocks
}

// paragraph returns a paragraph and, after it, what its text boxes hold.
func (r *reader) paragraph(p *element) []document.Block {
	id := r.styles.of(p)
	name := r.styles.name(id)
	block := document.Block{Level: r.styles.headingLevel(p), Quoted: strings.Contains(name, "quot") || name == "block text"}
	frame := r.styles.property(p, "framePr").Attribute("dropCap")
	around := setting{paragraphStyle: id, themed: block.Level > 0 || block.Quoted, dropCapital: frame == "drop" || frame == "margin"}
	block.Text, r.carried = r.runs(r.carried, p, around), nil
	boxes := r.boxes
	r.boxes = nil
	var blocks []document.Block
	switch mark, empty := p.Child("pPr", "rPr"), block.Text.Tidy() == nil; {
	case mark.Child("del") != nil || mark.Child("moveFrom") != nil || around.dropCapital:
		r.carried = block.Text
	case strings.HasPrefix(name, "toc ") || strings.HasPrefix(name, "contents "):
		r.Notef(0, contentsNote)
	case !empty:
		block.Anchors, r.anchors = r.anchors, nil
		blocks = append(blocks, r.number(r.shape(block, name), p))
	case p.Find("rect").Attribute("hr") != "":
		blocks = append(blocks, document.Block{Shape: document.Rule})
	case !r.look(around, mark).toggled("vanish"):
		// It still counts in its list, and in a cell its number is all there is.
		if block = r.number(document.Block{}, p); block.Marker != "" && block.Marker != document.Bullet {
			blocks = append(blocks, block)
		}
	}
	for _, box := range boxes {
		blocks = append(blocks, r.blocks(box)...)
	}
	return blocks
}

// shape makes a paragraph the heading or the code that its style says.
func (r *reader) shape(block document.Block, style string) document.Block {
	switch {
	case style == "title" && r.Title == "":
		r.Title = strings.Join(strings.Fields(block.Text.Tidy().String()), " ")
		block.Shape, block.Level = document.Heading, 1
	case block.Level > 0:
		block.Shape = document.Heading
	case style == "source code" || style == "preformatted text":
		block.Shape = document.Code
	}
	return block
}

// number counts a paragraph in its list, if it has one, and gives it its marker.
func (r *reader) number(block document.Block, p *element) document.Block {
	list := r.lists[r.styles.property(p, "numPr", "numId").Value()]
	if list == nil {
		return block
	}
	level := list.levelOf(p, r.styles)
	list.count(level)
	switch marker := r.marker(list, level); {
	case block.Shape != document.Heading:
		block.Marker, block.Depth = marker, level+1
	case marker == document.Bullet:
	case strings.ContainsFunc(list.levels[level].Value("lvlText"), unicode.IsLetter):
		// "Chapter 8" is a part of the title.
		block.Text = append(document.Plain(marker+" "), block.Text...)
	default:
		block.Marker = marker
	}
	return block
}
