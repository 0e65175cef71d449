package load

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/settings"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/internal/lists"
)

// A glob is a pattern of book.toml for files and folders. It ignores letter case.
type glob struct {
	settings.Text
	// readings has the pattern with a backslash as an escape and, if that differs, as Windows' slash.
	readings []string
	// used says that it has matched something, in its own book or a base.
	used bool
}

type globs []*glob

func readGlobs(config *settings.Block, key string, problems *report.List) (list globs) {
	for _, text := range config.Texts(key) {
		readings := lists.Map([]string{text.Value, strings.ReplaceAll(text.Value, `\`, "/")}, func(pattern string) string {
			return strings.TrimPrefix(path.Clean(tool.Fold(strings.TrimSpace(pattern))), "/")
		})
		if !slices.ContainsFunc(readings, doublestar.ValidatePattern) {
			problems.Add(report.BadSetting, text.At, "%s is not a pattern of names", report.Quote(text.Value)).
				Advise(`close each [ and {, or put a \ before it`)
			continue
		}
		list = append(list, &glob{Text: text, readings: lists.Filter(slices.Compact(readings), doublestar.ValidatePattern)})
	}
	return list
}

// matches also takes the pattern as it stands, since names such as "[GM] Notes" are common.
func (g *glob) matches(folded string) bool {
	return slices.ContainsFunc(g.readings, func(pattern string) bool {
		return folded == pattern || doublestar.MatchUnvalidated(pattern, folded)
	})
}

// covers reports whether the glob matches a path, or a folder that holds it.
func (g *glob) covers(name string) bool {
	for name = tool.Fold(name); name != "." && name != "/"; name = path.Dir(name) {
		if g.matches(name) {
			return true
		}
	}
	return false
}

// covering returns the first glob that covers a path, or nil.
func (list globs) covering(name string) *glob {
	return lists.Find(list, func(g *glob) bool { return g.covers(name) })
}

// use notes which globs match a path.
func (list globs) use(name string) {
	for _, g := range list {
		g.used = g.used || g.matches(tool.Fold(name))
	}
}
