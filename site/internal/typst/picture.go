package typst

import (
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/site/internal/art"
	"github.com/rulewright/rulewright/site/internal/dom"
	"github.com/rulewright/rulewright/site/internal/volume"
)

const (
	// printPPI is what printers ask for, and below coarsePPI a picture looks soft on paper.
	printPPI, coarsePPI = 300, 220
	inch                = 25.4
	cssPixel            = inch / 96
)

// What pictures.typ and deck.typ allow a picture: shares of the column's width and of the text's height, and millimetres.
const (
	besideWidth, besideHeight = 0.42, 0.45
	pictureHeight             = 0.8
	portraitHeight            = 0.3
	// broadPicture is how many times a column's width a picture must want, to go across the page.
	broadPicture          = 1.4
	deckWidth, deckHeight = 56, 26
)

// picture returns the call that sets an <img> within a line, as a paragraph, or at the top of a card.
func (w *writer) picture(n *html.Node) string {
	column, height := w.sheet.column(), w.sheet.textHeight()
	switch holder := n.Parent; {
	case dom.HasClass(holder, "portrait") && w.isDeck:
		return "#portrait(picture(" + w.pictureArguments(n, deckWidth, deckHeight, false) + "))"
	case dom.HasClass(holder, "portrait"):
		return "#portrait(picture(" + w.pictureArguments(n, column, height*portraitHeight, false) + "))"
	case dom.Is(holder, "p") && dom.OnlyChild(holder) == n && dom.Is(holder.Parent, "body"):
		return "#illustration(" + w.pictureArguments(n, column, height*pictureHeight, true) + ")"
	}
	return "#picture(" + w.pictureArguments(n, column, height*pictureHeight, false) + ")"
}

// pictureArguments works out how wide a picture is printed within some room, and notes that for its scaling.
// The template cannot go by the file, which will have 300 pixels to the inch.
func (w *writer) pictureArguments(n *html.Node, width, height float64, mayFloat bool) string {
	name := w.PictureOf(n)
	arguments, header := quote(picturePath(name))+", "+quote(dom.Attribute(n, "alt")), w.Art.Header(name)
	givenWidth, isShare := volume.SizeOf(n, "width")
	givenHeight, isShareOfHeight := volume.SizeOf(n, "height")
	shape := float64(header.Width) / float64(header.Height)
	wanted := float64(header.Width) * cssPixel
	switch {
	case givenWidth > 0 && isShare:
		w.printed[name] = max(w.printed[name], min(width, w.sheet.column()*float64(givenWidth)/100))
		return fmt.Sprintf("%s, width: %d%%", arguments, givenWidth)
	case header.Width*header.Height == 0: // an SVG of no size, or a file that is no picture
		w.printed[name] = width
		if givenWidth > 0 {
			return fmt.Sprintf("%s, width: %.1fmm", arguments, float64(givenWidth)*cssPixel)
		} else if givenHeight > 0 && !isShareOfHeight {
			return fmt.Sprintf("%s, height: %.1fmm", arguments, float64(givenHeight)*cssPixel)
		}
		return arguments
	case givenWidth > 0:
		wanted = float64(givenWidth) * cssPixel
	case givenHeight > 0 && isShareOfHeight:
		wanted = w.sheet.textHeight() * float64(givenHeight) / 100 * shape
	case givenHeight > 0:
		wanted = float64(givenHeight) * cssPixel * shape
	}
	wanted = min(wanted, height*shape)
	if mayFloat && shape > 1 && wanted > width*broadPicture {
		width = w.sheet.textWidth()
	}
	w.printed[name] = max(w.printed[name], min(wanted, width))
	return fmt.Sprintf("%s, width: %.1fmm", arguments, max(wanted, 0.1))
}

func picturePath(name string) string { return "pictures/" + path.Base(name) }

// movesPictures matches a theme that may print pictures larger than we can tell.
var movesPictures = lazy.Regexp(`\b(paper|columns|flipped)\s*:|page\s*\([^)]*\bwidth\s*:|let\s+(picture|illustration|portrait|beside)\b`)

// addPictures scales each picture to its printed size. It returns book.typ, in which a copy of another format has its own ending.
func (d *document) addPictures(files map[string][]byte, opts Options) (source string, err error) {
	names, isUnsure := slices.Sorted(maps.Keys(d.printed)), movesPictures.MatchString(opts.Theme)
	copies, err := volume.Scale(names, opts.Progress, func(name string) (art.File, error) {
		width := d.printed[name]
		if isUnsure {
			width = max(d.sheet.Width, d.sheet.Height)
		}
		return d.Art.ForPrint(name, int(math.Ceil(width/inch*printPPI)))
	})
	if err != nil {
		return "", err
	}
	var renamed, coarse []string
	for i, name := range names {
		file, ending := picturePath(name), path.Ext(copies[i].Path)
		if ending != path.Ext(file) {
			renamed, file = append(renamed, quote(file), quote(file+ending)), file+ending
		}
		if files[file] = copies[i].Data; ending == ".avif" || ending == ".bmp" { // which Typst does not read
			files[file] = nil
		}
		if name == d.Book.Info.Cover && !opts.Print {
			d.cover = file
		}
		if ppi := float64(copies[i].Width) / d.printed[name] * inch; ending != ".svg" && ppi > 0 && ppi < coarsePPI {
			coarse = append(coarse, fmt.Sprintf("%s (%.0f)", path.Base(name), ppi))
		}
	}
	if opts.Print && coarse != nil {
		opts.Warn(fmt.Sprintf("printers ask for %d pixels to the inch, and these pictures have far fewer: %s. Use larger files, or give them a "+
			"smaller width", printPPI, strings.Join(coarse, ", ")))
	}
	return strings.NewReplacer(renamed...).Replace(d.out.String()), nil
}
