package settings

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A List is a list at the top of a TOML file, ready to be written anew.
type List struct {
	Items []ListItem
	// before and after are the rest of the file, and closing has the comments below the last item.
	key, before, after string
	closing            []string
}

// A ListItem is a value as TOML spells it, with the comments above and beside it.
type ListItem struct {
	Text     string
	Comments []string
}

// Quote returns a text as a value of TOML.
func Quote(text string) string {
	line, _ := toml.Marshal(map[string]string{"a": text}) // any text can be written
	return strings.TrimSpace(strings.TrimPrefix(string(line), "a = "))
}

// FindList finds a key of a sound file. If it is not there, the list is an empty one below the last key at the top.
func FindList(text, key string) (List, error) {
	parser, end, atTop := unstable.Parser{KeepComments: true}, 0, true
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.Comment {
			if strings.HasPrefix(string(node.Data), "#:schema") { // which must stay the first line
				end = max(end, int(node.Raw.Offset+node.Raw.Length))
			}
			continue
		}
		keys := node.Key()
		isKey := keys.Next() && string(keys.Node().Data) == key
		switch atTop = atTop && node.Kind == unstable.KeyValue; {
		case isKey && atTop:
			list := List{key: key, before: text[:node.Raw.Offset], after: text[node.Raw.Offset+node.Raw.Length:]}
			list.read(node.Value(), text)
			return list, nil
		case isKey && node.Kind != unstable.KeyValue:
			return List{}, fmt.Errorf("%s is written as blocks, which cannot be changed here: write it as a list", key)
		case atTop:
			end = int(node.Raw.Offset + node.Raw.Length)
		}
	}
	if end == 0 {
		return List{key: key, after: "\n" + text}, parser.Error()
	}
	end += strings.IndexByte(text[end:]+"\n", '\n')
	return List{key: key, before: text[:end] + "\n", after: "\n" + strings.TrimPrefix(text[end:], "\n")}, parser.Error()
}

func (l *List) read(value *unstable.Node, text string) {
	if value.Kind != unstable.Array {
		l.Items = []ListItem{{Text: spell(value, text)}}
		return
	}
	var comment func(node *unstable.Node)
	comment = func(node *unstable.Node) {
		line := text[strings.LastIndexByte(text[:node.Raw.Offset], '\n')+1 : node.Raw.Offset]
		if last := len(l.Items) - 1; last >= 0 && strings.TrimSpace(line) != "" {
			l.Items[last].Comments = append(l.Items[last].Comments, string(node.Data))
		} else {
			l.closing = append(l.closing, string(node.Data))
		}
		for more := node.Children(); more.Next(); { // the comments of the next lines
			comment(more.Node())
		}
	}
	for items := value.Children(); items.Next(); {
		if node := items.Node(); node.Kind == unstable.Comment {
			comment(node)
		} else {
			l.Items, l.closing = append(l.Items, ListItem{spell(node, text), l.closing}), nil
		}
	}
}

func spell(value *unstable.Node, text string) string {
	if value.Kind != unstable.InlineTable {
		return text[value.Raw.Offset : value.Raw.Offset+value.Raw.Length]
	}
	var pairs []string
	for children := value.Children(); children.Next(); {
		if pair := children.Node(); pair.Kind == unstable.KeyValue {
			pairs = append(pairs, spell(pair, text))
		}
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// With returns the file with other items in the list, one to a line. Of an item with no text, only the comments are written.
func (l List) With(items []ListItem) string {
	var lines []string
	for _, item := range items {
		if lines = append(lines, item.Comments...); item.Text != "" {
			lines = append(lines, item.Text+",")
		}
	}
	return l.before + l.key + " = [\n  " + strings.Join(append(lines, l.closing...), "\n  ") + "\n]" + l.after
}
