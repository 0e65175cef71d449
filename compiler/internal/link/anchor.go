package link

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// sortedIndex returns how many items of a sorted list start at or before an offset.
func sortedIndex[T any](list []T, offset int, start func(T) int) int {
	return sort.Search(len(list), func(i int) bool { return start(list[i]) > offset })
}

// anchorKey is the form in which anchors are compared. Each tool has its own way with punctuation.
func anchorKey(anchor string) string { return strings.ReplaceAll(key(anchor), "-", "") }

// findAnchors returns where each heading and written id of a note stands.
func (n *note) findAnchors() map[string][]int {
	anchors := map[string][]int{}
	add := func(name string, at int) { anchors[anchorKey(name)] = append(anchors[anchorKey(name)], at) }
	for _, block := range n.Blocks {
		if n.isHeading(block) {
			add(dialect.Plain(n.Slice(block.Content)), block.Span.Start)
		}
		if block.ID != "" && anchorKey(block.ID) != anchorKey(n.Slice(block.Content)) {
			add(block.ID, block.Span.Start)
		}
	}
	for _, anchor := range n.Anchors {
		if !strings.HasPrefix(anchor.ID, "^") {
			add(anchor.ID, anchor.Span.Start)
		}
	}
	return anchors
}

// isHeading counts one in a list or a quotation too, which is a line whose marks have a #.
func (n *note) isHeading(block dialect.Block) bool {
	return block.Kind == dialect.BlockHeading || block.Nested && strings.Contains(n.Text[block.Span.Start:block.Content.Start], "#")
}

// findBlocks returns the first block of each id, in lower case.
func (n *note) findBlocks() map[string]dsl.Span {
	blocks := map[string]dsl.Span{}
	for _, anchor := range slices.Backward(n.Anchors) {
		blocks[strings.ToLower(anchor.ID)] = anchor.Span
	}
	return blocks
}

// within returns what an anchor means in a note: a block's ^id, a heading, or
// headings that # divides, each under the last.
func (n *note) within(anchor string) (target, bool) {
	first := n.Sections[0]
	if anchor == "" {
		return n.whole(), true
	}
	if strings.HasPrefix(anchor, "^") {
		block, named := n.blocks()[strings.ToLower(anchor)]
		if !named {
			return target{}, false
		}
		found := n.at(block.Start)
		found.block = block
		return found, true
	}
	section := n.index.sections[first.ID+"#"+key(anchor)]
	if section != nil && section.Holds == nil && !strings.Contains(anchor, "#") {
		return n.at(section.Head.Start), true
	}
	if at, found := n.heading(anchor); found {
		return n.at(at), true
	}
	if section != nil {
		return n.at(section.Head.Start), true
	}
	if key(anchor) == key(first.Title) || anchor == "top" {
		return n.whole(), true
	}
	// The anchor of an entry has the rest of its head after the name.
	for words := strings.Split(key(anchor), "-"); len(words) > 0 && len(words) < 40; words = words[:len(words)-1] {
		for _, entry := range n.index.byName[strings.Join(words, "-")] {
			if entry.At.Source == n.Source {
				return n.index.entryTarget(entry), true
			}
		}
	}
	return target{}, false
}

var repeatNumber = lazy.Regexp(`^(.+)[-_](\d+)$`)

// heading returns where the heading that an anchor names starts.
func (n *note) heading(anchor string) (at int, found bool) {
	anchors := n.anchors()
	if places := anchors[anchorKey(anchor)]; places != nil {
		return places[0], true
	}
	// Other tools number the repeats of a heading from 1.
	if match := repeatNumber.FindStringSubmatch(anchor); match != nil {
		if repeat, err := strconv.Atoi(match[2]); err == nil && repeat < len(anchors[anchorKey(match[1])]) {
			return anchors[anchorKey(match[1])][repeat], true
		}
	}
	at = -1
	for name := range strings.SplitSeq(anchor, "#") {
		places := anchors[anchorKey(name)]
		i := slices.IndexFunc(places, func(place int) bool { return place > at })
		if i < 0 {
			return 0, false
		}
		at = places[i]
	}
	return at, true
}
