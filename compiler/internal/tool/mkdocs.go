package tool

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
)

func mkDocs(folder Folder) *Tool {
	file := folder.first("mkdocs.yml", "mkdocs.yaml")
	if file == "" && folder.Parent != nil {
		return mkDocsAbove(*folder.Parent)
	} else if file == "" {
		return nil
	}
	t, config := newTool("MkDocs", folder, file), folder.settings(file)
	warnOfMissingDocs(folder, t.File, config.Get("docs_dir"))
	for read, last := []string{file}, config; last.Get("INHERIT").Text != ""; {
		parent := path.Join(path.Dir(read[len(read)-1]), last.Get("INHERIT").Text)
		if name := path.Join(folder.Path, parent); slices.Contains(read, parent) || !fs.ValidPath(name) || folder.Read(name) == nil {
			folder.refuse(report.Place{Source: folder.Read(t.File)}, errors.New("INHERIT names no other file within the book"))
			break
		}
		read, last = append(read, parent), folder.settings(parent)
		config.Pairs = slices.Concat(last.Pairs, config.Pairs)
	}
	t.Title, t.Description = config.Get("site_name").Text, config.Get("site_description").Text
	docs := cmp.Or(config.Get("docs_dir").Text, "docs")
	t.Pages, docs = path.Join(folder.Path, docs), clean(docs)
	t.Outline, t.Language = navItems(config.Get("nav").Items, t.Pages), config.Get("theme").Get("language").Text
	list := func(key, first string) *ignoreList {
		return newIgnoreList(ignoreLines(first+strings.Join(texts(config.Get(key)), "\n"), ".", key))
	}
	excluded, drafts := list("exclude_docs", "/templates/\n"), list("draft_docs", "")
	var byPlugin []string
	for _, plugin := range mappings(config.Get("plugins")) {
		for _, pattern := range texts(plugin.Get("exclude").Get("glob")) {
			byPlugin = append(byPlugin, Fold(pattern))
		}
	}
	t.hides = func(file string) string {
		name, within := under(docs, file)
		if !within {
			return outside(docs, file)
		} else if pattern := jekyllMatch(byPlugin, name); pattern != "" {
			return "the plugin exclude has " + report.Quote(pattern)
		}
		return cmp.Or(excluded.why(name), drafts.why(name))
	}
	return t
}

// warnOfMissingDocs reports a docs_dir that starts with nothing in the folder, since every note is then left out.
func warnOfMissingDocs(folder Folder, file string, docs dialect.Value) {
	first, _, _ := strings.Cut(clean(docs.Text), "/")
	isThere := slices.ContainsFunc(folder.Names, func(name string) bool { return Fold(name) == Fold(first) })
	if isThere || first == "" || first == "." || first == ".." {
		return
	}
	folder.Problems.Add(report.BadSetting, report.Place{Source: folder.Read(file), Span: docs.Span},
		"there is no folder %s, so MkDocs has no pages here", report.Quote(docs.Text)).
		Advise("give docs_dir the name of the folder that holds them").Severity = dsl.Warning
}

// navItems reads the items of nav: a path, or a title with a path or with more items.
func navItems(nav []dialect.Value, folder string) (items []*Item) {
	for _, value := range nav {
		pairs := value.Pairs
		if pairs == nil {
			pairs = []dialect.Pair{{Value: value}}
		}
		for _, pair := range pairs {
			item := &Item{Title: pair.Key.Text, Items: navItems(mappings(pair.Value), folder)}
			if name, _, _ := strings.Cut(pair.Value.Text, "#"); name != "" {
				item.Path = path.Join(folder, name)
			}
			// An index that opens a section, and has no title of its own, is the section's page.
			if len(item.Items) > 0 && item.Items[0].Title == "" && path.Base(item.Items[0].Path) == "index.md" {
				item.Path, item.Items = item.Items[0].Path, item.Items[1:]
			}
			items = append(items, item)
		}
	}
	return items
}

// mkDocsAbove follows the settings beside a book that is MkDocs' folder docs.
func mkDocsAbove(parent Folder) *Tool {
	t := mkDocs(parent)
	if t == nil || t.hides("docs/index.md") != "" {
		return nil
	}
	Walk(t.Outline, func(item *Item) { item.Path = strings.TrimPrefix(item.Path, t.Pages+"/") })
	hides := t.hides
	t.Pages = ""
	t.File, t.hides = "../"+t.File, func(name string) string { return hides("docs/" + name) }
	return t
}
