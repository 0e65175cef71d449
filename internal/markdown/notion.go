package markdown

import (
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

var (
	notionID       = lazy.Regexp(` [0-9a-f]{32}(?:_all)?$`)
	notionDatabase = lazy.Regexp(` [0-9a-f]{32}(?:_all)?\.csv$`)
)

// WithoutNotionID takes off a name the 32 digits that Notion adds to each file and folder that it exports.
func WithoutNotionID(name string) string {
	if len(name) <= 32 {
		return name
	}
	return notionID.ReplaceAllString(name, "")
}

// NotionID returns the digits that [WithoutNotionID] takes off a name, or "".
func NotionID(name string) string { return strings.TrimSpace(name[len(WithoutNotionID(name)):]) }

// IsNotionDatabase reports whether a file is a table that Notion exported, which is a chapter too.
func IsNotionDatabase(name string) bool {
	return len(name) > 32 && name[len(name)-1] == 'v' && notionDatabase.MatchString(name)
}
