// Package picture reads the headers of picture files, and takes out of them all that a reader is not shown.
// It decodes no pixels, so it is quick and loses no quality.
package picture

import (
	"bytes"
	"encoding/base64"
	"errors"
	"net/url"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// A Header is what a picture's file says of it.
type Header struct {
	// Format is "jpeg", "png", "gif", "webp", "avif", "bmp" or "svg", whatever the file is called. It is empty for plain text.
	Format string
	// Width and Height are in pixels, with the picture upright. They are 0 if the file does not say.
	Width, Height int
	// Orientation is EXIF's number, from 2 to 8, for pixels that are stored turned or mirrored. Otherwise it is 0.
	Orientation int
	Animated    bool
	// Profile has the segments of a JPEG, or the chunks of a PNG, that say what its colours mean.
	Profile []byte
}

// MaxPixels bounds a picture, which takes some 4 bytes of memory for each while it is scaled.
const MaxPixels = 100_000_000

// TooLarge reports whether a picture has more than [MaxPixels].
func (h Header) TooLarge() bool {
	return h.Format != "svg" && float64(h.Width)*float64(h.Height) > MaxPixels
}

// errUnknown is why a file of another format, which may hold anything, cannot be cleaned.
var errUnknown = errors.New("its content is in no format that browsers show")

// Clean returns a picture without its metadata: where, when and by whom it was made, its thumbnails and
// comments, and an SVG's hidden layers. Its orientation and colours stay. A damaged file is kept as far as it can be read.
func Clean(data []byte) ([]byte, Header, error) { return clean(data, 0) }

// clean takes depth for the number of SVGs that hold the picture.
func clean(data []byte, depth int) (cleaned []byte, h Header, err error) {
	at := func(offset int, signature string) bool {
		return len(data) >= offset && bytes.HasPrefix(data[offset:], []byte(signature))
	}
	switch {
	case at(0, "\xff\xd8\xff"):
		cleaned, h = cleanJPEG(data)
	case at(0, pngSignature):
		cleaned, h = cleanPNG(data)
	case at(0, "GIF87a") || at(0, "GIF89a"):
		cleaned, h = cleanGIF(data)
	case at(0, "RIFF") && at(8, "WEBP"):
		cleaned, h = cleanWebP(data)
	case at(4, "ftyp"):
		return cleanAVIF(data)
	case at(0, "BM") && at(15, "\x00\x00\x00"):
		cleaned, h = cleanBMP(data)
	case bytes.IndexByte(data, '<') >= 0:
		return cleanSVG(data, depth)
	case bytes.IndexByte(data, 0) >= 0:
		err = errUnknown
	default:
		cleaned = data // such as the few lines that Git LFS leaves in a picture's place
	}
	if h.Orientation >= 5 {
		h.Width, h.Height = h.Height, h.Width
	}
	return cleaned, h, err
}

var inlinePicture = lazy.Regexp(`(?i)data:image/[\w.+;=-]+;base64,[a-z0-9+/=%]+`)

// CleanInline cleans each picture that a text holds as a data: address. One that cannot be cleaned is emptied.
func CleanInline(text string) string { return cleanInline(text, 0) }

func cleanInline(text string, depth int) string {
	if !strings.Contains(text, "64,") {
		return text
	}
	return inlinePicture.ReplaceAllStringFunc(text, func(address string) string { return cleanAddress(address, depth) })
}

// cleanAddress cleans the picture in a data: address.
func cleanAddress(address string, depth int) string {
	mediaType, content, _ := strings.Cut(address, ",")
	if unescaped, err := url.PathUnescape(content); err == nil {
		content = unescaped
	}
	data := []byte(content)
	if strings.HasSuffix(strings.ToLower(mediaType), ";base64") {
		// Of a damaged address this keeps the start.
		data, _ = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(content), ""), "="))
	} else {
		mediaType += ";base64"
	}
	cleaned, _, _ := clean(data, depth) // it is empty after an error
	return mediaType + "," + base64.StdEncoding.EncodeToString(cleaned)
}

// A cursor reads a file's fields. Past the end it reads zeros, so that a parser needs no test before each.
type cursor struct {
	rest []byte
	// short says that a read went past the end.
	short bool
}

func (c *cursor) take(count int) []byte {
	if count < 0 || count > len(c.rest) {
		count, c.short = len(c.rest), true
	}
	taken := c.rest[:count:count]
	c.rest = c.rest[count:]
	return taken
}

// big reads a number whose first byte counts most, and little one whose last byte does.
func (c *cursor) big(size int) (number int) {
	for _, b := range c.take(size) {
		number = number<<8 | int(b)
	}
	return number
}

func (c *cursor) little(size int) (number int) {
	for i, b := range c.take(size) {
		number |= int(b) << (8 * i)
	}
	return number
}

// from returns a cursor at an offset of data.
func from(data []byte, offset int) *cursor {
	c := &cursor{rest: data}
	c.take(offset)
	return c
}
