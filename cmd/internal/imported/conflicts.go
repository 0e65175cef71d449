package imported

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lists"
	"github.com/rulewright/rulewright/internal/textfile"
)

// A Choice says whose text stands where the book and the draft conflict.
type Choice string

// The choices. With both, the book's text comes first.
const (
	Book  Choice = "book"
	Draft Choice = "draft"
	Both  Choice = "both"
)

// A Conflict is a place that the writer changed in the book, and the draft changes otherwise.
type Conflict struct {
	File string `json:"file"`
	// Line is 0 if the conflict is over the whole chapter. Heading is the nearest above the line.
	Line    int    `json:"line"`
	Heading string `json:"heading"`
	// Book and Draft are the two texts. An empty one was removed.
	Book  string `json:"book"`
	Draft string `json:"draft"`
}

// content returns what the book will have of a chapter.
func (p *planner) content(c *chapter) []byte {
	data := func(v *version) []byte { return cmp.Or(v, &version{}).data }
	isAsLast := func(v *version) bool {
		return v != nil && c.last != nil && c.last.keys != nil && slices.Equal(v.keys, c.last.keys)
	}
	switch {
	case c.isOwn(), c.book == nil && c.draft == nil:
		return data(c.book)
	case c.last == nil && c.book == nil, c.book != nil && len(c.book.data) == 0:
		return data(c.draft)
	case isAsLast(c.draft), c.book != nil && c.draft != nil && c.book.sum == checksum(c.draft.data):
		return data(c.book)
	case isAsLast(c.book) && (c.draft == nil || c.book.sum == c.last.sum):
		return data(c.draft)
	case c.book == nil || c.draft == nil:
		return p.wholeChapter(c)
	}
	pieces := compare(c.book.paragraphs, c.draft.paragraphs)
	if c.last != nil && c.last.keys != nil {
		pieces = merge(c.last.keys, c.book.paragraphs, c.draft.paragraphs)
	}
	var merged []paragraph
	for _, piece := range pieces {
		if merged = append(merged, piece.settled...); !piece.clash {
			continue
		}
		// A paragraph that only changes places within the clash is in both its sides.
		inDraft := lists.Set(keysOf(piece.draft)...)
		piece.book = lists.Filter(piece.book, func(p paragraph) bool { return !c.moved[p.key] || inDraft[p.key] })
		choice := p.choose(conflictAt(c.book, piece))
		if choice != Draft {
			merged = append(merged, piece.book...)
		}
		if choice != Book {
			merged = append(merged, piece.draft...)
		}
	}
	text, _ := textfile.Rewrite(c.book.data, join(merged, c.book.paragraphs, c.draft.paragraphs)+"\n") // it has been decoded once already
	return text
}

// wholeChapter settles a chapter that one side removed and the other changed.
func (p *planner) wholeChapter(c *chapter) []byte {
	book, draft := lists.Filter(c.book.text(), func(p paragraph) bool { return !c.moved[p.key] }), c.draft.text()
	if c.book == nil && c.last.keys != nil && isWithin(belowTitle(c.draft.keys), c.last.keys) {
		return nil // only its number is new
	}
	left := cmp.Or(c.book, c.draft)
	choice := p.choose(Conflict{File: left.name, Book: join(book, book), Draft: join(draft, draft)})
	if choice == Book && c.book == nil || choice == Draft && c.draft == nil {
		return nil
	}
	if len(book) < len(c.book.text()) {
		return []byte(join(book, book) + "\n")
	}
	return left.data
}

func belowTitle(keys []string) []string { return keys[min(1, len(keys)):] }

func conflictAt(book *version, clash piece) Conflict {
	c := Conflict{File: book.name, Line: 1, Book: join(clash.book, clash.book), Draft: join(clash.draft, clash.draft)}
	at := clash.at
	if len(clash.book) > 0 {
		at += slices.Index(book.paragraphs[at:], clash.book[0])
	}
	for i, p := range slices.Backward(book.paragraphs[:min(at+1, len(book.paragraphs))]) {
		if c.Line = max(c.Line, p.line); p.isHeading() && (i < at || len(clash.book) > 0) {
			c.Heading = strings.TrimLeft(p.text, "# ")
			break
		}
	}
	return c
}

func (p *planner) choose(c Conflict) Choice {
	choice := p.Prefer
	if len(p.Choices) > 0 {
		choice, p.Choices = p.Choices[0], p.Choices[1:]
	}
	if !slices.Contains([]Choice{Book, Draft, Both}, choice) {
		p.Conflicts = append(p.Conflicts, c)
	}
	return choice
}
