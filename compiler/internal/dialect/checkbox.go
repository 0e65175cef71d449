package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerStyle("<", 390, (*Document).checkboxTag) }

const emptyBox, tickedBox = "☐", "☑"

var (
	checkboxTag = lazy.Regexp(`^(?i)<input\b[^<>]*\btype\s*=\s*["']?(?:checkbox|radio)\b[^<>]*>`)
	checked     = lazy.Regexp(`(?i)[\s"']checked\b`)
)

// checkboxTag shows the <input type="checkbox"> with which writers get boxes outside a list.
func (d *Document) checkboxTag(at cursor) ast.Node {
	tag, box := checkboxTag.FindString(at.rest), emptyBox
	if tag == "" {
		return nil
	} else if checked.MatchString(tag) {
		box = tickedBox
	}
	d.lower(at.span(len(tag)), box)
	at.skip(len(tag))
	return ast.NewString([]byte(box))
}

// checkbox shows the box that starts an item of a list of tasks.
func (d *Document) checkbox(item dsl.Span) {
	line, marks := d.Slice(item), dsl.Span{Start: item.Start, End: item.Start + len("[ ]")}
	if strings.HasPrefix(line, "[ ] ") {
		d.lower(marks, emptyBox)
	} else if strings.HasPrefix(line, "[x] ") || strings.HasPrefix(line, "[X] ") {
		d.lower(marks, tickedBox)
	}
}
