package dialect

import (
	"bytes"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// The Dice Roller plugin takes "dice: 1d20" at the head of a table's column with no backticks too.
func init() { registerLine("|d", 100, (*Document).diceHead) }

var (
	diceCell  = lazy.Regexp(`(?:^|\|)[ *]*(dice: *)\d*[dD][\d%F]`)
	ruleBelow = lazy.Regexp(`^[ \t]*\n[ \t>]*\|? *:?-+:? *\|`)
)

func (d *Document) diceHead(line dsl.Span) bool {
	words := d.buffer[line.Start:line.End]
	if !bytes.Contains(words, []byte("dice:")) || !ruleBelow.Match(d.buffer[line.End:]) || d.inCode(line.Start) {
		return false
	}
	for _, match := range diceCell.FindAllSubmatchIndex(words, -1) {
		d.erase(group(match, 1, line.Start), "")
	}
	return true
}
