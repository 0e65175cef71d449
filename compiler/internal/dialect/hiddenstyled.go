package dialect

import (
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A note's own style may hide what Markdown makes, as with "blockquote { display: none }".
func init() { registerPass(120, (*Document).concealStyled) }

var styledSpans = []struct {
	name    string
	pattern lazy.Pattern
}{
	{"del", lazy.Regexp(`~~[^~]+~~`)},
	{"mark", lazy.Regexp(`==[^=\n]+==`)},
	{"strong", lazy.Regexp(`\*\*[^*]+\*\*|\b__[^_]+__\b`)},
	{"em", lazy.Regexp(`\B\*[^*\s][^*]*\*\B|\b_[^_]+_\b`)},
	{"img", lazy.Regexp(`!\[\[.*?\]\]|!\[.*?\]\(.*?\)`)},
}

func (d *Document) concealStyled() {
	if len(d.styleSheet) == 0 {
		return
	}
	done := 0
	for _, block := range d.outlineOf(d.buffer) {
		hidden := d.styleSheet.hides(element{name: block.name}) || block.name == "ul" && d.styleSheet.hides(element{name: "ol"})
		if hidden && block.Start >= done {
			done = d.erasePrivate(block.Span)
		}
	}
	for _, span := range styledSpans {
		if !d.styleSheet.hides(element{name: span.name}) {
			continue
		}
		for _, match := range span.pattern.FindAllIndex(d.buffer, -1) {
			if d.isLive(match[0]) {
				d.erasePrivate(dsl.Span{Start: match[0], End: match[1]})
			}
		}
	}
}
