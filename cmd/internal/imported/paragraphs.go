package imported

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// A paragraph is the unit of a merge. A heading, a table's row, a list's item and front matter each count as one.
type paragraph struct {
	// gap has the line ends before the text.
	gap, text string
	// key is a checksum of the text.
	key  string
	line int
}

var (
	frontMatter = lazy.Regexp(`\A---\n(?s:.*?\n)??---\n`)
	headingLine = lazy.Regexp(`^#{1,6} `)
	rowOrItem   = lazy.Regexp(`^[> \t]*(?:\||[-*+] |\d+[.)] )`)
)

func (p paragraph) isHeading() bool { return headingLine.MatchString(p.text) }

// split takes a text whose lines end in "\n".
func split(text string) (all []paragraph) {
	front := frontMatter.FindString(text)
	var start, end, at, number int // of the last paragraph, and of the line
	for line := range strings.Lines(text) {
		number++
		lineStart, content := at, strings.TrimSuffix(line, "\n")
		if at += len(line); strings.TrimSpace(content) == "" {
			continue
		}
		continues := all != nil && lineStart == end+1 && lineStart != len(front) &&
			!headingLine.MatchString(content) && !rowOrItem.MatchString(content) && !all[len(all)-1].isHeading()
		if inFront := all != nil && lineStart < len(front); !continues && !inFront {
			all, start = append(all, paragraph{gap: text[end:lineStart], line: number}), lineStart
		}
		end = lineStart + len(content)
		all[len(all)-1].text = text[start:end]
	}
	for i := range all {
		sum := sha256.Sum256([]byte(all[i].text))
		all[i].key = base64.RawStdEncoding.EncodeToString(sum[:9])
	}
	return all
}

func keysOf(paragraphs []paragraph) []string {
	return lists.Map(paragraphs, func(p paragraph) string { return p.key })
}

// join makes a text of paragraphs. Two that are neighbours in one of the sources are parted as they are in the first such.
func join(paragraphs []paragraph, sources ...[]paragraph) string {
	gaps, tight := map[[2]string]string{}, map[string]bool{}
	for _, source := range sources {
		for i := 1; i < len(source); i++ {
			pair := [2]string{source[i-1].key, source[i].key}
			if gaps[pair] = cmp.Or(gaps[pair], source[i].gap); source[i].gap == "\n" {
				tight[pair[0]], tight[pair[1]] = true, true
			}
		}
	}
	var text strings.Builder
	for i, p := range paragraphs {
		if i > 0 {
			above, gap := paragraphs[i-1], "\n\n"
			if tight[above.key] && tight[p.key] && rowOrItem.MatchString(above.text) && rowOrItem.MatchString(p.text) {
				gap = "\n"
			}
			text.WriteString(cmp.Or(gaps[[2]string{above.key, p.key}], gap))
		}
		text.WriteString(p.text)
	}
	return text.String()
}

// words returns a text's words in lower case. In Chinese and Japanese each character counts as one.
func words(text string) (all []string) {
	isBetween := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isBetween) {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }) {
			all = append(all, strings.Split(word, "")...)
		} else {
			all = append(all, word)
		}
	}
	return all
}

// likeness returns the share of two sets that they have in common, from 0 to 1.
func likeness(a, b map[string]bool) float64 {
	return 2 * float64(common(a, b)) / float64(max(len(a)+len(b), 1))
}

func common(a, b map[string]bool) (count int) {
	for item := range a {
		if b[item] {
			count++
		}
	}
	return count
}
