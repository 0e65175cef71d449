// Package tomledit changes a TOML file in place. What it is not asked to change stays as it was typed, comments too.
package tomledit

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rulewright/rulewright/internal/lists"
)

// A Node is the whole file, a table, a list or a single value. The methods that only read take a nil Node for an empty one.
type Node struct {
	Parent *Node
	// Key is empty for an item of a list.
	Key string

	file     *file
	form     form
	text     string
	children []*Node
	// whole takes in the key and the value. For a block, it is the line in brackets.
	whole, key, value span
	removed           bool
}

// A form is the way in which a node is written.
type form int

const (
	single  form = iota // 3, or "a text"
	list                // [a, b]
	inline              // { a = b }
	block               // the keys under [a] or [[a]], or at the top of the file
	blocks              // every [[a]] of one name
	implied             // the a of a.b = c
)

type span struct{ start, end int }

type file struct {
	text  string
	nodes []*Node
}

// Parse reads a file whose lines end with \n alone.
func Parse(text string) (*Node, error) {
	if err := toml.Unmarshal([]byte(text), new(map[string]any)); err != nil {
		return nil, err
	}
	root := &Node{file: &file{text: text}, form: block}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for current := root; parser.NextExpression(); {
		if parsed := parser.Expression(); parsed.Kind == unstable.KeyValue {
			current.readPair(parsed)
		} else {
			current = root.readHeader(parsed)
		}
	}
	return root, parser.Error()
}

func spanOf(parsed *unstable.Node) span {
	return span{int(parsed.Raw.Offset), int(parsed.Raw.Offset + parsed.Raw.Length)}
}

func (n *Node) child(key string, form form) *Node {
	child := &Node{Parent: n, Key: key, file: n.file, form: form}
	n.children, n.file.nodes = append(n.children, child), append(n.file.nodes, child)
	return child
}

// descend follows a dotted key to the table that holds its last part, which it returns too.
func (n *Node) descend(parsed *unstable.Node) (*Node, *unstable.Node) {
	for parts := parsed.Key(); ; {
		if parts.Next(); parts.IsLast() {
			return n, parts.Node()
		}
		switch next := n.Get(string(parts.Node().Data)); {
		case next == nil:
			n = n.child(string(parts.Node().Data), implied)
		case next.form == blocks:
			n = next.children[len(next.children)-1]
		default:
			n = next
		}
	}
}

func (n *Node) readHeader(parsed *unstable.Node) *Node {
	parent, key := n.descend(parsed)
	opened := parent.Get(string(key.Data))
	if opened == nil {
		opened = parent.child(string(key.Data), blocks)
	}
	if parsed.Kind == unstable.ArrayTable {
		opened = opened.child("", block)
	}
	opened.form, opened.key = block, spanOf(key)
	opened.whole = span{n.file.lineStart(opened.key.start), opened.key.end + 1}
	return opened
}

func (n *Node) readPair(parsed *unstable.Node) *Node {
	parent, key := n.descend(parsed)
	pair := parent.child(string(key.Data), single)
	pair.key, pair.whole = spanOf(key), spanOf(parsed)
	pair.readValue(parsed.Value(), n.file.skip(pair.key.end, "="))
	return pair
}

// readValue finds the brackets of lists and tables itself, since go-toml does not say where they end.
func (n *Node) readValue(parsed *unstable.Node, start int) {
	if parsed.Kind != unstable.Array && parsed.Kind != unstable.InlineTable {
		n.text, n.value = string(parsed.Data), spanOf(parsed)
		return
	}
	if n.form = list; parsed.Kind == unstable.InlineTable {
		n.form = inline
	}
	at := n.file.skip(start+1, "")
	for children := parsed.Children(); children.Next(); {
		if n.form == inline {
			at = n.file.skip(n.readPair(children.Node()).whole.end, ",")
			continue
		}
		item := n.child("", single)
		item.readValue(children.Node(), at)
		item.whole, at = item.value, n.file.skip(item.value.end, ",")
	}
	n.value = span{start, at + 1}
}

// skip passes over white space, comments and some signs.
func (f *file) skip(at int, signs string) int {
	for ; at < len(f.text); at++ {
		if f.text[at] == '#' {
			at = f.lineEnd(at)
		} else if !strings.ContainsRune(" \t\n"+signs, rune(f.text[at])) {
			break
		}
	}
	return min(at, len(f.text))
}

func (f *file) lineStart(at int) int { return strings.LastIndexByte(f.text[:at], '\n') + 1 }

// lineEnd returns the place of the line's \n, or the file's end.
func (f *file) lineEnd(at int) int {
	if length := strings.IndexByte(f.text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(f.text)
}

// File returns the whole file as it now stands.
func (n *Node) File() string { return n.file.text }

// Text returns a text's value, or any other single value as it is written.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Get returns a table's key, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	return lists.Find(n.children, func(child *Node) bool { return child.Key == key })
}

// IsTable reports whether the node has keys.
func (n *Node) IsTable() bool { return n.form == inline || n.form == block || n.form == implied }

// Children returns a table's keys or a list's items.
func (n *Node) Children() []*Node {
	if n == nil {
		return nil
	}
	return slices.Clone(n.children)
}

// Items returns the items of a key's list. Any other value is a list of one.
func (n *Node) Items(key string) []*Node {
	if value := n.Get(key); value != nil && value.form != list && value.form != blocks {
		return []*Node{value}
	}
	return n.Get(key).Children()
}

// Values returns every single value within a node, however deep.
func (n *Node) Values() (values []*Node) {
	if n != nil && n.form == single {
		return []*Node{n}
	}
	for _, child := range n.Children() {
		values = append(values, child.Values()...)
	}
	return values
}

// Holder returns the node itself if it has a key, and else the nearest list around it that has.
func (n *Node) Holder() *Node {
	for n.Key == "" && n.Parent != nil {
		n = n.Parent
	}
	return n
}

// At returns the smallest node that is written at a byte of the file, or nil.
func (n *Node) At(offset int) (found *Node) {
	for _, node := range n.file.nodes { // each comes before those within it
		if !node.removed && node.whole.start <= offset && offset < node.whole.end {
			found = node
		}
	}
	return found
}

// Comment returns the words of the comment that stands right above a node.
func (n *Node) Comment() string {
	start := n.file.lineStart(n.whole.start)
	var words []string
	for line := range strings.Lines(n.file.text[n.file.commentStart(start):start]) {
		words = append(words, strings.Fields(strings.TrimLeft(line, "# \t"))...)
	}
	return strings.Join(words, " ")
}

// commentStart returns the start of the lines of comment above a line, or that line's own.
func (f *file) commentStart(line int) int {
	for line > 0 {
		above := f.lineStart(line - 1)
		inText := func(n *Node) bool {
			return n.form == single && !n.removed && n.value.start < above && above < n.value.end
		}
		if !strings.HasPrefix(strings.TrimSpace(f.text[above:line]), "#") || slices.ContainsFunc(f.nodes, inText) {
			break
		}
		line = above
	}
	return line
}
