package outline

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/fingerprint"
	"github.com/rulewright/rulewright/compiler/internal/system"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/letters"
)

// A Gist is what the checks that compare entries need of one's text. It is made as the chapter is read, and
// never changes, so an edit to another chapter does not make it again.
type Gist struct {
	Words  []fingerprint.Word
	Sample []uint32
	// Capitals has the runs of capitalised words, outside links and code.
	Capitals []Capitals
}

// Capitals are words that may be a name, such as "Take the Breath".
type Capitals struct {
	// Text is as it is typed, and At its offset in the chapter.
	Text          string
	At            int
	OpensSentence bool
}

// spanRoom spares each chapter a list of its words' spans, which is needed only while it is read.
var spanRoom = sync.Pool{New: func() any { return new([]dsl.Span) }}

// takeGists reads the chapter's words once, and gives each entry its own.
func (c *Chapter) takeGists() {
	room := spanRoom.Get().(*[]dsl.Span)
	defer spanRoom.Put(room)
	c.Words, *room = fingerprint.Scan(c.Text, (*room)[:0])
	spans := *room
	wordAt := func(offset int) int {
		return sort.Search(len(spans), func(i int) bool { return spans[i].Start >= offset })
	}
	for _, entry := range c.Entries {
		gist := &entry.Gist
		for _, piece := range entry.Prose() {
			from, to := wordAt(piece.Span.Start), wordAt(piece.Span.End)
			if gist.Words == nil {
				gist.Words = slices.Clip(c.Words[from:to])
			} else {
				gist.Words = append(gist.Words, c.Words[from:to]...)
			}
			gist.Capitals = c.capitalsAmong(spans[from:to], gist.Capitals)
		}
		gist.Sample = fingerprint.Sample(gist.Words)
	}
}

func (c *Chapter) capitalsAmong(words []dsl.Span, all []Capitals) []Capitals {
	const mostBetween, longestBetween = 2, 4 // small words, as in "Eye of the Storm"
	isCapital := func(word dsl.Span) bool {
		first := c.Text[word.Start]
		return (first < 'a' || first > 'z') && unicode.IsUpper(letters.First(c.Text[word.Start:]))
	}
	for i := 0; i < len(words); i++ {
		if !isCapital(words[i]) || !c.isProse(words[i]) {
			continue
		}
		start := words[i].Start
		for next := i + 1; next < len(words) && next <= i+1+mostBetween && joinsName(c.Text[words[next-1].End:words[next].Start]); next++ {
			if isCapital(words[next]) {
				i = next
			} else if words[next].End-words[next].Start > longestBetween {
				break
			}
		}
		all = append(all, Capitals{c.Text[start:words[i].End], start, system.OpensSentence(c.Text, start)})
	}
	return all
}

func joinsName(gap string) bool {
	return slices.Contains([]string{"", "\n", "\r\n", "\u00a0", "-", "'", "’"}, strings.Trim(gap, " "))
}

func (c *Chapter) isProse(word dsl.Span) bool {
	i := sort.Search(len(c.Prose), func(i int) bool { return c.Prose[i].End > word.Start })
	return i < len(c.Prose) && c.Prose[i].Start <= word.Start
}
