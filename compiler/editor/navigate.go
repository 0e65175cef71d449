package editor

import (
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/link"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
)

// useAt returns the link, quote or reference at an offset.
func (b *Book) useAt(chapter *outline.Chapter, offset int) (link.Use, bool) {
	uses := b.top.Uses(chapter)
	// Of two that touch, the cursor is on the one that starts there.
	for _, use := range slices.Backward(uses) {
		if holds(use.Span, offset) {
			return use, true
		}
	}
	return link.Use{}, false
}

// subject returns what a place refers to, or else what it is the name or the heading of, and that place's span.
func (b *Book) subject(file string, at Position) (link.Target, dsl.Span) {
	chapter, offset := b.locate(file, at)
	if chapter == nil {
		return link.Target{}, dsl.Span{}
	}
	if use, found := b.useAt(chapter, offset); found {
		return use.Target, use.Name
	}
	if entry := chapter.EntryAt(offset); entry != nil && holds(entry.At.Span, offset) {
		return link.Target{ID: entry.ID, Title: entry.Name, Entry: entry, Chapter: chapter}, entry.At.Span
	}
	section := chapter.Sections[chapter.SectionAt(offset)]
	if section.Holds == nil && section.Head.Start <= offset && offset < section.Head.End {
		return link.Target{ID: section.ID, Title: section.Title, Chapter: chapter, Offset: section.Head.Start}, section.Head
	}
	return link.Target{}, dsl.Span{}
}

// Definition returns where the entry or the section that a place names is written, if it names one.
func (b *Book) Definition(file string, at Position) []Place {
	switch target, _ := b.subject(file, at); {
	case target.Entry != nil:
		return []Place{b.place(target.Entry.At.Source, target.Entry.At.Span)}
	case target.Chapter != nil:
		_, line := target.Chapter.Source.Line(target.Offset)
		return []Place{b.place(target.Chapter.Source, line)}
	}
	return nil
}

// References returns the links, quotes and fields, in the book and its bases, that refer to what a place names.
func (b *Book) References(file string, at Position) (places []Place) {
	target, _ := b.subject(file, at)
	if target.ID == "" {
		return nil
	}
	for _, layer := range b.stack.Layers {
		for _, chapter := range layer.Chapters {
			uses := slices.DeleteFunc(layer.Uses(chapter), func(use link.Use) bool { return use.Target.ID != target.ID })
			slices.SortFunc(uses, func(a, b link.Use) int { return a.Span.Start - b.Span.Start })
			for _, use := range uses {
				places = append(places, b.place(chapter.Source, use.Name))
			}
		}
	}
	return places
}

// A Sort says what a symbol or a completion is.
type Sort string

// The sorts. More may come.
const (
	SortEntry    Sort = "entry"
	SortSection  Sort = "section"  // or a chapter
	SortWord     Sort = "word"     // a value of a field
	SortField    Sort = "field"    // its label or its name
	SortQuote    Sort = "quote"    // a table or a formula
	SortSkeleton Sort = "skeleton" // of a new entry
)

// A Symbol is an entry or a section. Its place is its name.
type Symbol struct {
	Place
	Name string `json:"name"`
	Sort Sort   `json:"sort"`
	// Detail is an entry's kind.
	Detail string `json:"detail,omitempty"`
	// Whole has its text and its children too.
	Whole    Range    `json:"whole"`
	Children []Symbol `json:"children,omitempty"`
}

// Outline returns a chapter's sections and entries as a tree.
func (b *Book) Outline(file string) []Symbol {
	chapter, _ := b.locate(file, Position{})
	if chapter == nil {
		return nil
	}
	flat := b.symbols(chapter)
	var nest func(level int) []Symbol
	nest = func(level int) (siblings []Symbol) {
		for len(flat) > 0 && flat[0].level > level {
			next := flat[0]
			flat = flat[1:]
			if next.Children = nest(next.level); next.Children != nil {
				if last := next.Children[len(next.Children)-1].Whole.End; last.compare(next.Whole.End) > 0 {
					next.Whole.End = last
				}
			}
			siblings = append(siblings, next.Symbol)
		}
		return siblings
	}
	return nest(0)
}

type leveled struct {
	Symbol
	level int
}

// symbols lists a chapter's in reading order.
func (b *Book) symbols(chapter *outline.Chapter) (flat []leveled) {
	add := func(symbol Symbol, name, whole dsl.Span, level int) {
		symbol.Place = b.place(chapter.Source, name)
		symbol.Whole = rangeOf(chapter.Source, dsl.Span{Start: min(whole.Start, name.Start), End: max(whole.End, name.End)})
		if symbol.Name != "" {
			flat = append(flat, leveled{symbol, max(level, 1)})
		}
	}
	of := func(entry *outline.Entry) Symbol {
		return Symbol{Name: entry.Name, Sort: SortEntry, Detail: entry.Kind.Title}
	}
	for i, section := range chapter.Sections {
		if entry := section.Holds; entry != nil {
			add(of(entry), entry.At.Span, extent(chapter, i), section.Level)
		} else if _, line := chapter.Source.Line(section.Head.Start); i == 0 || section.Head.End > 0 {
			add(Symbol{Name: section.Title, Sort: SortSection}, line, extent(chapter, i), section.Level)
		}
	}
	const belowAnyHeading = 7
	for _, entry := range chapter.Entries {
		if _, line := chapter.Source.Line(entry.At.Span.Start); entry.Rows != nil {
			add(of(entry), entry.At.Span, line, belowAnyHeading)
		}
	}
	slices.SortStableFunc(flat, func(a, b leveled) int { return a.Whole.Start.compare(b.Whole.Start) })
	return flat
}

// Find returns the entries and sections of the book and its bases whose names hold a text, the best first.
func (b *Book) Find(query string) []Symbol {
	var all []Symbol
	for _, layer := range slices.Backward(b.stack.Layers) {
		for _, chapter := range layer.Chapters {
			if len(chapter.Text) == len(chapter.Source.Text) {
				for _, symbol := range b.symbols(chapter) {
					all = append(all, symbol.Symbol)
				}
			}
		}
	}
	return narrow(all, query, func(symbol Symbol) string { return symbol.Name })
}

// maxOffered bounds a list of names. Typing more narrows it.
const maxOffered = 200

// narrow keeps the items whose names hold what was typed, whatever its case,
// accents and punctuation. Those that start with it come first.
func narrow[T any](items []T, typed string, name func(T) string) []T {
	typed = spelling.Slug(typed)
	var equal, starting, holding []T
	for _, item := range items {
		if typed == "" {
			starting = append(starting, item)
		} else if slug := spelling.Slug(name(item)); slug == typed {
			equal = append(equal, item)
		} else if strings.HasPrefix(slug, typed) {
			starting = append(starting, item)
		} else if strings.Contains(slug, typed) {
			holding = append(holding, item)
		}
	}
	all := slices.Concat(equal, starting, holding)
	return all[:min(len(all), maxOffered)]
}
