package dialect

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/markdown"
)

func init() { registerInline("`", 90, (*Document).inlineQuery) }

// pluginLanguages name the fences that Obsidian and its plugins run, and never show.
var pluginLanguages = strings.Fields("base button chart chartsview datacore datacorejs datacorejsx dataview dataviewjs encounter " +
	"encounter-table folder-overview js-engine leaflet meta-bind meta-bind-button meta-bind-embed meta-bind-js-view query " +
	"table-of-contents tasks")

// pluginCode leaves out a fence that is a program.
func (d *Document) pluginCode(language string, fence dsl.Span) {
	if language == "mermaid" {
		d.reportRaw(fence, "a diagram in Mermaid", "export it as a picture")
	}
	if slices.Contains(pluginLanguages, language) {
		d.leftOut(fence, "this "+language+" block", "write out what it shows, or put %% around it to keep it for yourself")
		d.hide(fence, "")
	}
}

var inlineQuery = lazy.Regexp("^`(?:= ?this\\.([\\w-]+|file\\.name)|" +
	"(?:= ?(?:this\\.|\\[\\[|[a-z]+\\()|\\$= ?[a-z]|(?:INPUT|VIEW|BUTTON)\\[)[^`]*)`")

// inlineQuery shows the property that Dataview's `= this.key` names, and leaves out other queries.
func (d *Document) inlineQuery(at cursor) ast.Node {
	match := inlineQuery.FindStringSubmatch(at.rest)
	if match == nil {
		return nil
	}
	property := d.FrontMatter.Get(match[1])
	if inline := d.fields[fieldName(match[1])]; inline != nil && property.Span == (dsl.Span{}) {
		property = Value{Span: inline[0].Span, Items: inline}
	}
	shown := lists.Map(property.List(), func(value Value) string { return markdown.Escape(Plain(value.Text)) })
	heading, inHeading := at.block.(*ast.Heading) // which is read where it stands; a page has its file's name for a title
	if match[1] == "file.name" {
		shown = []string{markdown.Escape(strings.TrimSuffix(filepath.Base(d.Source.File), ".md"))}
	}
	if len(shown) == 0 && property.Span == (dsl.Span{}) || inHeading && heading.Level > 1 {
		d.leftOut(at.span(len(match[0])), "this query", "write out what it shows, or put %% around it to keep it for yourself")
	}
	d.hide(at.span(len(match[0])), strings.Join(shown, ", "))
	return at.skip(len(match[0]))
}
