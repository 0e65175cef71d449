package dialect

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

func init() {
	registerInline("{", 140, (*Document).attributes)
	registerLine("{[", 130, (*Document).attributeLine)
}

// Lists of attributes give a block or a span its style. A book has one style,
// so only an id and an image's width are kept of them.
var (
	kramdownList = lazy.Regexp(`^\{:[ \t]*[\w.#:/][^{}\n]*\}`)
	// bareList is that of MkDocs and Pandoc.
	bareList     = lazy.Regexp(`^\{(?: *(?:[.#][\pL\pN_][\pL\pN_:.-]*|[a-z-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s"'{}]+)))+ *\}`)
	unmistakable = lazy.Regexp(`[{ ]\.\pL|="`)
	idInList     = lazy.Regexp(`[{:, ](?:#|id=["']?)([\pL\pN_][\pL\pN_:.-]*)`)
	colour       = lazy.Regexp(`[a-z]:\s*#\w+`)
)

func idIn(list string) string {
	if match := idInList.FindStringSubmatch(colour.ReplaceAllString(list, "")); match != nil {
		return match[1]
	}
	return ""
}

// attributes reads a list that stands within a line.
func (d *Document) attributes(at cursor) ast.Node {
	before := d.Text[:at.start]
	if strings.HasPrefix(at.rest, "{{") || strings.HasSuffix(before, "{") {
		return nil
	}
	list := kramdownList.FindString(at.rest)
	if list == "" {
		list = d.brewList(at.rest)
	}
	bare := bareList.FindString(at.rest)
	endsHeading := at.block.Kind() == ast.KindHeading && strings.TrimSpace(at.rest[max(len(list), len(bare)):]) == ""
	// Braces in prose are a writer's own, unless they have a class or quotes, or cling to a link, an image or emphasis.
	clings := before != "" && strings.ContainsAny(before[len(before)-1:], ")]*`")
	if list == "" && (clings || unmistakable.MatchString(bare) || endsHeading && strings.Contains(bare, "#")) {
		list = bare
	}
	if list == "" {
		return nil
	}
	if id := idIn(list); endsHeading && id != "" {
		at.block.SetAttributeString("id", id)
	} else {
		d.anchor(id, at.span(len(list)))
	}
	d.hide(at.span(len(list)), "")
	return at.skip(len(list))
}

var (
	contentsMark = lazy.Regexp(`^(?:\{: *toc\b[^{}]*\}|\[TOC\])$`)
	// contentsLead matches what Jekyll's users put above {:toc}, and what goes with it: the dummy
	// item of a list, and perhaps a heading or a <details>.
	contentsLead = lazy.Regexp(`(?m)(?:^#{2,6} .*\n\{:[^}]*no_toc[^}]*\}\s*|^(<details[^>]*>)\s*<summary>[^<]*</summary>\s*` +
		`(?:\{:[^}]*\}\s*)?)?^ *(?:[-*+]|\d+\.) .*\n *\z`)
	foldEnd = lazy.Regexp(`^\s*</details>`)
)

// maxLeadBytes bounds the search for a contentsLead.
const maxLeadBytes = 400

// attributeLine reads a list that has a line to itself, and the marks that ask
// for a page's contents, which the site has anyway.
func (d *Document) attributeLine(line dsl.Span) bool {
	words := string(d.buffer[line.Start:line.End])
	contents := contentsMark.MatchString(words)
	listed := kramdownList.FindString(words) == words || d.brewList(words) == words ||
		bareList.FindString(words) == words && strings.ContainsAny(words[:3], ".#")
	if !contents && !listed || d.inCode(line.Start) {
		return false
	}
	d.anchor(idIn(words), line)
	from := max(line.Start-maxLeadBytes, 0)
	if lead := contentsLead.FindStringSubmatchIndex(d.Source.Text[from:line.Start]); contents && words[0] == '{' && lead != nil {
		if line.Start = from + lead[0]; lead[2] >= 0 {
			line.End += len(foldEnd.Find(d.buffer[line.End:]))
		}
	}
	d.erase(line, "")
	return true
}
