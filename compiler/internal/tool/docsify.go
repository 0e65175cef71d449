package tool

import (
	"cmp"
	"path"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/markdown"
)

var docsifyName = lazy.Regexp(`\$docsify\s*=\s*\{[^{}]*?\bname"?\s*:\s*(?:'([^'\n]*)'|"([^"\n]*)")`)

// docsify reads a sidebar. The other parts of docsify's frame are no pages either.
func docsify(folder Folder) *Tool {
	const file = "_sidebar.md"
	if !folder.holds(file) {
		return nil
	}
	t := newTool("docsify", folder, file)
	t.Pages, t.OutlineNote = folder.Path, t.File
	if source := folder.Read(t.File); source != nil {
		t.Outline = outlineOf(dialect.ParseChapter(source), folder.Path)
	}
	if page := folder.Read(path.Join(folder.Path, "index.html")); page != nil {
		if match := docsifyName.FindStringSubmatch(page.Text); match != nil {
			t.Title = dialect.Plain(cmp.Or(match[1], match[2]))
		}
	}
	t.hides = func(name string) string {
		if base := path.Base(name); markdown.IsFile(name) && (strings.HasPrefix(base, "_navbar.") || strings.HasPrefix(base, "_404.")) {
			return "it is a part of the site's frame"
		}
		return ""
	}
	return t
}
