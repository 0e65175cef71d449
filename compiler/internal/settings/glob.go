package settings

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/compiler/internal/tool"
	"github.com/rulewright/rulewright/internal/lists"
)

// A Glob is a pattern for files and folders. It ignores letter case.
type Glob struct {
	Text
	// Readings has the pattern with a backslash as an escape and, if that differs, as Windows' slash.
	Readings []string
	// Used says that it has matched something, in its own book or a base.
	Used bool
}

// Globs are the patterns of one key.
type Globs []*Glob

// Globs reads a key's patterns.
func (b *Block) Globs(key string) (list Globs) {
	for _, text := range b.Texts(key) {
		readings := lists.Map([]string{text.Value, strings.ReplaceAll(text.Value, `\`, "/")}, func(pattern string) string {
			return strings.TrimPrefix(path.Clean(tool.Fold(strings.TrimSpace(pattern))), "/")
		})
		if !slices.ContainsFunc(readings, doublestar.ValidatePattern) {
			b.problems.Add(report.BadSetting, text.At, "%s is not a pattern of names", report.Quote(text.Value)).
				Advise(`close each [ and {, or put a \ before it`)
			continue
		}
		list = append(list, &Glob{Text: text, Readings: lists.Filter(slices.Compact(readings), doublestar.ValidatePattern)})
	}
	return list
}

// matches also takes the pattern as it stands, since names such as "[GM] Notes" are common.
func (g *Glob) matches(folded string) bool {
	return slices.ContainsFunc(g.Readings, func(pattern string) bool {
		return folded == pattern || doublestar.MatchUnvalidated(pattern, folded)
	})
}

// Covers reports whether the glob matches a path, or a folder that holds it.
func (g *Glob) Covers(name string) bool {
	for name = tool.Fold(name); name != "." && name != "/"; name = path.Dir(name) {
		if g.matches(name) {
			return true
		}
	}
	return false
}

// Covering returns the first glob that covers a path, or nil.
func (list Globs) Covering(name string) *Glob {
	return lists.Find(list, func(g *Glob) bool { return g.Covers(name) })
}

// Use notes which globs match a path.
func (list Globs) Use(name string) {
	for _, g := range list {
		g.Used = g.Used || g.matches(tool.Fold(name))
	}
}
