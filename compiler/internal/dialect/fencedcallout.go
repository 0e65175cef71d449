package dialect

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerBox("`~", 650, (*Document).fencedCallout) }

var (
	fencedStart = lazy.Regexp("^(```+|~~~+) *ad-([\\w-]+)$")
	// directiveStart is MyST's. Other names in braces are those of code.
	directiveStart = lazy.Regexp("^(```+)\\{([\\w-]+)\\} *(.*)$")
	fencedSetting  = lazy.Regexp(`^[ \t]*\n[ \t>]*(title|collapse|icon|color):(.*)`)
)

// fencedCallout reads the "```ad-tip" of Obsidian's Admonition plugin.
func (d *Document) fencedCallout(line dsl.Span) *callout {
	start := fencedStart.FindStringSubmatch(d.Slice(line))
	if start == nil {
		return d.directive(line)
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
	box.continues = box.untilLine(start[1])
	return box
}

// directive reads MyST's "```{tip} Title".
func (d *Document) directive(line dsl.Span) *callout {
	match := directiveStart.FindStringSubmatchIndex(d.Slice(line))
	if match == nil {
		return nil
	}
	sort := strings.ToLower(d.Slice(group(match, 2, line.Start)))
	if sort != "admonition" && !slices.Contains(asideSorts, sort) && !d.options.isSecret(sort) {
		return nil
	}
	box := &callout{sort: sort, title: group(match, 3, line.Start), untitled: capitalised(sort), lenient: true}
	d.readBoxOptions(box, line)
	box.continues = box.untilLine(d.Slice(group(match, 1, line.Start)))
	return box
}

// untilLine ends a box at a line of the marks that began it.
func (c *callout) untilLine(marks string) func(text.Reader, parser.Context) bool {
	return func(reader text.Reader, _ parser.Context) bool {
		line, segment := reader.PeekLine()
		words := strings.TrimSpace(string(line))
		closes := strings.HasPrefix(words, marks) && strings.Trim(words, marks[:1]) == ""
		if closes || segment.Start < c.opener.End {
			reader.AdvanceToEOL()
		}
		return !closes
	}
}
