package tool

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/internal/markdown"
)

// obsidian leaves out a vault's templates, and the folders that Obsidian Publish is told to exclude.
func obsidian(folder Folder) *Tool {
	if !folder.holds(".obsidian") {
		return nil
	}
	templates := []string{
		folder.settings(".obsidian/templates.json").Get("folder").Text,
		folder.settings(".obsidian/plugins/templater-obsidian/data.json").Get("templates_folder").Text,
	}
	excluded := texts(folder.settings(".obsidian/publish.json").Get("excluded"))
	t := newTool("Obsidian", folder, ".obsidian")
	t.hides = func(name string) string {
		for _, folder := range templates {
			if markdown.IsFile(name) && strings.HasPrefix(name, clean(folder)+"/") {
				return report.Quote(folder) + " is the folder of templates"
			}
		}
		for _, folder := range excluded {
			if strings.HasPrefix(name+"/", clean(folder)+"/") {
				return report.Quote(folder) + " is excluded from Obsidian Publish"
			}
		}
		return ""
	}
	return t
}
