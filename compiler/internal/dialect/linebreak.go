package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

var (
	// colonLabel is "1st level (4 slots):" or "**Speed:**", and boldLabel "**Speed** 30 ft.".
	colonLabel = lazy.Regexp(`^[*_•\x01 ]*[\p{Lu}\p{Lo}\pN][^:.!?,;\n]{0,40}(?::[*_\x01]*(?: |$)|：)`)
	boldLabel  = lazy.Regexp(`^(?:\*\*+[\p{Lu}\p{Lo}\pN][^*]{0,40}\*\*+|__\p{Lu}[^_]{0,40}__)[.:]? +\S`)
)

// breakLines ends the lines of a paragraph with the two spaces that make a break: all of them if the book asks for
// that, and otherwise those of a list of labels, such as a caster's spells by level.
func (d *Document) breakLines(paragraph ast.Node) {
	lines := paragraph.Lines()
	if lines.Len() < 2 {
		return
	}
	texts := make([]string, lines.Len())
	for i := range texts {
		texts[i] = d.Slice(d.trim(dsl.Span{Start: lines.At(i).Start, End: lines.At(i).Stop}, ""))
	}
	for i, starts := range d.startOwnLines(texts)[1:] {
		if text := texts[i]; starts && text != "" && !strings.HasSuffix(text, `\`) && !breakTag.MatchString(text[max(len(text)-6, 0):]) &&
			!strings.HasSuffix(d.Source.Text[:lines.At(i).Stop], "  \n") {
			d.insert(lines.At(i).Stop-1, "  ")
		}
	}
}

// startOwnLines says which lines of a paragraph are no mere wrapping. One label among them may be so by chance.
func (d *Document) startOwnLines(lines []string) []bool {
	own, labels, allBold := make([]bool, len(lines)), 0, true
	for i, line := range lines {
		if own[i] = strings.ContainsAny(line, ":：") && colonLabel.MatchString(line); own[i] {
			labels++
		}
		allBold = allBold && (own[i] || boldLabel.MatchString(line))
	}
	for i := range own {
		own[i] = d.options.LineBreaks || allBold || own[i] && labels > 1
	}
	return own
}
