package markup

import "strings"

// special marks the bytes that may mean something inside a paragraph.
var special = func() (set [256]bool) {
	for c := range byte(' ') {
		set[c] = true
	}
	for _, c := range []byte("*[]_`~<&\\|!") {
		set[c] = true
	}
	return set
}()

// simpleMarkdown writes the commonest sort of text without a parser, at a
// tenth of the cost: paragraphs of one line, with emphasis and links around
// plain words. For anything else it adds nothing and reports false. A property
// test holds its output equal to the parser's.
func (f *Fragment) simpleMarkdown(source string, book Resolver) bool {
	start := len(*f)
	for line := range strings.SplitSeq(strings.TrimSuffix(source, "\n"), "\n\n") {
		if !f.simpleParagraph(line, book) {
			*f = (*f)[:start]
			return false
		}
	}
	return true
}

func (f *Fragment) simpleParagraph(line string, book Resolver) bool {
	if line == "" || line[len(line)-1] == ' ' || line[0] < 'A' && line[0] != '*' {
		return false
	}
	f.Raw("<p>")
	for line != "" {
		plain := plainPrefix(line)
		f.Text(plain)
		line = line[len(plain):]
		ok := true
		switch {
		case line == "":
		case line[0] == '*' && (plain == "" || plain[len(plain)-1] == ' '):
			line, ok = f.simpleEmphasis(line)
		case line[0] == '[':
			line, ok = f.simpleLink(line, book)
		default:
			ok = false
		}
		if !ok {
			return false
		}
	}
	f.Raw("</p>\n")
	return true
}

func plainPrefix(text string) string {
	for i := range len(text) {
		if special[text[i]] {
			return text[:i]
		}
	}
	return text
}

func (f *Fragment) simpleEmphasis(line string) (rest string, ok bool) {
	stars, open, closed := "*", "<em>", "</em>"
	if strings.HasPrefix(line, "**") {
		stars, open, closed = "**", "<strong>", "</strong>"
	}
	words := plainPrefix(line[len(stars):])
	rest, ok = strings.CutPrefix(line[len(stars)+len(words):], stars)
	if !ok || words == "" || !isLetterOrDigit(words[0]) || rest != "" && !strings.Contains(" .,;:", rest[:1]) {
		return "", false
	}
	if last := words[len(words)-1]; !isLetterOrDigit(last) && last != '.' && last != ':' {
		return "", false
	}
	f.Element(open, words, closed)
	return rest, true
}

func (f *Fragment) simpleLink(line string, book Resolver) (rest string, ok bool) {
	label := plainPrefix(line[1:])
	rest, ok = strings.CutPrefix(line[1+len(label):], "](rule:")
	if !ok {
		return "", false
	}
	id, rest, ok := strings.Cut(rest, ")")
	if !ok || plainPrefix(id) != id || strings.ContainsAny(id, " (") || !f.openReference(id, book) {
		return "", false
	}
	f.Element(">", label, "</a>")
	return rest, true
}
