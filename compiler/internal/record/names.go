package record

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/compiler/internal/dialect"
	"github.com/rulewright/rulewright/compiler/internal/spelling"
	"github.com/rulewright/rulewright/dsl"
	"github.com/rulewright/rulewright/internal/language"
	"github.com/rulewright/rulewright/internal/lazy"
	"github.com/rulewright/rulewright/internal/lists"
)

// These rules start a record, each at one way of setting a name.

func heading(_ *Page, line *Line) []*Record {
	if line.Kind != dialect.BlockHeading {
		return nil
	}
	return []*Record{{Head: line.Content, First: line.Next}}
}

var quotedMarks = lazy.Regexp(`^ *> *#+ +$`)

// quotedHeading is for the tools that set a whole stat block in a quotation.
func quotedHeading(p *Page, line *Line) []*Record {
	if line.Kind != dialect.BlockLine || !line.Nested {
		return nil
	}
	if marks := p.Text[line.Span.Start:line.Content.Start]; !strings.Contains(marks, "#") || !quotedMarks.MatchString(marks) {
		return nil
	}
	return p.unlessCaption(line, line.Content)
}

func boldLine(p *Page, line *Line) []*Record {
	inner, bold := p.Bold(line.Content)
	if line.Kind != dialect.BlockLine || line.Nested || !bold {
		return nil
	}
	return p.unlessCaption(line, inner)
}

// unlessCaption starts no record at a word such as "Statistics", which names nothing.
func (p *Page) unlessCaption(line *Line, head dsl.Span) []*Record {
	if slices.Contains(language.English().Captions, spelling.Fold(p.Part(head).Text)) {
		return nil
	}
	return []*Record{{Head: head, First: line.Next}}
}

// item starts a record at a list's item, or a paragraph, that opens with a name in bold.
// Its first line is the rest of that one, and it ends where its item or paragraph does.
func item(p *Page, line *Line) []*Record {
	text := p.Slice(line.Content)
	opensBold := strings.HasPrefix(text, "**") || strings.HasPrefix(text, "__") || strings.HasPrefix(text, "<")
	if line.Kind != dialect.BlockLine || !opensBold || line.Continues || line.Nested && (!line.Item || line.ListDepth > 1) {
		return nil
	}
	name := ReadRunIn(p.Document, line.Block)
	if name == nil || !name.bold() || name.Reopen != "" {
		return nil
	}
	found := &Record{Head: name.Name.Span, Name: name.Name, First: line.Next, End: line.Next}
	if rest := strings.TrimLeft(p.Text[name.Text:line.Content.End], " \t"); rest != "" {
		found.First = &Line{Block: dialect.Block{Kind: dialect.BlockLine, Content: line.Content, Span: line.Span}, Prev: line, Next: line.Next}
		found.First.Span.Start, found.First.Content.Start = line.Content.End-len(rest), line.Content.End-len(rest)
	}
	within := func(next *Line) bool {
		return next.Continues || next.ListDepth > line.ListDepth || line.Item && next.ListDepth == line.ListDepth && !next.Item
	}
	for found.End != nil && within(found.End) {
		found.End = found.End.Next
	}
	return []*Record{found}
}

// IsListed reports whether an item is one of a list of like items that is all
// that its heading has under it, but for prose. A few points in an introduction are not.
func (p *Page) IsListed(item *Record) bool {
	if p.listed == nil {
		p.listed = map[*Record]int{}
		for _, found := range p.Records {
			if found.Rule == Item && found.Line.Item {
				p.listed[found.Parent] += 3
			} else if found.Rule == Item {
				p.listed[found.Parent] += 2
			} else if found.Rule == Heading || found.Rule == BoldLine {
				p.listed[found.Parent] = math.MinInt / 2
			}
		}
	}
	const enough = 6 // two items, or three paragraphs
	return p.listed[item.Parent] >= enough
}

func fence(_ *Page, line *Line) []*Record {
	if line.Record == nil || line.Nested {
		return nil
	}
	if name := AsPart(line.Record.Get("name")); name.Text != "" {
		return []*Record{{Head: name.Span, Name: name}}
	}
	return nil
}

func rows(_ *Page, line *Line) []*Record {
	if len(line.Rows) < 2 {
		return nil
	}
	return lists.Map(lists.Filter(line.Rows[1:], HasCells), func(cells []dsl.Span) *Record { return &Record{Head: cells[0], Cells: cells} })
}

// note makes a record of the whole file. Its front matter names it, or else
// its only fence, its one heading of the first level, or the file's name.
func (p *Page) note() *Record {
	found := &Record{Rule: Note, First: lists.Find(p.Lines, func(line *Line) bool { return line.Kind != dialect.BlockDefinition })}
	stem := dialect.Plain(p.Stem())
	names := []dialect.Part{AsPart(p.FrontMatter.Get("name")), AsPart(p.FrontMatter.Get("title")), AsPart(p.OnlyFence().Get("name"))}
	var title dialect.Part
	if first := found.First; first != nil && first.Kind == dialect.BlockHeading {
		title = p.Part(first.Content)
		tops := lists.Filter(p.Lines, func(line *Line) bool { return line.Kind == dialect.BlockHeading && line.Level == 1 })
		if len(tops) == 1 && tops[0] == first || spelling.Slug(title.Text) == spelling.Slug(stem) {
			names = append(names, title)
		}
	}
	_, firstLine := p.Source.Line(0)
	found.Name = lists.Find(append(names, dialect.Part{Span: firstLine, Text: stem}), func(name dialect.Part) bool { return name.Text != "" })
	if title.Text != "" && spelling.Slug(title.Text) == spelling.Slug(found.Name.Text) {
		found.Line, found.Head, found.First = found.First, found.First.Content, found.First.Next
	}
	return found
}

// Stem returns the file's name without its folder or its ending.
func (p *Page) Stem() string { return strings.TrimSuffix(path.Base(p.Path), path.Ext(p.Path)) }

// OnlyFence returns the keys of the file's statblock fence, if it has just one.
func (p *Page) OnlyFence() dialect.Value {
	if fences := lists.Filter(p.Lines, func(line *Line) bool { return line.Record != nil }); len(fences) == 1 {
		return *fences[0].Record
	}
	return dialect.Value{}
}

// AsPart returns a key's value as one part. A list has commas between its items, and a key stands before its value.
func AsPart(value dialect.Value) dialect.Part {
	if value.Items == nil && value.Pairs == nil {
		return dialect.Part{Span: value.Span, Text: dialect.Plain(value.Text)}
	}
	texts := lists.Map(value.Items, func(item dialect.Value) string { return AsPart(item).Text })
	for _, pair := range value.Pairs {
		texts = append(texts, pair.Key.Text+" "+AsPart(pair.Value).Text)
	}
	return dialect.Part{Span: value.Span, Text: strings.Join(texts, ", ")}
}
