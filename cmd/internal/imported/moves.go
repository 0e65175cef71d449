package imported

import (
	"slices"

	"github.com/rulewright/rulewright/internal/lists"
)

// followMoves lets the writer's edit of a paragraph, or its removal, follow the paragraph to wherever the draft
// has moved it. It takes the edit out of the book's version and makes it in the draft's.
func followMoves(chapters []*chapter) {
	inLast, inDraft, originals := map[string]int{}, map[string]int{}, map[string]paragraph{}
	for _, c := range chapters {
		for _, p := range c.draft.text() {
			inDraft[p.key]++
			originals[p.key] = p
		}
		if c.last != nil {
			for _, key := range c.last.keys {
				inLast[key]++
			}
		}
	}
	edited := map[string][]paragraph{}
	for _, c := range lists.Filter(chapters, func(c *chapter) bool { return c.last != nil && c.last.keys != nil }) {
		base, book, moved := c.last.keys, c.book.text(), map[string]bool{}
		c.moved = moved
		for _, e := range differences(base, keysOf(c.draft.text())) {
			for _, key := range base[e.Start:e.End] {
				moved[key] = inLast[key] == 1 && inDraft[key] == 1
			}
		}
		var restored []paragraph
		done := 0
		for _, e := range oneByOne(differences(base, keysOf(book))) {
			if e.End == e.Start+1 && moved[base[e.Start]] {
				edited[base[e.Start]] = book[e.ReplStart:e.ReplEnd]
				original := originals[base[e.Start]]
				original.line = 0 // which was the draft's
				restored, done = append(append(restored, book[done:e.ReplStart]...), original), e.ReplEnd
			}
		}
		if restored != nil && c.book != nil {
			c.book.set(append(restored, book[done:]...))
			c.book.sum = ""
		}
	}
	for _, c := range chapters {
		if !slices.ContainsFunc(c.draft.text(), func(p paragraph) bool { _, is := edited[p.key]; return is }) {
			continue
		}
		var carried []paragraph
		for _, p := range c.draft.paragraphs {
			if edit, is := edited[p.key]; is {
				carried = append(carried, edit...)
			} else {
				carried = append(carried, p)
			}
		}
		c.draft.data = []byte(join(carried, c.draft.paragraphs, carried) + "\n")
		c.draft.set(carried)
	}
}
