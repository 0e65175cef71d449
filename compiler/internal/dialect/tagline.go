package dialect

import (
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A line of Obsidian's tags files a note, and says nothing to a reader.
func init() { registerLine("#", 100, (*Document).tagLine) }

var (
	onlyTags = lazy.Regexp(`^(?:#[\pN_/-]*\pL[\pL\pN_/-]*(?:[ \t,]+|$))+$`)
	// oneName may be a heading that lacks its space, such as "#Combat".
	oneName = lazy.Regexp(`^#\p{Lu}[^#/]*$`)
)

func (d *Document) tagLine(line dsl.Span) bool {
	if words := d.buffer[line.Start:line.End]; !onlyTags.Match(words) || oneName.Match(words) || d.inCode(line.Start) {
		return false
	}
	d.erasePrivate(line)
	return true
}
