package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerBox("/", 650, (*Document).slashBox) }

var slashStart = lazy.Regexp(`^/{3,} *(\pL[\pL\pN_-]*) *(?:\| *(.*))?$`)

// slashBox reads the first line of one of MkDocs' blocks, "/// tip | Title".
func (d *Document) slashBox(line dsl.Span) *callout {
	match := slashStart.FindStringSubmatchIndex(d.Slice(line))
	if match == nil {
		return nil
	}
	box := &callout{sort: strings.ToLower(d.Slice(group(match, 1, line.Start))), title: group(match, 2, line.Start), fence: "///"}
	switch box.sort {
	case "details":
		box.fold = "-"
	case "html": // whose title is a selector
		box.classes, box.title = d.Slice(box.title), dsl.Span{}
	}
	if box.sort = cmp.Or(d.readBoxOptions(box, line), box.sort); slices.Contains(asideSorts, box.sort) {
		box.untitled = capitalised(box.sort)
	}
	box.continues = box.untilFence
	return box
}
