package search

import (
	"html"
	"iter"
	"regexp"
	"strings"
)

var (
	// blockStart is what marks a line as a quote, an item, a heading or a footnote.
	blockStart = regexp.MustCompile(`^(?:>\s*|(?:[-+*]|\d{1,9}[.)]|#{1,6}|\[\^[^\]]+\]:)\s+)+`)
	// lead is the few words with which a paragraph names what it defines.
	lead = regexp.MustCompile(`^([^:.,—–]{2,40}?)(?::| ?—| [-–]) ?\S`)
	// boldLead is a lead that needs no colon or dash.
	boldLead = regexp.MustCompile(`^(?:\*\*|__)(.{2,160}?)(?:\*\*|__)`)
)

// maxLead is the most words that a lead has.
const maxLead = 4

// plain returns what a reader sees of Markdown, on one line. It only feeds the
// index and snippets, and is many times cheaper than parsing.
func plain(markdown string) string {
	var out strings.Builder
	out.Grow(len(markdown))
	for line := range lines(markdown) {
		writeLine(&out, line)
	}
	return strings.TrimSpace(out.String())
}

// sectionProse is like plain, but leaves out tables, which are found by
// themselves. It also returns the leads.
func sectionProse(markdown string) (text string, leads []string) {
	var out strings.Builder
	for line := range lines(markdown) {
		if line = content(line); strings.HasPrefix(line, "|") {
			continue
		}
		start := out.Len()
		writeLine(&out, line)
		m := boldLead.FindStringSubmatch(line)
		if m == nil {
			m = lead.FindStringSubmatch(out.String()[start:])
		}
		if m != nil && len(strings.Fields(m[1])) <= maxLead {
			leads = append(leads, plain(m[1]))
		}
	}
	return strings.TrimSpace(out.String()), leads
}

// lines is like strings.Lines, but a link that wraps stays on one line.
func lines(markdown string) iter.Seq[string] {
	return func(yield func(string) bool) {
		held := ""
		for line := range strings.Lines(markdown) {
			if end := strings.IndexAny(line, "[]"); held != "" && end >= 0 && strings.HasPrefix(line[end:], "](") {
				line = strings.TrimSpace(held) + " " + strings.TrimLeft(line, "> \t")
			} else if held != "" && !yield(held) {
				return
			}
			const longest = 4096 // keeps a run of such lines linear
			if held = ""; strings.LastIndexByte(line, '[') > strings.LastIndexByte(line, ']') && len(line) < longest {
				held = line
			} else if !yield(line) {
				return
			}
		}
		if held != "" {
			yield(held)
		}
	}
}

// content returns a line without its block's marks: nothing, if it is a rule, a
// fence or the line under a table's head.
func content(line string) string {
	line = strings.TrimSpace(line)
	if line == "" || line[0] >= 'A' && line[0] != '[' && line[0] != '_' && line[0] != '`' && line[0] < '|' {
		return line
	}
	if strings.Trim(line, "|-:=*_ ") == "" || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
		return ""
	}
	return line[len(blockStart.FindString(line)):]
}

func writeLine(out *strings.Builder, line string) {
	line = content(line)
	if strings.HasPrefix(line, "|") {
		line = strings.ReplaceAll(strings.Trim(line, "| "), " | ", " · ")
	}
	if line == "" {
		return
	}
	for i := 0; i < len(line); {
		n := strings.IndexAny(line[i:], "\\*_~`[]!&<")
		if n < 0 {
			out.WriteString(line[i:])
			break
		}
		out.WriteString(line[i : i+n])
		shown, width := inline(line, i+n)
		out.WriteString(shown)
		i += n + width
	}
	out.WriteByte(' ')
}

// inline reads the markup at line[i]. It returns what is shown in its place,
// and how many bytes it takes.
func inline(line string, i int) (shown string, width int) {
	// No markup is longer than this, and the bound keeps a line of brackets linear.
	rest := line[i:min(len(line), i+512)]
	upTo := func(end string) int { return strings.Index(rest, end) + len(end) }
	switch rest[0] {
	case '\\':
		if len(rest) == 1 {
			return "", 1
		}
		if strings.Contains("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", rest[1:2]) {
			return rest[1:2], 2
		}
	case '*', '_', '~':
		n := len(rest) - len(strings.TrimLeft(rest, rest[:1]))
		before, after := i == 0 || line[i-1] == ' ', n == len(rest) || rest[n] == ' '
		inWord := i > 0 && n < len(rest) && classOf(rune(line[i-1])) == letter && classOf(rune(rest[n])) == letter
		if before && after || n == 1 && (inWord || rest[0] == '~') {
			return rest[:n], n
		}
		return "", n
	case '`':
		return "", 1
	case '!':
		if strings.HasPrefix(rest, "![") {
			return "", 1
		}
	case '[':
		end := upTo("]")
		if end > 0 && rest[1] == '^' {
			return "", end
		}
		if end > 0 && strings.HasPrefix(rest[end:], "(") {
			return "", 1
		}
	case ']':
		if end := upTo(")"); end > 0 && rest[1] == '(' {
			return "", end
		}
	case '&':
		if end := upTo(";"); end > 0 && end < 12 && !strings.Contains(rest[:end], " ") {
			return html.UnescapeString(rest[:end]), end
		}
	case '<':
		if end := upTo(">"); end > 0 && strings.EqualFold(strings.Trim(rest[:end], "</> "), "br") {
			return " ", end
		}
	}
	return rest[:1], 1
}
