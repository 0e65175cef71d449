package picture

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The markers of a JPEG's segments, from ITU T.81, table B.1.
const (
	firstFrame, lastFrame   = 0xc0, 0xcf
	huffman, arithmetic     = 0xc4, 0xcc // these lie among the frames' markers
	firstRestart, imageEnd  = 0xd0, 0xd9
	scanStart, lastOfCoding = 0xda, 0xdf
	jfif, exif, icc, adobe  = 0xe0, 0xe1, 0xe2, 0xee
)

// cleanJPEG stops at the picture's end, after which phones put more pictures and film.
func cleanJPEG(data []byte) ([]byte, Header) {
	h, out := Header{Format: "jpeg"}, append(make([]byte, 0, len(data)), data[:2]...)
	for c := from(data, 2); ; {
		c.take(markerAt(c.rest) + 1)
		marker := byte(c.big(1))
		if marker == imageEnd {
			return append(out, 0xff, imageEnd), h
		}
		body := c.take(c.big(2) - 2)
		is := func(wanted byte, name string) bool { return marker == wanted && bytes.HasPrefix(body, []byte(name)) }
		switch {
		case c.short:
			return out, h
		case is(jfif, "JFIF\x00") && len(body) >= 14:
			out = appendSegment(out, marker, slices.Concat(body[:12], []byte{0, 0})) // with a thumbnail of no size
		case is(exif, exifName) && h.Orientation == 0:
			if h.Orientation = orientation(body); h.Orientation != 0 {
				out = appendSegment(out, marker, append([]byte(exifName), exifOf(h.Orientation)...))
			}
		case is(icc, "ICC_PROFILE\x00"):
			out, h.Profile = appendSegment(out, marker, body), appendSegment(h.Profile, marker, body)
		case is(adobe, "Adobe") && len(body) >= 12: // it says how the colours are stored
			out = appendSegment(out, marker, body[:12])
		case marker == scanStart:
			out = append(appendSegment(out, marker, body), c.take(markerAt(c.rest))...)
		case marker >= firstFrame && marker <= lastOfCoding:
			out = appendSegment(out, marker, body)
			if marker <= lastFrame && marker != huffman && marker != arithmetic && h.Width == 0 {
				h.Height, h.Width = from(body, 1).big(2), from(body, 3).big(2)
			}
		}
	}
}

// markerAt returns where the next marker starts that a segment or the end follows, or else the length of data.
func markerAt(data []byte) int {
	for at := 0; ; at++ {
		found := bytes.IndexByte(data[at:], 0xff)
		if at += found; found < 0 || at+1 == len(data) {
			return len(data)
		}
		if next := data[at+1]; next > 1 && next != 0xff && (next < firstRestart || next >= imageEnd) {
			return at
		}
	}
}

func appendSegment(out []byte, marker byte, body []byte) []byte {
	return append(binary.BigEndian.AppendUint16(append(out, 0xff, marker), uint16(len(body)+2)), body...)
}
