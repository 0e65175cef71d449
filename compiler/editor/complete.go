package editor

import (
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/expression"
	"github.com/rulewright/rulewright/compiler/internal/outline"
	"github.com/rulewright/rulewright/compiler/internal/report"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/lazy"
)

// A Completion is something that could be typed next.
type Completion struct {
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"`
	Sort   Sort   `json:"sort"`
	// Text takes the place of Range, which holds the cursor. Filter is what an
	// editor that narrows the list should match the range's text against.
	Range  Range  `json:"range"`
	Text   string `json:"text"`
	Filter string `json:"filter"`
	// Snippet, if there, is Text with places to fill in, written ${1:like this}.
	Snippet string `json:"snippet,omitempty"`
}

// A cursor is a place in half-typed text. What stands around it may not parse,
// so it is read from the line itself.
type cursor struct {
	*Book
	chapter *outline.Chapter
	offset  int
	// before and after are the rest of its line.
	before, after string
}

// Complete returns what could be typed at a place, narrowed to what has been typed and the likeliest first.
func (b *Book) Complete(file string, at Position) []Completion {
	chapter, offset := b.locate(file, at)
	if chapter == nil {
		return nil
	}
	_, line := chapter.Source.Line(offset)
	c := cursor{b, chapter, offset, chapter.Source.Text[line.Start:offset], chapter.Source.Text[offset:line.End]}
	inCode := slices.ContainsFunc(chapter.Blocks, func(block dialect.Block) bool {
		return block.Kind == dialect.BlockCode && block.Span.Start < offset && offset < block.Span.End
	})
	if match := openLink.FindStringSubmatch(c.before); match != nil {
		return c.links(match[1])
	} else if inCode || strings.Count(c.before, "`")%2 == 1 {
		return nil
	} else if match := openQuote.FindStringSubmatch(c.before); match != nil {
		return c.quotes(match[1])
	}
	return slices.Concat(c.parts(), c.labels(), c.skeletons())
}

var (
	openLink  = lazy.Regexp(`\[\[([^\[\]|]*)$`)
	openQuote = lazy.Regexp(`\{\{ *([^{}]*)$`)
	// The rest of a name that the cursor is in, up to a label or a closer.
	restOfLink  = lazy.Regexp(`^([^\[\]|]*?)(\\?\|[^\[\]]*)?\]\]`)
	restOfQuote = lazy.Regexp(`^([^{}]*)\}\}`)
)

// offer narrows completions to the typed text that ends at the cursor, and puts them in its place.
func (c cursor) offer(completions []Completion, typed string) []Completion {
	completions = narrow(completions, typed, func(completion Completion) string { return completion.Label })
	for i := range completions {
		completion := &completions[i]
		completion.Range = rangeOf(c.chapter.Source, dsl.Span{Start: c.offset - len(typed), End: c.offset})
		if completion.Filter = completion.Label; completion.Text == "" {
			completion.Text = completion.Label
		}
	}
	return completions
}

// closeWith ends each completion with a closer, unless the line has it. Then it replaces the rest of the name.
func (c cursor) closeWith(completions []Completion, closer string, rest lazy.Pattern) []Completion {
	match := rest.FindStringSubmatch(c.after)
	for i := range completions {
		if completion := &completions[i]; match != nil {
			completion.Range.End = positionOf(c.chapter.Source, c.offset+len(match[1]))
		} else if !strings.HasSuffix(completion.Text, ".") { // after which a field is still to come
			if completion.Text += closer; completion.Snippet != "" {
				completion.Snippet += closer
			}
		}
	}
	return completions
}

// links offers entries, chapters and sections, or the headings of the one chapter that is named before a #.
func (c cursor) links(typed string) []Completion {
	type name struct {
		Completion
		id        string
		spellings []string
	}
	var names []name
	file, anchor, anchored := strings.Cut(typed, "#")
	within := c.chapter
	if file != "" {
		within = c.top.Resolve(file, c.chapter).Chapter
	}
	for _, entry := range c.top.All() {
		if !anchored {
			completion := Completion{Label: entry.Name, Detail: entry.Kind.Title, Sort: SortEntry}
			names = append(names, name{completion, entry.ID, []string{entry.Name, entry.ID}})
		}
	}
	for _, layer := range slices.Backward(c.stack.Layers) {
		for _, chapter := range layer.Chapters {
			stem := strings.TrimSuffix(chapter.Path, path.Ext(chapter.Path))
			for i, section := range chapter.Sections {
				completion := Completion{Label: section.Title, Detail: chapter.Path, Sort: SortSection}
				switch title := section.Title; {
				case section.Holds != nil, anchored && (chapter != within || i == 0):
				case anchored:
					names = append(names, name{Completion: completion})
				case i == 0:
					names = append(names, name{completion, section.ID, []string{title, path.Base(stem), stem, section.ID}})
				default:
					names = append(names, name{completion, section.ID, []string{title, path.Base(stem) + "#" + title, stem + "#" + title, section.ID}})
				}
			}
		}
	}
	if anchored {
		typed = anchor
	}
	var completions []Completion
	for _, name := range narrow(names, typed, func(n name) string { return n.Label }) {
		// The shortest spelling that leads there, and nowhere else.
		leads := slices.IndexFunc(name.spellings, func(written string) bool {
			return !strings.ContainsAny(written, "[]|") && c.top.Resolve(written, c.chapter).ID == name.id
		})
		if leads >= 0 {
			name.Text = name.spellings[leads]
		}
		if leads >= 0 || anchored {
			completions = append(completions, name.Completion)
		}
	}
	return c.closeWith(c.offer(completions, typed), "]]", restOfLink)
}

// quotes offers tables, formulas and entries, and after a dot the fields of an entry with their values.
func (c cursor) quotes(typed string) []Completion {
	var completions []Completion
	dot := strings.LastIndexByte(typed, '.')
	if entry := c.top.Resolve(typed[:max(dot, 0)], c.chapter).Entry; entry != nil && dot > 0 {
		for _, field := range entry.Kind.All {
			if value, _ := entry.Get(field.Name); value != nil && entry.Origins[field.Name].Parts == nil {
				completions = append(completions, Completion{Label: field.Name, Detail: report.Clip(expression.Print(value)), Sort: SortField})
			}
		}
		completions = append(completions, Completion{Label: "name", Detail: entry.Name, Sort: SortField})
		return c.closeWith(c.offer(completions, typed[dot+1:]), "}}", restOfQuote)
	}
	for _, table := range c.top.System.Tables {
		completions = append(completions, Completion{Label: "table " + table.ID, Detail: table.Title, Sort: SortQuote})
	}
	for _, kind := range c.top.System.Kinds {
		completions = append(completions, Completion{Label: "list " + kind.Name, Detail: kind.Plural, Sort: SortQuote})
	}
	for _, formula := range c.top.System.Formulas {
		var s snippet
		s.text(formula.Name + "(")
		for i, parameter := range formula.Parameters {
			if i > 0 {
				s.text(", ")
			}
			s.gap(parameter.Name)
		}
		s.text(")")
		completions = append(completions, Completion{Label: s.plain, Detail: formula.Title, Sort: SortQuote, Snippet: s.marked})
	}
	for _, entry := range c.top.All() {
		completions = append(completions, Completion{Label: entry.ID, Detail: entry.Name, Sort: SortEntry, Text: entry.ID + "."})
	}
	return c.closeWith(c.offer(completions, typed), "}}", restOfQuote)
}
