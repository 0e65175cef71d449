package dialect

import "github.com/rulewright/rulewright/dsl"

func init() { registerLine(":", 150, (*Document).definition) }

// maxTermBytes tells a term from a line of prose that was wrapped before a colon, as French may be.
const maxTermBytes = 60

// definition makes a list's item of the ": definition" that Jekyll and MkDocs put under a term.
func (d *Document) definition(line dsl.Span) bool {
	_, whole := d.Source.Line(line.Start)
	if words := string(d.buffer[line.Start:min(line.Start+2, line.End)]); whole.Start == 0 || words != ": " && words != ":\t" {
		return false
	}
	_, above := d.Source.Line(whole.Start - 1)
	if above.End-above.Start > maxTermBytes && d.Source.Text[above.Start] != ':' || d.inCode(line.Start) {
		return false
	}
	d.buffer[line.Start] = '-'
	return true
}
