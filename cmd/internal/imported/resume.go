package imported

import (
	"slices"

	"github.com/rulewright/rulewright/internal/lists"
)

// dropCopies finishes an update that was killed while chapters stood under both their old
// and their new numbers. The new files would otherwise pass for the writer's own.
func dropCopies(chapters []*chapter) {
	// A copy's links have the new numbers too.
	identity := func(c *chapter) string { return slugOf(c.book.name) + checksum(numberedWord.ReplaceAll(c.data, nil)) }
	numberedOnes := lists.Filter(chapters, func(c *chapter) bool {
		return c.book != nil && c.data != nil && numbered.MatchString(c.book.name)
	})
	originals := map[string]*chapter{}
	for _, c := range lists.Filter(numberedOnes, func(c *chapter) bool { return c.last != nil }) {
		originals[identity(c)] = c
	}
	// Old files go only once all the new ones are there, and then it is the new ones that are in order.
	someHaveGone := slices.ContainsFunc(numberedOnes, func(c *chapter) bool { return c.last != nil && c.book.name != c.last.name })
	for _, own := range lists.Filter(numberedOnes, (*chapter).isOwn) {
		if original := originals[identity(own)]; original != nil {
			if own.data = nil; someHaveGone {
				own.book, original.book = original.book, own.book
			}
		}
	}
}
