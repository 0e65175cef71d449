package dialect

import (
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A heading that is only an embed, as in "## ![[Grapple]]", shows what it embeds.
func init() { registerLine("#", 110, (*Document).embedHeading) }

var embedHeading = lazy.Regexp(`^(#{1,6} +)!\[\[([^\[\]|]+)[^\[\]]*\]\]$`)

func (d *Document) embedHeading(line dsl.Span) bool {
	words := d.buffer[line.Start:line.End]
	if words[len(words)-1] != ']' {
		return false
	}
	match := embedHeading.FindSubmatchIndex(words)
	if match == nil || d.inCode(line.Start) {
		return false
	}
	d.anchor(string(words[match[4]:match[5]]), line)
	d.erase(group(match, 1, line.Start), "")
	return true
}
