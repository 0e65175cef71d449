package tool

import (
	"cmp"
	"path"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

var docusaurusTitle = lazy.Regexp(`(?m)^ {0,4}title:\s*(?:'([^'\n]*)'|"([^"\n]*)")`)

// docusaurus reads a site's title, or the label and the position of one of its folders.
func docusaurus(folder Folder) *Tool {
	if file := folder.first("_category_.json", "_category_.yml", "_category_.yaml"); file != "" {
		t, category := newTool("Docusaurus", folder, file), folder.settings(file)
		t.Label, t.Position = category.Get("label").Text, category.Get("position").Text
		return t
	}
	file := folder.first("docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs")
	if file == "" {
		return nil
	}
	t := newTool("Docusaurus", folder, file)
	if source := folder.Read(t.File); source != nil {
		if match := docusaurusTitle.FindStringSubmatch(source.Text); match != nil {
			t.Title = cmp.Or(match[1], match[2])
		}
	}
	t.Pages = path.Join(folder.Path, "docs")
	t.hides = func(name string) string {
		if markdown.IsFile(name) && strings.Contains("/"+name, "/_") {
			return "a name on its path starts with _"
		}
		return ""
	}
	return t
}
