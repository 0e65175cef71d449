package dialect

import (
	"bytes"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerLine("", 900, (*Document).brewTerm) }

var boldTerm = lazy.Regexp(`^(?:\*\*.+\*\*|__.+__)\s*$`)

// brewTerm reads the Homebrewery's "Term :: definition".
func (d *Document) brewTerm(line dsl.Span) bool {
	words := d.buffer[line.Start:line.End]
	term, _, defines := bytes.Cut(words, []byte("::"))
	if !defines || !d.brew.is && !boldTerm.Match(term) || bytes.HasSuffix(term, []byte(`\`)) || d.inCode(line.Start+len(term)) {
		return false
	}
	marks, colon := dsl.Span{Start: line.Start + len(bytes.TrimRight(term, " \t")), End: line.Start + len(term) + 2}, ": "
	if len(term) == 0 || boldTerm.Match(term) || bytes.HasSuffix(bytes.TrimSpace(term), []byte(":")) {
		colon = " "
	}
	d.lower(marks, colon)
	// What is left reads as a label.
	if blank(d.buffer[marks.Start:marks.End], ' '); len(term) == 0 {
		blank(d.buffer[marks.Start:marks.End], filler)
	} else if !bytes.Contains(term, []byte(":")) {
		d.buffer[marks.Start] = ':'
	}
	// Each definition has a line of its own.
	if _, whole := d.Source.Line(line.Start); whole.Start > 0 && len(term) == 0 {
		d.insert(whole.Start-1, "  ")
	}
	d.insert(line.End, "  ")
	return true
}
