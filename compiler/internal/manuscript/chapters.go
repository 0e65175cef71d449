package manuscript

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulewright/rulewright/compiler/internal/manuscript/document"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/letters"
)

// title returns the book's: the one stated, or a first heading that stands alone.
func (m *importer) title(otherwise string) string {
	first := m.at(0)
	_, numbered := numberingOf(first.Text.String())
	peer := func(b *block) bool { return b != first && b.isHeading() && b.rank <= first.rank }
	switch {
	case m.Title != "":
		return m.Title
	case !first.isHeading() || first.entry != nil || slices.ContainsFunc(m.blocks, peer) && (m.styled || numbered):
		return otherwise
	}
	return first.Text.String()
}

// chooseChapters marks the headings that start chapters: those of the highest
// rank that recurs or, in a manuscript with no chapter titles, a guess.
func (m *importer) chooseChapters() {
	count := map[int]int{}
	for _, b := range m.blocks {
		if n, ok := numberingOf(b.Text.String()); b.isHeading() && b.entry == nil {
			count[b.rank]++
			count[-b.rank] += when(ok && n.rank() == rankChapter, 1)
		}
	}
	deepest := 0
	for rank := rankSection; rank > 0; rank-- {
		if count[rank] > 1 {
			deepest = rank
		}
	}
	for rank := rankSection; rank > 0; rank-- {
		if count[-rank] > 1 { // chapters within parts
			deepest = rank
		}
	}
	if deepest == 0 && !m.styled {
		m.guessChapters()
		return
	}
	// Fields and sections do not reach from one file into the next.
	holder := 0
	for _, b := range m.blocks {
		if !b.isHeading() || b.entry != nil || holder > 0 && b.rank > holder {
			continue
		}
		title := b.Text.String()
		b.opens, holder = b.rank <= deepest, 0
		if b.opens && m.game.reads(title) {
			holder = b.rank
		}
	}
}

// A chapter is one file of the book. Its first block is its title.
type chapter struct {
	slug, file string
	blocks     []*block
}

// chapters cuts the blocks into chapters, and gives each heading its level.
func (m *importer) chapters(title string) []*chapter {
	if !m.at(0).isHeading() || m.at(0).entry != nil {
		m.blocks = slices.Insert(m.blocks, 0, &block{Block: document.Block{Shape: document.Heading, Text: document.Plain(title)}})
	}
	var chapters []*chapter
	var open []*block
	for _, b := range m.blocks {
		if b.isHeading() {
			open = append(m.holders(open, b), b)
			if b.Level = min(len(open), 6); b.Level == 1 {
				chapters = append(chapters, &chapter{})
			}
		}
		last := chapters[len(chapters)-1]
		last.blocks = append(last.blocks, b)
	}
	taken, digits := names{}, max(len(strconv.Itoa(len(chapters))), 2)
	for i, c := range chapters {
		heading := c.blocks[0].Text.String()
		if n, ok := numberingOf(heading); ok && n.rank() < rankSeries && spelling.Slug(withoutNumbering(heading)) != "" {
			heading = withoutNumbering(heading) // so that addresses outlast a renumbering
		}
		c.slug = taken.unique(fileSlug(heading))
		c.file = fmt.Sprintf("%0*d-%s.md", digits, i+1, c.slug)
	}
	return chapters
}

// holders returns those of the open headings that hold the next one.
func (m *importer) holders(open []*block, b *block) []*block {
	if b.opens {
		return nil
	}
	for i, holder := range open {
		title := holder.Text.String()
		switch {
		case b.group && holder.rank > rankSection && m.game.gives(title):
			// It only happens to be named as a word of the game, and must give nothing.
		case i == 0 && (b.entry != nil || holder.rank < rankPart || b.rank > holder.rank || m.game.sectionKind(title) == nil):
			continue
		case holder.rank < b.rank && (holder.entry == nil || b.entry == nil):
			continue
		}
		return open[:i]
	}
	return open
}

var numberPrefix = lazy.Regexp(`^(?:\d+(?:-|$))+`)

func fileSlug(title string) string {
	const longest = 48
	name := spelling.Slug(title)
	// The compiler takes numbers off the start of a file's name.
	if name == "" || unicode.IsDigit(letters.First(name)) {
		name = cmp.Or(numberPrefix.ReplaceAllString(name, ""), "chapter")
	}
	return strings.TrimRight(strings.ToValidUTF8(name[:min(len(name), longest)], ""), "-")
}

// names counts how often each name was asked for.
type names map[string]int

// unique returns the name, with a number after it if it is taken.
func (taken names) unique(name string) string {
	free := name
	for taken[free] > 0 {
		taken[name]++
		free = name + "-" + strconv.Itoa(taken[name])
	}
	taken[free]++
	return free
}
