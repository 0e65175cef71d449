package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

func cleanPNG(data []byte) ([]byte, Header) {
	h, out := Header{Format: "png"}, append(make([]byte, 0, len(data)), pngSignature...)
	for c := from(data, len(pngSignature)); len(c.rest) > 0; {
		chunk := c.take(from(c.rest, 0).big(4) + 12) // its length, its name, its body and a checksum
		name, body := string(from(chunk, 4).take(4)), from(chunk, 8).take(len(chunk)-12)
		if c.short && name != "IDAT" {
			break
		}
		switch name {
		case "IHDR":
			h.Width, h.Height = from(body, 0).big(4), from(body, 4).big(4)
		case "acTL":
			h.Animated = true
		case "iCCP", "sRGB", "gAMA", "cHRM", "cICP":
			h.Profile = append(h.Profile, chunk...)
		case "eXIf":
			if h.Orientation = orientation(body); h.Orientation == 0 {
				continue
			}
			named := append([]byte(name), exifOf(h.Orientation)...)
			chunk = append(binary.BigEndian.AppendUint32(nil, uint32(len(named)-4)), named...)
			chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(named))
		case "IEND":
			return append(out, chunk...), h
		case "PLTE", "tRNS", "IDAT", "sBIT", "pHYs", "fcTL", "fdAT":
		default:
			continue
		}
		out = append(out, chunk...)
	}
	return out, h
}

// The flags of a WebP's VP8X chunk.
const webpAnimated, webpXMP, webpEXIF = 1 << 1, 1 << 2, 1 << 3

func cleanWebP(data []byte) ([]byte, Header) {
	h, out, flagsAt := Header{Format: "webp"}, slices.Clone(data[:12]), 0
	for c := (&cursor{rest: from(data, 12).take(from(data, 4).little(4) - 4)}); len(c.rest) > 0; {
		name, body := string(c.take(4)), c.take(c.little(4))
		c.take(len(body) % 2)
		switch {
		case name == "VP8X" && len(body) >= 10:
			flagsAt, h.Animated = len(out)+8, body[0]&webpAnimated != 0
			h.Width, h.Height = from(body, 4).little(3)+1, from(body, 7).little(3)+1
		case name == "VP8 ":
			h.Width, h.Height = max(h.Width, from(body, 6).little(2)&0x3fff), max(h.Height, from(body, 8).little(2)&0x3fff)
		case name == "VP8L":
			bits := from(body, 1).little(4)
			h.Width, h.Height = max(h.Width, bits&0x3fff+1), max(h.Height, bits>>14&0x3fff+1)
		case name == "EXIF" && orientation(body) != 0:
			h.Orientation = orientation(body)
			body = exifOf(h.Orientation)
		case name != "ALPH" && name != "ANIM" && name != "ANMF" && name != "ICCP":
			continue
		}
		out = append(binary.LittleEndian.AppendUint32(append(out, name...), uint32(len(body))), body...)
		out = append(out, make([]byte, len(body)%2)...)
	}
	if flagsAt != 0 {
		if out[flagsAt] &^= webpXMP; h.Orientation == 0 {
			out[flagsAt] &^= webpEXIF
		}
	}
	binary.LittleEndian.PutUint32(out[4:], uint32(len(out)-8))
	return out, h
}

// The bytes that start a GIF's blocks, and the labels of its extensions.
const gifExtension, gifFrame, gifEnd, gifTiming, gifApplication = 0x21, 0x2c, 0x3b, 0xf9, 0xff

func cleanGIF(data []byte) ([]byte, Header) {
	c := from(data, 6)
	h := Header{Format: "gif", Width: c.little(2), Height: c.little(2)}
	skipColours := func(flags int) { c.take(flags >> 7 * 3 << (flags&7 + 1)) }
	skipColours(c.big(3) >> 16)
	out := slices.Clone(data[:len(data)-len(c.rest)])
	for frames := 0; ; {
		block, shown := c.rest, true
		switch c.big(1) {
		case gifFrame:
			c.take(8)
			skipColours(c.big(1))
			c.take(1)
			frames++
			h.Animated = frames > 1
		case gifExtension:
			label := c.big(1)
			shown = label == gifTiming || label == gifApplication && bytes.HasPrefix(c.rest, []byte("\x0bNETSCAPE2.0")) // which repeats it
		default:
			return append(out, gifEnd), h
		}
		for size := c.big(1); size > 0; size = c.big(1) {
			c.take(size)
		}
		if shown {
			out = append(out, block[:len(block)-len(c.rest)]...)
		}
		if c.short {
			return out, h
		}
	}
}

// cleanBMP stops at the end of the pixels. A BMP has one piece of metadata: the path of a colour profile on its maker's disk.
func cleanBMP(data []byte) ([]byte, Header) {
	field := func(offset, size int) int { return from(data, offset).little(size) }
	start, headerSize := field(10, 4), field(14, 4)
	h, bits, compression := Header{Format: "bmp", Width: field(18, 4), Height: int(int32(field(22, 4)))}, field(28, 2), field(30, 4)
	if headerSize == 12 { // the oldest sort
		h.Width, h.Height, bits, compression = field(18, 2), field(20, 2), field(24, 2), 0
	}
	h.Height = max(h.Height, -h.Height)
	size := (h.Width*bits + 31) / 32 * 4 * h.Height
	if uncompressed := compression == 0 || compression == 3 || compression == 6; !uncompressed {
		size = field(34, 4)
	}
	out := slices.Clone(from(data, 0).take(max(start+size, 18)))
	if headerSize >= 124 && len(out) >= 138 && field(130, 4) > 0 {
		clear(from(out, 14+field(126, 4)).take(field(130, 4)))
		copy(out[70:], "BGRs") // sRGB
		clear(out[126:134])
	}
	binary.LittleEndian.PutUint32(out[2:], uint32(len(out)))
	return out, h
}
