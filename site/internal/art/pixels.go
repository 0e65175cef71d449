package art

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	_ "image/gif" // to decode it
	"image/jpeg"
	"image/png"
	"slices"

	"github.com/gohugoio/gift"
	_ "golang.org/x/image/bmp"  // to decode it
	_ "golang.org/x/image/webp" // likewise
	"golang.org/x/sync/semaphore"

	"github.com/rulewright/rulewright/internal/picture"
)

// A JPEG's quality, out of 100.
const screenQuality, printQuality = 80, 90

// pixelsAtOnce bounds the pictures that are decoded side by side, so that memory does not grow with the cores.
const pixelsAtOnce = 50_000_000

var decoded = semaphore.NewWeighted(pixelsAtOnce)

// reserve waits until there is room for so many pixels.
func reserve(pixels int) (release func()) {
	share := int64(min(pixels, pixelsAtOnce))
	_ = decoded.Acquire(context.Background(), share) // which is never cancelled
	return func() { decoded.Release(share) }
}

// decode returns nil for a picture that is damaged, or larger than its header says.
func decode(data []byte) (image.Image, picture.Header) {
	_, header, _ := picture.Clean(data) // which is empty after an error
	if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width*size.Height > header.Width*header.Height {
		return nil, header
	}
	pixels, _, err := image.Decode(bytes.NewReader(data))
	if err != nil || pixels.Bounds().Empty() {
		return nil, header
	}
	switch pixels.(type) {
	case *image.CMYK, *image.Gray, *image.Gray16:
		header.Profile = nil // it does not describe red, green and blue
	}
	return pixels, header
}

// formatFor chooses PNG for transparency and for line art, which JPEG would blur, and JPEG for paintings and photographs.
func formatFor(pixels image.Image, header picture.Header) string {
	if header.Format == "jpeg" {
		return "jpeg"
	}
	if solid, ok := pixels.(interface{ Opaque() bool }); !ok || !solid.Opaque() {
		return "png"
	}
	if _, fewColours := pixels.(*image.Paletted); fewColours || max(header.Width, header.Height) >= 1<<16 {
		return "png"
	}
	// In line art, most pixels have just the colour of those a little way along.
	const samples, reach = 64, 4
	area, flat := pixels.Bounds(), 0
	for i := range samples * samples {
		x, y := area.Min.X+max(0, area.Dx()-reach)*(i%samples)/samples, area.Min.Y+area.Dy()*(i/samples)/samples
		if colour := pixels.At(x, y); colour == pixels.At(x+1, y) && colour == pixels.At(x+reach, y) {
			flat++
		}
	}
	if flat > samples*samples*3/5 {
		return "png"
	}
	return "jpeg"
}

// turns has what makes a picture upright, by its EXIF orientation.
var turns = map[int]gift.Filter{
	2: gift.FlipHorizontal(), 3: gift.Rotate180(), 4: gift.FlipVertical(),
	5: gift.Transpose(), 6: gift.Rotate270(), 7: gift.Transverse(), 8: gift.Rotate90(),
}

// resize returns a picture upright, and then of that size.
func resize(pixels image.Image, size image.Point, orientation int) image.Image {
	stored := size
	if orientation >= 5 {
		stored = image.Pt(size.Y, size.X)
	}
	if photo, ok := pixels.(*image.YCbCr); ok && photo.Rect.Min == (image.Point{}) && photo.Rect.Dx() >= 2*stored.X {
		pixels = shrink(photo, photo.Rect.Dx()/stored.X)
	}
	filters := []gift.Filter{gift.Resize(stored.X, stored.Y, gift.CubicResampling)}
	if turn := turns[orientation]; turn != nil {
		filters = append(filters, turn)
	}
	var scaled draw.Image = image.NewNRGBA(image.Rectangle{Max: size})
	switch pixels.(type) {
	case *image.Gray, *image.Gray16:
		scaled = image.NewGray(scaled.Bounds())
	case *image.YCbCr, *image.RGBA: // for which the JPEG encoder has a quick way
		scaled = image.NewRGBA(scaled.Bounds())
	}
	_ = gift.New(filters...).Draw(scaled, pixels) // which never fails
	return scaled
}

// shrink divides a photograph's sides by a whole number. It takes a tenth of the time that gift would for as many pixels.
func shrink(photo *image.YCbCr, by int) *image.YCbCr {
	small := image.NewYCbCr(image.Rect(0, 0, (photo.Rect.Dx()+by-1)/by, (photo.Rect.Dy()+by-1)/by), photo.SubsampleRatio)
	last := photo.Rect.Max.Sub(image.Pt(1, 1))
	average(small.Y, small.YStride, photo.Y, photo.YStride, photo.YOffset(last.X, last.Y), by)
	average(small.Cb, small.CStride, photo.Cb, photo.CStride, photo.COffset(last.X, last.Y), by)
	average(small.Cr, small.CStride, photo.Cr, photo.CStride, photo.COffset(last.X, last.Y), by)
	return small
}

// average gives each sample of a plane the mean of a square of another, whose last sample has that offset.
func average(to []byte, toStride int, from []byte, fromStride, last, side int) {
	lastX, lastY := last%fromStride, last/fromStride
	sums := make([]int, toStride*side)
	for y := range len(to) / toStride {
		clear(sums)
		for row := y * side; row < (y+1)*side; row++ {
			samples := from[min(row, lastY)*fromStride:]
			for x := range sums {
				sums[x] += int(samples[min(x, lastX)])
			}
		}
		for x := range toStride {
			sum := side * side / 2
			for _, part := range sums[x*side : (x+1)*side] {
				sum += part
			}
			to[y*toStride+x] = byte(uint32(sum) / uint32(side*side))
		}
	}
}

// middle returns the largest square in the middle of a picture.
func middle(pixels image.Image) image.Image {
	side := min(pixels.Bounds().Dx(), pixels.Bounds().Dy())
	square := image.NewNRGBA(image.Rect(0, 0, side, side))
	_ = gift.New(gift.CropToSize(side, side, gift.CenterAnchor)).Draw(square, pixels) // which never fails
	return square
}

// encode keeps the colour profile of an original in the same format.
func encode(pixels image.Image, format string, quality int, original picture.Header) []byte {
	var file bytes.Buffer
	// A buffer takes everything, and formatFor chooses no JPEG that is too long for one, so neither writer fails.
	profileAt := 2 // after the marker that starts a JPEG
	if format == "jpeg" {
		_ = jpeg.Encode(&file, pixels, &jpeg.Options{Quality: quality})
	} else {
		_ = png.Encode(&file, pixels)
		profileAt = 33 // after a PNG's header
	}
	if format != original.Format {
		return file.Bytes()
	}
	return slices.Concat(file.Bytes()[:profileAt], original.Profile, file.Bytes()[profileAt:])
}
