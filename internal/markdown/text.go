package markdown

import (
	"path"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// IsFile reports whether a file has the name of Markdown, and so of a chapter.
func IsFile(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown"
}

var escaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "|", `\|`, "~", `\~`, "&", `\&`,
)

// Escape makes Markdown that shows a plain text as it is.
func Escape(plain string) string { return escaper.Replace(plain) }

// BookLink matches a link that only a built book can follow. Its group is the label.
var BookLink = lazy.Regexp(`\[((?:[^\[\]\\]|\\.)*)\]\(<?rule:[^\s()]*\)`)
