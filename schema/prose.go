package schema

import (
	"regexp"
	"strings"
)

var (
	// bookLink is a link within the book, with its label and its id.
	bookLink  = regexp.MustCompile(`\[((?:[^\[\]\\]|\\.)*)\]\(<?rule:([^\s()]*)\)`)
	blankLine = regexp.MustCompile(`\n(?:[ \t]*\n)+`)
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#]")
)

func withoutLinks(text string) string {
	if !strings.Contains(text, "rule:") {
		return text
	}
	return bookLink.ReplaceAllString(text, "$1")
}

func paragraphs(text string) []string {
	if text = strings.Trim(text, "\n"); text == "" {
		return nil
	}
	return blankLine.Split(text, -1)
}

func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

// escaped makes plain text one line of Markdown that says the same.
func escaped(text string) string { return markup.ReplaceAllString(unwrapped(text), `\$0`) }

// quoted makes Markdown a block quote that works away from the book's site. Raw
// HTML is text in a book, so it is escaped, outside code.
func quoted(text string) string {
	var out strings.Builder
	inCode := false
	text = withoutLinks(text)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && !inCode && i+1 < len(text):
			out.WriteByte(c)
			i++
		case c == '`' && (i == 0 || text[i-1] != '`'):
			// A lone backtick opens nothing.
			rest, _, _ := strings.Cut(strings.TrimLeft(text[i:], "`"), "\n\n")
			inCode = !inCode && strings.Contains(rest, "`")
		case c == '<' && !inCode && !strings.HasPrefix(text[i:], "<br>") && !strings.HasPrefix(text[i:], "<http"):
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	lines := strings.Split(strings.Trim(out.String(), "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSuffix("> "+line, " ")
	}
	return strings.Join(lines, "\n")
}
