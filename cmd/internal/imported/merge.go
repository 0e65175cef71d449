package imported

import (
	"cmp"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/rulewright/rulewright/internal/lists"
)

// A piece of a merged chapter is either settled paragraphs, or a clash between the book's and the draft's.
type piece struct {
	settled, book, draft []paragraph
	clash                bool
	// at is where it starts among the book's paragraphs.
	at int
}

// differences returns the edits that turn one list of keys into another.
func differences(from, to []string) (edits []lcs.Diff) {
	// lcs gives up after 100 differences, so it is not shown the paragraphs that only one list has.
	shared := func(list, other []string) (keys []string, places []int) {
		inOther := lists.Set(other...)
		for i, key := range list {
			if inOther[key] {
				keys, places = append(keys, key), append(places, i)
			}
		}
		return keys, append(places, len(list))
	}
	a, inFrom := shared(from, to)
	b, inTo := shared(to, from)
	var i, j, doneFrom, doneTo int
	for _, d := range append(lcs.DiffLines(a, b), lcs.Diff{Start: len(a) + 1}) {
		for ; i < d.Start; i, j = i+1, j+1 { // a[i] is b[j], or both lists have ended
			if inFrom[i] > doneFrom || inTo[j] > doneTo {
				edits = append(edits, lcs.Diff{Start: doneFrom, End: inFrom[i], ReplStart: doneTo, ReplEnd: inTo[j]})
			}
			doneFrom, doneTo = inFrom[i]+1, inTo[j]+1
		}
		i, j = d.End, d.ReplEnd
	}
	return edits
}

// oneByOne cuts each edit that replaces paragraphs with as many, or with none, into an edit of each.
func oneByOne(edits []lcs.Diff) (single []lcs.Diff) {
	for _, e := range edits {
		old, replacements := e.End-e.Start, e.ReplEnd-e.ReplStart
		if replacements != old && replacements != 0 {
			single = append(single, e)
			continue
		}
		for i, each := 0, replacements/old; i < old; i++ {
			from, to := e.Start+i, e.ReplStart+i*each
			single = append(single, lcs.Diff{Start: from, End: from + 1, ReplStart: to, ReplEnd: to + each})
		}
	}
	return single
}

// A side is the book's or the draft's version of a chapter, as a merge goes through it.
type side struct {
	paragraphs []paragraph
	// edits are those still to come, and shift is how far the earlier ones have moved its paragraphs.
	edits []lcs.Diff
	shift int
}

// take passes the side's next edit if it belongs to a run of edits from start to end, and returns the new end.
func (s *side) take(start, end int, atEndToo bool) (int, bool) {
	if len(s.edits) == 0 {
		return end, false
	}
	e := s.edits[0]
	if insertsAtEnd := e.Start == end && e.End == end; e.Start >= end && (!insertsAtEnd || start < end && !atEndToo) {
		return end, false
	}
	s.edits, s.shift = s.edits[1:], e.ReplEnd-e.End
	return max(end, e.End), true
}

// merge applies both the book's and the draft's edits of the last import, whose paragraphs have the keys base.
// Unlike diff3, it finds no clash between edits of neighbours, such as an entry's head and its stat line.
func merge(base []string, book, draft []paragraph) (pieces []piece) {
	ours := &side{paragraphs: book, edits: differences(base, keysOf(book))}
	theirs := &side{paragraphs: draft, edits: differences(base, keysOf(draft))}
	done := 0
	for len(ours.edits)+len(theirs.edits) > 0 {
		next := slices.MinFunc(slices.Concat(ours.edits[:min(1, len(ours.edits))], theirs.edits[:min(1, len(theirs.edits))]),
			func(a, b lcs.Diff) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
		start, end := next.Start, next.End
		at, draftAt := start+ours.shift, start+theirs.shift
		pieces = append(pieces, piece{settled: book[done:at]})
		inBook := func() []paragraph { return book[at : end+ours.shift] }
		inDraft := func() []paragraph { return draft[draftAt : end+theirs.shift] }
		// Text that is added at the end of a section has no place if the other side removed that section.
		for took, sectionsDiffer := true, false; took || sectionsDiffer; {
			var tookOurs, tookTheirs bool
			end, tookOurs = ours.take(start, end, sectionsDiffer && !ours.insertsSection())
			end, tookTheirs = theirs.take(start, end, sectionsDiffer && !theirs.insertsSection())
			took = tookOurs || tookTheirs
			sectionsDiffer = !took && !sectionsDiffer && headings(inBook()) != headings(inDraft())
		}
		pieces, done = append(pieces, reconcile(base[start:end], inBook(), inDraft(), at)...), end+ours.shift
	}
	return append(pieces, piece{settled: book[done:]})
}

// insertsSection reports whether the text of the side's next edit starts with a heading.
func (s *side) insertsSection() bool {
	return len(s.edits) > 0 && s.edits[0].ReplStart < len(s.paragraphs) && s.paragraphs[s.edits[0].ReplStart].isHeading()
}

func headings(paragraphs []paragraph) int { return len(lists.Filter(paragraphs, paragraph.isHeading)) }

// compare is for a chapter whose last import is not known. Each difference is a clash.
func compare(book, draft []paragraph) (pieces []piece) {
	done := 0
	for _, e := range differences(keysOf(book), keysOf(draft)) {
		pieces = append(pieces, piece{settled: book[done:e.Start]},
			piece{clash: true, at: e.Start, book: book[e.Start:e.End], draft: draft[e.ReplStart:e.ReplEnd]})
		done = e.End
	}
	return append(pieces, piece{settled: book[done:]})
}
