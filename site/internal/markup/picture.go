package markup

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/internal/markdown"
)

// A Picture is what a page says of an image, so that a browser keeps room for it and fetches no more than it needs.
type Picture struct {
	// Width and Height are 0 if they are not known.
	Width, Height int
	// Copies has its scaled copies, the smaller first.
	Copies []Copy
}

// A Copy is a picture at another width, with its path in the site.
type Copy struct {
	Path  string
	Width int
}

// A Gallery is a [Resolver] that knows its pictures. Pages need that, and print does not.
type Gallery interface {
	Picture(path string) (Picture, bool)
}

// The sizes that matter to how a picture is shown, in CSS pixels.
const (
	// textWidth is the theme's measure.
	textWidth = 576
	// signWidth is the width up to which a picture is a sign within a line.
	signWidth = 96
)

// A Placing is how a writer wants a picture to stand.
type Placing struct {
	// Width and Height are numbers of pixels or percentages, and Side is "left" or "right". Each may be empty.
	Width, Height, Side string
}

// Image adds the tag that shows a picture of the site, up to its ">".
func (f *Fragment) Image(file, alt string, placing Placing, book Resolver) {
	var picture Picture
	known := false
	if gallery, ok := book.(Gallery); ok {
		picture, known = gallery.Picture(file)
	}
	stated, _ := strconv.Atoi(placing.Width) // a percentage is no number of pixels
	f.Raw("<img")
	f.sources(file, picture.Copies, stated)
	f.Element(` alt="`, alt, `"`)
	f.place(placing.fill(picture))
	if !known {
		return
	}
	f.Raw(` loading="lazy"`)
	isDrawing := path.Ext(file) == ".svg" && (picture.Width == 0 || picture.Width > textWidth/2)
	if (picture.Width > textWidth || isDrawing) && (stated == 0 || stated > signWidth) {
		// The whole picture lies beside its copies.
		f.Raw(` data-zoom="`, strings.ReplaceAll(Encode(path.Base(file)), "#", "%23"), `"`)
	}
	if picture.Width*3 > picture.Height*4 && picture.Width > textWidth && placing.Width == "" {
		f.Raw(" data-broad")
	}
}

// fill works out the sides that the writer did not state.
func (p Placing) fill(picture Picture) Placing {
	width, _ := strconv.Atoi(p.Width) // a percentage is no number of pixels
	height, _ := strconv.Atoi(p.Height)
	switch {
	case picture.Width == 0 || picture.Height == 0:
	case p.Width == "" && p.Height == "":
		p.Width, p.Height = strconv.Itoa(picture.Width), strconv.Itoa(picture.Height)
	case width > 0 && p.Height == "":
		p.Height = strconv.Itoa(max(1, width*picture.Height/picture.Width))
	case height > 0 && p.Width == "":
		p.Width = strconv.Itoa(max(1, height*picture.Width/picture.Height))
	}
	return p
}

func (f *Fragment) place(p Placing) {
	for _, attribute := range [][2]string{{"width", p.Width}, {"height", p.Height}, {"class", p.Side}} {
		if attribute[1] != "" {
			f.Element(" "+attribute[0]+`="`, attribute[1], `"`)
		}
	}
}

// sources adds a hole of the width at which a picture is shown, or 0, and then of each copy's path and width.
func (f *Fragment) sources(file string, copies []Copy, shown int) {
	if copies == nil {
		copies = []Copy{{Path: file}}
	}
	fields := []string{strconv.Itoa(shown)}
	for _, c := range copies {
		fields = append(fields, Encode(c.Path), strconv.Itoa(c.Width))
	}
	f.hole(holeImage, strings.Join(fields, " "))
}

// appendSources fills that hole, up to the last quotation mark. The whole book, which may be printed, gets the
// larger copy. A card that a script shows gets the smaller, and a page lets the browser choose.
func (s Setting) appendSources(dst, hole []byte) []byte {
	fields := bytes.Fields(hole)
	shown, copies := string(fields[0]), fields[1:]
	if dst = append(dst, ` src="`...); s.Whole {
		return s.appendPath(dst, copies[len(copies)-2])
	}
	if dst = s.appendPath(dst, copies[0]); s.Copy || string(copies[1]) == "0" {
		return dst
	}
	before := `" srcset="`
	for ; len(copies) > 0; copies, before = copies[2:], ", " {
		dst = append(append(append(s.appendPath(append(dst, before...), copies[0]), ' '), copies[1]...), 'w')
	}
	if shown == "0" {
		shown = strconv.Itoa(textWidth)
	}
	return append(dst, `" sizes="(max-width: `+shown+"px) 100vw, "+shown+"px"...)
}

// TakePicture takes the first picture out of a text and returns it, if it has a line to itself.
func TakePicture(text markdown.Text, owner string, book Resolver) (picture Fragment) {
	w, document := writer{out: &picture, source: text.Source, owner: Stem(owner), book: book}, text.Document
	if image := w.firstPicture(document); image != nil {
		_ = ast.Walk(image, w.visit) // visit returns no error
		paragraph := image.Parent()
		if paragraph.RemoveChild(paragraph, image); !paragraph.HasChildren() {
			document.RemoveChild(document, paragraph)
		}
	}
	return picture
}

// firstPicture looks at no picture within a list, a table or a box, which is a part of that.
func (w *writer) firstPicture(document ast.Node) ast.Node {
	endsLine := func(node ast.Node) bool {
		text, isText := node.(*ast.Text)
		return isText && (text.SoftLineBreak() || text.HardLineBreak())
	}
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		for node := block.FirstChild(); node != nil && block.Kind() == ast.KindParagraph; node = node.NextSibling() {
			address, placing := "", placingOf(node)
			if image, ok := node.(*ast.Image); ok {
				address = markdown.Unescape(image.Destination)
			} else if element, ok := node.(*markdown.Element); ok && element.Name == "img" {
				address = element.Get("src")
			}
			before, after := node.PreviousSibling(), node.NextSibling()
			isAlone := (before == nil || endsLine(before)) && (after == nil || endsLine(after) && after.(*ast.Text).Segment.IsEmpty())
			width, _ := strconv.Atoi(placing.Width) // a percentage is no number of pixels
			if address != "" && isAlone && (width == 0 || width > signWidth) && w.file(address) != "" {
				return node
			}
		}
	}
	return nil
}

func placingOf(node ast.Node) Placing {
	if element, ok := node.(*markdown.Element); ok {
		return Placing{element.Get("width"), element.Get("height"), element.Get("align")}
	}
	return Placing{}
}

// FirstImage returns the path in the site of the larger copy of a fragment's first picture, percent-encoded, or "".
func (f Fragment) FirstImage() string {
	_, rest, found := bytes.Cut(f, []byte{'g', 0, holeImage}) // the end of "<img", and the hole
	if !found {
		return ""
	}
	fields := bytes.Fields(rest[:bytes.IndexByte(rest, 0)])
	return string(Setting{}.appendPath(nil, fields[len(fields)-2]))
}
