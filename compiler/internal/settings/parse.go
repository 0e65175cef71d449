// Package settings reads a TOML file into values that remember their places,
// so that a mistake in one is reported like a mistake in a chapter.
package settings

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
)

// A Value is a text, a number, a flag, a list or a block.
type Value struct {
	// Data is a string, an int, a float64, a bool, a []*Value or a *Block.
	Data any
	// At is where it is written; for a text, within the quotation marks.
	At report.Place
	// whole takes in the quotation marks.
	whole report.Place
}

func newValue(data any, at report.Place) *Value { return &Value{data, at, at} }

// go-toml is quadratic in the keys of a block.
const maxKeys = 20_000

// Parse reads a file. It returns nil if the file is not TOML, or has too many keys.
func Parse(source *dsl.Source, problems *report.List) *Block {
	top := report.Place{Source: source, Span: wordsOfLine(source, len(source.Text)-len(strings.TrimLeftFunc(source.Text, unicode.IsSpace)))}
	for _, counted := range []struct{ sign, what string }{{"=", "keys"}, {"\n", "lines"}} {
		if strings.Count(source.Text, counted.sign) > maxKeys {
			problems.Add(report.Limit, top, "this file has more %s than the limit of %d", counted.what, maxKeys).
				Advise("move long lists into the tables of a chapter")
			return nil
		}
	}
	data := []byte(source.Text)
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		syntaxError(source, err, problems)
		return nil
	}
	r := reader{source: source, problems: problems}
	r.parser.Reset(data)
	root := r.block(top)
	for current := root; r.parser.NextExpression(); {
		node := r.parser.Expression()
		if node.Kind == unstable.KeyValue {
			r.assign(current, node)
			continue
		}
		parent, key, at := r.descend(root, node)
		current = r.block(at)
		switch old := parent.values[key]; {
		case node.Kind == unstable.Table && old != nil:
			current = old.Data.(*Block)
		case node.Kind == unstable.Table:
			parent.set(key, at, newValue(current, at))
		case old != nil:
			old.Data = append(old.Data.([]*Value), newValue(current, at))
		default:
			parent.set(key, at, newValue([]*Value{newValue(current, at)}, at))
		}
	}
	return root
}

func syntaxError(source *dsl.Source, err error, problems *report.List) {
	at := 0
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, column := bad.Position()
		for range row - 1 {
			_, line := source.Line(at)
			at = min(line.End+1, len(source.Text))
		}
		at = min(at+column-1, len(source.Text))
	}
	fact := strings.TrimPrefix(err.Error(), "toml: ")
	if r, _ := utf8.DecodeRuneInString(source.Text[at:]); strings.Contains(fact, "U+") { // which names the first byte alone
		fact = fmt.Sprintf("%q does not belong here", string(r))
	}
	span := wordsOfLine(source, at)
	if at > span.Start && at < span.End {
		span.Start = at
	}
	written := source.Text[span.Start:span.End]
	problem := problems.Add(report.Syntax, report.Place{Source: source, Span: span}, "this line cannot be read: %s", fact)
	offer := func(mended string) {
		_, line := source.Line(span.Start)
		if mended != written && toml.Unmarshal([]byte(source.Text[line.Start:span.Start]+mended), new(map[string]any)) == nil {
			problem.Replacement, problem.Certain = mended, true
		}
	}
	switch {
	case strings.ContainsAny(problem.Source, "“”‘’"):
		problem.Advise(`use straight quotation marks (") around a text, not curly ones`)
		offer(strings.NewReplacer("‘", "'", "’", "'").Replace(written))
		offer(strings.NewReplacer("“", `"`, "”", `"`).Replace(written))
	case strings.Contains(problem.Source, "\u00a0"):
		problem.Advise("this line holds a no-break space: type an ordinary one")
		offer(strings.ReplaceAll(written, "\u00a0", " "))
	case strings.HasPrefix(problem.Source, "```"):
		problem.Advise("take out the lines of backticks, which are Markdown's")
	case strings.Contains(problem.Source, `\`):
		problem.Advise(`put a text that holds \ between single quotation marks`)
	case strings.Contains(err.Error(), "already"):
		problem.Advise("give each key once")
	default:
		problem.Advise(`write each setting as key = "text", key = 3 or key = ["a", "b"]`)
	}
}

// wordsOfLine returns the line that holds an offset, or if that is blank, the last before it that is not.
func wordsOfLine(source *dsl.Source, at int) dsl.Span {
	_, line := source.Line(at)
	end := len(strings.TrimRight(source.Text[:line.End], " \t\n"))
	_, line = source.Line(max(end-1, 0))
	return dsl.Span{Start: end - len(strings.TrimLeft(source.Text[line.Start:end], " \t")), End: end}
}

type reader struct {
	parser   unstable.Parser
	source   *dsl.Source
	problems *report.List
}

func (r *reader) block(at report.Place) *Block {
	return &Block{At: at, problems: r.problems, values: map[string]*Value{}, keys: map[string]report.Place{}}
}

func (r *reader) place(node *unstable.Node) report.Place {
	start := int(node.Raw.Offset)
	return report.Place{Source: r.source, Span: dsl.Span{Start: start, End: start + int(node.Raw.Length)}}
}

// descend follows a dotted key to the block that holds its last part.
func (r *reader) descend(block *Block, node *unstable.Node) (*Block, string, report.Place) {
	for parts := node.Key(); ; {
		parts.Next()
		key := string(parts.Node().Data)
		at := unquoted(r.place(parts.Node()), key)
		if parts.IsLast() {
			return block, key, at
		}
		if block.values[key] == nil {
			block.set(key, at, newValue(r.block(at), at))
		}
		value := block.values[key]
		if list, ok := value.Data.([]*Value); ok {
			value = list[len(list)-1]
		}
		block = value.Data.(*Block) // Unmarshal has accepted the file
	}
}

func (r *reader) assign(block *Block, pair *unstable.Node) {
	block, key, at := r.descend(block, pair)
	block.set(key, at, r.value(pair.Value(), at))
}

func (r *reader) value(node *unstable.Node, at report.Place) *Value {
	if node.Raw.Length > 0 {
		at = r.place(node)
	}
	text := string(node.Data)
	switch node.Kind {
	case unstable.Array:
		items := []*Value{}
		for children := node.Children(); children.Next(); {
			items = append(items, r.value(children.Node(), at))
		}
		return newValue(items, at)
	case unstable.InlineTable:
		block := r.block(at)
		for children := node.Children(); children.Next(); {
			r.assign(block, children.Node())
		}
		return newValue(block, at)
	case unstable.Bool:
		return newValue(text == "true", at)
	case unstable.Integer, unstable.Float:
		if whole, err := strconv.ParseInt(text, 0, 50); err == nil {
			return newValue(int(whole), at)
		}
		if number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64); err == nil && number < 1e15 && number > -1e15 {
			return newValue(number, at)
		}
	case unstable.String:
		return &Value{text, unquoted(at, text), at}
	}
	return newValue(text, at)
}

// unquoted leaves the quotation marks out of the place of a text or a key,
// unless that would leave nothing to point at.
func unquoted(at report.Place, text string) report.Place {
	inner := strings.Index(at.Source.Text[at.Span.Start+1:at.Span.End], text)
	if inner >= 0 && text != "" && text[0] != '\n' {
		at.Span.Start += 1 + inner
		at.Span.End = at.Span.Start + len(text)
	}
	return at
}
