package dialect

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
)

func init() { registerInline("{}", 130, (*Document).brewSpan) }

// brewList returns the {property:value} that starts a text, or "".
func (d *Document) brewList(text string) string {
	match := brewInjection.FindStringSubmatch(text)
	if match == nil || !slices.ContainsFunc(oneBrewTag.FindAllString(match[1], -1), func(tag string) bool {
		return brewStyle.MatchString(tag) || d.brew.is && d.brew.knows(tag)
	}) {
		return ""
	}
	return match[0]
}

// brewSpan reads {{tags words}}. It leaves alone whatever may be a {{quote}} of the book, so that a mistyped one is reported.
func (d *Document) brewSpan(at cursor) ast.Node {
	if d.brew.closers[at.start] {
		d.hide(at.span(2), "")
		return at.skip(2)
	}
	start := brewSpanStart.FindStringSubmatch(at.rest)
	if start == nil {
		return nil
	}
	end := closingBraces(at.rest)
	tags := oneBrewTag.FindAllString(start[1], -1)
	if end < 0 || len(tags) == 0 || tags[0] == "table" || tags[0] == "list" && !d.brew.knows("list") {
		return nil
	}
	styled := slices.ContainsFunc(tags, brewStyle.MatchString)
	if !styled && !isFurniture(tags) && !strings.Contains(at.rest[2:end], "{{") && quoteEnd.MatchString(at.rest[:end]) {
		return nil
	}
	if !slices.ContainsFunc(tags, d.brew.knows) {
		if !d.brew.is || len(start[0]) > end || strings.HasSuffix(at.rest[:end], ")") {
			return nil
		}
		d.report(at.span(end+2), dsl.Warning, "bad-quote", `this names no value to quote, so "`+start[1]+`" is taken for a style, and left out`,
			"write {{kind/id.field}} or {{table NAME}} for a quote, or give the style a rule in the brew's CSS")
	}
	length := len(start[0])
	if isFurniture(tags) {
		length = end + 2
	} else if length <= end {
		d.brew.closers[at.start+end] = true
	}
	d.hide(at.span(length), "")
	return at.skip(length)
}

// closingBraces finds the "}}" that matches the "{{" with which a text starts, or gives -1.
func closingBraces[Text string | []byte](line Text) int {
	for at, depth := 0, 0; at+1 < len(line); at++ {
		switch string(line[at : at+2]) {
		case "{{":
			depth, at = depth+1, at+1
		case "}}":
			if depth--; depth == 0 {
				return at
			}
			at++
		}
	}
	return -1
}
