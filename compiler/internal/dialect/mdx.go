package dialect

import (
	"bytes"
	"path"
	"strings"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

// MDX is Markdown with JavaScript in it. Its imports and expressions are left out.
func init() { registerHider("{", 300, (*Document).mdxExpression) }

var (
	mdxImport = lazy.Regexp(`(?m)^import (?:[\w\s{},*$]+ from )?['"][^'"\n]+['"];?[ \t]*$`)
	// mdxExport is a statement down to a blank line that no indented line or closing bracket follows.
	mdxExport = lazy.Regexp(`(?m)^export (?:const|let|var|default|function|async|class|\{).*` +
		`(?:\n.*\S.*|(?:\n[ \t]*)+\n(?:[ \t]+\S|[})\]]).*)*`)
	// notExpression is a heading's id, a quote of the book, or a mark of another dialect.
	notExpression = lazy.Regexp(`^\{[#{%:.]`)
	mdxValue      = lazy.Regexp(`^\{\s*(?:"([^"]*)"|'([^']*)'|front[Mm]atter\.(\w+))\s*\}$`)
)

// readModules takes out imports and exports. Docusaurus reads a file as MDX whatever its name, so an import tells too.
func (d *Document) readModules() {
	d.isMDX = strings.EqualFold(path.Ext(d.Source.File), ".mdx")
	erase := func(statement lazy.Pattern) {
		for _, match := range statement.FindAllIndex(d.buffer, -1) {
			if !d.inCode(match[0]) {
				d.isMDX = true
				d.erasePrivate(group(match, 0, 0))
			}
		}
	}
	if bytes.HasPrefix(d.buffer, []byte("import ")) || bytes.Contains(d.buffer, []byte("\nimport ")) {
		erase(mdxImport)
	}
	if d.isMDX {
		erase(mdxExport)
	}
}

// closingBrace returns the length of the {braces} that a text starts with, or 0 if they are never closed.
func closingBrace(text []byte) int {
	depth := 0
	for at, c := range text {
		switch c {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}

func (d *Document) mdxExpression(start int) int {
	if !d.isMDX || notExpression.Match(d.buffer[start:]) || start > 0 && d.buffer[start-1] == '{' || !d.isLive(start) {
		return 0
	}
	whole := dsl.Span{Start: start, End: start + closingBrace(d.buffer[start:])}
	if whole.End == start {
		return d.eraseUnclosed(dsl.Span{Start: start, End: start + 1}, "expression", "}")
	}
	if value := mdxValue.FindStringSubmatch(string(d.buffer[whole.Start:whole.End])); value != nil {
		d.erase(whole, markdown.Escape(value[1]+value[2]+d.FrontMatter.Get(value[3]).Text))
		return whole.End
	}
	d.leftOut(whole, "this JavaScript", `write out what it gives, or put a \ before it to show it`)
	return d.erasePrivate(whole)
}
