package dialect

import (
	"path"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// Notion's export of a page has the icons of its boxes as pictures on the web, and the lines of a cell as lines of the file.
func init() { registerPass(450, (*Document).readNotionPage) }

var (
	notionIcon = lazy.Regexp(`<img src="(?:https://www\.notion\.so)?/icons/[^"\n]*"[^<>\n]*> *`)
	// brokenRow is a row of a table that has no bar at the end of its first line.
	brokenRow = lazy.Regexp(`(?m)^ *\| .*[^|\s] *(?:\n *[^|\s](?:.*[^|\s])? *){0,20}\n *[^|\s].*\|$`)
	lineBreak = lazy.Regexp(`\n *`)
)

func (d *Document) readNotionPage() {
	if markdown.NotionID(strings.TrimSuffix(d.Source.File, path.Ext(d.Source.File))) == "" {
		return
	}
	for _, match := range notionIcon.FindAllIndex(d.buffer, -1) {
		if d.isLive(match[0]) {
			d.erase(group(match, 0, 0), "")
		}
	}
	for _, row := range brokenRow.FindAllIndex(d.buffer, -1) {
		if d.inCode(row[1] - 1) {
			continue
		}
		for _, match := range lineBreak.FindAllIndex(d.buffer[row[0]:row[1]], -1) {
			d.buffer[row[0]+match[0]] = ' '
			d.lower(dsl.Span{Start: row[0] + match[0], End: row[0] + match[1]}, "<br>")
		}
	}
}
