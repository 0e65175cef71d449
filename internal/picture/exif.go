package picture

import "bytes"

const (
	exifName       = "Exif\x00\x00"
	orientationTag = 0x112
)

// orientation returns what EXIF data says for [Header.Orientation].
func orientation(exif []byte) int {
	exif = bytes.TrimPrefix(exif, []byte(exifName))
	number := (*cursor).big
	if bytes.HasPrefix(exif, []byte("II")) {
		number = (*cursor).little
	}
	tags := from(exif, number(from(exif, 4), 4))
	for count := number(tags, 2); count > 0 && !tags.short; count-- {
		tag := tags.take(12)
		if value := number(from(tag, 8), 2); number(from(tag, 0), 2) == orientationTag && value >= 2 && value <= 8 {
			return value
		}
	}
	return 0
}

// exifOf returns EXIF data that has an orientation and nothing else.
func exifOf(orientation int) []byte {
	return []byte{
		'M', 'M', 0, 42, 0, 0, 0, 8, // the byte order, and where the tags start
		0, 1, orientationTag >> 8, orientationTag & 0xff, 0, 3, 0, 0, 0, 1, 0, byte(orientation), 0, 0, // one tag, of one short number
		0, 0, 0, 0, // no more tags
	}
}
