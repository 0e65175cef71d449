package dialect

import (
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// Hugo's shortcodes, such as {{< ref "rules.md" >}}, and mdBook's {{#include}}.
func init() { registerHider("{", 150, (*Document).shortcode) }

var (
	shortcodeTag  = lazy.Regexp(`^\{\{(?:[<%]\s*(/?)\s*([\w/-]+)([^{}]*?)[>%]|#(include|title|playground|template) [^{}]*)\}\}`)
	shortcodeEnd  = lazy.Regexp(`\{\{[<%]\s*/\s*([\w/-]+)\s*[>%]\}\}`)
	shortcodePath = lazy.Regexp(`^\s*(?:path=)?"([^"\s]+)"\s*$`)
)

func (d *Document) shortcode(start int) int {
	match := shortcodeTag.FindStringSubmatch(string(d.buffer[start:min(start+2, len(d.buffer))]) + d.afterBraces(start))
	if match == nil || !d.isLive(start) {
		return 0
	}
	tag, name, opens := dsl.Span{Start: start, End: start + len(match[0])}, strings.ToLower(match[2]), match[1] == ""
	if address := shortcodePath.FindStringSubmatch(match[3]); address != nil && (name == "ref" || name == "relref") {
		d.writeAddress(tag, address[1])
		return tag.End
	}
	why := d.concealmentOf(templateElement(name, match[3]))
	if why.hidden = why.hidden || name == "comment"; opens && why.conceals() && (!d.keeps(why) || start >= d.markedUntil) {
		whole := dsl.Span{Start: start, End: d.shortcodeEnd(name, tag.End)}
		if whole.End == 0 {
			return d.eraseUnclosed(tag, "shortcode", "{{< /"+name+" >}}")
		}
		if d.conceal(whole, why, false); !d.keeps(why) {
			return whole.End
		}
	} else if opens {
		d.leftOut(tag, "this shortcode", `write out what it gives, or put a \ before it to show it`)
	}
	d.erase(tag, "")
	return tag.End
}

// afterBraces returns the text after the "{{" at an offset, if a shortcode may start there.
func (d *Document) afterBraces(start int) string {
	if start+2 >= len(d.buffer) || d.buffer[start+1] != '{' || strings.IndexByte("<%#", d.buffer[start+2]) < 0 {
		return ""
	}
	return string(d.buffer[start+2 : min(start+maxMarkBytes, len(d.buffer))])
}

// shortcodeEnd returns the end of the next tag that closes a name, or 0.
func (d *Document) shortcodeEnd(name string, at int) int {
	for {
		match := shortcodeEnd.FindSubmatchIndex(d.buffer[at:])
		if match == nil {
			return 0
		}
		closed := string(d.buffer[at+match[2] : at+match[3]])
		if at += match[1]; strings.EqualFold(closed, name) {
			return at
		}
	}
}
