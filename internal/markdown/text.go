package markdown

import (
	"bufio"
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/renderer/html"

	"github.com/rulewright/rulewright/internal/lazy"
)

// IsFile reports whether a file has the name of Markdown, and so of a chapter.
func IsFile(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown" || extension == ".mdx"
}

var escaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "|", `\|`, "~", `\~`, "&", `\&`,
)

// Escape makes Markdown that shows a plain text as it is.
func Escape(plain string) string { return escaper.Replace(plain) }

var unescapeHTML = strings.NewReplacer("&quot;", `"`, "&amp;", "&", "&lt;", "<", "&gt;", ">")

// Unescape resolves backslashes and character references. goldmark does that
// in one pass only while it writes HTML.
func Unescape(source []byte) string {
	if bytes.IndexByte(source, '\\') < 0 && bytes.IndexByte(source, '&') < 0 {
		return string(source)
	}
	var escaped strings.Builder
	buffer := bufio.NewWriterSize(&escaped, len(source)+utf8.UTFMax)
	html.DefaultWriter.Write(buffer, source)
	_ = buffer.Flush() // a strings.Builder takes everything
	return unescapeHTML.Replace(escaped.String())
}

// BookLink matches a link that only a built book can follow. Its group is the label.
var BookLink = lazy.Regexp(`\[((?:[^\[\]\\]|\\.)*)\]\(<?rule:[^\s()]*\)`)
