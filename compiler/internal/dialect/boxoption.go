package dialect

import (
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// boxOption is a line under a box's first: "    type: tip" in MkDocs, or ":class: tip" in MyST.
var boxOption = lazy.Regexp(`^[ \t]*\n[ \t>]*(?::(class|name|open):|    (type|attrs|open|new|select|markdown):)(.*)`)

var (
	// optionLine is such a line by itself, if it can give a class.
	optionLine = lazy.Regexp(`^[ \t>]*(?::class|type|attrs):(.*)`)
	boxSort    = lazy.Regexp(`^[\w-]+$`)
	mapMarks   = strings.NewReplacer("class:", "", "style:", "", "'", "", `"`, "")
)

// readBoxOptions makes the options under a box's first line a part of that line, and returns the sort that they give it, or "".
func (d *Document) readBoxOptions(box *callout, line dsl.Span) (sort string) {
	box.end = line.End
	for match := boxOption.FindStringSubmatch(d.Text[box.end:]); match != nil; match = boxOption.FindStringSubmatch(d.Text[box.end:]) {
		switch key, value := match[1]+match[2], strings.TrimSpace(mapMarks.Replace(match[3])); {
		case key == "type" && boxSort.MatchString(value):
			sort = strings.ToLower(value)
		case key == "class" || key == "attrs":
			box.classes += " " + value
		}
		box.end += len(match[0])
	}
	return sort
}
