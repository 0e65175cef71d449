package dialect

import (
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerBox(">", 750, (*Document).quotedCallout) }

var (
	quotedStart = lazy.Regexp(`^>[ \t]*\[!([\pL\pN_ -]*[\pL\pN])(?:\|[^\]]*)?\]([-+]?)([^(\[].*)?$`)
	quotation   = parser.NewBlockquoteParser()
)

// quotedCallout reads Obsidian's and GitHub's "> [!tip]- Title".
func (d *Document) quotedCallout(line dsl.Span) *callout {
	match := quotedStart.FindStringSubmatchIndex(d.Slice(line))
	if match == nil {
		return nil
	}
	sort := strings.ReplaceAll(strings.TrimSpace(d.Slice(group(match, 1, line.Start))), " ", "-")
	marks, _, _ := strings.Cut(d.Slice(line), "]")
	_, metadata, _ := strings.Cut(marks, "|")
	return &callout{
		sort: sort, classes: metadata, untitled: capitalised(strings.ToLower(sort)),
		fold: d.Slice(group(match, 2, line.Start)), title: group(match, 3, line.Start),
		continues: func(reader text.Reader, _ parser.Context) bool {
			return quotation.Continue(nil, reader, nil)&parser.Continue != 0
		},
	}
}
