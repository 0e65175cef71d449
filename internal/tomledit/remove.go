package tomledit

import (
	"slices"
	"strings"
)

// Remove takes a node out, if it is there. Only a table takes comments along: those
// on its own lines, and the one right above it, unless that opens the file.
func (n *Node) Remove() {
	if n == nil || n.removed {
		return
	}
	if n.value.end > 0 {
		n.removeValue()
	} else {
		n.removeBlock()
	}
	n.forget()
	siblings := &n.Parent.children
	*siblings = slices.DeleteFunc(*siblings, func(other *Node) bool { return other == n })
	if len(*siblings) == 0 && (n.Parent.form == blocks || n.Parent.form == implied) {
		n.Parent.Remove()
	}
}

// Removed reports whether the node, or one around it, has been taken out.
func (n *Node) Removed() bool { return n.removed }

func (n *Node) forget() {
	n.removed = true
	for _, child := range n.children {
		child.forget()
	}
}

func (n *Node) removeBlock() {
	if n.form == block {
		whole := n.whole
		for _, pair := range n.pairs() {
			whole.end = pair.whole.end
			pair.forget()
		}
		n.file.removeLines(whole, true)
	}
	n.removed = true
	for _, child := range n.Children() { // blocks within it, which may stand anywhere below
		child.Remove()
	}
}

func (n *Node) removeValue() {
	f, whole := n.file, n.whole
	comma := f.skip(whole.end, "")
	hasComma := strings.HasPrefix(f.text[comma:], ",")
	if hasComma {
		f.splice(span{comma, comma + 1}, "")
	}
	before, rest := strings.TrimRight(f.text[:whole.start], " \t"), strings.TrimLeft(f.text[whole.end:], " \t")
	endsLine, isItemTable := rest == "" || rest[0] == '\n' || rest[0] == '#', n.form == inline && n.Key == ""
	switch {
	case f.startsLine(whole.start) && endsLine && (isItemTable || !strings.HasPrefix(rest, "#")):
		f.removeLines(whole, isItemTable)
	case f.startsLine(whole.start) && endsLine, hasComma && !endsLine:
		f.splice(span{whole.start, len(f.text) - len(rest)}, "")
	case hasComma:
		f.splice(span{len(before), whole.end}, "")
	default:
		f.splice(span{len(strings.TrimSuffix(before, ",")), whole.end}, "")
	}
}

// removeLines takes out the lines of a stretch, and leaves no two blank lines in their place.
func (f *file) removeLines(stretch span, withComment bool) {
	start, end := f.lineStart(stretch.start), min(f.lineEnd(stretch.end)+1, len(f.text))
	if comment := f.commentStart(start); withComment && comment > 0 {
		start = comment
	}
	if strings.HasSuffix(f.text[:start], "\n\n") && (end == len(f.text) || f.text[end] == '\n') {
		start--
	}
	f.splice(span{start, end}, "")
}
