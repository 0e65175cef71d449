package imported

import (
	"errors"
	"strings"

	"github.com/rulewright/rulewright/internal/lists"
)

// ErrUnrelated says that a file does not look like the next draft of a book, whose chapters it would take away.
var ErrUnrelated = errors.New("has little of this book's text, so it does not look like its next draft")

// isNextDraft reports whether the draft keeps a quarter of the wording that was imported last, or most of its headings.
func isNextDraft(chapters []*chapter) bool {
	var last, draft []paragraph
	for _, c := range chapters {
		if draft = append(draft, c.draft.text()...); c.last != nil {
			imported := lists.Set(c.last.keys...)
			last = append(last, lists.Filter(c.book.text(), func(p paragraph) bool { return c.last.keys == nil || imported[p.key] })...)
		}
	}
	// Most drafts keep most paragraphs whole, and need no closer look.
	if keys := lists.Set(keysOf(last)...); len(keys) == 0 || common(keys, lists.Set(keysOf(draft)...)) > max(len(keys)/2, 1) {
		return true
	}
	// One heading proves nothing, since a file with no title is given the book's.
	if names := headingNames(last); common(names, headingNames(draft)) > max(len(names)/2, 1) {
		return true
	}
	phrases := phrasesOf(last)
	return 4*common(phrases, phrasesOf(draft)) >= len(phrases)
}

// headingNames leaves out what follows an entry's name.
func headingNames(paragraphs []paragraph) map[string]bool {
	return lists.Set(lists.Map(lists.Filter(paragraphs, paragraph.isHeading), func(p paragraph) string {
		name, _, _ := strings.Cut(p.text, "·")
		return strings.Join(words(name), " ")
	})...)
}

// phrasesOf returns each run of three words.
func phrasesOf(paragraphs []paragraph) map[string]bool {
	phrases, all := map[string]bool{}, words(join(paragraphs))
	for i := 3; i <= len(all); i++ {
		phrases[strings.Join(all[i-3:i], " ")] = true
	}
	return phrases
}
