package dialect

import (
	"bytes"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A span or a block of the Homebrewery may be hidden or secret, as in {{display:none words}} or {{gm words}}.
func init() { registerHider("{", 200, (*Document).hiddenBrew) }

var brewOpener = lazy.Regexp(`^\{\{ ?` + brewTags + `(?:[ \t]+|\n|$)`)

func (d *Document) hiddenBrew(start int) int {
	match := brewOpener.FindSubmatch(d.buffer[start:])
	if match == nil || start < d.verbatimUntil {
		return 0
	}
	e := listedElement(string(match[1]))
	why := d.concealmentOf(e)
	if !why.conceals() || d.keeps(why) && start < d.markedUntil || !d.isLive(start) {
		return 0
	}
	opener := dsl.Span{Start: start, End: start + 2 + len(bytes.TrimRight(match[0][2:], "\n"))}
	length := closingBraces(d.buffer[start:])
	if length < 0 {
		return d.eraseUnclosed(opener, "hidden block", "}}")
	}
	whole := dsl.Span{Start: start, End: start + length + len("}}")}
	inline := !bytes.Contains(d.buffer[whole.Start:whole.End], []byte("\n"))
	if inline && e.attributes["style"] == "" && !d.brew.is && quoteEnd.Match(d.buffer[start:start+length]) {
		return 0 // it is a quote of the book, such as {{hidden blade.cost}}
	}
	end := d.conceal(whole, why, inline)
	if end < whole.End { // it is kept
		d.erase(opener, "")
		d.erase(dsl.Span{Start: whole.End - len("}}"), End: whole.End}, "")
	}
	return end
}

// openingBraces finds the "{{" that matches the "}}" with which a text ends, or gives 0.
func openingBraces(text []byte) int {
	for at, depth := len(text)-2, 0; at >= 0; at-- {
		switch string(text[at : at+2]) {
		case "}}":
			depth, at = depth+1, at-1
		case "{{":
			if depth--; depth == 0 {
				return at
			}
			at--
		}
	}
	return 0
}
