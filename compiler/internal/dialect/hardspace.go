package dialect

import (
	"bytes"

	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerPass(300, (*Document).blankHardSpaces) }

var hardSpaced = lazy.Regexp(`(?m)^[ \t]*(?:#{1,6}|[-+*]|\d{1,3}[.)])\x{a0}`)

// blankHardSpaces lets a no-break space end the mark of a heading or a list's
// item. Web pages give them, and so do keyboards on which # needs the Option key.
func (d *Document) blankHardSpaces() {
	const hard = "\u00a0"
	if bytes.Contains(d.buffer, []byte(hard)) {
		for _, mark := range hardSpaced.FindAll(d.buffer, -1) {
			blank(mark[len(mark)-len(hard):], ' ')
		}
	}
}
