package dialect

import (
	"bytes"

	"github.com/rulewright/rulewright/dsl"
)

// A heading of more than six #, as Pandoc makes of Word's lower styles, is one of the sixth level.
func init() { registerLine("#", 90, (*Document).deepHeading) }

func (d *Document) deepHeading(line dsl.Span) bool {
	const deepest = 6
	words := d.buffer[line.Start:line.End]
	title := bytes.TrimLeft(words, "#")
	if marks := len(words) - len(title); marks > deepest && len(title) > 1 && title[0] == ' ' && !d.inCode(line.Start) {
		blank(words[deepest:marks], ' ')
		d.lower(dsl.Span{Start: line.Start + deepest, End: line.Start + marks}, "")
	}
	return false
}
