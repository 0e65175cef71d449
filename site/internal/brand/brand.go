// Package brand turns a book's one accent colour into readable shades and an icon.
package brand

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
)

// The grounds are the least favourable on which a theme sets accented text:
// the darkest of the light scheme's and the lightest of the dark one's.
var (
	lightGround = color.RGBA{0xe4, 0xe0, 0xd8, 0xff}
	darkGround  = color.RGBA{0x40, 0x3e, 0x3a, 0xff}
)

// A Brand has a book's accent as it shows on light and on dark paper.
type Brand struct{ light, dark color.RGBA }

// New returns the brand for a colour written as #rrggbb, or the default one.
func New(accent string) Brand {
	base := color.RGBA{A: 0xff}
	if _, err := fmt.Sscanf(accent, "#%02x%02x%02x", &base.R, &base.G, &base.B); err != nil {
		base = color.RGBA{0x8a, 0x33, 0x24, 0xff}
	}
	return Brand{readable(base, lightGround, 0), readable(base, darkGround, 0xff)}
}

// readable moves a colour toward black or white until text in it meets
// WCAG's contrast on the ground.
func readable(base, ground color.RGBA, toward float64) color.RGBA {
	for share := 0.0; ; share += 1.0 / 32 {
		mix := func(part uint8) uint8 { return uint8(math.Round(float64(part)*(1-share) + toward*share)) }
		if shade := (color.RGBA{mix(base.R), mix(base.G), mix(base.B), 0xff}); contrast(shade, ground) >= 4.5 {
			return shade
		}
	}
}

func contrast(a, b color.RGBA) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

func luminance(c color.RGBA) float64 {
	linear := func(part uint8) float64 {
		v := float64(part) / 0xff
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Color returns the accent for light paper, as #rrggbb.
func (b Brand) Color() string { return hex(b.light) }

// CSS returns the rule from which a theme takes its accent.
func (b Brand) CSS() string {
	return ":root{--book-accent-light:" + hex(b.light) + ";--book-accent-dark:" + hex(b.dark) + "}\n"
}

// Icon returns a square PNG of a page with a ribbon, on the accent. The page
// keeps to the middle, since phones cut an icon to their own shape.
func (b Brand) Icon(size int) []byte {
	icon := image.NewPaletted(image.Rect(0, 0, size, size), color.Palette{b.light, color.RGBA{0xfa, 0xf7, 0xf0, 0xff}})
	unit := float64(size) / 32
	for y := 6 * size / 32; y < 26*size/32; y++ {
		for x := 8 * size / 32; x < 24*size/32; x++ {
			u, v := (float64(x)+0.5)/unit, (float64(y)+0.5)/unit
			ribbon := math.Abs(u-19) < 2 && v < 13+math.Abs(u-19)
			lines := u > 11 && u < 21 && (v > 18 && v < 19 || v > 21 && v < 22)
			if !ribbon && !lines {
				icon.SetColorIndex(x, y, 1)
			}
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, icon) // a buffer takes everything
	return file.Bytes()
}
