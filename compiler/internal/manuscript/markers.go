package manuscript

import (
	"strconv"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/internal/lazy"
)

var plainNumber = lazy.Regexp(`^(0|[1-9]\d{0,8})[.)]?$`)

// spellMarkers keeps the markers that Markdown would change. It counts on by one
// from a list's first number, so "(b)", "1.2" and 1, 3, 6 go into the text.
func (m *importer) spellMarkers() {
	var lists [document.MaxDepth + 1][]*block // those that are open, by depth
	closeFrom := func(depth int) {
		for ; depth < len(lists); depth++ {
			spellList(lists[depth])
			lists[depth] = nil
		}
	}
	for _, b := range m.blocks {
		switch {
		case b.isHeading():
			closeFrom(0)
		case b.Marker == document.Bullet || b.Depth == 0:
			closeFrom(b.Depth)
		default:
			closeFrom(b.Depth + 1)
		}
		if b.Marker != "" && b.Marker != document.Bullet && !b.isHeading() {
			lists[b.Depth] = append(lists[b.Depth], b)
		}
	}
	closeFrom(0)
}

func spellList(items []*block) {
	first, counts := 0, true
	for i, item := range items {
		found := plainNumber.FindStringSubmatch(item.Marker)
		if found == nil {
			counts = false
			break
		}
		number, _ := strconv.Atoi(found[1]) // it has only figures
		if i == 0 {
			first = number
		}
		counts = counts && number == first+i
	}
	for i, item := range items {
		if counts {
			item.Marker = strconv.Itoa(first+i) + "."
		} else {
			item.spellMarker()
		}
	}
}

func (b *block) spellMarker() {
	b.Text, b.Marker, b.spelt = append(document.Plain(b.Marker+" "), b.Text...), "", true
}

// numberHeadings puts the numbers that Word gives headings, such as "8.2", into
// their text, except where that would hide what they say from the game.
func (m *importer) numberHeadings() {
	for _, b := range m.blocks {
		if !b.isHeading() || b.Marker == "" {
			continue
		}
		if b.entry != nil || m.game.reads(b.Text.String()) {
			m.Notef(0, "entries, and the headings that the game reads, are left without Word's numbers")
			b.Marker = ""
			continue
		}
		b.spellMarker()
	}
}
