package dialect

import (
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() { registerBox("!?=", 650, (*Document).admonition) }

var (
	admonitionStart = lazy.Regexp(`^(!!!|\?\?\?\+?|===[!+]?) ?([\pL\pN_-]*)(?: +inline(?: +end)?)?:? *(?:(?:[\w-]+ +)*"(.*)"|(.*))$`)
	indentedLine    = lazy.Regexp(`^(?:[ \t>]*\n)+[ >]*(?:    |\t)`)
)

// admonition reads MkDocs' `!!! tip "Title"`, which folds with ??? or ???+, and its tabs, `=== "Title"`.
func (d *Document) admonition(line dsl.Span) *callout {
	match := admonitionStart.FindStringSubmatchIndex(d.Slice(line))
	if match == nil {
		return nil
	}
	marks, quoted := d.Slice(group(match, 1, line.Start)), match[6] >= 0
	box := &callout{sort: d.Slice(group(match, 2, line.Start)), lenient: true, continues: takeIndent}
	if marks[0] == '=' && box.sort == "" && quoted {
		box.sort = "tab"
	} else if marks[0] == '=' || box.sort == "" {
		return nil
	}
	if !quoted && !indentedLine.MatchString(d.Text[line.End:]) {
		return nil // it is prose, such as "!!! Run away"
	}
	if quoted {
		_, box.classes, _ = strings.Cut(d.Text[group(match, 2, line.Start).End:line.Start+match[6]-1], " ")
	}
	box.fold = map[string]string{"???": "-", "???+": "+"}[marks]
	if box.title = group(match, 3, line.Start); !quoted {
		box.title = group(match, 4, line.Start)
	}
	if word := strings.TrimSpace(d.Slice(box.title)); !quoted && d.options.isSecret(word) { // which MkDocs takes for a class
		box.classes = word
	}
	if !quoted || box.fold != "" {
		box.untitled = capitalised(strings.ToLower(box.sort))
	}
	return box
}

func takeIndent(reader text.Reader, _ parser.Context) bool {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		return true
	}
	length, padding := util.IndentPosition(line, reader.LineOffset(), 4)
	if length >= 0 {
		reader.AdvanceAndSetPadding(length, padding)
	}
	return length >= 0
}
