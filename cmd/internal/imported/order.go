package imported

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// numbered matches the name of a file at the top of a book, whose number puts it in order.
var numbered = lazy.Regexp(`^(\d{1,9})([-_][^/]*)$`)

// A place is such a name in two parts: 2 and "-charms.md".
type place struct {
	number int
	rest   string
}

func placeOf(name string) place {
	parts := numbered.FindStringSubmatch(name)
	if parts == nil {
		return place{rest: name}
	}
	number, _ := strconv.Atoi(parts[1]) // nine digits always fit
	return place{number, parts[2]}
}

func (p place) compare(other place) int {
	return cmp.Or(p.number-other.number, strings.Compare(strings.ToLower(p.rest), strings.ToLower(other.rest)))
}

func slugOf(name string) string {
	return strings.ToLower(strings.TrimLeft(strings.TrimSuffix(placeOf(path.Base(name)).rest, path.Ext(name)), "-_"))
}

// name gives each chapter that the book will have its file's name. They stand in the draft's order,
// unless the writer has set another. With rearranged, the writer may have done so without a trace.
func name(chapters []*chapter, rearranged bool) {
	var inBook, inDraft []*chapter
	for _, c := range lists.Filter(chapters, func(c *chapter) bool { return c.data != nil }) {
		c.name = cmp.Or(c.book, c.draft).name
		if numbered.MatchString(c.name) && c.book != nil {
			inBook = append(inBook, c)
		}
		if numbered.MatchString(c.name) && c.draft != nil {
			inDraft = append(inDraft, c)
		}
	}
	slices.SortFunc(inBook, func(a, b *chapter) int { return placeOf(a.name).compare(placeOf(b.name)) })
	shared := lists.Filter(inBook, func(c *chapter) bool { return c.last != nil && c.draft != nil })
	byWriter := !slices.IsSortedFunc(shared, func(a, b *chapter) int { return placeOf(a.last.name).compare(placeOf(b.last.name)) }) ||
		rearranged && !slices.IsSortedFunc(shared, func(a, b *chapter) int { return placeOf(a.draft.name).compare(placeOf(b.draft.name)) })
	order := weave(inDraft, inBook)
	if byWriter {
		order = weave(inBook, inDraft)
	}
	above, aboveIsOwn := place{number: -1}, false
	for _, c := range order {
		at := c.wantedPlace(byWriter, len(order))
		// A writer may squeeze a file in by giving it its neighbour's number.
		if squeezed := (aboveIsOwn || c.isOwn()) && at.compare(above) > 0; at.number <= above.number && !squeezed {
			at.number = above.number + 1
		}
		if at.number == 0 && c.book == nil {
			at.number = 1
		}
		if at != placeOf(c.name) {
			c.name = fmt.Sprintf("%0*d%s", len(numbered.FindStringSubmatch(c.name)[1]), at.number, at.rest)
		}
		above, aboveIsOwn = at, c.isOwn()
	}
}

// wantedPlace is where a chapter would stand among count of them, if no other were in its way.
func (c *chapter) wantedPlace(byWriter bool, count int) place {
	at := placeOf(c.name)
	switch {
	case c.book == nil && byWriter:
		at.number = 0
	case c.last != nil && c.book != nil && c.draft != nil:
		last, draft := placeOf(c.last.name), placeOf(c.draft.name)
		if at.rest == last.rest {
			at.rest = draft.rest
		}
		if spacedOut := at.number > count && at.number != last.number; !byWriter && !spacedOut {
			at.number = draft.number
		}
	}
	return at
}

// weave adds to an order the chapters that only another has. Each goes before the chapter that follows it
// there, but those that come first there stay first. If the two share none, it adds none.
func weave(order, other []*chapter) (woven []*chapter) {
	inOrder, before := lists.Set(order...), map[*chapter][]*chapter{}
	var waiting []*chapter
	for _, c := range other {
		switch {
		case !inOrder[c]:
			waiting = append(waiting, c)
		case len(before) == 0:
			woven, before[c], waiting = waiting, nil, nil
		default:
			before[c], waiting = waiting, nil
		}
	}
	if len(before) == 0 {
		return order
	}
	for _, c := range order {
		woven = append(append(woven, before[c]...), c)
	}
	return append(woven, waiting...)
}

// renames change the names of files wherever a link or a setting gives them. They are kept by the digits that start the old name.
type renames map[string][][2]string

func (r renames) add(old, next string) {
	digits := numbered.FindStringSubmatch(old)[1]
	old, next = strings.TrimSuffix(old, path.Ext(old)), strings.TrimSuffix(next, path.Ext(next))
	r[digits] = append(r[digits], [2]string{old, next}, [2]string{url.PathEscape(old), url.PathEscape(next)})
}

var numberedWord = lazy.Regexp(`\b\d+[-_]`)

func (r renames) apply(text []byte) []byte {
	if len(r) == 0 {
		return text
	}
	renamed, done := []byte{}, 0
	for _, at := range numberedWord.FindAllIndex(text, -1) {
		for _, names := range r[string(text[at[0]:at[1]-1])] {
			after, found := bytes.CutPrefix(text[at[0]:], []byte(names[0]))
			next, _ := utf8.DecodeRune(after)
			isPath := bytes.HasPrefix(after, []byte(".md")) ||
				at[0] > 0 && strings.ContainsRune(`[(/"'`, rune(text[at[0]-1])) && strings.ContainsRune(`])"'#|\`, next)
			if found && isPath && at[0] >= done {
				renamed, done = append(append(renamed, text[done:at[0]]...), names[1]...), at[0]+len(names[0])
			}
		}
	}
	return append(renamed, text[done:]...)
}

var pattern = lazy.Regexp(`[^\s"',]*\d[^\s"',]*[*?][^\s"',]*`)

// patternFor returns a pattern in a file of settings, such as 03-*, that matches only one of a file's two names.
func patternFor(settings []byte, old, next string) string {
	return lists.Find(pattern.FindAllString(string(settings), -1), func(glob string) bool {
		matchesOld, _ := path.Match(path.Base(glob), old) // what is no pattern matches neither
		matchesNext, _ := path.Match(path.Base(glob), next)
		return matchesOld != matchesNext
	})
}
