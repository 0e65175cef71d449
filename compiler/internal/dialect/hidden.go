package dialect

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

var (
	mayHide     = lazy.Regexp(`(?i)^<[a-z][a-z0-9]*\s[^<>]*(?:hidden|display\s*:\s*none)`)
	hidingStyle = lazy.Regexp(`(?i)(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)`)
	anyTag      = lazy.Regexp(`<(/?[A-Za-z][A-Za-z0-9]*)(?:\s[^<>]*)?>`)
	// linkComment is a link's definition that nothing uses, which is the comment of plain Markdown.
	linkComment = lazy.Regexp(`^\[(?://|comment)\]: *(?:#|<>) +[("']`)
)

// hidingTag returns the tag at an offset, if a browser would not show its element.
func (d *Document) hidingTag(at int) (tag markdown.Tag, end int, hides bool) {
	rest := d.buffer[at:min(at+maxTagBytes, len(d.buffer))]
	if !mayHide.Match(rest) {
		return tag, 0, false
	}
	written := wholeTag.Find(rest)
	tag, isTag := markdown.ReadTag(string(written))
	_, allowed := markdown.Tag{Name: tag.Name}.Allowed()
	hides = hidingStyle.MatchString(tag.Get("style")) ||
		slices.ContainsFunc(tag.Attrs, func(a html.Attribute) bool { return a.Key == "hidden" && a.Val != "until-found" })
	return tag, at + len(written), isTag && allowed && hides
}

// hiddenElement returns the span of the element at an offset, if its tag hides it.
// One that is never closed hides the rest of the file.
func (d *Document) hiddenElement(at int) (dsl.Span, bool) {
	tag, end, hides := d.hidingTag(at)
	if !hides || d.inCode(at) {
		return dsl.Span{}, false
	}
	for depth := 1; depth > 0 && !tag.Void(); {
		match := anyTag.FindSubmatchIndex(d.buffer[end:])
		if match == nil {
			d.report(dsl.Span{Start: at, End: at + 1 + len(tag.Name)}, dsl.Warning, "unclosed",
				"this hidden element is never closed, so the rest of the file is left out", `end it with "</`+tag.Name+`>", or put a \ before it`)
			return dsl.Span{Start: at, End: len(d.buffer)}, true
		}
		if name := string(d.buffer[end+match[2] : end+match[3]]); strings.EqualFold(name, tag.Name) {
			depth++
		} else if strings.EqualFold(name, "/"+tag.Name) {
			depth--
		}
		end += match[1]
	}
	return dsl.Span{Start: at, End: end}, true
}

// commentLine takes out a line such as "[//]: # (words)".
func (d *Document) commentLine(line dsl.Span) bool {
	if !linkComment.Match(d.buffer[line.Start:line.End]) || d.inCode(line.Start) {
		return false
	}
	d.erasePrivate(line)
	return true
}
