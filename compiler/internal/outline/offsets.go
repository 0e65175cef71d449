package outline

import (
	"slices"
	"sort"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/dsl"
)

// startingBefore returns how many items of a sorted list start before an offset.
func startingBefore[T any](list []T, offset int, start func(T) int) int {
	return sort.Search(len(list), func(i int) bool { return start(list[i]) >= offset })
}

// startingIn returns the items of a sorted list that start within a span.
func startingIn[T any](list []T, span dsl.Span, start func(T) int) []T {
	from := startingBefore(list, span.Start, start)
	return list[from:max(from, startingBefore(list, span.End, start))]
}

func blockStart(block dialect.Block) int { return block.Span.Start }

// BlocksIn returns the blocks that start within a span.
func (c *Chapter) BlocksIn(span dsl.Span) []dialect.Block {
	return startingIn(c.Blocks, span, blockStart)
}

// BlockAt returns the block that holds an offset, or the zero one.
func (c *Chapter) BlockAt(offset int) dialect.Block {
	if i := startingBefore(c.Blocks, offset+1, blockStart); i > 0 && offset < c.Blocks[i-1].Span.End {
		return c.Blocks[i-1]
	}
	return dialect.Block{}
}

// SectionAt returns the index of the section that holds an offset.
func (c *Chapter) SectionAt(offset int) int {
	return startingBefore(c.Sections[1:], offset+1, func(section *Section) int { return section.Head.Start })
}

// SectionOf returns the index of the section that holds an entry, or -1 for a row's.
func (c *Chapter) SectionOf(entry *Entry) int {
	return slices.IndexFunc(c.Sections, func(section *Section) bool { return section.Holds == entry })
}

// SectionEnd returns where the section of that index ends.
func (c *Chapter) SectionEnd(i int) int {
	if i+1 < len(c.Sections) {
		return c.Sections[i+1].Head.Start
	}
	return len(c.Text)
}

// Marks returns those that start within the piece.
func (p Piece) Marks() []dialect.Mark {
	return startingIn(p.Chapter.Marks, p.Span, func(mark dialect.Mark) int { return mark.Span.Start })
}

// EntryAt returns the entry that holds an offset, or nil. A row's entry holds its line.
func (c *Chapter) EntryAt(offset int) *Entry {
	_, line := c.Source.Line(offset)
	for _, entry := range c.Entries {
		if entry.Rows != nil && line.Start <= entry.At.Span.Start && entry.At.Span.Start <= line.End {
			return entry
		}
	}
	return c.Sections[c.SectionAt(offset)].Holds
}
