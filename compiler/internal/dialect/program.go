package dialect

import (
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() {
	registerHider("<", 300, (*Document).programElement)
	registerHider("<", 300, (*Document).templaterCommand)
}

var (
	programStart = lazy.Regexp(`^(?i)<(audio|canvas|dialog|iframe|noscript|object|script|select|style|svg|template|textarea|video)[\s>]`)
	webSource    = lazy.Regexp(`(?i)\ssrc\s*=\s*["']?(https?://[^\s"'<>|]+)`)
	closingMark  = lazy.Regexp(`</([A-Za-z]+)\s*>|%>`)
)

// closedBy returns the stretch from an offset to the closing tag of a name, or to "%>" if the name is empty.
func (d *Document) closedBy(name string, start int) (dsl.Span, bool) {
	for end := start + 2; !d.unclosed[name]; {
		match := closingMark.FindSubmatchIndex(d.buffer[end:])
		if match == nil {
			d.unclosed[name] = true
		} else if closed := group(match, 1, end); strings.EqualFold(string(d.buffer[closed.Start:closed.End]), name) {
			return dsl.Span{Start: start, End: end + match[1]}, true
		} else {
			end += match[1]
		}
	}
	return dsl.Span{}, false
}

// programElement takes out an element whose content is no text. It leaves a link in place of a frame or a player,
// since no page may make a network request.
func (d *Document) programElement(start int) int {
	match := programStart.FindSubmatch(d.buffer[start:])
	if match == nil || !d.isLive(start) {
		return 0
	}
	name := strings.ToLower(string(match[1]))
	stretch, closed := d.closedBy(name, start)
	if !closed {
		return 0
	}
	source := webSource.FindSubmatch(d.buffer[stretch.Start:stretch.End])
	if source != nil && (name == "iframe" || name == "video" || name == "audio") {
		d.erase(stretch, "<"+string(source[1])+">")
		return stretch.End
	}
	if name != "style" {
		d.leftOut(stretch, "this <"+name+">", "take it out, or put it in backticks to show it")
	}
	return d.erasePrivate(stretch)
}

var templaterStart = lazy.Regexp(`^<%[*_ #-]`)

// templaterCommand takes out the <% code %> of Obsidian's Templater plugin.
func (d *Document) templaterCommand(start int) int {
	if !templaterStart.Match(d.buffer[start:]) || !d.isLive(start) {
		return 0
	}
	stretch, closed := d.closedBy("", start)
	if !closed {
		return 0
	}
	d.leftOut(stretch, "this Templater command", "leave the folder of templates out, with exclude in book.toml")
	return d.erasePrivate(stretch)
}
