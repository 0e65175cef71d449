package docx

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/manuscript/office"
)

const hiddenNote = "hidden text is left out"

// runs appends the text in an element to text.
func (r *reader) runs(text document.Text, parent *element, around setting) document.Text {
	for _, child := range parent.All() {
		inner := around
		switch child.Name {
		case "pPr", "sdtPr", "del", "moveFrom":
			continue
		case "r":
			text = r.run(text, child, around)
			continue
		case "oMath", "oMathPara":
			text = r.equation(text, child, around.paragraphStyle)
			continue
		case "subDoc":
			r.Notef(0, "the subdocument %q is a file of its own, so it is left out", r.related[child.Attribute("id")].Target)
		case "bookmarkStart":
			r.anchors = append(r.anchors, child.Attribute("name"))
		case "fldSimple":
			inner.link = cmp.Or(fieldLink(child.Attribute("instr")), around.link)
			if child.Find("t") == nil && child.Find("sym") == nil && !r.look(around, child.Find("rPr")).toggled("vanish") {
				text = append(text, document.Plain(r.fieldText(child.Attribute("instr"), nil))...)
			}
		case "hyperlink":
			inner.link = r.related[child.Attribute("id")].Target
			if anchor := child.Attribute("anchor"); anchor != "" {
				inner.link += "#" + anchor
			}
		}
		text = r.runs(text, child, inner)
	}
	return text
}

func (r *reader) run(text document.Text, run *element, around setting) document.Text {
	look := r.look(around, run.Child("rPr"))
	style, hidden := look.style(around), look.toggled("vanish")
	for _, child := range run.All() {
		span := document.Span{Style: style}
		if child.Name == "fldChar" || child.Name == "instrText" {
			span.Text = r.field(child)
		}
		link, shown := r.inField()
		if hidden && child.Name == "t" {
			r.Notef(0, hiddenNote)
		}
		if hidden || !shown {
			continue
		}
		switch span.Link = cmp.Or(span.Link, link); child.Name {
		case "t":
			span.Text = r.inFont(strings.ReplaceAll(string(child.Text), "\n", " "), look.font())
			if look.isMarked() && span.Link == "" && !around.themed {
				r.Notef(0, "colours, highlights and underlines are not kept: where one has a meaning, say it in words or in bold")
			}
		case "tab", "ptab":
			span.Text = "\t"
		case "br", "cr":
			span.Text = "\n"
		case "noBreakHyphen":
			span.Text = "-"
		case "sym", "symEx":
			span.Text = r.symbol(child.Attribute("char"), 16, child.Attribute("font"))
		case "footnoteReference", "endnoteReference":
			span = document.Span{Footnote: r.within + strings.TrimSuffix(child.Name, "Reference") + child.Attribute("id")}
		case "commentReference":
			r.Notef(0, "comments are left out")
		case "ruby":
			text = append(r.runs(text, child.Child("rubyBase"), around), document.Span{Text: "(", Style: style})
			text, span.Text = r.runs(text, child.Child("rt"), around), ")"
		case "drawing", "pict", "object", "contentPart":
			text = r.picture(text, child)
		}
		if span.Text != "" || !span.IsText() {
			text = append(text, span)
		}
	}
	return text
}

// picture appends a drawing's images and words, and notes one that has neither.
func (r *reader) picture(text document.Text, drawing *element) document.Text {
	about := drawing.Find("docPr")
	if office.IsTrue(about.Attribute("hidden")) {
		return text
	}
	before := len(text) + len(r.boxes)
	text = r.drawing(text, drawing, nil, "")
	if len(text)+len(r.boxes) == before && drawing.Find("rect").Attribute("hr") == "" {
		r.Notef(0, "a chart, diagram or shape is left out (%s): insert it as a picture", cmp.Or(about.Attribute("name"), "it has no name"))
	}
	return text
}

// drawing appends the images in a drawing, and sets its text boxes aside. shape has the properties of the nearest shape around them.
func (r *reader) drawing(text document.Text, parent, shape *element, alt string) document.Text {
	alt = cmp.Or(parent.Child("docPr").Attribute("descr"), parent.Child("docPr").Attribute("title"), parent.Attribute("alt"), alt)
	for _, child := range parent.All() {
		switch id := cmp.Or(child.Attribute("embed"), child.Attribute("id"), child.Attribute("link")); {
		case strings.Contains(child.Attribute("style"), "visibility:hidden"):
		case child.Name == "txbxContent":
			r.boxes = append(r.boxes, child)
		case child.Name == "textpath": // WordArt
			text = append(text, document.Plain(child.Attribute("string"))...)
		case (child.Name == "blip" || child.Name == "imagedata") && id != "":
			text = r.image(text, r.related[id], alt, cropOf(child, parent, shape))
		case child.Child("spPr") == nil:
			text = r.drawing(text, child, shape, alt)
		default:
			text = r.drawing(text, child, child.Child("spPr"), alt)
		}
	}
	return text
}

func (r *reader) image(text document.Text, to office.Relationship, alt string, shown crop) document.Text {
	key := r.within + to.Target
	if !to.External && r.Images[key] == nil {
		data, err := r.archive.Bytes(to.Target)
		r.fail(err)
		r.Images[key] = data
	}
	if r.Images[key] == nil {
		r.Notef(0, "the image %q is not inside the document, so it is left out", to.Target)
		return append(text, document.Span{Text: alt})
	}
	if shown != (crop{}) {
		whole := r.Images[key]
		if key += fmt.Sprint(shown); r.Images[key] == nil {
			data, err := shown.cut(whole, &r.pixels)
			if err != nil {
				r.Notef(0, "the cropped image %q is left out, since %v: crop it in another program, and insert it again", to.Target, err)
				return append(text, document.Span{Text: alt})
			}
			r.Images[key] = data
		}
	}
	return append(text, document.Span{Image: key, Alt: alt})
}
