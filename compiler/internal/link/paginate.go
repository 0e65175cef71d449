package link

import (
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/letters"
)

// A chapter of more than longWords gets a page for each heading of its highest level that gives manyParts.
const longWords, manyParts = 10_000, 3

// partLevel returns the level of the headings that start a long chapter's pages, or 0 for a chapter that is one page.
func (n *note) partLevel() int {
	const deepest = 6
	parts := 1
	for level := 1; level <= deepest && len(n.Text) > 2*longWords; level++ {
		for _, section := range n.Sections[1:] {
			if section.Level == level && section.Holds == nil {
				parts++
			}
		}
		if parts >= manyParts && countWords(n.Text) > longWords {
			return level
		} else if parts >= manyParts {
			break
		}
	}
	return 0
}

// paginate gives the sections their urls. Their ids are the same on one page as on many.
func (n *note) paginate() {
	first, level := n.Sections[0], n.partLevel()
	page := first.URL
	for _, section := range n.Sections[1:] {
		if anchor := anchorOf(section.ID); section.Holds == nil && section.Level <= level {
			page = strings.TrimSuffix(first.URL, ".html") + "/" + spelling.FileName(anchor) + ".html"
			section.URL = page
		} else if section.Holds == nil {
			section.URL = page + "#" + anchor
		}
	}
}

// countWords stops once a text is long. It takes two characters for a word in a script that has no spaces.
func countWords(text string) (count int) {
	for word := range strings.FieldsSeq(text) {
		unspaced := 0
		for _, r := range word {
			if letters.IsUnspaced(r) {
				unspaced++
			}
		}
		if count += max(1, unspaced/2); count > longWords {
			break
		}
	}
	return count
}
