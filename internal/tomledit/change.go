package tomledit

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/rulewright/rulewright/internal/lists"
)

// splice replaces a stretch of the file, and moves the nodes that follow it.
func (f *file) splice(old span, text string) {
	f.text = f.text[:old.start] + text + f.text[old.end:]
	growth := len(text) - (old.end - old.start)
	for _, node := range f.nodes {
		for _, s := range []*span{&node.whole, &node.key, &node.value} {
			if s.end == 0 { // it is written nowhere
				continue
			}
			if s.start >= old.end {
				s.start += growth
			}
			if s.end >= old.end && s.end > old.start {
				s.end += growth
			}
		}
	}
}

func (f *file) insert(at int, text string) { f.splice(span{at, at}, text) }

// SetText changes a text, and keeps its sort of quotation marks where they can hold it.
func (n *Node) SetText(text string) {
	written := n.file.text[n.value.start:n.value.end]
	if at := strings.Index(written[1:], n.text) + 1; at > 0 {
		written = written[:at] + text + written[at+len(n.text):]
	}
	var read map[string]any
	if toml.Unmarshal([]byte("a = "+written), &read) != nil || read["a"] != text {
		written = Literal(text)
	}
	n.file.splice(n.value, written)
	n.text = text
}

// SetKey gives a value another key.
func (n *Node) SetKey(key string) {
	n.file.splice(n.key, keyLiteral(key))
	n.Key = key
}

// Set gives a table's key a value, which [Literal] writes. A new key follows the last of
// some others that the table has, or else all of them. The items of a list that is set cannot be read back.
func (n *Node) Set(key string, value any, after ...string) {
	written, pair := Literal(value), n.Get(key)
	text, isText := value.(string)
	switch {
	case pair == nil:
		pair = n.add(key, written, after)
	case pair.value.end == 0:
		pair.Remove()
		pair = n.add(key, written, after)
	case isText && pair.form == single:
		pair.SetText(text)
	default:
		n.file.splice(pair.value, written)
	}
	for _, item := range pair.children {
		item.forget()
	}
	if pair.form, pair.children, pair.text = single, nil, written; isText {
		pair.text = text
	}
}

// pairs returns what is written with a "=" in a table itself, in the file's order.
func (n *Node) pairs() (pairs []*Node) {
	for _, child := range n.children {
		if child.form == implied {
			pairs = append(pairs, child.pairs()...)
		} else if child.value.end > 0 {
			pairs = append(pairs, child)
		}
	}
	slices.SortFunc(pairs, func(a, b *Node) int { return a.whole.start - b.whole.start })
	return pairs
}

func (n *Node) add(key, value string, after []string) *Node {
	f, table, path := n.file, n, keyLiteral(key)
	for ; table.form == implied; table = table.Parent {
		path = keyLiteral(table.Key) + "." + path
	}
	pairs := table.pairs()
	if named := lists.Filter(pairs, func(pair *Node) bool { return slices.Contains(after, pair.Key) }); named != nil {
		pairs = named
	}
	var at int
	var before, behind string
	switch last := len(pairs) - 1; {
	case table.form == inline && last < 0:
		at, before, behind = table.value.start+1, " ", " "
	case table.form == inline:
		at, before = pairs[last].whole.end, ", "
	case last >= 0:
		at, before = f.lineEnd(pairs[last].whole.end), "\n"+f.indent(pairs[last].whole.start)
	case table.Parent != nil:
		at, before = f.lineEnd(table.whole.end), "\n"
	case strings.HasPrefix(f.text, "#:schema"): // which must stay the first line
		at, before = f.lineEnd(0), "\n"
	default:
		behind = "\n"
	}
	f.insert(at, before+path+" = "+value+behind)
	pair, start := n.child(key, single), at+len(before)
	pair.whole = span{start, start + len(path+" = "+value)}
	pair.key = span{start + len(path) - len(keyLiteral(key)), start + len(path)}
	pair.value = span{pair.whole.end - len(value), pair.whole.end}
	return pair
}

// indent returns the white space that starts a line.
func (f *file) indent(at int) string {
	line := f.text[f.lineStart(at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Append adds a value or a [Table] to a key's list, written as the items before it are. It cannot be read back.
func (n *Node) Append(key string, item any) {
	f, held, written := n.file, n.Get(key), Literal(item)
	table, isTable := item.(Table)
	switch {
	case isTable && n.Parent == nil && (held == nil || held.form == blocks):
		gap := ""
		for f.text != "" && !strings.HasSuffix(f.text+gap, "\n\n") {
			gap += "\n"
		}
		f.insert(len(f.text), gap+"[["+keyLiteral(key)+"]]\n"+strings.Join(table.lines(), "\n")+"\n")
	case held == nil && isTable && n.form == block:
		n.add(key, "[\n  "+written+",\n]", nil)
	case held == nil || held.form == list && len(held.children) == 0:
		n.Set(key, []any{item})
	case held.form == blocks:
		last := held.children[len(held.children)-1]
		header := f.text[last.whole.start:last.key.end] + "]]"
		f.insert(f.lineEnd(held.end()), "\n\n"+strings.Join(append([]string{header}, table.lines()...), "\n"+f.indent(last.key.start)))
	case held.form == list:
		last := held.children[len(held.children)-1].whole
		if !f.startsLine(last.start) || f.lineEnd(last.end) >= held.value.end {
			f.insert(last.end, ", "+written)
			return
		}
		if f.text[f.skip(last.end, "")] != ',' {
			f.insert(last.end, ",")
		}
		f.insert(f.lineEnd(f.skip(last.end, "")), "\n"+f.indent(last.start)+written+",")
	default: // one value stood for a list
		n.Set(key, []any{verbatim(f.text[held.value.start:held.value.end]), item})
	}
}

// end returns where the last thing within a node ends.
func (n *Node) end() int {
	end := n.whole.end
	for _, child := range n.children {
		end = max(end, child.end())
	}
	return end
}

func (f *file) startsLine(at int) bool { return strings.TrimSpace(f.text[f.lineStart(at):at]) == "" }

// Remark returns the comment that follows a node on its last line, without the #.
func (n *Node) Remark() string {
	rest := strings.TrimLeft(n.file.text[n.whole.end:n.file.lineEnd(n.whole.end)], ", \t")
	if remark, isComment := strings.CutPrefix(rest, "#"); isComment {
		return strings.TrimSpace(remark)
	}
	return ""
}

// RemoveRemark takes that comment out.
func (n *Node) RemoveRemark() {
	if end := n.file.lineEnd(n.whole.end); n.Remark() != "" {
		before, _, _ := strings.Cut(n.file.text[n.whole.end:end], "#")
		n.file.splice(span{n.whole.end + len(strings.TrimRight(before, " \t")), end}, "")
	}
}
