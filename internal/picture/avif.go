package picture

import (
	"bytes"
	"errors"
	"iter"
	"slices"
)

// A box is a part of an AVIF, as ISO 14496-12 has it. Its name and body are parts of the file, and changing them changes that.
type box struct{ name, body []byte }

func boxes(data []byte) iter.Seq2[string, box] {
	return func(yield func(string, box) bool) {
		for c := from(data, 0); len(c.rest) >= 8; {
			size, name := c.big(4), c.take(4)
			switch size {
			case 0: // up to the end
				size = len(c.rest) + 8
			case 1:
				size = c.big(8) - 8
			}
			if !yield(string(name), box{name, c.take(size - 8)}) {
				return
			}
		}
	}
}

func (b box) erase() {
	copy(b.name, "free")
	clear(b.body)
}

// child returns the body of the first box of a name.
func child(data []byte, wanted string) []byte {
	for name, b := range boxes(data) {
		if name == wanted {
			return b.body
		}
	}
	return nil
}

// cleanAVIF writes zeros over the metadata, since the file finds its pixels by their offsets.
func cleanAVIF(data []byte) ([]byte, Header, error) {
	if brands := child(data, "ftyp"); !bytes.Contains(brands, []byte("avif")) && !bytes.Contains(brands, []byte("avis")) {
		return nil, Header{}, errUnknown
	}
	file, h := slices.Clone(data), Header{Format: "avif"}
	if err := cleanBoxes(file, file, 0); err != nil {
		return nil, h, err
	}
	h.Animated = child(file, "moov") != nil
	turned := false
	for name, property := range boxes(child(child(from(child(file, "meta"), 4).rest, "iprp"), "ipco")) {
		switch name {
		case "ispe": // the whole is larger than its tiles
			h.Width, h.Height = max(h.Width, from(property.body, 4).big(4)), max(h.Height, from(property.body, 8).big(4))
		case "irot":
			turned = from(property.body, 0).big(1)%2 == 1
		}
	}
	if turned {
		h.Width, h.Height = h.Height, h.Width
	}
	return file, h, nil
}

var errDamaged = errors.New("it is damaged, so that its metadata cannot be found")

// cleanBoxes cleans the boxes of a file, or at a greater depth those of a film or of one of its tracks.
func cleanBoxes(file, data []byte, depth int) (err error) {
	for name, b := range boxes(data) {
		switch {
		case name == "meta":
			err = cleanItems(file, from(b.body, 4).rest)
		case name == "moov" && depth == 0 || name == "trak" && depth == 1:
			err = cleanBoxes(file, b.body, depth+1)
		case name == "udta" || name == "uuid" || depth == 0 && name != "ftyp" && name != "mdat":
			b.erase()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cleanItems erases each item of a meta box that is no part of the picture.
func cleanItems(file, meta []byte) error {
	for name, b := range boxes(meta) {
		if name == "xml " || name == "bxml" || name == "uuid" {
			b.erase()
		}
	}
	for name, property := range boxes(child(child(meta, "iprp"), "ipco")) {
		if slices.Contains([]string{"udes", "altt", "crtt", "mdft", "uuid"}, name) { // descriptions and dates
			property.erase()
		}
	}
	unwanted := map[int]bool{}
	references := from(child(meta, "iref"), 0)
	idSize := 2 + 2*min(references.big(4)>>24, 1)
	for name, reference := range boxes(references.rest) {
		if name == "thmb" { // a thumbnail may be of the picture before it was cropped
			unwanted[from(reference.body, 0).big(idSize)] = true
		}
	}
	items := from(child(meta, "iinf"), 0)
	items.take(2 + 2*min(items.big(4)>>24, 1))
	for _, item := range boxes(items.rest) {
		c := from(item.body, 0)
		id := c.big(2 + 2*(c.big(4)>>24/3))
		c.take(2)
		if sort := c.take(4); unwanted[id] || !slices.Contains([]string{"av01", "grid", "iden", "iovl", "tmap", "sato"}, string(sort)) {
			unwanted[id] = true
			copy(sort, "skip") // readers pass over a sort that they do not know
			clear(c.rest)
		}
	}
	return eraseItems(file, meta, unwanted)
}

// eraseItems follows the iloc box, which says where each item's bytes are.
func eraseItems(file, meta []byte, unwanted map[int]bool) error {
	c := from(child(meta, "iloc"), 0)
	version, sizes := c.big(4)>>24, c.big(2)
	offsetSize, lengthSize, baseSize, indexSize := sizes>>12, sizes>>8&15, sizes>>4&15, sizes&15*min(version, 1)
	idSize, holders, erased := 2+2*min(version/2, 1), [][]byte{file, child(meta, "idat")}, 0
	for count := c.big(idSize); count > 0 && !c.short; count-- {
		id, holder := c.big(idSize), c.big(2*min(version, 1))&15
		c.take(2)
		base, extents := c.big(baseSize), c.big(2)
		if !unwanted[id] {
			c.take(extents * (indexSize + offsetSize + lengthSize))
			continue
		}
		for range extents {
			c.take(indexSize)
			offset, length := base+c.big(offsetSize), c.big(lengthSize)
			if erased += length; holder >= len(holders) || length <= 0 || length > len(file) || erased > len(file) {
				return errDamaged
			}
			clear(from(holders[holder], offset).take(length))
		}
	}
	if c.short && len(unwanted) > 0 {
		return errDamaged
	}
	return nil
}
