package dialect

import (
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerBox("`~", 650, (*Document).fencedCallout) }

var (
	fencedStart   = lazy.Regexp("^(```+|~~~+) *ad-([\\w-]+)$")
	fencedSetting = lazy.Regexp(`^[ \t]*\n[ \t>]*(title|collapse|icon|color):(.*)`)
)

// fencedCallout reads the "```ad-tip" of Obsidian's Admonition plugin.
func (d *Document) fencedCallout(line dsl.Span) *callout {
	start := fencedStart.FindStringSubmatch(d.Slice(line))
	if start == nil {
		return nil
	}
	box := &callout{sort: start[2], untitled: capitalised(start[2]), lenient: true, end: line.End}
	for match := fencedSetting.FindStringSubmatchIndex(d.Text[box.end:]); match != nil; {
		switch key, value := d.Slice(group(match, 1, box.end)), d.trim(group(match, 2, box.end), ""); key {
		case "title":
			box.title = value
		case "collapse":
			box.fold = map[string]string{"": "-", "true": "-", "close": "-", "closed": "-", "open": "+"}[d.Slice(value)]
		}
		box.end += match[1]
		match = fencedSetting.FindStringSubmatchIndex(d.Text[box.end:])
	}
	settings := box.end
	box.continues = func(reader text.Reader, _ parser.Context) bool {
		line, segment := reader.PeekLine()
		words := strings.TrimSpace(string(line))
		closes := strings.HasPrefix(words, start[1]) && strings.Trim(words, start[1][:1]) == ""
		if closes || segment.Start < settings {
			reader.AdvanceToEOL()
		}
		return !closes
	}
	return box
}
