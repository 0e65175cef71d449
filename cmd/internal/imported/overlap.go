package imported

import (
	"slices"

	"github.com/rulewright/rulewright/internal/lists"
)

// reconcile merges one run of edits, which starts at a place among the book's paragraphs.
func reconcile(base []string, book, draft []paragraph, at int) []piece {
	const mostPairs = 10_000
	inBook, inDraft := keysOf(book), keysOf(draft)
	switch {
	case slices.Equal(inBook, base), len(base) == 0 && isWithin(inBook, inDraft):
		return []piece{{settled: draft}}
	case slices.Equal(inDraft, base), slices.Equal(inDraft, inBook), len(base) == 0 && isWithin(inDraft, inBook):
		return []piece{{settled: book}}
	case len(base) == 0 && likeness(lists.Set(words(join(book))...), lists.Set(words(join(draft))...)) <= alike:
		return []piece{{settled: slices.Concat(book, draft)}}
	case len(base) > 0 && len(book)*len(draft) <= mostPairs:
		if pieces, ok := newOverlap(base, book, draft).pieces(at); ok {
			return pieces
		}
	}
	return []piece{{clash: true, at: at, book: book, draft: draft}}
}

// isWithin reports whether a list has all the keys of a part, in their order.
func isWithin(part, list []string) bool {
	for _, key := range list {
		if len(part) > 0 && part[0] == key {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// Two texts whose [likeness] is more than alike are taken for versions of one.
const alike = 0.5

// An overlap is a run of paragraphs in which both sides made edits. Pairing their
// paragraphs by likeness finds those few, if any, that both changed.
type overlap struct {
	book, draft []paragraph
	// newInBook and newInDraft say of each paragraph whether the last import lacked it.
	newInBook, newInDraft []bool
	// lost counts the last import's paragraphs that neither side has.
	lost     int
	likeness [][]float64
}

func newOverlap(base []string, book, draft []paragraph) *overlap {
	o := &overlap{book: book, draft: draft, newInBook: areNew(base, book), newInDraft: areNew(base, draft)}
	kept := lists.Set(keysOf(slices.Concat(book, draft))...)
	o.lost = len(lists.Filter(base, func(key string) bool { return !kept[key] }))
	draftWords := lists.Map(draft, func(p paragraph) map[string]bool { return lists.Set(words(p.text)...) })
	for i, p := range book {
		row, own := make([]float64, len(draft)), lists.Set(words(p.text)...)
		for j := range draft {
			if p.key == draft[j].key {
				row[j] = 2
			} else if o.newInBook[i] || o.newInDraft[j] {
				row[j] = likeness(own, draftWords[j])
			}
		}
		o.likeness = append(o.likeness, row)
	}
	return o
}

func areNew(base []string, paragraphs []paragraph) []bool {
	left := map[string]int{}
	for _, key := range base {
		left[key]++
	}
	return lists.Map(paragraphs, func(p paragraph) bool { left[p.key]--; return left[p.key] < 0 })
}

// A pair is a place among the book's paragraphs, and one among the draft's.
type pair struct{ book, draft int }

// pairs returns the likest pair from start up to end, and those on either side of it.
func (o *overlap) pairs(start, end pair) []pair {
	best, most := pair{}, alike
	for i := start.book; i < end.book; i++ {
		for j := start.draft; j < end.draft; j++ {
			if o.likeness[i][j] > most {
				best, most = pair{i, j}, o.likeness[i][j]
			}
		}
	}
	if most == alike {
		return nil
	}
	return slices.Concat(o.pairs(start, best), []pair{best}, o.pairs(pair{best.book + 1, best.draft + 1}, end))
}

// pieces reports false if the sides have a paragraph in different places.
func (o *overlap) pieces(at int) (pieces []piece, ok bool) {
	end := pair{len(o.book), len(o.draft)}
	pairs, same := o.pairs(pair{}, end), 0
	for _, p := range pairs {
		if o.newInBook[p.book] && o.newInDraft[p.draft] {
			o.lost-- // here is what became of it
		}
		if o.book[p.book].key == o.draft[p.draft].key {
			same++
		}
	}
	if same < common(lists.Set(keysOf(o.book)...), lists.Set(keysOf(o.draft)...)) {
		return nil, false
	}
	var done pair
	for _, p := range pairs {
		next := pair{p.book + 1, p.draft + 1}
		pieces, done = append(pieces, o.piece(done, p, at, o.lost > 0), o.piece(p, next, at, false)), next
	}
	return append(pieces, o.piece(done, end, at, o.lost > 0)), true
}

// piece settles a pair, or the paragraphs between two pairs. With inDoubt, what is new there may be an edit of what the other side removed.
func (o *overlap) piece(start, end pair, at int, inDoubt bool) piece {
	book, draft := o.book[start.book:end.book], o.draft[start.draft:end.draft]
	inBook, inDraft := o.newInBook[start.book:end.book], o.newInDraft[start.draft:end.draft]
	switch bookAdds, draftAdds := slices.Contains(inBook, true), slices.Contains(inDraft, true); {
	case slices.Equal(keysOf(book), keysOf(draft)):
		return piece{settled: book}
	case !bookAdds && !draftAdds: // each removed what the other kept
		return piece{}
	case !inDoubt && !bookAdds && !slices.Contains(inDraft, false):
		return piece{settled: draft}
	case !inDoubt && !draftAdds && !slices.Contains(inBook, false):
		return piece{settled: book}
	}
	return piece{clash: true, at: at + start.book, book: book, draft: draft}
}
