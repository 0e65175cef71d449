package dialect

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// The Homebrewery's variables: "[dc]: 14" sets one, "$[dc]" or "$[dc + 2]" shows it, and "$[dc](14)" does both.
func init() { registerPass(400, (*Document).readVariables) }

var (
	variableMark = lazy.Regexp(`(?m)\$?\[([^\[\]^\n][^\[\]\n]*)\]:\(([^()\n]*)\)|^\$?\[([^\[\]^\n][^\[\]\n]*)\]:[ \t]*(.*)|` +
		`\$\[([^\[\]\n]+)\](?:\(([^()\n]*)\))?`)
	variableUse  = lazy.Regexp(`\$\[([^\[\]\n]+)\]`)
	variableName = lazy.Regexp(`\pL[\pL\pN_]*\(?`)
	// addressLike is the value of a link's definition, which has the same form.
	addressLike = lazy.Regexp(`^<|^#|^\S*(?:/\pL|\.\pL)`)
)

// maxVariableBytes bounds a value, since one may hold others.
const maxVariableBytes = 2000

type variables map[string]string

func (d *Document) readVariables() {
	if !bytes.Contains(d.buffer, []byte("$[")) {
		return
	}
	text := string(d.buffer)
	marks, used := variableMark.FindAllStringSubmatchIndex(text, -1), map[string]bool{}
	for _, use := range variableUse.FindAllStringSubmatch(text, -1) {
		for _, name := range append(variableName.FindAllString(use[1], -1), use[1]) {
			used[name] = true
		}
	}
	// A variable that is shown above its first value has its last, so the first round only gathers them.
	values := variables{}
	for _, lowering := range []bool{false, true} {
		for _, match := range marks {
			part := func(n int) string { return text[group(match, n, 0).Start:group(match, n, 0).End] }
			whole, name, value := group(match, 0, 0), part(1)+part(3)+part(5), part(2)+part(4)+part(6)
			shows, sets := match[10] >= 0, match[10] < 0 || match[12] >= 0
			if !d.isLive(whole.Start) || !shows && !used[name] && (!d.brew.is || addressLike.MatchString(value)) {
				continue
			}
			if sets {
				values[name] = values.expand(value)
			}
			if shown, known := values.of(name); lowering && shows && known {
				d.showVariable(whole, markdown.Escape(Plain(shown)))
			} else if lowering && !shows {
				d.erase(whole, "")
			}
		}
	}
}

// showVariable puts a value in the text itself if it fits there, so that a heading or an entry's field can read it.
func (d *Document) showVariable(mark dsl.Span, value string) {
	if len(value) < mark.End-mark.Start {
		mark.Start += copy(d.buffer[mark.Start:], value)
		value = ""
	}
	d.erase(mark, value)
}

func (v variables) expand(text string) string {
	room := maxVariableBytes
	return variableUse.ReplaceAllStringFunc(text, func(use string) string {
		value, known := v.of(use[2 : len(use)-1])
		if room -= len(value); !known || room < 0 {
			return use
		}
		return value
	})
}

// of returns the value of a variable, or of a sum of them.
func (v variables) of(expression string) (value string, known bool) {
	if value, known = v[expression]; known {
		return value, true
	}
	sum := variableName.ReplaceAllStringFunc(expression, func(name string) string {
		if number, err := strconv.Atoi(strings.TrimSpace(v[name])); err == nil {
			return "(" + strconv.Itoa(number) + ")"
		}
		return name
	})
	roll, isRoll := dsl.ParseRoll("1d1 - 1 + (" + sum + ")") // the grammar of rolls does sums, but wants a die
	return strconv.Itoa(roll.Min), isRoll && roll.Min == roll.Max
}
