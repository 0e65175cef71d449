package docx

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // for image.Decode
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/picture"
)

// A crop is what Word hides of a picture, whose file it keeps whole. The zero crop hides nothing.
type crop struct {
	// sides are the shares that are hidden at the left, the top, the right and the bottom.
	sides [4]float64
	// outline is the name of the shape that it is cut to, or "" for a rectangle.
	outline string
	// turned says that Word turns the picture itself, and so crops its pixels as they are stored.
	turned bool
}

// cropOf reads the crop of a blip or an imagedata, from that element, its parent and its shape's properties.
func cropOf(source, parent, shape *element) (c crop) {
	var stretched [4]float64 // how far the picture reaches beyond its frame, as a share of the frame
	for i, side := range []string{"left", "top", "right", "bottom"} {
		c.sides[i] = share(parent.Child("srcRect").Attribute(side[:1]), 100_000) + share(source.Attribute("crop"+side), 1)
		stretched[i] = max(-share(parent.Child("stretch", "fillRect").Attribute(side[:1]), 100_000), 0)
	}
	kept := [2]float64{1 - c.sides[0] - c.sides[2], 1 - c.sides[1] - c.sides[3]}
	for i := range c.sides {
		// Less than nothing is a margin.
		c.sides[i] = max(c.sides[i]+kept[i%2]*stretched[i]/(1+stretched[i]+stretched[(i+2)%4]), 0)
	}
	// Word's picture styles round or snip a rectangle's corners, which hides nothing to speak of.
	if name := shape.Child("prstGeom").Attribute("prst"); !strings.HasSuffix(strings.ToLower(name), "rect") {
		c.outline = name
	}
	if shape.Child("custGeom") != nil {
		c.outline = "custom"
	}
	c.turned = c != crop{} && cmp.Or(shape.Child("xfrm").Attribute("rot"), "0") != "0"
	return c
}

// share reads "25%", or "16384f" in 65,536ths, or a number of which whole is all.
func share(text string, whole float64) float64 {
	if strings.HasSuffix(text, "%") {
		whole = 100
	} else if strings.HasSuffix(text, "f") {
		whole = 1 << 16
	}
	number, err := strconv.ParseFloat(strings.TrimRight(text, "%f"), 64)
	if err != nil || math.IsNaN(number) {
		return 0
	}
	return min(max(number/whole, -1000), 1000)
}

// The limits on the pixels of one picture that is cropped, and of all in a document.
const mostPixels, mostPixelsInAll = 64_000_000, 1_000_000_000

// cut returns a file with only what Word shows, upright. It adds the pixels that it decodes to a count.
func (c crop) cut(data []byte, pixels *int) ([]byte, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch count := size.Width * size.Height; {
	case c.outline != "" && c.outline != "ellipse":
		return nil, errors.New("its shape is no rectangle or oval")
	case err != nil:
		return nil, errors.New("it is no PNG, JPEG or GIF")
	case count > mostPixels || *pixels+count > mostPixelsInAll:
		return nil, errors.New("it passes the limit on pixels")
	default:
		*pixels += count
	}
	whole, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("it is damaged")
	}
	_, header, _ := picture.Clean(data) // which knows each format that could be decoded
	var shown image.Image
	if c.turned {
		shown = upright(c.part(whole), header.Orientation)
	} else {
		shown = c.part(upright(whole, header.Orientation))
	}
	if shown.Bounds().Empty() {
		return nil, errors.New("nothing of it shows")
	}
	var file bytes.Buffer
	if format == "jpeg" && c.outline == "" {
		err = jpeg.Encode(&file, shown, &jpeg.Options{Quality: 92})
	} else {
		err = png.Encode(&file, shown)
	}
	return file.Bytes(), err
}

// part copies the pixels that show.
func (c crop) part(whole image.Image) image.Image {
	all := whole.Bounds()
	hidden := func(side, length int) int { return int(math.Ceil(c.sides[side]*float64(length) - 0.01)) }
	from := all.Min.Add(image.Pt(hidden(0, all.Dx()), hidden(1, all.Dy())))
	size := all.Max.Sub(image.Pt(hidden(2, all.Dx()), hidden(3, all.Dy()))).Sub(from)
	part := image.NewRGBA(image.Rect(0, 0, max(size.X, 0), max(size.Y, 0)))
	draw.Draw(part, part.Rect, whole, from, draw.Src)
	for y := 0; y < size.Y && c.outline != ""; y++ {
		for x := range size.X {
			if math.Hypot(float64(2*x+1)/float64(size.X)-1, float64(2*y+1)/float64(size.Y)-1) > 1 {
				part.SetRGBA(x, y, color.RGBA{})
			}
		}
	}
	return part
}

// upright turns or mirrors pixels as their EXIF orientation says.
func upright(stored image.Image, orientation int) image.Image {
	if orientation == 0 {
		return stored
	}
	return turnedImage{stored, orientation}
}

type turnedImage struct {
	image.Image
	orientation int
}

func (t turnedImage) Bounds() image.Rectangle {
	size := t.Image.Bounds().Size()
	if t.orientation >= 5 {
		return image.Rect(0, 0, size.Y, size.X)
	}
	return image.Rectangle{Max: size}
}

func (t turnedImage) At(x, y int) color.Color {
	stored := t.Image.Bounds()
	if t.orientation >= 5 {
		x, y = y, x
	}
	if slices.Contains([]int{2, 3, 7, 8}, t.orientation) {
		x = stored.Dx() - 1 - x
	}
	if slices.Contains([]int{3, 4, 6, 7}, t.orientation) {
		y = stored.Dy() - 1 - y
	}
	return t.Image.At(stored.Min.X+x, stored.Min.Y+y)
}
